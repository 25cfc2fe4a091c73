"""Decides when a table deals, when a bot moves, and when a person's turn times out."""

from dataclasses import dataclass

from engine.actions import Action, Play
from engine.board import HAND_SIZE
from engine.bots import Level
from engine.record import MoveMark
from engine.view import create_view
from net.protocol import timing
from net.protocol.pace import HURRIED_SCALE
from net.protocol.people import Member
from net.protocol.replies import RunOut, RunOutReason
from net.protocol.room import Stage
from net.server.effects import ComputeBotMove
from net.server.peers import Peers
from net.server.state import RoomState
from net.server.table.table import Substitute, Table

_TIMEOUT_SUBSTITUTE = Substitute(Level.STEADY, MoveMark.BY_BOT)


@dataclass
class _PendingMove:
    """A bot's move. It is void once the turn changes, or a claim dictates the cards."""

    turn: int
    claim: RunOut | None
    action: Action | None  # None while it is being computed


class Scheduler:
    def __init__(self, table: Table, state: RoomState, peers: Peers) -> None:
        self._table = table
        self._state = state
        self._peers = peers
        self._requested_move: _PendingMove | None = None

    @property
    def _claim(self) -> RunOut | None:
        run_out = self._table.run_out
        return run_out if run_out and run_out.reason is RunOutReason.CLAIMED else None

    @property
    def _pending_move(self) -> _PendingMove | None:
        move = self._requested_move
        return move if move and (move.turn, move.claim) == (self._table.turn, self._claim) else None

    @property
    def host_scale(self) -> float:
        return self._peers.get_pace(self._state.room.host_id).scale

    @property
    def due_at(self) -> float | None:
        """The time of the next deal, bot move or timeout."""
        table = self._table
        if table.info.stage is not Stage.PLAYING or table.is_held:
            return None
        if table.to_act is None:
            is_last_deal = table.current and len(table.current.record.deals) == table.script.max_deals
            return None if is_last_deal else self._get_time_after(0)
        if (pending := self._pending_move) and pending.action is None:
            return None
        if table.substitute is None:
            return self._deadline
        is_solo = self._state.room.is_solo
        return self._get_time_after(timing.SOLO_THINK_SECONDS if is_solo else timing.NETWORK_THINK_SECONDS)

    def get_clock(self, now: float) -> float | None:
        """Return the seconds that the awaited person has left, if the turn clock is on."""
        deadline = self._deadline
        if deadline is None or not self._table.awaited_member:
            return None
        return self._table.timer.get_seconds_until(deadline, now)

    def run_due_step(self, now: float) -> Member | None:
        """Make the deal or move that is due. Return the person whose turn timed out, if one did."""
        table = self._table
        due_at = self.due_at
        if due_at is None or now < due_at:
            return None
        if table.to_act is None:
            table.deal_hand(now)
        elif (pending := self._pending_move) and pending.action:
            late_member = table.awaited_member
            table.apply_move(
                table.to_act, pending.action, (table.substitute or _TIMEOUT_SUBSTITUTE).mark, None, now
            )
            return late_member
        return None

    def request_bot_move(self, now: float) -> ComputeBotMove | None:
        """Start a bot's computation during the last move's animation. A timeout's starts at the deadline."""
        table = self._table
        seat = table.to_act
        due_at = self.due_at
        if not table.current or seat is None or due_at is None or self._pending_move:
            return None
        if table.substitute is None and now < due_at:
            return None
        self._requested_move = _PendingMove(table.turn, self._claim, self._find_known_move(seat))
        if self._requested_move.action:
            return None
        level = (table.substitute or _TIMEOUT_SUBSTITUTE).level
        return ComputeBotMove(table.id, table.turn, level, create_view(table.current.game, seat))

    def set_bot_move(self, turn: int, action: Action) -> None:
        if (pending := self._pending_move) and pending.turn == turn and pending.action is None:
            pending.action = action

    def _find_known_move(self, seat: int) -> Action | None:
        """Return the move that a claim, the script or the last trick dictates."""
        current = self._table.current
        assert current and current.game.hand
        hand = current.game.hand
        if (claim := self._claim) and claim.seat == seat:
            return next(Play(card) for card in claim.cards if card in hand.cards_by_seat[seat])
        scripted = self._table.scripted_deal
        scripted_moves = scripted.actions[current.move_count :] if scripted else ()
        if scripted_moves and scripted_moves[0] in hand.legal_actions:
            return scripted_moves[0]
        return hand.legal_actions[0] if len(hand.board.tricks) == HAND_SIZE - 1 else None

    def _get_time_after(self, seconds: float) -> float:
        """Return the time `seconds` after the turn's animation, at the host's pace."""
        table = self._table
        scale = self.host_scale
        if table.is_hurried:
            scale *= 0 if table.run_out and table.run_out.reason is RunOutReason.SKIPPED else HURRIED_SCALE
        return table.timer.started_at + (table.timer.animation_seconds + seconds) * scale

    @property
    def _deadline(self) -> float | None:
        table = self._table
        clock = self._state.room.options.clock
        if clock is None or table.to_act is None:
            return None
        pace = self._peers.get_pace(table.info.seating[table.to_act].member_id)
        return table.timer.started_at + table.timer.animation_seconds * pace.scale + clock
