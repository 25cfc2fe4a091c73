"""A record book for each person who opens their games on a phone: a data directory inside the host's.

It holds copies of that person's games, and their own ratings and drills. As a separate database, it cannot
enter the statistics of this PC's player, and writing to it never locks the database that saves live moves.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.derived_data import count_one_branch, list_multi_row_game_ids
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.games import load_game, save_game
from euchre_qt.storage.people import query_people, resolve_person

_MAX_COPIED_GAMES = 100  # only the newest are copied, which bounds the first opening


class _GameVersion(NamedTuple):
    game_id: str
    person_id: str
    seat: int
    hands_scored: int
    score_0: int
    score_1: int


def get_person_directory(data_dir: Path, person_id: str) -> Path:
    return data_dir / "people" / person_id


def _list_aliases(db: sqlite3.Connection, person_id: str) -> list[str]:
    """Return `person_id`, and every id that is merged with it."""
    people = query_people(db)
    if person_id not in people:
        return [person_id]
    person = resolve_person(people, person_id)
    return [other_id for other_id in people if resolve_person(people, other_id) == person]


def _query_played_games(db: sqlite3.Connection, person_id: str) -> list[tuple[_GameVersion, int, bool]]:
    """Return the version, number and `has_marks` of each game that `person_id` played in, oldest first."""
    aliases = _list_aliases(db, person_id)
    rows = db.execute(
        "SELECT id, has_marks, game_id, player.person_id, player.seat, hands_scored, score_0, score_1 "
        "FROM game_players AS player JOIN games ON game = id "
        f"WHERE player.person_id IN ({', '.join('?' * len(aliases))}) ORDER BY id",
        aliases,
    )
    return [(_GameVersion(*row[2:]), row[0], bool(row[1])) for row in rows]


def sync_person_book(data_dir: Path, person_id: str) -> None:
    """Copy the new games of `person_id`, and delete the copies of games that are no longer theirs.

    Of a game that finished twice, the ending on the host's scoresheet counts.
    """
    person_directory = get_person_directory(data_dir, person_id)
    with open_transaction(data_dir) as host_db, open_transaction(person_directory) as db:
        played_games = _query_played_games(host_db, person_id)
        multi_row_ids = set(list_multi_row_game_ids(host_db))  # two branches may have equal versions
        rows = db.execute(f"SELECT id, winner, {', '.join(_GameVersion._fields)} FROM games").fetchall()
        copies = {_GameVersion(*row[2:]) for row in rows}
        recounted_ids = set(list_multi_row_game_ids(db))
        versions = {version for version, _, _ in played_games}
        played_seats = {version[:3] for version in versions}
        for row in rows:
            is_finished = row[1] is not None
            if row[2:5] not in played_seats or (is_finished and row[2:] not in versions):
                db.execute("DELETE FROM games WHERE id = ?", row[:1])
        for version, game_number, has_marks in played_games[-_MAX_COPIED_GAMES:]:
            if version not in copies or version.game_id in multi_row_ids:
                _copy_game(db, data_dir, game_number, version, has_marks)
        for game_id in recounted_ids | multi_row_ids:
            count_one_branch(db, game_id, host_db)


def _copy_game(
    db: sqlite3.Connection, data_dir: Path, game_number: int, version: _GameVersion, has_marks: bool
) -> None:
    with suppress(StorageError):  # a corrupt game must not hide the others
        game = load_game(data_dir, game_number)
        timestamp = game.entry.started.timestamp()
        save_game(db, version.game_id, version.seat, game.record, version.person_id, timestamp)
        db.execute("UPDATE games SET has_marks = ? WHERE game_id = ?", (has_marks, version.game_id))
