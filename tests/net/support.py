"""An in-memory room server and its clients. Tests deliver each message explicitly, in virtual time."""

from collections import defaultdict
from dataclasses import replace
from itertools import count
from random import Random

from engine.bots import Level
from engine.bots.levels import choose_action
from engine.rules import STANDARD
from net.protocol.keys import derive_public_key, sign_as_guest
from net.protocol.notifications import Notification, Rejection
from net.protocol.options import DEFAULT_LEVELS, Shortcuts, TableOptions
from net.protocol.pace import Pace
from net.protocol.people import Contact, DeviceKind, Member
from net.protocol.pin import GuestExchange
from net.protocol.replies import Ended, PinChallenge, Update
from net.protocol.requests import Act, BrowserHello, Hello, Leave, Ping, PinProof, Probe, Start
from net.protocol.room import Stage
from net.server.effects import CloseConnection, ComputeBotMove, Save, Send
from net.server.peers import LOCAL
from net.server.record_book import RecordBook
from net.server.room_server import RoomServer
from net.server.state import create_room_state, generate_hex
from net.server.table.table import DealScript

PIN = "1234"
SOLO_ID = "5" * 64
LINK_PASS = "a" * 32
FINGERPRINT = "f" * 64
NO_SHORTCUTS = Shortcuts(last_trick=False, claim=False, run_out=False, skip=False)


def make_token(name):
    return generate_hex(Random(name), 32)


def make_key(name):
    return derive_public_key(make_token(name))


def make_contact(name):
    return Contact(generate_hex(Random(name * 2), 32), ("127.0.0.1",), 5000)


def make_hosted_state(rules=STANDARD, unattended=False, levels=DEFAULT_LEVELS, table_count=1, **options):
    contact = Contact(FINGERPRINT, ("127.0.0.1",), 4000)
    host = Member(
        make_key("Host"), "Host", DeviceKind.SCREEN if unattended else DeviceKind.PC, contact=contact
    )
    state = create_room_state(
        "0" * 16, "Kitchen", host, TableOptions(rules, **options), levels, table_count=table_count
    )
    state.host_token = make_token("Host")
    state.pin = PIN
    state.link_pass = LINK_PASS
    state.room = replace(state.room, is_unattended=unattended)
    return state


def make_solo_state(rules=STANDARD, levels=DEFAULT_LEVELS, name="Me", **options):
    return create_room_state(
        "1" * 16, "Solo", Member(SOLO_ID, name), TableOptions(rules, **options), levels, is_solo=True
    )


def make_hello(name, /, pc=None, fingerprint=FINGERPRINT, **overrides):
    """By default the person's id is the same as their device's key, `make_key(name)`."""
    device, pc = (sign_as_guest(make_token(signer), fingerprint) for signer in (name, pc or f"{name}'s PC"))
    return Hello(
        **{"name": name, "person_id": device.signer, "pace": Pace.INSTANT, **overrides},
        device=device,
        pc=pc,
        contact=make_contact(name),
    )


class FixedDealRandom(Random):
    """A `Random` that always chooses `dealer` as the first dealer and shuffles to `deck`."""

    def __init__(self, dealer, deck):
        super().__init__(0)
        self.choice = lambda _: dealer
        self.sample = lambda *_: deck


class FakeRecordBook(RecordBook):
    def __init__(self, trusted_pcs=(), people=()):
        self._trusted_pcs = trusted_pcs
        self._people = people

    def list_trusted_pcs(self):
        return self._trusted_pcs

    def list_people(self):
        return self._people


