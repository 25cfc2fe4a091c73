"""A phone's browser, reduced to its tokens and its connection."""

from euchre_qt.storage.settings import Settings
from euchre_qt.web.requests import parse_stream_request
from euchre_qt.web.welcome import build_hello, needs_welcome
from net.protocol import requests
from net.protocol.pace import Pace
from net.protocol.replies import Cause, Ended, Update
from net.server.state import generate_hex
from tests.net.simulator.network import Connection, Device

_HEARTBEAT_TIMEOUT_SECONDS = 7


class Phone(Device):
    def __init__(self, world, name):
        super().__init__(world, name)
        world.phones.append(self)
        self.player = None  # the page's user interface; None while it has no connection
        self.is_reconnecting = False
        self._stored_tokens = {}  # by host address: a browser's storage belongs to one origin
        self._token = None  # of the open page. It is stored once the host has bound it
        self._host_address = None
        self._phone_pass = None
        self._connection = None
        self._last_heard_at = 0.0

    def scan_code(self, pc, name="", person_id=None):
        """Open the page of `pc`, and either type `name` or choose `person_id`."""
        self._host_address = pc.address
        self._phone_pass = pc.server.state.phone_pass
        self._token = generate_hex(self.world.rng, 16)
        self._connect(self.user, {"claims": person_id} if person_id else {"name": name})

    def reopen_page(self):
        """Load the last page again, with no input from a human."""
        if self._host_address:
            self._connect(None, {})

    def close_page(self):
        if self._connection:
            self._connection.upstream.write_message(None)
        self.lock_screen()

    def lock_screen(self):
        """Drop the connection without closing it."""
        self._connection = None
        self.player = None
        self.is_reconnecting = False

    def send_request(self, request):
        if self._connection:
            self._connection.send_request(request)

    def check_connection(self):
        if self._connection and self.world.now > self._last_heard_at + _HEARTBEAT_TIMEOUT_SECONDS:
            self._handle_connection_lost()
        if self.is_reconnecting:
            self.reopen_page()

    def receive_reply(self, connection, reply):
        if connection is not self._connection:
            return
        self._last_heard_at = self.world.now
        if reply is None:
            self._handle_connection_lost()
        elif isinstance(reply, requests.Ping):
            connection.send_request(reply)
        elif isinstance(reply, Ended):
            self.player.handle_report(reply)
            self.close_page()
            self.is_reconnecting = reply.cause is Cause.CLOSED
        else:
            if isinstance(reply, Update):
                self._stored_tokens[self._host_address] = self._token
            self.player.handle_report(reply)

    def _handle_connection_lost(self):
        was_admitted = isinstance(self.player.update, Update)
        self.close_page()
        self.is_reconnecting = was_admitted

    def _connect(self, requester, choice):
        self.close_page()
        pc = next((pc for pc in self.list_reachable_hosts() if pc.address == self._host_address), None)
        if pc is None or not pc.program.is_serving_phones:
            self.is_reconnecting = True
            return
        stored_token = self._stored_tokens.get(pc.address, "")
        query = {"token": self._token, "other_tokens": stored_token, "pass": self._phone_pass, **choice}
        request = parse_stream_request(query, Settings(pace=Pace.INSTANT))
        room = pc.server.state.room
        if not needs_welcome(room, request, None):
            self._connection = Connection(self, self, requester, pc.program)
            self._last_heard_at = self.world.now
            self.player = self.world.create_player(self, self.send_request)
            self.send_request(build_hello(room, request))
