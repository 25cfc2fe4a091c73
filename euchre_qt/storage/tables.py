"""Rooms hosted here, with all their tables. Each is saved before every broadcast, for resuming."""

import json
import sqlite3
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path

from engine.errors import EuchreError
from engine.record import replay_record
from euchre_qt.storage.database import get_database_path, open_transaction, quarantine_row
from euchre_qt.storage.derived_data import RoomSummary, encode_summary
from euchre_qt.storage.evenings import drop_deleted_results
from euchre_qt.storage.files import CorruptDataError
from net.protocol.convert import from_plain, to_plain
from net.protocol.keys import derive_public_key
from net.protocol.room import TableId
from net.server.effects import Save
from net.server.state import RoomState


@dataclass(frozen=True)
class ResumableTable:
    solo: bool
    summary: RoomSummary


def _parse_summary(text: str) -> RoomSummary:
    try:
        return from_plain(json.loads(text), RoomSummary)
    except (ValueError, EuchreError):
        return RoomSummary()


def list_resumable_tables(data_dir: Path) -> list[ResumableTable]:
    """Return the latest solo room and the latest hosted room, newest first."""
    if not get_database_path(data_dir).exists():
        return []
    with open_transaction(data_dir) as db:
        rows = db.execute("SELECT solo, summary, max(save_order) FROM tables GROUP BY solo ORDER BY 3 DESC")
        return [ResumableTable(bool(solo), _parse_summary(summary)) for solo, summary, _ in rows]


def format_membership_id(room_id: str, key: str) -> str:
    """Return an id that includes the device's `key`, since two processes on one PC may join the same room."""
    return f"{room_id}-{key[:12]}"


def get_row_id(state: RoomState) -> str:
    room = state.room
    return room.id if room.is_solo else format_membership_id(room.id, derive_public_key(state.host_token))


def save_table(db: sqlite3.Connection, effect: Save, state_json: str) -> None:
    """Insert or replace the room's row, inside the caller's transaction."""
    state = effect.state
    summary = encode_summary(state, {game.table_id: game.score for game in effect.games})
    db.execute(
        "INSERT OR REPLACE INTO tables (id, solo, summary, state, save_order) "
        "VALUES (?, ?, ?, ?, (SELECT coalesce(max(save_order), 0) + 1 FROM tables))",
        (get_row_id(state), state.room.is_solo, summary, state_json),
    )


class StateEncoder:
    """A JSON encoder that caches the text of each field and each table, since a move changes one table."""

    def __init__(self) -> None:
        self._cache: dict[str | TableId, tuple[object, str]] = {}

    def encode_state(self, state: RoomState) -> str:
        tables = ", ".join(self._encode_value(table_id, table) for table_id, table in enumerate(state.tables))
        fields = (
            f'"{name}": {self._encode_value(name, value)}'
            for name, value in vars(state).items()
            if name != "tables"
        )
        return f'{{{", ".join(fields)}, "tables": [{tables}]}}'

    def _encode_value(self, key: str | TableId, value: object) -> str:
        if key not in self._cache or self._cache[key][0] is not value:
            self._cache[key] = value, json.dumps(to_plain(value))
        return self._cache[key][1]


def delete_table(db: sqlite3.Connection, state: RoomState) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (get_row_id(state),))


def clear_games(db: sqlite3.Connection, state: RoomState, table_ids: Collection[TableId]) -> None:
    """Return `table_ids` to the lobby. Keep the room only for a game in play or a running scoresheet."""
    cleared = copy(state)
    for table_id in table_ids:
        cleared.clear_game(table_id)
    cleared.set_room(replace(cleared.room, passing_to=None))
    evening = state.evening
    has_results = db.execute("SELECT 1 FROM results WHERE evening_id = ?", (evening.id,)).fetchone()
    is_running = not evening.is_ended and (has_results or evening.opening_tallies)
    if not (is_running or cleared.room.is_playing):
        delete_table(db, state)
        return
    closed_evening_id = None if cleared.room.is_playing else evening.id
    db.execute(
        "UPDATE tables SET state = ?, summary = ?, closed_evening_id = ? WHERE id = ?",
        (json.dumps(to_plain(cleared)), encode_summary(cleared), closed_evening_id, get_row_id(state)),
    )


def delete_closed_tables(db: sqlite3.Connection) -> None:
    """Delete the rooms that `clear_games` kept only for a scoresheet. Their results stay in the history."""
    db.execute("DELETE FROM tables WHERE closed_evening_id IS NOT NULL")


def query_row_ids(db: sqlite3.Connection, solo: bool, game_id: str | None = None) -> list[str]:
    """Return the row ids of the saved rooms, newest first. `game_id` selects those that have that game."""
    rows = db.execute("SELECT id, summary FROM tables WHERE solo = ? ORDER BY save_order DESC", (solo,))
    return [
        row_id
        for row_id, summary in rows
        if game_id is None or any(game.game_id == game_id for game in _parse_summary(summary).games)
    ]


def list_saved_row_ids(data_dir: Path, solo: bool, game_id: str | None = None) -> list[str]:
    if not get_database_path(data_dir).exists():
        return []
    with open_transaction(data_dir) as db:
        return query_row_ids(db, solo, game_id)


def query_state_json(db: sqlite3.Connection, row_id: str) -> str:
    return str(db.execute("SELECT state FROM tables WHERE id = ?", (row_id,)).fetchone()[0])


def load_table(data_dir: Path, row_id: str) -> RoomState:
    with open_transaction(data_dir) as db:
        text = query_state_json(db, row_id)
    try:
        state = from_plain(json.loads(text), RoomState)
        state.room.host  # noqa: B018 (raises if there is none)
        for _, table in zip(state.room.tables, state.tables, strict=True):
            if table.record:
                replay_record(table.record)
    except (ValueError, LookupError, EuchreError) as error:
        subject = f"An unfinished game in {get_database_path(data_dir)}"
        delete_statement = "DELETE FROM tables WHERE id = ?"
        raise CorruptDataError(
            subject, lambda: quarantine_row(data_dir, "unfinished-game.json", text, delete_statement, row_id)
        ) from error
    with open_transaction(data_dir) as db:
        state.evening = drop_deleted_results(db, state.evening)
        past_evenings = (drop_deleted_results(db, evening) for evening in state.past_evenings)
        state.past_evenings = tuple(evening for evening in past_evenings if evening.results)
    return state
