"""One player's table state over time: the current animation step, and the progress of their turn."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from engine import events as ev
from engine.actions import CardAction, Play
from engine.cards import Card
from euchre_qt.presenter.room.members import build_viewpoint
from euchre_qt.presenter.room.scores import build_result_narrator
from euchre_qt.presenter.table.animation import AnimationStep, build_animation_steps
from euchre_qt.presenter.table.coaching import TableCoach
from euchre_qt.presenter.table.guide import Guide
from euchre_qt.presenter.table.playback import Playback
from euchre_qt.presenter.table.think_time import ThinkTimeSampler
from euchre_qt.presenter.table.transients import Countdown, TransientMessages
from euchre_qt.presenter.table.turn import Turn
from euchre_qt.presenter.text.formatting import format_settled_notice, get_speech
from euchre_qt.presenter.view_models.controls import Gesture, Output, TableCommand
from euchre_qt.presenter.view_models.cues import Announce, Celebrate, RequestAttention, ShakeCard, Sound
from euchre_qt.presenter.view_models.frames import UNDEALT_FRAME, Frame, build_frame
from euchre_qt.presenter.view_models.table_builder import Viewpoint
from euchre_qt.storage.settings import Coaching, Settings
from net.protocol.pace import HURRIED_SCALE
from net.protocol.people import DeviceKind
from net.protocol.replies import RunOutReason, Update
from net.protocol.requests import Act, Claim

QUICK_MOVE_SECONDS = 0.14
_OWN_MOVE_SECONDS = 0.26
_HAND_CELEBRATION_SECONDS = 1.9
_GAME_CELEBRATION_SECONDS = 3.0
_REPLY_TIMEOUT_SECONDS = 3.0  # a move with no reply by then is reverted
_SOLO_FORCED_DELAY_SECONDS = 0.45  # time to see the trick before a forced card is played
_CLOCK_MARGIN_SECONDS = 1.5


def _build_authoritative_frame(update: Update) -> Frame:
    if update.view is None:
        return UNDEALT_FRAME
    frame = build_frame(update.view)
    run_out = update.run_out
    if run_out and run_out.seat is not None:
        played = [card for _, card in update.view.board.plays]
        return frame.with_hand(run_out.seat, tuple(card for card in run_out.cards if card not in played))
    return frame


class TablePresenter:
    def __init__(
        self, update: Update, settings: Settings, emit: Callable[[Output], None], rng: Random, guide: Guide
    ) -> None:
        """The caller must then call `apply_update` with the same `update`."""
        self.update = replace(update, view=None, run_out=None)
        self.settings = settings
        self.guide = guide
        self.is_connected = True
        self.authoritative_frame = UNDEALT_FRAME
        self.playback = Playback()
        self.transients = TransientMessages()
        self.countdown: Countdown | None = None
        self.last_hand = ""
        self.shows_last_trick = False
        self.coach = TableCoach(emit)
        self._emit = emit
        self._think_times = ThinkTimeSampler(rng)
        self._turn: Turn | None = None
        self._turn_started_at = 0.0
        self._notified_turn: Turn | None = None
        self._reply_deadline: float | None = None
        self._forced_play_at: float | None = None

    @property
    def viewpoint(self) -> Viewpoint:
        return build_viewpoint(self.update, self.settings)

    @property
    def is_settled(self) -> bool:
        """Whether the authoritative frame is showing: no step is queued, and no move is pending."""
        return not self.playback.is_busy and self._reply_deadline is None and self.coach.pending_move is None

    @property
    def _plays_manually(self) -> bool:
        return self.update.me.is_waited_for and not self.update.me.autoplay

    @property
    def due_turn(self) -> Turn | None:
        """The player's turn, if the server is waiting for it."""
        return (
            self._turn if self.update.is_allowed(Act) and self._plays_manually and self.is_connected else None
        )

    @property
    def open_turn(self) -> Turn | None:
        """`due_turn`, once the animation has finished."""
        return self.due_turn if self.is_settled else None

    @property
    def blocked_turn(self) -> Turn | None:
        """The due turn, while a held trick hides it at a network table, whose clock keeps running."""
        return self.due_turn if self.playback.is_paused and not self.update.room.is_solo else None

    @property
    def wake_at(self) -> float | None:
        tick = self.countdown.next_tick if self.countdown else None
        times = (
            self.playback.ends_at,
            self.transients.ends_at,
            tick,
            self._reply_deadline,
            self._forced_play_at,
        )
        return min((time for time in times if time is not None), default=None)

    def apply_update(self, update: Update, now: float) -> None:
        previous_update = self.update
        previous_frame = self.authoritative_frame
        self.update = update
        self.authoritative_frame = _build_authoritative_frame(update)
        total_seconds = update.room.options.clock
        is_running = update.clock is not None and update.table.paused_by is None and not update.take_back
        self.countdown = (
            Countdown(now + (update.clock or 0), total_seconds) if is_running and total_seconds else None
        )
        if self.countdown:
            self.countdown.advance_to(now)
        if not previous_update.is_allowed(Act):  # after a pause, the player's time starts again
            self._turn_started_at = now
        if previous_update.table.game_id != update.table.game_id:
            self.last_hand = ""
        if (previous_update.view, previous_update.turn) != (update.view, update.turn):
            self._animate_update(
                previous_frame,
                now,
                decides_hand=previous_update.run_out is None and update.run_out is not None,
            )
        elif self.authoritative_frame != previous_frame:
            self.playback.enqueue_steps(
                [AnimationStep(self.authoritative_frame, move_duration=_OWN_MOVE_SECONDS * self._scale)],
                now,
                pauses_game=True,
            )
        elif not update.is_allowed(Act):
            self.revert_pending_move()
        if update.run_out and not previous_update.run_out:
            self._announce_run_out(now, is_first_view=previous_update.view is None)

    def show_notice(self, text: str, now: float) -> None:
        self.transients.show_message(None, text, now)

    def advance_to(self, now: float) -> None:
        self.transients.remove_expired(now)
        if self._reply_deadline is not None and (now >= self._reply_deadline or not self.is_connected):
            self.revert_pending_move()
        started_steps = self.playback.advance_to(now)
        for step in started_steps:
            self._start_step(step, now)
        if sounds := [step.sound for step in started_steps if step.sound]:
            self._emit(sounds[-1])
        self._update_coach(now)
        turn = self.open_turn
        if (
            self.countdown
            and self.countdown.advance_to(now)
            and self.countdown.is_urgent
            and (turn or self.blocked_turn)
        ):
            self._emit(Sound.TICK)
        if not (turn and self.should_autoplay(turn)):
            self._forced_play_at = None
        elif self._forced_play_at is None:
            self._forced_play_at = self._choose_forced_play_time(now)
        if turn and turn.forced_play and self._forced_play_at is not None and now >= self._forced_play_at:
            self.submit_move(Act(turn.number, turn.forced_play), now)
        elif self._forced_play_at is None:
            self._notify_turn()

    def _notify_turn(self) -> None:
        """Request attention once per turn; at a network table, even while a trick waits for a tap."""
        is_solo = self.update.room.is_solo
        turn = self.open_turn or self.blocked_turn
        if turn and turn is not self._notified_turn:
            self._notified_turn = turn
            self._emit(RequestAttention())
            if not is_solo:
                self._emit(Sound.YOUR_TURN)

    def should_autoplay(self, turn: Turn) -> bool:
        return self.settings.play_forced_cards and turn.forced_play is not None and self.guide.has_tools

    def _choose_forced_play_time(self, now: float) -> float:
        if self.update.room.is_solo:
            return now + _SOLO_FORCED_DELAY_SECONDS * self.settings.pace.scale
        play_time = self._turn_started_at + self._think_times.sample_delay()
        return (
            min(play_time, self.countdown.deadline - _CLOCK_MARGIN_SECONDS) if self.countdown else play_time
        )

    def execute_command(self, command: TableCommand) -> None:
        turn = self.open_turn
        match command:
            case TableCommand.TOGGLE_ALONE | TableCommand.TOGGLE_SWAPPING if turn:
                turn.apply_toggle(command)
            case TableCommand.TOGGLE_LAST_TRICK:
                self.shows_last_trick = not self.shows_last_trick
            case TableCommand.TOGGLE_HINT:
                self.coach.toggle_hint()
            case TableCommand.CONFIRM_MISTAKE:
                self.coach.approve_move()
            case TableCommand.UNDO_MISTAKE:
                self.coach.undo_move()
                self.playback.skip_to_frame(self.authoritative_frame, QUICK_MOVE_SECONDS)
            case TableCommand.DISMISS:
                self.shows_last_trick = False
                if turn:
                    turn.raised_card = None
            case TableCommand.SKIP_FRAMES:
                self._announce_skipped_steps(
                    self.playback.skip_to_frame(self.authoritative_frame, QUICK_MOVE_SECONDS)
                )
            case TableCommand.CONTINUE:
                self.playback.resume_steps()

    def use_card(self, card: Card, gesture: Gesture, now: float) -> None:
        turn = self.open_turn
        assert turn
        if move := turn.use_card(card, self._needs_confirmation(gesture)):
            self.submit_move(move, now)

    def _needs_confirmation(self, gesture: Gesture) -> bool:
        """`confirm_cards` governs the device's usual gesture: a tap on a phone, and a click on a PC."""
        if self.update.me.device is DeviceKind.PHONE:
            return gesture is Gesture.TAP and self.settings.confirm_cards
        return gesture is Gesture.TAP or (gesture is Gesture.CLICK and self.settings.confirm_cards)

    def submit_move(self, request: Act | Claim, now: float) -> None:
        turn = self.open_turn
        assert turn
        action = request.action if isinstance(request, Act) else None
        if action and (objection := self.guide.get_objections(turn.view).get(action)):
            turn.raised_card = None
            self.reject_input(objection, action.card if isinstance(action, CardAction) else None)
            return
        if isinstance(action, Play) and turn.view.board.trick and not turn.forced_play:
            self._think_times.record_time(now - self._turn_started_at)
        if isinstance(action, CardAction):
            self.playback.skip_to_frame(
                self.authoritative_frame.with_action_applied(turn.view.seat, action),
                _OWN_MOVE_SECONDS * self._scale,
            )
        turn.raised_card = None
        self._forced_play_at = None
        self.shows_last_trick = False
        if not (isinstance(request, Act) and self.coach.intercept_move(request)):
            self._send_request(request, now)

    def _send_request(self, request: Act | Claim, now: float) -> None:
        self._reply_deadline = now + _REPLY_TIMEOUT_SECONDS
        self._emit(request)

    def reject_input(self, reason: str, card: Card | None) -> None:
        if turn := self.open_turn:
            turn.rejection_reason = reason
        self._emit(Sound.REFUSED)
        if not (turn and self.guide.shows_rejections):
            self._emit(Announce(reason))
        if card:
            self._emit(ShakeCard(card))

    def clear_rejection(self) -> None:
        if self._turn:
            self._turn.rejection_reason = ""

    def _update_coach(self, now: float) -> None:
        update = self.update
        coach = self.coach
        coach.mode = (
            self.settings.coaching if update.room.is_solo and self.guide.allows_coach else Coaching.OFF
        )
        names = tuple(seat.name for seat in update.seats)
        coach.track_turn(self._turn if self._plays_manually else None, names, self.open_turn is not None)
        if self.due_turn and (move := coach.pop_approved_move()):
            self._send_request(move, now)

    @property
    def _scale(self) -> float:
        update = self.update
        if update.run_out and update.run_out.reason is RunOutReason.SKIPPED:
            return 0
        return self.settings.pace.scale * (HURRIED_SCALE if update.is_hurried else 1)

    def _animate_update(self, previous: Frame, now: float, decides_hand: bool) -> None:
        """Queue the update's steps. With `decides_hand` they run at the usual pace, unlike later ones."""
        update = self.update
        view = self.update.own_view
        self._reply_deadline = None
        self._forced_play_at = None
        self._turn_started_at = now
        self._turn = Turn(update.turn, view) if view and view.legal_actions else None
        if not (update.events and update.view):
            self._announce_skipped_steps(
                self.playback.skip_to_frame(self.authoritative_frame, QUICK_MOVE_SECONDS)
            )
            return
        steps = build_animation_steps(previous, update.events, self.authoritative_frame, update.seat)
        if self.settings.wait_after_trick and self._follows_each_trick:
            steps = [replace(step, needs_input=step.frame.trick_winner is not None) for step in steps]
        if isinstance(update.events[0], ev.Dealt) and not update.me.autoplay:
            pre_deal_frames = self.guide.get_pre_deal_frames(previous, self.authoritative_frame.hands_scored)
            steps = [*(AnimationStep(frame, needs_input=True) for frame in pre_deal_frames), *steps]
        scale = self.settings.pace.scale if decides_hand else self._scale
        self._announce_skipped_steps(
            self.playback.enqueue_steps(
                [step.scale_durations(scale) for step in steps], now, update.room.is_solo
            )
        )

    @property
    def _follows_each_trick(self) -> bool:
        """Whether this player is following the play trick by trick."""
        update = self.update
        return update.seat is not None and self._plays_manually and not (update.is_hurried or update.run_out)

    def _start_step(self, step: AnimationStep, now: float) -> None:
        event = step.event
        board = step.frame.board
        pace = self.settings.pace.scale
        self._announce_step(step)
        if event is None or board is None or not pace:
            return
        if speech := get_speech(event, board):
            self.transients.show_call(*speech, now)
        if self.settings.reduced_motion:
            return
        viewpoint = self.viewpoint
        if isinstance(event, ev.HandScored) and event.result.points > 1:
            self._emit(Celebrate(viewpoint.is_ours(event.result.side), _HAND_CELEBRATION_SECONDS * pace))
        elif isinstance(event, ev.GameWon) and step.sound is Sound.WIN:
            self._emit(Celebrate(viewpoint.is_ours(event.side), _GAME_CELEBRATION_SECONDS * pace))

    def _announce_skipped_steps(self, steps: list[AnimationStep]) -> None:
        for step in steps:
            self._announce_step(step)

    def _announce_step(self, step: AnimationStep) -> None:
        if step.event is not None and step.frame.board:
            is_result = isinstance(step.event, ev.GameWon)
            narrator = build_result_narrator(self.update) if is_result else self.viewpoint.narrator
            description = narrator.describe_event(step.event, step.frame.board)
            self._emit(Announce(description))
            if isinstance(step.event, ev.HandScored | ev.ThrownIn):
                self.last_hand = description
            elif is_result:
                self.transients.clear_notice()  # the panel would overlap it

    def _announce_run_out(self, now: float, is_first_view: bool) -> None:
        run_out = self.update.run_out
        board = self.authoritative_frame.board
        assert run_out and board
        if board.is_over and is_first_view:
            return
        if run_out.seat is not None:
            self.transients.show_message(run_out.seat, "The rest are mine!", now)
            description = self.viewpoint.narrator.format_sentence(
                run_out.seat, "You claim the rest.", "{} claims the rest."
            )
            self._emit(Announce(description))
        elif run_out.reason is RunOutReason.SETTLED:
            self.transients.show_message(None, format_settled_notice(board), now)
            self._emit(Announce(format_settled_notice(board)))
        else:
            self._announce_skipped_steps(
                self.playback.skip_to_frame(self.authoritative_frame, QUICK_MOVE_SECONDS)
            )

    def revert_pending_move(self) -> None:
        if self._reply_deadline is not None:
            self._reply_deadline = None
            self.playback.skip_to_frame(self.authoritative_frame, QUICK_MOVE_SECONDS)
