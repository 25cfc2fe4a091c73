"""The chart of each side's win probability over a game."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPolygonF

from euchre_qt.graphics.colours import THEM, US
from euchre_qt.presenter.analysis.review_rows import StandingsChart
from euchre_qt.ui.widgets.line_chart import ChartPoint, LineChart
from euchre_qt.ui.widgets.painting import with_opacity


class WinProbabilityChart(LineChart):
    """The areas below and above the line are filled with the two sides' colours."""

    def __init__(self, chart: StandingsChart, height: int) -> None:
        points = [ChartPoint(point.value, point.label, point.detail) for point in chart.points]
        super().__init__(chart.accessible_text, points, dict(chart.ticks), chart.reference_value, height)

    def fill_area(self, painter: QPainter, line: list[QPointF]) -> None:
        plot = self.get_plot_rect()
        for edge, colour in ((plot.bottom(), US), (plot.top(), THEM)):
            painter.setPen(with_opacity(colour, 0))
            painter.setBrush(with_opacity(colour, 0.24))
            painter.drawPolygon(QPolygonF([*line, QPointF(line[-1].x(), edge), QPointF(line[0].x(), edge)]))
