"""Renders the table's text sprites into pixmaps."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from engine.cards import Suit
from euchre_qt.graphics.canvas import (
    PAPER,
    Canvas,
    create_pixmap,
    make_ellipse,
    make_linear_gradient,
    make_rect,
)
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.graphics.suits import draw_pip, get_suit_colour
from euchre_qt.ui import theme
from euchre_qt.ui.widgets.painting import CENTRE, LEFT, Align, TextStyle

BLEED = 10  # padding on every side, for a shadow or a glow

Area = tuple[float, float, float, float]


CAPS_STYLE = TextStyle(12, bold=True, spacing=1.2)


@dataclass(frozen=True)
class RenderStyle:
    """The scale, device pixel ratio and deck style that sprites are rendered with."""

    unit: float
    pixel_ratio: float
    deck: DeckStyle

    @contextmanager
    def begin_drawing(self, width: float, height: float) -> Iterator["SpriteCanvas"]:
        pixmap = create_pixmap(
            (width + 2 * BLEED) * self.unit, (height + 2 * BLEED) * self.unit, self.pixel_ratio
        )
        with QPainter(pixmap) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.scale(self.unit, self.unit)
            painter.translate(BLEED, BLEED)
            yield SpriteCanvas(painter, pixmap, self)


class SpriteCanvas(Canvas):
    def __init__(self, painter: QPainter, pixmap: QPixmap, style: RenderStyle) -> None:
        super().__init__(painter)
        self.pixmap = pixmap
        self._style = style

    def draw_halo(self, area: Area, radius: float, colour: str, y_offset: float = 0) -> None:
        x, y, width, height = area
        for spread in (7, 5.6, 4.4, 3.3, 2.3, 1.3):
            self.fill_path(
                make_rect(
                    x - spread,
                    y - spread + y_offset,
                    width + 2 * spread,
                    height + 2 * spread,
                    radius + spread,
                ),
                colour,
            )

    def draw_panel(
        self, area: Area, radius: float = 14, border_colour: str = "#33f4ecd8", border_width: float = 1
    ) -> None:
        self.draw_halo(area, radius, "#0b000000", y_offset=2)
        background = make_linear_gradient(0, area[1], 0, area[1] + area[3], "#1a2f26", "#0e1b16")
        self.draw_shape(make_rect(*area, radius), background, border_colour, border_width)

    def draw_label(
        self, area: Area, text: str, text_style: TextStyle, colour: str = theme.CREAM, align: Align = LEFT
    ) -> None:
        text_style.draw_line(self.painter, QRectF(*area), text, colour, align)

    def draw_paragraph(
        self, area: Area, text: str, text_style: TextStyle, colour: str = theme.CREAM, align: Align = CENTRE
    ) -> None:
        text_style.draw_wrapped_text(self.painter, QRectF(*area), text, colour, align)

    def draw_pixmap(self, area: Area, pixmap: QPixmap) -> None:
        self.painter.drawPixmap(QRectF(*area), pixmap, pixmap.rect().toRectF())

    def draw_suit_disc(
        self, suit: Suit, x: float, y: float, radius: float, border_colour: str = theme.BRASS
    ) -> None:
        self.draw_shape(make_ellipse(x, y, radius), PAPER, border_colour, max(1.2, radius / 10))
        draw_pip(self, suit, x, y, radius * 1.2, get_suit_colour(suit, self._style.deck.four_colour))
