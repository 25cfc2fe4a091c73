"""An evening in real windows, over real connections."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from euchre_qt.presenter.text.names import NAME_TAKEN_ON_PC
from euchre_qt.storage.evenings import load_evenings
from euchre_qt.storage.profiles import PlayerProfile, ensure_profile
from euchre_qt.storage.settings import load_settings
from net.protocol.options import TableOptions
from net.protocol.people import Presence
from net.protocol.requests import SetOptions
from net.protocol.room import Stage
from tests.euchre_qt.presenter.room_harness import SHORT_GAME_RULES
from tests.euchre_qt.ui.clipping import save_screenshot
from tests.euchre_qt.ui.window_driver import play_until, start_game
from tools.drivers.table_view import tap_widget


def test_name_and_portrait_changes_reach_host_and_persist(host, add_guest):
    guest = add_guest()
    guest.click_button("Edit your name or portrait")
    guest.click_button("A brown dog")
    guest.click_button("Rename…")
    guest.enter_text("Your name", " Beatrice ")
    host.wait_for_text("Bea is now called Beatrice.")
    assert host.session_screen.presenter.display.lobby.seats[2].portrait == "dog"
    guest.wait_until(lambda: load_settings(guest.window.setup.data_dir).player)  # saved once confirmed
    settings = load_settings(guest.window.setup.data_dir)
    assert (settings.player, settings.portrait) == ("Beatrice", 11)


def test_rename_refuses_name_of_other_profile_on_same_pc(add_guest, tmp_path):
    guest_directory = tmp_path / b"Bea".hex()
    ensure_profile(guest_directory, PlayerProfile("Cy", "c" * 64))
    guest = add_guest("Bea").run_steps(["Edit your name or portrait", "Rename…"])
    guest.enter_text("Your name", "CY")
    guest.wait_for_text(NAME_TAKEN_ON_PC)
    save_screenshot(guest.window, "name of another profile")
    assert (guest.update.me.name, load_settings(guest_directory).player) == ("Bea", "")
    guest.enter_text("Your name", "BEA")
    guest.wait_until(lambda: load_settings(guest_directory).player == "BEA")


def test_any_input_dismisses_stand_in(host, add_guest):
    guest = add_guest()
    start_game(host, guest)
    host.click_button("Pause")
    window = guest.window.windowHandle()

    def wait_for_presence(presence):
        host.wait_until(lambda: all(driver.update.seats[2].presence is presence for driver in (host, guest)))

    for send_input in (
        lambda: QTest.mouseClick(window, Qt.MouseButton.LeftButton, pos=QPoint(20, 200)),
        lambda: QTest.keyClick(window, "x"),
        lambda: tap_widget(guest.window),
    ):
        for name in ("Players", "More for Bea", "Stand a bot in"):
            host.click_button(name)
        wait_for_presence(Presence.STAND_IN)
        guest.wait_for_text("A bot is playing for you.")
        send_input()
        wait_for_presence(Presence.HERE)


def test_host_transfer_preserves_scoresheet(host, add_guest):
    guest = add_guest()
    host.session_screen.send_request(SetOptions(TableOptions(SHORT_GAME_RULES)))
    start_game(host, guest)
    play_until(lambda: host.update.table.stage is Stage.OVER, host, guest)
    start_game(host, guest, button="Play again")
    host.window.close()
    host.click_button("Pass the table…")
    host.click_button("Pass and leave: Bea")
    guest.wait_for_text("The table moves to Bea’s PC")
    play_until(lambda: guest.update.is_host, host, guest)
    host.wait_until(lambda: host.session_screen is None)
    assert len(guest.update.record.deals) >= 1
    guest.wait_until(lambda: guest.update.seats[0].presence is Presence.STAND_IN)
    play_until(lambda: guest.update.table.stage is Stage.OVER, guest)
    record = guest.update.record
    (ann_hands,) = (entry.hand_indices for entry in record.participations if entry.name == "Ann")
    expected = {"Ann": 2 if 2 * len(ann_hands) >= len(record.deals) else 1, "Bea": 2}
    guest.click_button("End the evening")
    guest.click_button("End the evening")
    guest.wait_for_text("2 games.")
    (evening,) = load_evenings(guest.window.setup.data_dir).evenings
    assert {person.name: figures["games"] for person, figures in evening.scoresheet} == expected


def test_solo_game_uses_portrait_from_settings(launch_window):
    player = launch_window("Ann")
    for name in ("Settings", "A ginger cat", "Back", "Play solo"):
        player.click_button(name)
    player.wait_until(lambda: player.update and player.update.me.portrait is not None)
    assert player.session_screen.presenter.display.table.view_model.plates[0].portrait == "cat"
