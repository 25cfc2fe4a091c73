"""Chromium at a real host process: whose cards a browser shows, and whom its games count for."""

import socket

import pytest

from euchre_qt.presenter.text.notifications import BLANK_NAME
from euchre_qt.storage.evenings import load_evenings
from net.protocol.limits import DEFAULT_PHONE_PORT
from tests.euchre_qt.web.support import open_browser_or_skip, wait_for_turn_cards

HOST = "host --phones --pin 1234 --level normal"
ONE_HAND_HOST = f"{HOST} --wait-for 1 --games 1 --rule deals=1"
LOBBY_HOST = f"{HOST} --wait-for 3"


@pytest.fixture(scope="module")
def phone(network):
    with open_browser_or_skip("chromium") as phone:
        yield phone


@pytest.fixture(scope="module")
def other_phone(network):
    with open_browser_or_skip("chromium") as phone:
        yield phone


@pytest.fixture
def open_tab(phone):
    """A function that runs `script` to open a second tab, selects it, and returns both tabs' handles."""
    first_tab = phone.driver.current_window_handle

    def open_tab(script):
        phone.evaluate_script(f"void {script}")
        (second_tab,) = set(phone.driver.window_handles) - {first_tab}
        phone.driver.switch_to.window(second_tab)
        phone.wait_until(lambda: phone.query_all("#page"))
        return first_tab, second_tab

    yield open_tab
    for tab in set(phone.driver.window_handles) - {first_tab}:
        phone.driver.switch_to.window(tab)
        phone.driver.close()
    phone.driver.switch_to.window(first_tab)


def start_game_as_ann(run_headless, phone):
    host = run_headless(1, f"{HOST} --wait-for 1 --games 1")
    url = host.expect_event("phones")["url"]
    phone.join_table(url, "Ann")
    return host, url, wait_for_turn_cards(phone)


def open_url(phone, url):
    phone.driver.get("about:blank")  # or a URL that differs only in its fragment would not load
    phone.driver.get(url)


def wake_page(phone):
    phone.evaluate_script("document.dispatchEvent(new Event('visibilitychange'))")


def claim_with_approval(host, phone, name):
    phone.press_button(f"I am {name}")
    phone.wait_for_text("Waiting for the host")
    assert phone.cards == []
    host.write_line(str(host.expect_event("knock")["id"]))


def assert_shows_join_form(phone):
    phone.wait_for_text("Your name")
    assert (phone.cards, phone.query_all(".card")) == ([], [])


def assert_holds_seat(phone, cards):
    """Assert that the page shows `cards`, and that the host still answers it."""
    assert wait_for_turn_cards(phone) == cards
    phone.press_button("Chat")
    phone.press_button("Your turn: back to the table")


def list_claim_labels(phone):
    return phone.wait_until(
        lambda: phone.evaluate_script(
            "[...document.querySelectorAll('[data-command=claim]')].map((button) => button.textContent)"
        )
    )


def play_evening(host, phone):
    phone.play_game()
    host.wait_for_exit()


def get_family_games(data_dir):
    family_table = load_evenings(data_dir).build_family_table()
    return sorted((person.name, counts["games"]) for person, counts in family_table)


def test_borrowed_phone_gets_no_cards_after_owner_changes_phones(run_headless, phone, other_phone):
    host, url, cards = start_game_as_ann(run_headless, phone)
    borrowed_url = phone.driver.current_url
    other_phone.driver.get(url)
    other_phone.type_text("Your name", "ANN")
    other_phone.press_button("Join")
    other_phone.wait_for_text("Are you the same Ann?")
    claim_with_approval(host, other_phone, "Ann")
    assert wait_for_turn_cards(other_phone) == cards
    phone.wait_for_text("another device")
    assert phone.cards == []

    phone.driver.refresh()
    assert_shows_join_form(phone)
    for reopened_url in (url, borrowed_url):
        open_url(phone, reopened_url)
        assert_shows_join_form(phone)
        assert list_claim_labels(phone) == ["I am Ann"]
    assert_holds_seat(other_phone, cards)


