"""Faces and hands. A head is about 48 units wide, from the brow at y = -28 to the chin at y = 34."""

from euchre_qt.graphics.canvas import (
    GOLD,
    OUTLINE_COLOUR,
    Canvas,
    adjust_lightness,
    make_ellipse,
    make_radial_gradient,
    make_sheen,
)
from euchre_qt.graphics.courts.costume import LINEN, CourtColours, make_warm_shadow

_BROW = "M-22,-32 L22,-32 C25,-18 25,-10 24,-4"
SQUARE_JAW = _BROW + " C26,6 24,16 20,24 C16,32 11,34 5,34 C-6,34 -18,26 -22,12 Z"
OVAL_JAW = _BROW + " C25,7 22,16 16,24 C12,30 9,32 5,32 C-4,32 -18,23 -22,8 Z"
ABOVE_BEARD = _BROW + " C25,2 25,5 24,9 C21,16 14,16 7,15 C-2,19 -17,18 -22,2 Z"
_PROFILE = (
    "M-18,-32 L18,-32 C21,-22 23,-14 22,-9 C22,-5 27,3 29.5,7.5 C30,10.5 26,11.5 23,12 C23,14 24.6,16"
    " 24.6,17.3 L22.5,19.3 C24.3,21 23.6,23 21.5,24.2 C21.5,27 23,31 19,33.2 C12,36 -2,30 -10,22"
    " L-18,10 Z"
)
_EYE = "M-7,0.5 C-4,-4.6 3,-5 7,0.6 C3,3.4 -3,3.8 -7,0.5 Z"


