"""The four suit symbols, and one for no trump."""

from functools import cache, lru_cache

from PySide6.QtGui import QColor, QPainterPath, QPixmap, QTransform

from engine.cards import Suit
from euchre_qt.graphics.canvas import Canvas, Paint, create_pixmap, make_ellipse, open_canvas, to_path

_OUTLINES = {
    Suit.CLUBS: "M0,-50 C13,-50 22,-40 22,-28 C22,-21 19,-16 14,-10 C19,-13 23,-14 28,-14 C41,-14 49,-4 49,8"
    " C49,21 40,31 27,31 C17,31 9,25 4,16 C5,32 9,42 19,47 L19,50 0,50 |",
    Suit.DIAMONDS: "M0,-50 Q17,-22 41,0 Q17,22 0,50 |",
    Suit.HEARTS: "M0,-25 C4,-39 13,-46 24,-46 C38,-46 47,-35 47,-21 C47,4 18,20 0,49 |",
    Suit.SPADES: "M0,-50 C14,-27 44,-13 44,10 C44,23 35,31 24,31 C15,31 8,26 4,19"
    " C5,33 9,42 18,47 L18,50 0,50 |",
}
_TWO_COLOURS = {Suit.DIAMONDS: "#c8192e", Suit.HEARTS: "#c8192e"}
_FOUR_COLOURS = _TWO_COLOURS | {Suit.CLUBS: "#12783a", Suit.DIAMONDS: "#1660c8"}


@cache
def _build_centred_symbol(suit: Suit) -> QPainterPath:
    """Return the symbol of `suit`, 100 units wide and centred on the origin."""
    if suit is Suit.NONE:
        opening = make_ellipse(0, 0, 35).subtracted(to_path("M-45,35 L35,-45 45,-35 -35,45 Z"))
        ring = make_ellipse(0, 0, 48)
        ring.addPath(opening)
        return ring
    return to_path(_OUTLINES[suit])


def get_suit_colour(suit: Suit, four_colour: bool) -> QColor:
    return QColor((_FOUR_COLOURS if four_colour else _TWO_COLOURS).get(suit, "#1b1b24"))


def make_pip(suit: Suit, x: float, y: float, size: float) -> QPainterPath:
    return QTransform(size / 100, 0, 0, size / 100, x, y).map(_build_centred_symbol(suit))


def draw_pip(canvas: Canvas, suit: Suit, x: float, y: float, size: float, paint: Paint) -> None:
    canvas.fill_path(make_pip(suit, x, y, size), paint)


@lru_cache(maxsize=48)
def render_suit(suit: Suit, size: int, pixel_ratio: float, four_colour: bool) -> QPixmap:
    pixmap = create_pixmap(size, size, pixel_ratio)
    with open_canvas(pixmap, 100, 100) as canvas:
        canvas.fill_path(_build_centred_symbol(suit), get_suit_colour(suit, four_colour))
    return pixmap
