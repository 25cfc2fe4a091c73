"""A production host and its web server, with scripted pages."""

import json
import re
import socket
from dataclasses import replace
from random import Random

import pytest

from engine.cards import JOKER, RANKS, SUITS, Card
from engine.record import replay_record
from engine.rules import Rules
from euchre_qt.graphics.qr_code import create_qr_code
from euchre_qt.web import browser_session
from euchre_qt.web.requests import derive_browser_key
from net.protocol import requests as ask
from net.protocol.options import Shortcuts, TableOptions
from net.protocol.people import Presence
from net.protocol.room import Stage
from tests.engine.support import sample_rules
from tests.euchre_qt.web.support import open_raw_connection
from tools.scripted_page import wait_until

CARDS = [*(Card(rank + suit) for rank in RANKS for suit in SUITS), JOKER]


@pytest.fixture
def suspend_page(monkeypatch):
    def suspend_page(page):
        page.is_awake = False
        with monkeypatch.context() as patch:
            patch.setattr(browser_session, "HEARTBEAT_TIMEOUT_SECONDS", 0.5)
            wait_until(lambda: page.has_closed)

    return suspend_page


def start_and_wait_for_deal(table, *pages):
    table.send(ask.Start())
    wait_until(lambda: all(len(page.cards) >= 5 and page.display["table"]["settled"] for page in pages))


def find_cards(text):
    """Return the cards in `text`, as `Js` or by label. "Joker" also names a rule, so only `Bn` counts."""
    codes = set(re.findall(r'(?<=["/ ])([789TJQKAB][cdhsn])(?=["/])', text))
    return {card for card in CARDS if card in codes or (card != JOKER and card.label in text.lower())}


def get_visible_cards(table, seat):
    hand = replay_record(table.server.state.tables[0].record).hand
    own_cards = hand.cards_by_seat[seat] if seat is not None else ()
    return {hand.board.upcard, *own_cards, *(play.card for play in hand.board.plays)}


@pytest.mark.parametrize("seed", range(3))
def test_stream_leaks_no_hidden_card(host_table, seed):
    rng = Random(seed)
    rules = replace(sample_rules(rng) if seed else Rules(), target=None, deals=2)
    options = TableOptions(rules, shortcuts=Shortcuts(last_trick=False, claim=False, run_out=False))
    table = host_table(headless=True, wait_for=12, options=options)
    players = [table.join_page(name) for name in ("Ann", "Bob", "Cy", "Di")]
    spectators = [table.join_page("Eve", watch=""), table.join_page("", screen="")]
    seats = {page: table.update.table.find_seat(page.member_id) for page in players + spectators}
    table.send(ask.Start())
    table.wait_for_update(lambda update: update.view)
    known = dict.fromkeys(seats, frozenset())
    read_offsets = dict.fromkeys(seats, 0)
    seen = set()
    played = set()  # the last card played may have ended a hand, and so be face down again
    while True:
        turn = flush_streams(table, players[table.update.turn % 4], seats)
        for page, seat in seats.items():
            previously_known = known[page]
            known[page] = get_visible_cards(table, seat)
            sent = page.received_text[read_offsets[page] :]
            read_offsets[page] = len(page.received_text)
            assert find_cards(sent) <= previously_known | known[page] | played
            assert find_cards(json.dumps(page.display)) <= known[page]
            seen |= find_cards(sent)
        if table.update.table.stage is Stage.OVER:
            break
        (active_page,) = (page for page in players if page.action_controls)
        answer = rng.choice(active_page.action_controls)
        played = {answer["action"]}
        active_page.post_fields(press=answer["id"])
        table.wait_for_update(lambda update, turn=turn: update.turn > turn and is_awaiting_input(update))
    assert len(seen) >= 15


def is_awaiting_input(update):
    return update.view.board.to_act is not None or update.table.stage is Stage.OVER


def flush_streams(table, sender, pages):
    """Post a chat line, and wait for it on all `pages`: it arrives after all earlier messages."""
    turn = table.update.turn
    sender.post_fields(say=f"turn {turn}.")
    wait_until(
        lambda: all(
            f"turn {turn}." in page.received_text and page.display["table"]["settled"] for page in pages
        )
    )
    return turn


def test_welcome_reveals_nothing_without_pass(table):
    table.join_page("Ann").close()
    url_without_pass = f"http://{table.info.phone_address}/"
    welcome = table.open_page(url=url_without_pass).wait_for_field("welcome")
    assert (welcome["is_invited"], welcome["table"], welcome["claimable"]) == (False, "", [])
    assert "out of date" in table.open_page(url=url_without_pass, name="Eve").wait_for_field("ended")["text"]


