"""The metadata of an imported file that a `Record` has no field for, kept so that an export repeats it."""

import re
from dataclasses import dataclass
from datetime import datetime

from engine.egn.document import JsonObject
from engine.text import sanitize_multiline, sanitize_text

MAX_DESCRIPTION_LENGTH = 1024
_MAX_FIELD_LENGTH = 64  # of an id or a date
_MAX_EXTERNAL_IDS = 10
# The schema's local date and time, or an RFC 3339 one.
_SCHEMA_DATE = re.compile(
    r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?|T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d))", re.ASCII
)


@dataclass(frozen=True)
class PlayerIds:
    id: str = ""
    external_ids: tuple[tuple[str, str], ...] = ()  # pairs of id and source


@dataclass(frozen=True)
class SourceMetadata:
    game_id: str = ""
    date: str = ""  # in a form that the schema accepts
    description: str = ""
    player_ids: tuple[PlayerIds, ...] = ()  # by seat


def _read_field(fields: JsonObject, key: str) -> str:
    """Return "" for a value that is neither text nor an integer: the game does not depend on it."""
    value = fields.get(key.lower())
    return sanitize_text(str(value), _MAX_FIELD_LENGTH) if type(value) in (str, int) else ""


def _read_player_ids(player: object) -> PlayerIds:
    if not isinstance(player, JsonObject):
        return PlayerIds()
    entries = player.get("playerids")
    external_ids = tuple(
        (_read_field(entry, "id"), _read_field(entry, "source"))
        for entry in (entries if isinstance(entries, list) else ())
        if isinstance(entry, JsonObject)
    )
    return PlayerIds(_read_field(player, "id"), external_ids[:_MAX_EXTERNAL_IDS])


def _normalize_date(text: str) -> str:
    """Return `text` in a form that the schema accepts, or "" if it is not an ISO 8601 date."""
    if _SCHEMA_DATE.fullmatch(text):
        return text
    try:
        return datetime.fromisoformat(text).isoformat()
    except ValueError:
        return ""


def read_source_metadata(metadata: JsonObject) -> SourceMetadata:
    """A date in a form that the schema rejects is appended to the description."""
    description = sanitize_multiline(metadata.read_field("description", str, ""))
    date_text = _read_field(metadata, "date")
    date = _normalize_date(date_text)
    if date_text and not date:
        description = f"{description}\nDate: {date_text}".lstrip()
    player_ids = tuple(map(_read_player_ids, metadata.read_field("players", list, [])))
    return SourceMetadata(_read_field(metadata, "gameId"), date, description, player_ids)
