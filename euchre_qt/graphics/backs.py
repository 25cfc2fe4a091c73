"""Card backs: a gold rosette on a patterned background."""

from functools import cache

from PySide6.QtGui import QPainterPath

from engine.cards import SUITS
from euchre_qt.graphics.canvas import (
    CREAM,
    GOLD,
    PALE_GOLD,
    Canvas,
    adjust_lightness,
    make_ellipse,
    make_radial_gradient,
    make_rect,
    to_path,
)
from euchre_qt.graphics.style import CardBack
from euchre_qt.graphics.suits import draw_pip

# The background colour, and the motif repeated on a 26-unit grid.
_DESIGNS = {
    CardBack.RED: ("#9c1c2c", "M0,-13 L13,0 0,13 -13,0 Z M0,-4 L4,0 0,4 -4,0 Z"),
    CardBack.BLUE: ("#1c3f7c", "M0,-13 Q0,0 13,0 Q0,0 0,13 Q0,0 -13,0 Q0,0 0,-13 M13,9 L17,13 13,17 9,13 Z"),
    CardBack.PLUM: (
        "#5c2566",
        "M0,-13 Q13,-13 13,0 Q13,13 0,13 Q-13,13 -13,0 Q-13,-13 0,-13 M-4,0 L4,0 M0,-4 L0,4",
    ),
    CardBack.BLACK: ("#22242c", "M-13,-13 L13,13 M-13,13 L13,-13 M-6,-6 L6,-6 6,6 -6,6 Z"),
}
_PETAL = "M0,-44 C11,-50 10,-62 0,-74 |"


@cache
def _tile_motif(motif: str) -> list[QPainterPath]:
    # Many small paths are stroked faster than one large one.
    return [to_path(motif).translated(x * 26, y * 26) for x in range(-4, 5) for y in range(-6, 7)]


def draw_back(canvas: Canvas, back: CardBack) -> None:
    colour, motif = _DESIGNS[back]
    dark_colour = adjust_lightness(colour, 68)
    canvas.fill_path(
        make_rect(-114, -164, 228, 328, 10),
        make_radial_gradient(0, 0, 210, adjust_lightness(colour, 122), adjust_lightness(colour, 80)),
    )
    panel = make_rect(-101, -151, 202, 302, 4)
    with canvas.clip_to(panel):
        for tile in _tile_motif(motif):
            canvas.stroke_path(tile, "#70fae29a", 1.2)
        for _ in canvas.iter_rotations(2):
            for _ in canvas.iter_mirrored():
                with canvas.transform_to(101, 151):
                    canvas.draw_shape(make_ellipse(0, 0, 40), dark_colour, GOLD, 2)
                    for rotation in (-15, -45, -75):
                        with canvas.transform_to(0, 0, 0.48, rotation):
                            canvas.fill_path("M0,-12 C14,-40 12,-58 0,-72 |", GOLD)
    canvas.stroke_path(panel, GOLD, 2.2)
    canvas.stroke_path(make_rect(-107, -157, 214, 314, 7), CREAM, 0.9)
    canvas.draw_shape("M0,-128 C14,-92 82,-70 82,0 C82,70 14,92 0,128 |", dark_colour, GOLD, 2.2)
    for _ in canvas.iter_rotations(2):
        canvas.fill_path("M0,-108 Q3,-96 10,-92 Q3,-88 0,-79 |", PALE_GOLD)
    for index in canvas.iter_rotations(16):
        canvas.draw_shape(_PETAL, colour if index % 2 else GOLD, GOLD, 1.2)
    canvas.draw_shape(make_ellipse(0, 0, 47), dark_colour, PALE_GOLD, 2.4)
    canvas.stroke_path(make_ellipse(0, 0, 42), GOLD, 0.9)
    for index in canvas.iter_rotations(4):
        draw_pip(canvas, SUITS[index], 0, -22, 27, CREAM)
    canvas.fill_path(make_ellipse(0, 0, 3.5), GOLD)
