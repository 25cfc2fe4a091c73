"""Renders the Statistics tab."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from euchre_qt.presenter.history.statistics_display import (
    CallsBySeat,
    ChartPanel,
    Luck,
    Ring,
    StatisticsChart,
    StatisticsTab,
    Tile,
    WinRates,
)
from euchre_qt.presenter.view_models.charts import TrendChart
from euchre_qt.ui.history.charts import CallsChart, LuckGauge, RingChart, WinRateChart
from euchre_qt.ui.panels.trend_chart import create_trend_chart
from euchre_qt.ui.widgets import Label, Panel, ScrollArea, create_column, create_row


def _create_chart(chart: StatisticsChart) -> QWidget:
    match chart:
        case WinRates():
            return WinRateChart(chart)
        case CallsBySeat():
            return CallsChart(chart)
        case Ring():
            return RingChart(chart)
        case Luck():
            return LuckGauge(chart)
        case TrendChart():
            return create_trend_chart(chart)


def _create_panel(panel: ChartPanel) -> Panel:
    return Panel(
        panel.heading, Label(panel.note, "muted", wrap=True), *map(_create_chart, panel.charts), None
    )


def _create_tile(tile: Tile, wrap: bool = False) -> Panel:
    labels = Label(tile.figure, "figure"), Label(tile.caption, "muted", wrap=wrap)
    return Panel("", create_column(*labels, spacing=0))


def _create_equal_row(*panels: QWidget) -> QBoxLayout:
    layout = create_row(spacing=12)
    for panel in panels:
        layout.addWidget(panel, 1)
    return layout


def create_statistics_view(tab: StatisticsTab) -> ScrollArea:
    return ScrollArea(
        create_column(
            _create_equal_row(*map(_create_tile, tab.summary)),
            _create_equal_row(_create_panel(tab.partners), _create_panel(tab.opponents)),
            _create_equal_row(_create_panel(tab.calls), _create_panel(tab.loners)),
            _create_equal_row(*(_create_tile(tile, wrap=True) for tile in tab.defence)),
            _create_panel(tab.points_lost),
            _create_panel(tab.luck),
            None,
            spacing=12,
        )
    )
