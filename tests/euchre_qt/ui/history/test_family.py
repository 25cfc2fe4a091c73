from codecs import BOM_UTF8

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from euchre_qt.storage.evenings import load_evenings
from euchre_qt.ui.panels.scoresheet import ScoresheetView
from euchre_qt.ui.widgets import RowButton
from tests.euchre_qt.ui.window_driver import choose_file
from tools.drivers.stored_data import store_evening


def open_family_page(launch):
    player = launch("Ann")
    player.click_button("Record book")
    player.click_button("Page: Family")
    return player


def wait_for_widgets(player, widget_type):
    player.wait_until(
        lambda: any(widget.isVisible() for widget in player.top_screen.findChildren(widget_type))
    )
    return [widget for widget in player.top_screen.findChildren(widget_type) if widget.isVisible()]


def click_row(player, prefix):
    next(
        widget for widget in wait_for_widgets(player, RowButton) if widget.accessibleName().startswith(prefix)
    ).click()


def get_family_table_text(player):
    return wait_for_widgets(player, ScoresheetView)[0].accessibleName()


def test_family_page_merges_and_separates_people(launch_window, data_dir):
    store_evening(data_dir, "a", ("Bea", "Ann", "Otto", "June"), ("Beatrice", "Ann", "Otto", "June"))
    player = open_family_page(launch_window)
    before = get_family_table_text(player)
    player.click_button("Merge two entries…")
    click_row(player, "Beatrice: 1 game")
    click_row(player, "Bea: 1 game")
    assert "Bea: evenings 1, games 2, wins 2" in get_family_table_text(
        player
    ) and "Beatrice" not in get_family_table_text(player)
    player.click_button("Separate Beatrice from Bea")
    assert get_family_table_text(player) == before


def test_evening_lists_games_and_can_be_deleted(launch_window, data_dir):
    for number in range(20):
        store_evening(data_dir, str(number), ("<b>Bea", "Ann", "Otto", "June"))
    player = open_family_page(launch_window)
    player.click_button("Earlier evenings")
    player.wait_until(lambda: len(wait_for_widgets(player, RowButton)) == 20)
    wait_for_widgets(player, RowButton)[-1].click()
    player.wait_for_text("<b>Bea and Otto beat Ann and June, 10–4.")
    player.click_button("Delete…")
    player.click_button("Delete")
    assert len(load_evenings(data_dir).evenings) == 19


def test_merge_dialog_reopens_after_escape(launch_window, data_dir):
    store_evening(data_dir, "a", ("Bea", "Ann", "Otto", "June"))
    player = open_family_page(launch_window)
    for _ in range(2):
        player.click_button("Merge two entries…")
        assert player.top_screen.accessibleName() == "Merge two entries"
        player.press_key(Qt.Key.Key_Escape)
        assert player.top_screen.accessibleName() == "Record book"


@pytest.mark.parametrize(
    ("typed_name", "filter_index", "expected_name", "expected_prefix"),
    [
        ("Friday 8.1.2027", 0, "Friday 8.1.2027.xlsx", b"PK"),
        ("Friday 8.1.2027", 1, "Friday 8.1.2027.csv", BOM_UTF8),
        ("Friday", 1, "Friday.csv", BOM_UTF8),
        ("Friday.CSV", 0, "Friday.CSV", BOM_UTF8),
    ],
)
def test_export_suffix_matches_file_format(
    launch_window, data_dir, tmp_path, typed_name, filter_index, expected_name, expected_prefix
):
    store_evening(data_dir, "a", ("Bea", "Ann", "Otto", "June"))
    player = open_family_page(launch_window)
    player.click_button("Export the family table")
    dialog = player.window.findChild(QFileDialog)
    dialog.selectNameFilter(dialog.nameFilters()[filter_index])
    choose_file(player.window, tmp_path / typed_name)
    player.wait_for_text("It is saved as")
    assert (tmp_path / expected_name).read_bytes().startswith(expected_prefix)


def test_family_table_exports_to_csv(launch_window, data_dir, tmp_path):
    store_evening(data_dir, "a", ("=Bea", "Ann", "Otto", "June"))
    player = open_family_page(launch_window)
    player.click_button("Export the family table")
    choose_file(player.window, tmp_path / "family.csv")
    player.wait_for_text("It is saved as")
    assert (tmp_path / "family.csv").read_text("utf-8-sig").splitlines()[1] == '"\'=Bea",1,1,1,10,1,2'
