"""Hosting and joining: connects a participant to the real network and storage, and starts it."""

import asyncio
import socket
import ssl
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain

from engine.text import sanitize_text
from euchre_qt.session.background import run_in_background
from euchre_qt.session.bot_moves import compute_bot_move
from euchre_qt.session.config import HostConfig, JoinConfig
from euchre_qt.session.context import SessionContext
from euchre_qt.session.local_table import acquire_saved_table, create_local_member
from euchre_qt.session.memberships import Membership, load_memberships
from euchre_qt.session.network_player import NetworkPlayer
from euchre_qt.session.reports import ConnectionState, Listening, Report
from euchre_qt.session.sleep_blocker import SleepBlocker
from euchre_qt.storage.effect_handler import StorageEffectHandler
from euchre_qt.storage.files import CorruptDataError, StorageError
from euchre_qt.storage.identity import Identity, create_temporary_identity, load_identity
from euchre_qt.storage.profiles import ensure_profile
from euchre_qt.storage.resume_states import load_resume_states, prune_resume_states
from euchre_qt.storage.tables import get_row_id, list_saved_row_ids
from euchre_qt.storage.tokens import derive_pc_token
from net.client.client import Credentials, Profile
from net.client.resume_state import ResumeState
from net.discovery.browser import TableBrowser
from net.discovery.local_network import LocalNetwork
from net.discovery.resolver import resolve_target
from net.failover.participant import Participant
from net.protocol import limits
from net.protocol.errors import IMPOSTOR, NetError
from net.protocol.invite import Target, parse_pin, parse_target
from net.protocol.keys import derive_public_key, verify_host
from net.protocol.people import DeviceKind, Member, Presence
from net.protocol.replies import Cause, Update
from net.server.room.people import find_free_name
from net.server.state import RoomState, create_room_state, generate_hex
from net.transport.dial import OpenConnection
from net.transport.participant_runner import ParticipantRunner
from net.transport.server import open_listener

_HEADLESS_HOST_NAME = "The host"


async def play_networked(context: SessionContext, config: HostConfig | JoinConfig) -> None:
    browser = TableBrowser(context.setup.interface)
    with context.create_storage_handler() as storage_handler:
        table = NetworkTable(context, _load_session_identity(context, config), storage_handler, browser)
        async with run_in_background(browser.run_forever()):
            try:
                if isinstance(config, JoinConfig):
                    await table.join_table(config)
                else:
                    table.host_table(config)
                await table.runner.wait_for_failure()
            finally:
                await table.close()


def _load_session_identity(context: SessionContext, config: HostConfig | JoinConfig) -> Identity:
    try:
        return load_identity(context.setup.data_dir)
    except StorageError as error:
        if isinstance(config, HostConfig) or isinstance(error, CorruptDataError):
            raise
        return create_temporary_identity()


