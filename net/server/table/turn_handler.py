"""Executes a player's permitted requests during a game."""

from engine.board import get_left_seat, get_partner_seat
from engine.errors import IllegalActionError
from engine.record import MoveMark
from net.protocol import requests, timing
from net.protocol.notifications import Notification, NotificationKind, Rejection, RejectionReason
from net.protocol.people import Member
from net.server.errors import RejectionError
from net.server.outbox import Outbox
from net.server.state import RoomState
from net.server.table.scheduler import Scheduler
from net.server.table.table import Table


class TurnHandler:
    def __init__(self, state: RoomState, outbox: Outbox, table: Table, scheduler: Scheduler) -> None:
        self._state = state
        self._outbox = outbox
        self._table = table
        self._scheduler = scheduler

    def handle_request(self, member: Member, request: requests.TurnRequest, now: float) -> None:
        table = self._table
        seat = table.info.find_seat(member.id) or 0
        assert table.current
        match request:
            case requests.Act(_, action):
                try:
                    table.apply_move(seat, action, MoveMark.BY_BOT if member.autoplay else None, member, now)
                except IllegalActionError:
                    raise RejectionError(Rejection(RejectionReason.ILLEGAL_MOVE, action)) from None
            case requests.Claim():
                table.claim_tricks(seat, now + timing.CLAIM_SECONDS * self._scheduler.host_scale)
            case requests.Hurry():
                table.hurry_hand()
            case requests.SkipHand():
                table.skip_hand()
            case requests.UsedHint():
                table.record_hint(seat)
            case requests.Undo():
                table.rewind_hand(table.current.find_last_choice(seat) or 0, now)
            case requests.AskTakeBack():
                table.request_take_back(now)
                if not self._has_human_opponent(seat):  # bots always accept
                    self._settle_take_back(True, now)
            case requests.AnswerTakeBack(is_accepted):
                self._settle_take_back(is_accepted, now)
            case requests.Pause(is_paused):
                self._state.set_paused_by(table.id, member.name if is_paused else None)

    def expire_take_back(self, now: float) -> None:
        vote = self._table.take_back
        if vote and vote.expires_at is not None and vote.expires_at <= now:
            self._settle_take_back(False, now)

    def _has_human_opponent(self, seat: int) -> bool:
        left = get_left_seat(seat)
        opponents = (self._table.occupants[index].member for index in (left, get_partner_seat(left)))
        return any(member and member.is_waited_for and not member.autoplay for member in opponents)

    def _settle_take_back(self, is_accepted: bool, now: float) -> None:
        table = self._table
        assert table.take_back
        name = table.occupants[table.take_back.request.seat].name
        table.settle_take_back(is_accepted, now)
        kind = NotificationKind.TAKE_BACK_ACCEPTED if is_accepted else NotificationKind.TAKE_BACK_DECLINED
        self._outbox.send_to_table(table.id, Notification(kind, name))
