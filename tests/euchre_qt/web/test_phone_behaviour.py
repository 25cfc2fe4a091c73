"""Chromium at a real host: cookies, hints, settings, seats, and what is missed during sleep."""

import pytest

from engine.rules import Rules
from net.protocol.options import TableOptions
from net.protocol.requests import Say, Start, StepAway
from tests.euchre_qt.web.support import open_browser_or_skip, wait_for_turn_cards


@pytest.fixture(scope="module")
def phone(network):
    with open_browser_or_skip("chromium") as phone:
        yield phone


def test_page_joins_with_large_cookie_from_another_program(table, phone):
    phone.run_devtools_command("Network.setCookie", name="other", value="x" * 2100, url=table.info.phone_url)
    phone.join_table(table.info.phone_url, "Bea")
    assert len(phone.evaluate_script("document.cookie")) > 2100


def test_headless_host_with_hints_option_gives_hint(run_headless, phone):
    host = run_headless(1, "host --phones --level normal --wait-for 1 --hints")
    phone.join_table(host.expect_event("phones")["url"], "Bea")
    wait_for_turn_cards(phone)
    phone.press_button("Hint")
    assert phone.wait_until(lambda: phone.query_all(".hint .explanation p"))[0].text


def test_confirm_setting_decides_whether_first_tap_plays_card(host_table, phone):
    table = host_table(options=TableOptions(Rules(target=None)))
    card_selector = "#strips button:enabled"
    phone.join_table(table.info.phone_url, "Bea")
    table.send(Start())
    table.send(StepAway(True))
    phone.play_until(lambda: phone.query_all(card_selector))
    cards = phone.cards
    first_name = phone.query_all(card_selector)[0].accessible_name
    phone.press_button(first_name)
    phone.wait_for_text("Press it again to confirm.")
    phone.press_button(f"{first_name}, chosen")
    phone.wait_until(lambda: phone.cards != cards)

    phone.play_until(lambda: phone.query_all(card_selector))
    for name in ("Menu", "Settings", "Confirm before playing", "Your turn: back to the table"):
        phone.press_button(name)
    phone.wait_until(lambda: not phone.query_all("#sheet .sheet"))
    cards = phone.cards
    phone.press_button(phone.query_all(card_selector)[0].accessible_name)
    phone.wait_until(lambda: phone.cards != cards or phone.query_all("#strips .on"))
    assert phone.cards != cards


def test_guest_swaps_seats_when_all_four_are_taken(table, phone):
    phone.join_table(table.info.phone_url, "Bea")
    for name in ("Cy", "Di"):
        table.join_page(name)
    update = table.wait_for_update(lambda update: all(seat.member for seat in update.next_seats))
    expected_names = [{"Bea": "Cy", "Cy": "Bea"}.get(seat.name, seat.name) for seat in update.next_seats]
    phone.press_button("Swap seats with Cy")
    assert table.wait_for_update(lambda update: [seat.name for seat in update.next_seats] == expected_names)


def test_chat_missed_during_sleep_stays_unread_until_opened(table, phone):
    def wait_for_chat_label():
        script = "document.querySelector('#tools [data-press=chat]')?.ariaLabel"
        return phone.wait_until(lambda: phone.cards and phone.evaluate_script(script))

    phone.join_table(table.info.phone_url, "Bea")
    table.send(Say("Read in the lobby"))
    phone.wait_for_text("Read in the lobby")
    table.send(Start())
    assert wait_for_chat_label() == "Chat"
    phone.evaluate_script("dispatchEvent(new Event('pagehide'))")  # closes the stream
    table.wait_for_update(lambda update: not update.room.members[1].is_connected)
    table.send(Say("First"))
    table.send(Say("Second"))
    phone.evaluate_script("document.dispatchEvent(new Event('visibilitychange'))")
    phone.wait_until(lambda: wait_for_chat_label() == "Chat (2)")
    phone.driver.refresh()
    phone.press_button("Chat (2)")
    phone.wait_for_text("Second")
    phone.driver.refresh()
    assert wait_for_chat_label() == "Chat"
