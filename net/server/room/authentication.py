"""Decides whether a peer may enter the room at all: by PIN, pass, voucher, or as a known device."""

import logging
from collections.abc import Iterable
from hmac import compare_digest
from random import Random

from net.protocol import limits
from net.protocol.keys import is_authorized, verify_guest
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.people import DeviceKind
from net.protocol.replies import WRONG_PIN, Cause, Ended, create_ending
from net.protocol.requests import BrowserHello, Hello
from net.server.effects import SetPcTrust
from net.server.outbox import Outbox
from net.server.peers import Peer, Peers, PeerStage
from net.server.rate_limiter import RateLimiter, find_oldest_of_busiest_address
from net.server.room.people import is_request_for_owner
from net.server.state import RoomState

_logger = logging.getLogger(__name__)

PC_REMOVED = create_ending(Cause.REMOVED, NotificationKind.PC_REMOVED)
BROWSER_REMOVED = create_ending(Cause.REMOVED, NotificationKind.BROWSER_REMOVED)
PHONES_DISABLED = create_ending(Cause.CLOSED, NotificationKind.PHONES_DISABLED)
_HOST_REPORTS = {
    Cause.FULL: NotificationKind.REFUSED_ROOM_FULL,
    Cause.WRONG_PIN: NotificationKind.REFUSED_WRONG_PIN,
    Cause.VERSION: NotificationKind.REFUSED_VERSION,
    Cause.REMOVED: NotificationKind.REFUSED_REMOVED,
    Cause.REFUSED: NotificationKind.REFUSED_STALE_CODE,
}


def _matches_secret(given: str | None, secret: str | None) -> bool:
    return bool(given and secret and compare_digest(given.encode(), secret.encode()))


