"""Builds the result of a finished game."""

import hashlib
from collections.abc import Iterable

from engine.attribution import find_credited
from engine.board import SEATS, Outcome, get_side
from engine.game import Score
from engine.record import Player, Record, compute_final_board
from net.protocol.evening import GameResult, PlayerResult
from net.protocol.limits import MAX_OTHER_PLAYERS
from net.protocol.room import Room, TableInfo


def compute_result_id(game_id: str, record: Record) -> str:
    """Return an id that differs between the endings of a forked game."""
    last_deal = record.deals[-1]
    ending = " ".join((game_id, *last_deal.deck, *map(str, last_deal.actions)))
    return hashlib.sha256(ending.encode()).hexdigest()[:16]


def build_result(
    room: Room, table: TableInfo, record: Record, score: Score, finished_at: float
) -> tuple[GameResult, list[Player]]:
    """Return the result of `record`, which holds scored hands only, and the players that it credits.

    A seat that no person is credited with goes to its bot.
    """
    hands = [compute_final_board(record.rules, deal).result for deal in record.deals]

    def build_player_result(
        player_id: str, name: str, is_bot: bool, played: Iterable[tuple[int, int]]
    ) -> PlayerResult:
        """`played` holds a seat and a hand index for each hand."""
        loners = euchres = 0
        for seat, hand_index in played:
            hand = hands[hand_index]
            assert hand
            loners += hand.outcome is Outcome.LONE_MARCH and hand.maker == seat
            euchres += hand.side == get_side(seat) != get_side(hand.maker)
        member = room.get_member(player_id)
        was_present = member is not None and member.is_connected
        return PlayerResult(player_id, member.name if member else name, is_bot, was_present, loners, euchres)

    played_by: dict[str, list[tuple[int, int]]] = {}
    for entry in record.participations:
        played_by.setdefault(entry.person_id, []).extend((entry.seat, index) for index in entry.hand_indices)
    names = {entry.person_id: entry.name for entry in record.participations}
    people = {
        person_id: build_player_result(person_id, names[person_id], False, played)
        for person_id, played in played_by.items()
    }
    played_by_people = {hand for played in played_by.values() for hand in played}
    credited = find_credited(record.participations, len(hands))
    results = []
    players = []
    for seat in SEATS:
        if seat in credited:
            results.append(people.pop(credited[seat].person_id))
            member = room.get_member(results[-1].id)
            players.append(Player(results[-1].name, member.autoplay if member else None))
        else:
            bot = room.get_bot(table.seating, seat)
            played = [(seat, index) for index in range(len(hands)) if (seat, index) not in played_by_people]
            results.append(build_player_result(bot.name, bot.name, True, played))
            players.append(bot.player)
    result_id = compute_result_id(table.game_id, record)
    other_players = tuple(people.values())[:MAX_OTHER_PLAYERS]
    return GameResult(result_id, table.game_id, tuple(results), score, other_players, finished_at), players
