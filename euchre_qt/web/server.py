"""Serves the page's three kinds of request: a file, the event stream, and a post."""

import asyncio
import socket
from dataclasses import replace

from aiohttp import web
from aiohttp.typedefs import Handler

from euchre_qt.crash_log import log_crash
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.session.config import PlayerSetup
from euchre_qt.storage.settings import Settings, load_settings_or_defaults
from euchre_qt.web import assets
from euchre_qt.web.browser_session import BrowserSession
from euchre_qt.web.connections import ConnectionLimitingServer, get_peer_address
from euchre_qt.web.event_stream import EventStream, accepts_gzip
from euchre_qt.web.records.service import RecordsService
from euchre_qt.web.requests import (
    MAX_POST_BYTES,
    InvalidRequestError,
    StreamRequest,
    derive_browser_key,
    parse_post_request,
    parse_stream_request,
)
from euchre_qt.web.welcome import build_hello, build_welcome, needs_welcome
from net.protocol import limits
from net.protocol.address import format_endpoint, parse_ip
from net.server.rate_limiter import RateLimiter
from net.transport.acceptor import Acceptor
from net.transport.participant_runner import ParticipantRunner

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; media-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "strict-origin",
    "Cache-Control": "no-store",
    "Server": "euchre-qt",
}
_IMMUTABLE_CACHE_CONTROL = "max-age=31536000, immutable"
# for each address; a first visit takes about 70
_REQUEST_BURST = 400
_REQUESTS_PER_SECOND = 100
# each stream causes a save, and an update to every member
_STREAM_BURST = 30
_STREAMS_PER_SECOND = 2
_MAX_TRACKED_ADDRESSES = 256
_SHUTDOWN_TIMEOUT_SECONDS = 0.5


class PerAddressRateLimiter:
    """A `RateLimiter` for each address."""

    def __init__(self, burst: int, rate_per_second: float) -> None:
        self._burst = burst
        self._refill_seconds = 1 / rate_per_second
        self._limiters: dict[str, RateLimiter] = {}

    def acquire_token(self, address: str) -> None:
        limiter = self._limiters.pop(address, None) or RateLimiter(self._burst, self._refill_seconds)
        self._limiters[address] = limiter
        if len(self._limiters) > _MAX_TRACKED_ADDRESSES:
            del self._limiters[next(iter(self._limiters))]
        if not limiter.try_acquire(asyncio.get_running_loop().time()):
            raise web.HTTPTooManyRequests(text="Too many requests have come from this address.")


