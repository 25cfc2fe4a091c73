"""The people who have been in a room with this PC.

`merge_people` records only that one id is an alias of another, so `separate_person` loses no data.
"""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from euchre_qt.storage.database import open_transaction
from net.protocol.people import Member


class Person(NamedTuple):
    id: str
    name: str  # the latest
    portrait: int | None
    merged_into: str | None


def query_people(db: sqlite3.Connection) -> dict[str, Person]:
    """Return the people by id, the most recently seen first."""
    rows = db.execute("SELECT id, name, portrait, merged_into FROM people ORDER BY seen_order DESC")
    return {row[0]: Person(*row) for row in rows}


def save_members(db: sqlite3.Connection, members: Iterable[Member]) -> None:
    """Add the people among `members`. A disconnected member's name may be stale, so it replaces none."""
    db.executemany(
        "INSERT INTO people (id, name, portrait, seen_order) "
        "VALUES (?, ?, ?, (SELECT coalesce(max(seen_order), 0) + 1 FROM people)) "
        "ON CONFLICT (id) DO UPDATE SET (name, portrait, seen_order) = "
        "(excluded.name, excluded.portrait, excluded.seen_order) WHERE ?",
        [
            (member.id, member.name, member.portrait, member.is_connected)
            for member in members
            if member.is_person
        ],
    )


def resolve_person(people: dict[str, Person], person_id: str) -> Person:
    """Return the person under whom the games of `person_id` are counted."""
    person = people[person_id]
    while person.merged_into:
        person = people[person.merged_into]
    return person


def save_merge(db: sqlite3.Connection, source_id: str, target_id: str) -> None:
    """Merge two people, inside the caller's transaction. Do nothing if either is unknown."""
    people = query_people(db)
    if source_id in people and target_id in people:
        source = resolve_person(people, source_id)
        target = resolve_person(people, target_id)
        if source != target:
            db.execute("UPDATE people SET merged_into = ? WHERE id = ?", (target.id, source.id))


def merge_people(data_dir: Path, source_id: str, target_id: str) -> None:
    """Count the past and future games of `source_id` under `target_id`."""
    with open_transaction(data_dir) as db:
        db.execute("BEGIN IMMEDIATE")
        save_merge(db, source_id, target_id)


def separate_person(data_dir: Path, person_id: str) -> None:
    with open_transaction(data_dir) as db:
        db.execute("UPDATE people SET merged_into = NULL WHERE id = ?", (person_id,))
