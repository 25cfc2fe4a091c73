"""The twelve portraits that players can choose from."""

from euchre_qt.graphics.canvas import (
    GOLD,
    OUTLINE_COLOUR,
    Canvas,
    adjust_lightness,
    make_ellipse,
    make_rect,
    make_sheen,
    to_path,
)
from euchre_qt.graphics.courts.costume import LINEN, draw_curls, draw_pearls
from euchre_qt.graphics.portraits.parts import SHOULDERS, PortraitSpec, draw_face, draw_shoulders, draw_smile


def _draw_lashes(canvas: Canvas) -> None:
    for _ in canvas.iter_mirrored():
        canvas.stroke_path("M11,-3 L14.5,-4.6", width=1.1)


def _draw_freckles(canvas: Canvas) -> None:
    for _ in canvas.iter_mirrored():
        for x, y in ((10, 7), (14, 5.5), (14.5, 9.5)):
            canvas.fill_path(make_ellipse(x, y, 0.8), "#b0622e")


def _draw_glasses(canvas: Canvas, frame: str, roundness: float) -> None:
    for _ in canvas.iter_mirrored():
        canvas.draw_shape(make_rect(2.5, -7, 15, 12.5, roundness), "#30ffffff", frame, 1.7)
        canvas.stroke_path("M17.5,-3 L23,-4", frame, 1.5)
    canvas.stroke_path("M-2.5,-2 Q0,-4 2.5,-2", frame, 1.5)


def _draw_pigtails(canvas: Canvas) -> None:
    skin = "#fbdcc2"
    hair = "#d9722e"
    draw_shoulders(canvas, "#f0c23c", skin)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M13,27 L21,29 21,54 13,54 Z", "#3f74b8")
        canvas.draw_shape("M22,-16 C42,-26 47,2 38,17 C36,7 28,3 23,-6 Z", make_sheen(hair))
        canvas.stroke_path("M30,-13 Q40,-8 38,5", adjust_lightness(hair, 65), 0.9)
    draw_face(canvas, skin, adjust_lightness(hair, 80).name())
    _draw_freckles(canvas)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M0,-21 C6,-14 18,-13 23,-3 C31,-18 20,-34 0,-32 Z", hair)
        canvas.draw_shape(make_ellipse(26, -15, 3.6), "#2f9c8a")
    draw_smile(canvas, "#c8485a")


def _draw_cap(canvas: Canvas) -> None:
    skin = "#d9a071"
    hair = "#4a2f22"
    cap = "#d23c38"
    draw_shoulders(canvas, "#3f9858", skin)
    canvas.draw_band("M-12,28 Q0,45 12,28", LINEN, 2.6)
    draw_face(canvas, skin, hair)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M17,-16 L25,-16 Q26,-7 22,-1 Q21,-9 17,-16 Z", hair)
    canvas.draw_shape("M0,-39 C16,-39 26,-29 25,-15 L0,-17 |", make_sheen(cap))
    canvas.draw_shape(make_ellipse(0, -29, 4.2), LINEN, width=0.9)
    canvas.draw_shape("M-25,-15 Q-4,-27 22,-21 Q38,-18 39,-12 Q8,-20 -25,-15 Z", adjust_lightness(cap, 80))
    canvas.draw_shape(make_ellipse(0, -39, 3, 1.8), cap)
    draw_smile(canvas, "#7c2c24")


def _draw_headphones(canvas: Canvas) -> None:
    skin = "#f3cfae"
    hair = "#6a4226"
    hood = "#e8843a"
    canvas.draw_shape("M0,14 C20,10 31,20 27,33 L0,40 |", adjust_lightness(hood, 80))
    draw_shoulders(canvas, hood, skin)
    canvas.stroke_path("M-7,37 L-8,48 M7,37 L8,48", LINEN, 1.6)
    draw_face(canvas, skin, hair)
    fringe = "M-23,-4 C-32,-40 30,-42 23,-4 L19,-15 12,-12 9,-19 0,-13 -2,-20 -13,-13 -16,-17 Z"
    canvas.draw_shape(fringe, make_sheen(hair))
    canvas.draw_band("M-27,-2 C-33,-47 33,-47 27,-2", "#39404f", 3)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape(make_rect(21, -8, 11, 21, 5), make_sheen("#3fb4c4"))
    draw_smile(canvas, "#a0483c")


def _draw_bob(canvas: Canvas) -> None:
    skin = "#f6d6b4"
    hair = "#2a2632"
    canvas.draw_shape("M0,-33 C24,-33 33,-14 31,12 Q31,24 20,24 L0,22 |", hair)
    draw_shoulders(canvas, "#1f8c86", skin)
    canvas.stroke_path("M-11,29 L0,42 11,29", GOLD, 1.1)
    canvas.draw_shape(make_ellipse(0, 43, 2.6), GOLD, width=0.7)
    draw_face(canvas, skin, hair)
    _draw_lashes(canvas)
    canvas.draw_shape("M0,-33 C24,-33 33,-14 31,12 Q30,23 19,23 Q23,6 19,-14 L0,-15 |", hair)
    canvas.stroke_path("M-18,-23 Q-10,-30 1,-29", "#60ffffff", 2)
    draw_smile(canvas, "#c8283c")


