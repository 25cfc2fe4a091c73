"""Evaluate one decision with the Hard bot's search, using only the seat's view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from engine.actions import Action, CardAction
from engine.board import Phase
from engine.bots import lazy, normal
from engine.bots.estimate import Analysis
from engine.bots.filters import filter_actions
from engine.coach.outcomes import RatedMove, reweight_outcomes
from engine.coach.reasons import Reason, build_reason
from engine.endings import is_settled
from engine.view import View

if TYPE_CHECKING:
    from engine.bots.hard.position import Position

# Fractions of Hard's search effort for one move.
HINT_EFFORT = 0.8
SCREENING_EFFORT = 0.03  # for each move that is screened
CLEAR_MOVE_EFFORT = 0.035  # in total, to estimate only the outcomes of a clearly correct move
SHORT_CONFIRMATION_EFFORT = 0.12
CONFIRMATION_EFFORT = 0.6
# In points, by the network's values.
SUSPECTED_MISTAKE_GAP = 0.08
CLEAR_GAP = 0.25
MIN_STANDARD_ERRORS = 3  # a smaller gap may be sampling noise
MIN_GAP_POINTS = 0.05  # a smaller gap may be playout bias
MIN_GAP_PROBABILITY = 0.001  # the smallest gap that is displayed
_LARGE_GAP_FACTOR = 2  # a multiple of the minimum gap
_NORMAL_MOVE_BONUS_FACTOR = 0.3  # a multiple of the minimum gap


@dataclass(frozen=True)
class Advice:
    options: tuple[RatedMove, ...]  # best first
    reason: Reason  # for the best move
    in_points: bool  # whether values are net points rather than win probabilities
    played_reason: Reason | None = None  # for the played move, if it is close to the best

    @property
    def best_action(self) -> Action:
        return self.options[0].action

    @property
    def value(self) -> float:
        return self.options[0].value

    @property
    def explanation(self) -> str:
        return self.reason.text

    def get_option(self, action: Action) -> RatedMove:
        return next(option for option in self.options if option.action == action)

    def get_loss(self, action: Action) -> float:
        return self.get_option(action).loss


def load_search() -> None:
    """Import the search and load its weights before the first hint."""
    _ = lazy.search
    lazy.weights.load_bundled_weights()


def _get_min_gap(analysis: Analysis) -> float:
    return max(MIN_GAP_POINTS * analysis.point_value, MIN_GAP_PROBABILITY)


def _compute_gap(analysis: Analysis, best_action: Action, action: Action) -> tuple[float, float]:
    """Return the value of `best_action` minus that of `action`, and the standard error of the difference."""
    best_estimate = analysis.estimates[best_action]
    estimate = analysis.estimates[action]
    return best_estimate.value - estimate.value, math.hypot(best_estimate.error, estimate.error)


def _select_best_action(view: View, analysis: Analysis) -> Action:
    values = {action: estimate.value for action, estimate in analysis.estimates.items()}
    min_gap = _get_min_gap(analysis)
    normal_action = normal.choose_action(view, list(values))
    scores = values | {normal_action: values[normal_action] + _NORMAL_MOVE_BONUS_FACTOR * min_gap}
    best_filtered = max(filter_actions(view, list(values)), key=scores.__getitem__)
    # Recommend a card that the filters exclude only if it is far better: a small gain may be a signal
    # that only another Hard bot would read.
    best_overall = max(values, key=values.__getitem__)
    gap, error = _compute_gap(analysis, best_overall, best_filtered)
    is_far_better = gap > max(MIN_STANDARD_ERRORS * error, _LARGE_GAP_FACTOR * min_gap)
    return best_overall if is_far_better and isinstance(best_overall, CardAction) else best_filtered


def _rate_action(analysis: Analysis, best_action: Action, action: Action) -> RatedMove:
    """Rate `action`, capping its value at that of `best_action`."""
    estimate = analysis.estimates[action]
    min_gap = _get_min_gap(analysis)
    gap, error = _compute_gap(analysis, best_action, action)
    value = estimate.value + min(gap, 0)
    move = RatedMove(action, value, reweight_outcomes(estimate.ends, analysis.payoffs, value))
    if gap > max(MIN_STANDARD_ERRORS * error, min_gap):
        return replace(move, loss=gap)
    return replace(move, unconfirmed_loss=gap) if gap > _LARGE_GAP_FACTOR * min_gap else move


def _rank_actions(view: View, analysis: Analysis) -> tuple[RatedMove, ...]:
    best_action = _select_best_action(view, analysis)
    options = [_rate_action(analysis, best_action, action) for action in analysis.estimates]
    return tuple(
        sorted(
            options,
            key=lambda move: (move.action != best_action, move.loss + move.unconfirmed_loss, -move.value),
        )
    )


def _run_search(position: "Position", effort: float, candidates: Sequence[Action] | None) -> Analysis:
    view = position.view
    analysis = lazy.search.analyse_position(position, 0 if is_settled(view.board) else effort, candidates)
    if view.board.phase is Phase.NAME_BLIND:  # the suits differ only by sampling noise
        first_estimate = next(iter(analysis.estimates.values()))
        return replace(analysis, estimates=dict.fromkeys(analysis.estimates, first_estimate))
    return analysis


def compute_advice(
    view: View, names: Sequence[str] = (), candidates: Sequence[Action] | None = None
) -> Advice:
    """Return advice on `candidates`, which defaults to the legal actions. The result is deterministic."""
    analysis = _run_search(lazy.position.Position(view), HINT_EFFORT, candidates)
    options = _rank_actions(view, analysis)
    return Advice(
        options, build_reason(view, options[0], options, analysis, names), view.board.rules.is_open_ended
    )


def _list_alternatives(position: "Position", played_action: Action) -> list[Action]:
    """Return one action for each other canonical move: those that pass the filters first, then by value."""
    filtered_actions = filter_actions(position.view)
    ranked = sorted(
        position.network_values,
        key=lambda action: (action not in filtered_actions, -position.network_values[action]),
    )
    actions_by_move = {position.canonical_moves[played_action]: played_action}
    for action in ranked:
        actions_by_move.setdefault(position.canonical_moves[action], action)
    return list(actions_by_move.values())[1:]


def _confirm_gap(
    position: "Position", better_action: Action, played_action: Action, suspected_gap: float
) -> Analysis:
    """Search both actions on new samples. A short search suffices if it confirms a large gap."""
    if suspected_gap > CLEAR_GAP:
        analysis = _run_search(position, SHORT_CONFIRMATION_EFFORT, (better_action, played_action))
        gap, error = _compute_gap(analysis, better_action, played_action)
        if gap > (MIN_STANDARD_ERRORS + 1) * error and gap > _LARGE_GAP_FACTOR * _get_min_gap(analysis):
            return analysis
    return _run_search(position, CONFIRMATION_EFFORT, (better_action, played_action))


def _analyse_played_action(position: "Position", played_action: Action, thorough: bool) -> Analysis:
    """Select a better move by the network or a screening search, then measure the gap with a new search.

    The maximum of several noisy estimates is biased upwards, so one search never does both.
    """
    view = position.view
    alternatives = _list_alternatives(position, played_action)
    network_gap = (
        position.network_values[alternatives[0]] - position.network_values[played_action]
        if alternatives
        else -math.inf
    )
    # In the calling and the first trick the network seldom errs, and a search cannot prove a small gap.
    is_early = not view.board.tricks
    if thorough:
        screening = _run_search(position, HINT_EFFORT, None)
    elif network_gap > SUSPECTED_MISTAKE_GAP and alternatives[0] in filter_actions(view):
        return _confirm_gap(position, alternatives[0], played_action, network_gap)
    elif -network_gap > (SUSPECTED_MISTAKE_GAP if is_early else CLEAR_GAP):
        screening = _run_search(position, CLEAR_MOVE_EFFORT, [played_action, *alternatives[:1]])
    else:
        candidates = [played_action, *alternatives[: 1 if is_early else 2]]
        screening = _run_search(position, SCREENING_EFFORT * len(candidates), candidates)
    better_action = _select_best_action(view, screening)
    gap, _ = _compute_gap(screening, better_action, played_action)
    if gap < _get_min_gap(screening) * (1 if is_early else 0.5):
        return screening
    confirmation = _confirm_gap(position, better_action, played_action, gap / screening.point_value)
    # The other actions retain their gaps from the screening search.
    shift = confirmation.estimates[better_action].value - screening.estimates[better_action].value
    shifted_estimates = {
        action: replace(estimate, value=estimate.value + shift)
        for action, estimate in screening.estimates.items()
    }
    return replace(confirmation, estimates=shifted_estimates | confirmation.estimates)


def advise_or_judge(view: View, names: Sequence[str], played_action: Action | None) -> Advice:
    """Return advice if `played_action` is None, or else a thorough judgement of it."""
    return (
        compute_advice(view, names)
        if played_action is None
        else judge_action(view, played_action, names, thorough=True)
    )


def judge_action(
    view: View, played_action: Action, names: Sequence[str] = (), thorough: bool = False
) -> Advice:
    """Return advice with any loss for `played_action` confirmed. Only `thorough` rates every action."""
    analysis = _analyse_played_action(lazy.position.Position(view), played_action, thorough)
    options = _rank_actions(view, analysis)
    played_option = next(option for option in options if option.action == played_action)
    reason = build_reason(
        view, options[0], options, analysis, names, None if played_option.is_close else played_option
    )
    played_reason = None
    if played_option.is_close:
        played_reason = (
            reason
            if played_option is options[0]
            else build_reason(view, played_option, options, analysis, names)
        )
    return Advice(options, reason, view.board.rules.is_open_ended, played_reason)
