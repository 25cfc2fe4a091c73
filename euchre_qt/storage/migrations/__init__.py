"""Migrates stored data to the current format, one format at a time: 1 to 2, 2 to 3, and so on.

The module `format_N` converts the plain data (dicts, lists and scalars) of format N - 1 to that of
format N. It imports no class or constant of the program, so later changes to those cannot alter it.
Values that only the rules engine can compute are filled in afterwards, by `storage.derived_data`.

To add a format, append its SQL statements to `schema.STEPS`, and its `Migration` to `_MIGRATIONS`.
"""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from euchre_qt.storage.migrations import format_2, format_3
from euchre_qt.storage.schema import STEPS

FORMAT_VERSION = len(STEPS)


@dataclass(frozen=True)
class Migration:
    """The conversions from one format to the next. Malformed data raises one of `MALFORMED_DATA_ERRORS`."""

    migrate_seat_file: Callable[[Any], Any]
    migrate_settings: Callable[[Any], Any]
    migrate_rows: Callable[[sqlite3.Connection, Path], None]  # runs after the schema; gets the data directory


# Keyed by the format that each one produces, in ascending order.
_MIGRATIONS = {
    2: Migration(format_2.migrate_seat_file, format_2.migrate_settings, format_2.migrate_rows),
    3: Migration(format_3.migrate_seat_file, format_3.migrate_settings, format_3.migrate_rows),
}


def _list_migrations_after(version: int) -> list[Migration]:
    return [migration for target, migration in _MIGRATIONS.items() if target > version]


def migrate_seat_file(plain: Any, version: int) -> Any:
    """Convert a seat file's JSON from format `version` to the current format."""
    for migration in _list_migrations_after(version):
        plain = migration.migrate_seat_file(plain)
    return plain


def migrate_settings(plain: Any, version: int) -> Any:
    """Convert the settings' JSON from format `version` to the current format."""
    for migration in _list_migrations_after(version):
        plain = migration.migrate_settings(plain)
    return plain


def migrate_database(db: sqlite3.Connection, version: int, data_dir: Path) -> None:
    """Convert `db` from format `version` (0 if it is empty), inside the caller's transaction."""
    for target, statements in enumerate(STEPS[version:], version + 1):
        for statement in statements:
            db.execute(statement)
        if migration := _MIGRATIONS.get(target):
            migration.migrate_rows(db, data_dir)
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
