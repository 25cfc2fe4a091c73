"""Objects that the figures hold. Each is upright, with the hand at the origin, and up to 125 units tall."""

from euchre_qt.graphics.canvas import (
    DARK_GOLD,
    GOLD,
    PALE_GOLD,
    Canvas,
    adjust_lightness,
    make_ellipse,
    make_sheen,
)
from euchre_qt.graphics.courts.costume import (
    LINEN,
    STEEL,
    CourtColours,
    draw_jewel,
    draw_pearls,
    draw_stripes,
)
from euchre_qt.graphics.suits import draw_pip, make_pip

_LEAF = "#3d8a4a"
_WOOD = "#8a5630"


def _draw_staff(canvas: Canvas, top: float, colour: str, width: float = 4.5) -> None:
    canvas.draw_band(f"M0,22 L0,{top}", colour, width)
    canvas.stroke_path(f"M-0.9,22 L-0.9,{top}", adjust_lightness(colour, 135), 1)


def _draw_knobs(canvas: Canvas, *heights: float) -> None:
    for y in heights:
        canvas.draw_shape(make_ellipse(0, y, 5.5, 3.4), make_sheen(GOLD), width=0.9)


def _draw_stem(canvas: Canvas, top: float) -> None:
    canvas.draw_band(f"M1,20 C-2,-10 3,-30 0,{top}", _LEAF, 2.2)
    for y, rotation in ((-22, 48), (-36, -46), (-48, 52)):
        with canvas.transform_to(0.5, y, rotation=rotation):
            canvas.draw_shape("M0,0 C9,-7 7,-18 0,-27 |", make_sheen(_LEAF), width=0.9)
            canvas.stroke_path("M0,-1 L0,-21", "#b5dd9a", 0.7)


def draw_sword(canvas: Canvas, colours: CourtColours) -> None:
    _draw_staff(canvas, -16, colours.lining, 6)
    canvas.draw_shape("M0,-126 L8,-110 7,-20 0,-20 |", "#f2f6fa")
    canvas.draw_shape("M0,-126 L8,-110 7,-20 0,-20 Z", make_sheen("#9fadbd"), width=0.7)
    canvas.draw_shape("M0,-29 C6,-22 14,-22 22,-29 C26,-18 12,-15 0,-16 |", make_sheen(GOLD))
    draw_pearls(canvas, "M-46,-28 L46,-28", 2, 3.4, GOLD)
    draw_jewel(canvas, 0, -21, 3.6, colours.lining)
    canvas.draw_shape(make_ellipse(0, 21, 6), make_sheen(GOLD))


def draw_sceptre(canvas: Canvas, colours: CourtColours) -> None:
    _draw_staff(canvas, -80, GOLD, 5)
    _draw_knobs(canvas, 22, -24, -48, -70)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M0,-72 C14,-72 26,-84 21,-100 C20,-88 12,-84 0,-82 Z", make_sheen(GOLD), width=0.9)
        canvas.draw_shape(make_ellipse(21, -102, 2.6), LINEN, width=0.7)
    canvas.draw_shape(make_pip(colours.suit, 0, -99, 35), make_sheen(GOLD))
    draw_pip(canvas, colours.suit, 0, -99.5, 25, make_sheen(adjust_lightness(colours.robe, 115)))
    canvas.draw_shape("M0,-124 L3.5,-116 0,-108 |", GOLD, width=0.8)


def draw_axe(canvas: Canvas, colours: CourtColours) -> None:
    _draw_staff(canvas, -108, _WOOD, 5)
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M2,-94 Q12,-96 18,-110 C29,-98 29,-76 18,-64 Q12,-78 2,-80 Z", make_sheen(STEEL))
        canvas.stroke_path("M18.5,-104 C25,-94 25,-80 18.5,-70", "#ffffff", 1.6)
    canvas.draw_shape("M0,-126 L5,-112 0,-102 |", make_sheen(GOLD))
    canvas.draw_shape(make_pip(colours.suit, 0, -87, 25), make_sheen(GOLD))
    draw_pip(canvas, colours.suit, 0, -87, 15, colours.robe)
    _draw_knobs(canvas, 22, -30, -66)


def draw_orb(canvas: Canvas, colours: CourtColours) -> None:
    _draw_staff(canvas, -60, GOLD, 5)
    _draw_knobs(canvas, 22, -24, -44, -57)
    canvas.draw_shape(make_pip(colours.suit, 0, -109, 26), make_sheen(GOLD))
    draw_jewel(canvas, 0, -78, 19, colours.robe)
    canvas.draw_band("M0,-95 L0,-76 M-17.5,-79 Q0,-70 17.5,-79", GOLD, 4)
    draw_pearls(canvas, "M-18,-79 Q0,-70 18,-79", 5, 1.7)


def draw_rose(canvas: Canvas, colours: CourtColours) -> None:
    _draw_stem(canvas, -70)
    with canvas.transform_to(0, -84):
        for scale, rotation, lightness in ((1, 0, 100), (0.72, 36, 118), (0.44, 0, 135)):
            with canvas.transform_to(0, 0, scale, rotation):
                for _ in canvas.iter_rotations(5):
                    petal = "M0,0 L12,-12 C16,-22 6,-26 0,-22.5 |"
                    canvas.draw_shape(petal, adjust_lightness(colours.robe, lightness), "#5c0c1c", 1 / scale)
        canvas.draw_shape(make_ellipse(0, 0, 4), GOLD, width=0.7)


