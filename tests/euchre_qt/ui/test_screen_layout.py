"""Every screen and sheet, at several window and text sizes, with a wide font and long names.

To cover another, add a line to ROUTES: button names to click from the start screen, or functions of the
driver. To save screenshots, set EUCHRE_QT_SCREENSHOTS to a directory.
"""

from dataclasses import replace

import pytest
from PySide6.QtCore import QUrl

from engine.cards import parse_cards
from engine.record import Deal, Player
from engine.rules import STANDARD
from euchre_qt.presenter.analysis.export import ExportPresenter
from euchre_qt.presenter.analysis.opened_game import OpenedGame
from euchre_qt.presenter.analysis.position_editor import PositionEditorPresenter
from euchre_qt.presenter.text.help_pages import load_chapters
from euchre_qt.session.config import HostConfig, PracticeConfig
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.files import make_corrupt_file_error
from euchre_qt.storage.games import save_game
from euchre_qt.storage.people import merge_people
from euchre_qt.storage.settings import Coaching
from euchre_qt.ui.panels.hand_grid import HandGrid
from euchre_qt.ui.settings.prompts import show_pin_prompt
from euchre_qt.ui.start import diagnostics
from euchre_qt.ui.start.join import JoinPanel
from euchre_qt.ui.widgets import Button, RowButton
from net.discovery.findings import Finding, FindingKind
from net.discovery.listing import TableListing
from tests.engine.support import stack_partial_deck
from tests.euchre_qt.ui.clipping import LAYOUTS, LONG_NAMES, TWELVE_NAMES, apply_layout, save_screenshot
from tests.euchre_qt.ui.practice import routes as practice
from tests.euchre_qt.ui.window_driver import expect_text
from tools.drivers.stored_data import get_finished_game, store_evening

PLAYERS = tuple(map(Player, LONG_NAMES))
WINDOWS_PATH = r"C:\Users\GrandmaMargaretWoodhouse\AppData\Local\euchre\settings.json"


def create_opened_game(hand_count=None):
    record = get_finished_game()[0]
    return OpenedGame(
        replace(record, players=PLAYERS, deals=record.deals[:hand_count]), 0, remarks=("A remark.",)
    )


def save_games(player):
    with open_transaction(player.window.setup.data_dir) as db:
        for seed in range(1, 6):
            save_game(
                db, str(seed), seed % 4, replace(get_finished_game(seed)[0], players=PLAYERS, hinted=True)
            )
        save_game(db, "unfinished", 0, create_opened_game(2).record)


def save_evenings(player):
    data_dir = player.window.setup.data_dir
    for number in range(3):
        games = (TWELVE_NAMES[first : first + 4] for first in range(number, 9))
        store_evening(data_dir, str(number), *games, table_name=f"{LONG_NAMES[0]}'s table")
    merge_people(data_dir, TWELVE_NAMES[11], TWELVE_NAMES[0])


def open_first_evening(player):
    player.top_screen.findChild(RowButton).click()


def emit_discovered_tables(player):
    tables = [
        TableListing(f"{name}'s table", ("192.168.100.200",), 42424, seats, True, "", name, seats == 3)
        for seats, name in enumerate(LONG_NAMES)
    ]
    panel = player.top_screen.findChild(JoinPanel)
    player.wait_until(lambda: panel.discovery)
    panel.discovery.stop_browsing()
    panel.discovery.changed.emit(tables)


def host_table(player):
    player.window.start_session(HostConfig(port=0))
    player.wait_until(lambda: player.update)


def save_rule_sets(player):
    player.window.preferences.update_settings(saved_rules=dict.fromkeys(LONG_NAMES, STANDARD))


def open_review(player):
    player.window.show_review(create_opened_game(2))
    player.wait_for_text("You made")
    player.wait_until(lambda: hasattr(player.top_screen, "chart"))


def start_export(player):
    path = player.window.setup.data_dir.parent / "friday.egn"
    player.window.open_screen(ExportPresenter(create_opened_game(1), path))


def clear_name(player):
    player.window.preferences.update_settings(player="")


def open_link(player):
    player.window.open_url(QUrl("euchre://127.0.0.1:9/"))


def wait_for_deal(player):
    player.wait_until(lambda: player.update and player.update.view)


def open_position_editor(player):
    player.window.open_screen(PositionEditorPresenter(player.window.preferences.settings))


def enter_donation_position(player):
    for card in parse_cards("9c Tc Qs 9s Td Jh"):
        player.click_button(card.label)
    for name in ["Our score: more"] * 9 + ["Their score: more"] * 6:
        player.click_button(name)
    player.wait_for_text("Donating: ")


