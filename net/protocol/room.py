"""The public state of a room: its members, its tables' seats, and its options."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from engine.board import SEATS, get_partner_seat
from engine.bots import Level
from engine.record import Player
from net.protocol import limits
from net.protocol.bounds import (
    LOCAL_ONLY,
    Count,
    Key,
    Name,
    OptionalShortId,
    RoomName,
    ShortId,
    require_length,
    require_range,
    require_text,
)
from net.protocol.names import to_name_key
from net.protocol.options import TableOptions
from net.protocol.people import Member, Presence

BOT_NAMES = ("Walt", "Mabel", "Otto", "June")
TableId = Annotated[int, require_range(range(limits.MAX_TABLES))]  # an index into `Room.tables`
_Keys = Annotated[tuple[Key, ...], require_length(0, limits.MAX_MEMBERS)]


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Seat:
    """Its bot plays whenever no person does."""

    bot_name: Annotated[str, require_text(limits.MAX_NAME_LENGTH // 2)]
    level: Level | None = None  # None until one is chosen
    member_id: Key | None = None


Seats = Annotated[tuple[Seat, ...], require_length(4, 4)]


def find_seat_index(seating: Seats, member_id: str) -> int | None:
    return next((index for index in SEATS if seating[index].member_id == member_id), None)


@dataclass(frozen=True, slots=True)
class Occupant:
    """The member or bot in a seat."""

    name: str
    member: Member | None = None
    bot: Level | None = None

    @property
    def id(self) -> str:
        """The id of its line on the scoresheet."""
        return self.member.id if self.member else self.name

    @property
    def presence(self) -> Presence:
        if self.member is None:
            return Presence.HERE
        return Presence.STAND_IN if self.member.presence is Presence.GONE else self.member.presence

    @property
    def player(self) -> Player:
        return Player(self.name, self.member.autoplay if self.member else self.bot)


@dataclass(frozen=True, slots=True)
class TableInfo:
    """The public state of one table, apart from its cards."""

    id: TableId
    seating: Seats
    next_seating: Seats  # from the next deal: with latecomers, or the next game's teams
    planned_seating: Seats  # `next_seating` before disconnected people are replaced
    stage: Stage = Stage.LOBBY
    has_picked_teams: bool = False  # for the next game, so rotation does not change them
    paused_by: Name | None = None  # a name
    is_deserted: bool = False  # every player is disconnected, and the game waits
    game_id: OptionalShortId = ""

    def find_seat(self, member_id: str) -> int | None:
        return find_seat_index(self.seating, member_id)

    def find_next_seat(self, member_id: str) -> int | None:
        return find_seat_index(self.next_seating, member_id)

    def has_seat_for(self, member_id: str) -> bool:
        seats = (*self.seating, *self.next_seating, *self.planned_seating)
        return any(seat.member_id == member_id for seat in seats)


@dataclass(frozen=True)
class Room:
    id: ShortId
    name: RoomName
    host_id: Key  # the member whose PC serves the room. They run it from any of their devices
    members: Annotated[tuple[Member, ...], require_length(1, limits.MAX_MEMBERS)]  # in order of arrival
    tables: Annotated[tuple[TableInfo, ...], require_length(1, limits.MAX_TABLES)]
    options: TableOptions
    queue: _Keys = ()  # members who want a seat and have none coming; the next to play first
    is_solo: Annotated[bool, LOCAL_ONLY] = False
    is_unattended: bool = False  # a headless host: any guest may press Start
    passing_to: Key | None = None  # the member who will host once no hand is in play
    removed_keys: _Keys = ()  # the ids and device keys of removed members
    game_count: Count = 0  # finished or given up
    generation: Count = 0  # the number of takeovers

    @cached_property
    def _members_by_id(self) -> dict[str | None, Member]:
        return {member.id: member for member in self.members}

    def get_member(self, member_id: str | None) -> Member | None:
        return self._members_by_id.get(member_id)

    def find_device_owner(self, device_key: str) -> Member | None:
        return next((member for member in self.members if member.device_key == device_key), None)

    def find_pc_owner(self, signing_key: str) -> Member | None:
        return next((member for member in self.members if member.signing_key == signing_key), None)

    @property
    def host(self) -> Member:
        return self._members_by_id[self.host_id]

    @property
    def is_playing(self) -> bool:
        return any(table.stage is Stage.PLAYING for table in self.tables)

    @cached_property
    def _tables_by_member(self) -> dict[str | None, TableInfo]:
        return {
            seat.member_id: table
            for table in self.tables
            for seat in (*table.planned_seating, *table.next_seating, *table.seating)
            if seat.member_id
        }

    def get_table_of(self, member_id: str | None) -> TableInfo:
        """Return the table that `member_id` sees: the one where they have a seat, or else the first."""
        return self._tables_by_member.get(member_id, self.tables[0])

    def can_swap_seats(self, member_id: str) -> bool:
        """Return True if `member_id` may take an occupied seat: the host, or one of four seated people."""
        member_ids = [seat.member_id for seat in self.get_table_of(member_id).planned_seating]
        return member_id == self.host_id or (member_id in member_ids and all(member_ids))

    def has_seat(self, member_id: str) -> bool:
        """Return True if `member_id` has a seat now or from the next deal."""
        return member_id in self._tables_by_member

    @property
    def present_members(self) -> list[Member]:
        """The members who count toward `MAX_PRESENT`. A held seat counts; a headless host does not."""
        return [
            member
            for member in self.members
            if (member.presence is not Presence.GONE or self.has_seat(member.id))
            and (member.is_person or member.contact is None)
        ]

    @property
    def waiting_members(self) -> list[Member]:
        return [self._members_by_id[member_id] for member_id in self.queue]

    @cached_property
    def _occupant_cache(self) -> dict[Seats, tuple[Occupant, ...]]:
        return {}

    def get_occupants(self, seating: Seats) -> tuple[Occupant, ...]:
        if seating not in self._occupant_cache:
            members = (self.get_member(seat.member_id) for seat in seating)
            self._occupant_cache[seating] = tuple(
                Occupant(member.name, member) if member else self.get_bot(seating, index)
                for index, member in enumerate(members)
            )
        return self._occupant_cache[seating]

    def get_bot(self, seating: Seats, index: int) -> Occupant:
        """Return the bot that belongs to seat `index`, whether or not a person sits there."""
        seat = seating[index]
        is_name_taken = any(to_name_key(member.name) == to_name_key(seat.bot_name) for member in self.members)
        has_human_partner = seating[get_partner_seat(index)].member_id is not None
        name = format_bot_alias(seat.bot_name) if is_name_taken else seat.bot_name
        return Occupant(name, bot=seat.level or get_default_level(has_human_partner))


def get_default_level(has_human_partner: bool) -> Level:
    return Level.STEADY if has_human_partner else Level.NORMAL


def format_bot_alias(name: str) -> str:
    """Return the name of a bot whose own `name` a person has."""
    return f"{name} the bot"
