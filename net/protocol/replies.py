"""Messages from a server to its clients."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, NamedTuple, get_args

from engine.board import HAND_SIZE, get_left_seat
from engine.cards import Card
from engine.events import Event
from engine.record import Record
from engine.view import PublicView, View
from net.protocol import limits
from net.protocol.bounds import (
    LOCAL_ONLY,
    Bound,
    Count,
    Key,
    Name,
    PinConfirmation,
    PinMessage,
    RoomName,
    SeatIndex,
    Sentence,
    ShortId,
    require_hex,
    require_length,
    require_range,
    require_text,
)
from net.protocol.evening import Evening, GameResult, PastEvenings
from net.protocol.notifications import Notification, NotificationKind, Rejection
from net.protocol.people import Contact, DeviceKind, Member, Person, Vouchers
from net.protocol.requests import MemberRequest, Ping
from net.protocol.room import Occupant, Room, Stage, TableId, TableInfo
from net.protocol.standing import Progress, Standing, count_votes

_REQUEST_NAMES = frozenset(request_type.__name__ for request_type in get_args(MemberRequest))
_RequestNames = Annotated[
    tuple[Annotated[str, Bound("a request's class name", _REQUEST_NAMES.__contains__)], ...],
    require_length(0, len(_REQUEST_NAMES)),
]
_Proof = Annotated[str, require_hex(128, may_be_empty=True)]
_Clock = Annotated[float, Bound("from 0 to 3600 seconds", lambda seconds: 0 <= seconds <= 3600)]


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The public state from which another PC can continue one table's game."""

    table_id: TableId
    record: Record  # scored hands only
    dealer: SeatIndex  # of the hand in play, or else of the next


Checkpoints = Annotated[tuple[Checkpoint, ...], require_length(0, limits.MAX_TABLES)]


def get_progress(room: Room, checkpoints: tuple[Checkpoint, ...]) -> Progress:
    in_play = (entry for entry in checkpoints if room.tables[entry.table_id].stage is Stage.PLAYING)
    return room.game_count, sum(len(checkpoint.record.deals) for checkpoint in in_play)


class Rank(NamedTuple):
    is_current: bool
    vote_count: int
    progress: Progress
    move_count: int
    generation: int
    host_key: str


@dataclass(frozen=True, slots=True)
class Status:
    """The reply to a `Probe`. Every version reads the first six fields, so their names cannot change."""

    table_id: ShortId  # `Room.id`
    generation: Count
    host_key: Key  # the host's `signing_key`
    name: RoomName
    open_seats: Annotated[int, require_range(range(5))]
    needs_pin: bool
    proof: _Proof = ""  # that the holder of `host_key` serves this room under this certificate
    vouchers: Vouchers = ()  # that an earlier host admitted this one
    standing: Standing = field(default_factory=Standing)
    is_yielding: bool = False  # it is about to close, so no client should move to it

    def compute_rank(self, other: "Status") -> Rank:
        """Rank this copy against `other`, which has the same id. The lower of the two is demoted."""
        standing = self.standing
        return Rank(
            not standing.is_superseded(other.host_key, other.standing.progress),
            count_votes(standing.list_voters(other.host_key), other.standing.list_voters(self.host_key)),
            standing.progress,
            standing.move_count,
            self.generation,
            self.host_key,
        )

    def is_preferred_to(self, other: "Status") -> bool:
        return self.compute_rank(other) > other.compute_rank(self)


@dataclass(frozen=True, slots=True)
class PinChallenge:
    answer: PinMessage
    confirmation: PinConfirmation


@dataclass(frozen=True, slots=True)
class NameConflict:
    """The joining peer's name belongs to `person`. It is admitted after it sends `ResolveName`."""

    person: Person


class RunOutReason(StrEnum):
    CLAIMED = "claimed"
    SETTLED = "settled"  # the hand's points cannot change
    SKIPPED = "skipped"  # the remaining moves have no delay


@dataclass(frozen=True, slots=True)
class RunOut:
    """The table is playing the rest of this hand automatically."""

    reason: RunOutReason
    seat: SeatIndex | None = None  # that claimed
    cards: Annotated[tuple[Card, ...], require_length(0, HAND_SIZE)] = ()  # revealed, in playing order


@dataclass(frozen=True, slots=True)
class TakeBack:
    """`seat` has asked for `card` back. The game waits for the other side's answer."""

    seat: SeatIndex
    card: Card


@dataclass(frozen=True, slots=True)
class JoinRequest:
    """A peer that awaits the host's approval: a rate-limited PC, a screen, or a claim to be a person."""

    id: int
    name: str
    address: str
    device: DeviceKind = DeviceKind.PC
    person_id: str | None = None  # the member that it claims to be


@dataclass(frozen=True, slots=True)
class JoinInfo:
    """The room's credentials and addresses. They never leave the host's PC."""

    pin: str | None  # None if the room is open
    addresses: tuple[str, ...]  # each with its port
    link: str
    phone_pass: str | None = None  # None until phones are invited
    phone_address: str | None = None  # with its port, once phones are served
    is_code_on_screens: bool = True

    @property
    def phone_url(self) -> str | None:
        return self.phone_address and f"http://{self.phone_address}/?pass={self.phone_pass}"

    @property
    def screen_address(self) -> str | None:
        """An address short enough to type on a TV. Opening it needs the host's approval."""
        return self.phone_address and f"{self.phone_address}/tv"

    @property
    def watch_url(self) -> str | None:
        """`screen_address` with the pass, which needs no approval."""
        return self.phone_address and f"http://{self.screen_address}?pass={self.phone_pass}"


