"""Corrupt files, unfinished games and pasted invites, from the start screen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from euchre_qt.storage.database import get_database_path
from euchre_qt.storage.files import CorruptDataError, StorageError
from euchre_qt.storage.games import list_games
from euchre_qt.storage.settings import load_settings
from euchre_qt.ui.start.join import JoinPanel
from euchre_qt.ui.start.screen import StartScreen
from net.discovery.listing import TableListing
from net.protocol.requests import Act
from net.protocol.room import Stage
from tools.drivers.stored_data import store_game

QUARANTINE_BUTTON = "Set it aside and carry on"
CORRUPT_BYTES = b"not what it should be" * 100


def read_quarantined_files(data_dir):
    return [path.read_bytes() for path in data_dir.glob("*.damaged-*")]


@pytest.fixture
def corrupt_database_player(launch_window, data_dir):
    data_dir.mkdir()
    get_database_path(data_dir).write_bytes(CORRUPT_BYTES)
    player = launch_window("Sam")
    player.wait_for_text("is damaged")
    return player


def test_start_screen_quarantines_corrupt_database(corrupt_database_player, data_dir):
    assert [button.text() for button in corrupt_database_player.top_screen.findChildren(QAbstractButton)] == [
        QUARANTINE_BUTTON
    ]
    corrupt_database_player.click_button(QUARANTINE_BUTTON)
    assert isinstance(corrupt_database_player.top_screen, StartScreen)
    assert read_quarantined_files(data_dir) == [CORRUPT_BYTES]


def test_history_offers_quarantine_and_then_opens(corrupt_database_player, data_dir):
    corrupt_database_player.press_key(Qt.Key.Key_Escape)
    corrupt_database_player.click_button("Record book")
    corrupt_database_player.click_button(QUARANTINE_BUTTON)
    corrupt_database_player.wait_for_text("No games yet")
    assert read_quarantined_files(data_dir) == [CORRUPT_BYTES]


def test_solo_game_offers_quarantine_and_then_starts(corrupt_database_player, data_dir):
    corrupt_database_player.press_key(Qt.Key.Key_Escape)
    corrupt_database_player.click_button("Play solo")
    corrupt_database_player.click_button(QUARANTINE_BUTTON)
    corrupt_database_player.wait_until(
        lambda: corrupt_database_player.update and corrupt_database_player.update.view
    )
    assert read_quarantined_files(data_dir) == [CORRUPT_BYTES]


def test_setting_is_saved_after_quarantining_corrupt_file(launch_window, data_dir):
    player = launch_window()
    player.click_button("Settings")
    data_dir.mkdir(exist_ok=True)
    (data_dir / "settings.json").write_bytes(CORRUPT_BYTES)
    player.click_button("Reduced motion")
    player.click_button(QUARANTINE_BUTTON)
    assert load_settings(data_dir).reduced_motion
    assert read_quarantined_files(data_dir) == [CORRUPT_BYTES]


def test_quarantine_failure_shows_error(launch_window):
    def raise_in_use():
        raise StorageError("It is in use.")

    player = launch_window()
    retries = []
    player.window.show_storage_error(CorruptDataError("A file", raise_in_use), lambda: retries.append(True))
    player.click_button(QUARANTINE_BUTTON)
    player.wait_for_text("It is in use.")
    assert not retries


def test_unfinished_game_resumes_from_history_at_its_score(launch_window, data_dir):
    store_game(data_dir, "unfinished", hand_count=3)
    store_game(data_dir, "finished", seed=2)
    player = launch_window("Sam")
    player.click_button("Record book")
    assert not player.find_button("Resume")
    player.press_key(Qt.Key.Key_Down)
    player.click_button("Resume")
    # Bots may score a hand that the player sits out.
    player.wait_until(
        lambda: (update := player.update) and (update.is_allowed(Act) or update.table.stage is Stage.OVER)
    )
    assert player.update.view.hands_scored >= 3
    assert player.update.view.score == list_games(data_dir)[1].score != (0, 0)
    assert [type(screen) for screen in player.window.screens[:-1]] == [StartScreen]


def test_full_table_can_be_joined(launch_window, host, tmp_path):
    guest = launch_window("Bea", directory=tmp_path / "bea")
    panel = guest.top_screen.findChild(JoinPanel)
    guest.wait_until(lambda: panel.discovery)
    panel.discovery.stop_browsing()
    full = TableListing("Full house", ("127.0.0.1",), 1, 0, False, host.update.join_info.link, "id")
    panel.discovery.changed.emit([full])
    guest.wait_for_text("Watch and wait")
    guest.click_button("Join Full house")
    guest.wait_until(lambda: guest.update)
    assert guest.update.room.id == host.update.room.id


def test_invite_is_extracted_from_long_pasted_message(launch_window, host, tmp_path):
    link = host.update.join_info.link
    message = f"Come and play:\r\n{link[:40]}\n{link[40:]}\nLove, Ann"
    QGuiApplication.clipboard().setText(("Dear all,\n" * 400)[: 4000 - len(message)] + message)
    guest = launch_window("Bea", directory=tmp_path / "bea")
    guest.top_screen.findChild(QLineEdit).paste()
    guest.click_button("Join")
    guest.wait_until(lambda: guest.update)
    assert guest.update.room.id == host.update.room.id
