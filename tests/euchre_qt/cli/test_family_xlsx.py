import pytest
from openpyxl import load_workbook

from tools.drivers.stored_data import store_evening


@pytest.mark.parametrize("name", ["=1+1", "{=A1}", "June 2", "007", "TRUE", "mailto:a", "Zoë; <b>"])
def test_family_xlsx_has_names_as_text_and_figures_as_numbers(run_cli_checked, data_dir, tmp_path, name):
    store_evening(data_dir, "a", (name, "Ann", "Otto", "June"))
    run_cli_checked("family --xlsx", tmp_path / "out.xlsx")
    header, first_row, _ = load_workbook(tmp_path / "out.xlsx").active.rows
    assert [cell.value for cell in header[:3]] == ["Name", "Evenings", "Games"]
    assert [cell.value for cell in first_row] == [name, 1, 1, 1, 10, 1, 2]
    assert (first_row[0].data_type, first_row[0].hyperlink) == ("s", None)
