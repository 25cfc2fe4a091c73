"""CSV export of the family table and the evenings, escaped so that spreadsheets read names as text."""

import csv
import io
import re
from pathlib import Path

from euchre_qt.storage.evenings import EveningHistory
from euchre_qt.storage.files import write_export
from net.protocol.evening import FIGURES

Rows = list[dict[str, str | int]]
FAMILY_COLUMNS = ("name", "evenings", *FIGURES)
EVENING_COLUMNS = ("name", "date", "table", *FIGURES)
_USER_TEXT_COLUMNS = ("name", "table")


def build_family_rows(history: EveningHistory) -> Rows:
    return [
        {"name": person.name, **{column: counts[column] for column in FAMILY_COLUMNS[1:]}}
        for person, counts in history.build_family_table()
    ]


def build_evening_rows(history: EveningHistory) -> Rows:
    """Return one row per person and evening, oldest first."""
    return [
        {
            "name": person.name,
            "date": f"{evening.date:%Y-%m-%d %H:%M}",
            "table": evening.table_name,
            **counts,
        }
        for evening in reversed(history.evenings)
        for person, counts in evening.scoresheet
    ]


def escape_cell(name: str) -> str:
    """Prefix an apostrophe to anything that could be parsed as a formula, number, date or boolean.

    "June 2" would be a date. In locales that separate with semicolons, a new cell starts after each one.
    """
    is_plain = name[:1].isalpha() and not re.search(r"\d", name) and name.upper() not in ("TRUE", "FALSE")
    name = re.sub(r";(?![^\W\d]|\s[^\W\d])", ";'", name)
    return name if is_plain else f"'{name}"


def save_csv(path: Path, columns: tuple[str, ...], rows: Rows) -> None:
    buffer = io.StringIO(newline="")
    writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(column.title() for column in columns)
    for row in rows:
        writer.writerow(
            escape_cell(str(row[column_name])) if column_name in _USER_TEXT_COLUMNS else row[column_name]
            for column_name in columns
        )
    # Without the byte-order mark, Excel would decode the file in a legacy code page.
    write_export(path, buffer.getvalue().encode("utf-8-sig"))
