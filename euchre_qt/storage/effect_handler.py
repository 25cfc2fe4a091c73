"""Executes the storage effects of a server or a participant."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from euchre_qt.storage.database import get_database_path, open_database, translate_errors
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.games import delete_game_if_empty
from euchre_qt.storage.history_writer import HistoryWriter
from euchre_qt.storage.record_book import StoredRecordBook
from euchre_qt.storage.resume_states import delete_resume_state, save_resume_state
from euchre_qt.storage.tables import StateEncoder, clear_games, delete_closed_tables, delete_table, save_table
from net.client.effects import DeleteResumeState, SaveGame, SaveResumeState
from net.client.resume_state import ResumeState
from net.failover.effects import CloseRoom, DeleteRoom
from net.protocol.room import Stage
from net.server.effects import Save, SetPcTrust


class StorageEffectHandler:
    def __init__(self, data_dir: Path, on_warning: Callable[[StorageError], None]) -> None:
        """Raise a host's errors. Pass a guest's first error to `on_warning`, as the host has the game."""
        self.record_book = StoredRecordBook(self._open_transaction)
        self._data_dir = data_dir
        self._on_warning = on_warning
        self._db: sqlite3.Connection | None = None
        self._encoder = StateEncoder()
        self._guest_history = HistoryWriter()
        self._host_history = HistoryWriter()  # written only with its room, so it is never ahead of that
        self._has_warned = False
        self._pending_resume_state: ResumeState | None = None  # until it has been written

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(StorageError):
            self._flush_guest_history()
        with suppress(StorageError):
            self._flush_resume_state()
        if self._db:
            self._db.close()

    def handle_effect(self, effect: object) -> None:
        match effect:
            case Save():
                with self._convert_errors_to_warning():
                    self._flush_guest_history()  # from before a takeover
                self._save_room(effect)
            case SetPcTrust(key, is_trusted):
                insert_statement = "INSERT OR IGNORE INTO known_pcs VALUES (?)"
                delete_statement = "DELETE FROM known_pcs WHERE key = ?"
                with self._open_transaction() as db:
                    db.execute(insert_statement if is_trusted else delete_statement, (key,))
            case SaveResumeState(resume_state):
                self._pending_resume_state = resume_state
                self._guest_history.queue_resume_state(resume_state)
                with self._convert_errors_to_warning():
                    self._flush_guest_history()
                with self._convert_errors_to_warning():
                    self._flush_resume_state()
            case SaveGame(game, person_id):
                self._guest_history.queue_missed_game(game, person_id)
                with self._convert_errors_to_warning():
                    self._flush_guest_history()
            case DeleteResumeState(resume_state):
                self._pending_resume_state = None
                delete_resume_state(self._data_dir, resume_state)
            case DeleteRoom(state) | CloseRoom(state):
                with self._convert_errors_to_warning(), self._open_transaction() as db:
                    if isinstance(effect, CloseRoom):
                        clear_games(db, state, [table.id for table in state.room.tables])
                    else:
                        delete_table(db, state)
                    for table in state.room.tables:
                        delete_game_if_empty(db, table.game_id)
            case _:
                raise TypeError(f"effect must be a storage effect, got {effect!r}")

    def _save_room(self, effect: Save) -> None:
        room = effect.state.room
        self._host_history.queue_save(effect)
        with self._host_history.write_queued(self._open_transaction()) as db:
            # A hosted room is saved even after its game ends: guests may not have the result yet.
            if room.is_solo and not (room.is_playing and any(game.has_begun for game in effect.games)):
                delete_table(db, effect.state)
            else:
                save_table(db, effect, self._encoder.encode_state(effect.state))
            for table in room.tables:
                if table.stage is Stage.LOBBY:
                    delete_game_if_empty(db, table.game_id)
                elif table.stage is Stage.OVER and not room.is_solo:  # this scoresheet supersedes theirs
                    delete_closed_tables(db)

    def _flush_guest_history(self) -> None:
        if self._guest_history.has_queued_data:
            with self._guest_history.write_queued(self._open_transaction()):
                pass

    def _flush_resume_state(self) -> None:
        if self._pending_resume_state:
            save_resume_state(self._data_dir, self._pending_resume_state)
            self._pending_resume_state = None

    @contextmanager
    def _open_transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with translate_errors(get_database_path(self._data_dir)):
                self._db = self._db or open_database(self._data_dir)
                with self._db:
                    yield self._db
        except StorageError:
            if self._db:  # Windows cannot quarantine an open file
                with suppress(sqlite3.Error):
                    self._db.close()
            self._db = None
            raise

    @contextmanager
    def _convert_errors_to_warning(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            if not self._has_warned:
                self._on_warning(error)
            self._has_warned = True
