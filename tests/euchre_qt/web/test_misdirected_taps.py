"""Chromium taps at a real host, with stacked decks. The phone has seat 2."""

import pytest

from engine.rules import STANDARD, FarmersHand, Rules
from net.protocol.options import TableOptions
from net.protocol.requests import Start
from net.server.table.table import Table
from tests.engine.support import stack_partial_deck
from tests.euchre_qt.web.support import open_browser_or_skip
from tests.euchre_qt.web.touch_driver import TouchDriver


@pytest.fixture(scope="module")
def phone(network):
    with open_browser_or_skip("chromium") as phone:
        phone.resize_viewport(360, 640, 1)
        yield phone


@pytest.fixture
def touch_driver(phone):
    return TouchDriver(phone)


@pytest.fixture
def join_table(phone, host_table, monkeypatch):
    def join_table(hand="Jh Jd Ah 9s Kc", upcard="Kh", dealer=1, rules=STANDARD):
        deck = stack_partial_deck({2: hand}, upcard, dealer=dealer, rules=rules)
        deal_hand = Table.deal_hand
        monkeypatch.setattr("net.server.table.table.create_shuffled_deck", lambda rules, rng: deck)
        monkeypatch.setattr(Table, "deal_hand", lambda self, now: deal_hand(self, now, dealer))
        table = host_table(options=TableOptions(rules, hints=True))
        phone.join_table(table.info.phone_url, "Bea")
        return table

    return join_table


def wait_for_actions(table, count):
    table.wait_for_update(lambda update: len(table.server.state.tables[0].record.deals[-1].actions) >= count)
    return [str(action) for action in table.server.state.tables[0].record.deals[-1].actions[:count]]


def test_double_tap_on_resume_calls_no_trump(join_table, phone, touch_driver):
    table = join_table()
    table.send(Start())
    touch_driver.find_centre("Order it up")
    touch_driver.press_button("Menu")
    touch_driver.press_button("Pause")
    touch_driver.tap_twice(touch_driver.find_centre("Resume"), "Order it up")
    touch_driver.press_button("Pass")
    assert wait_for_actions(table, 1) == ["pass"]


def test_double_tap_on_farmers_hand_swaps_no_cards(join_table, touch_driver):
    table = join_table("9h 9d Ts As Kc", rules=Rules(farmers_hand=FarmersHand.THREE_LOW))
    table.send(Start())
    x, y = touch_driver.find_centre("Farmer’s hand")
    touch_driver.tap_twice((x - 50, y), "Swap")
    touch_driver.press_button("Keep my hand")
    touch_driver.press_button("Pass")
    assert wait_for_actions(table, 1) == ["pass"]


def test_double_tap_on_jokers_suit_does_not_go_alone(join_table, touch_driver):
    table = join_table(upcard="Bn", dealer=2, rules=Rules(joker=True))
    table.send(Start())
    x, y = touch_driver.find_centre("Name spades")
    touch_driver.tap_twice((x + 56, y), "Go alone")
    touch_driver.press_button("Play with your partner")
    assert wait_for_actions(table, 2) == ["name s", "s"]


def test_quick_taps_on_adjacent_cards_both_count(join_table, phone, touch_driver):
    join_table().send(Start())
    touch_driver.press_button("Order it up")
    _, y = touch_driver.find_centre("king of clubs")
    first, second, *_ = phone.query_all(".strip")
    touch_driver.tap_point((second.rect["x"] - 4, y))
    phone.wait_until(lambda: phone.evaluate_script("arguments[0].querySelector('.on')", first))
    touch_driver.tap_point((second.rect["x"] + 4, y), delay=0.15)
    phone.wait_until(lambda: phone.evaluate_script("arguments[0].querySelector('.on')", second))


def test_double_tap_on_card_raises_and_plays_it(join_table, phone, touch_driver):
    table = join_table()
    table.send(Start())
    touch_driver.press_button("Order it up")
    point = touch_driver.find_centre("king of clubs")
    touch_driver.tap_twice(point, "king of clubs, chosen")
    assert wait_for_actions(table, 3)[-1] == "Kc"


def test_double_tap_on_menu_leaves_it_open(join_table, phone, touch_driver):
    table = join_table()
    table.send(Start())
    touch_driver.find_centre("Pass")
    point = touch_driver.find_centre("Menu")
    touch_driver.tap_point(point)
    touch_driver.find_centre("Pause")
    touch_driver.tap_point(point, delay=0.15)
    touch_driver.press_button("Pause")
    table.wait_for_update(lambda update: update.table.paused_by == "Bea")


def test_chat_draft_survives_start_of_game(join_table, phone, touch_driver):
    table = join_table()
    phone.type_text("Say something", "hold o")
    table.send(Start())
    touch_driver.find_centre("Your turn: back to the table")
    phone.driver.switch_to.active_element.send_keys("n\n")
    phone.wait_for_text("Beahold on")
    assert phone.evaluate_script("document.activeElement.value") == ""
    touch_driver.press_button("Your turn: back to the table")
    touch_driver.press_button("Chat")
    assert phone.wait_until(lambda: phone.query_all("#say-box"))[0].get_property("value") == ""
