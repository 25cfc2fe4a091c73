"""Compose the explanation of a move: an idea or fact, an inference, and an outcome comparison."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.actions import Action, Call, CardAction, Play
from engine.board import Phase
from engine.bots.estimate import Analysis
from engine.bots.filters import filter_actions
from engine.card_tracker import CardTracker
from engine.coach.comparison import describe_difference
from engine.coach.context import ExplanationContext
from engine.coach.facts import describe_fact
from engine.coach.formatting import format_move_phrase
from engine.coach.ideas import Idea, match_idea
from engine.coach.inferences import describe_inference
from engine.coach.outcomes import RatedMove
from engine.endings import is_settled
from engine.view import View

# In points.
_NEGLIGIBLE_GAP = 0.003
_PLAUSIBLE_CALL_GAP = 0.25


@dataclass(frozen=True, slots=True)
class Reason:
    text: str
    move: RatedMove
    alternative: RatedMove | None  # the move that `text` compares it with
    idea: Idea | None = None


def _get_strategy_key(view: View, action: Action) -> object:
    """Return a key shared by moves that differ only in detail, such as which of two losers is played."""
    if isinstance(action, Call):
        return action.suit
    if not isinstance(action, Play):
        return type(action)
    tracker = CardTracker(view)
    return tracker.can_beat_trick(action.card), tracker.is_trump(action.card)


def _select_alternative(
    view: View, move: RatedMove, other_moves: list[RatedMove], point_value: float
) -> RatedMove | None:
    """Return the second-best move, unless the best move with another strategy key is more instructive."""
    filtered_actions = filter_actions(view)
    other_moves = [
        other_move for other_move in other_moves if other_move.action in filtered_actions
    ] or other_moves
    if not other_moves:
        return None
    second_best = other_moves[0]
    strategy_key = _get_strategy_key(view, move.action)
    other_strategy_move = next(
        (
            other_move
            for other_move in other_moves
            if _get_strategy_key(view, other_move.action) != strategy_key
        ),
        None,
    )
    if other_strategy_move is None:
        return second_best
    if isinstance(move.action, Call):
        is_plausible = move.action.alone or move.value - second_best.value < _PLAUSIBLE_CALL_GAP * point_value
        return second_best if is_plausible else other_strategy_move
    return (
        other_strategy_move
        if isinstance(move.action, Play) and second_best.is_close and not other_strategy_move.is_close
        else second_best
    )


def build_reason(
    view: View,
    move: RatedMove,
    options: Sequence[RatedMove],
    analysis: Analysis,
    names: Sequence[str] = (),
    alternative: RatedMove | None = None,
) -> Reason:
    """Return the reason for `move`, which must be the best of `options` or close to it."""
    board = view.board
    estimates = analysis.estimates
    if len(view.legal_actions) == 1 or is_settled(board) or board.phase is Phase.NAME_BLIND:
        return Reason(describe_fact(view, move.action), move, None)
    other_moves = [
        other_move
        for other_move in options
        if estimates[other_move.action].ends != estimates[move.action].ends
    ]
    if all(
        other_move.is_close and abs(move.value - other_move.value) < _NEGLIGIBLE_GAP * analysis.point_value
        for other_move in other_moves
    ):
        other_moves = [
            other_move for other_move in other_moves if not isinstance(other_move.action, CardAction)
        ]
    other_moves.sort(key=lambda other_move: -other_move.value)
    alternative = (
        alternative
        if alternative in other_moves
        else _select_alternative(view, move, other_moves, analysis.point_value)
    )
    context = ExplanationContext(
        view, move, alternative, {option.action: option for option in options}, analysis, names
    )
    idea_match = match_idea(context) if alternative else None
    idea = idea_match.idea if idea_match else None
    opening = (
        idea_match.sentence
        if idea_match
        else describe_fact(view, move.action, alternative.action if alternative else None)
    )
    sentences = [opening, describe_inference(context, idea), describe_difference(context)]
    if alternative is None and not board.trick:  # no fact distinguishes the leads
        sentences = sentences[-1:]
    close_moves = [
        other_move
        for other_move in other_moves
        if other_move.is_close and other_move.action in filter_actions(view)
    ]
    if alternative and not alternative.is_close and close_moves:
        sentences.append(f"It would be nearly as good to {format_move_phrase(close_moves[0].action, board)}.")
    return Reason(" ".join(filter(None, sentences)), move, alternative, idea)
