"""The view models of the Statistics tab."""

from dataclasses import dataclass
from typing import Literal

from euchre_qt.presenter.view_models.charts import TrendChart

Tone = Literal["good", "neutral", "bad"]


@dataclass(frozen=True)
class Tile:
    figure: str
    caption: str


@dataclass(frozen=True)
class WinRateRow:
    name: str
    portrait: str
    title: str
    count_text: str
    rate: float  # from 0 to 1
    rate_text: str


@dataclass(frozen=True)
class WinRates:
    rows: tuple[WinRateRow, ...]
    accessible_text: str


@dataclass(frozen=True)
class CallsColumn:
    seat_name: str
    call_count: int
    made_count: int
    count_text: str
    rate_text: str  # empty if `call_count` is 0


@dataclass(frozen=True)
class CallsBySeat:
    columns: tuple[CallsColumn, ...]
    made_label: str
    euchred_label: str
    accessible_text: str


@dataclass(frozen=True)
class RingSegment:
    name: str
    fraction: float
    count_text: str
    tone: Tone


@dataclass(frozen=True)
class Ring:
    total_text: str
    caption: str
    segments: tuple[RingSegment, ...]
    accessible_text: str


@dataclass(frozen=True)
class Luck:
    """The number of cards of one kind that were dealt, compared with its expected value."""

    name: str
    count_text: str
    verdict: str
    deviations: float  # standard deviations above the expected value
    band_deviations: float  # the half-width of the band that chance explains
    accessible_text: str


StatisticsChart = WinRates | CallsBySeat | Ring | TrendChart | Luck


@dataclass(frozen=True)
class ChartPanel:
    heading: str
    note: str
    charts: tuple[StatisticsChart, ...] = ()


@dataclass(frozen=True)
class StatisticsTab:
    summary: tuple[Tile, ...]
    partners: ChartPanel
    opponents: ChartPanel
    calls: ChartPanel
    loners: ChartPanel
    defence: tuple[Tile, ...]
    points_lost: ChartPanel
    luck: ChartPanel
