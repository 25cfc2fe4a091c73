"""Builds format 3's profiles. Format 2 derived a player's key from their name, or read it from names.json."""

import json
import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from euchre_qt.storage.migrations.rows import MALFORMED_DATA_ERRORS
from euchre_qt.storage.tokens import derive_player_token, read_secret, to_token_name
from net.protocol.keys import derive_public_key


class LocalPlayers:
    """The person id of each name that has played on this PC. Every name here is normalized."""

    def __init__(self, db: sqlite3.Connection, data_dir: Path) -> None:
        self._db = db
        self._secret: bytes | None = None
        self._renamed_tokens: dict[str, str] = {}
        self._settings_name = ""
        self._person_ids: dict[str, str] = {}
        rows = db.execute("SELECT id, name, merged_into FROM people").fetchall()
        self._stored_names: dict[str, str] = {person_id: to_token_name(name) for person_id, name, _ in rows}
        self._merged_ids = {person_id for person_id, _, merged_into in rows if merged_into}
        with suppress(OSError):
            self._secret = read_secret(data_dir)
        with suppress(OSError, *MALFORMED_DATA_ERRORS):
            self._settings_name = to_token_name(
                json.loads((data_dir / "settings.json").read_bytes())["player"]
            )
        with suppress(OSError, *MALFORMED_DATA_ERRORS):
            for name, token in json.loads((data_dir / "names.json").read_bytes())["tokens"].items():
                derive_public_key(token)  # raises if it is malformed
                self._renamed_tokens[to_token_name(name)] = token

    def resolve_name(self, name: str) -> str:
        """Return the id of the player called `name`, who will get a profile."""
        name = to_token_name(name)
        if name not in self._person_ids:
            self._person_ids[name] = self._choose_id(name)
        return self._person_ids[name]

    def save_profiles(self, further_names: Iterable[str]) -> None:
        for name in (*further_names, *self._renamed_tokens):
            self.resolve_name(name)
        for name in filter(None, (self._settings_name, *self._stored_names.values())):
            if self._derive_id(name) in self._stored_names:
                self.resolve_name(name)
        self._db.executemany(
            "INSERT INTO profiles VALUES (?, ?, ?)",
            [
                (name, person_id, self._find_token(name))
                for name, person_id in self._person_ids.items()
                if not self._is_former_name(name)
            ],
        )

    def _find_token(self, name: str) -> str | None:
        derived_token = derive_player_token(self._secret, name) if self._secret else None
        return self._renamed_tokens.get(name, derived_token)

    def _derive_id(self, name: str) -> str | None:
        token = self._find_token(name)
        return derive_public_key(token) if token else None

    def _choose_id(self, name: str) -> str:
        """Prefer format 2's id if it was ever used, and then the record book's only person of that name."""
        derived_id = self._derive_id(name)
        namesake_ids = [
            person_id
            for person_id, stored_name in self._stored_names.items()
            if stored_name == name and person_id not in self._merged_ids
        ]
        if derived_id not in self._stored_names and len(namesake_ids) == 1:
            return namesake_ids[0]
        return derived_id or secrets.token_hex(32)

    def _is_former_name(self, name: str) -> bool:
        """Return True if a renamed player now has another name. Format 2 never freed a name.

        The settings and the record book may disagree about the current name, and then both are kept.
        """
        token = self._find_token(name)
        if token not in self._renamed_tokens.values():
            return False
        candidates = (self._settings_name, self._stored_names.get(self._person_ids[name], ""))
        current_names = [candidate for candidate in candidates if self._find_token(candidate) == token]
        return bool(current_names) and name not in current_names
