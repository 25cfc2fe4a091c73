import json
from random import Random

import pytest

from engine.actions import Swap
from engine.board import Phase
from engine.rules import FarmersHand, Rules
from net.protocol import limits
from net.protocol import requests as ask
from net.protocol.convert import from_plain, to_plain
from net.protocol.people import Presence
from net.protocol.replies import Cause
from net.server.peers import LOCAL
from tests.net.support import TableHarness, make_hello, make_key
from tools.drivers.games import sample_action

ALL_VARIANT_RULES = Rules(
    21, joker=True, defend_alone=True, partners_best=True, farmers_hand=FarmersHand.THREE_LOW
)
GAME_CONDITIONS = {
    **{
        phase.value: lambda view, phase=phase: view.legal_actions and view.board.phase is phase
        for phase in Phase
        if phase not in (Phase.SCORED, Phase.THROWN_IN)
    },
    "farmers_swap": lambda view: any(isinstance(action, Swap) for action in view.legal_actions),
    "mid_trick": lambda view: view.legal_actions and view.board.trick,
    "sitting_out": lambda view: view.seat in view.board.sitting_out and view.board.trick,
    "between_hands": lambda view: view.board.is_over,
}


def round_trip_json(value):
    return from_plain(json.loads(json.dumps(to_plain(value))), type(value))


def play_to_condition(condition):
    for seed in range(200):
        harness = TableHarness(seed=seed, rules=ALL_VARIANT_RULES)
        rng = Random(seed)
        guest, *_ = [harness.join_guest(name) for name in ("Ann", "Bob", "Cy")]
        harness.start_game()

        def should_stop(harness=harness, guest=guest):
            view = harness.get_last_reply(guest).view
            return condition(view) or view.winner is not None

        harness.play_until(should_stop, lambda view, rng=rng: sample_action(view, rng))
        if condition(harness.get_last_reply(guest).view):
            return harness, guest
    raise AssertionError("condition was not met in 200 seeded games")


@pytest.mark.parametrize("host_restarts", [False, True])
@pytest.mark.parametrize("condition_name", GAME_CONDITIONS)
def test_rejoin_restores_seat_and_cards(condition_name, host_restarts):
    harness, guest = play_to_condition(GAME_CONDITIONS[condition_name])
    before = harness.get_last_reply(guest)
    harness.send_request(LOCAL, ask.Pause(True))
    if host_restarts:
        harness = TableHarness(round_trip_json(harness.saves[-1].state))
    else:
        harness.disconnect_peer(guest)
    rejoined_peer = harness.join_guest("Ann", None, address="10.0.0.77")
    after = harness.get_last_reply(rejoined_peer)
    assert (after.seat, after.turn, after.view) == (before.seat, before.turn, before.view)
    harness.send_request(rejoined_peer, ask.Pause(False))
    if after.view.legal_actions:
        harness.send_request(rejoined_peer, ask.Act(after.turn, after.view.legal_actions[0]))
        assert harness.get_last_reply(rejoined_peer).turn > after.turn


def test_silent_guest_becomes_away_then_gets_stand_in():
    harness, guest = play_to_condition(GAME_CONDITIONS["mid_trick"])
    turn = harness.get_last_reply(LOCAL).turn
    harness.silent_peers.add(guest)
    harness.advance_time(5)
    assert harness.seats[2].presence is Presence.AWAY
    harness.advance_time(limits.STAND_IN_SECONDS - 2)
    assert harness.get_last_reply(LOCAL).turn == turn
    harness.advance_time(2)
    assert harness.seats[2].presence is Presence.STAND_IN
    assert harness.get_last_reply(LOCAL).turn > turn


def test_new_connection_replaces_half_open_connection():
    harness, guest = play_to_condition(GAME_CONDITIONS["mid_trick"])
    rejoined_peer = harness.join_guest("Ann", None)
    assert (harness.get_end_cause(guest), harness.get_last_reply(rejoined_peer).view) == (
        Cause.REPLACED,
        harness.get_last_reply(guest).view,
    )


def test_delayed_hello_does_not_replace_newer_connection():
    harness = TableHarness()
    delayed_peer = harness.connect_peer()
    harness.send_request(delayed_peer, ask.Probe())
    ann = harness.join_guest("Ann")
    harness.send_request(delayed_peer, make_hello("Ann"))
    assert harness.connected_peers == {ann}


@pytest.mark.parametrize("clock", [None, 30])
@pytest.mark.parametrize("sends_leave", [False, True])
def test_deserted_table_waits_for_players(sends_leave, clock):
    harness = TableHarness(unattended=True, clock=clock)
    guests = [harness.join_guest(name) for name in ("Ann", "Bob")]
    harness.join_guest("A watcher", watch=True)
    harness.start_game()
    turn = harness.play_until_turn(guests[1]).turn
    for guest in guests:
        harness.leave_or_disconnect(guest, sends_leave)
    harness.advance_time(600, step=1)
    assert (harness.table_state.turn, harness.table.is_deserted) == (turn, True)
    assert harness.get_last_reply(harness.join_guest("Bob", None)).is_allowed(ask.Act)


def test_first_rejoin_restarts_stand_in_timeout_for_others():
    harness = TableHarness(unattended=True)
    ann, bob = (harness.join_guest(name) for name in ("Ann", "Bob"))
    harness.start_game()
    turn = harness.play_until_turn(bob).turn
    harness.disconnect_peer(ann)
    harness.disconnect_peer(bob)
    harness.advance_time(100, step=1)
    harness.join_guest("Ann", None)
    harness.advance_time(limits.STAND_IN_SECONDS - 1)
    assert (harness.table_state.turn, harness.room.get_member(make_key("Bob")).presence) == (
        turn,
        Presence.AWAY,
    )


def test_late_joiner_can_give_up_deserted_headless_game():
    harness = TableHarness(unattended=True)
    guests = [harness.join_guest(name) for name in ("Ann", "Bob", "Cy", "Di")]
    harness.start_game()
    late_peer = harness.join_guest("Ed")
    assert not harness.get_last_reply(late_peer).is_allowed(ask.GiveUp)
    for guest in guests:
        harness.send_request(guest, ask.Leave())
    harness.send_request(late_peer, ask.GiveUp())
    assert harness.get_last_reply(late_peer).seat is not None
