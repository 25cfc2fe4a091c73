"""Messages from a client to a server. `Update.is_allowed` says which of them its reader may send now."""

from dataclasses import dataclass
from typing import Annotated

from engine.actions import Action
from engine.bots import Level
from net.protocol.bounds import (
    Count,
    Key,
    PinConfirmation,
    PinMessage,
    Portrait,
    SeatIndex,
    ShortId,
    UnsanitizedName,
    require_hex,
    require_length,
)
from net.protocol.evening import GameResult
from net.protocol.limits import MAX_CHAT_LENGTH, PROTOCOL_VERSION
from net.protocol.options import TableOptions
from net.protocol.pace import Pace
from net.protocol.people import Binding, Contact, DeviceKind, Signature, Vouchers


@dataclass(frozen=True, slots=True)
class Probe:
    """The first message. Its shape is the same in every version."""

    version: Count = PROTOCOL_VERSION


@dataclass(frozen=True, slots=True)
class Hello:
    """A PC asks to join. Its signatures are over the host's fingerprint, so no other host accepts them."""

    name: UnsanitizedName
    person_id: Key  # a claim, unless this device is already bound in the room
    device: Signature  # by the key of this player on this PC
    pc: Signature  # by the key that all players on this PC share
    contact: Contact | None
    vouchers: Vouchers = ()  # that some host of this room has admitted this device
    link_pass: Annotated[str, require_hex(32)] | None = None
    pin_opening: PinMessage | None = None  # the first message of the PIN exchange
    binding_serial: Count | None = None  # set on an automatic reconnection, which must not undo a revocation
    is_new_person: bool = False  # answers a `NameConflict` in advance
    watch: bool = False
    autoplay: Level | None = None
    pace: Pace = Pace.NORMAL

    @property
    def device_key(self) -> str:
        return self.device.signer


@dataclass(frozen=True, slots=True)
class PinProof:
    confirmation: PinConfirmation


@dataclass(frozen=True, slots=True)
class BrowserHello:
    """A phone or a TV asks to join. Only the host's own process sends it, after verifying the keys.

    With neither `name` nor `person_id`, the browser returns as the member that it is bound to.
    """

    device_key: str
    name: str
    device: DeviceKind = DeviceKind.PHONE
    phone_pass: str | None = None
    person_id: str | None = None  # a claim to be that person
    previous_key: str | None = None  # a key that this browser also holds. Its binding moves to `device_key`
    is_new_person: bool = False  # answers a `NameConflict` in advance
    watch: bool = False
    pace: Pace = Pace.NORMAL


@dataclass(frozen=True, slots=True)
class ResolveName:
    """The answer to a `NameConflict`."""

    is_same_person: bool


@dataclass(frozen=True, slots=True)
class Ping:
    """The heartbeat, sent in both directions."""


@dataclass(frozen=True, slots=True)
class Act:
    turn: Count  # from the Update that it answers, so a double click or a resend does nothing
    action: Action


@dataclass(frozen=True, slots=True)
class Claim:
    """Show your cards and take the rest of the tricks."""

    turn: Count


@dataclass(frozen=True, slots=True)
class Hurry:
    """Speed up the rest of a hand that only bots are still playing."""


@dataclass(frozen=True, slots=True)
class SkipHand:
    """Solo: go straight to the result of a hand that you sit out."""


@dataclass(frozen=True, slots=True)
class UsedHint:
    """Mark the record as hinted."""


@dataclass(frozen=True, slots=True)
class Undo:
    """Solo: go back to your last choice in this hand."""


@dataclass(frozen=True, slots=True)
class AskTakeBack:
    """Ask the other side for your card back, while nobody has played after it."""


@dataclass(frozen=True, slots=True)
class AnswerTakeBack:
    is_accepted: bool


@dataclass(frozen=True, slots=True)
class TakeSeat:
    """Between games: swap with the bot in `seat`. The host may swap with anyone."""

    seat: SeatIndex


@dataclass(frozen=True, slots=True)
class Watch:
    """Opt out of, or into, being seated. A game in play is finished first."""

    is_watching: bool


@dataclass(frozen=True, slots=True)
class Rename:
    name: UnsanitizedName


@dataclass(frozen=True, slots=True)
class SetPortrait:
    portrait: Portrait | None


@dataclass(frozen=True, slots=True)
class Say:
    text: Annotated[str, require_length(0, MAX_CHAT_LENGTH)]


