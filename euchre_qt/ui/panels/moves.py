"""Compact rendering of moves."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from euchre_qt.graphics.colours import HINT
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.graphics.suits import get_suit_colour, render_suit
from euchre_qt.presenter.view_models.display import EvaluatedMove, MoveToken
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import PressHandler, create_hotspot
from euchre_qt.ui.widgets.painting import CENTRE, TextStyle, fill_rounded_rect, get_pixel_ratio

_CHIP_HEIGHT = 28
_TILE_HEIGHT = 50
_GAP = 7
_PIP_SIZE = 16
_MIN_CHIP_WIDTH = 56
_TEXT_STYLE = TextStyle(15, bold=True)


class MoveChip:
    """A move on a small rounded label: 'Pass', or a rank and its pip."""

    def __init__(self, tokens: Sequence[MoveToken]) -> None:
        self._tokens = tokens
        self._text_widths = [round(_TEXT_STYLE.measure_width(token.text)) for token in tokens]
        self._content_width = sum(self._text_widths) + sum(_PIP_SIZE + 2 for token in tokens if token.suit)
        self.width = max(self._content_width + 14, _MIN_CHIP_WIDTH)

    def draw_chip(
        self, painter: QPainter, left: float, top: float, deck: DeckStyle, outline_colour: str = ""
    ) -> None:
        area = QRectF(left, top, self.width, _CHIP_HEIGHT)
        if outline_colour:
            fill_rounded_rect(painter, area.adjusted(-3, -3, 3, 3), outline_colour, 9)
            fill_rounded_rect(painter, area.adjusted(-1, -1, 1, 1), theme.WELL, 7)
        fill_rounded_rect(painter, area, theme.CREAM, 6)
        x = left + (self.width - self._content_width) // 2
        pixel_ratio = get_pixel_ratio(painter)
        for token, width in zip(self._tokens, self._text_widths, strict=True):
            colour = get_suit_colour(token.suit, deck.four_colour).name() if token.suit else theme.ON_BRASS
            _TEXT_STYLE.draw_line(painter, QRectF(x, top, width + 4, _CHIP_HEIGHT), token.text, colour)
            x += width
            if token.suit:
                pip = render_suit(token.suit, _PIP_SIZE, pixel_ratio, deck.four_colour)
                painter.drawPixmap(QPointF(x + 1, top + 6), pip)
                x += _PIP_SIZE + 2


class MoveComparison(QWidget):
    """Every legal move of one decision, best first, each above its expected loss."""

    def __init__(self, moves: Sequence[EvaluatedMove], deck: DeckStyle, on_press: PressHandler) -> None:
        super().__init__()
        self._deck = deck
        self._tiles = [(move, MoveChip(move.tokens)) for move in moves]
        self._buttons = [create_hotspot(move.button, on_press, self) for move in moves if move.button]
        self.setAccessibleName(", ".join(move.accessible_text for move in moves))
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def _compute_positions(self, width: int) -> list[tuple[int, int]]:
        positions: list[tuple[int, int]] = []
        x = y = 3
        for _, chip in self._tiles:
            if x + chip.width + 3 > width / theme.get_scale(self) and positions:
                x = 3
                y = y + _TILE_HEIGHT + 2
            positions.append((x, y))
            x += chip.width + _GAP
        return positions

    def heightForWidth(self, width: int) -> int:
        return round((self._compute_positions(width)[-1][1] + _TILE_HEIGHT - 2) * theme.get_scale(self))

    def sizeHint(self) -> QSize:
        return QSize(sum(chip.width + _GAP for _, chip in self._tiles), _TILE_HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = QTransform.fromScale(theme.get_scale(self), theme.get_scale(self))
        for button, (_, chip), (x, y) in zip(
            self._buttons, self._tiles, self._compute_positions(self.width()), strict=False
        ):
            button.setGeometry(scale.mapRect(QRect(x - 3, y - 3, chip.width + 6, _CHIP_HEIGHT + 6)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(theme.get_scale(self), theme.get_scale(self))
            for (move, chip), (x, y) in zip(self._tiles, self._compute_positions(self.width()), strict=True):
                outline_colour = _get_outline_colour(move)
                chip.draw_chip(painter, x, y, self._deck, outline_colour)
                caption_rect = QRectF(x - 4, y + _CHIP_HEIGHT + 3, chip.width + 8, 17)
                style = TextStyle(13, bold=bool(outline_colour)).fit_to_width(
                    move.caption, caption_rect.width(), 10
                )
                style.draw_line(painter, caption_rect, move.caption, outline_colour or theme.MUTED, CENTRE)


def _get_outline_colour(move: EvaluatedMove) -> str:
    if move.is_best:
        return HINT
    if move.was_played:
        return theme.BAD if move.is_mistake else theme.BRASS
    return ""
