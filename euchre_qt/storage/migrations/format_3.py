"""Format 2 to format 3, in which a person is not a device, and a room has a list of tables.

A member's key becomes their person id, so results and merges keep their ids.
"""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from euchre_qt.storage.migrations import format_2
from euchre_qt.storage.migrations.format_3_profiles import LocalPlayers
from euchre_qt.storage.migrations.rows import MALFORMED_DATA_ERRORS, convert_column
from net.protocol.keys import derive_public_key

_JsonObject = dict[str, Any]
_SeatIds = dict[tuple[str, int, str], str]  # person ids by game id, seat and name
_SOLO_KEY = "solo"


def migrate_settings(old: Any) -> _JsonObject:
    return {**old}


def migrate_seat_file(old: Any) -> _JsonObject:
    old_room = old["room"]
    checkpoints = []
    if old["record"]:
        record = _convert_record(old["record"], [seat["key"] for seat in old_room["seating"]])
        checkpoints.append({"table_id": 0, "record": record, "dealer": old["dealer"] or 0})
    return {
        **{name: old[name] for name in ("token", "host", "own_port", "was_host", "vouchers")},
        "person_id": derive_public_key(old["token"]),
        "player_name": old["player"],
        "room_id": old["table_id"],
        "room": old_room and _convert_room(old_room, {}),  # a guest never knew the keys of phones
        "checkpoints": checkpoints,
        "evening": _convert_evening(old["evening"]),
        "past_evenings": [],
        "newer_bindings": [],
        "chat": list(map(_convert_chat_message, old["chat"])),
    }


def migrate_rows(db: sqlite3.Connection, data_dir: Path) -> None:
    seat_ids: _SeatIds = {}
    own_names = []
    db.execute("UPDATE people SET seen_order = rowid")
    for old_room, own_name in _iter_stored_rooms(db, data_dir):
        with suppress(*MALFORMED_DATA_ERRORS):
            seat_ids |= _add_members(db, old_room)
            own_names.append(own_name)
    _add_result_tombstones(db)
    convert_column(db, "results", "result", _convert_result)
    seat_ids |= _index_results(db)
    players = LocalPlayers(db, data_dir)
    convert_column(db, "tables", "state", partial(_convert_saved_table, players))
    _convert_games(db, seat_ids, players)
    players.save_profiles(filter(None, own_names))
    for table in ("ratings", "drills"):
        db.execute(f"UPDATE {table} SET person_id = (SELECT person_id FROM games WHERE games.id = game)")


def _iter_stored_rooms(db: sqlite3.Connection, data_dir: Path) -> Iterator[tuple[Any, str]]:
    """Yield each network room in format 2, with the name of this PC's player. A headless host's is empty."""
    for (text,) in db.execute("SELECT state FROM tables WHERE NOT solo").fetchall():
        with suppress(*MALFORMED_DATA_ERRORS):
            room = json.loads(text)["room"]
            host = {member["key"]: member for member in room["members"]}[room["host_key"]]
            yield room, "" if host["device"] == "screen" else _require_text(host["name"])
    for path in sorted(data_dir.glob("seats/*.json")):
        with suppress(OSError, *MALFORMED_DATA_ERRORS):
            old = json.loads(path.read_bytes())
            old = format_2.migrate_seat_file(old) if old["format"] == 1 else old
            yield old["room"], _require_text(old["player"])


def _require_text(value: Any) -> str:
    """Return `value` if SQLite can store it as text. Otherwise raise one of `MALFORMED_DATA_ERRORS`."""
    return str(value.encode().decode())


def _add_members(db: sqlite3.Connection, old_room: Any) -> _SeatIds:
    """Add the room's people, whom format 2 stored only once they had a result. Return those with seats."""
    names = {
        _require_text(member["key"]): _require_text(member["name"])
        for member in old_room["members"]
        if member["device"] != "screen"
    }
    db.executemany("INSERT OR IGNORE INTO people (id, name) VALUES (?, ?)", names.items())
    keys = enumerate(seat["key"] for seat in old_room["seating"])
    return {(old_room["game_id"], seat, names[key]): key for seat, key in keys if key in names}