def _draw_blonde(canvas: Canvas) -> None:
    skin = "#fadbc4"
    hair = "#ecc45c"
    canvas.draw_shape("M0,-33 C28,-33 32,-6 32,14 Q38,30 30,40 L0,36 |", adjust_lightness(hair, 86))
    draw_shoulders(canvas, "#3568b4", skin)
    draw_face(canvas, skin, "#a87c30")
    _draw_lashes(canvas)
    canvas.draw_shape(
        "M7,-23 C0,-14 -17,-15 -21,-2 C-17,18 -14,32 -27,45 C-40,30 -30,20 -31,0 C-32,-30 -6,-38 7,-31 Z",
        hair,
    )
    canvas.draw_shape(
        "M7,-23 C12,-17 19,-14 21,-2 C17,18 14,32 27,45 C40,30 30,20 31,0 C31,-22 20,-33 7,-31 Z", hair
    )
    canvas.stroke_path(
        "M0,-27 C-30,-22 -26,6 -26,32 M13,-25 C30,-16 25,10 26,32", adjust_lightness(hair, 72), 0.9
    )
    draw_smile(canvas, "#d0526a")


def _draw_headscarf(canvas: Canvas) -> None:
    skin = "#d09a6c"
    scarf = "#b8386c"
    draw_shoulders(canvas, "#3c3f78", skin)
    draw_face(canvas, skin, "#3a2a2c")
    _draw_lashes(canvas)
    outside = "M0,-35 C26,-35 32,-10 29,10 Q27,22 24,26 Q34,42 0,48 |"
    opening = "M0,26 C12,26 21,15 20,-2 Q17,-17 0,-22 |"
    canvas.draw_shape(to_path(outside).subtracted(to_path(opening)), make_sheen(scarf))
    canvas.stroke_path("M24,26 Q10,38 -12,37 M20,20 Q6,34 -20,28", adjust_lightness(scarf, 60), 1)
    draw_pearls(canvas, "M-24,-4 C-19,-36 19,-36 24,-4", 13, 1.3, GOLD)
    draw_smile(canvas, "#8c2030")


def _draw_beard(canvas: Canvas) -> None:
    skin = "#a86c46"
    hair = "#2c2226"
    draw_shoulders(canvas, "#e0a838", skin)
    draw_face(canvas, skin, hair)
    canvas.draw_shape("M0,-33 C18,-33 26,-24 23,-6 L19,-9 17,-19 0,-20 |", hair)
    canvas.draw_shape("M0,10.5 C8,8 13,15 19,9 L21,-6 23,-6 C25,14 18,31 0,31 |", hair)
    draw_smile(canvas, "#7c3428")


def _draw_tie(canvas: Canvas) -> None:
    skin = "#f0c8a4"
    hair = "#5c4634"
    draw_shoulders(canvas, "#cfe0f0", skin)
    canvas.draw_shape("M0,35 L4,37 2.5,41 6,54 0,54 |", "#2c7a4c")
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M0,35 L10,26 15,29 9,42 Z", LINEN)
    draw_face(canvas, skin, hair)
    canvas.draw_shape(
        "M-23,-4 C-30,-26 -18,-32 -11,-30 C4,-42 32,-32 23,-4 L19,-16 Q0,-15 -11,-23 Q-19,-18 -23,-4 Z",
        make_sheen(hair),
    )
    _draw_glasses(canvas, "#30303c", 3)
    draw_smile(canvas, "#a0483c")


def _draw_grandmother(canvas: Canvas) -> None:
    skin = "#9c6642"
    hair = "#d8d8de"
    canvas.fill_path(make_ellipse(0, -12, 25, 21), hair)
    draw_curls(canvas, "M-25,0 C-36,-44 36,-44 25,0", 11, 6.2, hair)
    draw_shoulders(canvas, "#e0708c", skin)
    canvas.draw_shape("M0,36 Q8,35 11,27 L15,28 5,54 0,54 |", LINEN)
    canvas.draw_shape(make_ellipse(0, 42, 3.2), make_sheen("#2f9c8a"), GOLD)
    draw_face(canvas, skin, hair)
    draw_curls(canvas, "M-22,-12 Q0,-34 22,-12", 6, 5, hair)
    _draw_glasses(canvas, GOLD, 6.2)
    draw_smile(canvas, "#7c1c30")


