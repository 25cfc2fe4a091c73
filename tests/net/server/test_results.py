"""A game counts once, for those who played it."""

from dataclasses import replace

import pytest

from engine.attribution import find_credited, find_hand_player
from engine.bots import Level
from engine.record import Participation
from engine.rules import Rules
from net.protocol import requests as ask
from net.protocol.evening import Evening, GameResult, PlayerResult, build_scoresheet, merge_evening
from net.protocol.limits import MAX_PAST_RESULTS
from net.protocol.options import RotationMode, Shortcuts
from net.server.peers import LOCAL
from tests.engine.support import stack_partial_deck
from tests.net.support import TableHarness, make_key

LONER_FOR_SEAT_1 = (0, stack_partial_deck({1: "Js Jc As Ks Qs"}, "9s", dealer=0))
LONER_FOR_SEAT_2 = (1, stack_partial_deck({2: "Js Jc As Ks Qs"}, "9s", dealer=1))


def get_tallies(harness):
    return {tally.name: tally for tally in build_scoresheet(harness.room, harness.server.state.evening)}


def play_hands(harness, hand_count):
    harness.play_until(lambda: harness.get_last_reply(LOCAL).view.hands_scored == hand_count)


def build_result(result_id, score, present_names, finished_at):
    names = ("Ann", "Bob", "Cy", "Di")
    players = tuple(PlayerResult(name, name, False, name in present_names, 1, 0) for name in names)
    return GameResult(result_id, "game", players, score, finished_at=finished_at)


@pytest.mark.parametrize(
    ("authors", "expected"), [(["a", None], "a"), (["a", None, None], None), ([None], None), ([], None)]
)
def test_hand_belongs_to_person_who_made_half_of_its_moves(authors, expected):
    assert find_hand_player(authors) == expected


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([("a", 0, (0, 1)), ("b", 0, (2, 3))], {0: "a"}),
        ([("a", 0, (0,)), ("b", 0, (2, 3))], {0: "b"}),
        ([("a", 0, (0,)), ("b", 0, (3,))], {}),
        ([("a", 0, (0, 1)), ("b", 1, (0, 1)), ("a", 2, (2, 3))], {0: "a", 1: "b"}),
    ],
)
def test_game_is_credited_to_earliest_person_with_half_of_its_hands(entries, expected):
    participations = [Participation(name, name, seat, indices) for name, seat, indices in entries]
    assert {seat: entry.name for seat, entry in find_credited(participations, 4).items()} == expected


def test_disconnected_guest_gains_no_games():
    harness = TableHarness(rules=Rules(target=1))
    bob = harness.join_guest("Bob")
    harness.start_game().finish_game()
    before = get_tallies(harness)["Bob"]
    harness.disconnect_peer(bob)
    for _ in range(3):
        harness.start_game().finish_game()
        assert harness.table.find_seat(make_key("Bob")) is None
    assert (get_tallies(harness)["Bob"], get_tallies(harness)["Host"].games) == (before, 4)


def test_stand_in_hands_count_for_nobody():
    harness = TableHarness(rules=Rules(target=4), deal=LONER_FOR_SEAT_2)
    bob = harness.join_guest("Bob")
    harness.start_game()
    harness.send_request(bob, ask.StepAway(True))
    update = harness.finish_game().get_last_reply(LOCAL)
    assert (get_tallies(harness)["Bob"].games, get_tallies(harness)["Bob"].loners) == (0, 0)
    assert (update.result.players[2].name, update.result.players[2].loners) == ("Otto", 1)
    assert update.record.players[2].name == "Otto"


def test_autoplay_hands_count_for_their_person():
    harness = TableHarness(rules=Rules(target=4), deal=LONER_FOR_SEAT_2)
    harness.join_guest("Bob", autoplay=Level.NORMAL)
    tally = get_tallies(harness.start_game().finish_game())["Bob"]
    assert (tally.games, tally.wins, tally.points, tally.loners) == (1, 1, 4, 1)


