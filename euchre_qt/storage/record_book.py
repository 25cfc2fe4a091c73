"""Answers the queries of a server or a client from the database."""

import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from engine.record import Record
from euchre_qt.storage.evenings import is_result_deleted
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.games import find_finished_record, is_game_deleted
from euchre_qt.storage.people import query_people
from net.protocol.evening import GameResult
from net.protocol.people import Person
from net.server.record_book import KnownPerson, RecordBook


class StoredRecordBook(RecordBook):
    """The queries that open a room raise StorageError. Those made during play assume no data instead."""

    def __init__(self, open_transaction: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> None:
        self._open_transaction = open_transaction

    def list_trusted_pcs(self) -> list[str]:
        with self._open_transaction() as db:
            return [key for (key,) in db.execute("SELECT key FROM known_pcs")]

    def list_people(self) -> list[KnownPerson]:
        with self._open_transaction() as db:
            return [
                KnownPerson(Person(person_id, name, portrait), merged_into is not None)
                for person_id, name, portrait, merged_into in query_people(db).values()
            ]

    def find_record(self, result: GameResult) -> Record | None:
        with suppress(StorageError), self._open_transaction() as db:
            return find_finished_record(db, result)
        return None

    def is_result_deleted(self, result: GameResult) -> bool:
        with suppress(StorageError), self._open_transaction() as db:
            return is_result_deleted(db, result.id)
        return False

    def needs_game(self, result: GameResult, person_id: str) -> bool:
        with suppress(StorageError), self._open_transaction() as db:
            return not (is_game_deleted(db, result.game_id) or find_finished_record(db, result, person_id))
        return True  # the game is queued until the disk recovers, and `save_game` then checks it
