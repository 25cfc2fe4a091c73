"""The distribution of hand outcomes after a move, and its value."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from engine.actions import Action
from engine.bots.estimate import HandOutcome

_MAX_TILT = 30.0
_BISECTION_STEPS = 24


@dataclass(frozen=True, slots=True)
class RatedMove:
    """Values are win probabilities, or net points in an open-ended game."""

    action: Action
    value: float
    outcomes: Mapping[HandOutcome, float]  # probabilities, whose expected payoff equals `value`
    loss: float = 0.0  # relative to the best move; 0 if the gap is not significant
    unconfirmed_loss: float = 0.0  # a large gap that may still be sampling noise

    @property
    def is_close(self) -> bool:
        """Whether it is the best move, or about as good."""
        return not self.loss and not self.unconfirmed_loss

    def get_probability(self, predicate: Callable[[HandOutcome], bool]) -> float:
        return sum(probability for outcome, probability in self.outcomes.items() if predicate(outcome))

    @property
    def points_distribution(self) -> dict[int, float]:
        """The probability of each net score for the hand, in ascending order of score."""
        points = dict.fromkeys(sorted(outcome.net_points for outcome in self.outcomes), 0.0)
        for outcome, probability in self.outcomes.items():
            points[outcome.net_points] += probability
        return points

    @property
    def mean_points(self) -> float:
        return sum(outcome.net_points * probability for outcome, probability in self.outcomes.items())

    @property
    def points_variance(self) -> float:
        """The variance of the net points."""
        return sum(
            (outcome.net_points - self.mean_points) ** 2 * probability
            for outcome, probability in self.outcomes.items()
        )

    @property
    def euchred_probability(self) -> float:
        return self.get_probability(lambda outcome: outcome.called and outcome.net_points < 0)

    @property
    def opposing_loner_probability(self) -> float:
        return self.get_probability(lambda outcome: not outcome.called and outcome.net_points == -4)


def reweight_outcomes(
    outcomes: Mapping[HandOutcome, float], payoffs: Mapping[int, float], value: float
) -> dict[HandOutcome, float]:
    """Return the exponential tilting of `outcomes` whose expected payoff is `value`.

    A move's value includes the network's estimate, so the raw playout frequencies could contradict it.
    """
    lowest, highest = (
        extremum(payoffs[outcome.net_points] for outcome in outcomes) for extremum in (min, max)
    )
    if math.isclose(lowest, highest):
        return dict(outcomes)
    scaled_payoffs = [(payoffs[outcome.net_points] - lowest) / (highest - lowest) for outcome in outcomes]
    low = -_MAX_TILT
    high = _MAX_TILT
    for _ in range(_BISECTION_STEPS):
        tilt = (low + high) / 2
        weights = [
            probability * math.exp(tilt * scaled_payoff)
            for probability, scaled_payoff in zip(outcomes.values(), scaled_payoffs, strict=True)
        ]
        scaled_mean = sum(
            weight * scaled_payoff for weight, scaled_payoff in zip(weights, scaled_payoffs, strict=True)
        ) / sum(weights)
        if lowest + scaled_mean * (highest - lowest) < value:
            low = tilt
        else:
            high = tilt
    return {outcome: weight / sum(weights) for outcome, weight in zip(outcomes, weights, strict=True)}


def format_outcome(outcome: HandOutcome) -> str:
    """Return a row label for `outcome`, including its points."""
    if outcome.called:
        name = {4: "Your loner", 2: "You march", 1: "You make it"}.get(outcome.net_points, "You are euchred")
    else:
        names = {0: "Thrown in", -1: "They make it", -2: "They march", -4: "Their loner"}
        name = names.get(outcome.net_points, "You euchre them")
    return f"{name} {outcome.net_points:+}".replace("-", "−") if outcome.net_points else name
