"""A host's search for another copy of its room that outranks its own. `Status.compute_rank` is the rule.

Ranks change as people come and go, so two copies could each see the other as higher, and both close. To
prevent that, a copy first marks itself as yielding and then probes again. It is demoted only if the other
still outranks it and has no such mark.
"""

from net.client.effects import ClientEffect, Dial, Disconnect, NetworkEnvironment, ProbeResult, Transmit
from net.failover.takeover import build_host_resume_state
from net.protocol.replies import Reply, Status
from net.protocol.requests import Probe
from net.server.room_server import RoomServer

_DIAL_INTERVAL_SECONDS = 1.0
_CONFIRM_TIMEOUT_SECONDS = 2.0


class HostElection:
    """Its methods append to `effects`."""

    def __init__(self, server: RoomServer, environment: NetworkEnvironment, now: float) -> None:
        self._server = server
        self._environment = environment
        self.effects: list[ClientEffect] = []
        self.winner: ProbeResult | None = None
        self.wake_at = now
        self._candidate: ProbeResult | None = None  # it has been sent the second probe

    def tick(self, now: float) -> None:
        if now < self.wake_at:
            return
        self.cancel_confirmation()
        self.wake_at = now + _DIAL_INTERVAL_SECONDS
        endpoints = (
            endpoint for pc in self._server.missing_pcs if pc.contact for endpoint in pc.contact.endpoints
        )
        advertised = self._environment.get_advertised_endpoints(self._server.state.room.id)
        self.effects += map(Dial, dict.fromkeys((*endpoints, *advertised)))

    def handle_probe_result(self, probe: ProbeResult, now: float) -> None:
        if self._candidate or not self._is_outranked(probe.fingerprint, probe.status, now):
            self.effects.append(Disconnect(probe))
            return
        self._candidate = probe
        self._server.is_yielding = True
        self.wake_at = now + _CONFIRM_TIMEOUT_SECONDS
        self.effects.append(Transmit(probe, Probe()))

    def receive_reply(self, probe: ProbeResult, reply: Reply, now: float) -> None:
        if probe is self._candidate:
            if isinstance(reply, Status) and self._is_outranked(probe.fingerprint, reply, now):
                self.winner = ProbeResult(probe.endpoint, probe.fingerprint, reply)
            self.cancel_confirmation()
            self.wake_at = now + _DIAL_INTERVAL_SECONDS

    def cancel_confirmation(self) -> None:
        if self._candidate:
            self.effects.append(Disconnect(self._candidate))
        self._candidate = None
        self._server.is_yielding = False

    def _is_outranked(self, fingerprint: str, status: Status, now: float) -> bool:
        return (
            not status.is_yielding
            and status.is_preferred_to(self._server.build_status(now))
            and build_host_resume_state(self._server).is_trusted_host(fingerprint, status)
        )
