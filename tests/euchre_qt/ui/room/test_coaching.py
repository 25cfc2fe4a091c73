from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from engine.actions import parse_action
from engine.bots import normal
from engine.record import Record
from engine.rules import STANDARD
from euchre_qt.presenter.view_models.controls import iter_controls
from euchre_qt.session.config import PracticeConfig
from euchre_qt.ui.analysis.replay import ReplayScreen
from euchre_qt.ui.analysis.review import ReviewScreen
from euchre_qt.ui.panels.hand_grid import HandGrid
from net.protocol.options import TableOptions
from net.protocol.requests import SetOptions
from tests.euchre_qt.presenter.deals import UNBEATABLE
from tests.euchre_qt.ui.window_driver import play_until, start_game, wait_for_worker_jobs
from tools.drivers.games import PLAYERS, play_game
from tools.drivers.table_view import has_prompt, submit_action

ONE_HAND = play_game(1, bot=normal.choose_action, max_deals=1)[0]


@pytest.fixture
def player(launch_window):
    player = launch_window("Ann", PracticeConfig(replace(ONE_HAND, deals=(*ONE_HAND.deals, UNBEATABLE))))
    player.wait_until(lambda: player.update and has_prompt(player.session_screen.current_view.table))
    return player


def test_hint_is_shown_recorded_and_cleared_by_move(player):
    game_view = player.session_screen.current_view
    player.click_button("Hint")
    player.wait_for_text("Order it up, alone")
    player.wait_for_text("five trumps (with both bowers)")
    highlighted = [
        button.text() for button in game_view.table.prompt.controls.buttons if button.property("hinted")
    ]
    assert highlighted == ["Alone"]  # and not the button that would call with the partner
    player.wait_until(lambda: player.update.record.hinted)
    player.click_button("Order it up, alone: best")
    player.wait_until(lambda: player.update.view.board.alone)
    assert game_view.hint.isHidden()


def test_stale_hint_is_discarded(player):
    game_view = player.session_screen.current_view
    player.click_button("Hint")
    submit_action(game_view.table, parse_action("h"))
    player.wait_until(lambda: has_prompt(game_view.table) and player.update.view.board.trump)
    wait_for_worker_jobs()
    assert game_view.hint.isHidden()
    assert not any(control.hinted for control in iter_controls(game_view.table.page))


def test_last_hand_dialog_shows_every_card(player):
    player.click_button("Last hand")
    assert all(
        card.label in player.top_screen.findChild(HandGrid).accessibleName() for card in STANDARD.cards
    )
    player.wait_until(lambda: player.update.table.paused_by)
    player.click_button("Step through")
    assert isinstance(player.top_screen, ReplayScreen)
    assert "Hand 1 of 1" in player.text  # not the hand in play
    player.press_key(Qt.Key.Key_Escape)
    player.wait_until(lambda: has_prompt(player.session_screen.current_view.table))


def test_last_hand_button_is_disabled_before_first_score(launch_window):
    player = launch_window("Ann", PracticeConfig(Record(STANDARD, PLAYERS, (UNBEATABLE,))))
    player.wait_until(lambda: player.update)
    assert not player.find_button("Last hand").isEnabled()


def test_game_over_panel_opens_review(launch_window):
    player = launch_window("Ann", PracticeConfig(play_game(1, replace(STANDARD, target=1))[0]))
    player.click_button("Review the game")
    assert isinstance(player.top_screen, ReviewScreen)
    player.wait_for_text("You made")
    player.press_key(Qt.Key.Key_Escape)
    assert player.find_button("Play again")


@pytest.mark.parametrize("hints", [False, True])
def test_hint_button_follows_host_option(host, add_guest, hints):
    guest = add_guest()
    host.session_screen.send_request(SetOptions(TableOptions(hints=hints)))
    start_game(host, guest)
    assert bool(guest.find_button("Hint")) is hints


def test_guest_in_replay_does_not_block_play_and_gets_return_button(host, add_guest):
    guest = add_guest()
    start_game(host, guest)

    def find_return_button():
        buttons = guest.window.findChildren(QPushButton, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return next((button for button in buttons if button.isVisible()), None)

    play_until(lambda: guest.update.view.hands_scored, host, guest)
    guest.click_button("Last hand")
    guest.click_button("Step through")
    play_until(find_return_button, host)
    find_return_button().click()
    assert guest.top_screen is guest.session_screen
    guest.wait_until(lambda: not find_return_button())