def _add_result_tombstones(db: sqlite3.Connection) -> None:
    """Format 2 saved a hosted room and its results in one transaction, so a missing result was deleted."""
    statement = "INSERT OR IGNORE INTO deleted_results SELECT :id WHERE :id NOT IN (SELECT id FROM results)"
    for (text,) in db.execute("SELECT state FROM tables WHERE NOT solo").fetchall():
        with suppress(*MALFORMED_DATA_ERRORS):
            for result in json.loads(text)["evening"]["results"]:
                db.execute(statement, {"id": _require_text(result["id"])})


def _index_results(db: sqlite3.Connection) -> _SeatIds:
    """Fill in the new column `results.game_id`, and return the people in each result."""
    seat_ids: _SeatIds = {}
    db.execute("UPDATE results SET game_id = id")  # so that a malformed result still counts as one game
    for result_id, text in db.execute("SELECT id, result FROM results").fetchall():
        with suppress(*MALFORMED_DATA_ERRORS):
            result = json.loads(text)
            game_id = _require_text(result["game_id"])
            db.execute("UPDATE results SET game_id = ? WHERE id = ?", (game_id, result_id))
            for seat, player in enumerate(result["players"]):
                if not player["is_bot"]:
                    seat_ids[game_id, seat, player["name"]] = _require_text(player["id"])
    return seat_ids


def _convert_games(db: sqlite3.Connection, seat_ids: _SeatIds, players: LocalPlayers) -> None:
    """Give each game its players. A finished game stays credited as on format 2's scoresheet."""
    query = "SELECT id, game_id, seat, winner IS NOT NULL FROM games JOIN records ON game = id"
    for game_number, game_id, own_seat, is_finished in db.execute(query).fetchall():
        (text,) = db.execute("SELECT record FROM records WHERE game = ?", (game_number,)).fetchone()
        with suppress(*MALFORMED_DATA_ERRORS):
            old = json.loads(text)
            names = [_require_text(player["name"]) for player in old["players"]]
            person_ids = [seat_ids.get((game_id, seat, name)) for seat, name in enumerate(names)]
            if own_seat is not None:
                local_id = players.resolve_name(names[own_seat])
                person_ids[own_seat] = person_ids[own_seat] or local_id
            record = _convert_record(old, person_ids)
            own_id = None if own_seat is None else person_ids[own_seat]
            db.execute("UPDATE games SET person_id = ? WHERE id = ?", (own_id, game_number))
            text = json.dumps(record, separators=(",", ":"))
            db.execute("UPDATE records SET record = ? WHERE game = ?", (text, game_number))
            db.executemany(
                "INSERT INTO game_players VALUES (?, ?, ?, ?, ?)",
                [
                    (game_number, entry["person_id"], entry["seat"], len(entry["hand_indices"]), is_finished)
                    for entry in record["participations"]
                ],
            )


def _convert_record(old: Any, person_ids: Sequence[str | None]) -> _JsonObject:
    """Give each seat's person every deal from their `first_hand`. That includes any unscored deal."""
    participations = [
        {"person_id": person_id, "name": player["name"], "seat": seat, "hand_indices": hand_indices}
        for seat, (player, person_id) in enumerate(zip(old["players"], person_ids, strict=True))
        if person_id and (hand_indices := list(range(player.get("first_hand", 0), len(old["deals"]))))
    ]
    return {
        **old,
        "players": [{"name": player["name"], "bot": player["bot"]} for player in old["players"]],
        "participations": sorted(participations, key=lambda entry: entry["hand_indices"][0]),
    }


def _convert_saved_table(players: LocalPlayers, old: Any) -> _JsonObject:
    old_room = old["room"]
    if old_room["solo"]:
        old_room = _replace_solo_key(
            old_room, players.resolve_name(_require_text(old_room["members"][0]["name"]))
        )
    record = old["record"] and _convert_record(old["record"], [seat["key"] for seat in old_room["seating"]])
    kept_fields = ("host_token", "vouchers", "pin", "link_pass", "phone_pass", "phone_port")
    return {
        **{name: old[name] for name in kept_fields},
        "room": _convert_room(old_room, _find_phone_keys(old_room, dict(old["aliases"]))),
        "evening": _convert_evening(old["evening"]),
        "tables": [{"record": record, "turn": old["turn"], "move_authors": []}],
        "past_evenings": [],
        "chat": list(map(_convert_chat_message, old["chat"])),
    }


