import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from engine.coach.review import list_decisions
from euchre_qt.presenter.history.games import PAGE_SIZE
from euchre_qt.presenter.history.screen import HistoryTab
from euchre_qt.presenter.history.statistics import build_luck
from euchre_qt.session.config import PlayerSetup
from euchre_qt.storage.database import get_database_path, open_transaction
from euchre_qt.storage.game_files import open_game_file
from euchre_qt.storage.games import delete_game, list_games, save_game
from euchre_qt.ui.history.charts import WinRateChart
from euchre_qt.ui.history.context import create_history_presenter
from euchre_qt.ui.widgets import list_open_sheets
from euchre_qt.ui.widgets.line_chart import ChartPoint, LineChart
from euchre_qt.ui.widgets.painting import Chart
from euchre_qt.ui.window import MINIMUM_SIZE, MainWindow
from tests.euchre_qt.ui.window_driver import choose_file
from tools.drivers.stored_data import get_finished_game, store_game


@pytest.fixture
def open_history(qtbot, data_dir):
    def create_screen():
        window = MainWindow(PlayerSetup(data_dir, "Sam"))
        qtbot.addWidget(window)
        window.open_screen(create_history_presenter(window))
        window.resize(MINIMUM_SIZE)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window.top_screen

    return create_screen


def get_visible_text(widget):
    widget.grab()
    return " ".join(label.text() for label in widget.findChildren(QLabel) if not label.isHidden())


def click_sheet_button(screen, text):
    (sheet,) = list_open_sheets(screen.window())
    next(button for button in sheet.findChildren(QPushButton) if button.text() == text).click()


def test_empty_history_shows_placeholders_and_closes_on_escape(qtbot, open_history):
    screen = open_history()
    assert "No games yet" in get_visible_text(screen)
    screen.tabs.buttons[HistoryTab.STATISTICS].click()
    assert "Nothing to count yet" in get_visible_text(screen)
    with qtbot.waitSignal(screen.back):
        qtbot.keyClick(screen.focusWidget(), Qt.Key.Key_Escape)


