"""Atomic file writes, and small versioned JSON files that only the user can read."""

import errno
import json
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from engine.errors import EuchreError
from euchre_qt.storage.migrations import FORMAT_VERSION
from euchre_qt.storage.migrations.rows import MALFORMED_DATA_ERRORS
from net.protocol.convert import from_plain, to_plain

Stored = TypeVar("Stored")
_PRIVATE_MODE = 0o600
_DEFAULT_MODE = 0o666  # before the umask
_REPLACE_ATTEMPTS = 5
_REPLACE_RETRY_SECONDS = 0.02


class StorageError(EuchreError):
    """A read or write failed. The data on disk is unchanged."""


class CorruptDataError(StorageError):
    """Stored data is corrupt. `quarantine()` moves it without deleting anything, and returns its new path."""

    def __init__(self, subject: str, quarantine: Callable[[], Path]) -> None:
        super().__init__(
            f"{subject} is damaged. The window offers to set it aside and carry on; nothing is deleted."
        )
        self.subject = subject
        self.quarantine = quarantine


def make_newer_version_error(path: Path) -> StorageError:
    return StorageError(f"{path} was written by a newer euchre-qt. Install the newer version to open it.")


def make_corrupt_file_error(path: Path) -> CorruptDataError:
    return CorruptDataError(str(path), lambda: quarantine_file(path))


def find_quarantine_path(path: Path) -> Path:
    prefix = f"{path.name}.damaged-{datetime.now():%Y-%m-%d}"
    return next(
        candidate for number in count(1) if not (candidate := path.with_name(f"{prefix}-{number}")).exists()
    )


def quarantine_file(path: Path) -> Path:
    """Rename `path` and its SQLite log files, which hold its latest changes, and return the new path."""
    quarantine_path = find_quarantine_path(path)
    try:
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{quarantine_path}{suffix}")
    except OSError as error:
        raise StorageError(f"{path} could not be moved: {error.strerror}.") from error
    return quarantine_path


def make_private_directory(directory: Path) -> None:
    # On Windows the user's directory is already private, and 0o700 from an elevated process locks them out.
    directory.mkdir(mode=0o777 if os.name == "nt" else 0o700, parents=True, exist_ok=True)


@contextmanager
def translate_write_errors(path: Path) -> Iterator[None]:
    """Convert an OSError to a StorageError that names `path`."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"{path} could not be saved: {error.strerror}.") from error


def write_private_file(path: Path, content: bytes) -> None:
    """Write one of the program's own files, readable by the user alone."""
    with translate_write_errors(path):
        make_private_directory(path.parent)
        with _write_temporary_file(path.parent, content, _PRIVATE_MODE) as temporary_path:
            try:
                _replace_with_retries(temporary_path, path)
            except PermissionError:
                _overwrite_with_rollback(path, content)


def write_export(path: Path, content: bytes) -> None:
    """Write a file that the user chose. On failure, an existing file at `path` is unchanged."""
    with translate_write_errors(path):
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        mode = target.stat().st_mode & 0o777 if target.exists() else _DEFAULT_MODE
        with _write_temporary_file(target.parent, content, mode) as temporary_path:
            _replace_with_retries(temporary_path, target)


@contextmanager
def _write_temporary_file(directory: Path, content: bytes, mode: int) -> Iterator[Path]:
    """Yield the path of a new file that holds `content`, and delete it afterwards unless it was moved."""
    path = directory / f"{secrets.token_hex(8)}.part"
    try:
        with open(path, "xb", opener=partial(os.open, mode=mode)) as file:
            _write_and_sync(file, content)
        yield path
    finally:
        with suppress(OSError):
            path.unlink()


def _write_and_sync(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.truncate()
    file.flush()
    os.fsync(file.fileno())


def _replace_with_retries(source: Path, target: Path) -> None:
    """Windows raises PermissionError while another program, such as a virus scanner, has either file open."""
    for _ in range(_REPLACE_ATTEMPTS - 1):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(_REPLACE_RETRY_SECONDS)
    source.replace(target)


def _overwrite_with_rollback(path: Path, content: bytes) -> None:
    """Windows allows writing to an open file that it refuses to replace."""
    previous_content = path.read_bytes()
    try:
        with path.open("r+b") as file:
            _write_and_sync(file, content)
    except OSError:
        with path.open("r+b") as file:
            _write_and_sync(file, previous_content)
        raise


def write_json(path: Path, value: object, indent: int | None = 1) -> None:
    write_private_file(
        path, json.dumps({"format": FORMAT_VERSION, **to_plain(value)}, indent=indent).encode()
    )


def read_json(
    path: Path, value_type: type[Stored], migrate: Callable[[Any, int], Any] | None = None
) -> Stored | None:
    """Return the value stored at `path`, or None if the file does not exist."""
    try:
        plain = json.loads(path.read_bytes())
        version = from_plain(plain["format"], int)
        if version <= FORMAT_VERSION:
            return from_plain(migrate(plain, version) if migrate else plain, value_type)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StorageError(f"{path} could not be read: {error.strerror}.") from error
    except (*MALFORMED_DATA_ERRORS, EuchreError) as error:
        raise make_corrupt_file_error(path) from error
    raise make_newer_version_error(path)
