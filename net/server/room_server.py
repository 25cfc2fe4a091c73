"""The server's entry point: each method takes an input and the time, and returns effects."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from engine.actions import Action
from net.protocol import limits, requests
from net.protocol.evening import GameResult
from net.protocol.keys import derive_public_key, sign_as_host
from net.protocol.notifications import NotificationKind, Rejection, RejectionReason
from net.protocol.pace import Pace
from net.protocol.people import DeviceKind, Member, Presence
from net.protocol.replies import Checkpoint, Ended, Status, get_progress
from net.protocol.room import Stage, TableId
from net.protocol.standing import Progress
from net.server.effects import ServerEffect
from net.server.errors import RejectionError, require_that
from net.server.outbox import Outbox
from net.server.peers import LOCAL, Peer, Peers, PeerStage
from net.server.permissions import Permissions
from net.server.publisher import Publisher
from net.server.record_book import RecordBook
from net.server.request_handler import RequestHandler
from net.server.room.activity import ActivityLog
from net.server.room.admission import Admission
from net.server.room.authentication import Authenticator
from net.server.room.bindings import DeviceBinder
from net.server.room.people import PersonRegistry
from net.server.room.presence import PresenceTracker
from net.server.room.seating import Seating
from net.server.state import RoomState
from net.server.table.scheduler import Scheduler
from net.server.table.table import DealScript, Table
from net.server.table.turn_handler import TurnHandler

AnyRequest = requests.Request | requests.BrowserHello
_UNPROMPTED_REQUESTS = requests.SetPace | requests.AddResult | requests.AddBinding | requests.FetchGame


class RoomServer:
    def __init__(
        self,
        state: RoomState,
        rng: Random,
        now: float,
        record_book: RecordBook | None = None,
        script: DealScript | None = None,
        get_wall_time: Callable[[], float] = float,
    ) -> None:
        """`rng` shuffles and makes secrets, so a live room's must be a `random.SystemRandom`."""
        record_book = record_book or RecordBook()
        self.state = state
        self.is_yielding = False
        self._peers = peers = Peers(state)
        self._outbox = outbox = Outbox(peers)
        self._seating = Seating(state)
        self._presence = PresenceTracker(state, peers, outbox)
        self.registry = PersonRegistry(state, record_book.list_people())
        self._binder = DeviceBinder(state, peers, outbox, get_wall_time)
        self._authenticator = Authenticator(state, peers, outbox, rng, record_book.list_trusted_pcs())
        self._admission = Admission(
            state, peers, outbox, self._authenticator, self.registry, self._binder, self._presence, rng
        )
        self._tables = {
            info.id: Table(info.id, state, rng, now, script or DealScript(), get_wall_time, self._add_result)
            for info in state.room.tables
        }
        self._schedulers = {table.id: Scheduler(table, state, peers) for table in self._tables.values()}
        self._turn_handlers = {
            table.id: TurnHandler(state, outbox, table, self._schedulers[table.id])
            for table in self._tables.values()
        }
        self._permissions = Permissions(state, peers)
        self._handler = RequestHandler(
            state,
            peers,
            outbox,
            self.registry,
            self._binder,
            self._presence,
            self._admission,
            self._seating,
            self._tables,
            record_book,
            rng,
        )
        self._publisher = Publisher(state, peers, outbox, self._tables, self._schedulers, self._permissions)
        self._activity = ActivityLog(
            lambda: sum(table.scored_hand_count for table in self._tables.values()), now
        )
        self._next_ping_at = now

    @property
    def checkpoints(self) -> tuple[Checkpoint, ...]:
        return self._publisher.list_checkpoints()

    @property
    def progress(self) -> Progress:
        return get_progress(self.state.room, self.checkpoints)

    @cached_property
    def _proof(self) -> str:
        contact = self.state.room.host.contact
        assert contact
        return sign_as_host(self.state.host_token, self.state.room.id, contact.fingerprint)

    @property
    def missing_pcs(self) -> list[Member]:
        """The members whose PCs are not connected. Any of them may be hosting another copy."""
        connected_ids = {peer.member_id for peer in self._peers.admitted if peer.device is DeviceKind.PC}
        return [
            member for member in self.state.room.members if member.contact and member.id not in connected_ids
        ]

    @property
    def successor(self) -> Member | None:
        """The member who should host from now on. The caller then closes this room."""
        if any(table.board for table in self._tables.values()):
            return None
        return self.state.room.get_member(self.state.room.passing_to)

    def build_status(self, now: float) -> Status:
        state = self.state
        room = state.room
        if room.host.device is DeviceKind.PC:
            self._activity.record_person(room.host_id, now)
        voter_ids = (
            member.id
            for member in room.members
            if member.is_person
            and (
                member.is_connected
                or (member.device is DeviceKind.PHONE and member.presence is not Presence.GONE)
            )
        )
        pc_keys = (member.signing_key for member in room.members if member.signing_key)
        move_count = sum(table.current.move_count for table in self._tables.values() if table.current)
        return Status(
            room.id,
            room.generation,
            derive_public_key(state.host_token),
            room.name,
            min(self._seating.open_seat_count, 4),
            state.pin is not None,
            proof=self._proof,
            vouchers=state.vouchers,
            standing=self._activity.build_standing(self.progress, move_count, pc_keys, voter_ids, now),
            is_yielding=self.is_yielding,
        )

    def is_phone_pass(self, given: str | None) -> bool:
        return self._authenticator.is_phone_pass(given)

    def is_admitted(self, peer_id: int) -> bool:
        peer = self._peers.by_id.get(peer_id)
        return peer is not None and peer.stage is PeerStage.ADMITTED

    def open_room(
        self, pace: Pace, now: float, redeals: Sequence[Checkpoint] = (), was_passed: bool = False
    ) -> list[ServerEffect]:
        """Connect the host's own window. After a takeover, `redeals` name the dealer at each table."""
        state = self.state
        host = state.room.host
        local = Peer(LOCAL, "", now, now, PeerStage.ADMITTED, member_id=host.id, pace=pace)
        self._peers.by_id[LOCAL] = local
        if not state.room.is_solo:
            signing_key = derive_public_key(state.host_token)
            state.set_member(replace(host, signing_key=signing_key))
            if host.device is not DeviceKind.PHONE:
                self._binder.bind_device(host.id, signing_key)
        self._presence.expect_members(was_passed)
        dealers = {checkpoint.table_id: checkpoint.dealer for checkpoint in redeals}
        for table in self._tables.values():
            is_dealt = table.current and table.current.record.deals
            if state.room.is_solo and table.info.stage is Stage.LOBBY:
                table.start_game(now)
            elif table.info.stage is Stage.PLAYING and (table.id in dealers or not is_dealt):
                table.deal_hand(now, dealers.get(table.id))
        for message in state.chat:
            self._outbox.send_reply(local, message)
        return self.tick(now)

    def close_room(self, final_message: Ended | None) -> list[ServerEffect]:
        """Disconnect every remote peer. Without `final_message`, clients treat it as a lost connection."""
        self._outbox.drain_effects()  # left by a step that failed
        for peer in self._peers.remote:
            self._outbox.close_connection(peer, final_message if peer.member_id else None)
        return self._outbox.drain_effects()

    def handle_stop(self, uncounted_seconds: float) -> None:
        """Note that this copy was suspended or restarted. Connections that span a suspend are dead."""
        self._activity.record_stop(uncounted_seconds)
        for peer in self._peers.remote:
            self._outbox.close_connection(peer)

    def set_addresses(self, addresses: tuple[str, ...], now: float) -> list[ServerEffect]:
        host = self.state.room.host
        assert host.contact
        self.state.set_member(replace(host, contact=replace(host.contact, addresses=addresses)))
        return self.tick(now)

    def serve_phones(self, port: int, now: float) -> list[ServerEffect]:
        """Note that browsers are served on `port`, until the host stops taking phones."""
        self._publisher.is_serving_phones = True
        self.state.phone_port = port
        return self.tick(now)

    def add_peer(self, peer_id: int, address: str, now: float) -> list[ServerEffect]:
        self._peers.by_id[peer_id] = Peer(peer_id, address, now, now)
        return []

    def remove_peer(self, peer_id: int, now: float, violation: str = "") -> list[ServerEffect]:
        """Disconnect a peer. `violation` describes how it broke the protocol, if it did."""
        if peer := self._peers.by_id.get(peer_id):
            if violation:
                self._authenticator.reject_violation(peer, violation, now)
            else:
                self._outbox.close_connection(peer)
        return self.tick(now)

    def receive_request(self, peer_id: int, request: AnyRequest, now: float) -> list[ServerEffect]:
        state = self.state
        peer = self._peers.by_id.get(peer_id)
        if peer is None:
            return []
        peer.last_heard_at = now
        before = (state.tables, state.evening, state.past_evenings)
        self._dispatch_request(peer, request, now)
        self._record_activity(peer, now)
        # The game itself bounds moves and results that take effect.
        is_exempt = peer_id == LOCAL or (
            isinstance(request, requests.Act | requests.AddResult)
            and before != (state.tables, state.evening, state.past_evenings)
        )
        if not (is_exempt or peer.limiter.try_acquire(now)) and peer_id in self._peers.by_id:
            violation = f"More than {limits.MESSAGES_PER_SECOND} messages a second were sent."
            self._authenticator.reject_violation(peer, violation, now)
        elif isinstance(request, requests.Ping):
            return []
        return self.tick(now)

    def apply_bot_move(self, table_id: TableId, turn: int, action: Action, now: float) -> list[ServerEffect]:
        self._schedulers[table_id].set_bot_move(turn, action)
        return self.tick(now)

    @property
    def wake_at(self) -> float | None:
        """The time at which `tick` next has work."""
        remote = self._peers.remote
        times = [
            *(peer.expires_at for peer in remote),
            self._next_ping_at if remote else None,
            self._presence.next_deadline,
            self._authenticator.next_pin_attempt_at,
            *(scheduler.due_at for scheduler in self._schedulers.values()),
            *(table.take_back.expires_at for table in self._tables.values() if table.take_back),
        ]
        return min((time for time in times if time is not None), default=None)

    def tick(self, now: float) -> list[ServerEffect]:
        self._check_heartbeats(now)
        if (attempt_at := self._authenticator.next_pin_attempt_at) is not None and attempt_at <= now:
            self._admission.retry_rate_limited(now)
        for turn_handler in self._turn_handlers.values():
            turn_handler.expire_take_back(now)
        effects = self._publish_changes(now)
        if self.successor:
            return effects
        tables_before = self.state.tables
        for scheduler in self._schedulers.values():
            if late_member := scheduler.run_due_step(now):
                self._presence.record_missed_turn(late_member)
        if self.state.tables is not tables_before:
            effects += self._publish_changes(now)
        effects += filter(None, (scheduler.request_bot_move(now) for scheduler in self._schedulers.values()))
        return effects

    def _add_result(self, result: GameResult) -> None:
        self.state.evening = self.state.evening.with_results([result])
        self.state.count_game()

    def _publish_changes(self, now: float) -> list[ServerEffect]:
        state = self.state
        awaited_ids = [member.id for table in self._tables.values() if (member := table.awaited_member)]
        self._presence.sync_presence(now, awaited_ids)
        if self._seating.assign_seats():
            self._presence.sync_presence(now, ())  # a new player ends the wait at a deserted table
        if state.room.passing_to:
            successor = state.room.get_member(state.room.passing_to)
            if not (successor and successor.can_host):
                state.room = replace(state.room, passing_to=None)
                self._outbox.notify_all(NotificationKind.PASS_CANCELLED)
        for table in self._tables.values():
            table.sync_timers(now)
        return self._publisher.publish_changes(now)

    def _record_activity(self, peer: Peer, now: float) -> None:
        if peer.member_id and not self._peers.is_screen(peer):
            self._activity.record_person(peer.member_id, now)
        if peer.member_id and isinstance(peer.hello, requests.Hello):
            self._activity.record_pc(peer.hello.device_key, now)

    def _dispatch_request(self, peer: Peer, request: AnyRequest, now: float) -> None:
        if isinstance(request, requests.Ping):
            return
        if peer.member_id and isinstance(request, requests.MemberRequest):
            try:
                self._handle_member_request(peer, peer.member_id, request, now)
            except RejectionError as error:
                self._outbox.send_reply(peer, error.rejection)
                peer.needs_update = True
        elif isinstance(request, requests.Probe) and not (peer.hello or peer.member_id):
            peer.version = request.version
            self._outbox.send_reply(peer, self.build_status(now))
        elif not (peer.member_id and isinstance(request, requests.ResolveName)):  # a repeated answer
            self._admission.receive_request(peer, request, now)

    def _handle_member_request(
        self, peer: Peer, member_id: str, request: requests.MemberRequest, now: float
    ) -> None:
        table = self._tables[self._peers.get_table_id(peer)]
        if not isinstance(request, _UNPROMPTED_REQUESTS) and not self._peers.is_screen(peer):
            was_awaited = table.awaited_member
            self._presence.record_input(self.state.get_member(member_id))
            if table.awaited_member and not was_awaited:
                table.timer.start_turn(now)
        if (
            isinstance(request, requests.Start | requests.ChangePartners)
            and table.info.stage is Stage.PLAYING
        ):
            return  # a second click, or two guests at once
        if isinstance(request, requests.Act | requests.Claim):
            require_that(request.turn == table.turn, RejectionReason.STALE_TURN)
        if reason := self._permissions.build_rejections(peer, table)[type(request)]:
            raise RejectionError(Rejection(reason))
        member = self.state.get_member(member_id)
        if isinstance(request, requests.TurnRequest):
            self._turn_handlers[table.id].handle_request(member, request, now)
        elif isinstance(request, requests.OwnRequest):
            self._handler.handle_own_request(peer, member, table, request)
        elif isinstance(request, requests.GameRequest):
            self._handler.handle_game_request(table, request, now)
        else:
            self._handler.handle_people_request(table, request, now)

    def _check_heartbeats(self, now: float) -> None:
        for peer in self._peers.remote:
            if peer.expires_at <= now:
                self._outbox.close_connection(peer)
        if now >= self._next_ping_at:
            self._next_ping_at = now + limits.HEARTBEAT_SECONDS
            for peer in self._peers.remote:
                if peer.has_heartbeat:
                    self._outbox.send_reply(peer, requests.Ping())
