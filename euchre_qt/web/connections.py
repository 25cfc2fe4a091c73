"""Limits the number and lifetime of idle browser sockets. Sockets that carry a stream are exempt."""

import asyncio
import logging

from aiohttp import web

from net.discovery.addresses import is_local_address
from net.protocol.address import parse_ip
from net.server.rate_limiter import find_eviction_candidate

IDLE_TIMEOUT_SECONDS = 10.0  # from connecting, or from one response to the next
_MAX_REQUEST_LINE_BYTES = 2048
# Cookies ignore the port, so the Cookie header holds those of every program on the host, up to 4 KiB each.
_MAX_HEADER_BYTES = 32 * 1024
_MAX_HEADERS = 40
# a browser opens six
_MAX_IDLE_PER_ADDRESS = 32
_MAX_IDLE_TOTAL = 128

Handler = web.RequestHandler


def get_peer_address(transport: asyncio.BaseTransport) -> str:
    host, *_ = transport.get_extra_info("peername") or ("",)
    return str(parse_ip(host))


class ConnectionLimitingServer(web.Server):
    def __init__(self, application_server: web.Server) -> None:
        """Serve the application of `application_server`: a `web.AppRunner` cannot create a subclass."""
        super().__init__(
            application_server.request_handler,
            request_factory=application_server.request_factory,
            handler_cancellation=True,
            access_log=None,
            logger=_create_disabled_logger(),
            max_line_size=_MAX_REQUEST_LINE_BYTES,
            max_field_size=_MAX_HEADER_BYTES,
            max_headers=_MAX_HEADERS,
            auto_decompress=False,
            lingering_time=0,
        )
        self._idle_timers: dict[Handler, asyncio.TimerHandle] = {}  # longest idle first
        self._addresses: dict[Handler, str] = {}

    def connection_made(self, handler: Handler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        address = self._addresses[handler] = get_peer_address(transport)
        if not is_local_address(address):
            transport.abort()
            return
        idle = {idle_handler: self._addresses[idle_handler] for idle_handler in self._idle_timers}
        if oldest := find_eviction_candidate(idle, address, _MAX_IDLE_PER_ADDRESS, _MAX_IDLE_TOTAL):
            self._abort_connection(oldest)
        self.start_idle_timer(handler)

    def connection_lost(self, handler: Handler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self.cancel_idle_timer(handler)
        self._addresses.pop(handler, None)

    def start_idle_timer(self, handler: Handler) -> None:
        self.cancel_idle_timer(handler)
        if handler in self._addresses:
            self._idle_timers[handler] = asyncio.get_running_loop().call_later(
                IDLE_TIMEOUT_SECONDS, self._abort_connection, handler
            )

    def cancel_idle_timer(self, handler: Handler) -> None:
        if timer := self._idle_timers.pop(handler, None):
            timer.cancel()

    def _abort_connection(self, handler: Handler) -> None:
        self.cancel_idle_timer(handler)
        if handler.transport:
            handler.transport.abort()


def _create_disabled_logger() -> logging.Logger:
    """Return a disabled logger: aiohttp logs a traceback for every request that it cannot parse."""
    logger = logging.getLogger(__name__)
    logger.disabled = True
    return logger
