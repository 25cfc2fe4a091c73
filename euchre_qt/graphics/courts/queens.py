"""Queens: a tiara, long hair, pearls and a standing collar."""

from engine.cards import Suit
from euchre_qt.graphics.canvas import GOLD, Canvas, adjust_lightness, make_ellipse, make_sheen, sample_path
from euchre_qt.graphics.courts import props
from euchre_qt.graphics.courts.costume import (
    LINEN,
    LINEN_SHADE,
    CourtColours,
    draw_braid,
    draw_brocade,
    draw_curls,
    draw_hair_strands,
    draw_jewel,
    draw_pearls,
    draw_quilt,
    draw_stripes,
    make_warm_shadow,
    transform_to_head,
)
from euchre_qt.graphics.courts.faces import OVAL_JAW, draw_face, draw_hand, draw_lips, draw_neck
from euchre_qt.graphics.suits import make_pip

# Hair colour, iris colour and prop painter.
_QUEENS = {
    Suit.CLUBS: ("#3a2e30", "#5a3418", props.draw_lily),
    Suit.DIAMONDS: ("#b44c20", "#3c7a52", props.draw_mirror),
    Suit.HEARTS: ("#e2b04e", "#3b6ea8", props.draw_rose),
    Suit.SPADES: ("#39344a", "#5a4a8c", props.draw_fan),
}


def draw_queen(canvas: Canvas, colours: CourtColours) -> None:
    hair, iris, draw_prop = _QUEENS[colours.suit]
    facing_left = colours.suit in (Suit.DIAMONDS, Suit.SPADES)
    _draw_collar(canvas, colours)
    if colours.suit is not Suit.DIAMONDS:
        canvas.fill_path("M0,-120 L30,-116 32,-52 0,-52 |", make_warm_shadow(hair, 52))
    _draw_gown(canvas, colours)
    with transform_to_head(canvas, facing_left):
        draw_face(
            canvas, OVAL_JAW, colours.skin, make_warm_shadow(hair, 58).name(), iris, has_fine_features=True
        )
        draw_lips(canvas, "#c4233a")
        _draw_hair(canvas, colours, hair)
        _draw_tiara(canvas, colours)
    with canvas.transform_to(80, -32):
        draw_prop(canvas, colours)
    draw_hand(canvas, colours, 80, -32, 0.86)


def _draw_collar(canvas: Canvas, colours: CourtColours) -> None:
    for _ in canvas.iter_mirrored():
        if colours.suit is Suit.SPADES:
            wing = "M10,-46 L20,-104 Q42,-104 55,-122 Q52,-102 63,-92 Q54,-82 60,-66 Q48,-62 42,-46 Z"
            canvas.draw_shape(wing, make_sheen(colours.lining))
            canvas.stroke_path("M55,-122 L24,-56 M63,-92 L28,-54 M60,-66 L32,-50", GOLD, 0.9)
            canvas.draw_band(
                "M20,-104 Q42,-104 55,-122 Q52,-102 63,-92 Q54,-82 60,-66 Q48,-62 42,-46", GOLD, 1.8
            )
        elif colours.suit is Suit.HEARTS:
            veil = ("M10,-136 C24,-120 24,-80 30,-46", "M22,-134 C54,-120 44,-84 68,-46")
            draw_stripes(canvas, *veil, 5, (LINEN, "#f6e6e4"), "#c9a9a6")
            draw_pearls(canvas, veil[1], 20, 1.9, GOLD)
        else:
            with canvas.transform_to(0, -70):
                for rotation in range(112, 10, -13):
                    with canvas.transform_to(0, 0, rotation=rotation):
                        canvas.draw_shape("M0,0 L6.6,-54 Q6,-61 0,-62 |", LINEN, "#8c7c68", 0.8)
                        canvas.stroke_path("M0,-24 L0,-48", LINEN_SHADE, 2)
                        canvas.fill_path(make_ellipse(0, -54, 2), colours.robe)


