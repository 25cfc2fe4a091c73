"""A game that is open for analysis, from the history, a file or a table."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from engine.board import SEATS
from engine.coach.comments import build_annotations
from engine.coach.review import Verdict
from engine.egn import Notes, SourceMetadata, write_egn
from engine.record import Record
from euchre_qt.storage.game_files import open_game_file, save_game_file
from euchre_qt.storage.games import StoredGame

_MAX_REMARKS = 4
_MAX_LABEL_LENGTH = 8


@dataclass(frozen=True)
class OpenedGame:
    record: Record
    seat: int | None = None  # the user's seat, or None if they did not play
    title: str = ""
    played: datetime | None = None
    notes: Notes = field(default_factory=dict)  # the source file's comments
    remarks: tuple[str, ...] = ()  # the warnings from reading the file
    source_metadata: SourceMetadata | None = None

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.record.players]

    @property
    def seat_labels(self) -> dict[int, str]:
        """Each seat's name, shortened to fit a picker."""
        return {
            seat: name if len(name) <= _MAX_LABEL_LENGTH else f"{name[: _MAX_LABEL_LENGTH - 1]}…"
            for seat, name in enumerate(self.names)
        }

    @property
    def remarks_summary(self) -> str:
        omitted_count = len(self.remarks) - _MAX_REMARKS
        text = "\n".join(self.remarks[:_MAX_REMARKS])
        return f"{text}\nAnd {omitted_count} more." if omitted_count > 0 else text

    @property
    def commented_seats(self) -> list[int]:
        """The seats whose decisions an export comments on."""
        if self.seat is not None:
            return [self.seat]
        return [seat for seat in SEATS if not self.record.players[seat].bot]


def from_stored_game(game: StoredGame) -> OpenedGame:
    return OpenedGame(game.record, game.entry.seat, game.entry.title, game.entry.started)


def from_game_file(path: Path) -> OpenedGame:
    """Read the game at `path`. Raise EuchreError if it is unreadable or invalid."""
    game = open_game_file(path)
    return OpenedGame(
        game.record,
        title=game.title,
        notes=game.notes,
        remarks=game.warnings,
        source_metadata=game.source_metadata,
    )


def export_game(game: OpenedGame, verdicts: Iterable[Verdict], path: Path) -> None:
    """Write `game` to `path`, with comments on `verdicts` after its own. Raise EuchreError on failure."""
    notes = dict(game.notes)
    for record_index, comments in build_annotations(verdicts).items():
        notes[record_index] = tuple(dict.fromkeys(notes.get(record_index, ()) + comments))
    save_game_file(path, write_egn(game.record, notes, game.title, game.played, game.source_metadata))
