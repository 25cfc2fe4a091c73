from dataclasses import replace

import pytest

from engine.actions import Pass, Play
from engine.board import Phase
from engine.bots import Level
from engine.cards import Card
from engine.record import MoveMark, replay_record
from engine.rules import STANDARD, FarmersHand, Rules
from net.protocol import limits
from net.protocol import requests as ask
from net.protocol.codec import ReplyWriter
from net.protocol.notifications import Notification, NotificationKind, RejectionReason
from net.protocol.options import TableOptions
from net.protocol.pace import Pace
from net.protocol.people import Presence
from net.protocol.replies import Cause, ChatMessage, Update
from net.protocol.room import Stage
from net.server.effects import ComputeBotMove, Save, Send
from net.server.peers import LOCAL
from tests.engine.support import stack_partial_deck
from tests.net.support import TableHarness, make_key, make_solo_state

HANDS = {0: "Js Jc As Ks Ah", 1: "9c Tc 9d Td 9h", 2: "Qs Ts Kh Qh Th", 3: "Ac Kc Ad Kd Jd"}
DEAL = (3, stack_partial_deck(HANDS, "9s"))


def start_hosted_game(*names, **options):
    harness = TableHarness(**options)
    peers = [harness.join_guest(name) for name in names]
    harness.start_game()
    return harness, *peers


def create_solo_harness(**options):
    return TableHarness(make_solo_state(), **options)


def test_final_score_matches_replayed_record():
    harness, *peers = start_hosted_game("Ann", "Bob", "Cy")
    harness.finish_game()
    score = replay_record(harness.saves[-1].state.tables[0].record).score
    assert max(score) >= 10
    assert {harness.get_last_reply(peer).view.score for peer in (LOCAL, *peers)} == {score}


def test_solo_game_starts_immediately_with_default_bots():
    update = create_solo_harness().get_last_reply(LOCAL)
    assert [seat.name for seat in update.seats] == ["Me", "Mabel", "Otto", "June"]
    assert len(update.view.cards) == 5


def test_turn_is_saved_before_it_is_sent():
    harness, _ = start_hosted_game("Ann")
    harness.finish_game()
    saved_turn = None
    for effect in harness.effects:
        if isinstance(effect, Save):
            saved_turn = effect.state.tables[0].turn
        elif isinstance(effect, Send) and isinstance(effect.reply, Update):
            assert effect.reply.turn == saved_turn


@pytest.mark.parametrize(
    ("by_guest", "turn_offset", "action", "expected_reason"),
    [
        (False, 0, Play(Card("Js")), RejectionReason.ILLEGAL_MOVE),
        (False, 0, Play(Card("9c")), RejectionReason.ILLEGAL_MOVE),
        (False, -1, Pass(), RejectionReason.STALE_TURN),
        (True, 0, Pass(), RejectionReason.NOT_YOUR_TURN),
    ],
)
def test_illegal_stale_or_out_of_turn_action_changes_nothing(by_guest, turn_offset, action, expected_reason):
    harness, guest = start_hosted_game("Ann", deal=DEAL)
    peer = guest if by_guest else LOCAL
    save_count = len(harness.saves)
    before = harness.get_last_reply(peer)
    harness.send_request(peer, ask.Act(before.turn + turn_offset, action))
    assert harness.list_rejections(peer)[-1] is expected_reason
    assert (harness.get_last_reply(peer).turn, harness.get_last_reply(peer).view, len(harness.saves)) == (
        before.turn,
        before.view,
        save_count,
    )


@pytest.mark.parametrize("rules", [STANDARD, Rules(farmers_hand=FarmersHand.ALL_LOW, defend_alone=True)])
def test_hidden_cards_affect_neither_bytes_nor_timing(rules):
    def capture_replies(hands):
        harness, guest = start_hosted_game(
            "Ann", rules=rules, deal=(3, stack_partial_deck(hands, "9s")), pace=Pace.NORMAL
        )
        harness.send_request(LOCAL, ask.Act(harness.get_last_reply(LOCAL).turn, Pass()))
        reply_counts = []
        while not harness.get_last_reply(guest).view.legal_actions:
            harness.advance_time(0.05, step=0.05)
            reply_counts.append(len(harness.replies[guest]))
        return list(map(ReplyWriter().encode_reply, harness.replies[guest])), reply_counts

    first_hands = {0: "Js Jc As Ks Ah", 1: "9c Tc 9d Qd 9h", 2: HANDS[2], 3: HANDS[3]}
    second_hands = {0: HANDS[3], 1: "9c Qc Td Qd 9h", 2: HANDS[2], 3: HANDS[0]}
    assert capture_replies(first_hands) == capture_replies(second_hands)