def _draw_blush(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.fill_path(make_ellipse(x, y, radius), make_radial_gradient(x, y, radius, "#70e8584e", "#00e8584e"))


def _draw_skin(canvas: Canvas, outline: str, skin: str) -> None:
    canvas.fill_path(outline, skin)
    with canvas.clip_to(outline):
        canvas.fill_path(
            "M30,-21 C10,-25 -8,-23 -15,-17 C-19,0 -16,22 2,36 L-30,36 -30,-34 30,-34 Z",
            make_warm_shadow(skin, 87),
        )
        _draw_blush(canvas, -6, 9, 11)
        _draw_blush(canvas, 22, 8, 7)
    canvas.stroke_path(outline)


def _draw_eye(canvas: Canvas, x: float, x_scale: float, iris: str, has_lashes: bool) -> None:
    """Draw an eye. A negative `x_scale` puts the outer corner on the right."""
    with canvas.transform_to(x, -5):
        canvas.painter.scale(x_scale, 1)
        canvas.fill_path(_EYE, "#ffffff")
        pupil_x = 0.9 if x_scale > 0 else -0.9
        canvas.fill_path(make_ellipse(pupil_x, -0.3, 3.1 / abs(x_scale) ** 0.6, 3.1), iris)
        canvas.fill_path(make_ellipse(pupil_x, -0.4, 1.7), OUTLINE_COLOUR)
        canvas.fill_path(make_ellipse(pupil_x * 2.1, -1.4, 0.8), "#ffffff")
        canvas.stroke_path(_EYE, width=0.55)
        canvas.stroke_path("M-7,0.3 C-4,-4.6 3,-5 7,0.5", width=1.5)
        canvas.stroke_path("M-6,-3.6 C-2,-6.8 3,-6.6 6,-3.6", "#80603028", 0.6)
        if has_lashes:
            canvas.fill_path("M-10.5,-2.6 Q-7,-1.4 -4,-3.6 L-6,1 Q-9,0 -10.5,-2.6 Z", OUTLINE_COLOUR)


def draw_face(
    canvas: Canvas, outline: str, skin: str, brows: str, iris: str, has_fine_features: bool = False
) -> None:
    """Draw a face in three-quarter view, without a mouth."""
    _draw_skin(canvas, outline, skin)
    canvas.fill_path("M6,-9 C7,-2 8,4 9,8 L4,11 C1,9 5,2 3,-5 Z", make_warm_shadow(skin, 87))
    _draw_eye(canvas, -6.5, 1, iris, has_fine_features)
    _draw_eye(canvas, 16, -0.76, iris, has_fine_features)
    if has_fine_features:
        canvas.stroke_path(
            "M-15,-12.5 C-10,-17 -3,-16.5 1,-13.5 M10.5,-13.5 C14,-16.5 19,-16.5 22,-13.5", brows, 1.3
        )
        canvas.stroke_path("M8,-5 C8.5,1 11,5 11.5,8.5 C10.5,11 8,11.3 6.5,10.6 M4,9.6 L5,10.2", width=0.85)
    else:
        canvas.fill_path("M-16,-11 C-11,-17.5 -3,-17 2,-14.5 L2,-11.5 C-4,-13.8 -10,-14 -16,-11 Z", brows)
        canvas.fill_path("M9.5,-14.5 C14,-17 20,-17 23.5,-12 C19,-14 14,-13.6 9.5,-11.5 Z", brows)
        canvas.stroke_path("M8,-9 C8.5,-2 12,4 13,8.5 C12,12 8,12.3 6,11 M3,7.5 C1,9 2,11 4,11", width=1)


def draw_lips(canvas: Canvas, colour: str, fullness: float = 1) -> None:
    with canvas.transform_to(6, 19.5):
        canvas.painter.scale(0.95, fullness)
        canvas.fill_path("M0,-2 C2,-3.8 4,-1.6 7.5,-1 C5,3 3,4.2 0,4.2 |", colour)
        canvas.fill_path(make_ellipse(0.5, 2.2, 2.2, 0.6), "#60ffffff")
    canvas.stroke_path("M-2,18 C2,20 4,19.4 6,20 C8,19.4 10,20 13.4,18", "#5c1c22", 0.9)


def draw_profile(canvas: Canvas, skin: str, brows: str, iris: str) -> None:
    _draw_skin(canvas, _PROFILE, skin)
    _draw_blush(canvas, 8, 9, 10)
    canvas.fill_path("M24.4,16.6 L22.5,19.3 C24.3,21 23.6,23 21.6,23.4 L16,18.8 Z", "#cf6a60")
    canvas.stroke_path("M22.5,19.3 Q18,19.8 14.5,17.6 M23,9.6 C20,11 18,9 20,6.5", width=0.9)
    canvas.draw_shape(
        "M6,-4.5 C10,-8.6 14,-9 17,-7.6 Q17.6,-4.6 16.4,-2 Q11,-1.6 6,-4.5 Z", "#ffffff", width=0.55
    )
    canvas.fill_path(make_ellipse(14.6, -5, 2.3, 3), iris)
    canvas.fill_path(make_ellipse(15.2, -5, 1.3, 1.8), OUTLINE_COLOUR)
    canvas.stroke_path("M5.6,-4.5 C10,-8.6 14,-9 18,-7.6", width=1.5)
    canvas.fill_path("M3,-11 C8,-16.5 15,-17 21,-14.6 L21,-12 C15,-14 9,-14 3,-11 Z", brows)


def draw_neck(canvas: Canvas, outline: str, skin: str) -> None:
    """Draw the neck and the chin's shadow, in card coordinates."""
    canvas.fill_path(outline, skin)
    with canvas.clip_to(outline):
        canvas.fill_path(make_ellipse(0, -72, 20, 16), make_warm_shadow(skin, 87))
    canvas.stroke_path(outline)


def draw_hand(canvas: Canvas, colours: CourtColours, x: float, y: float, scale: float = 1) -> None:
    """Draw a fist that grips an upright staff, with the forearm entering from below."""
    with canvas.transform_to(x, y, scale):
        canvas.draw_shape(
            "M-22,4 C-38,14 -50,32 -56,56 L-14,56 C-12,42 -8,30 -2,22 Z", make_sheen(colours.lining)
        )
        canvas.stroke_path(
            "M-26,24 Q-34,36 -36,52 M-18,30 Q-23,40 -24,52", adjust_lightness(colours.lining, 160), 0.8
        )
        canvas.draw_shape("M-19,6 C-16,-2 -13,-10 -4,-11 L4,-8 4,10 C0,13 -3,14 -6,18 Z", colours.skin)
        canvas.draw_shape("M-22,0 Q-16,3 -14,7 Q-9,8 -8,13 Q-3,14 -1,20 L-6,26 -27,8 Z", LINEN, width=0.9)
        canvas.draw_band("M-26,9 Q-14,14 -6,25", GOLD, 5)
        for row, finger_length in ((3, 6), (2, 8), (1, 9), (0, 8)):
            canvas.draw_band(f"M-3,{row * 5.2 - 6} L{finger_length},{row * 5.2 - 7}", colours.skin, 3.9)
        canvas.draw_shape(
            "M-13,-3 C-12,-11 -6,-15 2,-14 C6,-13 5,-9 1,-9 C-3,-9 -4,-6 -5,-1", colours.skin, width=1
        )
