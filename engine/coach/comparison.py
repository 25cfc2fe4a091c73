"""Describe, in one sentence, the outcome that decides between a move and its alternative."""

from itertools import pairwise
from typing import NamedTuple

from engine.actions import Call, CardAction, Pass
from engine.board import Phase
from engine.bots.estimate import HandOutcome
from engine.coach.context import ExplanationContext
from engine.coach.formatting import format_move_phrase
from engine.coach.outcomes import RatedMove

_NEGLIGIBLE_PROBABILITY = 0.005  # displayed as 0%
_MIN_NOTABLE_PROBABILITY = 0.04
_MAJORITY_FRACTION = 0.6
_MIN_ADVANTAGE_POINTS = 0.02
_MIN_TRADE_OFF = 0.05  # a significant difference in one probability, which others offset
# After a pass, it may be partner who calls.
_SIDE_PHRASES = {
    "you make your point": "your side scores",
    "you take all five tricks": "your side takes all five tricks",
}


class OutcomeThreshold(NamedTuple):
    """A boundary between two consecutive net point values of a hand."""

    below: int
    above: int

    def get_pass_probability(self, move: RatedMove) -> float:
        """Return the probability that `move` scores at least `above` net points."""
        return move.get_probability(lambda outcome: outcome.net_points >= self.above)


def _list_thresholds(*moves: RatedMove) -> list[OutcomeThreshold]:
    return [
        OutcomeThreshold(*pair)
        for pair in pairwise(sorted({outcome.net_points for move in moves for outcome in move.outcomes}))
    ]


def find_deciding_threshold(context: ExplanationContext) -> OutcomeThreshold | None:
    """Return the threshold with the largest gain over the alternative. The gains sum to the advantage."""
    move = context.move
    alternative = context.alternative
    payoffs = context.analysis.payoffs
    if alternative is None:
        return None
    gains = {
        threshold: (payoffs[threshold.above] - payoffs[threshold.below])
        * (threshold.get_pass_probability(move) - threshold.get_pass_probability(alternative))
        for threshold in _list_thresholds(move, alternative)
        if _format_percent(threshold.get_pass_probability(move))
        != _format_percent(threshold.get_pass_probability(alternative))
    }
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] > 0 else None


def _format_percent(probability: float) -> str:
    return f"{probability:.0%}"


def _describe_success(outcomes: list[HandOutcome], above: int) -> str:
    """Describe the `outcomes` that score at least `above` net points."""
    called_flags = {outcome.called for outcome in outcomes if outcome.net_points >= above}
    if above < 0:
        return (
            "you stop the loner"
            if any(outcome.net_points == -4 for outcome in outcomes)
            else "you stop the march"
        )
    if above == 0:
        return "they do not score"
    if called_flags == {False}:
        return "you euchre them" if above < 4 else "you euchre them for four points"
    if called_flags == {True} and above == 4 and HandOutcome(2, called=True) in outcomes:
        return "your side makes a loner"
    if called_flags == {True}:
        return "you make your point" if above == 1 else "you take all five tricks"
    if above == 1:
        return "your side scores"
    return "your side scores two points or more" if above == 2 else "your side scores four points"


def _describe_failure(outcomes: list[HandOutcome], below: int) -> str:
    """Describe the `outcomes` that score at most `below` net points."""
    called_flags = {outcome.called for outcome in outcomes if outcome.net_points <= below}
    if below == -4:
        return "they make a loner" if called_flags == {False} else "you give away four points"
    return "you are euchred" if called_flags == {True} else "they score two points or more"


def _describe_gain(context: ExplanationContext, alternative: RatedMove, threshold: OutcomeThreshold) -> str:
    """Return a lower-case clause that compares the move with `alternative` at `threshold`."""
    move = context.move
    board = context.view.board
    alternative_phrase = format_move_phrase(alternative.action, board)
    probability = threshold.get_pass_probability(move)
    alternative_probability = threshold.get_pass_probability(alternative)
    if (
        isinstance(move.action, Call)
        and move.action.alone
        and threshold.above == 4
        and alternative_probability < _NEGLIGIBLE_PROBABILITY
    ):
        if isinstance(alternative.action, Call):
            return (
                f"alone you take all five tricks {_format_percent(probability)} of the time, "
                "for 4 points instead of 2."
            )
        return f"alone you take all five tricks {_format_percent(probability)} of the time, for 4 points."
    is_calling = board.phase in (Phase.ROUND_ONE, Phase.ROUND_TWO)
    move_phrase = f"if you {format_move_phrase(move.action, board)}," if is_calling else "this way"
    euchre_probability = move.get_probability(lambda outcome: not outcome.called and outcome.net_points > 0)
    if (
        move.action == Pass()
        and is_calling
        and threshold.above == 2
        and euchre_probability > _MAJORITY_FRACTION * probability
    ):
        contrast = (
            f"if you {alternative_phrase}, "
            f"you score two points or more {_format_percent(alternative_probability)} of the time"
        )
        if euchre_probability > alternative_probability + _MIN_TRADE_OFF:
            return (
                f"if you pass, you euchre them {_format_percent(euchre_probability)} of the time; {contrast}."
            )
    if not is_calling or threshold.below > -2:
        event = _describe_success([*move.outcomes, *alternative.outcomes], threshold.above)
        if move.action == Pass() and HandOutcome(threshold.above, called=True) in move.outcomes:
            event = _SIDE_PHRASES.get(event, event)
        return (
            f"{move_phrase} {event} {_format_percent(probability)} of the time, "
            f"against {_format_percent(alternative_probability)} if you {alternative_phrase}."
        )
    move_risk, alternative_risk = (
        _describe_failure(list(rated_move.outcomes), threshold.below) for rated_move in (move, alternative)
    )
    risk = (
        f"if you {alternative_phrase}, "
        f"{alternative_risk} {_format_percent(1 - alternative_probability)} of the time"
    )
    if 1 - probability < _NEGLIGIBLE_PROBABILITY:
        return f"{risk}; {move_phrase} almost never."
    if move_risk == alternative_risk:
        return f"{risk}; {move_phrase} {_format_percent(1 - probability)}."
    return f"{risk}; {move_phrase} {move_risk} {_format_percent(1 - probability)} of the time."


