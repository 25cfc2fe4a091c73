import pytest
from PySide6.QtCore import Qt

from engine.bots import Level
from engine.record import Player, Record
from engine.rules import STANDARD
from euchre_qt.session.config import PracticeConfig, SoloConfig
from euchre_qt.storage.database import get_database_path
from euchre_qt.storage.settings import load_settings
from euchre_qt.ui.start.screen import StartScreen
from net.protocol.people import Presence
from net.protocol.requests import Act


@pytest.fixture
def solo(launch_window):
    player = launch_window()
    player.click_button("Play solo")
    player.wait_until(lambda: player.update and player.update.view and player.update.view.legal_actions)
    return player


def test_play_solo_deals_in_one_click(solo):
    assert len(solo.update.view.cards) >= 5
    assert [seat.name for seat in solo.update.seats] == ["You", "Mabel", "Otto", "June"]
    assert solo.top_screen is solo.session_screen
    assert solo.session_screen.current_view.table.isVisible()


def test_leave_requires_confirmation_and_resume_restores_view(solo):
    turn = solo.update.turn
    solo.session_screen.send_request(Act(turn, solo.update.view.legal_actions[0]))
    solo.wait_until(lambda: solo.update.turn > turn and solo.update.is_allowed(Act))
    view = solo.update.view
    solo.click_button("Leave")
    solo.wait_for_text("The game is saved")
    solo.press_key(Qt.Key.Key_Return)  # the cancel button has the focus
    assert solo.top_screen is solo.session_screen
    solo.click_button("Leave")
    solo.click_button("Leave")
    assert isinstance(solo.top_screen, StartScreen)
    solo.click_button("Resume Your solo game")
    solo.wait_until(lambda: solo.update)
    assert solo.update.view == view


@pytest.mark.parametrize(
    ("name", "later_name", "expected_title"),
    [("Ann", "Bea", "Ann’s solo game"), ("Ann", "ANN", "Your solo game"), ("", "Bea", "Your solo game")],
)
def test_resume_names_the_player_of_another_persons_game(launch_window, name, later_name, expected_title):
    player = launch_window(name, SoloConfig())
    player.wait_until(lambda: player.update and player.update.is_allowed(Act))
    before = player.update
    player.session_screen.send_request(Act(before.turn, before.view.legal_actions[0]))
    player.wait_until(lambda: player.update.turn > before.turn)
    player.window.close_without_confirmation()
    player = launch_window(later_name)
    player.click_button(f"Resume {expected_title}")
    player.wait_until(lambda: player.update)
    assert player.update.member_id == before.member_id


def test_repeated_close_shows_one_confirmation(solo):
    assert not solo.window.close()
    assert not solo.window.close()
    solo.click_button("Stay")
    assert solo.top_screen is solo.session_screen
    solo.window.close()
    solo.click_button("Leave")
    assert not solo.window.isVisible()


def test_shortcuts_work_except_under_sheet(solo):
    control = Qt.KeyboardModifier.ControlModifier
    solo.press_key(Qt.Key.Key_P, control)
    solo.wait_until(lambda: solo.update.table.paused_by)
    solo.press_key(Qt.Key.Key_R, control)
    solo.wait_for_text("The first side to 10 wins.")
    solo.press_key(Qt.Key.Key_M, control | Qt.KeyboardModifier.ShiftModifier)
    assert not solo.window.preferences.settings.muted
    solo.press_key(Qt.Key.Key_Escape)
    solo.press_key(Qt.Key.Key_P, control)
    solo.wait_until(lambda: not solo.update.table.paused_by)


def test_undo_reverts_call(launch_window):
    first_to_call = Record(STANDARD, (Player("You"),) * 4).with_deal(3, STANDARD.cards)
    solo = launch_window(config=PracticeConfig(first_to_call))
    solo.wait_until(lambda: solo.update and solo.update.view)
    before = solo.update
    assert not solo.find_button("Undo").isEnabled()
    solo.session_screen.send_request(Act(before.turn, before.view.legal_actions[-1]))
    solo.wait_until(lambda: solo.update.view.board.trump)
    solo.click_button("Undo")
    solo.wait_until(lambda: solo.update.view == before.view)


def test_step_away_and_return_restore_presence(solo):
    solo.click_button("Pause")
    solo.click_button("Step away")
    solo.wait_for_text("A bot is playing for you.")
    solo.click_button("I'm back")
    solo.wait_until(lambda: solo.update.seats[0].presence is Presence.HERE)
    assert "A bot is playing" not in solo.text


def test_selected_rules_and_levels_apply_and_persist(launch_window, data_dir):
    player = launch_window()
    player.click_button("Solo rules and bots")
    player.click_button("Mabel's level: Easy")
    player.click_button("Quick")
    player.click_button("Deal the cards")
    player.wait_until(lambda: player.update)
    assert player.update.room.options.rules.target == 5
    assert [seat.bot for seat in player.update.seats] == [None, Level.EASY, Level.STEADY, Level.NORMAL]
    assert load_settings(data_dir).options.rules.target == 5


def test_solo_plays_unsaved_and_preserves_corrupt_database(launch_window, data_dir):
    data_dir.mkdir()
    get_database_path(data_dir).write_bytes(b"not a database" * 100)
    player = launch_window()
    player.wait_for_text("is damaged")
    player.press_key(Qt.Key.Key_Escape)
    player.click_button("Play solo")
    player.click_button("Play without saving")
    player.wait_until(lambda: player.update and player.update.view)
    player.click_button("Leave")
    player.wait_for_text("not saved")
    assert get_database_path(data_dir).read_bytes() == b"not a database" * 100