def _draw_gown(canvas: Canvas, colours: CourtColours) -> None:
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M40,-30 L90,-30 Q98,-4 98,22 L40,22 Z", make_sheen(colours.lining))
        puff = ("M36,-52 C40,-40 44,-24 48,-10", "M48,-54 C84,-68 108,-34 92,-14")
        draw_stripes(canvas, *puff, 7, (make_sheen(colours.robe), GOLD, make_sheen(colours.robe), LINEN))
        draw_braid(canvas, "M50,-9 Q72,-6 93,-14", 5, 6, colours.robe)
    draw_neck(canvas, "M0,-80 L11,-80 C11,-68 10,-60 18,-56 L44,-50 40,-20 0,-20 |", colours.skin)
    draw_brocade(
        canvas, "M0,-30 C14,-38 32,-34 38,-53 L50,-52 C56,-30 50,-4 46,22 L0,22 |", colours.robe, colours.suit
    )
    draw_quilt(canvas, "M0,-30 C8,-34 14,-35 22,-36 L12,22 0,22 |", colours.lining)
    for _ in canvas.iter_mirrored():
        canvas.draw_band("M22,-36 L12,22", GOLD, 2.4)
        draw_pearls(canvas, "M0,-33 C14,-41 29,-37 35,-55", 9, 2.8)
        draw_braid(canvas, "M0,-29 C14,-37 33,-33 39,-52", 4.4, 8, colours.robe)
    draw_pearls(canvas, "M-14,-59 Q0,-44 14,-59", 9, 1.9)
    canvas.draw_shape(make_pip(colours.suit, 0, -44.5, 10), colours.robe, width=0.7)


def _draw_hair(canvas: Canvas, colours: CourtColours, hair: str) -> None:
    near_curves = ("M5,-29 C-2,-20 -18,-21 -20,-3", "M3,-41 C-20,-43 -36,-28 -34,-3")
    far_curves = ("M5,-29 C12,-22 23,-22 24,-3", "M3,-41 C24,-42 35,-26 33,-3")
    if colours.suit is Suit.HEARTS:
        near_curves = (
            near_curves[0] + " C-22,12 -15,20 -21,33 C-26,44 -20,52 -30,62",
            near_curves[1] + " C-33,10 -44,18 -41,32 C-38,44 -48,54 -31,62",
        )
        far_curves = (
            far_curves[0] + " C26,12 18,20 22,33 C27,44 22,50 31,59",
            far_curves[1] + " C32,10 42,18 39,32 C36,44 46,52 32,59",
        )
    elif colours.suit is Suit.SPADES:
        near_curves = (near_curves[0] + " C-21,16 -14,30 -22,58", near_curves[1] + " C-33,20 -42,40 -23,64")
        far_curves = (far_curves[0] + " C25,16 18,30 26,54", far_curves[1] + " C33,20 41,36 27,58")
    draw_hair_strands(canvas, *far_curves, 4, hair)
    draw_hair_strands(canvas, *near_curves, 6, hair)
    if colours.suit is Suit.HEARTS:
        draw_curls(canvas, "M-42,48 Q-38,62 -22,58", 3, 5.4, hair)
        draw_curls(canvas, "M41,46 Q38,59 22,55", 3, 5.2, hair)
    elif colours.suit is Suit.CLUBS:
        for plait in ("M-29,62 C-32,40 -25,20 -27,-6", "M31,58 C33,40 27,20 29,-6"):
            for index, (x, y) in enumerate(sample_path(plait, 11)):
                with canvas.transform_to(x + (2 if index % 2 else -2), y, rotation=35 if index % 2 else -35):
                    canvas.draw_shape(make_ellipse(0, 0, 4.4, 7), adjust_lightness(hair, 118), width=0.9)
                    canvas.stroke_path("M0,-4 L0,4", adjust_lightness(hair, 220), 0.7)
            draw_pearls(canvas, plait, 4, 2.2, GOLD)
    elif colours.suit is Suit.DIAMONDS:
        draw_curls(canvas, "M30,14 C35,2 35,-12 28,-26", 5, 6, hair)
        draw_curls(canvas, "M-30,16 C-38,2 -38,-14 -29,-28", 5, 6.5, hair)
        draw_curls(canvas, "M-24,12 L-26,-10", 3, 5, hair)
        canvas.draw_shape(make_pip(colours.suit, -22, 20, 11), colours.robe, width=0.7)


def _draw_tiara(canvas: Canvas, colours: CourtColours) -> None:
    with canvas.transform_to(1, 8):
        for rotation, scale in ((-30, 0.62), (30, 0.62), (-16, 0.8), (16, 0.8), (0, 1)):
            with canvas.transform_to(0, 0, rotation=rotation), canvas.transform_to(0, -42, scale):
                canvas.draw_shape("M0,-22 C2,-14 12,-10 7,0 L0,0 |", make_sheen(GOLD), width=1 / scale)
                draw_jewel(canvas, 0, -7, 3, colours.robe if rotation in (0, 30, -30) else colours.lining)
                if rotation:
                    canvas.draw_shape(make_ellipse(0, -24, 3.2), LINEN, width=0.9)
                else:
                    canvas.draw_shape(
                        make_pip(colours.suit, 0, -22, 13),
                        make_sheen(adjust_lightness(colours.robe, 120)),
                        width=0.8,
                    )
    canvas.draw_band("M-25,-27 Q1,-41 27,-27", GOLD, 4.2)
    draw_pearls(canvas, "M-25,-27 Q1,-41 27,-27", 11, 1.5)