def start_second_hand(player):
    """Start after one hand played by bots. The player must call, with a strong hand for next."""
    record = get_finished_game()[0]
    bots = (PLAYERS[0], *(replace(participant, bot="normal") for participant in PLAYERS[1:]))
    deal = Deal(3, stack_partial_deck({0: "Jc Js Tc Ts 9d"}, "9s"))
    player.window.start_session(PracticeConfig(replace(record, players=bots, deals=(record.deals[0], deal))))
    wait_for_deal(player)


def set_coaching(mode):
    return lambda player: player.window.preferences.update_settings(coaching=mode)


def open_move_explanation(player):
    player.top_screen.findChild(HandGrid).findChildren(Button)[-4].click()
    player.wait_for_text("Put yourself")


def open_review_with_marks(player):
    notes = {(0, 0): ("[?] " + "Far too timid. " * 9,), (0, 1): ("[!!]",)}
    player.window.show_review(replace(create_opened_game(1), notes=notes))
    player.wait_for_text("You made")


SOLO = ["Play solo", wait_for_deal]
HOSTED = [host_table, "Start the game", wait_for_deal]
SAVED = [*SOLO, "Leave", "Leave", *HOSTED, "Leave", "Leave", expect_text("Your hosted game")]
ROUTES = {
    "start": [],
    "start, with tables and saved games": [*SAVED, emit_discovered_tables],
    "name": [clear_name, "Host a table"],
    "PIN": [lambda player: show_pin_prompt(player.top_screen, "This table needs a PIN.", print)],
    "doctor": ["Can't see the table?", expect_text("No table is being advertised")],
    "solo setup": [save_rule_sets, "Solo rules and bots"],
    "save rules": ["Solo rules and bots", "Save these rules…"],
    "delete rules": [save_rule_sets, "Solo rules and bots", LONG_NAMES[1], "Delete"],
    **{f"help: {title}": ["How to play", f"Chapter: {title}"] for title in load_chapters()},
    "settings": ["Settings"],
    "empty history": ["Record book"],
    "empty statistics": ["Record book", "Page: Statistics"],
    "history": [save_games, "Record book"],
    "delete a game": [save_games, "Record book", "Delete…"],
    "statistics": [save_games, "Record book", "Page: Statistics"],
    "empty family table": ["Record book", "Page: Family"],
    "family table": [save_evenings, "Record book", "Page: Family"],
    "an evening": [save_evenings, "Record book", "Page: Family", open_first_evening],
    "merging": [save_evenings, "Record book", "Page: Family", "Merge two entries…"],
    "review, under way": [lambda player: player.window.show_review(create_opened_game()), "Cancel"],
    "review": [open_review],
    "exporting": [start_export],
    "exported": [start_export, expect_text("The game is saved")],
    "replay": [open_review, lambda player: player.top_screen.presenter.open_replay(0, 1)],
    "review, with a file's marks": [open_review_with_marks],
    "replay, with a file's mark": [
        open_review_with_marks,
        lambda player: player.top_screen.presenter.open_replay(0, 0),
    ],
    "ask about a hand": [open_position_editor],
    "ask about a hand, answered": [open_position_editor, enter_donation_position],
    "hint": [start_second_hand, "Hint", expect_text("Waiting in first seat: ")],
    "an idea's page": [start_second_hand, "Hint", "Read about waiting in first seat"],
    "a mistake stopped": [
        set_coaching(Coaching.MISTAKES),
        start_second_hand,
        "Order it up",
        expect_text("Better: pass"),
    ],
    "last hand": [start_second_hand, "Last hand"],
    "why a bot did that": [start_second_hand, "Last hand", open_move_explanation],
    **practice.ROUTES,
    "a damaged file": [
        lambda player: player.window.show_storage_error(make_corrupt_file_error(WINDOWS_PATH), print)
    ],
    "crash": [lambda player: player.window.show_crash(ValueError()), expect_text("went wrong")],
    "lobby": [host_table],
    "lobby's rules": [host_table, "Change the rules"],
    "network table": HOSTED,
    "players": [*HOSTED, "Players"],
    "solo table": SOLO,
    "table's rules": [*SOLO, "Rules"],
    "leave the table": [*SOLO, "Leave"],
    "link at a table": [*SOLO, open_link],
}


@pytest.fixture(autouse=True)
def stub_diagnostics(monkeypatch):
    finding = Finding(FindingKind.NO_ADVERTISEMENTS)  # it has the longest advice
    monkeypatch.setattr(diagnostics, "run_diagnostics", lambda interface, target: [finding])


@pytest.mark.parametrize("route", ROUTES)
def test_screen_has_no_clipping_or_overlap(clipping_detector, launch_window, route):
    player = launch_window(LONG_NAMES[0]).run_steps(ROUTES[route])
    for size, text_scale in LAYOUTS:
        apply_layout(player.window, size, text_scale)
        faults = clipping_detector.find_faults(player.window)
        save_screenshot(player.window, route)
        assert not faults, "\n".join([f"At {size}, {text_scale}%:", *faults])
