"""Chromium's Back at a real host."""

import pytest

from net.protocol.people import Presence
from net.protocol.requests import Start
from tests.euchre_qt.web.support import open_browser_or_skip

PREVIOUS_URL = "data:text/plain,previous"


@pytest.fixture(scope="module")
def browser(network):
    with open_browser_or_skip("chromium") as browser:
        yield browser


@pytest.fixture
def phone(browser, table):
    browser.driver.get(PREVIOUS_URL)
    browser.join_table(table.info.phone_url, "Bea")
    return browser


def wait_for_sheet(phone, expected_key):
    script = "document.querySelector('#sheet .sheet')?.dataset.sheet ?? null"
    phone.wait_until(lambda: phone.evaluate_script(script) == expected_key)


def start_game(table, phone):
    table.send(Start())
    phone.wait_until(lambda: phone.cards)


@pytest.mark.parametrize(
    ("buttons", "key"), [(["Menu"], "menu"), (["Chat"], "chat"), (["Menu", "Rules"], "rules")]
)
def test_back_closes_sheet_and_then_asks_before_leaving(table, phone, buttons, key):
    start_game(table, phone)
    url = phone.driver.current_url
    for name in buttons:
        phone.press_button(name)
    wait_for_sheet(phone, key)
    phone.driver.back()
    wait_for_sheet(phone, None)
    phone.driver.back()
    wait_for_sheet(phone, "confirm")
    assert "Leave the table?" in phone.text
    assert phone.driver.current_url == url


def test_back_asks_again_after_stay_and_after_reload(table, phone):
    start_game(table, phone)
    for _ in range(3):
        phone.driver.back()
        phone.press_button("Stay")
        wait_for_sheet(phone, None)
    phone.driver.refresh()
    phone.wait_until(lambda: phone.cards)
    phone.driver.back()
    phone.press_button("Leave")
    assert table.wait_for_update(lambda update: update.room.members[1].presence is Presence.GONE)


def test_back_closes_records_and_then_leaves_lobby_page(table, phone):
    phone.press_button("Menu")
    phone.press_button("Your games")
    phone.wait_until(lambda: phone.query_all(".records header button"))
    phone.driver.back()
    phone.wait_until(lambda: not phone.query_all(".records header button"))
    phone.driver.back()
    assert phone.wait_until(lambda: phone.driver.current_url == PREVIOUS_URL)
