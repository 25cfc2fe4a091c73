"""A client's view of the network, and the effects that it returns."""

from dataclasses import dataclass
from typing import Protocol

from net.client.resume_state import ResumeState
from net.protocol.address import Endpoint
from net.protocol.people import Contact
from net.protocol.replies import ConnectionState, Ended, GameRecord, HostAddress, PlayerMessage, Status
from net.protocol.requests import Request

PlayerReport = PlayerMessage | ConnectionState | Ended


class NetworkEnvironment(Protocol):
    """The system's latest information about this PC. No method blocks."""

    def list_addresses(self) -> tuple[str, ...]: ...
    def has_route_to(self, address: str) -> bool: ...
    def get_advertised_endpoints(self, room_id: str) -> list[Endpoint]: ...
    def get_wall_time(self) -> float: ...


@dataclass(frozen=True, eq=False)
class ProbeResult:
    """A server's `Status`, on a connection that is still open. No secret has been sent on it."""

    endpoint: Endpoint
    fingerprint: str
    status: Status

    @property
    def host(self) -> HostAddress:
        address, port = self.endpoint
        return HostAddress(self.status.host_key, Contact(self.fingerprint, (address,), port))


@dataclass(frozen=True)
class Dial:
    """Connect and probe, and pass the result to `Participant.handle_probe_result`."""

    endpoint: Endpoint


@dataclass(frozen=True)
class Transmit:
    connection: ProbeResult
    request: Request


@dataclass(frozen=True)
class Disconnect:
    connection: ProbeResult


@dataclass(frozen=True)
class ReportToPlayer:
    """Deliver `report` to this PC's player. `Ended` is the last."""

    report: PlayerReport


@dataclass(frozen=True)
class SaveResumeState:
    """Store `resume_state`, and add its scored hands and results to the record book."""

    resume_state: ResumeState


@dataclass(frozen=True)
class DeleteResumeState:
    resume_state: ResumeState


@dataclass(frozen=True)
class SaveGame:
    """Add to the record book a game of `person_id` that this PC missed."""

    game: GameRecord
    person_id: str


ClientEffect = Dial | Transmit | Disconnect | ReportToPlayer | SaveResumeState | DeleteResumeState | SaveGame
