"""The centres of the number cards and aces."""

from PySide6.QtGui import QColor

from engine.cards import Suit
from euchre_qt.graphics.canvas import (
    DARK_GOLD,
    GOLD,
    PALE_GOLD,
    PAPER,
    Canvas,
    adjust_lightness,
    make_ellipse,
    make_linear_gradient,
)
from euchre_qt.graphics.suits import draw_pip, make_pip


def _make_pip_rows(*heights: float) -> list[tuple[float, float]]:
    return [(side, height) for height in heights for side in (-1, 1)]


_LAYOUTS = {
    "4": _make_pip_rows(-1, 1),
    "6": _make_pip_rows(-1, 0, 1),
    "7": [*_make_pip_rows(-1, 0, 1), (0, -0.5)],
    "8": [*_make_pip_rows(-1, 0, 1), (0, -0.5), (0, 0.5)],
    "9": [*_make_pip_rows(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    "T": [*_make_pip_rows(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}
_LEAF = "M0,0 C4,-4 4,-11 0,-17 |"


def draw_pips(canvas: Canvas, rank: str, suit: Suit, colour: QColor, large_index: bool) -> None:
    paint = make_linear_gradient(0, -25, 0, 25, adjust_lightness(colour, 118), adjust_lightness(colour, 92))
    with canvas.transform_to(0, 0, 0.72 if large_index else 1):
        for x_factor, y_factor in _LAYOUTS[rank]:
            with canvas.transform_to(x_factor * 38, y_factor * 111, rotation=180 if y_factor > 0 else 0):
                draw_pip(canvas, suit, 0, 0, 50, paint)


def draw_ace(canvas: Canvas, suit: Suit, colour: QColor, large_index: bool) -> None:
    with canvas.transform_to(0, 0, 0.76 if large_index else 1):
        _draw_wreath(canvas)
        canvas.fill_path(
            make_pip(suit, 0, 0, 122),
            make_linear_gradient(
                -40, -60, 40, 60, adjust_lightness(colour, 135), adjust_lightness(colour, 85)
            ),
        )
        canvas.stroke_path(make_pip(suit, 0, 0, 122), DARK_GOLD, 1.5)
        _draw_flower(canvas)


def _draw_wreath(canvas: Canvas) -> None:
    canvas.fill_path(make_ellipse(0, 0, 80), "#faf1d8")
    canvas.stroke_path(make_ellipse(0, 0, 80), DARK_GOLD, 1.8)
    canvas.stroke_path(make_ellipse(0, 0, 75.5), GOLD, 0.9)
    for _ in canvas.iter_rotations(48):
        canvas.fill_path(make_ellipse(0, 85.5, 1.6), DARK_GOLD)
    for _ in canvas.iter_rotations(2):
        for _ in canvas.iter_mirrored():
            canvas.stroke_path(
                "M0,-92 C8,-112 30,-116 36,-103 C40,-93 27,-89 25,-97 C24,-101 29,-103 30,-100", DARK_GOLD, 2
            )
            canvas.stroke_path("M37,-98 Q44,-86 57,-82", DARK_GOLD, 1.4)
            for x, y, rotation in ((7, -104, 28), (40, -93, 80), (48, -86, 85)):
                with canvas.transform_to(x, y, 0.85, rotation):
                    canvas.draw_shape(_LEAF, GOLD, DARK_GOLD, 0.9)
        with canvas.transform_to(0, -98, 1.9):
            canvas.draw_shape(_LEAF, GOLD, DARK_GOLD, 0.5)


def _draw_flower(canvas: Canvas) -> None:
    for index in canvas.iter_rotations(8):
        with canvas.transform_to(0, -5, 0.8 if index % 2 else 1.15):
            canvas.fill_path(_LEAF, GOLD if index % 2 else PALE_GOLD)
    canvas.fill_path(make_ellipse(0, 0, 3), PAPER)
