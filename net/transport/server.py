"""Accepts guests over TCP and TLS, and limits the resources of unauthenticated peers."""

import asyncio
import errno
import socket
import ssl
from collections.abc import Callable
from functools import partial
from typing import Protocol

from net.protocol import limits
from net.protocol.address import parse_ip
from net.protocol.codec import ReplyWriter, create_request_reader
from net.protocol.errors import NetError, WireError
from net.protocol.notifications import NotificationKind
from net.protocol.replies import Cause, Reply, create_ending
from net.protocol.requests import Request
from net.server.rate_limiter import find_eviction_candidate
from net.transport.acceptor import Acceptor
from net.transport.channel import Channel

_BACKLOG = 256


def open_listener(interface: str | None, port: int, is_port_required: bool = False) -> socket.socket:
    """Return a listening socket. If `port` is in use, use a free port unless `is_port_required`."""
    is_dual_stack = interface is None and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if is_dual_stack or ":" in (interface or "") else socket.AF_INET
    try:
        return socket.create_server(
            (interface or "", port), family=family, backlog=_BACKLOG, dualstack_ipv6=is_dual_stack
        )
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            kind = NotificationKind.INTERFACE_UNKNOWN
            raise NetError(create_ending(Cause.CANNOT_HOST, kind, value=interface or "")) from error
        if port and not is_port_required:
            return open_listener(interface, 0)
        is_in_use = error.errno == errno.EADDRINUSE
        kind = NotificationKind.PORT_IN_USE if is_in_use else NotificationKind.PORT_DENIED
        raise NetError(create_ending(Cause.CANNOT_HOST, kind, value=str(port))) from error


class PeerConnection(Protocol):
    """One connection to the room hosted here, over TLS or from a browser."""

    def send_reply(self, reply: Reply) -> None: ...
    def close_connection(self) -> None: ...


class PeerHandler(Protocol):
    """Connects peers to the room."""

    def connect_peer(self, peer_connection: PeerConnection, address: str) -> int: ...
    def receive_request(self, peer: int, request: Request) -> None: ...
    def disconnect_peer(self, peer: int, violation: str = "") -> None: ...
    def is_admitted(self, peer: int) -> bool: ...


class _TlsConnection:
    def __init__(
        self, connection: socket.socket, address: str, context: ssl.SSLContext, handler: PeerHandler
    ) -> None:
        self.address = address
        self._handler = handler
        self.is_closing_gracefully = False
        self._peer: int | None = None
        self._writer = ReplyWriter()
        self.task = asyncio.create_task(self._serve_peer(connection, context))

    @property
    def is_unauthenticated(self) -> bool:
        return self._peer is None or not self._handler.is_admitted(self._peer)

    def send_reply(self, reply: Reply) -> None:
        self._channel.send_frame(self._writer.encode_reply(reply))

    def close_connection(self) -> None:
        self.is_closing_gracefully = True
        if self.task is not asyncio.current_task():
            self.task.cancel()

    async def _serve_peer(self, connection: socket.socket, context: ssl.SSLContext) -> None:
        try:
            channel = await _start_tls(connection, context)
        except OSError:
            return
        self._channel = channel
        peer = self._handler.connect_peer(self, self.address)
        self._peer = peer
        violation = ""
        try:
            if not self.is_closing_gracefully:
                await channel.receive_all(partial(self._handler.receive_request, peer))
        except WireError as error:
            violation = str(error)
        except (OSError, asyncio.CancelledError):
            pass
        should_flush = bool(violation) or self.is_closing_gracefully
        self._handler.disconnect_peer(peer, violation)
        if should_flush:
            await channel.close()
        channel.abort()


async def _start_tls(connection: socket.socket, context: ssl.SSLContext) -> Channel[Request]:
    _, channel = await asyncio.get_running_loop().connect_accepted_socket(
        lambda: Channel(create_request_reader()),
        connection,
        ssl=context,
        ssl_handshake_timeout=limits.HANDSHAKE_TIMEOUT_SECONDS,
    )
    return channel


class TlsServer:
    """Accepts connections from construction until `close`."""

    def __init__(
        self,
        listener: socket.socket,
        context: ssl.SSLContext,
        handler: PeerHandler,
        is_allowed_address: Callable[[str], bool],
    ) -> None:
        self._context = context
        self._handler = handler
        self._is_allowed_address = is_allowed_address
        self._connections: dict[_TlsConnection, None] = {}  # oldest first
        self._acceptor = Acceptor(listener, self._handle_connection)

    async def close(self) -> None:
        self._acceptor.close()
        for peer_connection in self._connections:
            if not peer_connection.is_closing_gracefully:
                peer_connection.task.cancel()
        await asyncio.gather(
            *(peer_connection.task for peer_connection in self._connections), return_exceptions=True
        )

    async def _handle_connection(self, connection: socket.socket, address: str) -> None:
        if self._is_allowed_address(address):
            self._add_connection(connection, str(parse_ip(address)))
        else:
            connection.close()

    def _add_connection(self, connection: socket.socket, address: str) -> None:
        unauthenticated = {
            peer_connection: peer_connection.address
            for peer_connection in self._connections
            if peer_connection.is_unauthenticated
        }
        if oldest := find_eviction_candidate(
            unauthenticated, address, limits.MAX_UNAUTHENTICATED_PER_ADDRESS, limits.MAX_UNAUTHENTICATED
        ):
            del self._connections[oldest]
            oldest.task.cancel()
        peer_connection = _TlsConnection(connection, address, self._context, self._handler)
        self._connections[peer_connection] = None
        peer_connection.task.add_done_callback(lambda _: self._connections.pop(peer_connection, None))
