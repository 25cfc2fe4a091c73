"""A line chart of evenly spaced values, whose points can be inspected by pointer or keyboard."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QLinearGradient, QMouseEvent, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QScrollArea

from euchre_qt.ui import theme
from euchre_qt.ui.widgets.painting import CENTRE, RIGHT, Chart, TextStyle, fill_rounded_rect, with_opacity

_MAX_DOT_COUNT = 40


class ChartPoint(NamedTuple):
    value: float
    label: str = ""  # drawn under the axis if it fits
    detail: str = ""  # shown on hover or focus
    highlight_colour: str = ""  # empty for an ordinary point


class LineChart(Chart):
    """`ticks` label the vertical axis and set its range. A dashed line is drawn at `reference_value`."""

    point_activated = Signal(int)  # a point was clicked, or Enter was pressed on it

    def __init__(
        self,
        accessible_text: str,
        points: Sequence[ChartPoint],
        ticks: Mapping[float, str],
        reference_value: float | None = None,
        height: int = 210,
    ) -> None:
        super().__init__(accessible_text, height)
        self._points = points
        self._ticks = ticks
        self._reference_value = reference_value
        self.current_index: int | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def get_plot_rect(self) -> QRectF:
        return self.content_rect.adjusted(46, 12, -12, -26)

    def _map_value_to_y(self, value: float) -> float:
        plot_rect = self.get_plot_rect()
        low = min(self._ticks)
        high = max(self._ticks)
        return plot_rect.bottom() - plot_rect.height() * (value - low) / (high - low)

    def get_point_position(self, index: int) -> QPointF:
        plot_rect = self.get_plot_rect()
        last_index = len(self._points) - 1
        x_fraction = index / last_index if last_index else 0.5
        return QPointF(
            plot_rect.left() + plot_rect.width() * x_fraction, self._map_value_to_y(self._points[index].value)
        )

    def draw_content(self, painter: QPainter) -> None:
        self._draw_axes(painter)
        if self._points:
            self._draw_line(painter)
        if self.current_index is not None:
            self._draw_detail(painter, self.current_index)

    def _draw_axes(self, painter: QPainter) -> None:
        plot_rect = self.get_plot_rect()
        for value, text in self._ticks.items():
            y = round(self._map_value_to_y(value))
            fill_rounded_rect(
                painter, QRectF(plot_rect.left(), y, plot_rect.width(), 1), with_opacity(theme.LINE, 0.7), 0
            )
            TextStyle(12).draw_line(
                painter, QRectF(0, y - 9, plot_rect.left() - 8, 18), text, theme.MUTED, RIGHT
            )
        next_free_x = 0.0
        previous_label = ""
        for index, point in enumerate(self._points):
            width = TextStyle(12).measure_width(point.label)
            left = min(max(self.get_point_position(index).x() - width / 2, 0), self.content_width - width)
            if point.label not in ("", previous_label) and left >= next_free_x:
                TextStyle(12).draw_line(
                    painter, QRectF(left, plot_rect.bottom() + 6, width, 18), point.label, theme.MUTED, CENTRE
                )
                next_free_x = left + width + 24
                previous_label = point.label
        if self._reference_value is not None:
            y = round(self._map_value_to_y(self._reference_value))
            painter.setPen(QPen(with_opacity(theme.CREAM, 0.55), 1.2, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(plot_rect.left(), y), QPointF(plot_rect.right(), y))

    def fill_area(self, painter: QPainter, line: list[QPointF]) -> None:
        plot_rect = self.get_plot_rect()
        gradient = QLinearGradient(
            0, min(point_position.y() for point_position in line), 0, plot_rect.bottom()
        )
        gradient.setColorAt(0, with_opacity(theme.BRASS, 0.3))
        gradient.setColorAt(1, with_opacity(theme.BRASS, 0.02))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(gradient)
        baseline = [QPointF(point_position.x(), plot_rect.bottom()) for point_position in (line[-1], line[0])]
        painter.drawPolygon(QPolygonF(line + baseline))

    def _draw_line(self, painter: QPainter) -> None:
        line = [self.get_point_position(index) for index in range(len(self._points))]
        self.fill_area(painter, line)
        pen = QPen(QColor(theme.BRASS), 2.4)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.drawPolyline(QPolygonF(line))
        painter.setPen(QPen(QColor(theme.PANEL), 1.5))
        for point, point_position in zip(self._points, line, strict=True):
            if point.highlight_colour or len(line) <= _MAX_DOT_COUNT:
                radius = 6 if point.highlight_colour else 4
                painter.setBrush(QColor(point.highlight_colour or theme.PALE_BRASS))
                painter.drawEllipse(point_position, radius, radius)

    def _draw_detail(self, painter: QPainter, index: int) -> None:
        point_position = self.get_point_position(index)
        text = self._points[index].detail
        painter.setPen(QPen(QColor(theme.FOCUS), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(point_position, 7, 7)
        if text:
            width = min(TextStyle(13).measure_width(text) + 22, self.content_width)
            left = min(max(point_position.x() - width / 2, 0), self.content_width - width)
            tooltip_rect = QRectF(
                left,
                point_position.y() - 42 if point_position.y() > 44 else point_position.y() + 14,
                width,
                28,
            )
            fill_rounded_rect(painter, tooltip_rect, theme.CREAM, 7)
            TextStyle(13).draw_line(painter, tooltip_rect.adjusted(10, 0, -8, 0), text, theme.ON_BRASS)

    def _set_current_index(self, index: int | None) -> None:
        self.current_index = (
            None if index is None or not self._points else min(max(index, 0), len(self._points) - 1)
        )
        self.setAccessibleDescription(
            "" if self.current_index is None else self._points[self.current_index].detail
        )
        self.update()

    def _scroll_into_view(self) -> None:
        for area in self.window().findChildren(QScrollArea):
            if area.isAncestorOf(self):
                area.ensureWidgetVisible(self)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plot_rect = self.get_plot_rect()
        x = event.position().x() / theme.get_text_scale()
        self._set_current_index(round((x - plot_rect.left()) / plot_rect.width() * (len(self._points) - 1)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self.current_index is not None:
            self.point_activated.emit(self.current_index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._set_current_index((self.current_index or 0) + (1 if key == Qt.Key.Key_Right else -1))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current_index is not None:
            self.point_activated.emit(self.current_index)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._set_current_index(len(self._points) - 1)
            self._scroll_into_view()
        elif event.type() in (QEvent.Type.FocusOut, QEvent.Type.Leave):
            self._set_current_index(None)
        return super().event(event)