def test_stream_omits_pin_and_link_even_for_host(table):
    table.send(ask.UseAsScreen(True))
    table.wait_for_update(lambda update: update.is_screen)
    (member,) = table.open_page().wait_for_field("welcome")["claimable"]
    phone = table.open_page(claims=member["id"])
    table.admit_first_request()
    phone.press_button("Start the game")
    phone.press_button("Players")
    wait_until(lambda: phone.display["dialog"] and len(phone.cards) >= 5)
    assert table.update.own_view is None
    assert not re.search(
        rf"\b{table.info.pin}\b|euchre://|{table.server.state.link_pass}", phone.received_text
    )


def test_reload_restores_cards_and_chat_without_sound(table):
    ann = table.join_page("Ann")
    table.send(ask.Say("<b>Hello</b>"))
    start_and_wait_for_deal(table, ann)
    reloaded_page = table.open_page(ann.token)
    assert wait_until(lambda: reloaded_page.cards) == ann.cards
    assert reloaded_page.display["chat"]["lines"][0]["text"] == "<b>Hello</b>"
    assert '"name":"chat"' not in reloaded_page.received_text
    assert ann.wait_for_field("ended")["title"] == "Your place is open elsewhere"


def test_delayed_stream_does_not_replace_newer_stream(table):
    ann = table.join_page("Ann", opened="2000")
    late = table.open_page(ann.token, opened="1000")
    wait_until(lambda: late.has_closed)
    ann.post_fields(say="Still here")
    wait_until(lambda: "Still here" in ann.received_text)
    assert late.display is None


def test_heartbeat_timeout_makes_member_claimable_without_notice(table, suspend_page):
    suspend_page(table.join_page("Ann"))
    table.wait_for_update(lambda update: not update.room.members[1].is_connected)
    claimable = table.open_page().wait_for_field("welcome")["claimable"]
    assert [person["name"] for person in claimable] == ["Ann", "Host"]
    assert table.update.room.members[1].presence is Presence.HERE


def test_unconfirmed_token_receives_no_cards(table):
    ann = table.join_page("Ann")
    start_and_wait_for_deal(table, ann)
    other = table.open_page(other_tokens=ann.token)
    assert other.wait_for_field("welcome")["suggested"]["name"] == "Ann"
    wait_until(lambda: other.has_closed)
    assert (find_cards(other.received_text), ann.has_closed) == (set(), False)


def test_name_of_disconnected_member_claims_membership(table, suspend_page):
    ann = table.join_page("Ann")
    start_and_wait_for_deal(table, ann)
    suspend_page(ann)
    other = table.open_page(claims=table.open_page(name="ann").wait_for_field("name_conflict")["id"])
    assert (other.wait_for_field("waiting"), other.display) == (
        "Waiting for the host to say that it is you.",
        None,
    )
    table.admit_first_request()
    assert wait_until(lambda: other.cards) == ann.cards


def test_welcome_suggests_last_person_of_browser(table):
    table.join_page("Ann")
    zoe = table.join_page("Zoe")
    welcome = table.open_page(last_person=zoe.member_id).wait_for_field("welcome")
    assert [person["name"] for person in (welcome["suggested"], *welcome["claimable"])] == [
        "Zoe",
        "Ann",
        "Host",
    ]


def test_person_who_left_is_asked_and_needs_no_pass(table):
    ann = table.join_page("Ann")
    ann.press_button("Leave")
    table.wait_for_update(lambda update: update.room.members[1].presence is Presence.GONE)
    url_without_pass = f"http://{table.info.phone_address}/"
    welcome = table.open_page(ann.token, url_without_pass).wait_for_field("welcome")
    assert (welcome["suggested"]["name"], welcome["claimable"]) == ("Ann", [])
    returned = table.open_page(url=url_without_pass, other_tokens=ann.token, claims=ann.member_id)
    assert wait_until(lambda: returned.member_id) == ann.member_id


def test_open_join_form_does_not_enter_when_other_page_closes(table):
    ann = table.join_page("Ann")
    start_and_wait_for_deal(table, ann)
    ann.close()
    table.wait_for_update(lambda update: not update.room.members[1].is_connected)
    assert table.open_page(ann.token, page="other", visit="choosing").wait_for_field("welcome")


def test_own_token_does_not_skip_approval_for_another_person(table):
    ann = table.join_page("Ann")
    bob = table.join_page("Bob")
    impostor = table.open_page(other_tokens=bob.token, claims=ann.member_id)
    assert (bool(impostor.wait_for_field("waiting")), impostor.display, ann.has_closed) == (True, None, False)


def test_public_key_is_not_accepted_as_token(table):
    ann = table.join_page("Ann")
    assert table.open_page(derive_browser_key(ann.token)[:32]).wait_for_field("welcome")["suggested"] is None


