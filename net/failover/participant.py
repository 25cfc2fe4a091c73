"""One PC in a network room, as its host or as a guest, and each transition between the two."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from engine.actions import Action
from net.client.client import Client, ClientOutcome, Credentials, Profile, describe_takeover
from net.client.effects import Disconnect, NetworkEnvironment, ProbeResult, ReportToPlayer, SaveResumeState
from net.client.resume_state import ResumeState
from net.failover.effects import CloseRoom, DeleteRoom, Effect, Listen, StopListening
from net.failover.election import HostElection
from net.failover.takeover import build_host_resume_state, build_takeover_state
from net.protocol.errors import WireError
from net.protocol.limits import IDLE_TIMEOUT_SECONDS
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.people import Contact, DeviceKind, Presence
from net.protocol.replies import (
    Cause,
    ChatMessage,
    Checkpoint,
    ConnectionState,
    Ended,
    HostAddress,
    Reply,
    create_ending,
)
from net.protocol.requests import PlayerRequest, SetPace
from net.protocol.room import TableId
from net.server.effects import Send, ServerEffect
from net.server.peers import LOCAL
from net.server.record_book import RecordBook
from net.server.room_server import RoomServer
from net.server.state import RoomState

_logger = logging.getLogger(__name__)

_ADDRESS_POLL_SECONDS = 1.0


@dataclass(frozen=True)
class _Opening:
    """The role of a host that is waiting for its port."""

    state: RoomState
    redeals: tuple[Checkpoint, ...] = ()
    notification: Notification | None = None
    was_passed: bool = False
    is_resumed: bool = False


@dataclass
class _Hosting:
    server: RoomServer
    election: HostElection
    last_step_at: float
    last_step_wall_time: float
    next_address_poll_at: float = 0.0


class Participant:
    def __init__(
        self, profile: Profile, environment: NetworkEnvironment, rng: Random, record_book: RecordBook
    ) -> None:
        self._profile = profile
        self._environment = environment
        self._rng = rng
        self._record_book = record_book
        self._role: Client | _Opening | _Hosting | None = None
        self._own_copy: RoomServer | None = None  # saved from hosting the room in which this PC is a guest
        self._effects: list[Effect] = []
        self._reported_chat: set[ChatMessage] = set()

    @property
    def server(self) -> RoomServer | None:
        return self._role.server if isinstance(self._role, _Hosting) else None

    @property
    def _client(self) -> Client | None:
        return self._role if isinstance(self._role, Client) else None

    @property
    def _dialler(self) -> Client | HostElection | None:
        return self._role.election if isinstance(self._role, _Hosting) else self._client

    def start_hosting(self, state: RoomState, port: int, now: float) -> list[Effect]:
        self._open_room(_Opening(state, is_resumed=state.room.host.contact is not None), port)
        return self._finish_step(now)

    def handle_listening(self, port: int, now: float) -> list[Effect]:
        opening = self._role
        profile = self._profile
        environment = self._environment
        assert isinstance(opening, _Opening) and profile.fingerprint
        state = opening.state
        state.set_room(replace(state.room, is_unattended=profile.is_unattended))
        contact = Contact(profile.fingerprint, environment.list_addresses(), port)
        state.set_member(replace(state.room.host, contact=contact, autoplay=profile.autoplay))
        if state.room.host.device is DeviceKind.PC:
            state.set_presence(state.room.host_id, Presence.HERE)
        server = RoomServer(state, self._rng, now, self._record_book, get_wall_time=environment.get_wall_time)
        self._role = _Hosting(
            server, HostElection(server, environment, now), now, environment.get_wall_time()
        )
        _logger.info("Hosting room %s, generation %d, on port %d", state.room.id, state.room.generation, port)
        if opening.is_resumed:
            server.handle_stop(0.0)
        self._effects += server.open_room(profile.pace, now, opening.redeals, opening.was_passed)
        if opening.notification:
            self._effects += (ReportToPlayer(ConnectionState.CONNECTED), ReportToPlayer(opening.notification))
        return self.tick(now)

    def join_room(
        self,
        resume_state: ResumeState,
        probe: ProbeResult | None,
        credentials: Credentials,
        now: float,
        own_copy: RoomServer | None = None,
    ) -> list[Effect]:
        """Join the host of `probe`, or search for the room. `own_copy` is what this PC saved as its host."""
        self._own_copy = own_copy
        client = self._create_client(resume_state, now)
        client.join_room(probe, credentials, now)
        return self._finish_step(now) if client.outcome else self.tick(now)

    def send_request(self, request: PlayerRequest, now: float) -> list[Effect]:
        """Send a request of this PC's own player."""
        if isinstance(request, SetPace):
            self._profile.pace = request.pace
        if self._client:
            self._client.send_request(request)
        return self.call_server(lambda server: server.receive_request(LOCAL, request, now), now)

    def take_over(self, now: float) -> list[Effect]:
        if self._client and self._client.is_takeover_offered:
            self._promote_guest(self._client)
        return self._finish_step(now)

    def leave_room(self, now: float) -> list[Effect]:
        if self._client:
            self._client.leave_room()
        elif server := self.server:
            self._stop_hosting(create_ending(Cause.CLOSED, NotificationKind.ROOM_CLOSED))
            if not server.state.room.is_playing:
                if server.state.room.generation:  # another copy may still be playing
                    self._effects.append(SaveResumeState(build_host_resume_state(server)))
                self._effects.append(CloseRoom(server.state))
        effects = self._finish_step(now)
        self._role = None
        return effects

    def call_server(self, step: Callable[[RoomServer], list[ServerEffect]], now: float) -> list[Effect]:
        """Run `step` on the server, if this PC is the host."""
        self._detect_suspend(now)
        if self.server:
            self._effects += step(self.server)
        return self._finish_step(now)

    def apply_bot_move(self, table_id: TableId, turn: int, action: Action, now: float) -> list[Effect]:
        return self.call_server(lambda server: server.apply_bot_move(table_id, turn, action, now), now)

    def handle_probe_result(self, probe: ProbeResult, now: float) -> list[Effect]:
        self._detect_suspend(now)
        if self._dialler:
            self._dialler.handle_probe_result(probe, now)
        else:
            self._effects.append(Disconnect(probe))
        return self._finish_step(now)

    def handle_refusal(self, ended: Ended, now: float) -> list[Effect]:
        if self._client and ended.cause is Cause.VERSION:
            self._client.handle_version_mismatch(ended)
        return self._finish_step(now)

    def receive_reply(self, probe: ProbeResult, reply: Reply, now: float) -> list[Effect]:
        self._detect_suspend(now)
        if self._dialler:
            self._dialler.receive_reply(probe, reply, now)
        return self._finish_step(now)

    def handle_connection_lost(
        self, probe: ProbeResult, now: float, error: WireError | None = None
    ) -> list[Effect]:
        if self._client:
            self._client.handle_connection_lost(probe, now, error)
        return self._finish_step(now)

    @property
    def wake_at(self) -> float | None:
        role = self._role
        if isinstance(role, _Hosting):
            times = (role.server.wake_at, role.election.wake_at, role.next_address_poll_at)
            return min(time for time in times if time is not None)
        return self._client.wake_at if self._client else None

    def tick(self, now: float) -> list[Effect]:
        self._detect_suspend(now)
        role = self._role
        if isinstance(role, Client):
            role.tick(now)
        elif isinstance(role, _Hosting):
            role.election.tick(now)
            if now < role.next_address_poll_at:
                self._effects += role.server.tick(now)
            else:
                role.next_address_poll_at = now + _ADDRESS_POLL_SECONDS
                self._effects += role.server.set_addresses(self._environment.list_addresses(), now)
        return self._finish_step(now)

    def _detect_suspend(self, now: float) -> None:
        """A host steps every second, so a longer gap is a suspend.

        The wall clock is compared too, because the monotonic clock stops during one on Linux and macOS.
        """
        role = self._role
        if not isinstance(role, _Hosting):
            return
        wall_time = self._environment.get_wall_time()
        monotonic_gap = now - role.last_step_at
        gap = max(monotonic_gap, wall_time - role.last_step_wall_time)
        role.last_step_at = now
        role.last_step_wall_time = wall_time
        if gap > IDLE_TIMEOUT_SECONDS:
            _logger.info("The host was suspended for %.0f s", gap)
            role.server.handle_stop(gap - monotonic_gap)

    def _finish_step(self, now: float) -> list[Effect]:
        """Change role if the last step requires it, and return the queued effects."""
        self._collect_effects()
        role = self._role
        if isinstance(role, Client):
            self._delete_superseded_copy(role)
            if role.outcome is ClientOutcome.ENDED:
                self._role = None
            elif role.outcome:
                self._promote_guest(role)
        elif isinstance(role, _Hosting):
            server = role.server
            if winner := role.election.winner:
                self._demote_host(server, _describe_election(server, winner, now), now)
            elif (successor := server.successor) and successor.contact and successor.signing_key:
                detail = Notification(NotificationKind.PASSED_ON, successor.name, server.state.room.host.name)
                next_host = HostAddress(successor.signing_key, successor.contact)
                self._demote_host(server, Ended(Cause.PASSED_ON, next_host=next_host, detail=detail), now)
        effects = [effect for effect in self._effects if not self._is_repeated_chat(effect)]
        self._effects = []
        return effects

    def _is_repeated_chat(self, effect: Effect) -> bool:
        """Every server sends its recent chat to each arrival, its own host included."""
        match effect:
            case ReportToPlayer(ChatMessage() as message):
                pass
            case Send(peer, ChatMessage() as message) if peer == LOCAL:
                pass
            case _:
                return False
        is_repeated = message in self._reported_chat
        self._reported_chat.add(message)
        return is_repeated

    def _collect_effects(self) -> None:
        if dialler := self._dialler:
            self._effects += dialler.effects
            dialler.effects.clear()

    def _open_room(self, opening: _Opening, port: int) -> None:
        self._role = opening
        self._effects.append(Listen(opening.state.room.id, opening.state.room.name, port))

    def _create_client(self, resume_state: ResumeState, now: float) -> Client:
        self._role = Client(resume_state, self._profile, self._environment, self._record_book, self._rng, now)
        return self._role

    def _promote_guest(self, client: Client) -> None:
        client.close_connection()
        self._collect_effects()
        resume_state = client.resume_state
        own_copy = self._own_copy
        self._own_copy = None
        _logger.info("Taking over room %s, with client outcome %s", resume_state.room_id, client.outcome)
        if own_copy and resume_state.room is own_copy.state.room:  # it has the hand in play too
            opening = _Opening(
                own_copy.state, (), Notification(NotificationKind.REOPENED_HERE), is_resumed=True
            )
        else:
            was_passed = client.outcome is ClientOutcome.PASSED_HERE
            state = build_takeover_state(resume_state, self._rng, was_passed)
            notification = client.move_notification if was_passed else describe_takeover(state.room)
            opening = _Opening(state, resume_state.checkpoints, notification, was_passed)
        self._open_room(opening, resume_state.own_port)

    def _delete_superseded_copy(self, client: Client) -> None:
        own_copy = self._own_copy
        if own_copy and client.is_admitted and client.resume_state.progress >= own_copy.progress:
            self._effects.append(DeleteRoom(own_copy.state))
            self._own_copy = None

    def _demote_host(self, server: RoomServer, ended: Ended, now: float) -> None:
        """Send the guests to `ended.next_host`, and follow them."""
        assert ended.next_host
        _logger.info("Room %s moves to host %.8s: %s", server.state.room.id, ended.next_host.key, ended.cause)
        self._stop_hosting(ended)
        resume_state = replace(build_host_resume_state(server), host=ended.next_host)
        host = server.state.room.host
        if host.is_person:
            self._effects.append(SaveResumeState(resume_state))
        self._effects.append(DeleteRoom(server.state))
        if host.device is DeviceKind.PC:
            self._create_client(resume_state, now).follow_room(ended.detail, now)
            self._collect_effects()
        else:  # a shared screen that joined as a guest would show its owner's cards
            self._effects.append(
                ReportToPlayer(create_ending(Cause.CLOSED, NotificationKind.NO_LONGER_HOSTED_HERE))
            )

    def _stop_hosting(self, final_message: Ended) -> None:
        role = self._role
        assert isinstance(role, _Hosting)
        role.election.cancel_confirmation()
        self._collect_effects()
        self._effects += (*role.server.close_room(final_message), StopListening())
        self._role = None


def _describe_election(server: RoomServer, winner: ProbeResult, now: float) -> Ended:
    status = server.build_status(now)
    rank = status.compute_rank(winner.status)
    is_outvoted = rank.is_current and winner.status.compute_rank(status).vote_count > rank.vote_count
    kind = NotificationKind.MERGED_BY_VOTES if is_outvoted else NotificationKind.MERGED_BY_PROGRESS
    host = server.state.room.find_pc_owner(winner.status.host_key)
    return Ended(Cause.REUNITED, next_host=winner.host, detail=Notification(kind, host.name if host else ""))
