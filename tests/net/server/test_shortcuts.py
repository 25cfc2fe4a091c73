"""The server makes plays that cannot affect the score, and records them as ordinary plays."""

from dataclasses import replace

import pytest

from engine.actions import parse_action
from engine.board import Phase
from engine.record import Deal, MoveMark, replay_record
from net.protocol import requests as ask
from net.protocol.options import Shortcuts
from net.protocol.pace import Pace
from net.protocol.replies import RunOutReason
from net.server.peers import LOCAL
from tests.engine.support import stack_partial_deck
from tests.net.support import NO_SHORTCUTS, TableHarness, make_solo_state

ALL_TRICKS_DEAL = (3, stack_partial_deck({0: "Js Jc As Ks Qs"}, "9s"))
THREE_TRICKS_DEAL = (
    3,
    stack_partial_deck({0: "Js Jc As 9h 9d", 1: "Ah Ad Ac Kc Kd", 2: "Th Td 9c Tc Qd"}, "9s"),
)
PARTNER_ALONE_DEAL = (1, stack_partial_deck({2: "Js Jc As Ks Ah"}, "9s", dealer=1))


def create_solo_harness(deal, shortcuts=Shortcuts(), **options):  # noqa: B008
    return TableHarness(make_solo_state(shortcuts=shortcuts), deal=deal, **options)


def play_moves(harness, *moves):
    for move in moves:
        harness.send_request(LOCAL, ask.Act(harness.play_until_turn(LOCAL).turn, parse_action(move)))


def wait_for_scored_deals(harness):
    """Advance 30 seconds with no player move, and return the scored deals."""
    harness.advance_time(30)
    return harness.get_last_reply(LOCAL).record.deals


def list_move_marks(harness):
    return [mark for _, mark in harness.get_last_reply(LOCAL).record.deals[0].marks]


@pytest.mark.parametrize("is_enabled", [True, False])
def test_last_trick_is_played_automatically(is_enabled):
    harness = create_solo_harness(ALL_TRICKS_DEAL, replace(NO_SHORTCUTS, last_trick=is_enabled))
    play_moves(harness, "s", "Js", "Jc", "As", "Ks")
    assert bool(wait_for_scored_deals(harness)) == is_enabled
    assert not is_enabled or list_move_marks(harness) == [MoveMark.AUTOMATIC]


def test_claim_reveals_and_plays_cards():
    harness = TableHarness(deal=ALL_TRICKS_DEAL, pace=Pace.NORMAL)
    guest = harness.join_guest("Ann")
    harness.start_game()
    play_moves(harness, "s")
    while not harness.get_last_reply(LOCAL).is_allowed(ask.Claim):
        harness.advance_time(1)
    assert not harness.get_last_reply(guest).is_allowed(ask.Claim)
    harness.send_request(LOCAL, ask.Claim(harness.get_last_reply(LOCAL).turn))
    claim_update = harness.get_last_reply(guest)
    assert (claim_update.run_out.reason, claim_update.run_out.seat, len(claim_update.run_out.cards)) == (
        RunOutReason.CLAIMED,
        0,
        5,
    )
    harness.advance_time(1.5)
    assert harness.get_last_reply(guest).view == claim_update.view
    wait_for_scored_deals(harness)
    assert replay_record(harness.get_last_reply(guest).record).score == (2, 0)
    assert list_move_marks(harness) == [MoveMark.AUTOMATIC] * 10


@pytest.mark.parametrize(
    ("deal", "shortcuts"), [(THREE_TRICKS_DEAL, Shortcuts()), (ALL_TRICKS_DEAL, NO_SHORTCUTS)]
)
def test_uncertain_or_disabled_claim_reveals_nothing(deal, shortcuts):
    harness = create_solo_harness(deal, shortcuts)
    play_moves(harness, "s")
    harness.send_request(LOCAL, ask.Claim(harness.play_until_turn(LOCAL).turn))
    assert harness.get_last_reply(LOCAL).run_out is None


@pytest.mark.parametrize("is_enabled", [True, False])
def test_settled_hand_runs_out_with_reason(is_enabled):
    for seed in range(10):
        harness = TableHarness(
            make_solo_state(shortcuts=replace(NO_SHORTCUTS, run_out=is_enabled)), seed=seed
        )
        harness.play_until(lambda harness=harness: harness.get_last_reply(LOCAL).view.hands_scored == 2)
        run_out_updates = [update for update in harness.list_updates(LOCAL) if update.run_out]
        if run_out_updates:
            break
    assert {update.run_out.reason for update in run_out_updates} == (
        {RunOutReason.SETTLED} if is_enabled else set()
    )
    assert all(
        update.is_hurried != update.view.board.is_over and not update.is_allowed(ask.Act)
        for update in run_out_updates
    )


def test_skip_hand_jumps_to_result_and_holds_it():
    harness = create_solo_harness(PARTNER_ALONE_DEAL, pace=Pace.NORMAL)
    while harness.get_last_reply(LOCAL).view.board.phase is not Phase.PLAY:
        harness.advance_time(0.25)
    harness.send_request(LOCAL, ask.SkipHand())
    harness.play_until(lambda: harness.get_last_reply(LOCAL).view.board.is_over)  # no time passes
    harness.advance_time(3)
    assert harness.get_last_reply(LOCAL).view.board.is_over


def test_script_sets_deals_and_bot_moves():
    dealer, deck = PARTNER_ALONE_DEAL
    script = (Deal(dealer, deck, tuple(map(parse_action, ["pass", "pass"]))),)
    harness = TableHarness(make_solo_state(), script=script)
    update = harness.play_until_turn(LOCAL)
    assert (update.view.board.passes, harness.table_state.record.deals[0].deck) == (2, deck)
