"""The game history: every game played on this PC, under a short number that players can type."""

import json
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from engine.attribution import find_credited
from engine.board import SEATS
from engine.errors import EuchreError
from engine.game import Score
from engine.record import Record, replay_record
from euchre_qt.storage.database import get_database_path, open_transaction
from euchre_qt.storage.derived_data import compute_game_columns, count_one_branch, update_game
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.resume_states import clear_checkpoints
from euchre_qt.storage.tables import clear_games, query_row_ids, query_state_json
from net.protocol.convert import from_plain, to_plain
from net.protocol.evening import GameResult
from net.server.state import RoomState
from net.server.table.result import compute_result_id

# True for a row of `games` whose game is finished, and counts as a win or a loss for the row's player.
CREDITED_CONDITION = (
    "(winner IS NOT NULL AND seat IS NOT NULL AND (person_id IS NULL OR EXISTS ("
    "SELECT 1 FROM game_players AS player WHERE is_credited "
    "AND (game, player.seat, player.person_id) = (games.id, games.seat, games.person_id))))"
)


class GameEntry(NamedTuple):
    """One row of the history."""

    id: int
    seat: int | None  # of this PC's player; None if this PC only hosted the game
    started: datetime
    names: tuple[str, ...]
    bots: tuple[bool, ...]
    score: Score
    winner: int | None
    hand_count: int
    hinted: bool
    undone: bool
    game_id: str = ""  # the same on every PC, and for each branch of a game that forked
    person_id: str | None = None  # of this PC's player
    is_credited: bool = True  # False unless the game counts as that player's win or loss

    @property
    def finished(self) -> bool:
        return self.winner is not None

    def format_team(self, side: int) -> str:
        return f"{self.names[side]} and {self.names[side + 2]}"

    @property
    def title(self) -> str:
        return f"{self.format_team(0)} against {self.format_team(1)}"


@dataclass(frozen=True)
class StoredGame:
    entry: GameEntry
    record: Record


_ENTRY_COLUMNS = (
    "id, seat, started, name_0, name_1, name_2, name_3, bots, score_0, score_1, winner, hands_scored, "
    f"hinted, undone, game_id, person_id, {CREDITED_CONDITION}"
)


def _parse_entry(row: tuple[Any, ...]) -> GameEntry:
    game_number, seat, started, *names = row[:7]
    bot_bits, score_0, score_1, winner, hand_count, hinted, undone, game_id, person_id, is_credited = row[7:]
    return GameEntry(
        game_number,
        seat,
        datetime.fromtimestamp(started),
        tuple(names),
        tuple(bool(bot_bits >> seat_index & 1) for seat_index in SEATS),
        (score_0, score_1),
        winner,
        hand_count,
        bool(hinted),
        bool(undone),
        game_id,
        person_id,
        bool(is_credited),
    )


def _extract_hands(plain_record: Any) -> list[Any]:
    return [(deal["dealer"], deal["deck"], deal["actions"]) for deal in plain_record["deals"]]


class _Branch(NamedTuple):
    game_number: int
    hands: list[Any]
    is_finished: bool


def _list_own_branches(
    db: sqlite3.Connection, game_id: str, seat: int | None, person_id: str | None, record: Record
) -> list[_Branch]:
    """Return the rows of this person and seat, and those of either one that hold no hand of `record`."""
    other_entries = {(entry.person_id, entry.seat) for entry in record.participations} - {(person_id, seat)}
    rows = db.execute(
        "SELECT id, person_id, seat, winner IS NOT NULL, record FROM games JOIN records ON game = id "
        "WHERE game_id = ? AND (seat IS ? OR person_id = ?)",
        (game_id, seat, person_id),
    )
    branches = []
    for game_number, stored_id, stored_seat, is_finished, text in rows:
        if (stored_id, stored_seat) not in other_entries:
            with suppress(ValueError, LookupError, TypeError):  # a corrupt branch is left as it is
                branches.append(_Branch(game_number, _extract_hands(json.loads(text)), is_finished))
    return branches


def save_game(
    db: sqlite3.Connection,
    game_id: str,
    seat: int | None,
    record: Record,
    person_id: str | None = None,
    timestamp: float | None = None,
) -> None:
    """Insert or extend the game that `person_id` played in `seat`, inside the caller's transaction.

    `record` holds only scored hands. Each branch of a forked game gets its own row. A finished game is never
    changed, and a deleted one is not inserted again. `timestamp` dates a new row, and defaults to now.
    """
    text = json.dumps(to_plain(record), separators=(",", ":"))
    hands = _extract_hands(json.loads(text))
    branches = _list_own_branches(db, game_id, seat, person_id, record)
    supersets = (branch for branch in branches if branch.hands[: len(hands)] == hands)
    if any(branch.is_finished or len(branch.hands) > len(hands) for branch in supersets):
        return
    columns = {"seat": seat, "person_id": person_id, **compute_game_columns(record, seat, person_id)}
    if prefixes := [branch for branch in branches if hands[: len(branch.hands)] == branch.hands]:
        game_number = max(prefixes, key=lambda branch: len(branch.hands)).game_number
        update_game(db, game_number, columns)
    elif is_game_deleted(db, game_id):
        return
    else:
        columns |= {"game_id": game_id, "started": timestamp or time.time()}
        statement = f"INSERT INTO games ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        game_number = db.execute(statement, tuple(columns.values())).lastrowid or 0
    db.execute("INSERT OR REPLACE INTO records VALUES (?, ?)", (game_number, text))
    _save_players(db, game_number, record, is_finished=columns["winner"] is not None)
    count_one_branch(db, game_id)