class PageServer:
    _connections: ConnectionLimitingServer  # set by `serve_forever`

    def __init__(self, runner: ParticipantRunner, setup: PlayerSetup) -> None:
        self._runner = runner
        self._data_dir = setup.data_dir
        host_settings = load_settings_or_defaults(setup.data_dir)
        self._default_settings = Settings(
            pace=setup.pace,
            confirm_cards=True,
            felt=host_settings.felt,
            deck=DeckStyle(back=host_settings.deck.back),
        )
        self._sessions: dict[str, BrowserSession] = {}  # by device key
        self._unread_chat_numbers: dict[str, int] = {}  # by member id
        self._records = RecordsService(setup.data_dir)
        self._request_limiter = PerAddressRateLimiter(_REQUEST_BURST, _REQUESTS_PER_SECOND)
        self._stream_limiter = PerAddressRateLimiter(_STREAM_BURST, _STREAMS_PER_SECOND)

    async def serve_forever(self, listener: socket.socket) -> None:
        """Serve on `listener` until cancelled."""
        app_runner = web.AppRunner(self._create_application())
        await app_runner.setup()
        assert app_runner.server
        self._connections = ConnectionLimitingServer(app_runner.server)
        acceptor = Acceptor(listener, self._handle_connection)
        try:
            await asyncio.get_running_loop().create_future()
        finally:
            acceptor.close()
            self._records.close()
            self._connections.pre_shutdown()
            await self._connections.shutdown(_SHUTDOWN_TIMEOUT_SECONDS)
            await app_runner.cleanup()

    def _create_application(self) -> web.Application:
        application = web.Application(
            middlewares=[self._restart_idle_timer, self._handle_errors, self._limit_rate, _check_source]
        )
        application.add_routes(
            [
                web.get("/", _handle_page, allow_head=False),
                web.get("/{page:(?i:tv)/?}", _handle_page, allow_head=False),  # typed by hand
                web.get("/events", self._handle_stream, allow_head=False),
                web.post("/post", self._handle_post),
                web.get("/{version}/{name:.+}", _handle_asset, allow_head=False),
            ]
        )
        return application

    async def _handle_connection(self, connection: socket.socket, _address: str) -> None:
        await asyncio.get_running_loop().connect_accepted_socket(self._connections, connection)

    @web.middleware
    async def _restart_idle_timer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        response = await handler(request)
        self._connections.start_idle_timer(request.protocol)
        return response

    @web.middleware
    async def _handle_errors(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except web.HTTPNotFound:
            return _build_error_response(404, "There is no such page. Scan the code on the host's screen.")
        except web.HTTPException as http_error:
            return _build_error_response(http_error.status, http_error.text)
        except InvalidRequestError as error:
            return _build_error_response(400, str(error))
        except ConnectionError:
            return _build_error_response(400, "The connection was lost.")
        except Exception as error:  # an error in one request must not stop the game
            log_crash(self._data_dir, error)
            return _build_error_response(500, "Something went wrong at the host.")

    @web.middleware
    async def _limit_rate(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._request_limiter.acquire_token(get_peer_address(_get_transport(request)))
        return await handler(request)

    async def _handle_post(self, request: web.Request) -> web.Response:
        if request.content_length is None:
            raise web.HTTPLengthRequired
        if request.content_length > MAX_POST_BYTES:
            raise web.HTTPRequestEntityTooLarge(MAX_POST_BYTES, request.content_length)
        post = parse_post_request(await request.read())
        session = self._sessions.get(derive_browser_key(post.token))
        if session is None:
            raise web.HTTPConflict(text="This page is not connected.")
        if not session.receive_post(post):
            raise web.HTTPTooManyRequests(text=f"The limit is {limits.MESSAGES_PER_SECOND} presses a second.")
        return web.Response(status=204, headers={"Server": _HEADERS["Server"]})

    async def _handle_stream(self, request: web.Request) -> web.StreamResponse:
        address = get_peer_address(_get_transport(request))
        self._stream_limiter.acquire_token(address)
        stream_request = parse_stream_request(request.query, self._default_settings)
        stream = EventStream(request, _HEADERS)
        await stream.prepare(request)
        try:
            await stream.send_event({"version": assets.get_version()})
            server = self._runner.participant.server
            session = self._sessions.get(stream_request.hello.device_key)
            open_page_id = session.page_id if session else None
            if server and needs_welcome(server.state.room, stream_request, open_page_id):
                welcome = build_welcome(server, stream_request)
                await stream.send_event({"welcome": welcome | {"felt": self._default_settings.felt}})
            elif server:
                self._connections.cancel_idle_timer(request.protocol)
                hello = build_hello(server.state.room, stream_request)
                await self._run_session(replace(stream_request, hello=hello), address, stream)
            await stream.end_stream()
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        return stream

    async def _run_session(self, stream_request: StreamRequest, address: str, stream: EventStream) -> None:
        key = stream_request.hello.device_key
        if previous_session := self._sessions.get(key):
            if stream_request.opened_at < previous_session.opened_at:
                return  # a delayed request that the page has abandoned
            previous_session.mark_replaced()
        session = BrowserSession(
            self._runner, stream_request, address, self._records, self._unread_chat_numbers
        )
        self._sessions[key] = session
        try:
            async for message in session.iter_messages():
                await stream.send_event(message)
        finally:
            session.close()
            if self._sessions.get(key) is session:
                del self._sessions[key]


def _get_transport(request: web.Request) -> asyncio.Transport:
    if request.transport is None:
        raise ConnectionResetError
    return request.transport


@web.middleware
async def _check_source(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Reject a foreign Host or Origin: another site can reach this port through a player's browser."""
    host, port, *_ = _get_transport(request).get_extra_info("sockname")
    own_host = format_endpoint(str(parse_ip(host)), port)
    if request.headers.get("Host") != own_host:
        raise web.HTTPMisdirectedRequest(text=f"Open http://{own_host} instead.")
    # A browser omits Origin on a same-origin GET, but always sends it with a POST.
    origin = request.headers.get("Origin", f"http://{own_host}" if request.method == "GET" else None)
    if origin != f"http://{own_host}":
        raise web.HTTPForbidden(text="Only the table's own page may ask for that.")
    return await handler(request)


async def _handle_page(request: web.Request) -> web.Response:
    return _build_file_response(request, "index.html", _HEADERS)


async def _handle_asset(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    if request.match_info["version"] != assets.get_version() or not assets.is_asset(name):
        raise web.HTTPNotFound
    return _build_file_response(request, name, _HEADERS | {"Cache-Control": _IMMUTABLE_CACHE_CONTROL})


def _build_file_response(request: web.BaseRequest, name: str, headers: dict[str, str]) -> web.Response:
    asset = assets.load_asset(name)
    headers = headers | {"Content-Type": asset.content_type}
    if accepts_gzip(request) and len(asset.gzipped) < len(asset.uncompressed):
        return web.Response(body=asset.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=asset.uncompressed, headers=headers)


def _build_error_response(status: int, text: str | None) -> web.Response:
    response = web.Response(status=status, text=text, headers=_HEADERS)
    response.force_close()
    return response
