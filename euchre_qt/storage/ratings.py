"""The rating of each stored game. Games are rated in batches, some time after they are saved."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.errors import EuchreError
from engine.practice.rating import GameRating, Rating, SeatInGame, Skill, combine_ratings, rate_games
from engine.record import Record, iter_played_hands
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.statistics import split_into_periods
from net.protocol.convert import from_plain

RECENT_GAME_COUNT = 20
_BATCH_SIZE = 10  # about 0.1 s, so that other tasks are not blocked for long
_RATING_COLUMNS = ("hands", "squares", *Skill)
# A game that continued after it was rated has more hands than its rating covers.
_UNRATED_CONDITION = (
    "seat IS NOT NULL AND hands > 0 "
    "AND NOT EXISTS (SELECT 1 FROM ratings WHERE game = id AND ratings.hands_scored = games.hands_scored)"
)


class RatedPeriod(NamedTuple):
    """The combined rating of consecutive games."""

    started: datetime
    game_count: int
    rating: Rating


@dataclass(frozen=True)
class RatingHistory:
    game_count: int  # games with at least one rated choice
    overall: Rating
    recent: Rating  # of the latest RECENT_GAME_COUNT games
    periods: list[RatedPeriod]
    unrated_count: int  # games not yet rated


def _count_unrated(db: sqlite3.Connection) -> int:
    return int(db.execute(f"SELECT count(*) FROM games WHERE {_UNRATED_CONDITION}").fetchone()[0])


def count_unrated_games(data_dir: Path) -> int:
    with open_transaction(data_dir) as db:
        return _count_unrated(db)


def _parse_record(text: str) -> Record | None:
    """Return the record in `text`, or None if it is corrupt."""
    try:
        record = from_plain(json.loads(text), Record)
        list(iter_played_hands(record))
    except (ValueError, EuchreError):
        return None
    return record


def _save_rating(
    db: sqlite3.Connection, game_number: int, person_id: str | None, hand_count: int, game_rating: GameRating
) -> None:
    for with_bots, rating in enumerate((game_rating.own, game_rating.with_bots)):
        row = (
            game_number,
            with_bots,
            hand_count,
            rating.hands,
            rating.squared_loss_sum,
            *rating.losses,
            person_id,
        )
        db.execute(f"INSERT OR REPLACE INTO ratings VALUES ({', '.join('?' * len(row))})", row)
    db.executemany(
        "INSERT OR IGNORE INTO drills (game, person_id, deal_index, action_index, skill) "
        "VALUES (?, ?, ?, ?, ?)",
        [(game_number, person_id, *candidate) for candidate in game_rating.drill_candidates],
    )


def rate_next_batch(data_dir: Path) -> int:
    """Rate a batch of the newest unrated games, and return the number of games in it."""
    query = (
        "SELECT id, person_id, hands_scored, seat, has_marks, (SELECT record FROM records WHERE game = id) "
        f"FROM games WHERE {_UNRATED_CONDITION} ORDER BY id DESC LIMIT {_BATCH_SIZE}"
    )
    with open_transaction(data_dir) as db:
        rows = db.execute(query).fetchall()
        games = {
            game_number: SeatInGame(record, seat, bool(has_marks), person_id)
            for game_number, person_id, _, seat, has_marks, text in rows
            if (record := _parse_record(text or ""))
        }
        ratings = dict(zip(games, rate_games(list(games.values())), strict=True))
        db.execute("BEGIN IMMEDIATE")
        for game_number, person_id, hand_count, *_ in rows:
            # The game may have been deleted meanwhile. A corrupt game gets an empty rating and no retry.
            if db.execute("SELECT 1 FROM games WHERE id = ?", (game_number,)).fetchone():
                _save_rating(db, game_number, person_id, hand_count, ratings.get(game_number, GameRating()))
    return len(rows)


def _query_ratings(db: sqlite3.Connection, with_bots: bool, limit: int = -1) -> list[tuple[float, Rating]]:
    """Return (start time, rating) for the latest `limit` games, oldest first."""
    query = (
        f"SELECT started, {', '.join(f'ratings.{name}' for name in _RATING_COLUMNS)} FROM ratings "
        "JOIN games ON game = id WHERE with_bots = ? AND ratings.hands > 0 AND games.hands > 0 "
        "ORDER BY game DESC LIMIT ?"
    )
    return [(row[0], Rating(row[1], row[2], row[3:])) for row in db.execute(query, (with_bots, limit))][::-1]


def load_recent_rating(data_dir: Path) -> tuple[Rating, int]:
    """Return the combined rating of the recent games, and the number of unrated games."""
    with open_transaction(data_dir) as db:
        return combine_ratings(
            rating for _, rating in _query_ratings(db, False, RECENT_GAME_COUNT)
        ), _count_unrated(db)


def load_rating_history(data_dir: Path, with_bots: bool = False) -> RatingHistory:
    """Return the rating history. `with_bots` includes the moves that a bot made for the player."""
    with open_transaction(data_dir) as db:
        games = _query_ratings(db, with_bots)
        unrated_count = _count_unrated(db)
    periods = [
        RatedPeriod(
            datetime.fromtimestamp(chunk[0][0]), len(chunk), combine_ratings(rating for _, rating in chunk)
        )
        for chunk in split_into_periods(games)
    ]
    overall = combine_ratings(period.rating for period in periods)
    recent = combine_ratings(rating for _, rating in games[-RECENT_GAME_COUNT:])
    return RatingHistory(len(games), overall, recent, periods, unrated_count)
