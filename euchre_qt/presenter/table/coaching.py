"""The coach at a live table: the hint for the current turn, and the warning before a clear mistake."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from engine.coach.advice import Advice
from engine.coach.comments import AnnotationMark, classify_loss
from engine.coach.formatting import format_loss_with_unit, format_move, format_move_phrase
from euchre_qt.presenter.analysis.explanations import build_explanation, format_outlook
from euchre_qt.presenter.table.turn import Turn
from euchre_qt.presenter.view_models.controls import (
    AdviceRequest,
    ChangeSetting,
    Control,
    Output,
    TableCommand,
)
from euchre_qt.presenter.view_models.display import Dialog, Hint
from euchre_qt.storage.settings import Coaching
from net.protocol.requests import Act, UsedHint

_CLOSE_HINT_BUTTON = Control(
    "close-hint", "×", (TableCommand.TOGGLE_HINT,), "link", accessible_text="Close the hint"
)
_STOP_COACHING_BUTTON = Control(
    "close-hint", "×", (ChangeSetting("coaching", Coaching.OFF),), "link", accessible_text="Stop coaching"
)
_UNDO_BUTTON = Control("undo-mistake", "Undo", (TableCommand.UNDO_MISTAKE,), "primary", active=True)
_PLAY_ON_BUTTON = Control("play-on", "Play on", (TableCommand.CONFIRM_MISTAKE,))


class _RequestState(Enum):
    """The state of the request for this turn's advice."""

    UNSENT = auto()
    SENT = auto()
    FAILED = auto()


@dataclass
class PendingMove:
    """A move that is withheld from the server until the coach or the player approves it."""

    request: Act
    mistake_advice: Advice | None = None  # set while the player is asked to confirm a mistake
    is_approved: bool = False


class TableCoach:
    """Coaching state for one turn at a time.

    With coaching on, advice is requested as soon as the turn starts, so that a hint is ready on demand. A
    move that may be a mistake is not sent until it has been evaluated. So Undo is possible even if the move
    would end the hand, and reveals no hidden card.
    """

    def __init__(self, emit: Callable[[Output], None]) -> None:
        self._emit = emit
        self.mode = Coaching.OFF
        self._names: tuple[str, ...] = ()
        self._reset_for_turn(None)

    def _reset_for_turn(self, turn: Turn | None) -> None:
        self._turn = turn
        self._request_state = _RequestState.UNSENT
        self._wants_hint = False
        self._advice: Advice | None = None
        self.pending_move: PendingMove | None = None

    def track_turn(self, turn: Turn | None, names: tuple[str, ...], is_open: bool) -> None:
        """Update the state for `turn`. `is_open` is whether it is displayed and may be answered."""
        if turn is not self._turn:
            self._reset_for_turn(turn)
        self._names = names
        if turn is None:
            return
        shows_hint = self._wants_hint or (self.mode is Coaching.HINTS and is_open)
        if self._request_state is _RequestState.UNSENT and (shows_hint or self.mode is not Coaching.OFF):
            self._request_state = _RequestState.SENT
            self._emit(AdviceRequest(turn.view, names))
        best = self._advice.best_action if self._advice and shows_hint else None
        if best and not turn.hint:
            self._emit(UsedHint())
        turn.hint = best

    def toggle_hint(self) -> None:
        self._wants_hint = not self._wants_hint
        if self._request_state is _RequestState.FAILED:  # retry
            self._request_state = _RequestState.UNSENT

    def intercept_move(self, move: Act) -> bool:
        """Return True, and request advice, if `move` must wait for the coach's verdict."""
        turn = self._turn
        advice = self._advice
        if (
            self.mode is not Coaching.MISTAKES
            or turn is None
            or turn.hint
            or len(turn.view.legal_actions) == 1
        ):
            return False
        if advice and advice.get_option(move.action).is_close:
            return False
        self.pending_move = PendingMove(move)
        self._emit(AdviceRequest(turn.view, self._names, move.action))
        return True

    def receive_advice(self, request: AdviceRequest, advice: Advice | None) -> None:
        """Apply the result of `request`. `advice` is None if the coach failed."""
        if self._turn is None or request.view != self._turn.view:
            return
        if request.played is None:
            self._advice = advice
            self._request_state = _RequestState.SENT if advice else _RequestState.FAILED
            self._wants_hint &= advice is not None
        elif self.pending_move and request.played == self.pending_move.request.action:
            loss = advice.get_loss(request.played) if advice else 0
            if advice and loss and classify_loss(loss, advice.in_points) is not AnnotationMark.DOUBTFUL:
                self.pending_move.mistake_advice = advice
            else:
                self.approve_move()

    def approve_move(self) -> None:
        if self.pending_move:
            self.pending_move = PendingMove(self.pending_move.request, is_approved=True)

    def pop_approved_move(self) -> Act | None:
        """Return and clear the request of `pending_move` once it has been approved."""
        move = self.pending_move
        if not (move and move.is_approved):
            return None
        self.pending_move = None
        return move.request

    def undo_move(self) -> None:
        """Drop `pending_move`. The player has seen the best move, so the hint is shown."""
        if self.pending_move:
            self._advice = self._advice or self.pending_move.mistake_advice
        self.pending_move = None
        self._wants_hint = True

    def build_hint(self, is_due: bool, is_open: bool) -> Hint | None:
        turn = self._turn
        advice = self._advice
        always_hints = self.mode is Coaching.HINTS
        close_button = _STOP_COACHING_BUTTON if always_hints else _CLOSE_HINT_BUTTON
        has_failed = self._request_state is _RequestState.FAILED
        if not (turn and is_due and (self._wants_hint or (always_hints and is_open))) or has_failed:
            return Hint("The coach will advise you on your turn.", close_button) if always_hints else None
        if advice is None:
            return Hint("The coach is thinking…", close_button, is_thinking=True)
        board = turn.view.board
        explanation = build_explanation(advice, board, turn_number=turn.number if is_open else None)
        return Hint(format_move(advice.best_action, board), close_button, format_outlook(advice), explanation)

    def build_mistake_dialog(self) -> Dialog | None:
        """Return the dialog that asks whether to confirm a clear mistake, or None."""
        if not (self._turn and self.pending_move and self.pending_move.mistake_advice):
            return None
        advice = self.pending_move.mistake_advice
        played = self.pending_move.request.action
        board = self._turn.view.board
        return Dialog(
            "mistake",
            f"Better: {format_move_phrase(advice.best_action, board)}",
            text=f"To {format_move_phrase(played, board)} costs "
            f"{format_loss_with_unit(advice.get_loss(played), advice.in_points)}.",
            explanation=build_explanation(advice, board, played),
            buttons=(_PLAY_ON_BUTTON, _UNDO_BUTTON),
            cancel=_UNDO_BUTTON,
        )
