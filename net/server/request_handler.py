"""Executes a member's permitted requests about themselves, the games and other people."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from engine.text import sanitize_text
from net.protocol import limits, requests
from net.protocol.evening import Evening
from net.protocol.names import is_blank_name
from net.protocol.notifications import Notification, NotificationKind, RejectionReason
from net.protocol.options import TableOptions
from net.protocol.people import DeviceKind, Member, Presence
from net.protocol.replies import GameRecord
from net.protocol.room import Stage, TableId
from net.server.errors import require_that
from net.server.outbox import Outbox
from net.server.peers import Peer, Peers
from net.server.record_book import RecordBook
from net.server.room.admission import Admission
from net.server.room.authentication import PHONES_DISABLED
from net.server.room.bindings import DeviceBinder
from net.server.room.people import PersonRegistry
from net.server.room.presence import PresenceTracker
from net.server.room.seating import Seating
from net.server.state import RoomState, generate_hex
from net.server.table.table import Table


@dataclass
class RequestHandler:
    """Each method raises RejectionError and changes nothing if its request is invalid."""

    state: RoomState
    peers: Peers
    outbox: Outbox
    registry: PersonRegistry
    binder: DeviceBinder
    presence: PresenceTracker
    admission: Admission
    seating: Seating
    tables: Mapping[TableId, Table]
    record_book: RecordBook
    rng: Random

    def handle_own_request(
        self, peer: Peer, member: Member, table: Table, request: requests.OwnRequest
    ) -> None:
        state = self.state
        match request:
            case requests.TakeSeat(seat):
                is_free = table.info.planned_seating[seat].member_id in (None, member.id)
                require_that(is_free or state.room.can_swap_seats(member.id), RejectionReason.SEAT_TAKEN)
                self.seating.put_in_seat(table.id, member.id, seat)
            case requests.Watch(is_watching):
                state.set_watching(member.id, is_watching)
            case requests.Rename(name):
                self._rename_member(member, name)
            case requests.SetPortrait(portrait):
                state.set_member(replace(member, portrait=portrait))
            case requests.Say(text):
                if text := sanitize_text(text, limits.MAX_CHAT_LENGTH):
                    self.outbox.broadcast_reply(state.add_chat(member, text))
            case requests.StepAway(is_away):
                state.set_presence(member.id, Presence.STEPPED_AWAY if is_away else Presence.HERE)
            case requests.SetPace(pace):
                peer.pace = pace
            case requests.AddResult(evening_id, result):
                if not self.record_book.is_result_deleted(result):
                    state.add_results(Evening(evening_id, (result,)))
            case requests.AddBinding(binding):
                self.binder.merge_binding(binding)
            case requests.FetchGame(result_id):
                self._send_game(peer, member, result_id)
            case requests.Leave():
                self.outbox.close_connection(peer)
                if member.id != state.room.host_id:
                    state.set_presence(member.id, Presence.GONE)
                    self.outbox.notify_all(NotificationKind.LEFT, member.name)

    def _rename_member(self, member: Member, requested_name: str) -> None:
        requested_name = sanitize_text(requested_name, limits.MAX_NAME_LENGTH)
        require_that(not is_blank_name(requested_name), RejectionReason.NAME_BLANK)
        if (name := self.registry.choose_name(member.id, requested_name)) != member.name:
            self.state.set_member(replace(member, name=name))
            self.outbox.notify_all(NotificationKind.RENAMED, member.name, name)

    def _send_game(self, peer: Peer, member: Member, result_id: str) -> None:
        for evening in (self.state.evening, *self.state.past_evenings):
            for result in evening.results:
                is_requested = result.id == result_id and result.has_player(member.id)
                if is_requested and (record := self.record_book.find_record(result)):
                    self.outbox.send_reply(peer, GameRecord(result, record))

    def handle_game_request(self, table: Table, request: requests.GameRequest, now: float) -> None:
        state = self.state
        match request:
            case requests.Start():
                state.advance_evening()
                table.start_game(now)
            case requests.ChangePartners():
                self.seating.rotate_partners(table.id)
            case requests.BackToLobby():
                table.stop_game()
            case requests.GiveUp():
                table.stop_game()
                self.outbox.send_to_table(table.id, Notification(NotificationKind.GAME_GIVEN_UP))
            case requests.EndEvening():
                for each_table in self.tables.values():
                    each_table.stop_game()
                state.evening = replace(state.evening, is_ended=True)
            case requests.SetOptions(options):
                self._set_options(options, now)
            case requests.SetLevel(seat, level):
                self.seating.set_level(table.id, seat, level)
            case requests.PassTable(member_id):
                require_that(
                    member_id is None or self._get_guest(member_id).can_host, RejectionReason.CANNOT_HOST
                )
                state.set_room(replace(state.room, passing_to=member_id))

    def _set_options(self, options: TableOptions, now: float) -> None:
        room = self.state.room
        require_that(options.rules == room.options.rules or not room.is_playing, RejectionReason.RULES_LOCKED)
        self.state.set_room(replace(room, options=options))
        for table in self.tables.values():
            if options.clock != room.options.clock and table.awaited_member:
                table.timer.start_turn(now)

    def handle_people_request(self, table: Table, request: requests.PeopleRequest, now: float) -> None:
        state = self.state
        match request:
            case requests.SetOpen(True):
                state.pin = None
                self.admission.retry_rate_limited(now)
            case requests.SetOpen() if state.pin is None:
                state.renew_pin(self.rng)
            case requests.InvitePhones(is_invited):
                self._invite_phones(is_invited)
            case requests.UseAsScreen(is_screen):
                self._use_as_screen(is_screen)
            case requests.ShowCodeOnScreens(is_shown):
                self.peers.is_code_on_screens = is_shown
            case requests.PutInSeat(member_id, seat):
                self._put_in_seat(table, self._get_member(member_id), seat)
            case requests.Nudge(member_id):
                guest = self._get_guest(member_id)
                require_that(guest.is_connected, RejectionReason.NOT_CONNECTED)
                host = state.room.host
                self.outbox.send_to_member(guest.id, Notification(NotificationKind.NUDGE_RECEIVED, host.name))
                self.outbox.send_to_member(host.id, Notification(NotificationKind.NUDGE_SENT, guest.name))
            case requests.StandIn(member_id):
                if (member := self._get_member(member_id)).is_waited_for:
                    self.presence.start_stand_in(member)
            case requests.FreeSeat(member_id):
                self._free_seat(self._get_member(member_id))
            case requests.Remove(member_id):
                guest = self._get_guest(member_id)
                self.seating.vacate_seat(guest.id)
                self.admission.remove_member(guest)
                self.outbox.notify_all(NotificationKind.MEMBER_REMOVED, guest.name)
            case requests.Admit(request_id, is_approved):
                self.admission.answer_join_request(request_id, is_approved, now)

    def _invite_phones(self, is_invited: bool) -> None:
        if is_invited:
            self.state.phone_pass = self.state.phone_pass or generate_hex(self.rng, 16)
            return
        self.state.phone_pass = None
        for peer in self.peers.remote:
            if peer.device is not DeviceKind.PC:
                self.outbox.close_connection(peer, PHONES_DISABLED)

    def _use_as_screen(self, is_screen: bool) -> None:
        host = self.state.room.host
        device = DeviceKind.PHONE if is_screen else DeviceKind.PC
        if device is not host.device:
            self.state.set_member(replace(host, device=device))
            self.binder.bind_device(host.id, None if is_screen else host.signing_key)
            self.presence.mark_arrived(host)

    def _put_in_seat(self, table: Table, member: Member, seat: int) -> None:
        room = self.state.room
        require_that(member.is_person and member.presence is not Presence.GONE, RejectionReason.NOT_A_PLAYER)
        is_elsewhere = room.has_seat(member.id) and not table.info.has_seat_for(member.id)
        require_that(not is_elsewhere, RejectionReason.NOT_A_PLAYER)
        is_bot_seat = table.info.find_seat(member.id) is None and table.info.seating[seat].member_id is None
        require_that(is_bot_seat or table.info.stage is not Stage.PLAYING, RejectionReason.BOT_SEAT_ONLY)
        self.seating.put_in_seat(table.id, member.id, seat)

    def _free_seat(self, member: Member) -> None:
        if self.state.room.get_table_of(member.id).stage is not Stage.OVER:  # a finished game keeps its seats
            self.seating.vacate_seat(member.id)
        if self.peers.list_of_member(member.id):
            self.state.set_watching(member.id, True)
        else:
            self.state.set_presence(member.id, Presence.GONE)

    def _get_member(self, member_id: str) -> Member:
        require_that(self.state.room.get_member(member_id), RejectionReason.MEMBER_UNKNOWN)
        return self.state.get_member(member_id)

    def _get_guest(self, member_id: str) -> Member:
        require_that(member_id != self.state.room.host_id, RejectionReason.GUEST_ONLY)
        return self._get_member(member_id)