def draw_lily(canvas: Canvas, colours: CourtColours) -> None:
    _draw_stem(canvas, -70)
    with canvas.transform_to(0, -88):
        for scale, rotation in ((0.9, 60), (1, 0)):
            with canvas.transform_to(0, 0, scale, rotation):
                for _ in canvas.iter_rotations(3):
                    canvas.draw_shape("M0,0 C13,-8 9,-20 0,-29 |", LINEN, width=1)
                    canvas.fill_path("M0,-2 C4,-7 3,-13 0,-20 |", "#eeb4c0")
        for _ in canvas.iter_rotations(6):
            canvas.stroke_path("M0,0 L4,-8", DARK_GOLD, 0.8)
            canvas.draw_shape(make_ellipse(4.5, -9, 1.6), GOLD, width=0.5)


def draw_mirror(canvas: Canvas, colours: CourtColours) -> None:
    _draw_staff(canvas, -50, GOLD)
    _draw_knobs(canvas, 22, -24, -46)
    canvas.draw_shape(make_pip(colours.suit, 0, -111, 18), colours.robe, width=0.9)
    canvas.draw_shape(make_ellipse(0, -77, 21, 27), make_sheen(GOLD))
    draw_pearls(canvas, "M0,-103.5 C27,-103.5 27,-50.5 0,-50.5 |", 20, 2.2)
    canvas.draw_shape(make_ellipse(0, -77, 15, 21), make_sheen("#a9d3e6"), width=0.9)
    canvas.stroke_path("M-8,-76 L4,-91 M-7,-67 L9,-87", "#d0ffffff", 2)


def draw_fan(canvas: Canvas, colours: CourtColours) -> None:
    _draw_staff(canvas, -44, GOLD)
    for rotation in (-21, 21, -10, 10, 0):
        with canvas.transform_to(0, -40, 1.05 - abs(rotation) / 100, rotation):
            canvas.draw_shape("M0,0 C6,-24 19,-58 0,-74 |", make_sheen(colours.lining), width=1)
            canvas.stroke_path("M0,0 L0,-48", PALE_GOLD, 0.8)
            canvas.draw_shape(make_ellipse(0, -56, 5, 7), GOLD, width=0.6)
            canvas.fill_path(make_ellipse(0, -55, 2.8, 4), "#1d7482")
    canvas.draw_shape(make_pip(colours.suit, 0, -46, 22), make_sheen(GOLD))
    _draw_knobs(canvas, 22, -24)


def draw_halberd(canvas: Canvas, colours: CourtColours) -> None:
    _draw_staff(canvas, -100, _WOOD)
    canvas.draw_shape("M-2,-88 Q-14,-92 -21,-78 Q-12,-83 -2,-78 Z", make_sheen(STEEL))
    canvas.draw_shape("M2,-88 Q14,-90 24,-101 C18,-90 18,-76 24,-64 Q14,-76 2,-77 Z", make_sheen(STEEL))
    canvas.draw_shape("M0,-127 C3,-116 11,-107 3,-98 L3,-70 0,-70 |", make_sheen(STEEL))
    draw_stripes(canvas, "M-3,-66 Q-9,-58 -9,-44", "M3,-66 Q9,-58 9,-44", 5, (colours.lining, GOLD))
    _draw_knobs(canvas, -67)


def draw_banner(canvas: Canvas, colours: CourtColours) -> None:
    _draw_staff(canvas, -112, _WOOD, 4)
    canvas.draw_shape("M0,-127 L4.5,-117 0,-110 |", make_sheen(GOLD))
    canvas.draw_shape("M0,-104 L20,-104 20,-48 0,-60 |", make_sheen(colours.robe))
    canvas.stroke_path("M0,-99 L16,-99 16,-55 0,-64.5 |", PALE_GOLD, 1)
    draw_pip(canvas, colours.suit, 0, -82, 23, LINEN)
    canvas.draw_band("M-22,-105 L22,-105", GOLD, 3)
    draw_pearls(canvas, "M-40,-45 L40,-45", 2, 3, GOLD)


def draw_arrows(canvas: Canvas, colours: CourtColours) -> None:
    for rotation in (9, -7):
        with canvas.transform_to(0, 0, rotation=rotation):
            _draw_staff(canvas, -112, "#c79555", 2.4)
            for _ in canvas.iter_mirrored():
                draw_stripes(canvas, "M1.5,-108 L9,-118", "M1.5,-74 L9,-84", 4, (colours.robe, LINEN))
            canvas.draw_band("M0,-69 L0,-64", GOLD, 3.4)


def draw_trumpet(canvas: Canvas, colours: CourtColours) -> None:
    canvas.draw_shape("M0,-114 L19,-114 C6,-100 3,-80 2.4,24 L0,24 |", make_sheen(GOLD))
    canvas.draw_shape(make_ellipse(0, -115, 20, 5.5), PALE_GOLD)
    canvas.fill_path(make_ellipse(0, -115, 14, 3), "#7a5218")
    canvas.draw_shape("M3,-82 C12,-85 20,-78 28,-81 L28,-42 C20,-39 12,-46 3,-43 Z", make_sheen(colours.robe))
    draw_pip(canvas, colours.suit, 16, -62, 20, LINEN)
    _draw_knobs(canvas, 23, -42, -83)
