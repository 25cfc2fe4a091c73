"""Shared parts of the portraits."""

from collections.abc import Callable

from euchre_qt.graphics.canvas import (
    OUTLINE_COLOUR,
    Canvas,
    adjust_lightness,
    make_ellipse,
    make_radial_gradient,
    make_sheen,
)

PortraitSpec = tuple[str, Callable[[Canvas], None]]  # background colour and draw function

SHOULDERS = "M0,26 L12,27 C26,31 40,34 44,54 L0,54 |"


def draw_shoulders(canvas: Canvas, cloth: str, skin: str) -> None:
    canvas.draw_shape(SHOULDERS, make_sheen(cloth))
    canvas.draw_shape("M0,14 L9,14 10,29 Q6,36 0,36 |", adjust_lightness(skin, 90))


def draw_face(canvas: Canvas, skin: str, brows: str) -> None:
    for _ in canvas.iter_mirrored():
        canvas.draw_shape(make_ellipse(23, 3, 4, 5.5), skin)
    canvas.draw_shape("M0,-27 C15,-27 23,-16 23,0 C23,16 13,26 0,26 |", skin)
    for _ in canvas.iter_mirrored():
        canvas.fill_path(make_ellipse(14, 9, 8), make_radial_gradient(14, 9, 8, "#80e8584e", "#00e8584e"))
        canvas.fill_path(make_ellipse(9.5, -1, 2.5, 3.1), OUTLINE_COLOUR)
        canvas.fill_path(make_ellipse(9.5, -2.2, 0.9), "#ffffff")
        canvas.stroke_path("M5,-9.5 Q10,-12.5 15,-9", brows, 1.9)
    canvas.stroke_path("M-3,6.5 Q0,10 3,6.5", adjust_lightness(skin, 55), 1.2)


def draw_smile(canvas: Canvas, lips: str) -> None:
    canvas.draw_shape("M0,14.5 Q5,14.5 8.5,13 Q6,20.5 0,20.5 |", "#ffffff", lips, 1.7)
