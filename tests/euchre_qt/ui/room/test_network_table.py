"""Hosts and guests in separate windows, over loopback."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from engine.bots import Level
from euchre_qt.session.config import HostConfig, JoinConfig
from euchre_qt.storage.settings import load_settings
from euchre_qt.ui.start.screen import StartScreen
from euchre_qt.ui.window import MINIMUM_SIZE
from net.protocol.limits import PIN_ATTEMPT_BURST
from net.protocol.people import Presence
from tests.euchre_qt.ui.window_driver import start_game

JOIN_BOX = "Table name, address or invite link"


def get_wrong_pin(host):
    return f"{(int(host.update.join_info.pin) + 1) % 10_000:04}"


def test_guest_joins_discovered_table_and_is_dealt_in(launch_window, tmp_path):
    host = launch_window("Ann", HostConfig(name=f"Porch {tmp_path.stat().st_ino}", port=0))
    host.wait_until(lambda: host.update)
    guest = launch_window(directory=tmp_path / "guest")
    guest.click_button(f"Join {host.update.room.name}")
    guest.enter_text("Your name", "  Bea ")
    guest.enter_text("PIN", " ".join(host.update.join_info.pin))
    host.wait_for_text("Bea")
    start_game(host, guest)
    assert load_settings(tmp_path / "guest").player == "Bea"
    assert not set(host.update.view.cards) & set(guest.update.view.cards)


def test_wrong_pin_prompts_again_and_can_be_cancelled(launch_window, host, tmp_path):
    guest = launch_window("Bea", directory=tmp_path / "guest")
    guest.enter_text(JOIN_BOX, host.update.join_info.addresses[0])
    guest.wait_for_text("The table's PIN")
    first_prompt = guest.text
    guest.enter_text("PIN", "12")
    assert guest.text == first_prompt
    guest.enter_text("PIN", get_wrong_pin(host))
    guest.wait_for_text("The table's PIN")
    assert guest.text != first_prompt
    guest.click_button("Cancel")
    assert isinstance(guest.top_screen, StartScreen)


def test_rate_limited_guest_is_admitted_by_join_request(launch_window, host, tmp_path):
    guest = launch_window("Bea", directory=tmp_path / "guest")
    guest.enter_text(JOIN_BOX, host.update.join_info.addresses[0])
    for _ in range(PIN_ATTEMPT_BURST + 1):
        guest.enter_text("PIN", get_wrong_pin(host))
    host.click_button("Let in Bea")
    guest.wait_for_text("Waiting for the host to start")
    assert guest.update.seats[guest.update.seat].name == "Bea"


def test_invalid_address_shows_error_and_is_retained(launch_window):
    guest = launch_window("Bea")
    guest.enter_text(JOIN_BOX, "127.0.0.1:99999")
    guest.wait_for_text("That address will not work")
    guest.click_button("OK")
    assert guest.find_button("Join").isEnabled()


def test_guest_lobby_reflects_host_options(host, add_guest):
    guest = add_guest()
    assert not guest.find_button("Start the game")
    assert not guest.find_button("Change the rules")
    guest.press_key(Qt.Key.Key_Escape)  # must not vacate the seat
    guest.wait_for_text("Hints are not allowed.")
    host.click_button("Allow hints")
    guest.wait_for_text("Hints are allowed.")
    host.click_button("Change the rules")
    host.click_button("British")
    host.click_button("Turn clock: more")
    host.click_button("Done")
    guest.wait_for_text("The first side to 11 wins.")
    guest.wait_for_text("After 30 seconds")
    host.click_button("June's level: Easy")
    guest.wait_until(lambda: guest.update.seats[3].bot is Level.EASY)
    guest.click_button("Sit here, in June's place")
    guest.wait_until(lambda: guest.update.seat == 3)


def test_host_copies_link_removes_guest_and_opens_table(host, add_guest):
    host.click_button("Copy invite link")
    assert QGuiApplication.clipboard().text() == host.update.join_info.link
    guest = add_guest()
    host.click_button("More for Bea")
    host.click_button("Remove…")
    host.click_button("Remove")
    guest.wait_for_text("The host has removed you")
    host.click_button("Open table")
    host.wait_until(lambda: host.update.join_info.pin is None)


@pytest.mark.parametrize("name", ["<h1>B&ea</h1><img src=x>", "W" * 24, "محمد 山田 👩‍👩‍👧"])
def test_names_and_chat_are_plain_text_and_fit_window(host, add_guest, name):
    guest = add_guest(name)
    guest.enter_text("Say something", "<b>bold</b> &amp; " + "W" * 150)
    host.wait_for_text("<b>bold</b> &amp; WWW")
    host.wait_for_text(name)
    assert host.session_screen.minimumSizeHint().width() <= MINIMUM_SIZE.width()
    start_game(host, guest)
    host.click_button("Players")
    host.click_button(f"More for {name}")
    host.click_button("Remove…")
    host.wait_for_text(f"Remove {name}?")
    labels = [label for label in host.window.findChildren(QLabel) if name in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    assert host.session_screen.minimumSizeHint().width() <= MINIMUM_SIZE.width()


def test_chat_persists_into_game_and_counts_unread(host, add_guest):
    guest = add_guest()
    guest.enter_text("Say something", "Ready?")
    host.wait_for_text("Ready?")
    start_game(host, guest)
    guest.click_button("Chat")
    guest.click_button("Nice one!")
    guest.press_key(Qt.Key.Key_Escape)
    assert not guest.session_screen.current_view.chat.isAncestorOf(guest.window.focusWidget())
    host.click_button("Chat (1)")
    assert "Ready?" in host.text
    assert "Nice one!" in host.text


def test_chat_stays_scrolled_to_end_on_resize(host):
    host.window.resize(1920, 1080)
    for number in range(5):
        host.enter_text("Say something", f"Line {number}")
    host.wait_for_text("Line 4")
    host.window.resize(MINIMUM_SIZE)
    bar = host.session_screen.current_view.chat.log.verticalScrollBar()
    host.wait_until(bar.maximum)
    assert bar.value() == bar.maximum()


def test_guest_rejoins_from_start_screen(host, add_guest):
    guest = add_guest()
    start_game(host, guest)
    host.click_button("Pause")
    seat = guest.update.seat
    guest.click_button("Leave")
    guest.wait_for_text("Your seat is held")
    guest.click_button("Leave")
    host.wait_until(lambda: host.update.seats[seat].presence is not Presence.HERE)
    guest.click_button("Rejoin Ann's table")
    guest.wait_until(lambda: guest.update and guest.update.view)
    assert guest.update.seat == seat


def test_guest_takes_over_after_host_exits(host, add_guest):
    guest = add_guest()
    start_game(host, guest)
    assert not guest.update.is_host
    host.window.close_without_confirmation()
    guest.wait_for_text("dealt again")
    guest.click_button("Continue here")
    guest.wait_until(lambda: guest.update.is_host and not guest.find_button("Continue here"))
    guest.click_button("Players")
    guest.wait_for_text(guest.update.join_info.pin)


def test_first_deal_closes_guest_help_page(host, add_guest):
    guest = add_guest()
    guest.click_button("How to play")
    start_game(host, guest)
    assert guest.top_screen is guest.session_screen


def test_removed_guest_is_prompted_for_new_pin(host, add_guest):
    guest = add_guest()
    host.click_button("More for Bea")
    host.click_button("Remove…")
    host.click_button("Remove")
    guest.click_button("OK")
    guest.window.start_session(JoinConfig(host.update.join_info.addresses[0]))
    guest.wait_for_text("The table's PIN")
    guest.enter_text("PIN", host.update.join_info.pin)
    guest.wait_for_text("Waiting for the host to start")
