"""Decides whether a browser must be asked who holds it, and builds that question."""

from dataclasses import replace
from typing import Any

from euchre_qt.presenter.text.phones import ENCRYPTION_WARNING
from euchre_qt.web.requests import StreamRequest, Visit
from net.protocol import limits
from net.protocol.names import to_name_key
from net.protocol.people import DeviceKind, Member, Person, Presence
from net.protocol.requests import BrowserHello
from net.protocol.room import Room, Stage
from net.server.room_server import RoomServer


def needs_welcome(room: Room, request: StreamRequest, open_page_id: str | None) -> bool:
    """Return True if `request` must not reach the room until the player has chosen who they are.

    `open_page_id` names the page that has a stream open with the same token, if there is one.
    """
    if request.has_chosen or request.hello.device is DeviceKind.SCREEN:
        return False
    owner = room.find_device_owner(request.hello.device_key)
    if owner is None or owner.presence is Presence.GONE or request.visit is Visit.CHOOSING:
        return True
    person_ids = {request.last_person_id or owner.id, *(member.id for member in _find_owners(room, request))}
    if person_ids != {owner.id}:
        return True  # two people have used this browser, and either may be holding it
    if open_page_id is not None:
        return open_page_id != request.page_id
    table = room.get_table_of(owner.id)
    has_cards = table.stage is Stage.PLAYING and table.find_seat(owner.id) is not None
    return request.visit is Visit.NEW and not has_cards


def build_welcome(server: RoomServer, request: StreamRequest) -> dict[str, Any]:
    """Return the data for the join form. Without the pass, it names only a person bound to this browser."""
    room = server.state.room
    is_invited = server.is_phone_pass(request.hello.phone_pass)
    claimable = server.registry.list_claimable() if is_invited else []
    owner = next(iter(_find_owners(room, request)), None)
    suggested = owner or next((person for person in claimable if person.id == request.last_person_id), None)
    others = [person for person in claimable if not (suggested and person.id == suggested.id)]
    return {
        "table": room.name if is_invited or owner else "",
        "is_invited": is_invited,
        "suggested": suggested and serialize_person(suggested),
        "status": _format_status(room.get_member(suggested.id), owner is not None) if suggested else "",
        "claimable": [
            serialize_person(person) for person in sorted(others, key=lambda person: to_name_key(person.name))
        ],
        "name_length": limits.MAX_NAME_LENGTH,
        "note": ENCRYPTION_WARNING,
    }


def build_hello(room: Room, request: StreamRequest) -> BrowserHello:
    """Return `request.hello`, with `previous_key` if the browser holds the token of the person it claims."""
    hello = request.hello
    claimed = next((owner for owner in _find_owners(room, request) if owner.id == hello.person_id), None)
    return replace(hello, name="", previous_key=claimed.device_key) if claimed else hello


def serialize_person(person: Person | Member) -> dict[str, str]:
    return {"id": person.id, "name": person.name}


def _find_owners(room: Room, request: StreamRequest) -> list[Member]:
    """Return the people who are bound to a token that the browser holds."""
    owners = map(room.find_device_owner, (request.hello.device_key, *request.other_keys))
    return [owner for owner in owners if owner and owner.is_person]


def _format_status(member: Member | None, is_token_held: bool) -> str:
    if member is None or member.presence is Presence.GONE or member.device_key is None:
        return ""
    if not is_token_held:
        return f"{member.name}’s cards are on another device."
    return f"{member.name}’s place is open on another page." if member.is_connected else ""
