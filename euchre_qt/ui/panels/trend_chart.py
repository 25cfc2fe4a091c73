"""Renders a `TrendChart`."""

from euchre_qt.presenter.view_models.charts import TrendChart
from euchre_qt.ui.widgets.line_chart import ChartPoint, LineChart


def create_trend_chart(chart: TrendChart) -> LineChart:
    points = [ChartPoint(point.value, point.label, point.detail) for point in chart.points]
    return LineChart(chart.accessible_text, points, dict(chart.ticks), chart.reference_value)
