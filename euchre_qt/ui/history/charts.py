"""The chart widgets of the Statistics tab."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from euchre_qt.graphics.avatars import render_avatar
from euchre_qt.graphics.colours import THEM, US
from euchre_qt.presenter.history.statistics_display import CallsBySeat, Luck, Ring, WinRates
from euchre_qt.ui import theme
from euchre_qt.ui.widgets.painting import (
    CENTRE,
    RIGHT,
    Chart,
    TextStyle,
    fill_rounded_rect,
    get_pixel_ratio,
    with_opacity,
)

_FULL_CIRCLE = 360 * 16  # Qt's angles are in sixteenths of a degree
TONE_COLOURS = {"good": US, "neutral": theme.MUTED, "bad": THEM}


def _draw_legend_item(painter: QPainter, area: QRectF, name: str, colour: str) -> None:
    fill_rounded_rect(painter, QRectF(area.left(), area.center().y() - 5, 10, 10), colour, 3)
    TextStyle(13).draw_line(painter, area.adjusted(17, 0, 0, 0), name, theme.MUTED)


class WinRateChart(Chart):
    ROW_HEIGHT = 46

    def __init__(self, win_rates: WinRates) -> None:
        super().__init__(win_rates.accessible_text, self.ROW_HEIGHT * len(win_rates.rows))
        self._rows = win_rates.rows

    def draw_content(self, painter: QPainter) -> None:
        for index, row in enumerate(self._rows):
            top = index * self.ROW_HEIGHT
            painter.drawPixmap(
                0, top + 4, render_avatar(row.name, row.portrait, 36, get_pixel_ratio(painter))
            )
            text_rect = QRectF(46, top + 2, self.content_width - 46, 22)
            TextStyle(14, bold=True).draw_line(painter, text_rect.adjusted(0, 0, -165, 0), row.title)
            TextStyle(13).draw_line(
                painter, text_rect.adjusted(0, 0, -52, 0), row.count_text, theme.MUTED, RIGHT
            )
            TextStyle(14, bold=True).draw_line(painter, text_rect, row.rate_text, align=RIGHT)
            track = QRectF(46, top + 27, text_rect.width(), 9)
            fill_rounded_rect(painter, track, theme.RAISED, 4.5)
            fill_rounded_rect(
                painter, QRectF(track.left(), track.top(), track.width() * row.rate, track.height()), US, 4.5
            )
            fill_rounded_rect(
                painter, QRectF(track.center().x(), track.top() - 2, 1, 13), with_opacity(theme.CREAM, 0.6), 0
            )


class CallsChart(Chart):
    """One stacked column per seat, with the calls that were made below those that were euchred."""

    def __init__(self, calls: CallsBySeat) -> None:
        super().__init__(calls.accessible_text, 214)
        self._calls = calls

    def draw_content(self, painter: QPainter) -> None:
        columns = self._calls.columns
        _draw_legend_item(painter, QRectF(0, 0, 80, 18), self._calls.made_label, US)
        _draw_legend_item(painter, QRectF(76, 0, 110, 18), self._calls.euchred_label, THEM)
        stride = self.content_width / len(columns)
        baseline = self.content_height - 42
        scale = (baseline - 48) / max(1, *(column.call_count for column in columns))
        for index, column in enumerate(columns):
            left = stride * index
            width = min(54, stride * 0.6)
            height = column.call_count * scale
            bar = QRectF(left + (stride - width) / 2, baseline - height, width, height)
            bar_path = QPainterPath()
            bar_path.addRoundedRect(bar.adjusted(0, 0, 0, 12), 6, 6)
            for colour, count in ((THEM, column.call_count), (US, column.made_count)):
                clip_path = QPainterPath()
                clip_path.addRect(left, baseline - count * scale, stride, count * scale)
                painter.fillPath(bar_path.intersected(clip_path), QColor(colour))
            TextStyle(14, bold=True).draw_line(
                painter, QRectF(left, bar.top() - 22, stride, 20), column.count_text, align=CENTRE
            )
            TextStyle(13).draw_line(
                painter, QRectF(left, baseline + 4, stride, 20), column.seat_name, align=CENTRE
            )
            if column.rate_text:
                TextStyle(12).draw_line(
                    painter, QRectF(left, baseline + 23, stride, 18), column.rate_text, theme.MUTED, CENTRE
                )
        fill_rounded_rect(painter, QRectF(0, baseline, self.content_width, 1), theme.LINE, 0)


class RingChart(Chart):
    def __init__(self, ring: Ring) -> None:
        super().__init__(ring.accessible_text, 214)
        self._ring = ring

    def draw_content(self, painter: QPainter) -> None:
        ring = self._ring
        size = min(160, self.content_width * 0.4)
        area = QRectF(
            max(12, (self.content_width - size - 140) / 2), (self.content_height - size) / 2, size, size
        )
        start = _FULL_CIRCLE // 4
        for segment in ring.segments:
            span = round(_FULL_CIRCLE * segment.fraction)
            painter.setPen(QPen(QColor(TONE_COLOURS[segment.tone]), 20, c=Qt.PenCapStyle.FlatCap))
            painter.drawArc(area, start, -span)
            start -= span
        TextStyle(26, bold=True).draw_line(painter, area.translated(0, -9), ring.total_text, align=CENTRE)
        TextStyle(13).draw_line(painter, area.translated(0, 18), ring.caption, theme.MUTED, CENTRE)
        for index, segment in enumerate(ring.segments):
            top = self.content_height / 2 + (index - len(ring.segments) / 2) * 48
            legend_rect = QRectF(area.right() + 32, top, self.content_width - area.right() - 32, 22)
            _draw_legend_item(painter, legend_rect, segment.name, TONE_COLOURS[segment.tone])
            TextStyle(14, bold=True).draw_line(
                painter, legend_rect.adjusted(17, 20, 0, 20), segment.count_text
            )


class LuckGauge(Chart):
    """A dot at `Luck.deviations`, on a track that highlights the band explained by chance."""

    _MAX_DEVIATIONS = 4

    def __init__(self, luck: Luck) -> None:
        super().__init__(luck.accessible_text, 50)
        self._luck = luck

    def draw_content(self, painter: QPainter) -> None:
        luck = self._luck
        TextStyle(14, bold=True).draw_line(painter, QRectF(0, 4, 230, 22), luck.name)
        TextStyle(13).draw_line(painter, QRectF(0, 25, 230, 20), luck.count_text, theme.MUTED)
        TextStyle(14, bold=True).draw_line(painter, self.content_rect, luck.verdict, align=RIGHT)
        track = QRectF(230, 20, self.content_width - 230 - 150, 10)
        unit = track.width() / 2 / self._MAX_DEVIATIONS
        centre = track.center()
        fill_rounded_rect(painter, track, theme.RAISED, 5)
        half_width = luck.band_deviations * unit
        band = QRectF(centre.x() - half_width, track.top() - 5, 2 * half_width, 20)
        fill_rounded_rect(painter, band, with_opacity(US, 0.3), 6)
        fill_rounded_rect(
            painter, QRectF(centre.x(), band.top(), 1, band.height()), with_opacity(theme.CREAM, 0.6), 0
        )
        painter.setPen(QPen(QColor(theme.PANEL), 2))
        painter.setBrush(QColor(theme.PALE_BRASS))
        clamped_deviations = min(max(luck.deviations, -self._MAX_DEVIATIONS), self._MAX_DEVIATIONS)
        painter.drawEllipse(QPointF(centre.x() + clamped_deviations * unit, centre.y()), 9, 9)