def _save_players(db: sqlite3.Connection, game_number: int, record: Record, is_finished: bool) -> None:
    credited = find_credited(record.participations, len(record.deals)) if is_finished else {}
    db.execute("DELETE FROM game_players WHERE game = ?", (game_number,))
    db.executemany(
        "INSERT OR IGNORE INTO game_players VALUES (?, ?, ?, ?, ?)",
        [
            (game_number, entry.person_id, entry.seat, len(entry.hand_indices), entry in credited.values())
            for entry in record.participations
        ],
    )


def is_game_deleted(db: sqlite3.Connection, game_id: str) -> bool:
    return db.execute("SELECT 1 FROM deleted_games WHERE game_id = ?", (game_id,)).fetchone() is not None


def find_finished_record(
    db: sqlite3.Connection, result: GameResult, person_id: str | None = None
) -> Record | None:
    """Return the branch that ended in `result`. `person_id` restricts the search to that player's rows."""
    query = (
        "SELECT record FROM games JOIN records ON game = id "
        "WHERE game_id = ? AND winner IS NOT NULL AND person_id IS coalesce(?, person_id)"
    )
    for (text,) in db.execute(query, (result.game_id, person_id)).fetchall():
        with suppress(ValueError, LookupError, EuchreError):
            record = from_plain(json.loads(text), Record)
            if compute_result_id(result.game_id, record) == result.id:
                return record
    return None


def delete_game_if_empty(db: sqlite3.Connection, game_id: str) -> None:
    """Delete an abandoned game if it has no scored hands."""
    db.execute("DELETE FROM games WHERE game_id = ? AND hands_scored = 0", (game_id,))


def list_games(data_dir: Path, before: int | None = None, limit: int = -1) -> list[GameEntry]:
    """Return up to `limit` games, newest first. `before` is the last id of the previous page."""
    query = f"SELECT {_ENTRY_COLUMNS} FROM games WHERE id < coalesce(?, 1e18) ORDER BY id DESC LIMIT ?"
    with open_transaction(data_dir) as db:
        return [_parse_entry(row) for row in db.execute(query, (before, limit))]


def load_game(data_dir: Path, game_number: int) -> StoredGame:
    query = f"SELECT record, {_ENTRY_COLUMNS} FROM games JOIN records ON game = id WHERE id = ?"
    with open_transaction(data_dir) as db:
        row = db.execute(query, (game_number,)).fetchone()
    if row is None:
        raise StorageError(f"There is no game {game_number}. `euchre-qt history` lists the stored games.")
    try:
        record = from_plain(json.loads(row[0]), Record)
        replay_record(record)
    except (ValueError, EuchreError) as error:
        raise StorageError(f"Game {game_number} in {get_database_path(data_dir)} is damaged.") from error
    return StoredGame(_parse_entry(row[1:]), record)


def _is_continuation(state_json: str, record_json: str) -> bool:
    """Return True if a table continues the record. Corrupt JSON matches, to be reported or deleted too."""
    try:
        hands = _extract_hands(json.loads(record_json))
        records = (table["record"] for table in json.loads(state_json)["tables"] if table["record"])
        return any(all(hand in table_hands for hand in hands) for table_hands in map(_extract_hands, records))
    except (ValueError, LookupError, TypeError):
        return True


def _find_saved_rooms(db: sqlite3.Connection, game_number: int, solo: bool) -> dict[str, str]:
    """Return the state JSON, by row id and newest first, of the rooms that continue that game's branch."""
    query = "SELECT game_id, record FROM games JOIN records ON game = id WHERE id = ?"
    return {
        row_id: state_json
        for game_id, record_json in db.execute(query, (game_number,)).fetchall()
        for row_id in query_row_ids(db, solo, game_id)
        if _is_continuation(state_json := query_state_json(db, row_id), record_json)
    }


def find_solo_row_ids(data_dir: Path, game_number: int) -> list[str]:
    """Return the row ids of the saved solo rooms that continue this branch of the game, newest first."""
    with open_transaction(data_dir) as db:
        return list(_find_saved_rooms(db, game_number, solo=True))


def delete_game(data_dir: Path, game_number: int) -> None:
    """Delete a game from the history, its saved rooms and its resume states, and leave a tombstone."""
    with open_transaction(data_dir) as db:
        db.execute("BEGIN IMMEDIATE")
        row = db.execute(f"SELECT {_ENTRY_COLUMNS} FROM games WHERE id = ?", (game_number,)).fetchone()
        if row is None:
            return
        entry = _parse_entry(row)
        for row_id in _find_saved_rooms(db, game_number, solo=True):
            db.execute("DELETE FROM tables WHERE id = ?", (row_id,))
        for state_json in _find_saved_rooms(db, game_number, solo=False).values():
            with suppress(ValueError, EuchreError):  # a corrupt room is reported when it is resumed
                state = from_plain(json.loads(state_json), RoomState)
                # Another person's entry belongs to a guest who played from a second process on this PC.
                if entry.person_id in (None, state.room.host_id):
                    table_ids = [table.id for table in state.room.tables if table.game_id == entry.game_id]
                    clear_games(db, state, table_ids)
        db.execute("INSERT OR IGNORE INTO deleted_games VALUES (?)", (entry.game_id,))
        db.execute("DELETE FROM games WHERE id = ?", (game_number,))
        count_one_branch(db, entry.game_id)
        query = "SELECT 1 FROM games WHERE game_id = ? AND person_id IS ? AND winner IS NULL"
        if not db.execute(query, (entry.game_id, entry.person_id)).fetchone():  # no other branch needs them
            clear_checkpoints(data_dir, entry.game_id, entry.person_id)
