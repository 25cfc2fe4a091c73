"""`euchre-qt family`: the running table across all evenings, or each evening's scoresheet."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from engine.text import sanitize_text
from euchre_qt.storage.csv_export import (
    EVENING_COLUMNS,
    FAMILY_COLUMNS,
    Rows,
    build_evening_rows,
    build_family_rows,
    save_csv,
)
from euchre_qt.storage.evenings import load_evenings
from euchre_qt.storage.xlsx_export import save_xlsx


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--by-evening", action="store_true", help="a line for each person on each evening")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print it as JSON")
    output.add_argument("--csv", type=Path, metavar="FILE", help="write it as comma-separated text")
    output.add_argument("--xlsx", type=Path, metavar="FILE", help="write it as an Excel workbook")


def _format_columns(columns: tuple[str, ...], rows: Rows) -> str:
    lines = [
        [column.title() for column in columns],
        *([sanitize_text(str(row[column_name])) for column_name in columns] for row in rows),
    ]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    aligners = [str.rjust if isinstance(rows[0][column], int) else str.ljust for column in columns]
    return "\n".join(
        "  ".join(align(cell, width) for align, cell, width in zip(aligners, line, widths, strict=True))
        for line in lines
    )


def run_command(args: Namespace) -> int:
    history = load_evenings(args.data_dir)
    columns = EVENING_COLUMNS if args.by_evening else FAMILY_COLUMNS
    rows = build_evening_rows(history) if args.by_evening else build_family_rows(history)
    if args.csv:
        save_csv(args.csv, columns, rows)
    elif args.xlsx:
        save_xlsx(args.xlsx, columns, rows)
    elif args.json:
        print(json.dumps(rows))
    else:
        print(_format_columns(columns, rows) if rows else "No evening has been played yet.")
    return 0