def test_sleeping_phone_wakes_to_join_form_after_owner_changes_phones(run_headless, phone, other_phone):
    host, url, cards = start_game_as_ann(run_headless, phone)
    phone.evaluate_script("dispatchEvent(new Event('pagehide'))")  # closes the stream, and stops its timers
    other_phone.driver.get(url)
    claim_with_approval(host, other_phone, "Ann")
    assert wait_for_turn_cards(other_phone) == cards
    wake_page(phone)
    assert_shows_join_form(phone)
    assert "Ann’s cards are on another device" in phone.text
    assert_holds_seat(other_phone, cards)


def test_second_tab_takes_seat_only_after_press(run_headless, phone, open_tab):
    _, _, cards = start_game_as_ann(run_headless, phone)
    first_url = phone.driver.current_url
    first_tab, second_tab = open_tab("window.open(location.href)")  # copies sessionStorage, as Duplicate does
    assert_shows_join_form(phone)
    phone.driver.refresh()
    assert_shows_join_form(phone)
    phone.driver.switch_to.window(first_tab)
    assert_holds_seat(phone, cards)
    phone.driver.refresh()
    assert wait_for_turn_cards(phone) == cards

    phone.driver.switch_to.window(second_tab)
    phone.press_button("I am Ann")
    assert wait_for_turn_cards(phone) == cards
    assert phone.driver.current_url != first_url
    phone.driver.switch_to.window(first_tab)
    phone.press_button("Back to the table")
    assert_shows_join_form(phone)
    phone.press_button("I am Ann")
    assert_holds_seat(phone, cards)


def test_copied_url_takes_seat_after_press_and_revokes_original(run_headless, phone, other_phone):
    _, _, cards = start_game_as_ann(run_headless, phone)
    original_url = phone.driver.current_url
    open_url(other_phone, original_url)
    assert_shows_join_form(other_phone)
    assert_holds_seat(phone, cards)
    other_phone.press_button("I am Ann")
    assert wait_for_turn_cards(other_phone) == cards

    open_url(phone, original_url)
    phone.press_button("I am Ann")
    phone.wait_for_text("Waiting for the host")
    assert phone.cards == []
    assert_holds_seat(other_phone, cards)


def test_new_visit_asks_in_lobby_but_reload_and_wake_do_not(run_headless, phone):
    url = run_headless(1, LOBBY_HOST).expect_event("phones")["url"]
    phone.join_table(url, "Ann")
    phone.driver.refresh()
    phone.wait_for_text("Start the game")
    wake_page(phone)
    phone.type_text("Say something", "Hello")
    phone.press_button("Send")
    phone.wait_for_text("AnnHello")
    open_url(phone, url)
    assert_shows_join_form(phone)
    phone.press_button("I am Ann")
    phone.wait_for_text("AnnHello")


def test_next_user_of_tablet_joins_same_room_as_new_person(run_headless, phone):
    url = run_headless(1, LOBBY_HOST).expect_event("phones")["url"]
    for name in ("Ann", "Zoe"):
        phone.driver.get("about:blank")
        phone.join_table(url, name)
    open_url(phone, url)
    assert list_claim_labels(phone) == ["I am Zoe", "I am Ann"]


def test_earlier_tab_asks_after_another_person_joins_in_same_browser(run_headless, phone, open_tab):
    _, url, cards = start_game_as_ann(run_headless, phone)
    first_tab, _ = open_tab(f"window.open({url!r})")
    phone.join_table(url, "Bob")
    phone.driver.switch_to.window(first_tab)
    assert_shows_join_form(phone)
    phone.driver.refresh()
    assert_shows_join_form(phone)
    phone.press_button("I am Ann")
    assert_holds_seat(phone, cards)


def test_earlier_persons_url_does_not_show_next_persons_cards(run_headless, phone):
    url = run_headless(1, LOBBY_HOST).expect_event("phones")["url"]
    phone.join_table(url, "Zoe")
    earlier_url = phone.driver.current_url
    phone.driver.get("about:blank")
    phone.join_table(url, "Ann")
    phone.press_button("Start the game")
    phone.wait_until(lambda: phone.cards)
    open_url(phone, earlier_url)
    assert_shows_join_form(phone)


