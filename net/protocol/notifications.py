"""Typed messages for players. Only the presenter turns them into text."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.actions import Action
from net.protocol.bounds import Name, Sentence


class NotificationKind(StrEnum):
    """`Notification.name` is the person concerned, unless a comment says otherwise."""

    # Events in the room.
    JOINED = auto()
    RETURNED = auto()
    LEFT = auto()
    RENAMED = auto()  # `value` is the new name
    MEMBER_REMOVED = auto()
    CONNECTION_LOST = auto()
    PHONE_ASLEEP = auto()
    STAND_IN_STARTED = auto()
    TURN_TIMED_OUT = auto()
    TAKE_BACK_ACCEPTED = auto()
    TAKE_BACK_DECLINED = auto()
    GAME_GIVEN_UP = auto()
    NUDGE_RECEIVED = auto()  # `name` is the host
    NUDGE_SENT = auto()
    PASS_CANCELLED = auto()

    # For the host: a peer was refused. `name` may be empty, and `value` is the peer's address.
    REFUSED_ROOM_FULL = auto()
    REFUSED_WRONG_PIN = auto()
    REFUSED_VERSION = auto()
    REFUSED_REMOVED = auto()
    REFUSED_STALE_CODE = auto()

    # For a peer that is waiting to be admitted.
    PIN_RATE_LIMITED = auto()
    AWAITING_SCREEN_APPROVAL = auto()
    AWAITING_CLAIM_APPROVAL = auto()

    # Failover. `name` is the new host, and is empty if it is unknown.
    TAKEN_OVER = auto()
    TAKEN_OVER_WITH_REDEAL = auto()
    HOST_CHANGED = auto()
    MERGED_BY_VOTES = auto()
    MERGED_BY_PROGRESS = auto()
    PASSED_ON = auto()  # `value` is the previous host
    REOPENED_HERE = auto()

    # From this PC's own client.
    HOST_LEFT_MID_GAME = auto()
    HOST_OPENED_OTHER_ROOM = auto()
    CHAT_NOT_SENT = auto()
    VERSION_MISMATCH = auto()  # `value` is the sentence that the other version sent

    # From this PC's own session. All but the first are details of `Ended`.
    GUEST_STORAGE_FAILED = auto()  # `value` is the message of the StorageError
    NO_SOLO_GAME_SAVED = auto()
    NO_HOSTED_GAME_SAVED = auto()
    DAILY_DEALS_LOCKED = auto()  # by another process

    # Details of `Ended`.
    PIN_REQUIRED = auto()
    LINK_EXPIRED = auto()
    PIN_INCORRECT = auto()
    ROOM_FULL = auto()
    PC_REMOVED = auto()
    BROWSER_REMOVED = auto()
    PHONES_DISABLED = auto()
    CODE_EXPIRED = auto()
    NAME_BLANK = auto()
    PERSON_UNKNOWN = auto()
    JOIN_DECLINED = auto()
    TOO_MANY_JOIN_REQUESTS = auto()
    CONNECTION_REPLACED = auto()  # by a newer connection from the same device
    DEVICE_REVOKED = auto()  # the person has moved to another device
    ROOM_CLOSED = auto()
    NO_LONGER_HOSTED_HERE = auto()
    HOST_STOPPED_ANSWERING = auto()
    PROTOCOL_VIOLATION = auto()  # `value` is the technical description

    # Details of a `NetError` that this PC detects by itself. `value` is the text, address or port at fault.
    TARGET_TOO_LONG = auto()
    SCHEME_UNKNOWN = auto()
    ADDRESS_AMBIGUOUS = auto()
    ADDRESS_MALFORMED = auto()
    PORT_MALFORMED = auto()
    LINK_INCOMPLETE = auto()
    LINK_AMBIGUOUS = auto()
    PIN_MALFORMED = auto()
    HOST_NAME_UNKNOWN = auto()
    CONNECTION_REFUSED = auto()
    CONNECTION_FAILED = auto()
    HOST_NOT_AUTHENTIC = auto()
    NO_ROOM_FOUND = auto()
    ROOM_NAME_UNKNOWN = auto()
    ROOM_NO_LONGER_OPEN = auto()
    PORT_IN_USE = auto()
    PORT_DENIED = auto()
    INTERFACE_UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Notification:
    kind: NotificationKind
    name: Name = ""
    value: Sentence = ""


class RejectionReason(StrEnum):
    NO_GAME = auto()
    NOT_SEATED = auto()
    PAUSED = auto()
    TAKE_BACK_PENDING = auto()
    NOT_YOUR_TURN = auto()
    HAND_PLAYS_ITSELF = auto()
    STEPPED_AWAY = auto()
    STALE_TURN = auto()
    ILLEGAL_MOVE = auto()
    CLAIM_UNCERTAIN = auto()
    PEOPLE_STILL_PLAYING = auto()
    CANNOT_HURRY = auto()
    CANNOT_SKIP = auto()
    HINTS_DISABLED = auto()
    CANNOT_UNDO = auto()
    TAKE_BACK_TOO_LATE = auto()
    NOT_AN_OPPONENT = auto()
    NOT_A_PERSON = auto()
    SOLO_TABLE = auto()
    SEATS_LOCKED = auto()
    SEAT_TAKEN = auto()
    PC_ONLY = auto()
    HOST_CANNOT_LEAVE = auto()
    HOST_ONLY = auto()
    HOST_PC_ONLY = auto()
    GUEST_ONLY = auto()
    GAME_IN_PLAY = auto()
    NO_RESULTS = auto()
    HEADLESS_HOST = auto()
    NAME_BLANK = auto()
    RULES_LOCKED = auto()
    CANNOT_HOST = auto()
    NOT_A_PLAYER = auto()
    BOT_SEAT_ONLY = auto()
    NOT_CONNECTED = auto()
    MEMBER_UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Rejection:
    """The server refused a request."""

    reason: RejectionReason
    action: Action | None = None  # for ILLEGAL_MOVE
