"""Selects the games, results and people that this PC stores from a room, and queues them until written."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from engine.record import Record
from euchre_qt.storage.evenings import get_finish_time, is_evening_stored, save_evening
from euchre_qt.storage.games import save_game
from euchre_qt.storage.people import save_members
from net.client.resume_state import ResumeState
from net.protocol.evening import Evening
from net.protocol.people import Member
from net.protocol.replies import GameRecord
from net.protocol.room import Room
from net.server.effects import Save


class _GameKey(NamedTuple):
    game_id: str
    person_id: str
    seat: int | None


class _QueuedGame(NamedTuple):
    key: _GameKey
    record: Record
    timestamp: float


class _QueuedEvening(NamedTuple):
    room_name: str
    evening: Evening
    is_update_only: bool  # it is written only if this PC has it already


class HistoryWriter:
    """Unchanged data is not queued again, so most moves write nothing. A failed write stays queued."""

    def __init__(self) -> None:
        self._games: list[_QueuedGame] = []
        self._evenings: list[_QueuedEvening] = []
        self._members: dict[str, Member] = {}
        self._last_records: dict[_GameKey, Record] = {}
        self._last_evenings: dict[str, Evening] = {}
        self._last_members: dict[str, tuple[str, int | None, bool]] = {}

    @property
    def has_queued_data(self) -> bool:
        return bool(self._games or self._evenings or self._members)

    def queue_save(self, effect: Save) -> None:
        """Queue every game at a host's tables, since its guests may fetch any of them."""
        state = effect.state
        room = state.room
        for game in effect.games:
            if game.has_begun:
                table = room.tables[game.table_id]
                current_seat = table.find_seat(room.host_id) if room.host.is_person else None
                seats = _list_played_seats(game.scored_record, room.host_id) or [current_seat]
                self._queue_game(table.game_id, room.host_id, seats, game.scored_record, time.time())
        if not room.is_solo:
            self._queue_members(room)
            for evening in (*state.past_evenings, state.evening):
                self._queue_evening(room, evening)

    def queue_resume_state(self, resume_state: ResumeState) -> None:
        room = resume_state.room
        person_id = resume_state.person_id
        if room is None:
            return
        for checkpoint in resume_state.checkpoints:
            game_id = room.tables[checkpoint.table_id].game_id
            seats = _list_played_seats(checkpoint.record, person_id)
            self._queue_game(game_id, person_id, seats, checkpoint.record, time.time())
        self._queue_members(room)
        for evening in resume_state.past_evenings:
            self._queue_evening(room, evening, is_update_only=person_id not in evening.tallies)
        self._queue_evening(room, resume_state.evening)

    def queue_missed_game(self, game: GameRecord, person_id: str) -> None:
        seats = _list_played_seats(game.record, person_id)
        self._queue_game(game.result.game_id, person_id, seats, game.record, get_finish_time(game.result))

    @contextmanager
    def write_queued(
        self, transaction: AbstractContextManager[sqlite3.Connection]
    ) -> Iterator[sqlite3.Connection]:
        """Write the queue in `transaction` and yield its connection. Clear the queue once it commits."""
        with transaction as db:
            if self._members:
                save_members(db, self._members.values())
            for key, record, timestamp in self._games:
                save_game(db, key.game_id, key.seat, record, key.person_id, timestamp)
            for room_name, evening, is_update_only in self._evenings:
                if not is_update_only or is_evening_stored(db, evening.id):
                    save_evening(db, room_name, evening)
            yield db
        self._games.clear()
        self._evenings.clear()
        self._members.clear()

    def _queue_game(
        self, game_id: str, person_id: str, seats: Iterable[int | None], record: Record, timestamp: float
    ) -> None:
        for seat in seats:
            key = _GameKey(game_id, person_id, seat)
            last_record = self._last_records.get(key)
            if record is not last_record and record != last_record:
                self._append_game(_QueuedGame(key, record, timestamp))
            self._last_records[key] = record

    def _append_game(self, game: _QueuedGame) -> None:
        """Replace the last queued game if `game` continues it, so that retries on a full disk stay short."""
        if self._games:
            key, record, timestamp = self._games[-1]
            if key == game.key and record.deals == game.record.deals[: len(record.deals)]:
                self._games[-1] = game._replace(timestamp=timestamp)
                return
        self._games.append(game)

    def _queue_evening(self, room: Room, evening: Evening, is_update_only: bool = False) -> None:
        last_evening = self._last_evenings.get(evening.id, Evening())
        if evening is not last_evening and any(map(last_evening.is_missing, evening.results)):
            self._evenings.append(_QueuedEvening(room.name, evening, is_update_only))
        self._last_evenings[evening.id] = evening

    def _queue_members(self, room: Room) -> None:
        for member in room.members:
            stored_fields = (member.name, member.portrait, member.is_connected)
            if self._last_members.get(member.id) != stored_fields:
                self._last_members[member.id] = stored_fields
                if member.is_connected or member.id not in self._members:
                    self._members[member.id] = member


def _list_played_seats(record: Record, person_id: str) -> Sequence[int | None]:
    return [entry.seat for entry in record.participations if entry.person_id == person_id]
