import json

import pytest

from euchre_qt.presenter.history.family import EVENINGS_PER_PAGE
from euchre_qt.presenter.history.games import PAGE_SIZE
from euchre_qt.presenter.history.repository import HistoryRepository
from euchre_qt.presenter.history.screen import HistoryPresenter, HistoryTab
from euchre_qt.presenter.screens.outputs import CloseScreen, StartSession
from euchre_qt.presenter.view_models.serialization import to_json_value
from euchre_qt.session.config import SoloConfig
from euchre_qt.storage.database import get_database_path, open_transaction
from euchre_qt.storage.evenings import load_evenings
from euchre_qt.storage.games import delete_game, list_games, save_game
from euchre_qt.storage.settings import Settings
from tests.euchre_qt.presenter.screen_harness import ScreenHarness
from tools.drivers.stored_data import get_finished_game, store_evening, store_game

TEAMS = ("Bea", "Ann", "Otto", "June")


@pytest.fixture
def open_tab(data_dir):
    def create_harness(tab=HistoryTab.GAMES):
        screen = ScreenHarness(HistoryPresenter(HistoryRepository(data_dir), Settings))
        screen.driver.select_value("tab", tab)
        return screen

    return create_harness


def accept_confirmation(screen):
    screen.driver.call_presenter(screen.outputs.pop().on_confirm)


def list_family_names(screen):
    return sorted(line.name for line in screen.display.content.table.scoresheet.lines)


@pytest.mark.parametrize(
    ("tab", "heading"),
    [
        (HistoryTab.GAMES, "No games yet"),
        (HistoryTab.STATISTICS, "Nothing to count yet"),
        (HistoryTab.FAMILY, "No evenings yet"),
    ],
)
def test_tab_shows_placeholder_until_it_has_data(open_tab, data_dir, tab, heading):
    screen = open_tab(tab)
    assert screen.display.content.heading == heading
    store_game(data_dir, "a")
    store_evening(data_dir, "a", TEAMS)
    screen.driver.select_value("tab", tab)
    assert heading not in json.dumps(to_json_value(screen.display))


def test_game_buttons_follow_selection(open_tab, data_dir):
    store_game(data_dir, "finished")
    store_game(data_dir, "empty", hand_count=0)
    screen = open_tab()
    screen.press_button("Open")
    assert not screen.outputs and screen.display.content.resume_button
    screen.driver.select_value("game", 1)
    assert screen.display.content.resume_button is None
    screen.press_button("Open")
    assert screen.outputs.pop().presenter.screen_name == "review"


def test_resume_closes_screen_before_starting_session(open_tab, data_dir):
    store_game(data_dir, "a", hand_count=2)
    screen = open_tab()
    screen.press_button("Resume")
    assert screen.outputs == [CloseScreen(), StartSession(SoloConfig(game_number=1))]


def test_delete_removes_confirmed_game_and_selects_next_row(open_tab, data_dir):
    for game_id in "abcd":
        store_game(data_dir, game_id)
    screen = open_tab()
    screen.driver.select_value("game", 3)
    for expected_ids, selected_id in (([4, 2, 1], 2), ([4, 1], 1), ([4], 4)):
        screen.press_button("Delete…")
        assert len(list_games(data_dir)) == len(expected_ids) + 1
        accept_confirmation(screen)
        assert [row.id for row in screen.display.content.rows] == expected_ids
        assert [game.id for game in list_games(data_dir)] == expected_ids
        assert screen.display.content.selection.value == selected_id


def test_older_games_load_by_page(open_tab, data_dir):
    with open_transaction(data_dir) as db:
        for number in range(PAGE_SIZE + 1):
            save_game(db, str(number), 0, get_finished_game()[0].truncate_to(0, 0))
    screen = open_tab()
    assert len(screen.display.content.rows) == PAGE_SIZE
    screen.press_button("Older games")
    assert screen.display.content.rows[-1].id == 1 and screen.display.content.load_more is None


def test_missing_game_is_reported_and_retry_reloads_list(open_tab, data_dir):
    store_game(data_dir, "a")
    screen = open_tab()
    delete_game(data_dir, 1)
    screen.press_button("Export…")
    (error,) = screen.outputs
    assert error.title == "The game was not exported"
    screen.driver.call_presenter(error.retry)
    assert screen.display.content.heading == "No games yet"


def test_statistics_count_stored_games(open_tab, data_dir):
    hand_count = sum(len(store_game(data_dir, str(seed), seed=seed).deals) for seed in (1, 2))
    tab = open_tab(HistoryTab.STATISTICS).display.content
    figures = {tile.caption: tile.figure for tile in tab.summary}
    assert (figures["Games finished"], figures["Hands played"]) == ("2", str(hand_count))
    assert [row.title for row in tab.partners.charts[0].rows] == ["Otto (Normal)"]
    assert len(tab.points_lost.charts[0].points) == 2


def test_people_merge_in_two_steps_and_separate(open_tab, data_dir):
    store_evening(data_dir, "a", TEAMS, ("Beatrice", *TEAMS[1:]))
    screen = open_tab(HistoryTab.FAMILY)
    screen.press_button("Merge two entries…")
    screen.press_button("Beatrice")
    assert screen.display.dialog.title == "Who is Beatrice?"
    assert [person.name for person in screen.display.dialog.people] == ["Ann", "Bea"]
    screen.press_button("Bea")
    assert screen.display.dialog is None and list_family_names(screen) == ["Ann", "Bea"]
    screen.press_button("Separate")
    assert list_family_names(screen) == ["Ann", "Bea", "Beatrice"]


def test_evening_is_deleted_only_after_confirmation(open_tab, data_dir):
    for number in range(EVENINGS_PER_PAGE + 1):
        store_evening(data_dir, str(number), TEAMS)
    screen = open_tab(HistoryTab.FAMILY)
    screen.press_button("Earlier evenings")
    screen.driver.press_control(screen.display.content.evenings[EVENINGS_PER_PAGE].button.id)
    assert screen.display.dialog.results[0].endswith("Bea and Otto beat Ann and June, 10–4.")
    screen.press_button("Delete…")
    assert screen.display.dialog is None and len(load_evenings(data_dir).evenings) == EVENINGS_PER_PAGE + 1
    accept_confirmation(screen)
    assert len(load_evenings(data_dir).evenings) == EVENINGS_PER_PAGE
    assert screen.display.content.load_more is None


@pytest.mark.parametrize(
    ("file_name", "title"), [("a.csv", "Exported"), ("no/a.csv", "Nothing was exported")]
)
def test_evenings_export_reports_outcome(open_tab, data_dir, tmp_path, file_name, title):
    store_evening(data_dir, "a", TEAMS)
    screen = open_tab(HistoryTab.FAMILY)
    screen.driver.press_control(screen.display.content.export_button.id)
    screen.driver.call_presenter(screen.outputs.pop().on_selected, tmp_path / file_name)
    assert screen.outputs.pop().title == title
    assert (tmp_path / file_name).exists() == (title == "Exported")


def test_unreadable_tab_is_reported_and_keeps_content(open_tab, data_dir):
    store_game(data_dir, "a")
    screen = open_tab()
    content = screen.display.content
    get_database_path(data_dir).write_text("not a database " * 99, "utf-8")
    screen.driver.select_value("tab", HistoryTab.FAMILY)
    assert screen.outputs.pop().title == "The record book cannot be read"
    assert screen.display.content == content
    assert screen.display.tabs.value != HistoryTab.FAMILY
