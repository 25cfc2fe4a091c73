"""Takes a connection from its first message to membership.

`Authenticator` decides whether a peer may enter. This module then decides which person it is:

1. A device that is bound to a member returns as that member.
2. A name that belongs to someone else is a `NameConflict`: is this the same person, or a new one?
3. A claim to be a known person binds the device to them, after the host's approval if they are connected or
   hold a seat.
"""

import hashlib
import logging
from dataclasses import replace
from random import Random

from engine.text import sanitize_text
from net.protocol import limits
from net.protocol.keys import create_vouchers
from net.protocol.names import is_blank_name
from net.protocol.notifications import NotificationKind
from net.protocol.people import DeviceKind, Member, Presence
from net.protocol.replies import Cause, NameConflict, create_ending
from net.protocol.requests import BrowserHello, Hello, PinProof, ResolveName
from net.server.outbox import Outbox
from net.server.peers import LOCAL, Peer, Peers, PeerStage
from net.server.room.authentication import BROWSER_REMOVED, PC_REMOVED, Authenticator
from net.server.room.bindings import DeviceBinder
from net.server.room.people import DEVICE_REVOKED, PersonRegistry, is_request_for_owner
from net.server.room.presence import PresenceTracker
from net.server.state import RoomState, generate_hex

_logger = logging.getLogger(__name__)

CONNECTION_REPLACED = create_ending(Cause.REPLACED, NotificationKind.CONNECTION_REPLACED)
_PERSON_UNKNOWN = create_ending(Cause.REFUSED, NotificationKind.PERSON_UNKNOWN)


