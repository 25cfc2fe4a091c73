"""A server's connections. A member may have none, and the host may have two: a screen and a phone."""

from dataclasses import dataclass, field
from enum import Enum, auto

from net.protocol import limits
from net.protocol.pace import Pace
from net.protocol.people import DeviceKind, Member, Signature
from net.protocol.requests import BrowserHello, Hello
from net.protocol.room import TableId
from net.server.rate_limiter import RateLimiter
from net.server.state import RoomState

LOCAL = 0  # the peer id of the host's own window, which is connected in memory


class PeerStage(Enum):
    HANDSHAKE = auto()
    PIN_EXCHANGE = auto()
    PIN_RATE_LIMITED = auto()  # until a PIN attempt is free, or the host approves
    AWAITING_NAME = auto()  # the answer to a `NameConflict`
    AWAITING_APPROVAL = auto()
    ADMITTED = auto()


def create_message_limiter() -> RateLimiter:
    return RateLimiter(limits.MESSAGE_BURST, 1 / limits.MESSAGES_PER_SECOND)


@dataclass(eq=False)
class Peer:
    id: int
    address: str
    step_started_at: float  # when the server began to wait for the next handshake message
    last_heard_at: float
    stage: PeerStage = PeerStage.HANDSHAKE
    version: int | None = None
    hello: Hello | BrowserHello | None = None
    pin_confirmation: bytes = b""  # expected in the stage PIN_EXCHANGE
    claimed_id: str | None = None  # the person in question while a name or an approval is awaited
    member_id: str | None = None  # set on admission
    device: DeviceKind = DeviceKind.PC
    pace: Pace = Pace.NORMAL
    vouchers: tuple[Signature, ...] = ()
    needs_update: bool = False  # even if nothing has changed for the others
    limiter: RateLimiter = field(default_factory=create_message_limiter)

    @property
    def has_heartbeat(self) -> bool:
        return self.stage not in (PeerStage.HANDSHAKE, PeerStage.PIN_EXCHANGE)

    @property
    def expires_at(self) -> float:
        if self.has_heartbeat:
            return self.last_heard_at + limits.IDLE_TIMEOUT_SECONDS
        return self.step_started_at + limits.HANDSHAKE_TIMEOUT_SECONDS


class Peers:
    def __init__(self, state: RoomState) -> None:
        self._state = state
        self.by_id: dict[int, Peer] = {}
        self.is_code_on_screens = not state.room.removed_keys  # not stored

    @property
    def remote(self) -> list[Peer]:
        return [peer for peer in self.by_id.values() if peer.id != LOCAL]

    @property
    def admitted(self) -> list[Peer]:
        return [peer for peer in self.by_id.values() if peer.member_id]

    @property
    def approvable(self) -> list[Peer]:
        """The peers that the host is asked about."""
        return self.list_in_stage(PeerStage.PIN_RATE_LIMITED, PeerStage.AWAITING_APPROVAL)

    def list_in_stage(self, *stages: PeerStage) -> list[Peer]:
        return [peer for peer in self.by_id.values() if peer.stage in stages]

    def list_of_member(self, member_id: str) -> list[Peer]:
        return [peer for peer in self.by_id.values() if peer.member_id == member_id]

    def is_screen(self, peer: Peer) -> bool:
        if peer.id == LOCAL:
            return self._state.room.host.device is not DeviceKind.PC
        return peer.device is DeviceKind.SCREEN

    def find_own_peer(self, member: Member) -> Peer | None:
        """Return the connection of `member`'s own device, which for a person is never a shared screen."""
        peers = self.list_of_member(member.id)
        return next((peer for peer in peers if self.is_screen(peer) != member.is_person), None)

    def get_table_id(self, peer: Peer) -> TableId:
        """Return the id of the table that `peer` sees."""
        return self._state.room.get_table_of(peer.member_id).id

    def get_pace(self, member_id: str | None) -> Pace:
        peers = self.list_of_member(member_id) if member_id else []
        return peers[0].pace if peers else Pace.NORMAL