class NetworkTable:
    def __init__(
        self,
        context: SessionContext,
        identity: Identity,
        storage_handler: StorageEffectHandler,
        browser: TableBrowser,
    ) -> None:
        setup = context.setup
        certificate = identity.certificate
        self._context = context
        self._setup = setup
        self._identity = identity
        self._browser = browser
        self._name = setup.sanitized_name
        self._player = NetworkPlayer(setup.data_dir, identity.secret, self._name)
        self._is_port_required = False
        self._listening: Listening | None = None
        self._sleep_blocker = SleepBlocker()
        self._phone_server_task: asyncio.Task[None] | None = None
        fingerprint = certificate.fingerprint if certificate else None
        profile = Profile(
            derive_pc_token(identity.secret), fingerprint, setup.pace, setup.autoplay, setup.headless
        )
        network = LocalNetwork(setup.interface, browser.discovery)
        self._participant = Participant(profile, network, context.rng, storage_handler.record_book)
        self.runner = ParticipantRunner(
            self._participant,
            network,
            self._open_listener,
            storage_handler.handle_effect,
            compute_bot_move,
            self._handle_report,
        )
        context.send = lambda request: self.runner.run_step(partial(self._participant.send_request, request))
        context.take_over = partial(self.runner.run_step, self._participant.take_over)

    async def close(self) -> None:
        self._sleep_blocker.set_enabled(False)
        await self.runner.close()

    def host_table(self, config: HostConfig) -> None:
        if config.resume and self._is_player and (membership := self._acquire_former_host_membership(config)):
            return self._join_with_membership(membership, None, Credentials())
        state = self._load_saved_table(config) if config.resume else self._create_table(config)
        state.pin = None if config.open else config.pin or state.pin
        contact = state.room.host.contact
        preferred_port = contact.port if contact else limits.DEFAULT_PORT
        self._context.profile_tracker.token = state.host_token
        self._is_port_required = config.port is not None
        self._context.lock.try_acquire(get_row_id(state))
        return self.runner.run_step(
            partial(
                self._participant.start_hosting, state, preferred_port if config.port is None else config.port
            )
        )

    async def join_table(self, config: JoinConfig) -> None:
        target = parse_target(config.target) if config.target.strip() else Target()
        credentials = Credentials(
            parse_pin(config.pin) if config.pin else None,
            target.invite.pass_ if target.invite else None,
            config.watch,
        )
        self._context.report(ConnectionState.CONNECTING)
        resume_states = load_resume_states(self._setup.data_dir)
        prune_resume_states(self._setup.data_dir, resume_states)
        memberships = [
            membership
            for membership in load_memberships(self._setup.data_dir, resume_states)
            if self._player.is_owner_of(membership.resume_state) and not membership.is_headless_host
        ]
        targeted = self._acquire_first_unlocked(
            membership for membership in memberships if membership.resume_state.matches_target(target)
        )
        try:
            connection = await resolve_target(
                target, self._browser, self._setup.interface, targeted.resume_state if targeted else None
            )
        except NetError as error:
            if not (
                targeted
                and targeted.resume_state.is_unfinished
                and error.ended.cause in (Cause.UNREACHABLE, Cause.IMPOSTOR)
            ):
                raise
            return self._join_with_membership(targeted, None, credentials)
        existing = self._acquire_first_unlocked(
            membership
            for membership in memberships
            if membership.resume_state.room_id == connection.status.table_id
        )
        is_trusted = (
            existing.resume_state.is_trusted_host if existing and existing.resume_state.room else verify_host
        )
        if not is_trusted(connection.fingerprint, connection.status):
            connection.channel.abort()
            raise NetError(IMPOSTOR)
        self.runner.chosen_address = connection.endpoint[0]
        return self._join_with_membership(
            existing or self._create_membership(connection), connection, credentials
        )

    @property
    def _is_player(self) -> bool:
        return not self._setup.headless or self._setup.autoplay is not None

    def _create_table(self, config: HostConfig) -> RoomState:
        rng = self._context.rng
        if self._is_player:
            token = self._player.token
            host = create_local_member(self._context, self._load_person_id())
        else:
            token = generate_hex(rng, 32)
            host = Member(derive_public_key(token), _HEADLESS_HOST_NAME, DeviceKind.SCREEN)
        name = (
            sanitize_text(config.name or f"{self._name}'s table", limits.MAX_TABLE_NAME_LENGTH)
            or "Euchre table"
        )
        state = create_room_state(generate_hex(rng, 8), name, host, config.options, config.levels)
        state.host_token = token
        state.renew_secrets(rng)
        return state

    def _load_saved_table(self, config: HostConfig) -> RoomState:
        """Load the saved table, and adapt its host member if it switches between headless and windowed."""
        row_ids = list_saved_row_ids(self._setup.data_dir, solo=False, game_id=config.game_id)
        state = acquire_saved_table(self._context, row_ids, solo=False)
        host = state.room.host
        if not self._is_player:
            state.set_member(replace(host, device=DeviceKind.SCREEN, presence=Presence.STAND_IN))
        elif not host.is_person:
            self._convert_host_to_player(state)
        return state

    def _load_person_id(self) -> str:
        return ensure_profile(self._setup.data_dir, self._player.profile).person_id

    def _convert_host_to_player(self, state: RoomState) -> None:
        """Make a headless host this PC's player. Its id stays if it has played or the new one is taken."""
        room = state.room
        host = room.host
        guest_names = (member.name for member in room.members if member is not host)
        player = replace(host, device=DeviceKind.PC, name=find_free_name(self._name, guest_names))
        person_id = self._load_person_id()
        if not (room.has_seat(host.id) or host.id in state.evening.tallies or room.get_member(person_id)):
            player = replace(player, id=person_id, binding=None)
        members = tuple(player if member is host else member for member in room.members)
        state.set_room(replace(room, host_id=player.id, members=members))

    def _acquire_former_host_membership(self, config: HostConfig) -> Membership | None:
        """Return the membership at a table that this PC hosted and that has since moved to another PC."""
        if list_saved_row_ids(self._setup.data_dir, solo=False, game_id=config.game_id):
            return None
        memberships = load_memberships(self._setup.data_dir)
        return self._acquire_first_unlocked(
            membership
            for membership in memberships
            if membership.resume_state.was_host and membership.resume_state.is_unfinished
        )

    def _acquire_first_unlocked(self, memberships: Iterable[Membership]) -> Membership | None:
        return next(
            (
                membership
                for membership in memberships
                if self._context.lock.try_acquire(membership.lock_name)
            ),
            None,
        )

    def _create_membership(self, connection: OpenConnection) -> Membership:
        status = connection.status
        host = connection.host
        with open_listener(self._setup.interface, 0) as probe_socket:
            own_port = probe_socket.getsockname()[1]
        player = self._player
        own_state = ResumeState(
            player.token, player.profile.person_id, self._name, status.table_id, host, own_port
        )
        spare_states = (
            replace(own_state, token=token, person_id=derive_public_key(token))
            for token in player.iter_spare_tokens()
        )
        membership = self._acquire_first_unlocked(
            Membership(state) for state in chain([own_state], spare_states) if state.key != host.key
        )
        assert membership
        return membership

    def _join_with_membership(
        self, membership: Membership, connection: OpenConnection | None, credentials: Credentials
    ) -> None:
        state = membership.resume_state
        tracker = self._context.profile_tracker
        tracker.token = state.token
        if state.token == self._player.token:
            tracker.joining_profile = self._player.profile
        else:
            credentials = replace(credentials, is_new_person=True)
        self.runner.run_step(
            lambda now: self._participant.join_room(
                state, connection, credentials, now, membership.saved_table
            )
        )

    def _open_listener(self, port: int) -> tuple[socket.socket, ssl.SSLContext]:
        assert self._identity.certificate
        is_port_required = self._is_port_required
        self._is_port_required = False
        return open_listener(
            self._setup.interface, port, is_port_required
        ), self._identity.certificate.context

    def _sync_phone_server(self) -> None:
        """Run the phone server exactly while the table is hosted here and phones are invited."""
        table = self._participant.server
        server_task = self._phone_server_task
        is_serving = server_task is not None and not server_task.cancelling()
        if not (table and table.state.phone_pass):
            if server_task and is_serving:
                server_task.cancel()
        elif not is_serving:
            self._phone_server_task = self.runner.start_task(
                self._serve_phones(table.state.phone_port, server_task)
            )

    async def _serve_phones(self, preferred_port: int, previous_task: asyncio.Task[None] | None) -> None:
        assert self._context.serve_browsers
        if previous_task:  # it may still hold the port
            await asyncio.wait([previous_task])
        with open_listener(self._setup.interface, preferred_port) as listener:
            self.runner.serve_phones(listener.getsockname()[1])
            await self._context.serve_browsers(listener, self.runner, self._setup)

    def _handle_report(self, report: Report) -> None:
        self._sync_phone_server()
        if isinstance(report, Update):
            room = report.room
            join_info = report.join_info
            self._sleep_blocker.set_enabled(join_info is not None and not report.evening.is_ended)
            listening = (
                Listening(room.host.contact.port, join_info.pin) if join_info and room.host.contact else None
            )
            if listening and listening != self._listening:
                self._context.report(listening)
            self._listening = listening
        self._context.report(report)