def test_game_row_uses_player_perspective(open_history, data_dir):
    store_game(data_dir, "a", seat=1, hinted=True)
    model = open_history().content_view.game_list.model()
    (opponent_score, own_score) = get_finished_game()[1].score
    accessible_text = model.index(0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert accessible_text.startswith(
        f"Lost. {own_score}–{opponent_score}. With June against Sam and Otto. Game 1"
    )
    assert accessible_text.endswith("hints")


def test_game_opens_by_key_or_double_click_unless_empty(qtbot, open_history, data_dir):
    record = store_game(data_dir, "a")
    store_game(data_dir, "b", hand_count=0)
    screen = open_history()
    window = screen.window()
    qtbot.keyClick(screen.focusWidget(), Qt.Key.Key_Return)
    assert window.top_screen is screen
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(screen.focusWidget(), key)
    assert window.top_screen.presenter.review_queue.list_unforced_decisions(range(4)) == list_decisions(
        record
    )
    window.pop_to_widget(screen)
    second = screen.content_view.game_list.visualRect(screen.content_view.game_list.currentIndex()).center()
    for click in (qtbot.mouseClick, qtbot.mouseDClick):
        click(screen.content_view.game_list.viewport(), Qt.MouseButton.LeftButton, pos=second)
    assert window.top_screen.accessibleName() == "Review"


def test_delete_requires_confirmation(qtbot, open_history, data_dir):
    for name in "ab":
        store_game(data_dir, name)
    screen = open_history()
    qtbot.keyClick(screen.content_view.game_list, Qt.Key.Key_Delete)
    click_sheet_button(screen, "Keep it")
    assert len(list_games(data_dir)) == 2
    for expected_ids in ([1], []):
        screen.content_view.delete_button.click()
        click_sheet_button(screen, "Delete")
        assert [game.id for game in list_games(data_dir)] == expected_ids
    assert "No games yet" in get_visible_text(screen)


def test_exported_game_round_trips_with_coach_comments(open_history, data_dir, tmp_path, qtbot):
    record = store_game(data_dir, "a", hand_count=3)
    screen = open_history()
    screen.content_view.export_button.click()
    choose_file(screen, tmp_path / "friday.egn")
    qtbot.waitUntil((tmp_path / "friday.egn").exists, timeout=30_000)
    imported = open_game_file(tmp_path / "friday.egn")
    assert [deal.actions for deal in imported.record.deals] == [deal.actions for deal in record.deals]
    assert imported.title == "Sam and Otto against Mabel and June"
    assert any("Better: " in comments[0] for comments in imported.notes.values())


def test_opening_deleted_game_shows_error(open_history, data_dir):
    store_game(data_dir, "a")
    screen = open_history()
    delete_game(data_dir, 1)
    screen.content_view.open_button.click()
    assert "There is no game 1" in get_visible_text(list_open_sheets(screen.window())[0])


def test_unreadable_tab_is_not_shown_as_selected(open_history, data_dir):
    store_game(data_dir, "a")
    screen = open_history()
    get_database_path(data_dir).write_text("not a database " * 99, "utf-8")
    screen.tabs.buttons[HistoryTab.FAMILY].click()
    assert [tab for tab, button in screen.tabs.buttons.items() if button.isChecked()] == [HistoryTab.GAMES]


def test_game_list_loads_older_games_on_scroll(qtbot, open_history, data_dir):
    with open_transaction(data_dir) as db:
        for number in range(PAGE_SIZE + 5):
            save_game(db, str(number), 0, get_finished_game()[0])
    history = open_history().content_view.game_list
    assert len(history.games) == PAGE_SIZE
    history.scrollToBottom()
    qtbot.waitUntil(lambda: [game.id for game in history.games] == list(range(PAGE_SIZE + 5, 0, -1)))


def test_game_list_keeps_selection_while_loading_and_deleting(qtbot, open_history, data_dir):
    with open_transaction(data_dir) as db:
        for number in range(PAGE_SIZE + 5):
            save_game(db, str(number), 0, get_finished_game()[0].truncate_to(0, 0))
    screen = open_history()
    game_list = screen.content_view.game_list
    for key in (Qt.Key.Key_End, Qt.Key.Key_Delete):
        qtbot.keyClick(game_list, key)
    scroll_position = game_list.verticalScrollBar().value()
    assert "Delete game 6?" in get_visible_text(list_open_sheets(screen.window())[0])
    click_sheet_button(screen, "Delete")
    assert game_list.games[game_list.currentIndex().row()].id == 5
    assert len(game_list.games) == PAGE_SIZE + 4
    assert game_list.verticalScrollBar().value() >= scroll_position > 0


def test_statistics_page_handles_one_hand_and_many(open_history, data_dir):
    store_game(data_dir, "a", hand_count=1)
    screen = open_history()
    screen.select_tab(HistoryTab.STATISTICS)
    assert "Play 19 more hands" in get_visible_text(screen.scroll_area.content)
    for seed in range(1, 6):
        store_game(data_dir, str(seed), seed=seed)
    screen.select_tab(HistoryTab.STATISTICS)
    page = screen.scroll_area.content
    wins = sum(get_finished_game(seed)[1].winner == 0 for seed in range(1, 6))
    assert f"{wins / 5:.0%} Games won" in get_visible_text(page)
    assert page.findChild(WinRateChart).accessibleName() == f"Otto (Normal): you won {wins} of 5"
    assert len(page.findChildren(Chart)) == 8
    QApplication.processEvents()
    line_chart = page.findChild(LineChart)
    assert line_chart.visibleRegion().isEmpty()
    line_chart.setFocus()
    assert line_chart.visibleRegion().boundingRect() == line_chart.rect()


@pytest.mark.parametrize(
    ("dealt", "verdict"),
    [(79, "Fewer than usual"), (80, "Within chance"), (120, "Within chance"), (121, "More than usual")],
)
def test_luck_band_spans_two_standard_deviations(dealt, verdict):
    assert build_luck("Trumps", dealt, 100, 100).verdict == verdict


def test_line_chart_points_are_readable_and_activatable(qtbot):
    chart = LineChart(
        "Chance", [ChartPoint(index / 4, "", f"point {index}") for index in range(5)], {0: "0", 1: "1"}, 0.5
    )
    qtbot.addWidget(chart)
    chart.show()
    picked = []
    chart.point_activated.connect(picked.append)
    qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=chart.get_point_position(3).toPoint())
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Return):
        qtbot.keyClick(chart, key)
    chart.grab()
    assert (picked, chart.accessibleDescription()) == ([3, 4], "point 4")
