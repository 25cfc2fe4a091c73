"""Policy for a disconnected client: where to dial, which host to follow, and when to offer a takeover."""

from net.client.effects import Dial, NetworkEnvironment, ProbeResult
from net.client.resume_state import ResumeState
from net.protocol.replies import ConnectionState

REDIAL_SECONDS = 0.5  # TCP's own retries back off too slowly to notice a restored link
HOST_GONE_SECONDS = 10.0
# How long another PC's copy must answer, while the host does not, before it is followed.
_FOLLOW_SECONDS = 0.9
_FOLLOW_BEHIND_SECONDS = 5.0  # if that copy has less progress
_SIGHTING_TIMEOUT_SECONDS = 3.0


class ReconnectPolicy:
    def __init__(
        self, environment: NetworkEnvironment, now: float, takeover_timeout: float = HOST_GONE_SECONDS
    ) -> None:
        self._environment = environment
        self.next_dial_at = now
        self.connection_state = ConnectionState.RECONNECTING
        self._takeover_offer_at = now + takeover_timeout
        self._sightings: dict[str, tuple[float, float]] = {}  # by host key: the first and latest times

    def list_dials(self, resume_state: ResumeState, now: float) -> list[Dial]:
        if now < self.next_dial_at:
            return []
        self.next_dial_at = now + REDIAL_SECONDS
        if not self._environment.has_route_to(resume_state.host.contact.addresses[0]):
            self.connection_state = ConnectionState.NO_NETWORK
            self._takeover_offer_at = now + HOST_GONE_SECONDS
        elif now >= self._takeover_offer_at:
            self.connection_state = ConnectionState.HOST_GONE
        else:
            self.connection_state = ConnectionState.RECONNECTING
        endpoints = (
            *resume_state.endpoints,
            *self._environment.get_advertised_endpoints(resume_state.room_id),
        )
        return [Dial(endpoint) for endpoint in dict.fromkeys(endpoints)]

    def should_follow(self, resume_state: ResumeState, probe: ProbeResult, now: float) -> bool:
        """Follow another PC's copy only after a delay, so that a brief outage does not move a guest there."""
        status = probe.status
        if not resume_state.is_trusted_host(probe.fingerprint, status):
            return False
        if status.host_key == resume_state.host.key:
            return True
        first_seen_at, last_seen_at = self._sightings.get(status.host_key, (now, now))
        if status.is_yielding or now - last_seen_at > _SIGHTING_TIMEOUT_SECONDS:
            first_seen_at = now
        self._sightings[status.host_key] = first_seen_at, now
        is_behind = status.standing.progress < resume_state.progress
        return now - first_seen_at >= (_FOLLOW_BEHIND_SECONDS if is_behind else _FOLLOW_SECONDS)
