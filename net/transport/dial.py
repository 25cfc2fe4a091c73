"""Outgoing connections to a room, racing all of its candidate addresses."""

import asyncio
import socket
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from net.client.effects import ProbeResult
from net.protocol import limits
from net.protocol.address import Endpoint, format_endpoint
from net.protocol.codec import create_reply_reader, encode_request
from net.protocol.errors import NetError
from net.protocol.notifications import NotificationKind
from net.protocol.replies import Cause, Ended, Reply, Status, create_ending
from net.protocol.requests import Probe
from net.transport.channel import Channel
from net.transport.tls import compute_fingerprint, get_client_context

DIAL_TIMEOUT_SECONDS = 4.0


@dataclass(frozen=True, eq=False)
class OpenConnection(ProbeResult):
    channel: Channel[Reply]


def _describe_failure(endpoint: Endpoint, error: Exception) -> Ended:
    if isinstance(error, socket.gaierror | UnicodeError):
        return create_ending(Cause.BAD_ADDRESS, NotificationKind.HOST_NAME_UNKNOWN, value=endpoint[0])
    is_refused = isinstance(error, ConnectionRefusedError)
    kind = NotificationKind.CONNECTION_REFUSED if is_refused else NotificationKind.CONNECTION_FAILED
    return create_ending(Cause.UNREACHABLE, kind, value=format_endpoint(*endpoint))


async def dial_endpoint(
    endpoint: Endpoint, interface: str | None, timeout: float = DIAL_TIMEOUT_SECONDS
) -> OpenConnection:
    """Connect to `endpoint` and request its status. Raise NetError on failure."""
    channel = None
    try:
        async with asyncio.timeout(timeout):
            transport, channel = await asyncio.get_running_loop().create_connection(
                lambda: Channel(create_reply_reader()),
                *endpoint,
                ssl=get_client_context(),
                server_hostname="",
                local_addr=(interface, 0) if interface else None,
                happy_eyeballs_delay=0.1,
            )
            certificate = transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
            address = transport.get_extra_info("peername")
            channel.send_frame(encode_request(Probe(limits.PROTOCOL_VERSION)))
            reply = await channel.receive_message()
        if isinstance(reply, Ended):
            raise NetError(reply)
        if not isinstance(reply, Status):
            raise ConnectionResetError
        zone = f"%{address[3]}" if len(address) > 2 and address[3] else ""
        return OpenConnection(
            (address[0] + zone, address[1]), compute_fingerprint(certificate), reply, channel
        )
    except BaseException as error:
        if channel:
            channel.abort()
        if isinstance(error, OSError | UnicodeError):
            raise NetError(_describe_failure(endpoint, error)) from error
        raise


def _get_result_or_none(attempt: asyncio.Future[OpenConnection]) -> OpenConnection | None:
    return None if attempt.cancelled() or attempt.exception() else attempt.result()


async def await_first_connection(awaitables: Iterable[Awaitable[OpenConnection]]) -> OpenConnection:
    """Return the first connection to succeed. If all fail, raise a host's rejection, or the first error."""
    attempts = [asyncio.ensure_future(awaitable) for awaitable in awaitables]
    winner = None

    def abort_unless_winner(attempt: asyncio.Future[OpenConnection]) -> None:
        if (connection := _get_result_or_none(attempt)) and connection is not winner:
            connection.channel.abort()

    try:
        for finished in asyncio.as_completed(attempts):
            with suppress(NetError):
                winner = await finished
                return winner
        errors = [error for attempt in attempts if isinstance(error := attempt.exception(), NetError)]
        raise min(errors, key=lambda error: error.ended.cause in (Cause.UNREACHABLE, Cause.BAD_ADDRESS))
    finally:
        for attempt in attempts:
            attempt.cancel()
            attempt.add_done_callback(abort_unless_winner)