def assign_unique_port(table):
    """Move `table` to a free port: a parallel test may take the default port once it is released."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = table.server.state.phone_port = probe.getsockname()[1]
    table.send(ask.InvitePhones(False))
    table.send(ask.InvitePhones(True))
    table.info = table.wait_for_update(
        lambda update: (
            update.join_info.phone_pass not in (None, table.info.phone_pass) and update.join_info.phone_url
        )
    ).join_info
    assert table.info.phone_address == f"127.0.0.1:{port}"
    return table


def test_resume_keeps_port_pass_and_cards(host_table):
    first = assign_unique_port(host_table())
    ann = first.join_page("Ann")
    start_and_wait_for_deal(first, ann)
    first.session.close()
    assert ann.wait_for_field("ended")["retry"]
    second = host_table(resume=True)
    reloaded_page = second.open_page(ann.token)
    assert second.info.phone_url == first.info.phone_url
    assert wait_until(lambda: reloaded_page.cards) == ann.cards


def test_new_table_rejects_old_phone_pass(host_table):
    first = host_table()
    ann = first.join_page("Ann")
    first.close()
    second = host_table()
    start_and_wait_for_deal(second, second.join_page("", claims=ann.member_id))
    stale = second.open_page(ann.token, f"http://{second.info.phone_address}/?pass={first.info.phone_pass}")
    assert not stale.wait_for_field("welcome")["is_invited"]
    assert stale.display is None


def test_disabling_phones_closes_listener(table):
    ann = assign_unique_port(table).join_page("Ann")
    table.send(ask.InvitePhones(False))
    assert ann.wait_for_field("ended")["text"] == "The host is not taking phones now."
    wait_until(lambda: ann.has_closed)
    with pytest.raises(ConnectionRefusedError):
        open_raw_connection(ann)


def test_tv_needs_admission_without_pass(table):
    typed = table.open_page(url=f"http://{table.info.screen_address}", screen="")
    assert (typed.wait_for_field("waiting"), typed.display) == (
        "Waiting for the host to let this screen in.",
        None,
    )
    table.admit_first_request()
    linked = table.open_page(url=table.info.watch_url, screen="")
    wait_until(lambda: typed.display and linked.display)


def test_join_code_reaches_only_admitted_tv_and_follows_changes(table):
    def wait_for_current_code():
        expected = create_qr_code(table.update.join_info.phone_url).svg_data_uri(light="white", omitsize=True)
        wait_until(lambda: tv.display and (tv.display["join_code"] or {}).get("image_uri") == expected)

    ann = table.join_page("Ann")
    tv = table.open_page(url=f"http://{table.info.screen_address}", screen="")
    table.admit_first_request()
    wait_for_current_code()
    assert ann.display["join_code"] is None
    waiting_tv = table.open_page(url=f"http://{table.info.screen_address}", screen="")
    waiting_tv.wait_for_field("waiting")
    table.send(ask.Remove(next(member.id for member in table.update.room.members if member.name == "Ann")))
    table.wait_for_update(lambda update: update.join_info.phone_url != table.info.phone_url)
    wait_until(lambda: tv.display["join_code"] is None)  # the removed person may be watching a TV page
    table.send(ask.ShowCodeOnScreens(True))
    wait_for_current_code()
    table.send(ask.ShowCodeOnScreens(False))
    wait_until(lambda: tv.display["join_code"] is None)
    assert waiting_tv.display is None


def test_settings_round_trip_through_page_and_corrupt_ones_are_ignored(table):
    ann = table.join_page("Ann", settings='{"volume": "loud"')
    ann.press_button("Settings")
    ann.press_button("Large indices")
    reloaded_page = table.open_page(ann.token, settings=json.dumps(ann.wait_for_field("settings")))
    assert wait_until(lambda: reloaded_page.display)["appearance"]["deck"]["large_index"]


def test_text_size_round_trips_through_page_and_is_bounded(table):
    ann = table.join_page("Ann", settings='{"text_scale": 9000}')
    assert ann.display["appearance"]["text_scale"] == 100
    ann.press_button("Settings")
    ann.press_button("Text size: 150%")
    reloaded_page = table.open_page(ann.token, settings=json.dumps(ann.wait_for_field("settings")))
    assert wait_until(lambda: reloaded_page.display)["appearance"]["text_scale"] == 150


def test_phone_receives_hint_when_allowed(host_table):
    table = host_table(headless=True, wait_for=1, options=TableOptions(hints=True))
    ann = table.join_page("Ann")
    wait_until(lambda: ann.action_controls)
    ann.press_button("Hint")
    assert wait_until(lambda: (ann.display["table"]["hint"] or {}).get("explanation"))["reason_text"]


def test_phone_receives_rating_at_game_over(host_table):
    table = host_table(headless=True, wait_for=1, options=TableOptions(Rules(target=1)))
    ann = table.join_page("Ann")

    def get_panel():
        return (ann.display.get("table") or {}).get("panel")

    while wait_until(lambda: get_panel() or ann.action_controls) and not get_panel():
        ann.post_fields(press=(ann.action_controls or [{"id": ""}])[-1]["id"])
    assert wait_until(lambda: get_panel()["bullets"])[0].startswith("The cards were worth")
    assert "Your rating" not in [link["label"] for link in get_panel()["links"]]
