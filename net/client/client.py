"""A guest's state machine. It outlives any one connection."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random

from engine.bots import Level
from net.client.backfill import Backfill
from net.client.effects import (
    ClientEffect,
    DeleteResumeState,
    Disconnect,
    NetworkEnvironment,
    PlayerReport,
    ProbeResult,
    ReportToPlayer,
    SaveGame,
    SaveResumeState,
    Transmit,
)
from net.client.reconnect import ReconnectPolicy
from net.client.resume_state import ResumeState
from net.protocol import limits, requests
from net.protocol.errors import WireError
from net.protocol.keys import sign_as_guest
from net.protocol.notifications import Notification, NotificationKind, Rejection
from net.protocol.pace import Pace
from net.protocol.people import Contact
from net.protocol.pin import GuestExchange
from net.protocol.replies import (
    WRONG_PIN,
    Cause,
    ChatMessage,
    ConnectionState,
    Ended,
    GameRecord,
    NameConflict,
    PinChallenge,
    Reply,
    Update,
    create_ending,
)
from net.protocol.room import Room
from net.server.record_book import RecordBook


@dataclass
class Profile:
    """This PC and its player."""

    pc_token: str
    fingerprint: str | None  # None if it has no certificate on disk, and so cannot host
    pace: Pace = Pace.NORMAL
    autoplay: Level | None = None
    is_unattended: bool = False  # headless


@dataclass(frozen=True)
class Credentials:
    """What the player gave for the room that they chose. No other host is sent it."""

    pin: str | None = None
    link_pass: str | None = None
    watch: bool = False
    is_new_person: bool = False  # answers a `NameConflict` in advance


class ClientOutcome(Enum):
    """Why a client has finished."""

    ENDED = auto()
    PASSED_HERE = auto()  # the host passed the room to this PC
    HAS_LATER_GAME = auto()  # than the host that answered, which yields once this PC takes over


class _Stage(Enum):
    JOINING = auto()
    PIN_FAILED = auto()  # so only an impostor would admit this client
    ADMITTED = auto()


@dataclass
class _Connection:
    probe: ProbeResult
    backfill: Backfill
    last_heard_at: float
    next_ping_at: float
    stage: _Stage = _Stage.JOINING
    pin_exchange: GuestExchange | None = None


@dataclass
class _PendingMove:
    """The current turn, and the move for it that the host has not yet answered."""

    turn: int | None = None
    request: requests.Act | None = None


class Client:
    """Its methods append to `effects`."""

    def __init__(
        self,
        resume_state: ResumeState,
        profile: Profile,
        environment: NetworkEnvironment,
        record_book: RecordBook,
        rng: Random,
        now: float,
    ) -> None:
        self.resume_state = resume_state
        self._profile = profile
        self._environment = environment
        self._record_book = record_book
        self._rng = rng
        self.effects: list[ClientEffect] = []
        self.outcome: ClientOutcome | None = None
        self.move_notification: Notification | None = None  # reported on arrival at the next host
        self._credentials = Credentials()
        self._chosen_fingerprint: str | None = None  # of the host that `_credentials` are for
        self._requested_serial = 0  # the wall time of the player's request to join, until it is granted
        self._connection: _Connection | None = None
        self._reconnect_policy = ReconnectPolicy(environment, now)
        self._connection_state: ConnectionState | None = None
        self._pending_move = _PendingMove()
        self._reported_once: set[PlayerReport] = set()

    @property
    def is_admitted(self) -> bool:
        return self._connection is not None and self._connection.stage is _Stage.ADMITTED

    @property
    def is_takeover_offered(self) -> bool:
        return self._connection_state is ConnectionState.HOST_GONE and not self.is_admitted

    @property
    def _can_host(self) -> bool:
        return self._profile.fingerprint is not None and self.resume_state.can_take_over

    @property
    def wake_at(self) -> float:
        if connection := self._connection:
            return min(connection.next_ping_at, connection.last_heard_at + limits.IDLE_TIMEOUT_SECONDS)
        return self._reconnect_policy.next_dial_at

    def join_room(self, probe: ProbeResult | None, credentials: Credentials, now: float) -> None:
        """Join the host that the player chose or, if `probe` is None, search for the room."""
        state = self.resume_state
        self._credentials = credentials
        self._requested_serial = int(self._environment.get_wall_time())
        if probe:
            self._chosen_fingerprint = probe.fingerprint
            self._send_hello(probe, now, is_requested=True)
        elif state.room and state.member:
            self._report(Update(state.room, state.person_id, evening=state.evening))

    def follow_room(self, notification: Notification | None, now: float) -> None:
        """Search for a room that this PC has just stopped hosting."""
        self.move_notification = notification
        self.tick(now)

    def handle_probe_result(self, probe: ProbeResult, now: float) -> None:
        if not self._connection and self._reconnect_policy.should_follow(self.resume_state, probe, now):
            self._send_hello(probe, now)
            return
        self.effects.append(Disconnect(probe))
        host = self.resume_state.host.contact
        is_same_server = (probe.fingerprint, probe.endpoint[1]) == (host.fingerprint, host.port)
        if is_same_server and probe.status.table_id != self.resume_state.room_id:
            self._report_once(Notification(NotificationKind.HOST_OPENED_OTHER_ROOM))

    def handle_version_mismatch(self, ended: Ended) -> None:
        """Report a dialled PC of another version. It may not be the host, so the search continues."""
        if not self._connection:
            self._report_once(Notification(NotificationKind.VERSION_MISMATCH, value=ended.text))

    def handle_connection_lost(self, probe: ProbeResult, now: float, error: WireError | None = None) -> None:
        if self._connection is None or probe is not self._connection.probe:
            return
        if error:
            self._end_session(error.ended)
        else:
            self._reconnect(
                ReconnectPolicy(self._environment, now) if self.is_admitted else self._reconnect_policy
            )

    def send_request(self, request: requests.PlayerRequest) -> None:
        """Send `request`. An unanswered move is resent after a reconnection, if its turn is current."""
        if isinstance(request, requests.Act) and request.turn == self._pending_move.turn:
            self._pending_move.request = request
        if self.is_admitted or (self._connection and isinstance(request, requests.ResolveName)):
            self._transmit(request)
        elif isinstance(request, requests.Say):
            self._report(Notification(NotificationKind.CHAT_NOT_SENT))

    def leave_room(self) -> None:
        self.send_request(requests.Leave())
        self.close_connection()

    def close_connection(self) -> None:
        if self._connection:
            self.effects.append(Disconnect(self._connection.probe))
        self._connection = None

    def tick(self, now: float) -> None:
        if self._connection and now >= self._connection.last_heard_at + limits.IDLE_TIMEOUT_SECONDS:
            self.handle_connection_lost(self._connection.probe, now)
        if self._connection:
            self._send_heartbeat(self._connection, now)
            return
        self.effects += self._reconnect_policy.list_dials(self.resume_state, now)
        state = self._reconnect_policy.connection_state
        is_host_gone = state is ConnectionState.HOST_GONE
        if is_host_gone and self.resume_state.room is None:
            self._end_session(create_ending(Cause.UNREACHABLE, NotificationKind.HOST_STOPPED_ANSWERING))
        else:
            self._set_connection_state(
                ConnectionState.RECONNECTING if is_host_gone and not self._can_host else state
            )

    def _send_heartbeat(self, connection: _Connection, now: float) -> None:
        if now >= connection.next_ping_at:
            connection.next_ping_at = now + limits.HEARTBEAT_SECONDS
            download = connection.backfill.find_download(self.resume_state) if self.is_admitted else None
            self._transmit(download or requests.Ping())

    def receive_reply(self, probe: ProbeResult, reply: Reply, now: float) -> None:
        connection = self._connection
        if connection is None or probe is not connection.probe:
            return
        connection.last_heard_at = now
        match reply:
            case Update():
                self._handle_update(connection, reply)
            case PinChallenge() if connection.pin_exchange:
                confirmation = connection.pin_exchange.confirm_challenge(reply)
                connection.pin_exchange = None
                if confirmation is None:
                    connection.stage = _Stage.PIN_FAILED
                self._transmit(requests.PinProof(confirmation or b""))  # the host reports the failure
            case ChatMessage() if self.is_admitted:
                self._report(reply)
                if reply not in self.resume_state.chat:
                    self._save_resume_state(self.resume_state.with_chat(reply))
            case GameRecord() if self.is_admitted:
                self.effects.append(SaveGame(reply, self.resume_state.person_id))
            case NameConflict() if connection.stage is _Stage.JOINING:
                self._report(reply)
            case Rejection():
                self._pending_move.request = None
                self._report(reply)
            case Notification():
                self._report(reply)
            case Ended():
                self._handle_ended(reply, now)

    def _send_hello(self, probe: ProbeResult, now: float, is_requested: bool = False) -> None:
        """`is_requested` is whether the player has just chosen the host of `probe`."""
        state = self.resume_state
        profile = self._profile
        credentials = self._credentials
        if self._can_host and state.is_ahead_of(probe.status):
            self.outcome = ClientOutcome.HAS_LATER_GAME
            self.effects.append(Disconnect(probe))
            return
        connection = _Connection(probe, Backfill(self._record_book), now, now + limits.HEARTBEAT_SECONDS)
        self._connection = connection
        is_chosen = probe.fingerprint == self._chosen_fingerprint
        if credentials.pin and is_chosen and probe.status.needs_pin:
            connection.pin_exchange = GuestExchange(credentials.pin, state.key, probe.fingerprint, self._rng)
        self._credentials = replace(
            credentials, pin=None
        )  # each exchange reveals a guess, so none is repeated
        addresses = self._environment.list_addresses()
        member = state.member
        hello = requests.Hello(
            state.player_name,
            state.person_id,
            sign_as_guest(state.token, probe.fingerprint),
            sign_as_guest(profile.pc_token, probe.fingerprint),
            Contact(profile.fingerprint, addresses, state.own_port) if profile.fingerprint else None,
            state.vouchers,
            link_pass=credentials.link_pass if is_chosen else None,
            pin_opening=connection.pin_exchange.opening if connection.pin_exchange else None,
            binding_serial=None if is_requested else self._get_known_serial(),
            # Nobody would answer the question at a PC that runs by itself.
            is_new_person=credentials.is_new_person
            or bool(member or profile.is_unattended or profile.autoplay),
            watch=credentials.watch or bool(member and member.is_watching and not is_chosen),
            autoplay=profile.autoplay,
            pace=profile.pace,
        )
        self._transmit(hello)

    def _get_known_serial(self) -> int:
        """Return the newest binding serial that an automatic connection may replace."""
        member = self.resume_state.member
        return max(member.binding_serial if member else 0, self._requested_serial)

    def _handle_update(self, connection: _Connection, update: Update) -> None:
        state = self.resume_state
        room = update.room
        if connection.stage is _Stage.PIN_FAILED:
            return self._end_session(WRONG_PIN)
        expected = (state.room_id, connection.probe.status.host_key, state.key)
        if (room.id, room.host.signing_key, update.me.device_key) != expected:
            return self._end_session(WireError("Update must be for this room, host and device.").ended)
        has_arrived = connection.stage is not _Stage.ADMITTED
        connection.stage = _Stage.ADMITTED
        if update.turn != self._pending_move.turn:
            self._pending_move = _PendingMove(update.turn)
        if has_arrived:
            state = replace(state, host=connection.probe.host)
            self._credentials = Credentials()
            self._chosen_fingerprint = None
            self._requested_serial = 0
            self._set_connection_state(ConnectionState.CONNECTED)
            if self._pending_move.request:
                self._transmit(self._pending_move.request)
        self._report(update)
        if has_arrived and (
            notification := self.move_notification or _describe_host_change(state.room, room)
        ):
            self._report(notification)
        self.move_notification = None
        self._save_resume_state(state.with_update(update))
        for request in connection.backfill.list_uploads(self.resume_state, update):
            self._transmit(request)
        return None

    def _handle_ended(self, ended: Ended, now: float) -> None:
        if ended.next_host and self.is_admitted:
            if ended.next_host.key == self.resume_state.key and self._can_host:
                self.outcome = ClientOutcome.PASSED_HERE
            self.move_notification = ended.detail
            self._save_resume_state(replace(self.resume_state, host=ended.next_host))
            self._reconnect(ReconnectPolicy(self._environment, now))
        elif ended.cause is Cause.CLOSED and self.resume_state.is_unfinished:
            self._report(Notification(NotificationKind.HOST_LEFT_MID_GAME))
            self._reconnect(ReconnectPolicy(self._environment, now, takeover_timeout=0))
        else:
            if ended.cause is Cause.REMOVED:
                self.effects.append(DeleteResumeState(self.resume_state))
            self._end_session(ended)

    def _reconnect(self, policy: ReconnectPolicy) -> None:
        self.close_connection()
        self._reconnect_policy = policy

    def _end_session(self, ended: Ended) -> None:
        self.close_connection()
        self.outcome = ClientOutcome.ENDED
        self._report(ended)

    def _save_resume_state(self, resume_state: ResumeState) -> None:
        if resume_state != self.resume_state:
            self.effects.append(SaveResumeState(resume_state))
        self.resume_state = resume_state

    def _transmit(self, request: requests.Request) -> None:
        assert self._connection
        self.effects.append(Transmit(self._connection.probe, request))

    def _set_connection_state(self, state: ConnectionState) -> None:
        if state is not self._connection_state:
            self._connection_state = state
            self._report(state)

    def _report_once(self, notification: Notification) -> None:
        if notification not in self._reported_once:
            self._reported_once.add(notification)
            self._report(notification)

    def _report(self, report: PlayerReport) -> None:
        self.effects.append(ReportToPlayer(report))


def _describe_host_change(before: Room | None, room: Room) -> Notification | None:
    if before is None or before.host_id == room.host_id:
        return None
    if room.generation > before.generation:
        return describe_takeover(room)
    return Notification(NotificationKind.HOST_CHANGED, room.host.name)


def describe_takeover(room: Room) -> Notification:
    kind = NotificationKind.TAKEN_OVER_WITH_REDEAL if room.is_playing else NotificationKind.TAKEN_OVER
    return Notification(kind, room.host.name)
