"""Search results, as plain data that does not require numpy."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.actions import Action
from engine.cards import Card


class HandOutcome(NamedTuple):
    """One outcome of a hand, from one side's perspective."""

    net_points: int  # this side's points minus the other side's
    called: bool  # whether this side named trump


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float  # the seat's win probability, or its net points in an open-ended game
    error: float  # the standard error of its difference from the best action
    ends: dict[HandOutcome, float]  # the fraction of playouts with each outcome


@dataclass(frozen=True, slots=True)
class Analysis:
    estimates: dict[Action, Estimate]  # in tie-break order
    holder_probabilities: dict[Card, tuple[float, ...]]  # indexed by seat
    payoffs: dict[int, float]  # the value of each net score for the hand
    point_value: float  # the mean value of one point
