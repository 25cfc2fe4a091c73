"""The players of this PC. Each name has one profile, so another name is another person."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.people import query_people, save_members, save_merge
from net.protocol.names import to_name_key
from net.protocol.people import Member


class PlayerProfile(NamedTuple):
    name: str
    person_id: str
    token: str | None = None  # the private key of their device; None until they have been in a network room


def _query_profiles(db: sqlite3.Connection) -> list[PlayerProfile]:
    rows = db.execute("SELECT name, person_id, token FROM profiles ORDER BY rowid")
    return [PlayerProfile(*row) for row in rows]


def load_profiles(data_dir: Path) -> list[PlayerProfile]:
    with open_transaction(data_dir) as db:
        return _query_profiles(db)


def find_profile(profiles: Iterable[PlayerProfile], name: str) -> PlayerProfile | None:
    return next((profile for profile in profiles if to_name_key(profile.name) == to_name_key(name)), None)


def _write_profile(db: sqlite3.Connection, profile: PlayerProfile) -> None:
    db.execute(
        "INSERT INTO profiles VALUES (?, ?, ?) "
        "ON CONFLICT (name) DO UPDATE SET (person_id, token) = (excluded.person_id, excluded.token)",
        profile,
    )


def _find_adoptable_id(db: sqlite3.Connection, name: str, profiles: list[PlayerProfile]) -> str | None:
    """Return the id of the only person called `name`, unless they have a profile under another name."""
    own_ids = {profile.person_id for profile in profiles}
    namesake_ids = [
        person.id
        for person in query_people(db).values()
        if to_name_key(person.name) == to_name_key(name) and not person.merged_into
    ]
    return namesake_ids[0] if len(namesake_ids) == 1 and namesake_ids[0] not in own_ids else None


def ensure_profile(data_dir: Path, default: PlayerProfile) -> PlayerProfile:
    """Return the profile of `default.name`, for solo play or hosting. `default` supplies what it lacks.

    A new profile adopts the record book's person of that name, as there is no host to ask who this is.
    """
    with open_transaction(data_dir) as db:
        db.execute("BEGIN IMMEDIATE")
        profiles = _query_profiles(db)
        stored = find_profile(profiles, default.name)
        if stored:
            profile = stored._replace(token=stored.token or default.token)
        else:
            person_id = _find_adoptable_id(db, default.name, profiles) or default.person_id
            profile = default._replace(person_id=person_id)
        if profile != stored:
            _write_profile(db, profile)
    return profile


def bind_profile(data_dir: Path, name: str, token: str, member: Member) -> None:
    """Store that a host admitted the player `name` as `member`. Merge their previous id into it."""
    with open_transaction(data_dir) as db:
        db.execute("BEGIN IMMEDIATE")
        stored = find_profile(_query_profiles(db), name)
        _write_profile(db, PlayerProfile(stored.name if stored else name, member.id, token))
        if stored and stored.person_id != member.id:
            save_members(db, [member])
            save_merge(db, stored.person_id, member.id)


def rename_profile(data_dir: Path, renamed: PlayerProfile) -> None:
    """Move a person's profile to `renamed.name`, and free their old name. Never replace another person's."""
    with open_transaction(data_dir) as db:
        db.execute("BEGIN IMMEDIATE")
        profiles = _query_profiles(db)
        namesake = find_profile(profiles, renamed.name)
        if namesake and namesake.person_id != renamed.person_id:
            return
        own_tokens = [profile.token for profile in profiles if profile.person_id == renamed.person_id]
        db.execute("DELETE FROM profiles WHERE person_id = ?", (renamed.person_id,))
        _write_profile(db, renamed._replace(token=next(filter(None, own_tokens), renamed.token)))