class TableHarness:
    """Drives a `RoomServer`. Bots move only in `advance_time` and `play_until`, at Normal level for speed."""

    def __init__(
        self,
        state=None,
        seed=0,
        pace=Pace.INSTANT,
        deal=None,
        known_pcs=(),
        script=(),
        known_people=(),
        **options,
    ):
        self.now = 0.0
        rng = FixedDealRandom(*deal) if deal else Random(seed)
        self.server = RoomServer(
            state or make_hosted_state(**options),
            rng,
            self.now,
            FakeRecordBook(known_pcs, known_people),
            DealScript(script),
            lambda: self.now,
        )
        self.replies = defaultdict(list)
        self.effects = []
        self.saves = []
        self.connected_peers = set()
        self.silent_peers = set()
        self._peer_ids = count(1)
        self._pending_bot_moves = []
        self._exchanges = {}
        self.execute_effects(self.server.open_room(pace, self.now))

    @property
    def room(self):
        return self.server.state.room

    @property
    def table(self):
        return self.room.tables[0]

    @property
    def table_state(self):
        return self.server.state.tables[0]

    @property
    def seats(self):
        return self.room.get_occupants(self.table.seating)

    @property
    def next_seats(self):
        return self.room.get_occupants(self.table.next_seating)

    def get_member_id(self, name):
        return next(member.id for member in self.room.members if member.name == name)

    def execute_effects(self, effects):
        self.effects += effects
        challenges = []
        for effect in effects:
            match effect:
                case Send(peer, PinChallenge() as challenge) if peer in self._exchanges:
                    challenges.append((peer, challenge))
                case Send(peer, reply) if not isinstance(reply, Ping):
                    self.replies[peer].append(reply)
                case CloseConnection(peer):
                    self.connected_peers.discard(peer)
                case Save():
                    self.saves.append(effect)
                case ComputeBotMove():
                    self._pending_bot_moves.append(effect)
        for peer, challenge in challenges:
            self.send_request(peer, PinProof(self._exchanges.pop(peer).confirm_challenge(challenge) or b""))

    def connect_peer(self, address="127.0.0.1"):
        peer = next(self._peer_ids)
        self.connected_peers.add(peer)
        self.execute_effects(self.server.add_peer(peer, address, self.now))
        return peer

    def join_guest(self, name, /, secret=LINK_PASS, address="127.0.0.1", **overrides):
        """Join as `name` and return the peer id. `secret` is a PIN, a link pass, or None."""
        peer = self.connect_peer(address)
        self.send_request(peer, Probe())
        if secret and len(secret) == len(PIN):
            exchange = self._exchanges[peer] = GuestExchange(
                secret, make_key(name), FINGERPRINT, Random(peer)
            )
            self.send_request(peer, make_hello(name, pin_opening=exchange.opening, **overrides))
        else:
            self.send_request(peer, make_hello(name, link_pass=secret, **overrides))
        return peer

    def join_by_phone(self, name, browser=None, **overrides):
        """Join with the current phone pass and return the peer id. The host must have invited phones."""
        peer = self.connect_peer()
        fields = {"phone_pass": self.server.state.phone_pass, "pace": Pace.INSTANT, **overrides}
        self.send_request(peer, BrowserHello(make_key(browser or f"{name}'s phone"), name, **fields))
        return peer

    def send_request(self, peer, request):
        self.execute_effects(self.server.receive_request(peer, request, self.now))

    def disconnect_peer(self, peer):
        self.execute_effects(self.server.remove_peer(peer, self.now))

    def leave_or_disconnect(self, peer, sends_leave):
        if sends_leave:
            self.send_request(peer, Leave())
        else:
            self.disconnect_peer(peer)

    def get_last_reply(self, peer, reply_type=Update):
        return next((reply for reply in reversed(self.replies[peer]) if isinstance(reply, reply_type)), None)

    def list_updates(self, peer):
        return [reply for reply in self.replies[peer] if isinstance(reply, Update)]

    def get_end_cause(self, peer):
        ended = self.get_last_reply(peer, Ended)
        return ended and ended.cause

    def list_notifications(self, peer):
        return [reply for reply in self.replies[peer] if isinstance(reply, Notification)]

    def list_rejections(self, peer):
        return [reply.reason for reply in self.replies[peer] if isinstance(reply, Rejection)]

    def advance_time(self, seconds, step=0.25):
        for _ in range(round(seconds / step)):
            self.now += step
            for peer in self.connected_peers - self.silent_peers:
                self.send_request(peer, Ping())
            self._run_tick()

    def _run_tick(self):
        self.execute_effects(self.server.tick(self.now))
        if self._pending_bot_moves:
            effect = self._pending_bot_moves.pop(0)
            self.execute_effects(
                self.server.apply_bot_move(
                    effect.table_id, effect.turn, choose_action(Level.NORMAL, effect.view), self.now
                )
            )

    def play_until(self, condition, choose_action=lambda view: choose_action(Level.NORMAL, view)):
        """Play every connected seat with `choose_action` until `condition()` is true."""
        for _ in range(5000):
            if condition():
                return
            updates = ((peer, self.get_last_reply(peer)) for peer in (LOCAL, *self.connected_peers))
            if actionable_updates := [
                (peer, candidate) for peer, candidate in updates if candidate and candidate.is_allowed(Act)
            ]:
                peer, update = actionable_updates[0]
                self.send_request(peer, Act(update.turn, choose_action(update.view)))
            else:
                self._run_tick()
        raise AssertionError("condition was still false after 5000 steps")

    def start_game(self):
        self.send_request(LOCAL, Start())
        return self

    def finish_game(self):
        self.play_until(lambda: self.table.stage is Stage.OVER)
        return self

    def play_until_turn(self, peer):
        self.play_until(lambda: self.get_last_reply(peer).is_allowed(Act))
        return self.get_last_reply(peer)