def test_turn_timeout_plays_one_move_and_notifies():
    harness, guest = start_hosted_game("Ann", clock=5, deal=DEAL)
    assert harness.get_last_reply(guest).clock == 5
    harness.advance_time(4.75)
    assert harness.get_last_reply(LOCAL).view.legal_actions
    harness.advance_time(0.25)
    assert harness.get_last_reply(LOCAL).view.board.maker == 0
    assert harness.get_last_reply(guest, Notification) == Notification(
        NotificationKind.TURN_TIMED_OUT, "Host"
    )
    assert harness.saves[-1].state.tables[0].record.deals[-1].marks == ((0, MoveMark.BY_BOT),)


def test_turn_timer_starts_after_animation():
    harness, _ = start_hosted_game("Ann", clock=5, deal=DEAL, pace=Pace.SLOW)
    assert harness.get_last_reply(LOCAL).clock > 7


def test_pause_stops_timer_and_moves():
    harness, guest = start_hosted_game("Ann", clock=5, deal=DEAL)
    harness.advance_time(2)
    harness.send_request(guest, ask.Pause(True))
    harness.advance_time(60)
    harness.send_request(LOCAL, ask.Act(harness.get_last_reply(LOCAL).turn, Pass()))
    assert harness.list_rejections(LOCAL)[-1] is RejectionReason.PAUSED
    harness.send_request(LOCAL, ask.Pause(False))
    assert harness.get_last_reply(LOCAL).clock == pytest.approx(3)


@pytest.mark.parametrize(
    "request_",
    [
        ask.Start(),
        ask.Remove(make_key("Host")),
        ask.SetOpen(True),
        ask.SetLevel(1, Level.HARD),
        ask.SetOptions(TableOptions(hints=True)),
    ],
)
def test_host_only_request_is_refused_for_guest(request_):
    harness = TableHarness()
    guest = harness.join_guest("Ann")
    save_count = len(harness.saves)
    harness.send_request(guest, request_)
    assert (harness.list_rejections(guest), len(harness.saves)) == (
        [RejectionReason.HOST_ONLY],
        save_count,
    )
    assert harness.get_last_reply(guest).join_info is None


def test_guest_can_start_unattended_table():
    harness = TableHarness(unattended=True)
    guest = harness.join_guest("Ann")
    harness.send_request(guest, ask.Start())
    assert harness.get_last_reply(guest).table.stage is Stage.PLAYING


def test_take_seat_requires_lobby_and_bot_seat():
    harness = TableHarness()
    guest = harness.join_guest("Ann")
    harness.send_request(guest, ask.TakeSeat(0))
    assert harness.get_last_reply(guest).seat == 2
    harness.send_request(guest, ask.TakeSeat(1))
    harness.send_request(LOCAL, ask.TakeSeat(3))
    assert (
        harness.get_last_reply(guest).seat,
        harness.get_last_reply(LOCAL).seat,
        harness.get_last_reply(LOCAL).is_host,
    ) == (1, 3, True)
    harness.start_game()
    harness.send_request(guest, ask.TakeSeat(2))
    assert harness.get_last_reply(guest).seat == 1


def test_take_seat_swaps_seated_guests_at_full_table_but_rejects_waiting_guest():
    harness = TableHarness()
    ann, bob, _, di = (harness.join_guest(name) for name in ("Ann", "Bob", "Cy", "Di"))
    names = [seat.name for seat in harness.next_seats]
    harness.send_request(di, ask.TakeSeat(names.index("Ann")))
    assert [seat.name for seat in harness.next_seats] == names
    harness.send_request(ann, ask.TakeSeat(names.index("Bob")))
    seats = [harness.get_last_reply(peer).seat for peer in (ann, bob)]
    assert seats == [names.index("Bob"), names.index("Ann")]


def test_rematches_rotate_partners_and_keep_tally():
    harness, *_ = start_hosted_game("Ann", "Bob", rules=Rules(target=1))
    partners = set()
    for _ in range(3):
        harness.finish_game()
        room = harness.get_last_reply(LOCAL).room
        partners.add(harness.seats[2].name)
        harness.send_request(LOCAL, ask.ChangePartners())
        harness.start_game()
    assert len(partners) == 3
    assert (
        room.game_count,
        sum(harness.get_last_reply(LOCAL).evening.get_win_count(seat.id) for seat in harness.seats),
    ) == (3, 6)


def test_chat_is_sanitized_to_one_line():
    harness, guest = start_hosted_game("Ann")
    harness.send_request(guest, ask.Say("\x1b[2Jgood\n  luck\u202e"))
    assert harness.get_last_reply(LOCAL, ChatMessage) == ChatMessage(
        0, make_key("Ann"), "Ann", "[2Jgood luck"
    )


