"""Everything that a room needs in order to continue after its host crashes."""

from dataclasses import dataclass, replace
from random import Random

from engine.bots import Level
from engine.record import Record
from net.protocol.evening import Evening, merge_evening
from net.protocol.limits import DEFAULT_PHONE_PORT, MAX_CHAT_HISTORY, MAX_GAMES_PER_EVENING
from net.protocol.options import Levels, TableOptions
from net.protocol.people import Member, Presence, Signature
from net.protocol.replies import ChatMessage
from net.protocol.room import BOT_NAMES, Room, Seat, Stage, TableId, TableInfo


def generate_hex(rng: Random, byte_count: int) -> str:
    return rng.randbytes(byte_count).hex()


@dataclass(frozen=True, slots=True)
class MoveAuthor:
    """Who chose one move of the hand in play. Automatic moves have no author."""

    action_index: int
    seat: int
    person_id: str | None = None  # None for a bot, a stand-in or the clock
    name: str = ""


@dataclass(frozen=True, slots=True)
class TableState:
    """The private state of one table."""

    record: Record | None = None  # with hidden cards; None in the lobby
    turn: int = 0
    move_authors: tuple[MoveAuthor, ...] = ()


@dataclass
class RoomState:
    """Every field is immutable, so a shallow copy is a snapshot.

    A setter keeps the existing object when the new value is equal, because encoders cache by identity.
    """

    room: Room
    evening: Evening
    tables: tuple[TableState, ...]  # by `TableId`
    past_evenings: tuple[Evening, ...] = ()
    chat: tuple[ChatMessage, ...] = ()
    host_token: str = ""
    vouchers: tuple[Signature, ...] = ()  # the host's own, from when it was a guest
    pin: str | None = None
    link_pass: str = ""
    phone_pass: str | None = None
    phone_port: int = DEFAULT_PHONE_PORT  # where open pages will reconnect

    @property
    def next_chat_number(self) -> int:
        """At least every member's `first_chat_number`, as a PC that took over may lack earlier chat."""
        after_last = self.chat[-1].number + 1 if self.chat else 0
        return max(after_last, *(member.first_chat_number for member in self.room.members))

    def set_room(self, room: Room) -> None:
        if room != self.room:
            self.room = room

    def get_member(self, member_id: str) -> Member:
        member = self.room.get_member(member_id)
        assert member, f"member_id {member_id} is not in the room"
        return member

    def set_member(self, member: Member) -> None:
        """Replace the member that has the same id."""
        if member != self.get_member(member.id):
            members = tuple(member if other.id == member.id else other for other in self.room.members)
            self.room = replace(self.room, members=members)

    def set_presence(self, member_id: str, presence: Presence) -> None:
        self.set_member(replace(self.get_member(member_id), presence=presence))

    def set_watching(self, member_id: str, is_watching: bool) -> None:
        self.set_member(replace(self.get_member(member_id), is_watching=is_watching))

    def remove_member(self, member_id: str) -> None:
        room = self.room
        self.room = replace(
            room,
            members=tuple(member for member in room.members if member.id != member_id),
            queue=tuple(other_id for other_id in room.queue if other_id != member_id),
        )

    def set_table_info(self, info: TableInfo) -> None:
        if info != self.room.tables[info.id]:
            tables = tuple(info if other.id == info.id else other for other in self.room.tables)
            self.room = replace(self.room, tables=tables)

    def set_table_state(self, table_id: TableId, table: TableState) -> None:
        self.tables = (*self.tables[:table_id], table, *self.tables[table_id + 1 :])

    def set_paused_by(self, table_id: TableId, name: str | None) -> None:
        self.set_table_info(replace(self.room.tables[table_id], paused_by=name))

    def load_game(self, table_id: TableId, record: Record, stage: Stage) -> None:
        """Put an existing game on a table. It must precede the construction of the server."""
        self.set_table_state(table_id, replace(self.tables[table_id], record=record))
        self.set_table_info(replace(self.room.tables[table_id], stage=stage))

    def clear_game(self, table_id: TableId) -> None:
        """Return a table to the lobby. A game in play counts as ended, so that progress never decreases."""
        info = self.room.tables[table_id]
        if info.stage is Stage.PLAYING:
            self.count_game()
        self.set_table_state(table_id, TableState(turn=self.tables[table_id].turn + 1))
        self.set_table_info(replace(info, stage=Stage.LOBBY, paused_by=None))

    def count_game(self) -> None:
        self.room = replace(self.room, game_count=self.room.game_count + 1)

    def add_results(self, other: Evening) -> None:
        self.evening, self.past_evenings = merge_evening(self.evening, self.past_evenings, other)

    def advance_evening(self) -> None:
        """Begin a new evening if the current one has ended or is full."""
        previous = self.evening
        if previous.is_ended or len(previous.results) >= MAX_GAMES_PER_EVENING:
            self.evening = previous.create_next([evening.id for evening in self.past_evenings])
            self.add_results(previous)

    def add_chat(self, member: Member, text: str) -> ChatMessage:
        message = ChatMessage(self.next_chat_number, member.id, member.name, text)
        self.chat = (*self.chat, message)[-MAX_CHAT_HISTORY:]
        return message

    def renew_pin(self, rng: Random) -> None:
        """Replace the PIN and the invite link's pass."""
        previous_pin = self.pin
        while self.pin == previous_pin:
            self.pin = f"{rng.randrange(10_000):04}"
        self.link_pass = generate_hex(rng, 16)

    def renew_secrets(self, rng: Random) -> None:
        self.renew_pin(rng)
        if self.phone_pass:
            self.phone_pass = generate_hex(rng, 16)


def create_room_state(
    room_id: str,
    name: str,
    host: Member,
    options: TableOptions,
    levels: Levels,
    seat: int = 0,
    is_solo: bool = False,
    table_count: int = 1,
) -> RoomState:
    """Return a room in the lobby, with `host` in `seat` of the first table.

    `levels` and the bots' names run clockwise from that seat.
    """
    levels_from_host: tuple[Level | None, ...] = (levels[1], *levels)
    seats = [Seat(bot_name, level) for bot_name, level in zip(BOT_NAMES, levels_from_host, strict=True)]
    tables = []
    for table_id in range(table_count):
        seats[0] = replace(seats[0], member_id=host.id if host.is_person and table_id == 0 else None)
        seating = tuple(seats[-seat:] + seats[:-seat])
        tables.append(TableInfo(table_id, seating, seating, seating))
    room = Room(room_id, name, host.id, (host,), tuple(tables), options, is_solo=is_solo)
    return RoomState(room, Evening(room_id), (TableState(),) * table_count)
