"""The people whom a room knows, and their names."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice

from engine.text import sanitize_text
from net.protocol import limits
from net.protocol.names import to_name_key
from net.protocol.notifications import NotificationKind
from net.protocol.people import DeviceKind, Member, Person
from net.protocol.replies import Cause, create_ending
from net.protocol.requests import BrowserHello
from net.protocol.room import BOT_NAMES, format_bot_alias
from net.server.record_book import KnownPerson
from net.server.state import RoomState

DEVICE_REVOKED = create_ending(Cause.REPLACED, NotificationKind.DEVICE_REVOKED)


def iter_name_variants(name: str) -> Iterator[str]:
    """Yield `name`, and then `name` with each number from 2."""
    name = sanitize_text(name, limits.MAX_NAME_LENGTH)
    yield name
    for number in count(2):
        suffix = f" {number}"
        yield name[: limits.MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix


def find_free_name(name: str, taken_names: Iterable[str]) -> str:
    """Return the first variant of `name` that differs from `taken_names` and from the bots' aliases."""
    taken_keys = set(map(to_name_key, (*taken_names, *map(format_bot_alias, BOT_NAMES))))
    return next(variant for variant in iter_name_variants(name) if to_name_key(variant) not in taken_keys)


def is_request_for_owner(hello: BrowserHello, owner: Member) -> bool:
    """Return True if `hello` asks to be its device's `owner`, or repeats the request that created them."""
    if hello.person_id or not hello.name:
        return hello.person_id in (None, owner.id)
    names = (
        islice(iter_name_variants(hello.name), 1, limits.MAX_MEMBERS) if hello.is_new_person else [hello.name]
    )
    return to_name_key(owner.name) in map(to_name_key, names)


class PersonRegistry:
    def __init__(self, state: RoomState, known: Iterable[KnownPerson]) -> None:
        self._state = state
        self._stored = {entry.person.id: entry for entry in known}

    @property
    def _known(self) -> dict[str, KnownPerson]:
        """By id: the record book's people, then any who played only in another copy of this room."""
        known = dict(self._stored)
        for evening in (self._state.evening, *self._state.past_evenings):
            for result in reversed(evening.results):
                for player in (*result.players, *result.other_players):
                    if not (player.is_bot or player.id in known):
                        known[player.id] = KnownPerson(Person(player.id, player.name))
        return known

    def list_claimable(self) -> list[Person]:
        """Return one person for each name: the members, and then the others whom the record book knows."""
        room = self._state.room
        people = [
            Person(member.id, member.name, member.portrait) for member in room.members if member.is_person
        ]
        people += (
            person
            for person, is_merged in self._known.values()
            if not (is_merged or room.get_member(person.id))
        )
        by_name: dict[str, Person] = {}
        for person in people:
            by_name.setdefault(to_name_key(person.name), person)
        return list(by_name.values())

    def find_by_name(self, name: str) -> Person | None:
        name_key = to_name_key(name)
        return next(
            (person for person in self.list_claimable() if to_name_key(person.name) == name_key), None
        )

    def is_known(self, person_id: str) -> bool:
        return person_id in self._known or self._state.room.get_member(person_id) is not None

    def needs_approval(self, person_id: str) -> bool:
        """Return True if a new device would take cards, a connection or the host's controls from another."""
        room = self._state.room
        member = room.get_member(person_id)
        return member is not None and (member.is_connected or room.has_seat(person_id) or member is room.host)

    def choose_name(self, person_id: str, name: str) -> str:
        """Return `name`, numbered if another person has it. A person may keep their stored name."""
        taken_names = [member.name for member in self._state.room.members if member.id != person_id]
        known = self._known.get(person_id)
        if known is None or to_name_key(known.person.name) != to_name_key(name):
            taken_names += (person.name for person in self.list_claimable() if person.id != person_id)
        return find_free_name(name, taken_names)

    def add_member(self, member_id: str, name: str, device: DeviceKind) -> Member:
        """Add a member. An empty `name` stands for the stored one."""
        state = self._state
        room = state.room
        if len(room.members) >= limits.MAX_MEMBERS:
            present = room.present_members
            self.remove_member(
                next(old for old in room.members if old not in present and old is not room.host)
            )
        stored = self._known[member_id].person if member_id in self._known else Person(member_id, name)
        member = Member(
            member_id,
            self.choose_name(member_id, name or stored.name),
            device,
            portrait=stored.portrait,
            first_chat_number=state.next_chat_number,
        )
        state.room = replace(state.room, members=(*state.room.members, member))
        return member

    def remove_member(self, member: Member) -> None:
        """Remove `member` from the room. A person stays claimable."""
        if member.is_person:
            self._stored[member.id] = KnownPerson(Person(member.id, member.name, member.portrait))
        self._state.remove_member(member.id)