def test_undo_restores_last_decision_and_marks_record():
    harness = create_solo_harness(deal=DEAL)
    before = harness.get_last_reply(LOCAL)
    assert not before.is_allowed(ask.Undo)
    harness.play_until(lambda: harness.get_last_reply(LOCAL).view.board.phase is Phase.PLAY)
    assert harness.get_last_reply(LOCAL).is_allowed(ask.Undo)
    harness.send_request(LOCAL, ask.Undo())
    assert harness.get_last_reply(LOCAL).view == before.view
    assert harness.saves[-1].games[0].scored_record.undone
    assert harness.saves[-1].state.tables[0].record.deals[-1].marks == ((0, MoveMark.UNDONE),)


def test_network_table_disables_undo_and_hints_by_default():
    harness, guest = start_hosted_game("Ann")
    harness.send_request(guest, ask.Undo())
    harness.send_request(guest, ask.UsedHint())
    assert len(harness.list_rejections(guest)) == 2
    assert not harness.saves[-1].state.tables[0].record.hinted


def test_allowed_hint_marks_record():
    harness, guest = start_hosted_game("Ann", hints=True)
    harness.send_request(guest, ask.UsedHint())
    assert harness.get_last_reply(guest).record.hinted


def test_hurry_requires_all_humans_sitting_out():
    hands = {**HANDS, 0: HANDS[1], 1: HANDS[2], 2: HANDS[0]}
    harness = create_solo_harness(deal=(1, stack_partial_deck(hands, "9s", dealer=1)))
    harness.send_request(LOCAL, ask.Hurry())
    assert not harness.get_last_reply(LOCAL).is_hurried
    harness.play_until(lambda: harness.get_last_reply(LOCAL).view.board.phase is Phase.PLAY)
    harness.send_request(LOCAL, ask.Hurry())
    assert harness.get_last_reply(LOCAL).is_hurried


def test_step_away_hands_seat_to_bot():
    harness, guest = start_hosted_game("Ann")
    turn = harness.play_until_turn(guest).turn
    harness.send_request(guest, ask.StepAway(True))
    harness.advance_time(0.25)
    assert harness.get_last_reply(guest).turn > turn
    assert harness.get_last_reply(LOCAL).seats[2].presence is Presence.STEPPED_AWAY


def test_flooding_peer_is_dropped_and_game_continues():
    harness, guest = start_hosted_game("Ann")
    for _ in range(limits.MESSAGE_BURST):
        harness.send_request(guest, ask.Say("spam"))
    assert harness.get_end_cause(guest) is Cause.PROTOCOL_VIOLATION
    harness.send_request(LOCAL, ask.StandIn(make_key("Ann")))
    harness.finish_game()


def test_rules_change_only_between_games():
    harness, _ = start_hosted_game("Ann")
    harness.send_request(LOCAL, ask.SetOptions(replace(TableOptions(), rules=Rules(target=5))))
    assert harness.get_last_reply(LOCAL).room.options.rules == STANDARD


def test_steady_is_default_level_for_partner_stand_in_and_timeout():
    harness, guest = start_hosted_game("Ann", levels=(Level.EASY, None, None), clock=30)
    assert [seat.bot for seat in harness.seats] == [None, Level.EASY, None, Level.NORMAL]
    assert [seat.bot for seat in create_solo_harness().seats] == [
        None,
        Level.NORMAL,
        Level.STEADY,
        Level.NORMAL,
    ]
    harness.send_request(guest, ask.StepAway(True))
    harness.advance_time(100)
    levels_by_seat = {
        effect.view.seat: effect.level
        for effect in reversed(harness.effects)
        if isinstance(effect, ComputeBotMove)
    }
    assert levels_by_seat == {0: Level.STEADY, 1: Level.EASY, 2: Level.STEADY, 3: Level.NORMAL}


def test_two_missed_turns_start_stand_in_until_next_request():
    harness, guest = start_hosted_game("Ann", clock=30, deal=DEAL)
    harness.advance_time(30)
    assert harness.room.host.presence is Presence.HERE
    while harness.room.host.presence is Presence.HERE:
        harness.send_request(guest, ask.StepAway(False))
        harness.advance_time(1)
    assert harness.list_notifications(LOCAL).count(Notification(NotificationKind.TURN_TIMED_OUT, "Host")) == 2
    harness.send_request(LOCAL, ask.Say("sorry"))
    assert harness.room.host.presence is Presence.HERE


def test_clock_and_hints_can_change_during_game():
    harness, guest = start_hosted_game("Ann", deal=DEAL)
    harness.advance_time(100)
    harness.send_request(LOCAL, ask.SetOptions(TableOptions(clock=30, hints=True)))
    assert (harness.get_last_reply(guest).clock, harness.get_last_reply(guest).is_allowed(ask.UsedHint)) == (
        30,
        True,
    )


def test_solo_game_keeps_win_tally():
    harness = TableHarness(make_solo_state(Rules(target=1)))
    harness.finish_game()
    update = harness.get_last_reply(LOCAL)
    assert [update.evening.get_win_count(seat.id) for seat in update.seats[:2]] == [
        1 - update.view.winner,
        update.view.winner,
    ]
