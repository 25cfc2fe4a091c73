"""The rows of a review's lists: a mistake, a move that the file marks, and a hand."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLayout

from engine.cards import Suit
from euchre_qt.graphics.colours import HINT, THEM, US
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.graphics.suits import render_suit
from euchre_qt.presenter.analysis.review_rows import HandRow, MarkedRow, MistakeRow
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.ui import theme
from euchre_qt.ui.analysis.components import create_mark_label
from euchre_qt.ui.panels.controls import PressHandler
from euchre_qt.ui.panels.moves import MoveChip
from euchre_qt.ui.widgets import Button, ElidedLabel, Label, RowButton, create_column, create_row
from euchre_qt.ui.widgets.painting import CENTRE, RIGHT, Chart, TextStyle, fill_rounded_rect, get_pixel_ratio

_SCORE_COLOURS = {"us": US, "them": THEM, None: theme.MUTED}


class _MistakeChart(Chart):
    """Draws the played move, an arrow, the best move and the loss."""

    def __init__(self, row: MistakeRow, deck: DeckStyle) -> None:
        super().__init__("", 38)
        self._row = row
        self._deck = deck

    def draw_content(self, painter: QPainter) -> None:
        row = self._row
        TextStyle(15, bold=True).draw_line(painter, QRectF(0, 1, 84, 19), row.hand_text)
        TextStyle(12).draw_line(painter, QRectF(0, 20, 84, 16), row.phase_text, theme.MUTED)
        played_chip = MoveChip(row.played_tokens)
        played_chip.draw_chip(painter, 88, 5, self._deck, theme.BAD)
        TextStyle(17).draw_line(painter, QRectF(88 + played_chip.width, 0, 34, 36), "→", align=CENTRE)
        MoveChip(row.best_tokens).draw_chip(painter, 122 + played_chip.width, 5, self._deck, HINT)
        TextStyle(19, bold=True).draw_line(painter, self.content_rect, row.loss_text, theme.BAD, RIGHT)


class _HandSummary(Chart):
    def __init__(self, row: HandRow, deck: DeckStyle) -> None:
        super().__init__("", 34)
        self._row = row
        self._deck = deck

    def draw_content(self, painter: QPainter) -> None:
        row = self._row
        width = self.content_width
        text_rect = QRectF(64, 0, width - 116, 18)
        TextStyle(14).draw_line(painter, text_rect, row.outcome)
        if row.maker_text:
            TextStyle(12).draw_line(painter, text_rect.translated(0, 17), row.maker_text, theme.MUTED)
        painter.translate(0, 5)
        TextStyle(14).draw_line(painter, QRectF(0, 0, 20, 24), row.number_text, theme.MUTED, RIGHT)
        if row.trump:
            fill_rounded_rect(painter, QRectF(30, 0, 24, 24), theme.CREAM, 12)
        if row.trump is Suit.NONE:
            TextStyle(11, bold=True).draw_line(painter, QRectF(28, 0, 28, 24), "NT", theme.ON_BRASS, CENTRE)
        elif row.trump:
            pip = render_suit(row.trump, 16, get_pixel_ratio(painter), self._deck.four_colour)
            painter.drawPixmap(QPointF(34, 4), pip)
        colour = _SCORE_COLOURS[row.scoring_side]
        TextStyle(15, bold=True).draw_line(painter, QRectF(0, 0, width, 24), row.score_text, colour, RIGHT)


def _create_row_button(control: Control, on_press: PressHandler, layout: QLayout) -> Button:
    return RowButton(control.label, partial(on_press, control.id), layout)


def create_mistake_row(row: MistakeRow, deck: DeckStyle, on_press: PressHandler) -> Button:
    layout = create_column(_MistakeChart(row, deck), Label(row.description, "muted", wrap=True), spacing=2)
    return _create_row_button(row.control, on_press, layout)


def create_marked_row(row: MarkedRow, on_press: PressHandler) -> Button:
    heading = create_row(ElidedLabel(row.move_text, "strong"), create_mark_label(row.mark))
    heading.setStretch(0, 1)
    layout = create_column(heading, spacing=2)
    if row.comment:
        layout.addWidget(Label(row.comment, "muted", wrap=True))
    return _create_row_button(row.control, on_press, layout)


def create_hand_row(row: HandRow, deck: DeckStyle, on_press: PressHandler) -> Button:
    return _create_row_button(row.control, on_press, create_column(_HandSummary(row, deck)))
