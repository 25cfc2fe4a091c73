"""Binds each member to one device, and disconnects the device that a new binding revokes."""

from collections.abc import Callable
from dataclasses import replace

from net.protocol.keys import sign_binding, verify_binding
from net.protocol.people import Binding, DeviceKind
from net.server.outbox import Outbox
from net.server.peers import LOCAL, Peers
from net.server.room.people import DEVICE_REVOKED
from net.server.state import RoomState

# So that no peer can raise a serial to its bound, where the next one would be invalid.
_MAX_SERIAL_INCREMENT = 1000
_MAX_CLOCK_SERIAL = 2**40


class DeviceBinder:
    def __init__(
        self, state: RoomState, peers: Peers, outbox: Outbox, get_wall_time: Callable[[], float]
    ) -> None:
        self._state = state
        self._peers = peers
        self._outbox = outbox
        self._get_wall_time = get_wall_time

    def bind_device(self, member_id: str, device_key: str | None) -> None:
        """Make `device_key` the only device of `member_id`, and take it from anyone else who had it."""
        state = self._state
        member = state.get_member(member_id)
        if member.device_key == device_key:
            return
        if device_key and (previous_owner := state.room.find_device_owner(device_key)):
            self.bind_device(previous_owner.id, None)
        # The clock orders bindings that two copies of a forked room make for one person.
        serial = max(member.binding_serial + 1, int(self._get_wall_time()))
        binding = Binding(member_id, device_key, serial)
        self._set_binding(sign_binding(state.host_token, state.room.id, binding))

    def merge_binding(self, binding: Binding) -> None:
        """Apply a binding from another copy of this room, if it is newer.

        It can only revoke: any member's PC can sign one, and must not be able to choose who sees a hand.
        """
        room = self._state.room
        member = room.get_member(binding.person_id)
        if member is None or binding.serial <= member.binding_serial:
            return
        max_serial = max(member.binding_serial, _MAX_CLOCK_SERIAL) + _MAX_SERIAL_INCREMENT
        if binding.serial > max_serial or not verify_binding(room, binding):
            return
        device_key = member.device_key if binding.device_key == member.device_key else None
        if device_key is None and member is room.host and member.is_person:
            self._state.set_member(replace(member, device=DeviceKind.PHONE))  # the window becomes a screen
        merged = Binding(member.id, device_key, binding.serial)
        self._set_binding(sign_binding(self._state.host_token, room.id, merged))

    def _set_binding(self, binding: Binding) -> None:
        member = self._state.get_member(binding.person_id)
        if member.device_key != binding.device_key:
            for peer in self._peers.list_of_member(member.id):
                if peer.id != LOCAL:
                    self._outbox.close_connection(peer, DEVICE_REVOKED)
        self._state.set_member(replace(member, binding=binding))