def test_freed_seat_keeps_game_and_loner_with_person_who_played_them():
    harness = TableHarness(rules=Rules(target=None, deals=3), deal=LONER_FOR_SEAT_2)
    for name in ("Bob", "Ann", "Di", "Cy"):
        harness.join_guest(name)
    play_hands(harness.start_game(), 2)
    harness.send_request(LOCAL, ask.FreeSeat(make_key("Bob")))
    update = harness.finish_game().get_last_reply(LOCAL)
    tallies = get_tallies(harness)
    assert (update.seats[2].name, update.result.players[2].name, update.record.players[2].name) == (
        "Cy",
        "Bob",
        "Bob",
    )
    assert (tallies["Bob"].games, tallies["Bob"].loners, tallies["Cy"].games) == (1, 1, 0)


def test_automatic_last_trick_in_freed_seat_is_not_counted_as_bot_move():
    deal = (2, stack_partial_deck({2: "Js Jc As Ks Qs"}, "9s", dealer=2))
    harness = TableHarness(rules=Rules(target=1), deal=deal, shortcuts=Shortcuts(run_out=False))
    bob = harness.join_guest("Bob")
    harness.start_game()
    for _ in range(3):  # of six choices: the call, the discard and four cards
        update = harness.play_until_turn(bob)
        harness.send_request(bob, ask.Act(update.turn, update.view.legal_actions[-1]))
    harness.send_request(LOCAL, ask.FreeSeat(make_key("Bob")))
    assert get_tallies(harness.finish_game())["Bob"].games == 1


def test_loner_counts_for_person_who_is_not_credited_with_game():
    harness = TableHarness(rules=Rules(target=None, deals=3), deal=LONER_FOR_SEAT_2)
    bob = harness.join_guest("Bob")
    play_hands(harness.start_game(), 1)
    harness.send_request(bob, ask.Leave())
    tally = get_tallies(harness.finish_game())["Bob"]
    assert (tally.games, tally.points, tally.loners) == (0, 0, 1)


@pytest.mark.parametrize("request_type", [ask.FreeSeat, ask.Remove])
def test_finished_result_survives_loss_of_seat(request_type):
    harness = TableHarness(rules=Rules(target=1))
    harness.join_guest("Bob")
    before = harness.start_game().finish_game().get_last_reply(LOCAL)
    harness.send_request(LOCAL, request_type(make_key("Bob")))
    after = harness.get_last_reply(LOCAL)
    assert (after.result, after.record, after.next_seats[2].member) == (before.result, before.record, None)


