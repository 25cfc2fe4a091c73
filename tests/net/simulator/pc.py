"""A PC, and the program that runs on it."""

from contextlib import nullcontext
from functools import partial
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

from euchre_qt.session import network_table
from euchre_qt.session.config import HostConfig, PlayerSetup
from euchre_qt.session.context import SessionContext
from euchre_qt.session.profile_tracker import ProfileTracker
from euchre_qt.storage.identity import Identity
from net.client.effects import Dial, Disconnect, ReportToPlayer, Transmit
from net.failover.effects import Listen, StopListening
from net.protocol.errors import NetError
from net.protocol.limits import DEFAULT_PHONE_PORT, DEFAULT_PORT
from net.protocol.pace import Pace
from net.protocol.replies import Cause, Ended, Status, Update
from net.protocol.requests import Probe, Rename
from net.server.effects import CloseConnection, ComputeBotMove, Send
from net.server.peers import LOCAL
from net.transport.dial import OpenConnection
from net.transport.tls import Certificate
from tests.net.simulator.network import Device, PcConnection
from tests.net.support import make_contact
from tools.drivers.games import sample_action

_DIAL_TIMEOUT_SECONDS = 4
_EPOCH_SECONDS = 1_800_000_000


def replace_transport():
    """Return a context manager in which `NetworkTable` uses a `Program` for its I/O."""
    listener = SimpleNamespace(getsockname=lambda: ("", DEFAULT_PORT))
    return patch.multiple(
        network_table,
        LocalNetwork=lambda interface, pc: pc,
        ParticipantRunner=lambda participant, pc, *callbacks: pc.program.attach(participant, *callbacks),
        resolve_target=lambda target, browser, *_: browser.discovery.program,
        open_listener=lambda *_: nullcontext(listener),
        SleepBlocker=lambda: SimpleNamespace(set_enabled=bool),
    )


class Pc(Device):
    """It is also the `NetworkEnvironment` of its program."""

    def __init__(self, world, name, is_headless=False):
        super().__init__(world, name)
        world.pcs.append(self)
        self.is_headless = is_headless
        self.fingerprint = make_contact(name).fingerprint
        self.data_directory = world.directory / name
        self.program = None
        self.player_names = {}  # by human: the name that they enter in its settings
        self._frozen_seconds = 0.0  # that the monotonic clock has missed

    @property
    def server(self):
        return self.program and self.program.participant.server

    @property
    def player(self):
        return self.program and self.program.player

    def list_addresses(self):
        return (self.address,)

    def has_route_to(self, address):
        return self not in self.world.network.offline_devices

    def get_advertised_endpoints(self, room_id):
        return [(pc.address, DEFAULT_PORT) for pc in self.list_reachable_hosts()]

    def get_wall_time(self):
        return _EPOCH_SECONDS + self.world.now

    def get_monotonic_time(self):
        return self.world.now - self._frozen_seconds

    def start_program(self, user, player_name, config, target_pc=None):
        """Run a session with `config`. A `JoinConfig` resolves to `target_pc`, or else is unreachable."""
        self.world.mark_unstable()
        Program(self, user, player_name).start_session(config, target_pc)

    def suspend_system(self, seconds, is_clock_frozen):
        def resume_system():
            self.is_suspended = False
            self._frozen_seconds += seconds * is_clock_frozen
            self.world.network.retry_blocked_flushes()
            if self.program:
                self.program.run_deferred_steps()

        self.is_suspended = True
        self.world.mark_unstable(until=self.world.now + seconds)
        self.world.call_later(seconds, resume_system)

    def change_address(self):
        self.address = self.world.network.allocate_address()
        self.world.mark_unstable()


