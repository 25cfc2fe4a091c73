from euchre_qt.ui.panels.qr_code import QrCode
from euchre_qt.ui.room.game import MIN_WIDTH_FOR_CHAT
from tools.scripted_page import ScriptedPage


def wait_for_qr_code(host):
    host.wait_for_text("Point a phone’s camera")
    return host.top_screen.findChild(QrCode).text


def test_qr_dialog_is_not_clipped_in_large_window(clipping_detector, host):
    host.window.resize(1920, 1080)
    host.click_button("Invite phones")
    wait_for_qr_code(host)
    assert not clipping_detector.find_faults(host.window)


def test_host_enables_and_disables_phone_access(host):
    assert host.update.join_info.phone_url is None
    host.click_button("Invite phones")
    bea = ScriptedPage(wait_for_qr_code(host), name="Bea")
    host.wait_for_text("Here so far: Bea")
    host.click_button("Phone can't connect?")
    host.wait_for_text("guest network")
    host.click_button("Back to the code")
    host.click_button("Stop taking phones")
    host.click_button("Stop")
    host.wait_until(lambda: bea.has_closed and host.find_button("Invite phones"))


def test_host_switch_hides_code_on_tv(host):
    host.click_button("Invite phones")
    wait_for_qr_code(host)
    tv = ScriptedPage(host.update.join_info.watch_url, screen="")
    host.wait_until(lambda: tv.display and tv.display["join_code"])
    host.click_button("Show the code on the TV")
    host.wait_until(lambda: tv.display["join_code"] is None)


def test_shared_screen_hides_cards_while_host_plays_by_phone(host):
    host.window.resize(MIN_WIDTH_FOR_CHAT, 780)
    host.click_button("Invite phones")
    url = wait_for_qr_code(host)
    host.click_button("Use this screen as the table")
    host.wait_until(lambda: host.update.is_screen)
    phone = ScriptedPage(url, claims=host.update.member_id, name="Somebody else")
    host.click_button("Let in Ann")
    phone.press_button("Start the game")
    host.wait_until(lambda: phone.cards and host.session_screen.presenter.display.table)
    assert not host.session_screen.presenter.display.chat.is_open
    hands = [
        pile for pile in host.session_screen.presenter.display.table.view_model.piles if pile.kind == "hand"
    ]
    assert {card.face for pile in hands for card in pile.cards} == {None}
