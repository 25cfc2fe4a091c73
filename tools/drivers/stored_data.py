"""Factories for stored games, evenings and daily deals."""

from dataclasses import replace
from datetime import date
from functools import cache

from engine.attribution import assign_scored_hands
from engine.bots import Level
from engine.practice.daily import DailyAttempt, generate_daily_deals, play_deal_with_bots
from engine.record import Player
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.evenings import save_evening
from euchre_qt.storage.games import save_game
from euchre_qt.storage.people import save_members
from net.protocol.evening import Evening, GameResult, PlayerResult
from net.protocol.room import BOT_NAMES
from tools.drivers.games import play_game

SAMPLE_PLAYERS = (
    Player("Sam"),
    Player("Mabel", "normal"),
    Player("Otto", "normal"),
    Player("June", "normal"),
)


@cache
def get_finished_game(seed=1):
    """Return the record and the final state of the game with this `seed`."""
    record, game = play_game(seed)
    return replace(record, players=SAMPLE_PLAYERS), game


def store_game(data_dir, game_id, seat=0, seed=1, hand_count=None, **changes):
    record = get_finished_game(seed)[0]
    record = replace(record, deals=record.deals[:hand_count], **changes)
    with open_transaction(data_dir) as db:
        save_game(db, game_id, seat, record)
    return record


def store_guest_game(data_dir, game_id, person_id, seat=0, seed=1, hand_count=None):
    """Store a game that this PC only hosted, in which `person_id` played `seat` at random."""
    record = get_finished_game(seed)[0]
    record = assign_scored_hands(replace(record, deals=record.deals[:hand_count]), person_id, "Sam", seat)
    with open_transaction(data_dir) as db:
        save_game(db, game_id, None, record)
    return record


def store_evening(data_dir, evening_id, *games, table_name="Kitchen", members=()):
    """Store `games`, each given as four players by seat. Seats 0 and 2 win each by 10 to 4.

    The player "Bea/2" has Bea's name and a different key.
    """

    def make_result(number, players):
        seats = (
            PlayerResult(player_key, player_key.partition("/")[0], player_key in BOT_NAMES, True, 1, 2)
            for player_key in players
        )
        return GameResult(f"{evening_id} {number}", f"{evening_id} {number}", tuple(seats), (10, 4))

    with open_transaction(data_dir) as db:
        save_members(db, members)
        save_evening(
            db, table_name, Evening(evening_id, tuple(make_result(*game) for game in enumerate(games)))
        )


@cache
def get_sample_attempt():
    """Return a day's deals as played by Easy, with Normal's play in place of par."""
    day = date(2027, 1, 1)
    own_deals, par_lines = (
        tuple(play_deal_with_bots([level, *[Level.NORMAL] * 3], deal) for deal in generate_daily_deals(day))
        for level in (Level.EASY, Level.NORMAL)
    )
    return DailyAttempt(day, own_deals, par_lines)