class Authenticator:
    """Each `authenticate_*` method returns True if the peer may enter. Otherwise it has answered the peer."""

    def __init__(
        self, state: RoomState, peers: Peers, outbox: Outbox, rng: Random, trusted_pcs: Iterable[str]
    ) -> None:
        self._state = state
        self._peers = peers
        self._outbox = outbox
        self._rng = rng
        self._trusted_pcs = set(trusted_pcs)
        # Shared by all peers, because on a home network anyone can change address.
        self._pin_limiter = RateLimiter(limits.PIN_ATTEMPT_BURST, limits.PIN_ATTEMPT_INTERVAL_SECONDS)
        self._report_limiter = RateLimiter(5, 10.0)  # so that refused peers cannot flood the host's chat

    @property
    def next_pin_attempt_at(self) -> float | None:
        """None unless a peer is waiting for one."""
        is_needed = self._peers.list_in_stage(PeerStage.PIN_RATE_LIMITED)
        return self._pin_limiter.next_allowed_at if is_needed else None

    @property
    def _fingerprint(self) -> str:
        contact = self._state.room.host.contact
        assert contact
        return contact.fingerprint

    def is_phone_pass(self, given: str | None) -> bool:
        return _matches_secret(given, self._state.phone_pass)

    def set_pc_trust(self, pc_key: str, is_trusted: bool) -> None:
        if is_trusted != (pc_key in self._trusted_pcs):
            self._trusted_pcs ^= {pc_key}
            self._outbox.add_effect(SetPcTrust(pc_key, is_trusted))

    def authenticate_pc(self, peer: Peer, hello: Hello, now: float) -> bool:
        state = self._state
        room = state.room
        if hello.device_key == room.host.signing_key or not verify_guest(hello, self._fingerprint):
            self.reject_violation(
                peer, "Hello.device and Hello.pc must be a guest's signatures for this host.", now
            )
            return False
        is_removed = self._is_removed(hello)
        needs_no_secret = not is_removed and (
            state.pin is None
            or hello.pc.signer in self._trusted_pcs
            or is_authorized(room, hello.device_key, hello.vouchers)
        )
        if needs_no_secret or _matches_secret(hello.link_pass, state.link_pass):
            return True
        if hello.pin_opening and state.pin:
            self._begin_pin_exchange(peer, hello, state.pin, now)
        elif is_removed:
            self.refuse_peer(peer, PC_REMOVED, now)
        else:
            kind = NotificationKind.LINK_EXPIRED if hello.link_pass else NotificationKind.PIN_REQUIRED
            self.refuse_peer(peer, create_ending(Cause.NEEDS_PIN, kind), now)
        return False

    def _is_removed(self, hello: Hello | BrowserHello) -> bool:
        """The person's id identifies the devices that were revoked before the removal."""
        return any(key in self._state.room.removed_keys for key in (hello.device_key, hello.person_id))

    def _begin_pin_exchange(self, peer: Peer, hello: Hello, pin: str, now: float) -> None:
        from net.protocol.pin import create_challenge  # solo never loads spake2

        if not self._pin_limiter.try_acquire(now):  # each exchange is an attempt until it succeeds
            if peer.stage is not PeerStage.PIN_RATE_LIMITED:
                self.hold_peer(peer, PeerStage.PIN_RATE_LIMITED, NotificationKind.PIN_RATE_LIMITED)
            return
        peer.stage = PeerStage.PIN_EXCHANGE
        peer.step_started_at = now
        assert hello.pin_opening
        if exchange := create_challenge(
            pin, hello.device_key, self._fingerprint, hello.pin_opening, self._rng
        ):
            challenge, peer.pin_confirmation = exchange
            self._outbox.send_reply(peer, challenge)
        else:
            self.reject_violation(peer, "Hello.pin_opening must be a SPAKE2 message.", now)

    def authenticate_pin(self, peer: Peer, confirmation: bytes, now: float) -> bool:
        assert peer.hello
        if compare_digest(confirmation, peer.pin_confirmation):
            self._pin_limiter.release_token()
            return True
        self.refuse_peer(peer, PC_REMOVED if self._is_removed(peer.hello) else WRONG_PIN, now)
        return False

    def authenticate_browser(self, peer: Peer, hello: BrowserHello, now: float) -> bool:
        """A bound browser needs no pass to return as its owner, but needs one to become anybody else."""
        room = self._state.room
        owner = room.find_device_owner(hello.previous_key or hello.device_key)
        is_screen = hello.device is DeviceKind.SCREEN
        is_returning = owner and (is_screen or is_request_for_owner(hello, owner))
        if self._state.phone_pass is None:
            self._outbox.close_connection(peer, PHONES_DISABLED)
        elif owner and owner.is_person == is_screen:
            self.reject_violation(
                peer, "BrowserHello.device_key must not be both a screen's and a person's.", now
            )
        elif is_returning or self.is_phone_pass(hello.phone_pass):
            return True
        elif is_screen:
            self.hold_peer(peer, PeerStage.AWAITING_APPROVAL, NotificationKind.AWAITING_SCREEN_APPROVAL)
        elif self._is_removed(hello):
            self.refuse_peer(peer, BROWSER_REMOVED, now)
        else:
            self.refuse_peer(peer, create_ending(Cause.REFUSED, NotificationKind.CODE_EXPIRED), now)
        return False

    def hold_peer(self, peer: Peer, stage: PeerStage, kind: NotificationKind) -> None:
        """Make `peer` a join request, and evict another if there are more than `MAX_JOIN_REQUESTS`."""
        _logger.info("Peer %d at %s is waiting: %s", peer.id, peer.address, kind)
        peer.stage = stage
        self._outbox.send_reply(peer, Notification(kind))
        waiting = self._peers.approvable
        if len(waiting) > limits.MAX_JOIN_REQUESTS:
            oldest = find_oldest_of_busiest_address({other: other.address for other in waiting})
            self._outbox.close_connection(
                oldest, create_ending(Cause.REFUSED, NotificationKind.TOO_MANY_JOIN_REQUESTS)
            )

    def reject_violation(self, peer: Peer, description: str, now: float) -> None:
        """Disconnect a peer that broke the protocol. A peer of another version is told that instead."""
        if peer.version is None or peer.version == limits.PROTOCOL_VERSION:
            ending = create_ending(
                Cause.PROTOCOL_VIOLATION, NotificationKind.PROTOCOL_VIOLATION, value=description
            )
        else:
            newer = "Yours" if peer.version > limits.PROTOCOL_VERSION else "The host's"
            text = f"The host has a different version of euchre-qt. {newer} is newer: use it on both."
            ending = Ended(Cause.VERSION, text)
        self.refuse_peer(peer, ending, now)

    def refuse_peer(self, peer: Peer, ending: Ended, now: float) -> None:
        """Disconnect `peer`, and report the cause to the host if it concerns them."""
        _logger.info("Refused peer %d at %s: %s", peer.id, peer.address, ending.cause)
        self._outbox.close_connection(peer, ending)
        if (kind := _HOST_REPORTS.get(ending.cause)) and self._report_limiter.try_acquire(now):
            report = Notification(kind, peer.hello.name if peer.hello else "", peer.address)
            self._outbox.send_to_member(self._state.room.host_id, report)