@pytest.mark.parametrize("mode", RotationMode)
@pytest.mark.parametrize("returns_to_lobby", [False, True])
def test_closed_phone_is_not_picked_for_next_game(mode, returns_to_lobby):
    harness = TableHarness(rules=Rules(target=1), turns=mode)
    harness.send_request(LOCAL, ask.InvitePhones(True))
    phones = [harness.join_by_phone(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")]
    harness.start_game().finish_game()
    if returns_to_lobby:
        harness.send_request(LOCAL, ask.BackToLobby())
    closed = next(
        peer for peer in phones if harness.get_last_reply(peer).me in [s.member for s in harness.next_seats]
    )
    harness.disconnect_peer(closed)
    assert all(seat.member and seat.member.is_connected for seat in harness.start_game().seats)


def test_phone_that_wakes_between_games_gets_its_seat_back():
    harness = TableHarness(rules=Rules(target=1))
    harness.send_request(LOCAL, ask.InvitePhones(True))
    phones = [harness.join_by_phone(name) for name in ("Ann", "Bob")]
    harness.start_game().finish_game()
    harness.send_request(LOCAL, ask.ChangePartners())
    expected = harness.table.next_seating
    for phone in phones:
        harness.disconnect_peer(phone)
    for name in ("Bob", "Ann"):
        harness.join_by_phone(name)
    assert harness.table.next_seating == expected


@pytest.mark.parametrize("request_type", [ask.BackToLobby, ask.EndEvening])
def test_closed_phone_is_not_dealt_in_from_lobby_after_game(request_type):
    harness = TableHarness(rules=Rules(target=1))
    harness.send_request(LOCAL, ask.InvitePhones(True))
    phone = harness.join_by_phone("Ann")
    harness.start_game().finish_game().disconnect_peer(phone)
    harness.send_request(LOCAL, request_type())
    assert harness.start_game().table.find_seat(harness.get_member_id("Ann")) is None


def test_phones_that_wake_after_start_keep_their_teams():
    harness = TableHarness(rules=Rules(target=1))
    harness.send_request(LOCAL, ask.InvitePhones(True))
    phones = [harness.join_by_phone(name) for name in ("Ann", "Bob", "Cy")]
    expected = harness.start_game().finish_game().table.next_seating
    for phone in phones:
        harness.disconnect_peer(phone)
    harness.start_game()
    for name in ("Cy", "Bob", "Ann"):
        harness.join_by_phone(name)
    assert harness.table.next_seating == expected


def test_winners_stay_uses_own_ending_of_game_that_finished_twice():
    harness = TableHarness(rules=Rules(target=1), turns=RotationMode.WINNERS_STAY, deal=LONER_FOR_SEAT_1)
    peers = [harness.join_guest(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")]
    harness.start_game()
    players = tuple(PlayerResult(f"Bot {seat}", "Bot", True, False, 0, 0) for seat in range(4))
    other_ending = GameResult("1" * 16, harness.table.game_id, players, (9, 0))
    harness.send_request(peers[0], ask.AddResult(harness.server.state.evening.id, other_ending))
    result = harness.finish_game().get_last_reply(LOCAL).result
    next_teams = [{seat.id for seat in harness.next_seats[side::2]} for side in range(2)]
    assert {player.id for player in result.players[result.winner :: 2]} in next_teams


def test_queue_lists_next_players_first():
    harness = TableHarness(rules=Rules(target=1))
    for number in range(11):
        harness.join_guest(f"Guest {number}")
    for _ in range(3):
        harness.start_game()
        expected = {member.name for member in harness.room.waiting_members[:4]}
        game_counts = [get_tallies(harness)[member.name].games for member in harness.room.waiting_members]
        assert game_counts == sorted(game_counts)
        harness.finish_game()
        if len(harness.server.state.evening.results) == 2:
            assert {seat.name for seat in harness.next_seats} == expected


@pytest.mark.parametrize("is_reversed", [False, True])
def test_game_that_finished_twice_counts_once_for_each_person(is_reversed):
    results = [build_result("1", (10, 0), {"Ann", "Cy"}, 1.0), build_result("2", (3, 10), {"Bob", "Cy"}, 2.0)]
    evening = Evening("evening", tuple(reversed(results) if is_reversed else results))
    lines = {name: (tally.games, tally.points, tally.loners) for name, tally in evening.tallies.items()}
    assert lines == {"Ann": (1, 10, 1), "Bob": (1, 10, 1), "Cy": (1, 10, 1), "Di": (1, 0, 1)}
    assert evening.game_count == 1


def test_result_of_other_evening_is_kept_apart():
    harness = TableHarness(rules=Rules(target=1))
    bob = harness.join_guest("Bob")
    first = harness.start_game().finish_game().server.state.evening
    harness.send_request(LOCAL, ask.EndEvening())
    harness.start_game().finish_game()
    late_result = replace(first.results[0], id="1" * 16, game_id="2" * 16)
    harness.send_request(bob, ask.AddResult(first.id, late_result))
    state = harness.saves[-1].state
    assert [evening.results for evening in state.past_evenings] == [(*first.results, late_result)]
    assert len(state.evening.results) == 1


@pytest.mark.parametrize("old_evening_id", ["new", "old"])
def test_merge_evening_keeps_latest_past_results(old_evening_id):
    results = [build_result(str(index), (10, 0), set(), index) for index in range(MAX_PAST_RESULTS + 10)]
    old = Evening(old_evening_id, tuple(results[:10]), is_ended=True)
    past = (Evening("new", tuple(results[10:]), is_ended=True),)
    assert merge_evening(Evening("current"), past, old)[1] is past
    assert merge_evening(Evening("current"), (old,), past[0])[1] == past
