"""Open and save .egn files."""

from pathlib import Path

from engine.egn import MAX_BYTES, EgnError, ImportedGame, read_egn
from euchre_qt.storage.files import write_export


def open_game_file(path: Path) -> ImportedGame:
    try:
        with path.open("rb") as file:
            return read_egn(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise EgnError(f"{path} could not be read: {error.strerror}.") from error
    except EgnError as error:
        raise EgnError(f"{path.name} cannot be opened. {error}") from error


def save_game_file(path: Path, text: str) -> None:
    write_export(path, text.encode())
