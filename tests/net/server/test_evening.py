"""Spectators, rotation, the scoresheet, take-backs, and host and player requests."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.events import HandScored
from engine.record import MoveMark
from engine.rules import Rules
from engine.view import PublicView
from net.protocol import limits
from net.protocol import requests as ask
from net.protocol.evening import build_scoresheet
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.options import RotationMode
from net.protocol.people import Presence
from net.protocol.replies import ChatMessage
from net.protocol.room import Stage
from net.protocol.validation import validate_reply
from net.server.peers import LOCAL
from net.server.room.rotation import choose_rotation_teams
from tests.net.support import NO_SHORTCUTS, TableHarness, make_key

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")


def create_evening(player_count, **options):
    harness = TableHarness(rules=Rules(target=1), **options)
    return harness, [harness.join_guest(name) for name in NAMES[: player_count - 1]]


def get_scoresheet(harness):
    return {row.name: row for row in build_scoresheet(harness.room, harness.server.state.evening)}


def list_names(seats):
    return [seat.name for seat in seats]


def test_fifth_player_sees_public_view_and_can_chat():
    harness, (*_, fifth) = create_evening(5)
    harness.start_game().finish_game()
    views = [update.view for update in harness.list_updates(fifth) if update.view]
    assert {type(view) for view in views} == {PublicView}
    assert views[-1].score == harness.get_last_reply(LOCAL).view.score
    harness.send_request(fifth, ask.Say("well played"))
    assert harness.get_last_reply(LOCAL, ChatMessage).name == "Di"


@pytest.mark.parametrize("player_count", [5, 6, 7])
def test_rotation_repeats_no_partner_in_one_cycle(player_count):
    harness, _ = create_evening(player_count)
    for _ in range(player_count):
        announced = list_names(harness.next_seats)
        harness.start_game().finish_game()
        assert list_names(harness.seats) == announced
        games = [row.games for row in get_scoresheet(harness).values()]
        assert max(games) - min(games) <= 1
    assert [len(set(row.partners)) for row in get_scoresheet(harness).values()] == [4] * player_count


@given(st.integers(5, 8), st.integers(0, 2**32))
def test_rotation_prefers_fewest_games_and_new_partners(size, seed):
    rng = Random(seed)
    all_players = list("abcdefgh")
    players = all_players[:size]
    played = []
    for _ in range(14):
        if rng.random() < 0.25:
            players = sorted(rng.sample(all_players, rng.randint(5, 8)))
        game_counts = {
            person: sum(person in first_pair | second_pair for first_pair, second_pair in played)
            for person in players
        }
        past_pairs = {pair for teams in played for pair in teams}
        teams = choose_rotation_teams(players, played)
        seated_players = teams[0] | teams[1]
        lowest_counts = sorted(game_counts.values())[:4]
        assert sorted(game_counts[person] for person in seated_players) == lowest_counts
        new_pairs = [set(pair) for pair in combinations(players, 2) if frozenset(pair) not in past_pairs]
        could_be_new = any(
            sorted(game_counts[person] for person in first_pair | second_pair) == lowest_counts
            for first_pair, second_pair in combinations(new_pairs, 2)
        )
        assert past_pairs.isdisjoint(teams) or not could_be_new
        played.append(teams)


def test_winners_stay_seats_winners_against_waiting_players():
    harness, _ = create_evening(6, turns=RotationMode.WINNERS_STAY)
    for _ in range(4):
        harness.start_game().finish_game()
        side = harness.get_last_reply(LOCAL).view.winner
        waited = {*NAMES[:5], "Host"} - set(list_names(harness.seats))
        assert list_names(harness.next_seats[side::2]) == list_names(harness.seats[side::2])
        assert set(list_names(harness.next_seats[1 - side :: 2])) == waited


def test_manual_rotation_changes_seats_only_on_host_request():
    harness, _ = create_evening(5, turns=RotationMode.BY_HAND)
    harness.start_game().finish_game()
    assert list_names(harness.next_seats) == ["Host", "Bob", "Ann", "Cy"]
    harness.send_request(LOCAL, ask.PutInSeat(make_key("Di"), 0))
    harness.send_request(LOCAL, ask.PutInSeat(make_key("Bob"), 2))
    harness.start_game().finish_game()
    assert (list_names(harness.seats), harness.get_last_reply(LOCAL).seat) == (
        ["Di", "Ann", "Bob", "Cy"],
        None,
    )


def test_manual_teams_survive_new_arrival():
    harness, _ = create_evening(5)
    harness.start_game().finish_game()
    harness.send_request(LOCAL, ask.PutInSeat(harness.room.waiting_members[0].id, 1))
    picked = list_names(harness.next_seats)
    harness.join_guest("Ed")
    assert list_names(harness.next_seats) == picked


def test_rotation_skips_away_players_and_spectators():
    harness, (*_, di, ed) = create_evening(6)
    harness.join_guest("Flo", watch=True)
    harness.start_game().finish_game()
    harness.send_request(di, ask.StepAway(True))
    assert {"Di", "Ed", "Flo"} & set(list_names(harness.next_seats)) == {"Ed"}
    harness.send_request(LOCAL, ask.BackToLobby())
    harness.send_request(ed, ask.Watch(True))
    harness.send_request(di, ask.StepAway(False))
    assert harness.room.get_member(make_key("Di")).presence is Presence.HERE
    assert "Ed" not in list_names(harness.seats) and all(seat.member for seat in harness.seats)


def test_scoresheet_tracks_player_across_seat_rename_leave_and_resume():
    harness, (ann,) = create_evening(2)
    harness.start_game().finish_game()
    first = get_scoresheet(harness)["Ann"]
    harness.send_request(ann, ask.TakeSeat(1))
    harness.send_request(ann, ask.Rename("Annie"))
    harness.start_game().finish_game()
    score = harness.get_last_reply(ann).view.score
    harness.send_request(LOCAL, ask.BackToLobby())
    harness.send_request(ann, ask.Leave())
    row = get_scoresheet(TableHarness(harness.saves[-1].state))["Annie"]
    assert (row.games, row.partners) == (2, ("Host", "June"))
    assert (row.wins, row.points) == (first.wins + (score[1] > score[0]), first.points + score[1])


def test_scoresheet_attributes_loners_and_euchres():
    harness = TableHarness(rules=Rules(target=21), seed=3)
    harness.join_guest("Ann")
    harness.start_game().finish_game()
    hands = [
        event.result
        for entry in harness.list_updates(LOCAL)
        for event in entry.events
        if isinstance(event, HandScored)
    ]
    tallies = harness.server.state.evening.results[0].players
    assert [entry.loners for entry in tallies] == [
        sum(hand.outcome == "lone_march" and hand.maker == seat for hand in hands) for seat in range(4)
    ]
    assert [entry.euchres for entry in tallies] == [
        sum(hand.outcome == "euchre" and hand.side == seat % 2 for hand in hands) for seat in range(4)
    ]
    assert sum(entry.euchres for entry in tallies)


def test_end_evening_keeps_summary_and_next_game_starts_new_evening():
    harness, (ann,) = create_evening(2)
    harness.start_game().finish_game()
    harness.send_request(LOCAL, ask.EndEvening())
    ended = harness.get_last_reply(ann).evening
    assert (harness.table.stage, ended.is_ended, len(ended.results)) == (Stage.LOBBY, True, 1)
    harness.start_game().finish_game()
    assert (harness.get_last_reply(ann).evening.id != ended.id, get_scoresheet(harness)["Ann"].games) == (
        True,
        1,
    )


def test_nudge_reaches_only_target():
    harness, (ann, bob) = create_evening(3)
    harness.send_request(LOCAL, ask.Nudge(make_key("Ann")))
    assert harness.get_last_reply(ann, Notification) == Notification(NotificationKind.NUDGE_RECEIVED, "Host")
    assert not harness.list_notifications(bob)


def test_free_seat_goes_to_waiting_player_without_new_pin_or_notice():
    harness = TableHarness()
    ann, bob, *_ = [harness.join_guest(name) for name in NAMES[:4]]
    harness.start_game()
    harness.disconnect_peer(ann)
    notices = harness.list_notifications(bob)
    info = harness.get_last_reply(LOCAL).join_info
    harness.send_request(LOCAL, ask.FreeSeat(make_key("Ann")))
    assert (harness.list_notifications(bob), harness.get_last_reply(LOCAL).join_info) == (notices, info)
    assert (harness.seats[2].name, harness.next_seats[2].name) == ("Otto", "Di")
    assert harness.get_last_reply(harness.join_guest("Ann", None)).own_view is None


def test_put_in_seat_is_ignored_during_game():
    harness, _ = create_evening(2)
    harness.start_game()
    harness.send_request(LOCAL, ask.PutInSeat(make_key("Ann"), 1))
    assert harness.table.find_next_seat(make_key("Ann")) == 2


def test_abandoned_game_is_not_counted():
    harness, (ann,) = create_evening(2)
    harness.start_game()
    harness.send_request(LOCAL, ask.GiveUp())
    assert (
        harness.get_last_reply(ann).table.stage,
        harness.get_last_reply(ann).view,
        get_scoresheet(harness)["Ann"].games,
    ) == (
        Stage.LOBBY,
        None,
        0,
    )


def play_first_lead(player_count):
    harness = TableHarness(shortcuts=NO_SHORTCUTS)
    peers = [LOCAL, *(harness.join_guest(name) for name in NAMES[: player_count - 1])]
    harness.start_game()
    harness.play_until(
        lambda: (
            harness.get_last_reply(LOCAL).is_allowed(ask.Act)
            and harness.get_last_reply(LOCAL).view.board.phase == "play"
        )
    )
    before = harness.get_last_reply(LOCAL)
    harness.send_request(LOCAL, ask.Act(before.turn, before.view.legal_actions[0]))
    return harness, before, peers


@pytest.mark.parametrize("agree", [True, False, None])
def test_take_back_requires_opponent_approval(agree):
    harness, before, (_, partner, opponent, _) = play_first_lead(4)
    assert not harness.get_last_reply(opponent).is_allowed(ask.AskTakeBack)
    harness.send_request(LOCAL, ask.AskTakeBack())
    assert not harness.get_last_reply(partner).is_allowed(ask.AnswerTakeBack)
    assert not any(harness.get_last_reply(peer).is_allowed(ask.Act) for peer in harness.connected_peers)
    if agree is None:
        harness.advance_time(limits.TAKE_BACK_SECONDS)
    else:
        harness.send_request(opponent, ask.AnswerTakeBack(agree))
    after = harness.get_last_reply(LOCAL)
    record = harness.table_state.record
    assert (after.view == before.view, record.undone) == (bool(agree), bool(agree))
    assert (MoveMark.UNDONE in dict(record.deals[-1].marks).values()) == bool(agree)
    assert after.take_back is None and (agree or not after.is_allowed(ask.AskTakeBack))


def test_take_back_timeout_is_suspended_during_pause():
    harness, _, (_, _, opponent, _) = play_first_lead(4)
    harness.send_request(LOCAL, ask.AskTakeBack())
    harness.advance_time(10)
    harness.send_request(opponent, ask.Pause(True))
    harness.advance_time(2 * limits.TAKE_BACK_SECONDS)
    harness.send_request(opponent, ask.Pause(False))
    harness.advance_time(limits.TAKE_BACK_SECONDS - 11)
    assert harness.get_last_reply(opponent).is_allowed(ask.AnswerTakeBack)
    harness.advance_time(2)
    assert harness.get_last_reply(opponent).take_back is None


def test_take_back_is_allowed_until_bot_plays():
    harness, before, _ = play_first_lead(1)
    harness.send_request(LOCAL, ask.AskTakeBack())
    assert harness.get_last_reply(LOCAL).view == before.view
    harness.send_request(LOCAL, ask.Act(harness.get_last_reply(LOCAL).turn, before.view.legal_actions[0]))
    play_count = len(harness.get_last_reply(LOCAL).view.board.plays)
    harness.play_until(lambda: len(harness.get_last_reply(LOCAL).view.board.plays) > play_count)
    assert not harness.get_last_reply(LOCAL).is_allowed(ask.AskTakeBack)


def test_imported_results_leave_capacity_for_current_game():
    harness, (ann,) = create_evening(2)
    harness.start_game().finish_game()
    evening = harness.server.state.evening
    harness.start_game()
    for number in range(limits.MAX_GAMES_PER_EVENING):
        harness.now += 0.1
        harness.send_request(ann, ask.AddResult(evening.id, replace(evening.results[0], id=f"{number:016}")))
    harness.finish_game()
    validate_reply(harness.get_last_reply(ann), None)
    assert harness.get_last_reply(ann).evening.results[-1].game_id == harness.table.game_id
