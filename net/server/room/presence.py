"""Tracks who is connected, who is waited for, and who has a stand-in."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from net.protocol import limits
from net.protocol.notifications import NotificationKind
from net.protocol.people import DeviceKind, Member, Presence
from net.protocol.room import Stage, TableInfo
from net.server.outbox import Outbox
from net.server.peers import Peers
from net.server.state import RoomState


class PresenceTracker:
    def __init__(self, state: RoomState, peers: Peers, outbox: Outbox) -> None:
        self._state = state
        self._peers = peers
        self._outbox = outbox
        self._deadlines: dict[str, float] = {}  # when each absent member stops being waited for
        self._missed_turns = Counter[str]()
        self._following_ids: set[str] = set()  # members who have yet to follow a room that was passed here

    @property
    def next_deadline(self) -> float | None:
        return min(self._deadlines.values(), default=None)

    def expect_members(self, was_passed_here: bool) -> None:
        """Mark the PCs of a room that has just opened as away, without announcing it."""
        for member in self._state.room.members:
            is_reachable = member.device is DeviceKind.PHONE or self._peers.find_own_peer(member)
            if member.presence is Presence.HERE and not is_reachable:
                self._state.set_presence(member.id, Presence.AWAY)
            if was_passed_here:
                self._following_ids.add(member.id)

    def should_announce_return(self, member: Member, device: DeviceKind) -> bool:
        """Return False for a phone that wakes, and for a PC that follows a room that was passed here."""
        if member.presence is not Presence.AWAY:
            return member.presence is not Presence.HERE
        return device is not DeviceKind.PHONE and member.id not in self._following_ids

    def mark_arrived(self, member: Member) -> None:
        self._following_ids.discard(member.id)
        if member.presence is not Presence.STEPPED_AWAY:
            self._state.set_presence(member.id, Presence.HERE)

    def start_stand_in(self, member: Member) -> None:
        self._state.set_presence(member.id, Presence.STAND_IN)
        table = self._state.room.get_table_of(member.id)
        if table.stage is Stage.PLAYING and table.find_seat(member.id) is not None:
            self._outbox.notify_all(NotificationKind.STAND_IN_STARTED, member.name)

    def record_input(self, member: Member) -> None:
        """End any stand-in for `member`, who has just done something."""
        self._missed_turns.pop(member.id, None)
        if member.presence is Presence.STAND_IN:
            self._state.set_presence(member.id, Presence.HERE)

    def record_missed_turn(self, member: Member) -> None:
        self._outbox.notify_all(NotificationKind.TURN_TIMED_OUT, member.name)
        self._missed_turns[member.id] += 1
        if self._missed_turns[member.id] >= limits.MAX_MISSED_TURNS:
            self._state.set_presence(member.id, Presence.STAND_IN)

    def sync_presence(self, now: float, awaited_ids: Collection[str]) -> None:
        """Update presence from the connections. `awaited_ids` are the members whose move is needed."""
        state = self._state
        for member in state.room.members:
            is_connected = self._peers.find_own_peer(member) is not None
            if is_connected != member.is_connected:
                state.set_member(replace(member, is_connected=is_connected))
        for table in state.room.tables:
            if (is_deserted := self._is_deserted(table)) != table.is_deserted:
                state.set_table_info(replace(table, is_deserted=is_deserted))
        deadlines = self._deadlines
        self._deadlines = {}
        for member in state.room.members:
            if member.presence is not Presence.GONE and not member.is_connected:
                self._update_absent(member, now, member.id in awaited_ids, deadlines.get(member.id))

    def _update_absent(self, member: Member, now: float, is_awaited: bool, deadline: float | None) -> None:
        table = self._state.room.get_table_of(member.id)
        is_phone = member.device is DeviceKind.PHONE
        has_cards = table.stage is not Stage.LOBBY and table.find_seat(member.id) is not None
        if member.presence is Presence.HERE:
            if is_phone and not is_awaited:
                return
            self._state.set_presence(member.id, Presence.AWAY)
            if member.is_person:
                kind = NotificationKind.PHONE_ASLEEP if is_phone else NotificationKind.CONNECTION_LOST
                self._outbox.notify_all(kind, member.name)
        elif member.presence is not Presence.AWAY:
            if not (has_cards or is_phone):
                self._state.set_presence(member.id, Presence.GONE)
            return
        if has_cards and (table.is_deserted or table.paused_by):
            return  # the timeout restarts when play does
        if deadline is None:
            deadline = now + (limits.PHONE_STAND_IN_SECONDS if is_phone else limits.STAND_IN_SECONDS)
        if now < deadline:
            self._deadlines[member.id] = deadline
        elif has_cards or is_phone:
            self.start_stand_in(member)
        else:
            self._state.set_presence(member.id, Presence.GONE)

    def _is_deserted(self, table: TableInfo) -> bool:
        if table.stage is not Stage.PLAYING:
            return False
        members = (
            self._state.room.get_member(seat.member_id) for seat in (*table.seating, *table.next_seating)
        )
        players = [member for member in members if member and member.is_person]
        return bool(players) and not any(player.is_connected for player in players)
