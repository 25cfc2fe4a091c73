"""Excel export of the family table and the evenings. Unlike CSV, it has typed cells and no separator."""

import io
from pathlib import Path

from euchre_qt.storage.csv_export import Rows
from euchre_qt.storage.files import write_export


def save_xlsx(path: Path, columns: tuple[str, ...], rows: Rows) -> None:
    from xlsxwriter import Workbook  # noqa: PLC0415 (it would slow the record book's opening)

    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True}) as workbook:
        worksheet = workbook.add_worksheet()
        worksheet.write_row(0, 0, [column.title() for column in columns], workbook.add_format({"bold": True}))
        text_format = workbook.add_format({"num_format": "@"})  # it stays text when the cell is edited
        for row_index, row in enumerate(rows, 1):
            for column_index, column in enumerate(columns):
                if isinstance(row[column], str):
                    worksheet.write_string(row_index, column_index, row[column], text_format)
                else:
                    worksheet.write_number(row_index, column_index, row[column])
        worksheet.autofit()
    write_export(path, buffer.getvalue())