def test_page_restored_from_cache_asks_after_another_person_joins(run_headless, phone):
    start_game_as_ann(run_headless, phone)
    phone.evaluate_script("dispatchEvent(new Event('pagehide'))")
    phone.evaluate_script("localStorage.setItem('person', 'b0b')")  # as the next page does
    phone.evaluate_script("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert_shows_join_form(phone)


def test_join_request_survives_reload_and_wake_until_cancelled(run_headless, phone, other_phone):
    host, url, cards = start_game_as_ann(run_headless, phone)
    open_url(other_phone, url)
    other_phone.press_button("I am Ann")
    host.expect_event("knock")
    other_phone.press_button("Cancel")
    assert_shows_join_form(other_phone)
    other_phone.driver.refresh()
    other_phone.press_button("I am Ann")
    host.expect_event("knock")
    other_phone.wait_for_text("Waiting for the host")
    other_phone.driver.refresh()
    other_phone.wait_for_text("Waiting for the host")
    host.expect_event("knock")
    wake_page(other_phone)
    host.write_line(str(host.expect_event("knock")["id"]))
    assert wait_for_turn_cards(other_phone) == cards

    phone.press_button("Back to the table")
    claim_with_approval(host, phone, "Ann")
    other_phone.wait_for_text("another device")
    other_phone.driver.refresh()
    assert_shows_join_form(other_phone)


def test_new_visit_returns_to_cards_in_play(run_headless, phone):
    _, url, cards = start_game_as_ann(run_headless, phone)
    open_url(phone, url)
    assert_holds_seat(phone, cards)


def test_join_form_refuses_blank_name_and_numbers_namesake(run_headless, phone, other_phone):
    url = run_headless(1, LOBBY_HOST).expect_event("phones")["url"]
    other_phone.join_table(url, "Ann")
    for blank_name in ("", " \u200b"):
        open_url(phone, url)
        phone.type_text("Your name", blank_name)
        phone.press_button("Join")
        phone.wait_until(lambda: phone.query_all(".field-error"))
    phone.type_text("Your name", "\uff41nn")
    phone.press_button("Join")
    phone.press_button("I am a new player")
    other_phone.wait_for_text("nn 2")


def test_shared_tablet_credits_each_person(run_headless, phone, tmp_path):
    host = run_headless(1, ONE_HAND_HOST)
    phone.join_table(host.expect_event("phones")["url"], "Zoe")
    play_evening(host, phone)

    host = run_headless(1, ONE_HAND_HOST)
    phone.join_table(host.expect_event("phones")["url"], "Bob")
    play_evening(host, phone)
    assert get_family_games(tmp_path / "1") == [("Bob", 1), ("Zoe", 1)]


def test_person_and_rename_survive_new_address_and_port(network, run_headless, phone, tmp_path):
    host = run_headless(1, f"{LOBBY_HOST} --games 1 --rule deals=1")
    phone.join_table(host.expect_event("phones")["url"], "Ann")
    for button in ("Edit your name or portrait", "Rename…"):
        phone.press_button(button)
    phone.wait_for_text("Handing this device to someone else?")
    phone.type_text("Your name", "\n")
    phone.wait_for_text(BLANK_NAME)
    phone.type_text("Your name", "Annie\n")
    phone.press_button("Done")
    phone.press_button("Start the game")
    play_evening(host, phone)

    with network.enter_pc(2):
        other_program = socket.create_server(("10.77.0.2", DEFAULT_PHONE_PORT))
    with other_program:
        host = run_headless(2, ONE_HAND_HOST, data_pc=1)
        url = host.expect_event("phones")["url"]
    assert url.startswith("http://10.77.0.2:") and f":{DEFAULT_PHONE_PORT}/" not in url
    phone.driver.get(url)
    assert list_claim_labels(phone) == ["I am Annie"]
    phone.press_button("I am Annie")
    play_evening(host, phone)
    assert get_family_games(tmp_path / "1") == [("Annie", 2)]
