"""Grids of small face-up cards: a finished hand, or only its kitty and discards."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from engine.cards import Card
from euchre_qt.graphics.avatars import render_avatar
from euchre_qt.graphics.cards import CARD_ASPECT, render_card
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.analysis.finished_hand import describe_piles
from euchre_qt.presenter.view_models.display import FinishedHand, GridCard, GridRow, LabelledPile
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import PressHandler, create_hotspot
from euchre_qt.ui.widgets import Button
from euchre_qt.ui.widgets.painting import (
    CENTRE,
    Chart,
    TextStyle,
    fill_rounded_rect,
    get_pixel_ratio,
    with_opacity,
)

_HEADER_HEIGHT = 22
_GAP = 10
_NAME_COLUMN_WIDTH = 190
_WIDTH_IN_CARDS = 8.6  # five tricks, a gap, and the unplayed cards
_CARD_WIDTH_RANGE = (48, 96)  # minimum, maximum


def _get_card_rect(left: float, top: float, width: int) -> QRectF:
    return QRectF(round(left), round(top), width, round(width * CARD_ASPECT))


def _draw_card(painter: QPainter, card: Card | None, area: QRectF, deck: DeckStyle) -> None:
    pixel_ratio = get_pixel_ratio(painter)
    large_index_deck = replace(deck, large_index=True)
    painter.drawPixmap(area.topLeft(), render_card(card, round(area.width()), pixel_ratio, large_index_deck))


def draw_played_card(painter: QPainter, card: GridCard, area: QRectF, deck: DeckStyle) -> None:
    if card.won:
        painter.setPen(QPen(QColor(theme.BRASS), 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area.adjusted(-2.5, -2.5, 2.5, 2.5), 6, 6)
    _draw_card(painter, card.face, area, deck)
    if card.led:
        dot = QRectF(area.left() - 8, area.center().y() - 7, 14, 14)
        fill_rounded_rect(painter, dot, theme.WELL, 7)
        fill_rounded_rect(painter, dot.adjusted(2.5, 2.5, -2.5, -2.5), theme.PALE_BRASS, 5)


def _draw_pile(painter: QPainter, pile: LabelledPile, area: QRectF, width: int, deck: DeckStyle) -> None:
    """Draw the cards of `pile` under its label, overlapping them if `area` is too narrow."""
    TextStyle(12).draw_line(
        painter, QRectF(area.left(), area.top(), area.width(), 18), pile.label, theme.MUTED
    )
    stride = min(width + 4, (area.width() - 8 - width) / max(len(pile.cards) - 1, 1))
    for index, card in enumerate(pile.cards):
        _draw_card(
            painter,
            card,
            _get_card_rect(area.left() + stride * index, area.top() + _HEADER_HEIGHT, width),
            deck,
        )


def _get_card_width(window_size: QSize) -> int:
    window_size = window_size / theme.get_text_scale()
    available_width = min((window_size.height() - 290) // 6, (window_size.width() - 340) // 10)
    return min(max(available_width, _CARD_WIDTH_RANGE[0]), _CARD_WIDTH_RANGE[1])


class HandGrid(Chart):
    def __init__(self, window_size: QSize, on_press: PressHandler) -> None:
        self._on_press = on_press
        self._card_width = _get_card_width(window_size)
        self._row_height = round(self._card_width * CARD_ASPECT) + _GAP + 2
        super().__init__("", _HEADER_HEIGHT + 4 * self._row_height)
        self._hand: FinishedHand | None = None
        self._deck = DeckStyle()
        self._hotspots: dict[Button, QRectF] = {}  # with their areas at scale 1
        theme.follow_text_scale(self, self._position_hotspots)

    @staticmethod
    def get_preferred_width(window_size: QSize) -> int:
        return _NAME_COLUMN_WIDTH + round(_WIDTH_IN_CARDS * (_get_card_width(window_size) + _GAP))

    def show_hand(self, hand: FinishedHand | None, deck: DeckStyle) -> None:
        self._hand = hand
        self._deck = deck
        self.setAccessibleName(hand.accessible_text if hand else "")
        self.setVisible(hand is not None)
        self.update()
        for button in self._hotspots:
            button.hide()
            button.deleteLater()
        self._hotspots = {}
        for row_index, row in enumerate(hand.rows if hand else ()):
            top = _HEADER_HEIGHT + self._row_height * row_index
            hotspots = [(row.button, QRectF(0, top, _NAME_COLUMN_WIDTH - 12, self._row_height - 2))]
            hotspots += [
                (card.button, self._get_play_rect(top, index).adjusted(-3, -3, 3, 3))
                for index, card in enumerate(row.cards)
            ]
            for control, area in hotspots:
                if control:
                    self._hotspots[create_hotspot(control, self._on_press, self)] = area
        self._position_hotspots()

    def _position_hotspots(self) -> None:
        transform = QTransform.fromScale(theme.get_text_scale(), theme.get_text_scale())
        for button, area in self._hotspots.items():
            button.setGeometry(transform.mapRect(area).toRect())

    def _get_play_rect(self, row_top: float, trick_index: int) -> QRectF:
        return _get_card_rect(
            _NAME_COLUMN_WIDTH + (self._card_width + _GAP + 4) * trick_index, row_top + 5, self._card_width
        )

    def draw_content(self, painter: QPainter) -> None:
        assert self._hand
        stride = self._card_width + _GAP + 4
        column_count = len(self._hand.headings)
        for index, heading in enumerate(self._hand.headings):
            area = QRectF(_NAME_COLUMN_WIDTH + stride * index - 7, 0, stride, 18)
            TextStyle(12).draw_line(painter, area, heading, theme.MUTED, CENTRE)
        for row_index, row in enumerate(self._hand.rows):
            row_rect = QRectF(
                0,
                _HEADER_HEIGHT + self._row_height * row_index,
                _NAME_COLUMN_WIDTH + stride * column_count,
                self._row_height - 2,
            )
            fill_rounded_rect(
                painter, row_rect, with_opacity(theme.RAISED, 0.3 if row_index % 2 else 0.75), 9
            )
            self._draw_name(painter, row, row_rect.center().y())
            painter.setOpacity(0.6 if row.sat_out else 1)
            for index, card in enumerate(row.cards):
                draw_played_card(painter, card, self._get_play_rect(row_rect.top(), index), self._deck)
            painter.setOpacity(1)
        left = _NAME_COLUMN_WIDTH + stride * column_count + 16
        for index, pile in enumerate(self._hand.unplayed_piles):
            area = QRectF(left, (self._row_height + _HEADER_HEIGHT + 4) * index, self.content_width - left, 0)
            _draw_pile(painter, pile, area, self._card_width, self._deck)

    def _draw_name(self, painter: QPainter, row: GridRow, centre_y: float) -> None:
        avatar = render_avatar(row.name, row.portrait, 36, get_pixel_ratio(painter))
        painter.drawPixmap(QPointF(8, round(centre_y - 18)), avatar)
        width = _NAME_COLUMN_WIDTH - 62
        height = TextStyle(12).measure_wrapped(row.roles, width)[1] if row.roles else 0
        top = centre_y - (20 + height) / 2
        TextStyle(15, bold=True).draw_line(painter, QRectF(52, top, width, 20), row.name)
        roles_rect = QRectF(52, top + 20, width, height)
        TextStyle(12).draw_wrapped_text(
            painter, roles_rect, row.roles, theme.BRASS, Qt.AlignmentFlag.AlignLeft
        )


class PileRow(Chart):
    """A few labelled piles in one row, such as the kitty and the discards."""

    def __init__(self) -> None:
        super().__init__("", _HEADER_HEIGHT)
        self._card_width = 0
        self._deck = DeckStyle()
        self.piles: Sequence[LabelledPile] = ()

    def set_card_width(self, width: int) -> None:
        self._card_width = width
        self.set_content_height(_HEADER_HEIGHT + round(width * CARD_ASPECT))

    def show_piles(self, piles: Sequence[LabelledPile], deck: DeckStyle) -> None:
        self.piles = piles
        self._deck = deck
        self.setAccessibleName(describe_piles(piles))
        self.update()

    def draw_content(self, painter: QPainter) -> None:
        preferred_widths = [
            max(len(pile.cards) * (self._card_width + 4), TextStyle(12).measure_width(pile.label)) + 12
            for pile in self.piles
        ]
        excess = max(sum(preferred_widths) - 12 - self.content_width, 0)
        left = 0.0
        for pile, width in zip(self.piles, preferred_widths, strict=True):
            # Only the widest pile shrinks.
            allotted_width = width - excess if width == max(preferred_widths) else width
            _draw_pile(painter, pile, QRectF(left, 0, allotted_width - 4, 0), self._card_width, self._deck)
            left += allotted_width
