"""Format 1 to format 2, in which members are listed apart from their seats.

Settings, options and records lack the keys that format 2 added to them, which all have defaults.
"""

import sqlite3
from pathlib import Path
from typing import Any

from euchre_qt.storage.migrations.rows import convert_column
from net.protocol.keys import derive_public_key

_JsonObject = dict[str, Any]
_BOT_NAMES = ("Walt", "Mabel", "Otto", "June")


def migrate_settings(old: Any) -> _JsonObject:
    """Clear the bot levels if all are Normal, which format 1 stored when none had been chosen."""
    if old.get("levels") == ["normal"] * 3:
        return {**old, "levels": [None] * 3}
    return {**old}


def migrate_rows(db: sqlite3.Connection, _data_dir: Path) -> None:
    """Convert the saved tables. Their new column `game_id` stays empty, since format 3 drops it."""
    convert_column(db, "tables", "state", migrate_table)


def migrate_table(old: Any) -> _JsonObject:
    """Convert a saved table. Format 1 had no stage, so a finished game is marked "playing" too."""
    members: list[_JsonObject] = []

    def add_member(person: Any) -> Any:
        if person is None:
            return None
        presence = "gone" if person["left"] else "stepped_away" if person["stepped_away"] else "here"
        members.append(_convert_person(person, presence))
        return members[-1]["key"]

    old_seats = old["seats"]
    seating = [_build_seat(seat["bot_name"], seat["level"], add_member(seat["person"])) for seat in old_seats]
    next_seating = [
        {**seat, "key": add_member(old_seat["latecomer"]) or seat["key"]}
        for seat, old_seat in zip(seating, old_seats, strict=True)
    ]
    host_key = seating[old["host_seat"]]["key"]
    if host_key is None:
        members.append(_build_headless_host(old["host"]))
    room = {
        **_convert_room_fields(old),
        "table_id": old["id"],
        "host_key": host_key or members[-1]["key"],
        "members": members,
        "seating": seating,
        "next_seating": next_seating,
        "stage": "playing" if old["record"] else "lobby",
        "solo": old["solo"],
        "unattended": host_key is None,
        "paused_by": old["paused_by"],
    }
    return {
        **{name: old[name] for name in ("record", "turn", "host_token", "pin", "link_pass")},
        "room": room,
        "evening": _build_evening(room, old_seats),
        "chat": [],
        "vouchers": [],
        "phone_pass": None,
        "phone_port": 42425,
        "aliases": [],
    }


def migrate_seat_file(old: Any) -> _JsonObject:
    """Convert what a guest stored of a table. Its `room` is None if the guest was never admitted."""
    room = None if old["room"] is None else _convert_guest_room(old)
    return {
        **{name: old[name] for name in ("token", "player", "table_id", "own_port", "was_host")},
        "host": {"key": old["host"]["key"], "contact": _convert_contact(old["host"])},
        "usual_name": old.get("usual_name", False),
        "room": room,
        "record": old["record"] if room else None,
        "dealer": old["dealer"] if room else None,
        "evening": _build_evening(room, old["room"]["seats"]) if room else _build_empty_evening(""),
        "chat": [],
        "vouchers": [],
    }


def _convert_guest_room(seat_file: Any) -> _JsonObject:
    old = seat_file["room"]
    used_names = [seat["name"] for seat in old["seats"] if seat["bot"]]
    unused_names = [name for name in _BOT_NAMES if name not in used_names]
    members = []
    seating = []
    for seat in old["seats"]:
        if seat["bot"]:
            seating.append(_build_seat(seat["name"], seat["bot"], None))
        else:
            members.append(_convert_person(seat, seat["presence"]))
            seating.append(_build_seat(unused_names.pop(0), None, members[-1]["key"]))
    host_key = seating[old["host_seat"]]["key"]
    if host_key is None:
        members.append(_build_headless_host(seat_file["host"]))
        host_key = members[-1]["key"]
    next_seating = list(seating)
    own_key = derive_public_key(seat_file["token"])
    if all(member["key"] != own_key for member in members):  # a latecomer
        members.append(_build_member(own_key, seat_file["player"]))
        next_seating[seat_file["seat"]] = {**seating[seat_file["seat"]], "key": own_key}
    return {
        **_convert_room_fields(old),
        "table_id": old["table_id"],
        "host_key": host_key,
        "members": members,
        "seating": seating,
        "next_seating": next_seating,
        "stage": old["stage"],
        "solo": False,
        "unattended": old["unattended"],
        "paused_by": None,
    }


def _convert_room_fields(old: Any) -> _JsonObject:
    """Return the fields of a room that a saved table and a seat file convert alike."""
    return {
        **{name: old[name] for name in ("name", "options", "game_id", "games_played", "generation")},
        "teams_picked": False,
        "deserted": False,
        "passing_to": None,
        "removed": [],
    }


def _build_seat(bot_name: str, level: str | None, key: str | None) -> _JsonObject:
    return {"bot_name": bot_name, "level": level, "key": key}


def _build_member(key: str, name: str) -> _JsonObject:
    return {
        "key": key,
        "name": name,
        "device": "pc",
        "presence": "here",
        "watches": False,
        "portrait": None,
        "autoplay": None,
        "contact": None,
        "pc_key": None,
        "last_seat": None,
        "first_chat": 0,
    }


def _convert_contact(old: Any) -> _JsonObject:
    return {name: old[name] for name in ("fingerprint", "addresses", "port")}


def _convert_person(person: Any, presence: str) -> _JsonObject:
    contact = person["contact"]
    return {
        **_build_member(contact["key"] if contact else "solo", person["name"]),
        "presence": presence,
        "autoplay": person["autoplay"],
        "contact": contact and _convert_contact(contact),
    }


def _build_headless_host(contact: Any) -> _JsonObject:
    member = _build_member(contact["key"], "The host")
    return {**member, "device": "screen", "contact": _convert_contact(contact)}


def _build_empty_evening(evening_id: str) -> _JsonObject:
    return {"id": evening_id, "results": [], "ended": False, "earlier": []}


def _build_evening(room: _JsonObject, old_seats: Any) -> _JsonObject:
    """Return an evening with each seat's wins, since format 1 stored no results."""
    names_by_key = {member["key"]: member["name"] for member in room["members"]}
    member_names = {name.casefold() for name in names_by_key.values()}

    def build_tally(seat: _JsonObject, win_count: int) -> _JsonObject:
        bot_name = seat["bot_name"]
        if bot_name.casefold() in member_names:
            bot_name += " the bot"
        return {
            "id": seat["key"] or bot_name,
            "name": names_by_key.get(seat["key"], bot_name),
            "is_bot": seat["key"] is None,
            "games": max(win_count, room["games_played"]),
            "wins": win_count,
            "points": 0,
            "loners": 0,
            "euchres": 0,
            "partners": [],
        }

    tallies = [build_tally(seat, old["wins"]) for seat, old in zip(room["seating"], old_seats, strict=True)]
    return {**_build_empty_evening(room["table_id"]), "earlier": tallies if room["games_played"] else []}
