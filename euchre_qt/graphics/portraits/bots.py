"""The portraits of the four bots."""

from euchre_qt.graphics.canvas import GOLD, Canvas, adjust_lightness, make_ellipse, make_sheen
from euchre_qt.graphics.courts.costume import LINEN, draw_curls, draw_pearls
from euchre_qt.graphics.portraits.parts import SHOULDERS, PortraitSpec, draw_face, draw_shoulders, draw_smile


def _draw_mabel(canvas: Canvas) -> None:
    skin = "#f8d7bd"
    hair = "#dcd9e6"
    canvas.draw_shape(make_ellipse(0, -36, 12, 9.5), make_sheen(hair))
    canvas.stroke_path("M-7,-38 Q0,-44 7,-38", adjust_lightness(hair, 65), 0.9)
    draw_shoulders(canvas, "#7c4a9e", skin)
    draw_pearls(canvas, "M-14,28 Q0,49 14,28", 8, 2.4)
    draw_face(canvas, skin, "#9a94a8")
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M0,-21 C6,-14 19,-16 23,-1 C34,-14 22,-34 0,-32 Z", hair)
        canvas.stroke_path(
            "M4,-26 C12,-26 22,-22 25,-11 M5,-22 Q14,-20 20,-14", adjust_lightness(hair, 70), 0.8
        )
        canvas.draw_shape("M3,-3 Q9,-8 20,-7 Q19,6 10,6 Q3,6 3,-3 Z", "#30ffffff", "#a82848", 1.7)
        canvas.draw_shape(make_ellipse(24, 9.5, 2.5), LINEN, width=0.7)
    canvas.stroke_path("M-3,-2 Q0,-4 3,-2", "#a82848", 1.5)
    draw_smile(canvas, "#c23a52")


def _draw_otto(canvas: Canvas) -> None:
    skin = "#f3c5a2"
    hair = "#f2efe8"
    draw_shoulders(canvas, "#2f4f86", skin)
    canvas.draw_shape("M0,33 L11,27 15,31 6,54 0,54 |", LINEN)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M0,37 L12,32 12,44 0,39 Z", "#c8283c")
        canvas.draw_shape("M17,-20 C27,-22 32,-12 29,-8 Q32,-1 22,3 Z", hair)
    canvas.draw_shape(make_ellipse(0, 38, 2.8), "#c8283c")
    draw_face(canvas, skin, "#8c8478")
    canvas.stroke_path("M-10,-20 Q-4,-24 4,-23", "#a0ffffff", 2.2)
    canvas.draw_shape("M0,14 L6,15 Q5,21 0,21 |", "#8c2c30", width=0.8)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M0,9 C8,5 12,14 20,8 C20,18 6,19 0,14 Z", hair, width=1)
        canvas.draw_shape("M4,-9 Q9,-16 18,-9 Q10,-10 4,-7 Z", hair, width=0.8)
    canvas.draw_shape(make_ellipse(0, 6.5, 4.6, 3.8), "#eda888", width=0.9)


def _draw_june(canvas: Canvas) -> None:
    skin = "#b97a50"
    hair = "#3a2a2c"
    canvas.fill_path(make_ellipse(0, -10, 29, 27), hair)
    draw_curls(canvas, "M-25,17 C-52,-54 52,-54 25,17", 13, 8, hair)
    draw_shoulders(canvas, "#d9483a", skin)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M0,37 Q8,34 11,26 C24,28 16,48 0,37 Z", LINEN)
    draw_face(canvas, skin, hair)
    canvas.draw_band("M-24,-11 C-19,-33 19,-33 24,-11", GOLD, 5)
    draw_curls(canvas, "M-23,-10 Q0,-31 23,-10", 6, 4.6, hair)
    for _ in canvas.iter_mirrored():
        canvas.draw_band(make_ellipse(24.5, 13, 4.4), GOLD, 1.2)
        canvas.stroke_path("M11,-3 L14.5,-4.6", width=1.1)
    draw_smile(canvas, "#8c2030")


def _draw_walt(canvas: Canvas) -> None:
    skin = "#eebf98"
    hair = "#9c5228"
    tweed = "#55683c"
    draw_shoulders(canvas, "#b8362e", skin)
    with canvas.clip_to(SHOULDERS):
        canvas.stroke_path(
            "M-32,30 L-32,54 M32,30 L32,54 M-19,28 L-19,54 M19,28 L19,54 M-44,41 L44,41", "#50200810", 4
        )
    draw_face(canvas, skin, hair)
    canvas.draw_shape("M0,10 C8,7 14,14 19,6 L21,-12 24,-12 C26,12 22,33 0,33 |", make_sheen(hair))
    draw_smile(canvas, "#6a2418")
    canvas.draw_shape("M0,-38 C18,-38 32,-28 27,-14 L0,-17 |", make_sheen(tweed))
    canvas.stroke_path(
        "M0,-38 L0,-22 M0,-38 Q-14,-32 -16,-20 M0,-38 Q14,-32 16,-20", adjust_lightness(tweed, 65), 0.9
    )
    canvas.draw_shape("M0,-23 Q18,-23 26,-13 Q14,-15 0,-14 |", adjust_lightness(tweed, 80))
    canvas.draw_shape(make_ellipse(0, -38, 3.2, 2), tweed)


BOT_PORTRAITS: dict[str, PortraitSpec] = {
    "Mabel": ("#e59aa4", _draw_mabel),
    "Otto": ("#e3b352", _draw_otto),
    "June": ("#5fb8b0", _draw_june),
    "Walt": ("#86aedc", _draw_walt),
}