@dataclass(frozen=True, slots=True)
class Pause:
    is_paused: bool


@dataclass(frozen=True, slots=True)
class StepAway:
    """Let a bot play for you. False also ends a stand-in, as any other request does."""

    is_away: bool


@dataclass(frozen=True, slots=True)
class SetPace:
    pace: Pace


@dataclass(frozen=True, slots=True)
class AddResult:
    """A result that the host lacks, from another copy of the room."""

    evening_id: ShortId
    result: GameResult


@dataclass(frozen=True, slots=True)
class AddBinding:
    """A newer binding than the host's, from another copy of the room."""

    binding: Binding


@dataclass(frozen=True, slots=True)
class FetchGame:
    """Ask for the `GameRecord` of a game that you played in."""

    result_id: ShortId


@dataclass(frozen=True, slots=True)
class Leave:
    """In a game the seat is held, and a bot stands in at once."""


@dataclass(frozen=True, slots=True)
class Start:
    """Start a game, from the lobby or after a game. This and the following requests are the host's."""


@dataclass(frozen=True, slots=True)
class ChangePartners:
    """Between games: rotate the next teams. Three requests give each player each partner."""


@dataclass(frozen=True, slots=True)
class BackToLobby:
    """After a game."""


@dataclass(frozen=True, slots=True)
class GiveUp:
    """End a game unfinished, and return to the lobby. Its scored hands stay in the record book."""


@dataclass(frozen=True, slots=True)
class EndEvening:
    """Return to the lobby with the evening's summary."""


@dataclass(frozen=True, slots=True)
class SetOptions:
    """During a game, all but the rules may change."""

    options: TableOptions


@dataclass(frozen=True, slots=True)
class SetLevel:
    seat: SeatIndex
    level: Level | None  # None: the default for that seat


@dataclass(frozen=True, slots=True)
class SetOpen:
    is_open: bool


@dataclass(frozen=True, slots=True)
class InvitePhones:
    is_invited: bool


@dataclass(frozen=True, slots=True)
class UseAsScreen:
    """Show only what is face up on the host's PC. The host plays on from a phone."""

    is_screen: bool


@dataclass(frozen=True, slots=True)
class ShowCodeOnScreens:
    """Show or hide the phones' code on every admitted TV."""

    is_shown: bool


@dataclass(frozen=True, slots=True)
class PutInSeat:
    """Swap `member_id` into `seat`. During a game it must be a bot's, and applies from the next deal."""

    member_id: Key
    seat: SeatIndex


@dataclass(frozen=True, slots=True)
class Nudge:
    member_id: Key


@dataclass(frozen=True, slots=True)
class StandIn:
    """Stop waiting for someone. A bot plays until they are back."""

    member_id: Key


@dataclass(frozen=True, slots=True)
class FreeSeat:
    """Release the seat of `member_id`. If they are still connected, they watch."""

    member_id: Key


@dataclass(frozen=True, slots=True)
class Remove:
    """Disconnect `member_id`, distrust their PC, and renew the PIN, the link and the phones' code."""

    member_id: Key


@dataclass(frozen=True, slots=True)
class Admit:
    request_id: Count
    is_approved: bool = True


@dataclass(frozen=True, slots=True)
class PassTable:
    """Move the room to the PC of `member_id` once no hand is in play. None cancels that."""

    member_id: Key | None


TurnRequest = Act | Claim | Hurry | SkipHand | UsedHint | Undo | AskTakeBack | AnswerTakeBack | Pause
OwnRequest = (
    TakeSeat
    | Watch
    | Rename
    | SetPortrait
    | Say
    | StepAway
    | SetPace
    | Leave
    | AddResult
    | AddBinding
    | FetchGame
)
GameRequest = Start | ChangePartners | BackToLobby | GiveUp | EndEvening | SetOptions | SetLevel | PassTable
PeopleRequest = (
    SetOpen
    | InvitePhones
    | UseAsScreen
    | ShowCodeOnScreens
    | PutInSeat
    | Nudge
    | StandIn
    | FreeSeat
    | Remove
    | Admit
)
MemberRequest = TurnRequest | OwnRequest | GameRequest | PeopleRequest
PlayerRequest = MemberRequest | ResolveName  # what a player can ask their own client to send
Request = Probe | Hello | PinProof | Ping | PlayerRequest
