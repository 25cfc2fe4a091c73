"""The coach's explanation: the reason, the evaluated moves, and the outcomes of two of them."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from euchre_qt.graphics.colours import HINT
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.view_models.display import Explanation, OutcomeTable
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import ControlButton, PressHandler
from euchre_qt.ui.panels.moves import MoveChip, MoveComparison
from euchre_qt.ui.widgets import Label, add_items, clear_layout, create_column, create_row, update_tab_order
from euchre_qt.ui.widgets.painting import CENTRE, TextStyle, fill_rounded_rect, with_opacity

_HEADER_HEIGHT = 26
_ROW_HEIGHT = 17
_GAP = 6
_CHIP_SCALE = 0.8


class OutcomeChart(QWidget):
    def __init__(self, table: OutcomeTable, deck: DeckStyle) -> None:
        super().__init__()
        self._table = table
        self._deck = deck
        self._chips = [MoveChip(tokens) for tokens in table.moves]
        self._column_width = max(chip.width for chip in self._chips) * _CHIP_SCALE + _GAP
        label_width = (
            max(TextStyle(12, bold=True).measure_width(outcome.label) for outcome in table.rows) + _GAP
        )
        self._natural_width = label_width + self._column_width * len(self._chips)
        self.setAccessibleName(table.accessible_text)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(
            round(self._natural_width), _HEADER_HEIGHT + _ROW_HEIGHT * len(self._table.rows) + 2
        ) * theme.get_scale(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(theme.get_scale(self), self.width() / self._natural_width)
        width = self.width() / scale
        column_offsets = [
            width - self._column_width * (len(self._chips) - index) for index in range(len(self._chips))
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            for row_index, outcome in enumerate(self._table.rows):
                top = _HEADER_HEIGHT + _ROW_HEIGHT * row_index
                style = TextStyle(12, bold=outcome.is_total)
                if row_index % 2 == 0:
                    fill_rounded_rect(
                        painter, QRectF(0, top, width, _ROW_HEIGHT), with_opacity(theme.RAISED, 0.6), 4
                    )
                label_colour = theme.CREAM if outcome.is_total else theme.MUTED
                style.draw_line(
                    painter, QRectF(4, top, column_offsets[0] - 4, _ROW_HEIGHT), outcome.label, label_colour
                )
                for left, cell in zip(column_offsets, outcome.cells, strict=True):
                    colour = HINT if outcome.is_total and left == column_offsets[0] else theme.CREAM
                    style.draw_line(
                        painter, QRectF(left, top, self._column_width, _ROW_HEIGHT), cell, colour, CENTRE
                    )
            painter.scale(_CHIP_SCALE, _CHIP_SCALE)
            for left, chip in zip(column_offsets, self._chips, strict=True):
                chip.draw_chip(
                    painter, (left + self._column_width / 2) / _CHIP_SCALE - chip.width / 2, 0, self._deck
                )


class ExplanationView(QWidget):
    """Hidden while empty. With `wide`, the outcomes are beside the text instead of below it."""

    def __init__(self, on_press: PressHandler, wide: bool = False) -> None:
        super().__init__()
        self._on_press = on_press
        self.explanation: Explanation | None = None
        self._text_layout = create_column(spacing=4)
        self._outcomes_layout = create_column()
        self._layout = create_row(self._text_layout, self._outcomes_layout, spacing=10)
        self.setLayout(self._layout)
        self.set_wide(wide)
        self.hide()

    def set_wide(self, wide: bool) -> None:
        directions = QBoxLayout.Direction
        self._layout.setDirection(directions.LeftToRight if wide else directions.TopToBottom)
        self._layout.setStretch(0, 1 if wide else 0)

    def show_explanation(self, explanation: Explanation | None, deck: DeckStyle) -> None:
        if explanation == self.explanation:
            return
        self.explanation = explanation
        clear_layout(self._text_layout)
        clear_layout(self._outcomes_layout)
        if explanation:
            add_items(
                self._text_layout,
                MoveComparison(explanation.moves, deck, self._on_press),
                Label(explanation.reason_text, wrap=True),
            )
            if explanation.idea:
                link = ControlButton(self._on_press)
                link.show_control(explanation.idea)
                add_items(self._text_layout, create_row(link, None))
            add_items(self._text_layout, None)
            if explanation.outcomes:
                add_items(self._outcomes_layout, OutcomeChart(explanation.outcomes, deck), None)
            update_tab_order(self)
        self.setVisible(explanation is not None)
