"""Jacks, queens and kings: one half is drawn, repeated rotated by 180°, and joined by a sash."""

from dataclasses import replace
from functools import cache

from PySide6.QtGui import QPainterPath, QTransform

from engine.cards import Suit
from euchre_qt.graphics.canvas import (
    DARK_GOLD,
    GOLD,
    PALE_GOLD,
    Canvas,
    adjust_lightness,
    make_ellipse,
    make_radial_gradient,
    make_sheen,
    sample_path,
    to_path,
)
from euchre_qt.graphics.courts.costume import COURT_COLOURS, CourtColours, draw_jewel
from euchre_qt.graphics.courts.jacks import draw_jack
from euchre_qt.graphics.courts.jester import draw_jester
from euchre_qt.graphics.courts.kings import draw_king
from euchre_qt.graphics.courts.queens import draw_queen
from euchre_qt.graphics.suits import draw_pip

_FIGURE_PAINTERS = {"J": draw_jack, "Q": draw_queen, "K": draw_king}
_SEAM = "M-125,-4 C-75,-24 -38,-14 0,0 C38,14 75,24 125,4"
_UPPER_HALF = _SEAM + " L125,-175 -125,-175 Z"


@cache
def _build_frame(large_index: bool) -> QPainterPath:
    """Return the panel's outline, with two corners cut out for the indices."""
    x = -45 if large_index else -63
    y = -14 if large_index else -57
    half = to_path(
        f"M-113,{y + 8} Q-113,{y} -105,{y} L{x - 16},{y} Q{x},{y} {x},{y - 16}"
        f" L{x},-155 Q{x},-163 {x + 8},-163 L103,-163 Q113,-163 113,-153"
    )
    frame = QPainterPath(half)
    frame.connectPath(QTransform().rotate(180).map(half))
    frame.closeSubpath()
    return frame


def draw_court(canvas: Canvas, rank: str, suit: Suit, four_colour: bool, large_index: bool) -> None:
    colours = COURT_COLOURS[suit]
    if four_colour and suit is Suit.DIAMONDS:
        colours = replace(colours, robe="#1f66c4", lining="#e58a2b", background="#aed0f0")
    with canvas.clip_to(_build_frame(large_index)):
        with canvas.draw_double_headed() as half, half.clip_to(_UPPER_HALF):
            _draw_background(half, colours.background, -96)
            _FIGURE_PAINTERS[rank](half, colours)
        _draw_sash(canvas, colours)
    canvas.draw_band(_build_frame(large_index), GOLD, 1.2, DARK_GOLD)


def draw_joker(canvas: Canvas, large_index: bool) -> None:
    with canvas.clip_to(_build_frame(large_index)):
        _draw_background(canvas, "#cdb4e6", -30)
        with canvas.transform_to(0, 0, 0.9 if large_index else 1):
            draw_jester(canvas)
    canvas.draw_band(_build_frame(large_index), GOLD, 1.2, DARK_GOLD)


def _draw_background(canvas: Canvas, colour: str, centre_y: float) -> None:
    with canvas.transform_to(0, centre_y):
        canvas.fill_path(
            make_ellipse(0, 0, 240), make_radial_gradient(0, 0, 105, "#fffaea", "#fdf3dc", colour)
        )
        for _ in canvas.iter_rotations(20):
            canvas.fill_path("M0,0 L18,-230 -18,-230 Z", "#38ffffff")


def _draw_sash(canvas: Canvas, colours: CourtColours) -> None:
    canvas.stroke_path(_SEAM, "#30000000", 27)
    canvas.draw_band(_SEAM, GOLD, 19)
    canvas.stroke_path(_SEAM, adjust_lightness(colours.robe, 62), 13)
    for x, y in sample_path(_SEAM, 15):
        with canvas.transform_to(x, y, rotation=0 if x > 0 else 180):
            draw_pip(canvas, colours.suit, 0, 0, 9, PALE_GOLD)
    for _ in canvas.iter_rotations(8):
        canvas.draw_shape("M0,0 C10,-8 7,-16 0,-19 |", make_sheen(GOLD), width=0.9)
    draw_jewel(canvas, 0, 0, 8, colours.robe)
