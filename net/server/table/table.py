"""One table: it deals to the seats that the room assigns, applies moves, and returns a result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from engine.actions import Action
from engine.board import HAND_SIZE, SEATS, Board, Phase
from engine.bots import Level
from engine.cards import Card
from engine.endings import find_certain_outcome, find_claim_order
from engine.events import Event, HandScored
from engine.game import create_shuffled_deck
from engine.record import Deal, MoveMark, Record
from engine.view import create_view
from net.protocol import timing
from net.protocol.evening import GameResult
from net.protocol.options import Shortcuts
from net.protocol.people import Member
from net.protocol.replies import Checkpoint, RunOut, RunOutReason, TakeBack
from net.protocol.room import Occupant, Stage, TableId, TableInfo
from net.server.state import RoomState, TableState, generate_hex
from net.server.table.recorded_game import RecordedGame
from net.server.table.result import build_result
from net.server.table.take_back_vote import TakeBackVote
from net.server.table.turn_timer import TurnTimer

_NO_SHORTCUTS = Shortcuts(last_trick=False, claim=False, run_out=False, skip=False)


@dataclass(frozen=True)
class DealScript:
    """Fixed hands for the first game. Bots make the scripted moves wherever those are legal."""

    deals: Sequence[Deal] = ()
    max_deals: int | None = None  # nothing is dealt once the record has this many


class Substitute(NamedTuple):
    """The bot that makes a move, and how the record marks it."""

    level: Level
    mark: MoveMark | None


class Table:
    def __init__(
        self,
        table_id: TableId,
        state: RoomState,
        rng: Random,
        now: float,
        script: DealScript,
        get_wall_time: Callable[[], float],
        on_result: Callable[[GameResult], None],
    ) -> None:
        self.id = table_id
        self.script = script
        self._state = state
        self._rng = rng
        self._get_wall_time = get_wall_time
        self._on_result = on_result
        saved = state.tables[table_id]
        self.current = RecordedGame(saved.record, saved.move_authors) if saved.record else None
        self.timer = TurnTimer(now)
        self.run_out: RunOut | None = None
        self.take_back: TakeBackVote | None = None
        self.declined_take_back_turn: int | None = None
        self.events: tuple[Event, ...] = ()  # not yet published
        self.scored_hand_count = 0  # in all games since this object was created
        self._is_hurry_requested = False
        self._detect_settled_hand()

    @property
    def info(self) -> TableInfo:
        return self._state.room.tables[self.id]

    @property
    def occupants(self) -> tuple[Occupant, ...]:
        return self._state.room.get_occupants(self.info.seating)

    @property
    def turn(self) -> int:
        return self._state.tables[self.id].turn

    @property
    def board(self) -> Board | None:
        """The board of the hand in play."""
        hand = self.current and self.current.game.hand
        return hand.board if hand and not hand.board.is_over else None

    @property
    def to_act(self) -> int | None:
        return self.current.game.to_act if self.current else None

    @property
    def checkpoint(self) -> Checkpoint | None:
        current = self.current
        return Checkpoint(self.id, current.scored_record, current.game.next_dealer) if current else None

    @property
    def has_begun(self) -> bool:
        """Whether a person has moved or a hand is scored."""
        current = self.current
        if current is None:
            return False
        return bool(current.scored_record.deals) or any(
            self.occupants[seat].member for seat in current.moved_seats
        )

    @property
    def awaited_member(self) -> Member | None:
        """The person whose move is needed."""
        if self.to_act is None or self.substitute:
            return None
        return self.occupants[self.to_act].member

    @property
    def is_held(self) -> bool:
        return bool(self.info.paused_by or self.info.is_deserted or self.take_back)

    @property
    def scripted_deal(self) -> Deal | None:
        deal_count = len(self.current.record.deals) if self.current else 0
        return self.script.deals[deal_count - 1] if 0 < deal_count <= len(self.script.deals) else None

    @property
    def shortcuts(self) -> Shortcuts:
        scripted = self.scripted_deal
        return _NO_SHORTCUTS if scripted and scripted.actions else self._state.room.options.shortcuts

    @property
    def has_only_bots(self) -> bool:
        """Whether no person has a card to play in this hand."""
        board = self.board
        if board is None or board.phase is not Phase.PLAY:
            return False
        members = (self.occupants[seat].member for seat in SEATS if seat not in board.sitting_out)
        return not any(member and member.is_waited_for for member in members)

    @property
    def is_hurried(self) -> bool:
        """False once the hand is over, so that its result is shown at the normal pace."""
        return bool(self.board and (self.run_out or (self._is_hurry_requested and self.has_only_bots)))

    @property
    def _is_move_automatic(self) -> bool:
        """Whether the next move is nobody's choice. Only at a person's seat does the record mark it."""
        board = self.board
        is_decided = self.run_out and self.run_out.reason is not RunOutReason.SKIPPED
        return bool(board and (is_decided or self._is_automatic_last_trick(board)))

    @property
    def substitute(self) -> Substitute | None:
        """None if a person must make the next move."""
        board = self.board
        if board is None or board.to_act is None:
            return None
        occupant = self.occupants[board.to_act]
        if self._is_move_automatic:
            return Substitute(Level.NORMAL, MoveMark.AUTOMATIC if occupant.member else None)
        if occupant.bot:
            return Substitute(occupant.bot, None)
        if occupant.member and not occupant.member.is_waited_for:
            return Substitute(self.info.seating[board.to_act].level or Level.STEADY, MoveMark.BY_BOT)
        return None

    def find_claim(self, seat: int | None) -> tuple[Card, ...] | None:
        """Return the cards with which `seat` is certain to take the remaining tricks, in order."""
        if (
            not self.current
            or seat is None
            or seat != self.to_act
            or self.run_out
            or not self.shortcuts.claim
        ):
            return None
        return find_claim_order(create_view(self.current.game, seat))

    def start_game(self, now: float) -> None:
        if self.current:
            self.script = replace(self.script, deals=())
        game_id = generate_hex(self._rng, 8)
        self._state.set_table_info(replace(self.info, stage=Stage.PLAYING, game_id=game_id, paused_by=None))
        first, second, third, fourth = (occupant.player for occupant in self.occupants)
        self.current = RecordedGame(Record(self._state.room.options.rules, (first, second, third, fourth)))
        self.deal_hand(now)

    def stop_game(self) -> None:
        self.current = None
        self.run_out = None
        self.take_back = None
        self._state.clear_game(self.id)

    def deal_hand(self, now: float, dealer: int | None = None) -> None:
        """Put `next_seating` into effect, and deal."""
        assert self.current
        game = self.current.game
        deal_count = len(self.current.record.deals)
        if deal_count < len(self.script.deals):
            dealer = self.script.deals[deal_count].dealer
            deck = self.script.deals[deal_count].deck
        else:
            if dealer is None:
                dealer = game.next_dealer if game.hand else self._rng.choice(SEATS)
            deck = create_shuffled_deck(game.rules, self._rng)
        seating = self.info.next_seating
        self._state.set_table_info(
            replace(self.info, seating=seating, planned_seating=seating, has_picked_teams=False)
        )
        self.current.set_players([occupant.player for occupant in self.occupants])
        self._cancel_run_out()
        self._begin_turn(self.current.deal_hand(dealer, deck), now)

    def apply_move(
        self, seat: int, action: Action, mark: MoveMark | None, author: Member | None, now: float
    ) -> None:
        """Apply `action` for `author`, or for a bot if that is None.

        Raises IllegalActionError and changes nothing if `action` is illegal.
        """
        current = self.current
        assert current
        events = current.apply_move(seat, action, mark, author, self.occupants, self._is_move_automatic)
        self.scored_hand_count += any(isinstance(event, HandScored) for event in events)
        if current.game.winner is not None:
            result, players = build_result(
                self._state.room, self.info, current.scored_record, current.game.score, self._get_wall_time()
            )
            current.set_players(players)
            self._state.set_table_info(replace(self.info, stage=Stage.OVER))
            self._on_result(result)
        self._begin_turn(events, now)

    def claim_tricks(self, seat: int, shown_until: float) -> None:
        self.run_out = RunOut(RunOutReason.CLAIMED, seat, self.find_claim(seat) or ())
        self.timer.start_turn(shown_until)

    def hurry_hand(self) -> None:
        self._is_hurry_requested = True

    def skip_hand(self) -> None:
        self.run_out = RunOut(RunOutReason.SKIPPED)

    def record_hint(self, seat: int) -> None:
        assert self.current
        self.current.record_hint(seat)
        self._store_game(self.turn)

    def rewind_hand(self, move_count: int, now: float) -> None:
        assert self.current
        self.current.rewind_hand(move_count)
        self._cancel_run_out()
        self._begin_turn((), now)

    def request_take_back(self, now: float) -> None:
        assert self.board
        self.take_back = TakeBackVote(TakeBack(*self.board.plays[-1]), now)

    def settle_take_back(self, is_accepted: bool, now: float) -> None:
        assert self.current
        self.take_back = None
        if is_accepted:
            self.rewind_hand(self.current.move_count - 1, now)
        else:
            self.declined_take_back_turn = self.turn

    def sync_timers(self, now: float) -> None:
        self.timer.set_held(self.is_held, now)
        if self.take_back:
            self.take_back.set_suspended(bool(self.info.paused_by or self.info.is_deserted), now)

    def _cancel_run_out(self) -> None:
        self.run_out = None
        self._is_hurry_requested = False

    def _store_game(self, turn: int) -> None:
        assert self.current
        self._state.set_table_state(self.id, TableState(self.current.record, turn, self.current.move_authors))

    def _begin_turn(self, events: tuple[Event, ...], now: float) -> None:
        self._store_game(self.turn + 1)
        self.events = events
        self.timer.start_turn(now, timing.sum_animation_seconds(events))
        self._detect_settled_hand()

    def _is_automatic_last_trick(self, board: Board) -> bool:
        return self.shortcuts.last_trick and len(board.tricks) == HAND_SIZE - 1

    def _detect_settled_hand(self) -> None:
        board = self.board
        if (
            board is None
            or self.run_out
            or not self.shortcuts.run_out
            or self._is_automatic_last_trick(board)
        ):
            return
        if find_certain_outcome(board):
            self.run_out = RunOut(RunOutReason.SETTLED)
