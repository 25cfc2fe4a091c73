"""The win probability at each score, and the resulting payoff of each hand outcome."""

from functools import cache

import numpy as np

from engine.bots.hard.bits import Array
from engine.bots.hard.weights import load_bundled_weights
from engine.game import Score, find_winning_side
from engine.rules import Rules

NET_POINTS = (-4, -2, -1, 0, 1, 2, 4)  # a hand's possible net points; 0 is a hand thrown in
MAX_POINTS_NEEDED = 5  # sides that need this many points or more share one row of the results table
_STAKES_THRESHOLDS = np.array([0.005, 0.03, 0.06, 0.09, 0.115, 0.14, 0.18, 0.23, 0.3, 0.42])
STAKES_BITS = len(_STAKES_THRESHOLDS) * (len(NET_POINTS) - 1)
_EPSILON = 1e-9


def get_results_index(rules: Rules, score: Score, dealer: int) -> tuple[int, int]:
    """Return the results table index: the points needed, minus 1, by the dealer's side and then the other."""
    points_needed = [
        MAX_POINTS_NEEDED if rules.target is None else min(rules.target - points, MAX_POINTS_NEEDED)
        for points in score
    ]
    return points_needed[dealer % 2] - 1, points_needed[1 - dealer % 2] - 1


class Equity:
    """Computes win probabilities by backward induction from the frequencies of hand outcomes."""

    def __init__(self, outcome_counts: Array) -> None:
        """`outcome_counts` is indexed by `get_results_index`, then by NET_POINTS for the dealer's side."""
        scored_counts = outcome_counts * (np.array(NET_POINTS) != 0)
        self._outcome_probabilities = (scored_counts / scored_counts.sum(-1, keepdims=True)).tolist()
        self._cache: dict[tuple[int | None, ...], float] = {}

    def compute_win_probability(self, rules: Rules, score: Score, hands_scored: int, dealer: int) -> float:
        winner = find_winning_side(rules, score, hands_scored)
        if winner is not None:
            return 1.0 - winner
        key: tuple[int | None, ...]
        if rules.target is not None:
            key = (dealer % 2, rules.target - score[0], rules.target - score[1])
        elif rules.deals is not None:
            key = (dealer % 2, None, max(rules.deals - hands_scored, 1), score[0] - score[1])
        else:
            return 0.5
        if key not in self._cache:
            dealer_index, opponent_index = get_results_index(rules, score, dealer)
            probabilities = self._outcome_probabilities[dealer_index][opponent_index][
                :: -1 if dealer % 2 else 1
            ]
            self._cache[key] = sum(
                probability * self._compute_probability_after(rules, score, hands_scored, dealer, net_points)
                for net_points, probability in zip(NET_POINTS, probabilities, strict=True)
                if net_points
            )
        return self._cache[key]

    def _compute_probability_after(
        self, rules: Rules, score: Score, hands_scored: int, dealer: int, net_points: int
    ) -> float:
        score = (score[0] + max(net_points, 0), score[1] + max(-net_points, 0))
        return self.compute_win_probability(rules, score, hands_scored + (net_points != 0), dealer + 1)

    def compute_payoffs(self, rules: Rules, score: Score, hands_scored: int, dealer: int) -> Array:
        """Return, for each of NET_POINTS, the win probability of seats 0 and 2, or points if open-ended."""
        if rules.is_open_ended:
            return np.array(NET_POINTS, float)
        return np.array(
            [
                self._compute_probability_after(rules, score, hands_scored, dealer, net_points)
                for net_points in NET_POINTS
            ]
        )


def compute_point_value(payoffs: Array) -> float:
    return float(payoffs @ np.sign(NET_POINTS) / np.abs(NET_POINTS).sum())


def normalize_payoffs(payoffs: Array) -> Array:
    """Centre `payoffs` and scale them to the spread of net points, so that thresholds apply at any score."""
    point_value = compute_point_value(payoffs)
    # If the game is already decided, maximize net points.
    return (payoffs - payoffs.mean()) / point_value if point_value > _EPSILON else np.array(NET_POINTS, float)


def encode_stakes(payoffs: Array) -> tuple[int, int]:
    """Return each side's score input to the network: the quantized gaps between consecutive payoffs."""
    steps = np.diff(normalize_payoffs(payoffs))
    exceeds_threshold = (steps / steps.sum())[:, None] > _STAKES_THRESHOLDS
    even, odd = (
        int(side.ravel() @ (1 << np.arange(STAKES_BITS)))
        for side in (exceeds_threshold, exceeds_threshold[::-1])
    )
    return even, odd


@cache
def load_bundled_equity() -> Equity:
    return Equity(load_bundled_weights().outcome_counts)


def win_chance(rules: Rules, score: Score, hands_scored: int, dealer: int) -> float:
    """Return the win probability of seats 0 and 2 before `dealer` deals, or 0.5 in an open-ended game."""
    return load_bundled_equity().compute_win_probability(rules, score, hands_scored, dealer)
