"""Real browsers play at real hosts, each in its own network namespace, so no address is loopback."""

from dataclasses import replace
from random import Random

import pytest

from engine.rules import format_rules
from tests.engine.support import sample_rules
from tests.euchre_qt.web.support import wait_for_turn_cards

HOST = "host --phones --pin 1234 --level normal --games 1"
GUEST = "join 10.77.0.1 --pin 1234 --player Bob --autoplay normal --games 1"
NAME = "<i>Ann</i> & 'Co'"

SOUND_DURATION_SCRIPT = """fetch(document.querySelector('script').src.replace('main.js', 'sounds/win.wav'))
    .then(response => response.arrayBuffer())
    .then(bytes => new AudioContext().decodeAudioData(bytes))
    .then(sound => sound.duration)"""


def assert_game_ends_with_same_score(phone, host):
    assert sorted(phone.play_game()) == sorted(host.expect_event("game_over")["score"])


def test_phone_plays_by_touch_with_pc_under_random_rules(run_headless, open_phone):
    rules = replace(sample_rules(Random(13)), target=None, deals=3)
    host = run_headless(
        1, f"{HOST} --wait-for 2 " + " ".join(f"--rule {rule}" for rule in format_rules(rules))
    )
    phone = open_phone()
    phone.driver.get(host.expect_event("phones")["url"])
    phone.type_text("Your name", NAME)
    assert not phone.evaluate_script("isSecureContext")
    phone.press_button("Join")
    phone.type_text("Say something", "<img src=x> hello")
    phone.press_button("Send")
    phone.wait_for_text(f"{NAME}<img src=x> hello")
    guest = run_headless(2, GUEST)
    card_selector = "#strips button:enabled"
    phone.play_until(lambda: phone.query_all(card_selector))
    initial_cards = phone.cards
    phone.query_all(card_selector)[0].click()
    phone.wait_until(lambda: phone.query_all(f"{card_selector}.on"))
    assert phone.cards == initial_cards, "the first tap must only raise a card"
    assert phone.driver.get_log("browser") == []
    assert_game_ends_with_same_score(phone, guest)


@pytest.mark.parametrize("kind", ["chromium", "webkit"])
def test_game_survives_sleep_reload_and_host_restart(network, run_headless, open_phone, kind):
    host = run_headless(1, f"{HOST} --wait-for 1 --rule deals=2")
    phone = open_phone(kind)
    phone.join_table(host.expect_event("phones")["url"], "Ann")
    cards = wait_for_turn_cards(phone)
    assert phone.evaluate_script("document.querySelector('[role=log]').textContent"), (
        "the screen reader's log is empty"
    )
    assert phone.evaluate_script(SOUND_DURATION_SCRIPT) > 0.1
    phone.driver.refresh()
    assert wait_for_turn_cards(phone) == cards

    network.disconnect_pc(3)  # as when the screen locks: nothing is closed, and nothing arrives
    phone.wait_for_text("The host cannot be reached")
    network.reconnect_pc(3)
    phone.evaluate_script("document.dispatchEvent(new Event('visibilitychange'))")
    phone.wait_until(lambda: "cannot be reached" not in phone.text)
    assert wait_for_turn_cards(phone) == cards

    host.kill()
    phone.wait_for_text("The host cannot be reached")
    host = run_headless(1, "host --resume --games 1")
    phone.wait_until(lambda: "cannot be reached" not in phone.text)
    assert wait_for_turn_cards(phone) == cards
    assert_game_ends_with_same_score(phone, host)


def test_phone_reclaims_seat_after_takeover(run_headless, open_phone):
    host = run_headless(1, f"{HOST} --wait-for 2 --rule deals=2")
    phone = open_phone("webkit")
    phone.join_table(host.expect_event("phones")["url"], "Ann")
    guest = run_headless(2, f"{GUEST} --take-over --phones")
    wait_for_turn_cards(phone)
    host.kill()
    phone.driver.get(guest.expect_event("phones")["url"])
    phone.press_button("I am Ann")
    phone.wait_for_text("Waiting for the host")
    assert phone.cards == []
    guest.write_line(str(guest.expect_event("knock")["id"]))
    assert_game_ends_with_same_score(phone, guest)


def test_new_table_clears_old_cards_and_tv_shows_none(run_headless, open_phone):
    host = run_headless(1, f"{HOST} --wait-for 1")
    phone = open_phone()
    phone.join_table(host.expect_event("phones")["url"], "Ann")
    wait_for_turn_cards(phone)
    phone.press_button("Menu")
    phone.press_button("Settings")
    phone.press_button("Four-colour suits")
    phone.wait_until(lambda: phone.query_all("body.four-colour"))
    host.kill()
    phones_event = run_headless(1, f"{HOST} --wait-for 1").expect_event("phones")
    phone.wait_for_text("Scan the code to play")
    assert (phone.cards, phone.query_all(".card")) == ([], [])

    phone.driver.get(phones_event["url"])
    phone.press_button("I am Ann")
    wait_for_turn_cards(phone)
    assert phone.query_all("body.four-colour"), "the phone's settings must persist"
    phone.driver.get(phones_event["watch_url"])
    phone.wait_until(lambda: phone.query_all('[aria-label="Ann’s turn"]'))
    assert phone.cards == []
