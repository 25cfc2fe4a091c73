"""A scoresheet that scales to show every row and column in the available space."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from euchre_qt.graphics.avatars import render_avatar
from euchre_qt.presenter.view_models.evening import Scoresheet
from euchre_qt.ui import theme
from euchre_qt.ui.widgets.painting import CENTRE, TextStyle, fill_rounded_rect, with_opacity

# all lengths are at scale 1
_ROW_HEIGHT = 30
_COMPACT_ROW_HEIGHT = 23
_MAX_FULL_HEIGHT_ROWS = 8
_NAME_LEFT = 34
_MIN_NAME_WIDTH = 84
_MIN_GAP = 5
_ROTATED_GAP = 10
_HEADING_STYLE = TextStyle(12)
_NAME_STYLE = TextStyle(15, bold=True)
_VALUE_STYLE = TextStyle(15)


class _GridMetrics(NamedTuple):
    column_widths: list[float]  # of the value columns
    has_rotated_headings: bool  # to leave more width for the names
    header_height: float  # of the heading row
    row_height: int
    height: float


def get_row_height(scoresheet: Scoresheet) -> int:
    return _ROW_HEIGHT if len(scoresheet.lines) <= _MAX_FULL_HEIGHT_ROWS else _COMPACT_ROW_HEIGHT


def _compute_grid_metrics(scoresheet: Scoresheet, width: float) -> _GridMetrics:
    heading_widths = [_HEADING_STYLE.measure_width(heading) for heading in scoresheet.headings]
    value_widths = [
        max((_VALUE_STYLE.measure_width(line.cells[index]) for line in scoresheet.lines), default=0)
        for index in range(len(heading_widths))
    ]
    gap = min(max(_MIN_GAP, (width - 300) / 14), 40)
    row_height = get_row_height(scoresheet)
    column_widths = [gap + max(pair) for pair in zip(heading_widths, value_widths, strict=True)]
    header_height = float(row_height)
    has_rotated_headings = sum(column_widths) > width - _NAME_LEFT - _MIN_NAME_WIDTH
    if has_rotated_headings:
        column_widths = [_ROTATED_GAP + max(value_width, 12) for value_width in value_widths]
        header_height = max(heading_widths) + _ROTATED_GAP
    return _GridMetrics(
        column_widths,
        has_rotated_headings,
        header_height,
        row_height,
        header_height + row_height * len(scoresheet.lines),
    )


class ScoresheetView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._scoresheet: Scoresheet | None = None
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_scoresheet(self, scoresheet: Scoresheet | None) -> None:
        if scoresheet != self._scoresheet:
            self._scoresheet = scoresheet
            self.setAccessibleName(
                ". ".join([scoresheet.title, *(line.accessible_text for line in scoresheet.lines)])
                if scoresheet
                else ""
            )
            self.updateGeometry()
            self.update()
        if self.parentWidget():
            self.setVisible(scoresheet is not None)

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(200))

    def heightForWidth(self, width: int) -> int:
        scale = theme.get_scale(self)
        return (
            math.ceil(_compute_grid_metrics(self._scoresheet, width / scale).height * scale)
            if self._scoresheet
            else 0
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        scoresheet = self._scoresheet
        scale = theme.get_scale(self)
        if scoresheet is None:
            return
        scale = min(scale, self.height() / _compute_grid_metrics(scoresheet, self.width() / scale).height)
        width = self.width() / scale
        grid = _compute_grid_metrics(scoresheet, width)
        areas = [
            QRectF(width - sum(grid.column_widths[index:]), 0, column_width, grid.row_height)
            for index, column_width in enumerate(grid.column_widths)
        ]
        name_rect = QRectF(_NAME_LEFT, 0, areas[0].left() - _NAME_LEFT, grid.row_height)
        avatar_size = grid.row_height * 5 // 6
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.scale(scale, scale)
            painter.translate(0, grid.header_height - grid.row_height)
            _NAME_STYLE.draw_line(
                painter, name_rect.adjusted(4 - _NAME_LEFT, 0, 0, 0), scoresheet.title, theme.BRASS
            )
            for area, heading in zip(areas, scoresheet.headings, strict=True):
                _draw_heading(painter, area, heading, grid)
            for row_index, line in enumerate(scoresheet.lines):
                painter.translate(0, grid.row_height)
                if line.is_me or row_index % 2 == 0:
                    background = (
                        with_opacity(theme.BRASS, 0.2) if line.is_me else with_opacity(theme.CREAM, 0.05)
                    )
                    fill_rounded_rect(painter, QRectF(0, 0, width, grid.row_height), background, 8)
                avatar = render_avatar(
                    line.name, line.portrait, avatar_size, scale * self.devicePixelRatioF()
                )
                painter.drawPixmap(4, (grid.row_height - avatar_size) // 2, avatar)
                _NAME_STYLE.draw_line(painter, name_rect, line.name)
                for area, cell in zip(areas, line.cells, strict=True):
                    _VALUE_STYLE.draw_line(painter, area, cell, align=CENTRE)


def _draw_heading(painter: QPainter, area: QRectF, heading: str, grid: _GridMetrics) -> None:
    if not grid.has_rotated_headings:
        _HEADING_STYLE.draw_line(painter, area, heading, theme.MUTED, CENTRE)
        return
    painter.save()
    painter.translate(area.bottomLeft())
    painter.rotate(-90)
    _HEADING_STYLE.draw_line(
        painter, QRectF(4, 0, grid.header_height - 4, area.width()), heading, theme.MUTED
    )
    painter.restore()
