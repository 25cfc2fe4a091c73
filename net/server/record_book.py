"""The stored data that a server or client reads. Writes are effects."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.record import Record
from net.protocol.evening import GameResult
from net.protocol.people import Person


class KnownPerson(NamedTuple):
    person: Person
    is_merged: bool = False  # into another person, who is offered instead


class RecordBook:
    """An empty record book. Storage overrides each query."""

    def list_trusted_pcs(self) -> Iterable[str]:
        """Return the keys of the PCs that need no PIN."""
        return ()

    def list_people(self) -> Iterable[KnownPerson]:
        """Return the people who have been in a room with this PC, the most recent first."""
        return ()

    def find_record(self, result: GameResult) -> Record | None:
        """Return the scored hands of the game that ended in `result`."""
        return None

    def is_result_deleted(self, result: GameResult) -> bool:
        """Return True if the evening of `result` was deleted on this PC after `result` was stored."""
        return False

    def needs_game(self, result: GameResult, person_id: str) -> bool:
        """Return True if the game that ended in `result` is neither stored for `person_id` nor deleted."""
        return False
