"""The SQLite file that holds unfinished games and the history."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from euchre_qt.storage.derived_data import complete_migration
from euchre_qt.storage.files import (
    StorageError,
    find_quarantine_path,
    make_corrupt_file_error,
    make_newer_version_error,
    make_private_directory,
    write_private_file,
)
from euchre_qt.storage.migrations import FORMAT_VERSION, migrate_database


def get_database_path(data_dir: Path) -> Path:
    return data_dir / "games.sqlite"


@contextmanager
def translate_errors(path: Path) -> Iterator[None]:
    """Convert SQLite and OS errors to a StorageError that names `path`."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        extended_code = getattr(error, "sqlite_errorcode", 0)
        code = extended_code & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise make_corrupt_file_error(path) from error
        # With no space at all, opening already fails, when SQLite extends the log's shared-memory file.
        if code == sqlite3.SQLITE_FULL or extended_code == sqlite3.SQLITE_IOERR_SHMSIZE:
            raise StorageError(f"The disk is full, so {path} cannot be saved. Free some space.") from error
        raise StorageError(f"{path} cannot be used: {error}.") from error
    except OSError as error:
        raise StorageError(f"{path} cannot be used: {error.strerror}.") from error


def needs_upgrade(data_dir: Path) -> bool:
    """Return True if `open_database` will run a migration. Errors are left for `open_database` to report."""
    path = get_database_path(data_dir)
    with suppress(sqlite3.Error, OSError):
        if path.exists():
            with closing(sqlite3.connect(path)) as db:
                (version,) = db.execute("PRAGMA user_version").fetchone()
            return bool(0 < version < FORMAT_VERSION)
    return False


def open_database(data_dir: Path) -> sqlite3.Connection:
    path = get_database_path(data_dir)
    with translate_errors(path):
        make_private_directory(data_dir)
        if not path.exists():
            path.touch(mode=0o600)  # it holds hidden cards and the PIN
        db = sqlite3.connect(path)
        try:
            _prepare_connection(db, path)
        except BaseException:
            db.close()
            raise
    return db


def _prepare_connection(db: sqlite3.Connection, path: Path) -> None:
    query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    version, object_count = db.execute(query).fetchone()
    if version > FORMAT_VERSION:
        raise make_newer_version_error(path)
    if object_count and not version:
        raise make_corrupt_file_error(path)
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # without it, a Mac's disk may still hold the move in its cache
    if not version:
        db.execute("PRAGMA journal_mode = WAL")
    if version < FORMAT_VERSION:
        _upgrade_database(db, path.parent)
    db.execute("PRAGMA foreign_keys = ON")  # only now: dropping a table to rebuild it must not cascade


def _upgrade_database(db: sqlite3.Connection, data_dir: Path) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        (version,) = db.execute("PRAGMA user_version").fetchone()  # another process may have upgraded it
        if version < FORMAT_VERSION:
            migrate_database(db, version, data_dir)
            complete_migration(db, version)


@contextmanager
def open_transaction(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """Open a connection, then commit and close it. Any failure is raised as a StorageError."""
    with translate_errors(get_database_path(data_dir)), closing(open_database(data_dir)) as db, db:
        yield db


def quarantine_row(data_dir: Path, file_name: str, text: str, delete_statement: str, key: str) -> Path:
    """Write a corrupt row's `text` to a file, delete the row, and return the file's path."""
    quarantine_path = find_quarantine_path(data_dir / file_name)
    write_private_file(quarantine_path, text.encode())
    with open_transaction(data_dir) as db:
        db.execute(delete_statement, (key,))
    return quarantine_path
