"""Steady's blunder rate, judged by Hard's search. Takes about ten minutes."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import fmean

from engine.actions import Action
from engine.bots import normal, steady
from engine.bots.filters import filter_actions
from engine.bots.hard import equity, search
from engine.bots.hard.position import Position
from engine.coach.review import list_decisions
from engine.view import View
from tools.benchmark import positions
from tools.benchmark.metric import Metric
from tools.drivers.games import play_game

SEED = 1602
ACCEPTABLE_LOSS = 0.05  # points behind the best
COSTLY_LOSS = 0.2
ATTEMPTS_PER_KIND = 80
MAX_POSITIONS_PER_KIND = 12
DECISION_COUNT = 2000


def estimate_costs(view: View, effort: float, seed: int) -> dict[Action, float]:
    """Return each action's loss in points relative to the best action."""
    position = Position(view, seed)
    estimates = search.analyse_position(position, effort).estimates
    best = max(estimate.value for estimate in estimates.values())
    point_value = equity.compute_point_value(position.payoffs)
    return {action: (best - estimate.value) / point_value for action, estimate in estimates.items()}


def _confirm_costs(view: View, action: Action, limit: float) -> dict[Action, float] | None:
    """Return the mean costs of two searches if both put `action` above `limit`, or else None."""
    if estimate_costs(view, 0.1, seed=1)[action] < limit / 3:
        return None
    first, second = (estimate_costs(view, 1, seed) for seed in (2, 3))
    if min(first[action], second[action]) <= limit:
        return None
    return {option: (first[option] + second[option]) / 2 for option in first}


def iter_normal_mistakes(kind: str, seed: int) -> Iterator[tuple[View, set[Action]]]:
    """Yield positions of `kind` in which Normal's move is not acceptable, with the acceptable moves."""
    rng = Random(f"{seed} {kind}")
    for view in dict.fromkeys(positions.generate_position(kind, rng) for _ in range(ATTEMPTS_PER_KIND)):
        if action_costs := _confirm_costs(view, normal.choose_action(view), ACCEPTABLE_LOSS):
            # A loner that the bots exclude may rank first by a small margin, and is not the reference.
            min_cost = min(
                action_costs[action]
                for action in (filter_actions(view) if kind in positions.CALL_GENERATORS else action_costs)
            )
            if action_costs[normal.choose_action(view)] > min_cost + ACCEPTABLE_LOSS:
                yield (
                    view,
                    {action for action, cost in action_costs.items() if cost <= min_cost + ACCEPTABLE_LOSS},
                )


def _iter_steady_decisions() -> Iterator[tuple[View, Action]]:
    for seed in range(SEED, SEED + DECISION_COUNT):
        for decision in list_decisions(play_game(seed, bot=steady.choose_action)[0]):
            yield decision.view, decision.played_action


def measure_metrics() -> list[Metric]:
    is_correct = [
        steady.choose_action(view) in acceptable
        for kind in positions.KINDS
        for view, acceptable in islice(iter_normal_mistakes(kind, SEED), MAX_POSITIONS_PER_KIND)
    ]
    is_costly = [
        _confirm_costs(view, played, COSTLY_LOSS) is not None
        for view, played in islice(_iter_steady_decisions(), DECISION_COUNT)
    ]
    return [
        Metric(
            "Positions that Normal gets wrong and Steady gets right",
            100 * fmean(is_correct),
            "%",
            minimum=90,
            baseline=f"{sum(is_correct)} of {len(is_correct)}",
        ),
        Metric(
            "Steady's decisions that cost a fifth of a point",
            100 * fmean(is_costly),
            "%",
            maximum=0.5,
            baseline=f"{sum(is_costly)} of {len(is_costly)}",
        ),
    ]
