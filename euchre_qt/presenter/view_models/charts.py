"""The view model of a line chart over time."""

import math
from dataclasses import dataclass

Ticks = tuple[tuple[float, str], ...]  # the value and label of each mark on the vertical axis


@dataclass(frozen=True)
class TrendPoint:
    value: float
    label: str  # for the horizontal axis
    detail: str


@dataclass(frozen=True)
class TrendChart:
    points: tuple[TrendPoint, ...]
    ticks: Ticks
    reference_value: float  # drawn as a dashed line
    accessible_text: str


def build_ticks(max_value: float, step: float) -> Ticks:
    """Return a tick at each multiple of `step`, from 0 to the first that reaches `max_value`."""
    return tuple((step * index, f"{step * index:g}") for index in range(math.ceil(max_value / step) + 1))