def _describe_likely_outcome(move: RatedMove) -> str:
    """Return a lower-case clause on the outcome that is most at stake after `move`."""
    outcomes = list(move.outcomes)
    uncertain_thresholds = [
        threshold
        for threshold in _list_thresholds(move)
        if _MIN_NOTABLE_PROBABILITY < threshold.get_pass_probability(move) < 1 - _MIN_NOTABLE_PROBABILITY
    ]
    if len({outcome.called for outcome in outcomes}) > 1:  # either side may yet call
        uncertain_thresholds = [threshold for threshold in uncertain_thresholds if threshold.above > 0]
    if uncertain_thresholds:
        threshold = max(
            uncertain_thresholds,
            key=lambda threshold: (
                (threshold.above - threshold.below)
                * threshold.get_pass_probability(move)
                * (1 - threshold.get_pass_probability(move))
            ),
        )
        return (
            f"{_describe_success(outcomes, threshold.above)} "
            f"{_format_percent(threshold.get_pass_probability(move))} of the time."
        )
    likeliest_outcome = max(outcomes, key=move.outcomes.__getitem__)
    if likeliest_outcome.called:
        phrases = {1: "you make one point", 2: "you take all five tricks", 4: "you take all five tricks"}
        return (
            f"{phrases.get(likeliest_outcome.net_points, 'you are euchred')} "
            f"{_format_percent(move.outcomes[likeliest_outcome])} of the time."
        )
    phrases = {0: "the hand is thrown in", -1: "they make one point", -2: "they march", -4: "they march"}
    return (
        f"{phrases.get(likeliest_outcome.net_points, 'you euchre them')} "
        f"{_format_percent(move.outcomes[likeliest_outcome])} of the time."
    )


def _has_significant_advantage(
    context: ExplanationContext, alternative: RatedMove, threshold: OutcomeThreshold
) -> bool:
    """Return whether a move that is close to `alternative` still leads it by more than noise."""
    move = context.move
    estimates = context.analysis.estimates
    noise = 2 * max(estimates[rated_move.action].error for rated_move in (move, alternative))
    is_ahead = move.value - alternative.value > max(
        noise, _MIN_ADVANTAGE_POINTS * context.analysis.point_value
    )
    is_trade_off = (
        not isinstance(move.action, CardAction)
        and threshold.get_pass_probability(move) - threshold.get_pass_probability(alternative)
        > _MIN_TRADE_OFF
    )
    return is_ahead or is_trade_off


def _has_only_equivalent_cards(context: ExplanationContext) -> bool:
    card = context.card
    return card is not None and all(
        context.tracker.is_equivalent(card, other) for other in context.legal_cards
    )


def describe_difference(context: ExplanationContext) -> str:
    move = context.move
    alternative = context.alternative
    threshold = find_deciding_threshold(context)
    if alternative is None and _has_only_equivalent_cards(context):
        return f"Your cards are equals, so the choice makes no difference: {_describe_likely_outcome(move)}"
    if alternative is None:
        return f"The choice makes no difference: {_describe_likely_outcome(move)}"
    if threshold and not alternative.is_close:
        gain = _describe_gain(context, alternative, threshold)
        return gain[0].upper() + gain[1:]
    if threshold and _has_significant_advantage(context, alternative, threshold):
        return f"It is close, but {_describe_gain(context, alternative, threshold)}"
    close_sentence = (
        "It is close: "
        f"it would be nearly as good to {format_move_phrase(alternative.action, context.view.board)}."
    )
    if isinstance(move.action, Call) and move.euchred_probability > 0.5:
        return f"You will often be euchred, but no choice does better. {close_sentence}"
    if max(move.outcomes.values()) > 1 - _MIN_NOTABLE_PROBABILITY:
        return f"Little is at stake: {_describe_likely_outcome(move)} {close_sentence}"
    return f"This way {_describe_likely_outcome(move)} {close_sentence}"
