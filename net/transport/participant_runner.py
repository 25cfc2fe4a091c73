"""Executes a participant's effects on the network."""

import asyncio
import socket
import ssl
from collections.abc import Callable, Coroutine
from functools import partial
from itertools import count
from typing import Any, Protocol

from net.client.effects import Dial, Disconnect, ReportToPlayer, Transmit
from net.failover.effects import Listen, StopListening
from net.failover.participant import Participant
from net.protocol.address import Endpoint
from net.protocol.codec import encode_request
from net.protocol.errors import NetError, WireError
from net.protocol.replies import Ended
from net.protocol.requests import BrowserHello, Request
from net.server.effects import CloseConnection, Send, ServerEffect
from net.server.peers import LOCAL
from net.server.room_server import RoomServer
from net.transport.dial import OpenConnection, dial_endpoint
from net.transport.server import PeerConnection, TlsServer
from net.transport.table_runner import BotMoveFunction, ReportCallback, TableRunner


class Network(Protocol):
    """The part of `net.discovery` that the transport uses."""

    interface: str | None

    def is_local_address(self, address: str) -> bool: ...
    def advertise_table(self, room_id: str, name: str, port: int) -> None: ...
    def remove_advertisement(self) -> None: ...


class ParticipantRunner(TableRunner):
    def __init__(
        self,
        participant: Participant,
        network: Network,
        open_listener: Callable[[int], tuple[socket.socket, ssl.SSLContext]],
        handle_storage_effect: Callable[[Any], None],
        compute_bot_move: BotMoveFunction,
        notify_player: ReportCallback,
    ) -> None:
        super().__init__(participant, handle_storage_effect, compute_bot_move, notify_player)
        self.participant = participant
        self._network = network
        self._open_listener = open_listener
        self.chosen_address: str | None = None  # entered by the player, so dialled even if not local
        self._tls_server: TlsServer | None = None
        self._peer_ids = count(LOCAL + 1)
        self._peer_connections: dict[int, PeerConnection] = {}
        self._reader_tasks: dict[OpenConnection, asyncio.Task[None]] = {}
        self._close_tasks: set[asyncio.Task[None]] = set()

    def connect_peer(self, peer_connection: PeerConnection, address: str) -> int:
        """Attach `peer_connection` to the room hosted here, and return its peer id."""
        peer = next(self._peer_ids)
        self._peer_connections[peer] = peer_connection
        self._run_server_step(lambda server, now: server.add_peer(peer, address, now))
        return peer

    def receive_request(self, peer: int, request: Request | BrowserHello) -> None:
        self._run_server_step(lambda server, now: server.receive_request(peer, request, now))

    def disconnect_peer(self, peer: int, violation: str = "") -> None:
        """Detach `peer`. If it broke the protocol, `violation` describes how, and is sent to it first."""
        self._run_server_step(lambda server, now: server.remove_peer(peer, now, violation))
        self._peer_connections.pop(peer, None)

    def serve_phones(self, port: int) -> None:
        self._run_server_step(lambda server, now: server.serve_phones(port, now))

    def is_admitted(self, peer: int) -> bool:
        server = self.participant.server
        return server is not None and server.is_admitted(peer)

    async def close(self) -> None:
        """Leave the room. After a failure nothing is sent, so peers see a lost connection."""
        self.run_step(self.participant.leave_room)
        self._stop_listening()
        for connection in list(self._reader_tasks):
            self._close_connection(connection)
        self.stop()
        await asyncio.gather(*self._close_tasks, *self._tasks, return_exceptions=True)

    def _run_server_step(self, step: Callable[[RoomServer, float], list[ServerEffect]]) -> None:
        self.run_step(lambda now: self.participant.call_server(lambda server: step(server, now), now))

    def _execute_effect(self, effect: object) -> None:
        match effect:
            case Send(peer, reply) if peer != LOCAL:
                if peer_connection := self._peer_connections.get(peer):
                    peer_connection.send_reply(reply)
            case CloseConnection(peer):
                if peer_connection := self._peer_connections.pop(peer, None):
                    peer_connection.close_connection()
            case ReportToPlayer(Ended() as ended):
                self._record_failure(NetError(ended))
            case ReportToPlayer(report):
                self._notify_player(report)
            case Transmit(OpenConnection() as connection, request):
                connection.channel.send_frame(encode_request(request))
                if connection not in self._reader_tasks:
                    self._reader_tasks[connection] = self.start_task(self._read_replies(connection))
            case Disconnect(OpenConnection() as connection):
                self._close_connection(connection)
            case Dial(endpoint):
                if endpoint[0] == self.chosen_address or self._network.is_local_address(endpoint[0]):
                    self.start_task(self._dial_endpoint(endpoint))
            case Listen():
                self._start_listening(effect)
            case StopListening():
                self._stop_listening()
            case _:
                super()._execute_effect(effect)

    def _start_listening(self, effect: Listen) -> None:
        listener, context = self._open_listener(effect.port)
        port = listener.getsockname()[1]
        self._tls_server = TlsServer(listener, context, self, self._network.is_local_address)
        self._network.advertise_table(effect.room_id, effect.name, port)
        self.run_step(partial(self.participant.handle_listening, port))

    def _stop_listening(self) -> None:
        if self._tls_server:
            self._network.remove_advertisement()
            self._close_in_background(self._tls_server.close())
        self._tls_server = None

    async def _dial_endpoint(self, endpoint: Endpoint) -> None:
        try:
            connection = await dial_endpoint(endpoint, self._network.interface)
        except NetError as error:
            self.run_step(partial(self.participant.handle_refusal, error.ended))
        else:
            self.run_step(partial(self.participant.handle_probe_result, connection))

    async def _read_replies(self, connection: OpenConnection) -> None:
        try:
            await connection.channel.receive_all(
                lambda reply: self.run_step(partial(self.participant.receive_reply, connection, reply))
            )
        except (OSError, WireError) as error:
            wire_error = error if isinstance(error, WireError) else None
            self.run_step(partial(self.participant.handle_connection_lost, connection, error=wire_error))

    def _close_connection(self, connection: OpenConnection) -> None:
        if reader_task := self._reader_tasks.pop(connection, None):
            reader_task.cancel()
            self._close_in_background(connection.channel.close())
        else:
            connection.channel.abort()

    def _close_in_background(self, coroutine: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(coroutine)
        self._close_tasks.add(task)
        task.add_done_callback(self._close_tasks.discard)
