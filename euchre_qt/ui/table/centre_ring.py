"""Markings on the felt: the ring around the trick, the trump watermark and the next-card marker."""

from functools import lru_cache

from PySide6.QtGui import QPixmap

from engine.cards import Suit
from euchre_qt.graphics.canvas import make_ellipse, make_rect
from euchre_qt.graphics.cards import CARD_ASPECT
from euchre_qt.graphics.suits import draw_pip
from euchre_qt.ui.table.drawing import RenderStyle
from euchre_qt.ui.table.geometry import CARD_WIDTH, TRICK_ANGLES, TRICK_CARD_SCALE

_WIDTH = 470
_HEIGHT = 280
_LINE_COLOUR = "#40f3d287"


def render_ring(style: RenderStyle, trump: Suit) -> QPixmap:
    with style.begin_drawing(_WIDTH, _HEIGHT) as canvas, canvas.transform_to(_WIDTH / 2, _HEIGHT / 2):
        ring = make_rect(-_WIDTH / 2, -_HEIGHT / 2, _WIDTH, _HEIGHT, _HEIGHT / 2)
        canvas.draw_shape(ring, "#14000000", _LINE_COLOUR, 1.6)
        canvas.stroke_path(
            make_rect(7 - _WIDTH / 2, 7 - _HEIGHT / 2, _WIDTH - 14, _HEIGHT - 14, _HEIGHT / 2 - 7),
            _LINE_COLOUR,
            0.6,
        )
        for _ in canvas.iter_mirrored():
            canvas.fill_path("M222,0 L214,-5 206,0 214,5 Z", _LINE_COLOUR)
            canvas.fill_path(make_ellipse(199, 0, 1.8), _LINE_COLOUR)
        if trump is not Suit.NONE:
            draw_pip(canvas, trump, 0, 1.2, 132, "#0cffffff")
            draw_pip(canvas, trump, 0, 0, 132, "#34000000")
    return canvas.pixmap


@lru_cache(maxsize=3)
def render_next_card_marker(style: RenderStyle, position: int) -> QPixmap:
    """Render the outline where the card of `position` will be played, which also indicates the turn."""
    width = CARD_WIDTH * TRICK_CARD_SCALE - 6
    height = width * CARD_ASPECT
    with (
        style.begin_drawing(width, height) as canvas,
        canvas.transform_to(width / 2, height / 2, rotation=TRICK_ANGLES[position]),
    ):
        canvas.draw_shape(make_rect(-width / 2, -height / 2, width, height, 9), "#10ffffff", "#60f4ecd8", 1.4)
    return canvas.pixmap
