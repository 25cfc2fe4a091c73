"""The statistics of this PC's players, aggregated from the per-game counts of all stored games."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from engine.board import SEATS
from engine.stats import COUNT_NAMES
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.games import CREDITED_CONDITION

MAX_PLAYER_RECORDS = 10
MAX_PERIODS = 30
_PLAYED_CONDITION = "seat IS NOT NULL AND hands > 0"


class PlayerRecord(NamedTuple):
    """The number of finished games with or against one player, and how many of them this user won."""

    name: str
    games: int
    wins: int
    level: str = ""  # of a bot, which is counted separately at each level

    @property
    def title(self) -> str:
        return f"{self.name} ({self.level.title()})" if self.level else self.name


class Period(NamedTuple):
    """Totals over consecutive games."""

    started: datetime
    games: int
    hands: int
    points_lost: int


@dataclass(frozen=True)
class Statistics:
    finished_count: int
    wins: int
    counts: Mapping[str, float]  # by the names in engine.stats.COUNT_NAMES
    partners: list[PlayerRecord]  # the most frequent first
    opponents: list[PlayerRecord]
    periods: list[Period]


def _query_player_records(db: sqlite3.Connection, *seat_offsets: int) -> list[PlayerRecord]:
    """Return the most frequent players at `seat_offsets`, counted clockwise from this user's seat."""

    def build_query(offset: int) -> str:
        name, level = (
            f"CASE (seat + {offset}) % 4 "
            f"{' '.join(f'WHEN {seat} THEN {column}_{seat}' for seat in SEATS)} END"
            for column in ("name", "level")
        )
        return (
            f"SELECT {name} AS name, {level} AS level, winner = seat % 2 AS won "
            f"FROM games WHERE {CREDITED_CONDITION}"
        )

    rows = db.execute(
        f"SELECT name, level, count(*), sum(won) FROM ({' UNION ALL '.join(map(build_query, seat_offsets))}) "
        f"GROUP BY name COLLATE NOCASE, level ORDER BY count(*) DESC, name LIMIT {MAX_PLAYER_RECORDS}"
    )
    return [PlayerRecord(name, games, wins, level) for name, level, games, wins in rows]


def split_into_periods(games: list[Any]) -> list[list[Any]]:
    """Split `games` into at most MAX_PERIODS consecutive lists of about equal length."""
    period_count = min(len(games), MAX_PERIODS)
    boundaries = [len(games) * index // period_count for index in range(period_count + 1)] if games else []
    return [games[start:end] for start, end in pairwise(boundaries)]


def _query_periods(db: sqlite3.Connection) -> list[Period]:
    games = db.execute(
        f"SELECT started, hands, points_lost FROM games WHERE {_PLAYED_CONDITION} ORDER BY id"
    ).fetchall()
    chunks = (zip(*chunk, strict=True) for chunk in split_into_periods(games))
    return [
        Period(datetime.fromtimestamp(started[0]), len(hands), sum(hands), sum(points_lost))
        for started, hands, points_lost in chunks
    ]


def load_statistics(data_dir: Path) -> Statistics:
    """Return the statistics. A scored hand counts if it was played here, and a game if it is credited."""
    sums = ", ".join(f"total({name})" for name in COUNT_NAMES)
    with open_transaction(data_dir) as db:
        counts = db.execute(f"SELECT {sums} FROM games WHERE {_PLAYED_CONDITION}").fetchone()
        query = f"SELECT count(*), total(winner = seat % 2) FROM games WHERE {CREDITED_CONDITION}"
        finished_count, wins = db.execute(query).fetchone()
        by_name = dict(zip(COUNT_NAMES, counts, strict=True))
        return Statistics(
            finished_count,
            int(wins),
            by_name,
            _query_player_records(db, 2),
            _query_player_records(db, 1, 3),
            _query_periods(db),
        )
