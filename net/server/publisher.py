"""Saves the state, and only then sends each peer what it may know."""

from collections.abc import Mapping
from copy import copy

from engine.view import PublicView, View, create_public_view, create_view
from net.protocol.address import format_endpoint
from net.protocol.invite import Invite
from net.protocol.people import DeviceKind
from net.protocol.replies import Checkpoint, JoinInfo, JoinRequest, Update
from net.protocol.room import TableId
from net.server.effects import GameSnapshot, Save, Send, ServerEffect
from net.server.outbox import Outbox
from net.server.peers import LOCAL, Peer, Peers
from net.server.permissions import Permissions
from net.server.state import RoomState
from net.server.table.scheduler import Scheduler
from net.server.table.table import Table


class Publisher:
    def __init__(
        self,
        state: RoomState,
        peers: Peers,
        outbox: Outbox,
        tables: Mapping[TableId, Table],
        schedulers: Mapping[TableId, Scheduler],
        permissions: Permissions,
    ) -> None:
        self._state = state
        self._peers = peers
        self._outbox = outbox
        self._tables = tables
        self._schedulers = schedulers
        self._permissions = permissions
        self.is_serving_phones = False
        self._saved_state: RoomState | None = None
        self._published: dict[TableId | str, object] = {}  # by audience: the values that it was last sent

    def publish_changes(self, now: float) -> list[ServerEffect]:
        if self._state.phone_pass is None:
            self.is_serving_phones = False
        return [*self._save_state(), *self._send_updates(now), *self._outbox.drain_effects()]

    def list_checkpoints(self) -> tuple[Checkpoint, ...]:
        return tuple(filter(None, (table.checkpoint for table in self._tables.values())))

    def _save_state(self) -> list[ServerEffect]:
        if self._state == self._saved_state:
            return []
        self._saved_state = copy(self._state)
        games = tuple(
            GameSnapshot(table.id, current.game.score, current.scored_record, table.has_begun)
            for table in self._tables.values()
            if (current := table.current)
        )
        return [Save(self._saved_state, games)]

    def _has_changed(self, audience: TableId | str, *values: object) -> bool:
        has_changed = self._published.get(audience) != values
        self._published[audience] = values
        return has_changed

    def _send_updates(self, now: float) -> list[ServerEffect]:
        state = self._state
        has_room_changed = self._has_changed("room", state.room, state.evening, state.past_evenings)
        secrets = (state.pin, state.link_pass, state.phone_pass, self.is_serving_phones)
        is_code_on_screens = self._peers.is_code_on_screens
        has_host_info_changed = self._has_changed(
            "host", secrets, is_code_on_screens, self._list_join_requests()
        )
        has_code_changed = self._has_changed(
            "screens", state.phone_pass, self.is_serving_phones, is_code_on_screens
        )
        checkpoints = self.list_checkpoints()
        have_checkpoints_changed = self._has_changed("pcs", checkpoints)
        changed_table_ids = {
            table.id
            for table in self._tables.values()
            if self._has_changed(
                table.id, table.turn, table.checkpoint, table.is_hurried, table.run_out, table.take_back
            )
        }
        sends: list[ServerEffect] = []
        for peer in self._peers.admitted:
            if (
                peer.needs_update
                or has_room_changed
                or self._peers.get_table_id(peer) in changed_table_ids
                or (have_checkpoints_changed and peer.device is DeviceKind.PC)
                or (has_code_changed and peer.device is DeviceKind.SCREEN)
                or (has_host_info_changed and peer.member_id == state.room.host_id)
            ):
                sends.append(Send(peer.id, self._build_update(peer, checkpoints, now)))
                peer.needs_update = False
        for table in self._tables.values():
            table.events = ()
        return sends

    def _build_update(self, peer: Peer, checkpoints: tuple[Checkpoint, ...], now: float) -> Update:
        assert peer.member_id
        state = self._state
        table = self._tables[self._peers.get_table_id(peer)]
        seat = self._permissions.find_visible_seat(peer, table)
        is_pc = peer.device is DeviceKind.PC
        return Update(
            state.room,
            peer.member_id,
            evening=state.evening,
            past_evenings=state.past_evenings,
            allowed=self._permissions.list_allowed(peer, table),
            is_screen=self._peers.is_screen(peer),
            join_requests=self._list_join_requests() if peer.member_id == state.room.host_id else (),
            join_info=self._build_join_info() if peer.id == LOCAL else None,
            phone_url=self._find_displayed_phone_url(peer),
            vouchers=peer.vouchers,
            other_checkpoints=tuple(entry for entry in checkpoints if is_pc and entry.table_id != table.id),
            seat=seat,
            turn=table.turn,
            view=_build_view(table, seat),
            events=table.events,
            clock=self._schedulers[table.id].get_clock(now),
            is_hurried=table.is_hurried,
            run_out=table.run_out,
            take_back=table.take_back.request if table.take_back else None,
            record=table.current.scored_record if table.current else None,
            has_begun=table.has_begun,
        )

    def _list_join_requests(self) -> tuple[JoinRequest, ...]:
        return tuple(
            JoinRequest(peer.id, peer.hello.name, peer.address, peer.device, peer.claimed_id)
            for peer in self._peers.approvable
            if peer.hello
        )

    def _find_displayed_phone_url(self, peer: Peer) -> str | None:
        is_tv = peer.device is DeviceKind.SCREEN and peer.id != LOCAL
        info = self._build_join_info() if is_tv and self._peers.is_code_on_screens else None
        return info.phone_url if info else None

    def _build_join_info(self) -> JoinInfo | None:
        state = self._state
        contact = state.room.host.contact
        if contact is None:
            return None
        link = Invite(contact.addresses, contact.port, contact.fingerprint, state.link_pass)
        addresses = tuple(format_endpoint(*endpoint) for endpoint in contact.endpoints)
        phone_address = None
        if self.is_serving_phones and contact.addresses:
            phone_address = format_endpoint(contact.addresses[0], state.phone_port)
        return JoinInfo(
            state.pin, addresses, str(link), state.phone_pass, phone_address, self._peers.is_code_on_screens
        )


def _build_view(table: Table, seat: int | None) -> View | PublicView | None:
    if table.current is None or table.current.game.hand is None:
        return None
    return create_public_view(table.current.game) if seat is None else create_view(table.current.game, seat)
