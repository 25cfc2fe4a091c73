"""A finished game is shown by its result, and the queue for seats in playing order."""

from dataclasses import replace

import pytest

from euchre_qt.presenter.room.scores import format_evening_result, iter_highlights
from euchre_qt.presenter.view_models.controls import RatingRequest
from euchre_qt.presenter.view_models.cues import Announce
from net.protocol.evening import Evening, GameResult, PlayerResult
from net.protocol.requests import FreeSeat, InvitePhones, Leave, Remove
from net.protocol.room import Stage
from net.server.peers import LOCAL
from tests.euchre_qt.presenter.room_harness import EIGHT_HAND_RULES, RoomHarness
from tests.net.support import make_key

GUESTS = ("Bea", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lee")


def summarize_result(driver):
    panel = driver.page.panel
    lines = [(line.name, line.cells) for line in panel.scoresheet.lines]
    highlights = list(iter_highlights(driver.update.room, driver.update.evening))
    return panel.title, panel.figure, panel.text, lines, highlights


@pytest.mark.parametrize("request_type", [FreeSeat, Remove])
def test_game_over_panel_is_unchanged_when_winner_loses_seat(request_type):
    harness = RoomHarness(*GUESTS[:3]).play_games(1)
    result = harness["Ann"].update.result
    winner = next(player for player in result.players[result.winner :: 2] if player.name != "Ann")
    expected = summarize_result(harness["Ann"])
    assert winner.name in expected[2]
    harness.send_request(LOCAL, request_type(winner.id))
    assert summarize_result(harness["Ann"]) == expected


def test_game_over_panel_credits_player_whose_seat_was_freed_late():
    harness = RoomHarness(*GUESTS[:4], rules=EIGHT_HAND_RULES).start_game()
    harness.play_until(lambda: len(harness.get_last_reply(LOCAL).record.deals) == 6)
    harness.send_request(LOCAL, FreeSeat(make_key("Bea")))
    harness.finish_game()
    assert harness["Eve"].update.seat == 2 and harness["Bea"].update.seat is None
    assert harness["Bea"].page.panel.title == harness["Ann"].page.panel.title != "Game over"
    assert harness["Eve"].page.panel.title == "Game over"
    winners = "Ann and Bea" if harness["Ann"].update.result.winner == 0 else "Cy and Di"
    assert harness["Eve"].page.panel.text.endswith(f"{winners} win the game.")
    assert Announce(f"{winners} win the game.") in harness["Eve"].outputs
    assert not harness["Eve"].get_outputs(RatingRequest)


def test_summary_counts_game_that_finished_twice_once():
    harness = RoomHarness(*GUESTS[:3])
    players = tuple(PlayerResult(seat.id, seat.name, False, True, 0, 0) for seat in harness.seats)
    results = (GameResult("a", "game", players, (10, 7)), GameResult("b", "game", players, (10, 2)))
    update = replace(harness["Ann"].update, evening=Evening("id", results))
    assert format_evening_result(update)[1] == "With 1 win each, in an evening of 1 game."
    assert list(iter_highlights(update.room, update.evening)) == []


def test_highlights_ignore_member_who_has_not_played():
    harness = RoomHarness(*GUESTS[:4])
    players = tuple(PlayerResult(seat.id, seat.name, False, True, 0, 1) for seat in harness.seats)
    assert list(iter_highlights(harness.room, Evening("id", (GameResult("a", "a", players, (10, 7)),)))) == []


def test_audience_of_twelve_lists_whole_queue_with_next_players_first():
    harness = RoomHarness(*GUESTS).play_games(1).start_game()
    audience = harness["Ann"].page.audience
    harness.finish_game()
    names = audience.removeprefix("Waiting for a seat: ").replace(" and ", ", ").split(", ")
    assert set(names[:4]) == {seat.name for seat in harness.next_seats}
    assert set(names[4:]) == {"you", "Bea", "Cy", "Di"}
    assert harness["Ann"].page.panel.lineup.note.startswith("Waiting for a seat: you, Bea, Cy, Di, ")


@pytest.mark.parametrize("is_phone", [False, True])
def test_host_sees_that_disconnected_player_is_left_out(is_phone):
    harness = RoomHarness()
    harness.send_request(LOCAL, InvitePhones(True))
    peer = harness.join_by_phone("Bea") if is_phone else harness.join_guest("Bea")
    harness.play_games(1).disconnect_peer(peer)
    assert harness.table.stage is Stage.OVER
    assert harness["Ann"].page.panel.lineup.note == "Not connected, so left out: Bea"
    assert harness["Ann"].find_control("New partners")
    for button in ("Pick the teams", "Players"):
        harness["Ann"].press_controls(button)
        details = {row.name: row.detail for row in harness["Ann"].display.dialog.people}
        assert details["Bea"].startswith("Not connected, so left out")
        harness["Ann"].press_controls("Done")


def test_spectator_who_left_is_listed_as_away():
    harness = RoomHarness("Bea").play_games(1)
    harness.send_request(LOCAL, FreeSeat(make_key("Bea")))
    assert harness["Ann"].page.panel.lineup.note == "Watching: Bea"
    harness.send_request(harness["Bea"].peer, Leave())
    assert harness["Ann"].page.panel.lineup.note == "Away: Bea"


def test_host_transfer_offers_only_connected_pcs():
    harness = RoomHarness("Bea", "Cy").start_game()
    harness["Cy"].press_controls("Step away")
    harness.disconnect_peer(harness["Cy"].peer)
    harness["Ann"].press_controls("Evening", "Pass it on…")
    assert [row.name for row in harness["Ann"].display.dialog.people] == ["Bea"]
