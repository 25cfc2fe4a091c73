"""The chart widgets of the rating screen."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from euchre_qt.presenter.practice.display import GradeScale, SkillsPanel
from euchre_qt.ui import theme
from euchre_qt.ui.widgets.painting import CENTRE, RIGHT, Chart, TextStyle, fill_rounded_rect, with_opacity


class GradeScaleChart(Chart):
    def __init__(self, scale: GradeScale) -> None:
        super().__init__(scale.accessible_text, 84)
        self._scale = scale

    def _map_position_to_x(self, position: float) -> float:
        return 10 + (self.content_width - 20) * position

    def draw_content(self, painter: QPainter) -> None:
        scale = self._scale
        stride = (self.content_width - 20) / len(scale.grade_names)
        top = 36
        for index, name in enumerate(scale.grade_names):
            is_own = index == scale.own_index
            segment_rect = QRectF(11 + stride * index, top, stride - 2, 12)
            fill_rounded_rect(
                painter, segment_rect, with_opacity(theme.BRASS, 0.55) if is_own else theme.RAISED, 6
            )
            colour = theme.BRASS if is_own else theme.MUTED
            TextStyle(13, bold=is_own).draw_line(
                painter, segment_rect.adjusted(0, 22, 0, 32), name, colour, CENTRE
            )
        for label, position in scale.bot_markers:
            x = self._map_position_to_x(position)
            fill_rounded_rect(painter, QRectF(x - 0.5, 22, 1, top - 24), theme.MUTED, 0)
            TextStyle(12).draw_line(painter, QRectF(x - 46, 2, 92, 18), label, theme.MUTED, CENTRE)
        left, right = map(self._map_position_to_x, scale.error_range)
        fill_rounded_rect(painter, QRectF(left, top + 4, right - left, 4), theme.PALE_BRASS, 2)
        painter.setPen(QPen(QColor(theme.PANEL), 2))
        painter.setBrush(QColor(theme.PALE_BRASS))
        painter.drawEllipse(QPointF(self._map_position_to_x(scale.position), top + 6), 9, 9)


class SkillsChart(Chart):
    ROW_HEIGHT = 38

    def __init__(self, skills: SkillsPanel) -> None:
        super().__init__(skills.accessible_text, self.ROW_HEIGHT * len(skills.bars))
        self._bars = skills.bars

    def draw_content(self, painter: QPainter) -> None:
        for index, bar in enumerate(self._bars):
            text_rect = QRectF(0, index * self.ROW_HEIGHT, self.content_width, 22)
            style = TextStyle(14, bold=bar.is_weakest)
            style.draw_line(painter, text_rect.adjusted(0, 0, -70, 0), bar.label)
            style.draw_line(painter, text_rect, bar.loss_text, align=RIGHT)
            track = QRectF(0, text_rect.bottom() + 1, self.content_width, 8)
            fill_rounded_rect(painter, track, theme.RAISED, 4)
            track.setWidth(track.width() * bar.fraction)
            fill_rounded_rect(painter, track, theme.BRASS if bar.is_weakest else theme.MUTED, 4)
