"""Mouse and key events go to the QWindow, as real ones do, so they reach whichever widget is there."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from net.protocol.requests import Admit, GiveUp, Say, Start
from net.protocol.room import Stage
from tests.euchre_qt.ui.room.test_phone_invitation import wait_for_qr_code
from tools.drivers.table_view import LEFT_BUTTON, get_centre
from tools.scripted_page import ScriptedPage

AS_SCREEN = "Use this screen as the table"


def click_at(player, point, is_repeat=False):
    """QTest stamps each event with a simulated time, so real time does not decide what is a double click."""
    window = player.window.windowHandle()
    delay_ms = 10 if is_repeat else QApplication.doubleClickInterval()
    QTest.mousePress(window, LEFT_BUTTON, pos=point, delay=delay_ms)
    QTest.mouseRelease(window, LEFT_BUTTON, pos=point, delay=10)


def find_centre(player, name):
    player.wait_until(lambda: player.find_button(name))
    QApplication.processEvents()
    return get_centre(player.find_button(name))


def is_under(player, point, name):
    QApplication.processEvents()
    return player.find_button(name) is not None and player.window.childAt(point) is player.find_button(name)


def wait_for_earlier_requests(player):
    """The table answers in order."""
    player.session_screen.send_request(Say("marker"))
    player.wait_until(
        lambda: any(line.text == "marker" for line in player.session_screen.presenter.display.chat.lines)
    )


@pytest.fixture
def phone_url(host):
    host.click_button("Invite phones")
    return wait_for_qr_code(host)


@pytest.fixture
def phone_claiming_host(host, phone_url):
    """Make the window the table, and ask for the host's seat from a phone."""
    host.click_button(AS_SCREEN)
    host.wait_until(lambda: host.update.is_screen)
    phone = ScriptedPage(phone_url, claims=host.update.member_id)
    host.wait_until(lambda: host.update.join_requests)
    yield phone
    phone.close()


def test_double_click_on_let_in_keeps_screen_shared(host, phone_claiming_host):
    host.window.resize(1180, 780)
    point = find_centre(host, "Let in Ann")
    point += QPoint(
        host.find_button("Let in Ann").width() // 2 - 4, host.find_button("Let in Ann").height() // 2 - 3
    )
    click_at(host, point)
    host.wait_until(lambda: not host.update.join_requests)
    assert is_under(host, point, AS_SCREEN)
    click_at(host, point, is_repeat=True)
    wait_for_earlier_requests(host)
    assert host.update.is_screen


def open_tvs(host, phone_url, count):
    tvs = [ScriptedPage(phone_url.partition("?")[0], screen="") for _ in range(count)]
    host.wait_until(lambda: len(host.update.join_requests) == count)
    return tvs


def test_double_click_on_let_in_admits_one_request(host, phone_url):
    host.click_button("Done")
    open_tvs(host, phone_url, 2)
    point = find_centre(host, "Let in TV")
    click_at(host, point)
    host.wait_until(lambda: len(host.update.join_requests) == 1)
    assert is_under(host, point, "Let in TV")
    click_at(host, point, is_repeat=True)
    wait_for_earlier_requests(host)
    assert len(host.update.join_requests) == 1
    click_at(host, point)
    host.wait_until(lambda: not host.update.join_requests)


def test_release_does_not_admit_request_that_replaced_the_pressed_one(host, phone_url):
    """On a slow disk or network, the first click is answered while the second press is still held."""
    host.click_button("Done")
    open_tvs(host, phone_url, 2)
    point = find_centre(host, "Let in TV")
    window = host.window.windowHandle()
    QTest.mousePress(window, LEFT_BUTTON, pos=point, delay=QApplication.doubleClickInterval())
    host.session_screen.send_request(Admit(host.update.join_requests[0].id))
    host.wait_until(lambda: len(host.update.join_requests) == 1)
    assert is_under(host, point, "Let in TV")
    QTest.mouseRelease(window, LEFT_BUTTON, pos=point, delay=10)
    wait_for_earlier_requests(host)
    assert len(host.update.join_requests) == 1
    click_at(host, point)
    host.wait_until(lambda: not host.update.join_requests)


def test_double_click_on_let_in_does_not_start_game(host, phone_url):
    host.click_button("Done")
    open_tvs(host, phone_url, 1)
    point = find_centre(host, "Let in TV")
    click_at(host, point)
    host.wait_until(lambda: not host.update.join_requests)
    assert is_under(host, point, "Start the game")
    click_at(host, point, is_repeat=True)
    wait_for_earlier_requests(host)
    assert host.update.table.stage is Stage.LOBBY


def test_shared_screen_asks_before_showing_hand(host, phone_claiming_host):
    host.click_button("Let in Ann")
    phone_claiming_host.press_button("Start the game")
    host.wait_until(lambda: host.update.view)
    for answer, is_screen in (("Keep it hidden", True), ("Show my hand", False)):
        host.run_steps(("Players", "Show the phones’ code", AS_SCREEN))
        host.wait_for_text("Show your hand on this screen?")
        assert host.update.own_view is None
        host.click_button(answer)
        if is_screen:
            wait_for_earlier_requests(host)
            assert host.update.own_view is None
    host.wait_until(lambda: host.update.own_view)


def type_text(player, text):
    for character in text:
        QTest.keyClick(player.window.windowHandle(), character)


@pytest.mark.parametrize("width", [800, 1400])
def test_chat_keeps_keyboard_and_draft_when_stage_changes(host, add_guest, width):
    guest = add_guest()
    guest.window.resize(width, 700)
    guest.session_screen.current_view.chat.setFocus()
    type_text(guest, "hold ")
    host.session_screen.send_request(Start())
    guest.wait_until(lambda: guest.update.view)
    type_text(guest, "on 1 ")
    host.session_screen.send_request(GiveUp())
    guest.wait_until(lambda: guest.update.table.stage is Stage.LOBBY)
    type_text(guest, "sec")
    guest.press_key(Qt.Key.Key_Return)
    host.wait_for_text("hold on 1 sec")


def test_name_dialog_keeps_keyboard_when_game_starts(host, add_guest):
    guest = add_guest()
    guest.run_steps(("Edit your name or portrait", "Rename…"))
    type_text(guest, "jo")
    host.session_screen.send_request(Start())
    guest.wait_until(lambda: guest.update.view)
    type_text(guest, "sop")
    guest.press_key(Qt.Key.Key_Return)
    host.wait_until(lambda: host.update.room.get_member(guest.update.member_id).name == "josop")


def test_table_takes_keyboard_when_nobody_is_typing(host, add_guest):
    guest = add_guest()
    host.session_screen.send_request(Start())
    guest.wait_until(lambda: guest.update.view)
    assert not guest.session_screen.current_view.chat.isAncestorOf(guest.window.focusWidget())
