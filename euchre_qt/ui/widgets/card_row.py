"""A row of card images, each with an optional caption."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap

from engine.cards import Card
from euchre_qt.graphics.cards import CARD_ASPECT, SHADOW_MARGIN, render_card, render_shadow
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.ui import theme
from euchre_qt.ui.widgets.painting import CENTRE, Chart, TextStyle, get_pixel_ratio

_CARD_WIDTH = 84
_CARD_STRIDE = 100
_MARGIN = 10
_CAPTION_HEIGHT = 22


def draw_card(painter: QPainter, card: Card | None, width: int, pixel_ratio: float, style: DeckStyle) -> None:
    """Draw `card` and its shadow, centred on the painter's origin."""

    def draw_centred(pixmap: QPixmap, y_offset: float = 0) -> None:
        size = pixmap.deviceIndependentSize()
        painter.drawPixmap(QPointF(-round(size.width() / 2), y_offset - round(size.height() / 2)), pixmap)

    draw_centred(render_shadow(width, pixel_ratio), width * SHADOW_MARGIN / 4)
    draw_centred(render_card(card, width, pixel_ratio, style))


class CardRow(Chart):
    """A caption that starts with `*` is highlighted."""

    def __init__(self, cards: Sequence[Card | None], deck: DeckStyle, captions: Sequence[str] = ()) -> None:
        self._cards = cards
        self._deck = deck
        self._captions = captions or [""] * len(cards)
        height = round(_CARD_WIDTH * CARD_ASPECT) + 2 * _MARGIN
        names = (card.label if card else "a card face down" for card in cards)
        descriptions = (
            f"{name} {caption.lstrip('*')}" for name, caption in zip(names, self._captions, strict=True)
        )
        super().__init__(", ".join(descriptions), height + _CAPTION_HEIGHT if captions else height)

    def set_deck(self, deck: DeckStyle) -> None:
        self._deck = deck
        self.update()

    def draw_content(self, painter: QPainter) -> None:
        widths = [TextStyle(13, bold=True).measure_width(caption) for caption in self._captions]
        minimum_strides = [round((left + right) / 2) + _MARGIN for left, right in pairwise(widths)]
        stride = min(max([_CARD_STRIDE, *minimum_strides]), self.content_width // len(self._cards))
        half_height = round(_CARD_WIDTH * CARD_ASPECT / 2)
        painter.translate((self.content_width - stride * (len(self._cards) - 1)) // 2, half_height + _MARGIN)
        for card, caption in zip(self._cards, self._captions, strict=True):
            draw_card(painter, card, _CARD_WIDTH, get_pixel_ratio(painter), self._deck)
            is_highlighted = caption.startswith("*")
            area = QRectF(-stride, half_height + 6, 2 * stride, _CAPTION_HEIGHT)
            colour = theme.BRASS if is_highlighted else theme.MUTED
            TextStyle(13, bold=is_highlighted).draw_line(painter, area, caption.lstrip("*"), colour, CENTRE)
            painter.translate(stride, 0)