def _draw_grandfather(canvas: Canvas) -> None:
    skin = "#f3c9ac"
    hair = "#f4f2ec"
    draw_shoulders(canvas, "#8a5a34", skin)
    with canvas.clip_to(SHOULDERS):
        canvas.stroke_path("M-44,44 L-36,38 -28,44 -20,38 M44,44 L36,38 28,44 20,38", LINEN, 1.6)
    draw_face(canvas, skin, "#a8a094")
    canvas.draw_shape("M0,-33 C16,-35 29,-24 24,-4 L19,-10 Q19,-22 9,-21 Q4,-22 0,-19 |", hair)
    canvas.draw_shape("M0,10 C8,6 14,14 20,6 L22,-4 24,-4 C29,18 16,40 0,43 |", hair)
    canvas.stroke_path("M0,28 L0,37 M-9,25 Q-9,31 -6,34 M9,25 Q9,31 6,34", adjust_lightness(hair, 72), 0.9)
    draw_smile(canvas, "#a0483c")
    canvas.draw_shape(make_ellipse(0, 6, 4, 3.4), "#eda888", width=0.9)


def _draw_collar(canvas: Canvas, fur: str, colour: str) -> None:
    canvas.draw_shape("M0,14 L18,18 Q30,34 30,54 L0,54 |", make_sheen(fur))
    canvas.draw_shape("M0,30 Q13,34 14,54 L0,54 |", LINEN, width=0.8)
    canvas.draw_band("M-20,24 Q0,40 20,24", colour, 3.4)
    canvas.draw_shape(make_ellipse(0, 37, 4), make_sheen(GOLD))


def _draw_cat(canvas: Canvas) -> None:
    fur = "#ee9c48"
    stripe = "#b8601c"
    _draw_collar(canvas, fur, "#2f6bb0")
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M8,-22 Q16,-35 26,-37 Q31,-24 26,-9 Z", fur)
        canvas.fill_path("M15,-22 Q19,-29 24,-31 Q26,-24 24,-16 Z", "#f7b8b0")
    canvas.draw_shape("M0,-24 C20,-24 29,-10 30,6 C28,20 14,26 0,26 |", fur)
    canvas.stroke_path("M0,-22 L0,-12 M-7,-21 L-5,-14 M7,-21 L5,-14", stripe, 2.4)
    canvas.fill_path(make_ellipse(0, 15, 12, 9), LINEN)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape(make_ellipse(11.5, -1, 5.2, 4.8), "#b8dc6c", width=1)
        canvas.fill_path(make_ellipse(11.5, -1, 1.9, 4), OUTLINE_COLOUR)
        canvas.stroke_path("M0,11 Q1,18 7,15.5", width=1.1)
        canvas.stroke_path("M13,11 L37,7 M13,14 L37,16", width=0.7)
    canvas.draw_shape("M0,7 L3.6,7 0,11.5 |", "#e8788c", width=0.9)


def _draw_dog(canvas: Canvas) -> None:
    fur = "#cf9a5e"
    ears = "#6e4226"
    _draw_collar(canvas, fur, "#c8283c")
    canvas.draw_shape("M0,-29 C17,-29 24,-16 24,2 C24,18 13,27 0,27 |", fur)
    canvas.fill_path("M0,-28 L3,-28 Q3,-6 7,2 C19,8 17,26 0,26 |", LINEN)
    canvas.draw_shape("M0,17 L5,17 C7,31 2,31 0,31 |", "#e8687c", width=1)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M14,-27 C32,-30 41,-6 36,12 C31,21 21,12 21,-2 Q21,-16 14,-27 Z", make_sheen(ears))
        canvas.fill_path(make_ellipse(11, -4, 2.9, 3.4), OUTLINE_COLOUR)
        canvas.fill_path(make_ellipse(11, -5.3, 1), "#ffffff")
        canvas.stroke_path("M7,-12 Q11,-15 15,-12", ears, 1.7)
        canvas.draw_shape("M0,11 L0,16 Q6,21 11,14", LINEN)
    canvas.fill_path("M0,4 Q7,4 6,8 Q3,12 0,12 |", OUTLINE_COLOUR)


FAMILY_PORTRAITS: dict[str, PortraitSpec] = {
    "pigtails": ("#8fcf9c", _draw_pigtails),
    "cap": ("#f0d070", _draw_cap),
    "headphones": ("#a79ad8", _draw_headphones),
    "bob": ("#f0a890", _draw_bob),
    "blonde": ("#6fb8a0", _draw_blonde),
    "headscarf": ("#e8c98c", _draw_headscarf),
    "beard": ("#7cc0dc", _draw_beard),
    "tie": ("#dc8c68", _draw_tie),
    "grandmother": ("#9ab4e4", _draw_grandmother),
    "grandfather": ("#7fa868", _draw_grandfather),
    "cat": ("#88c4cc", _draw_cat),
    "dog": ("#a8c870", _draw_dog),
}