@dataclass(frozen=True, slots=True)
class Update:
    """Everything that its reader may know. `events` animate the way to `view`, which is authoritative."""

    # The room. A change here is sent to every member.
    room: Room
    member_id: Key  # the reader's
    evening: Evening = field(default_factory=Evening)
    past_evenings: PastEvenings = ()  # for PCs that missed their results
    allowed: _RequestNames = ()  # class names of requests
    is_screen: Annotated[bool, LOCAL_ONLY] = False  # everyone in the room can read this display
    join_requests: Annotated[tuple[JoinRequest, ...], LOCAL_ONLY] = ()  # for the host
    join_info: Annotated[JoinInfo | None, LOCAL_ONLY] = None
    phone_url: Annotated[str | None, LOCAL_ONLY] = None  # for a TV to display, unless the host hides it
    vouchers: Vouchers = ()  # the reader's, for another host of this room
    other_checkpoints: Checkpoints = ()  # of the tables that a PC does not see

    # The reader's table. A change here is sent only to those who see that table.
    seat: SeatIndex | None = None  # whose cards are in `view`; None for a watcher or a screen
    turn: Count = 0
    view: View | PublicView | None = None  # None in the lobby, and while reconnecting
    events: Annotated[tuple[Event, ...], require_length(0, 8)] = ()
    clock: _Clock | None = None  # seconds until a bot plays this turn, including the animation allowance
    is_hurried: bool = False  # animate the rest of this hand at `HURRIED_SCALE`
    run_out: RunOut | None = None
    take_back: TakeBack | None = None
    record: Record | None = None  # the scored hands; None in the lobby
    has_begun: bool = False  # a person has moved, or a hand is scored. Until then the game is not stored

    def is_allowed(self, request: type[MemberRequest]) -> bool:
        return request.__name__ in self.allowed

    @property
    def table(self) -> TableInfo:
        return self.room.get_table_of(self.member_id)

    @property
    def seats(self) -> tuple[Occupant, ...]:
        return self.room.get_occupants(self.table.seating)

    @property
    def next_seats(self) -> tuple[Occupant, ...]:
        return self.room.get_occupants(self.table.next_seating)

    @property
    def result(self) -> GameResult | None:
        """The result of the game at the reader's table, once it is over."""
        if self.table.stage is not Stage.OVER or self.view is None:
            return None
        ending = (self.table.game_id, self.view.score)
        return next((entry for entry in self.evening.results if (entry.game_id, entry.score) == ending), None)

    @property
    def checkpoints(self) -> tuple[Checkpoint, ...]:
        """One for each table that is not in the lobby."""
        if self.view is None or self.record is None:
            return self.other_checkpoints
        board = self.view.board
        dealer = get_left_seat(board.dealer) if board.is_over else board.dealer
        return Checkpoint(self.table.id, self.record, dealer), *self.other_checkpoints

    @property
    def me(self) -> Member:
        member = self.room.get_member(self.member_id)
        assert member
        return member

    @property
    def is_host(self) -> bool:
        return self.member_id == self.room.host_id

    @property
    def own_view(self) -> View | None:
        return self.view if isinstance(self.view, View) else None


@dataclass(frozen=True, slots=True)
class GameRecord:
    """The reply to `FetchGame`."""

    result: GameResult
    record: Record


@dataclass(frozen=True, slots=True)
class ChatMessage:
    number: Count  # increases with each message
    member_id: Key
    name: Name
    text: Annotated[str, require_text(limits.MAX_CHAT_LENGTH)]


class ConnectionState(StrEnum):
    """The state of a client's connection. It is reported locally and never sent."""

    CONNECTING = "connecting"
    CONNECTED = "connected"
    RECONNECTING = "reconnecting"
    NO_NETWORK = "no_network"  # this PC has none, so no takeover is offered
    HOST_GONE = "host_gone"  # reconnection continues, and a takeover is offered


class Cause(StrEnum):
    NEEDS_PIN = "needs_pin"
    WRONG_PIN = "wrong_pin"
    FULL = "full"
    VERSION = "version"
    REMOVED = "removed"
    REFUSED = "refused"  # a join request was declined or invalid
    REPLACED = "replaced"  # the person's cards are on another connection or device
    PROTOCOL_VIOLATION = "protocol_violation"
    CLOSED = "closed"  # the host left
    REUNITED = "reunited"  # this copy of a forked room lost the election
    PASSED_ON = "passed_on"  # the host passed the room to another PC
    UNREACHABLE = "unreachable"
    BAD_ADDRESS = "bad_address"
    IMPOSTOR = "impostor"
    STORAGE = "storage"
    CANNOT_HOST = "cannot_host"
    NOTHING_TO_RESUME = "nothing_to_resume"
    UNEXPECTED = "unexpected"


@dataclass(frozen=True, slots=True)
class HostAddress:
    key: Key  # the host's `signing_key`
    contact: Contact


@dataclass(frozen=True, slots=True)
class Ended:
    """The final message on a connection."""

    cause: Cause
    text: Sentence = ""  # on the wire, only for `Cause.VERSION`: another version cannot format `detail`
    next_host: HostAddress | None = None  # where the room is now
    detail: Notification | None = None
    # The name and address of each room that fits what the player typed, if more than one does.
    matching_rooms: Annotated[tuple[tuple[str, str], ...], LOCAL_ONLY] = ()


def create_ending(cause: Cause, kind: NotificationKind, name: str = "", value: str = "") -> Ended:
    return Ended(cause, detail=Notification(kind, name, value))


WRONG_PIN = create_ending(Cause.WRONG_PIN, NotificationKind.PIN_INCORRECT)

PlayerMessage = Update | ChatMessage | Notification | Rejection | NameConflict
Reply = Status | PinChallenge | PlayerMessage | GameRecord | Ended | Ping