def _replace_solo_key(old_room: Any, person_id: str) -> _JsonObject:
    def replace_keys(entries: Any) -> list[Any]:
        return [{**entry, "key": person_id} if entry["key"] == _SOLO_KEY else entry for entry in entries]

    lists = {name: replace_keys(old_room[name]) for name in ("members", "seating", "next_seating")}
    return {**old_room, **lists, "host_key": person_id}


def _find_phone_keys(old_room: Any, owners_by_alias: dict[str, str]) -> dict[str, str]:
    """Return by member key the one browser that holds their cards. A claim supersedes their first browser."""
    first_keys = {
        member["key"]: member["key"]
        for member in old_room["members"]
        if not (_has_pc(member) or member["key"] in owners_by_alias)
    }
    return first_keys | {owner: alias for alias, owner in owners_by_alias.items()}


def _has_pc(old_member: Any) -> bool:
    return bool(old_member["device"] == "pc" or old_member["contact"] or old_member["pc_key"])


def _convert_room(old: Any, phone_keys: dict[str, str]) -> _JsonObject:
    members = [_convert_member(member, phone_keys) for member in old["members"]]
    if old["solo"]:
        members = [{**member, "binding": None, "signing_key": None} for member in members]
    table = {
        **{name: old[name] for name in ("stage", "paused_by", "game_id")},
        "id": 0,
        "seating": _convert_seating(old["seating"]),
        "next_seating": _convert_seating(old["next_seating"]),
        "planned_seating": _convert_seating(old["next_seating"]),
        "has_picked_teams": old["teams_picked"],
        "is_deserted": old["deserted"],
    }
    return {
        **{name: old[name] for name in ("name", "options", "passing_to", "generation")},
        "id": old["table_id"],
        "host_id": old["host_key"],
        "members": members,
        "tables": [table],
        "queue": [],
        "is_solo": old["solo"],
        "is_unattended": old["unattended"],
        "removed_keys": old["removed"],
        "game_count": old["games_played"],
    }


def _convert_member(old: Any, phone_keys: dict[str, str]) -> _JsonObject:
    key = old["key"]
    device_key = phone_keys.get(key) if old["device"] == "phone" else key
    has_moved = device_key not in (key, None)
    kept_fields = ("name", "device", "presence", "portrait", "autoplay", "contact", "pc_key", "last_seat")
    return {
        **{name: old[name] for name in kept_fields},
        "id": key,
        "is_connected": False,
        "is_watching": old["watches"],
        "binding": {"person_id": key, "device_key": device_key, "serial": 1 + has_moved, "signature": None},
        "signing_key": key if _has_pc(old) else None,
        "first_chat_number": old["first_chat"],
    }


def _convert_seating(old: Any) -> list[_JsonObject]:
    return [{"bot_name": seat["bot_name"], "level": seat["level"], "member_id": seat["key"]} for seat in old]


def _convert_evening(old: Any) -> _JsonObject:
    return {
        "id": old["id"],
        "results": list(map(_convert_result, old["results"])),
        "is_ended": old["ended"],
        "opening_tallies": old["earlier"],
    }


def _convert_result(old: Any) -> _JsonObject:
    """`finished_at` stays 0: each PC dated a result by its own clock, and all must hold the same value."""
    kept_fields = ("id", "name", "is_bot", "loners", "euchres")
    players = [
        {**{name: player[name] for name in kept_fields}, "was_present": player["was_there"]}
        for player in old["players"]
    ]
    return {**old, "players": players, "other_players": [], "finished_at": 0.0}


def _convert_chat_message(old: Any) -> _JsonObject:
    return {"number": old["number"], "member_id": old["key"], "name": old["name"], "text": old["text"]}