class Program:
    """The substitute for `ParticipantRunner`. It executes effects, and makes no decision."""

    def __init__(self, pc, user, player_name):
        pc.program = self
        self.pc = pc
        self.user = user  # None for a headless host
        self.world = world = pc.world
        self.peer_connections = {}
        self.is_serving_phones = False
        self.chosen_address = None
        self._outgoing_connections = {}
        self._peer_ids = count(LOCAL + 1)
        self._wake_at = None
        self._deferred_steps = []
        self._join_coroutine = None
        self._has_requested_rename = False
        self.player = world.create_player(pc, self._dispatch_request)
        setup = PlayerSetup(pc.data_directory, player_name, Pace.INSTANT, headless=pc.is_headless)
        lock = SimpleNamespace(try_acquire=lambda name: True)
        tracker = ProfileTracker(pc.data_directory, self._dispatch_report)
        self.context = SessionContext(setup, self._dispatch_report, lock, world.rng, tracker)
        self.context.report_storage_error = _raise_error
        self._storage_handler = self.context.create_storage_handler()
        identity = Identity(pc.name.encode(), pc.fingerprint and Certificate(None, pc.fingerprint))
        browser = SimpleNamespace(discovery=pc)
        self._table = network_table.NetworkTable(self.context, identity, self._storage_handler, browser)
        world.referee.observe_start(self)

    def _dispatch_request(self, request):
        self._has_requested_rename |= isinstance(request, Rename)
        self.context.profile_tracker.handle_request(request)
        self.context.send(request)

    def _dispatch_report(self, report):
        self.context.profile_tracker.handle_report(report)
        if isinstance(report, Update):
            self.pc.player_names.setdefault(self.user, self.context.setup.player)
            previous = self.player.update
            if self._has_requested_rename and previous.me.name != report.me.name:
                self.pc.player_names[self.user] = report.me.name
        self.player.handle_report(report)

    def attach(self, participant, open_listener, handle_storage_effect, compute_bot_move, notify_player):
        self.participant = participant
        self._handle_storage_effect = handle_storage_effect
        self._notify_player = notify_player
        return self

    @property
    def is_running(self):
        return self.pc.program is self

    def start_session(self, config, target_pc):
        if isinstance(config, HostConfig):
            self._table.host_table(config)
            return
        self._join_coroutine = self._table.join_table(config)
        self._join_coroutine.send(None)
        if target_pc:
            self._dial_endpoint((target_pc.address, DEFAULT_PORT))
        self.world.call_later(_DIAL_TIMEOUT_SECONDS if target_pc else 0, partial(self._finish_join, None))

    def __await__(self):
        """Stand in for `resolve_target`. `_finish_join` supplies the result."""
        if probe_result := (yield):
            return probe_result
        raise NetError(Ended(Cause.UNREACHABLE))

    def _finish_join(self, probe_result):
        coroutine = self._join_coroutine
        self._join_coroutine = None
        if coroutine and self.is_running:
            try:
                coroutine.send(probe_result)
            except StopIteration:
                pass
            except NetError as error:
                cause = error.ended.cause
                assert cause is Cause.UNREACHABLE, f"{self.pc} could not join its own room: {cause}"
                self.stop_program()

    def start_task(self, phone_server_coroutine):
        """Serve phones until the returned task is cancelled."""
        phone_server_coroutine.close()
        self.is_serving_phones = True
        serve_phones = lambda server, now: server.serve_phones(DEFAULT_PHONE_PORT, now)  # noqa: E731
        self.world.call_later(0, partial(self._run_server_step, serve_phones))
        return SimpleNamespace(
            cancel=partial(setattr, self, "is_serving_phones", False),
            cancelling=lambda: not self.is_serving_phones,
        )

    def leave_room(self):
        self.run_step(self.participant.leave_room)
        self.stop_program()

    def stop_program(self):
        if self.is_running:
            self.pc.program = None
            self._storage_handler.__exit__()
            self.world.mark_unstable()

    def run_step(self, step):
        if not self.is_running:
            return
        if self.pc.is_suspended:
            self._deferred_steps.append(step)
            return
        world = self.world
        for effect in step(self.pc.get_monotonic_time()):
            if world.should_inject_fault("crash", 0.0004):
                self.stop_program()
            if not self.is_running:
                return
            world.referee.observe_effect(self, effect)
            self._execute_effect(effect)
        if self.is_running:
            world.referee.observe_step_end(self)
            self._schedule_timer()

    def run_deferred_steps(self):
        self.world.referee.observe_wake(self)
        steps = self._deferred_steps
        self._deferred_steps = []
        self._wake_at = None
        for step in steps:
            self.run_step(step)
        if self.is_running:
            self._schedule_timer()

    def _schedule_timer(self):
        deadline = self.participant.wake_at
        if deadline is not None and deadline != self._wake_at:
            self._wake_at = deadline
            delay = max(0, deadline - self.pc.get_monotonic_time())
            self.world.call_later(delay + 1e-9, partial(self._on_timer, deadline))

    def _on_timer(self, deadline):
        if deadline == self._wake_at and not self.pc.is_suspended:
            self._wake_at = None
            self.run_step(self.participant.tick)

    def _run_server_step(self, step):
        self.run_step(lambda now: self.participant.call_server(lambda server: step(server, now), now))

    def _execute_effect(self, effect):
        world = self.world
        match effect:
            case Send(peer_id, reply) if peer_id != LOCAL:
                if connection := self.peer_connections.get(peer_id):
                    connection.send_reply(reply)
            case Transmit(probe_result, request):
                connection = self._outgoing_connections[probe_result]
                connection.send_request(request)
                world.referee.observe_transmission(connection, request)
            case ReportToPlayer(Ended() as ended):
                self.player.handle_report(ended)
                self.stop_program()
            case Send(_, report) | ReportToPlayer(report):
                self._notify_player(report)
            case Dial(endpoint):
                self._dial_endpoint(endpoint)
            case CloseConnection(peer_id):
                if connection := self.peer_connections.pop(peer_id, None):
                    connection.downstream.write_message(None)
            case ComputeBotMove(table_id, turn, _, view):
                action = sample_action(view, world.rng)
                world.referee.observe_bot_move(turn, action)
                apply_move = partial(self.participant.apply_bot_move, table_id, turn, action)
                world.call_later(world.rng.uniform(0, 0.3), partial(self.run_step, apply_move))
            case Disconnect(probe_result):
                self._outgoing_connections.pop(probe_result).upstream.write_message(None)
            case Listen():
                world.mark_unstable()
                self.run_step(partial(self.participant.handle_listening, DEFAULT_PORT))
            case StopListening():
                self.peer_connections = {}
                self.is_serving_phones = False
            case _:
                self._handle_storage_effect(effect)

    def _dial_endpoint(self, endpoint):
        for pc in self.world.pcs:
            if pc.address == endpoint[0] and pc.server and self.world.network.is_reachable(self.pc, pc):
                PcConnection(self, pc.program, endpoint).send_request(Probe())

    def receive_request(self, connection, request):
        """Deliver `request` to the server. None is the end of the stream."""
        if connection.peer_id is None and self.is_running and self.participant.server:
            connection.peer_id = next(self._peer_ids)
            self.peer_connections[connection.peer_id] = connection
            address = connection.device.address
            self._run_server_step(lambda server, now: server.add_peer(connection.peer_id, address, now))
        if not (self.is_running and connection.peer_id in self.peer_connections):
            return
        if request is None:
            self._run_server_step(lambda server, now: server.remove_peer(connection.peer_id, now))
        else:
            with self.world.referee.observe_request(self, connection, request):
                self._run_server_step(
                    lambda server, now: server.receive_request(connection.peer_id, request, now)
                )

    def receive_reply(self, connection, reply):
        """Deliver `reply` to the participant. None is the end of the stream."""
        if not self.is_running:
            return
        if connection.probe_result is None and isinstance(reply, Status):
            channel = SimpleNamespace(abort=partial(connection.upstream.write_message, None))
            fingerprint = connection.server.pc.fingerprint
            connection.probe_result = OpenConnection(connection.endpoint, fingerprint, reply, channel)
            self._outgoing_connections[connection.probe_result] = connection
            if self._join_coroutine:
                self._finish_join(connection.probe_result)
            else:
                self.run_step(partial(self.participant.handle_probe_result, connection.probe_result))
        elif connection.probe_result in self._outgoing_connections and reply is None:
            self.run_step(partial(self.participant.handle_connection_lost, connection.probe_result))
        elif connection.probe_result in self._outgoing_connections:
            self.world.referee.observe_reply(self, connection, reply)
            self.run_step(partial(self.participant.receive_reply, connection.probe_result, reply))


def _raise_error(error):
    raise error
