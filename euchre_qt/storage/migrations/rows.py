"""Helpers for the migrations of JSON columns."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

MALFORMED_DATA_ERRORS = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def convert_column(db: sqlite3.Connection, table: str, column: str, convert: Callable[[Any], Any]) -> None:
    """Apply `convert` to each JSON value. A malformed one is left unchanged, and is reported when loaded."""
    for rowid, text in db.execute(f"SELECT rowid, {column} FROM {table}").fetchall():
        with suppress(*MALFORMED_DATA_ERRORS):
            converted = json.dumps(convert(json.loads(text)))
            db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (converted, rowid))