class Admission:
    def __init__(
        self,
        state: RoomState,
        peers: Peers,
        outbox: Outbox,
        authenticator: Authenticator,
        registry: PersonRegistry,
        binder: DeviceBinder,
        presence: PresenceTracker,
        rng: Random,
    ) -> None:
        self._state = state
        self._peers = peers
        self._outbox = outbox
        self._authenticator = authenticator
        self._registry = registry
        self._binder = binder
        self._presence = presence
        self._rng = rng

    def receive_request(self, peer: Peer, request: object, now: float) -> None:
        """Handle a message from a peer that is not yet admitted."""
        authenticator = self._authenticator
        match request:
            case Hello() if peer.version == limits.PROTOCOL_VERSION and not peer.hello:
                peer.hello = replace(request, name=sanitize_text(request.name))
                self._handle_pc(peer, now)
            case PinProof(confirmation) if peer.stage is PeerStage.PIN_EXCHANGE:
                if authenticator.authenticate_pin(peer, confirmation, now):
                    self._identify_peer(peer, now)
            case BrowserHello() if not peer.hello:
                peer.hello = replace(request, name=sanitize_text(request.name, limits.MAX_NAME_LENGTH))
                peer.device = request.device
                if authenticator.authenticate_browser(peer, peer.hello, now):
                    self._identify_peer(peer, now)
            case ResolveName(is_same_person) if peer.stage is PeerStage.AWAITING_NAME:
                if is_same_person and peer.claimed_id:
                    self._claim_person(peer, peer.claimed_id, now)
                else:
                    self._admit_new_person(peer, now)
            case _:
                description = f"{type(request).__name__} is not expected in the stage {peer.stage.name}."
                authenticator.reject_violation(peer, description, now)

    def retry_rate_limited(self, now: float) -> None:
        for peer in self._peers.list_in_stage(PeerStage.PIN_RATE_LIMITED):
            self._handle_pc(peer, now)

    def answer_join_request(self, request_id: int, is_approved: bool, now: float) -> None:
        peer = self._peers.by_id.get(request_id)
        if peer is None or peer not in self._peers.approvable:
            return
        if not is_approved:
            self._outbox.close_connection(peer, create_ending(Cause.REFUSED, NotificationKind.JOIN_DECLINED))
        elif peer.claimed_id:
            self._admit_peer(peer, peer.claimed_id, now)
        else:
            self._identify_peer(peer, now)

    def remove_member(self, member: Member) -> None:
        """Disconnect `member`, distrust their devices, and renew every secret that they knew."""
        state = self._state
        _logger.info("Removed member %.8s", member.id)
        for peer in self._peers.list_of_member(member.id):
            self._outbox.close_connection(
                peer, PC_REMOVED if peer.device is DeviceKind.PC else BROWSER_REMOVED
            )
        self._registry.remove_member(member)
        keys = dict.fromkeys((*state.room.removed_keys, member.id, member.signing_key, member.device_key))
        state.room = replace(state.room, removed_keys=tuple(filter(None, keys))[-limits.MAX_MEMBERS :])
        state.renew_secrets(self._rng)
        self._peers.is_code_on_screens = False  # `member` may have opened a TV page with the old code
        if member.pc_key:
            self._authenticator.set_pc_trust(member.pc_key, False)
        for peer in self._peers.list_in_stage(PeerStage.AWAITING_NAME):  # authenticated by an old secret
            kind = (
                NotificationKind.LINK_EXPIRED
                if peer.device is DeviceKind.PC
                else NotificationKind.CODE_EXPIRED
            )
            self._outbox.close_connection(peer, create_ending(Cause.REFUSED, kind))
        for peer in self._peers.approvable:
            if peer.claimed_id == member.id:
                self._outbox.close_connection(peer, _PERSON_UNKNOWN)

    def _handle_pc(self, peer: Peer, now: float) -> None:
        assert isinstance(peer.hello, Hello)
        if self._authenticator.authenticate_pc(peer, peer.hello, now):
            self._identify_peer(peer, now)

    def _identify_peer(self, peer: Peer, now: float) -> None:
        hello = peer.hello
        assert hello
        room = self._state.room
        if isinstance(hello, Hello):
            self._identify_pc(peer, hello, room.find_device_owner(hello.device_key), now)
            return
        owner = room.find_device_owner(hello.previous_key or hello.device_key)
        if hello.device is DeviceKind.PHONE:
            self._identify_phone(peer, hello, owner, now)
        else:  # a person may have been bound to the key while this screen awaited approval
            self._admit_peer(
                peer, owner.id if owner and not owner.is_person else self._create_screen_id(), now
            )

    def _identify_pc(self, peer: Peer, hello: Hello, owner: Member | None, now: float) -> None:
        room = self._state.room
        member = room.get_member(hello.person_id)
        if owner:
            self._admit_peer(peer, owner.id, now)
        elif member and hello.binding_serial is not None and hello.binding_serial < member.binding_serial:
            self._outbox.close_connection(peer, DEVICE_REVOKED)
        elif is_blank_name(hello.name):
            self._refuse_blank_name(peer)
        elif member is room.host:
            self._admit_second_pc_of_host(peer, hello, now)
        elif self._registry.is_known(hello.person_id):
            self._claim_person(peer, hello.person_id, now)
        else:
            self._check_name(peer, now)

    def _admit_second_pc_of_host(self, peer: Peer, hello: Hello, now: float) -> None:
        """The host cannot also be a guest. The id is derived, so that it is one person in every room."""
        person_id = hashlib.sha256(f"guest {hello.device_key}".encode()).hexdigest()
        if self._registry.is_known(person_id):
            self._claim_person(peer, person_id, now)
        else:
            self._admit_peer(peer, person_id, now)

    def _identify_phone(self, peer: Peer, hello: BrowserHello, owner: Member | None, now: float) -> None:
        if owner and is_request_for_owner(hello, owner):
            self._admit_peer(peer, owner.id, now)
        elif hello.person_id:
            self._claim_person(peer, hello.person_id, now)
        elif is_blank_name(hello.name):
            self._refuse_blank_name(peer)
        else:
            self._check_name(peer, now)

    def _refuse_blank_name(self, peer: Peer) -> None:
        self._outbox.close_connection(peer, create_ending(Cause.REFUSED, NotificationKind.NAME_BLANK))

    def _check_name(self, peer: Peer, now: float) -> None:
        hello = peer.hello
        assert hello
        namesake = self._registry.find_by_name(hello.name)
        is_host_pc = namesake and isinstance(hello, Hello) and namesake.id == self._state.room.host_id
        if namesake is None or hello.is_new_person or is_host_pc:
            self._admit_new_person(peer, now)
        else:
            peer.stage = PeerStage.AWAITING_NAME
            peer.claimed_id = namesake.id
            self._outbox.send_reply(peer, NameConflict(namesake))

    def _admit_new_person(self, peer: Peer, now: float) -> None:
        """A PC brings its person's id. A browser's is made here, so that it is not tied to the device."""
        hello = peer.hello
        has_own_id = isinstance(hello, Hello) and not self._registry.is_known(hello.person_id)
        own_id = hello.person_id if hello and has_own_id else None
        self._admit_peer(peer, own_id or generate_hex(self._rng, 32), now)

    def _claim_person(self, peer: Peer, person_id: str, now: float) -> None:
        member = self._state.room.get_member(person_id)
        if not self._registry.is_known(person_id) or (member and not member.is_person):
            self._outbox.close_connection(peer, _PERSON_UNKNOWN)
        elif self._registry.needs_approval(person_id):
            peer.claimed_id = person_id
            self._authenticator.hold_peer(
                peer, PeerStage.AWAITING_APPROVAL, NotificationKind.AWAITING_CLAIM_APPROVAL
            )
        else:
            self._admit_peer(peer, person_id, now)

    def _create_screen_id(self) -> str:
        """Forget disconnected screens first: a browser has a new key at each address, so none returns."""
        for member in self._state.room.members:
            if not (member.is_person or member.contact or self._peers.list_of_member(member.id)):
                self._registry.remove_member(member)
        return generate_hex(self._rng, 32)

    def _admit_peer(self, peer: Peer, member_id: str, now: float) -> None:
        state = self._state
        hello = peer.hello
        assert hello
        present = state.room.present_members
        if len(present) >= limits.MAX_PRESENT and all(member.id != member_id for member in present):
            return self._authenticator.refuse_peer(
                peer, create_ending(Cause.FULL, NotificationKind.ROOM_FULL), now
            )
        for other in self._peers.list_of_member(member_id):
            if other.id != LOCAL and other.hello and other.hello.device_key == hello.device_key:
                if other.id > peer.id:  # this hello was delayed on a connection that the device has abandoned
                    return self._outbox.close_connection(peer)
                self._outbox.close_connection(other, CONNECTION_REPLACED)
        previous = state.room.get_member(member_id)
        # A claim gets the stored name. A PC that brings the id also brings the current name.
        is_own_id = isinstance(hello, Hello) and hello.person_id == member_id
        name = hello.name if is_own_id or not self._registry.is_known(member_id) else ""
        member = previous or self._registry.add_member(member_id, name, peer.device)
        self._binder.bind_device(member_id, hello.device_key)
        if member.is_person and (not previous or self._presence.should_announce_return(member, peer.device)):
            self._outbox.notify_all(
                NotificationKind.RETURNED if previous else NotificationKind.JOINED, member.name
            )
        _logger.info(
            "Admitted peer %d at %s as member %.8s, on a %s", peer.id, peer.address, member_id, peer.device
        )
        peer.stage = PeerStage.ADMITTED
        peer.member_id = member_id
        peer.pace = hello.pace
        peer.needs_update = True
        self._record_device(peer, hello, member_id)
        self._presence.mark_arrived(member)
        for message in state.chat:
            if message.number >= member.first_chat_number:
                self._outbox.send_reply(peer, message)
        return None

    def _record_device(self, peer: Peer, hello: Hello | BrowserHello, member_id: str) -> None:
        state = self._state
        removed_keys = tuple(
            key for key in state.room.removed_keys if key not in (member_id, hello.device_key)
        )
        state.set_room(replace(state.room, removed_keys=removed_keys))
        member = state.get_member(member_id)
        is_watching = hello.watch or (member.is_watching and member.presence is not Presence.GONE)
        member = replace(
            member, device=peer.device, is_watching=is_watching, is_connected=True, autoplay=None
        )
        if isinstance(hello, Hello):
            contact = hello.contact
            if contact:
                addresses = dict.fromkeys((peer.address.partition("%")[0], *contact.addresses))
                contact = replace(contact, addresses=tuple(addresses)[: limits.MAX_ADDRESSES])
            member = replace(
                member,
                signing_key=hello.device_key,
                contact=contact,
                autoplay=hello.autoplay,
                pc_key=hello.pc.signer,
            )
            peer.vouchers = create_vouchers(state.host_token, state.vouchers, state.room.id, hello.device_key)
            self._authenticator.set_pc_trust(hello.pc.signer, True)
        state.set_member(member)
