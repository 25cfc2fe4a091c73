"""Jacks: young men in feathered hats and doublets. Hearts and spades show one eye, by tradition."""

from engine.cards import Suit
from euchre_qt.graphics.canvas import GOLD, Canvas, adjust_lightness, make_ellipse, make_sheen, sample_path
from euchre_qt.graphics.courts import props
from euchre_qt.graphics.courts.costume import (
    LINEN,
    STEEL,
    CourtColours,
    draw_braid,
    draw_brocade,
    draw_brooch,
    draw_curls,
    draw_hair_strands,
    draw_jewel,
    draw_pearls,
    draw_quilt,
    draw_stripes,
    make_warm_shadow,
    transform_to_head,
)
from euchre_qt.graphics.courts.faces import (
    SQUARE_JAW,
    draw_face,
    draw_hand,
    draw_lips,
    draw_neck,
    draw_profile,
)
from euchre_qt.graphics.suits import make_pip

# Hair colour, iris colour and prop painter.
_JACKS = {
    Suit.CLUBS: ("#3a2e30", "#5a3418", props.draw_arrows),
    Suit.DIAMONDS: ("#7c4524", "#3c7a52", props.draw_trumpet),
    Suit.HEARTS: ("#e2b04e", "#3b6ea8", props.draw_banner),
    Suit.SPADES: ("#6b432c", "#4a6480", props.draw_halberd),
}


def draw_jack(canvas: Canvas, colours: CourtColours) -> None:
    hair, iris, draw_prop = _JACKS[colours.suit]
    brows = make_warm_shadow(hair, 62).name()
    _draw_doublet(canvas, colours)
    with transform_to_head(canvas, facing_left=colours.suit in (Suit.HEARTS, Suit.DIAMONDS)):
        if colours.suit in (Suit.HEARTS, Suit.SPADES):
            draw_profile(canvas, colours.skin, brows, iris)
            draw_hair_strands(canvas, "M-25,-28 C-36,-14 -30,4 -34,20", "M12,-28 C-2,-18 0,2 -5,21", 8, hair)
            draw_curls(canvas, "M-39,20 Q-20,27 -1,21", 4, 5.6, hair)
            if colours.suit is Suit.SPADES:
                canvas.fill_path("M23.4,12.6 C18,12 15,17 10,13 C12,20 20,17.6 24.4,15.6 Z", brows)
        else:
            _draw_full_face(canvas, colours, hair, brows, iris)
        _HATS[colours.suit](canvas, colours)
    with canvas.transform_to(80, -32):
        draw_prop(canvas, colours)
    draw_hand(canvas, colours, 80, -32)


def _draw_full_face(canvas: Canvas, colours: CourtColours, hair: str, brows: str, iris: str) -> None:
    draw_hair_strands(canvas, "M14,-28 C14,-14 16,4 18,16", "M25,-28 C34,-14 30,2 33,15", 4, hair)
    draw_curls(canvas, "M22,18 L37,15", 1, 5.6, hair)
    draw_face(canvas, SQUARE_JAW, colours.skin, brows, iris)
    draw_lips(canvas, adjust_lightness("#c9685c", 78 if colours.suit is Suit.CLUBS else 100).name(), 0.72)
    draw_hair_strands(canvas, "M-26,-28 C-37,-14 -32,2 -36,17", "M-10,-28 C-21,-18 -18,2 -21,18", 5, hair)
    draw_curls(canvas, "M-41,17 L-17,20", 2, 6, hair)
    if colours.suit is Suit.CLUBS:
        draw_curls(canvas, "M-31,13 L-25,-26", 4, 6.4, hair)
        draw_curls(canvas, "M30,12 L28,-22", 4, 4.8, hair)


def _draw_doublet(canvas: Canvas, colours: CourtColours) -> None:
    is_armoured = colours.suit is Suit.SPADES
    for _ in canvas.iter_mirrored():
        canvas.draw_shape("M40,-30 L94,-30 Q102,-4 102,22 L40,22 Z", make_sheen(colours.robe))
        if not is_armoured:
            puff = ("M42,-58 C44,-42 46,-26 48,-12", "M52,-59 C90,-70 110,-36 96,-16")
            draw_stripes(canvas, *puff, 7, (make_sheen(colours.lining), GOLD))
            draw_braid(canvas, "M50,-11 Q74,-8 97,-16", 5, 6, colours.robe)
    chest = "M0,-66 L18,-66 Q34,-60 52,-58 C56,-30 52,-4 50,22 L0,22 |"
    if colours.suit is Suit.CLUBS:
        draw_quilt(canvas, chest, colours.robe)
    elif colours.suit is Suit.DIAMONDS:
        for _ in canvas.iter_mirrored():
            chevrons = (make_sheen(colours.robe), LINEN, make_sheen(colours.robe), GOLD)
            with canvas.clip_to(chest):
                draw_stripes(canvas, "M0,-56 L56,-86", "M0,52 L56,22", 14, chevrons)
        canvas.stroke_path(chest)
    else:
        draw_brocade(canvas, chest, colours.robe, colours.suit)
    for _ in canvas.iter_mirrored():
        draw_braid(canvas, "M50,-57 C54,-30 50,-4 48,22", 5.5, 10, colours.robe)
        if is_armoured:
            for y_offset in (30, 15, 0):
                with canvas.transform_to(y_offset * 0.24, y_offset):
                    canvas.draw_shape(
                        "M40,-62 C66,-70 92,-58 97,-34 C80,-42 58,-42 46,-36 Z", make_sheen(STEEL)
                    )
                    draw_braid(canvas, "M47,-37 C58,-42 80,-42 96,-35", 2.8, 6, colours.robe)
    draw_braid(canvas, "M0,-50 L0,22", 7, 9, colours.lining)
    draw_neck(canvas, "M0,-80 L13,-80 14,-54 0,-50 |", colours.skin)
    _draw_collar(canvas, colours)
    draw_brooch(canvas, colours, -34, 10)


def _draw_collar(canvas: Canvas, colours: CourtColours) -> None:
    if colours.suit is Suit.SPADES:
        canvas.draw_shape("M0,-60 Q10,-60 17,-66 L32,-59 Q22,-42 0,-41 |", make_sheen(STEEL))
        draw_braid(canvas, "M-31,-59 C-18,-37 18,-37 31,-59", 3, 9, colours.robe)
    elif colours.suit is Suit.DIAMONDS:
        folds = sample_path("M-31,-66 Q0,-44 31,-66", 10)
        for x, y in sorted(folds, key=lambda fold: -abs(fold[0])):
            with canvas.transform_to(x, y, rotation=-x):
                canvas.draw_shape(make_ellipse(0, 0, 4.4, 8), LINEN, width=0.9)
                canvas.stroke_path("M0,-3 L0,4", "#b8ab94", 1.2)
    else:
        for _ in canvas.iter_mirrored():
            canvas.draw_shape("M0,-52 Q10,-56 15,-68 L38,-60 Q32,-46 16,-39 Z", LINEN)
            draw_pearls(
                canvas, "M38,-60 Q32,-46 15,-39", 7, 2.3, LINEN if colours.suit is Suit.HEARTS else GOLD
            )


def _draw_plume(canvas: Canvas, colour: str) -> None:
    """Draw a plume from the origin, curving up and back."""
    canvas.draw_shape(
        "M0,0 C2,-22 -22,-34 -42,-24 C-54,-18 -58,-4 -53,8 Q-50,2 -48,-2 L-46,4 Q-43,-2 -40,-6 L-38,0"
        " Q-35,-5 -31,-8 L-29,-2 Q-26,-6 -22,-8 L-20,-2 Q-10,-6 0,0 Z",
        make_sheen(colour),
    )
    spine = "M0,0 C-8,-20 -42,-28 -52,-2"
    for index, (x, y) in enumerate(sample_path(spine, 10)[1:-1]):
        with canvas.transform_to(x, y, rotation=30 - index * 13):
            canvas.stroke_path("M-6,-6 Q-1,-4 0,0 Q-3,2 -7,4", adjust_lightness(colour, 70), 0.6)
    canvas.stroke_path(spine, adjust_lightness(colour, 55), 0.9)


def _draw_beret(canvas: Canvas, colours: CourtColours) -> None:
    canvas.draw_shape("M-26,-22 C-50,-26 -40,-50 -6,-52 C24,-55 48,-40 26,-26 Z", make_sheen(colours.robe))
    for slash in ("M-4,-50 Q4,-42 2,-32", "M10,-50 Q18,-42 13,-32", "M23,-46 Q29,-38 22,-31"):
        canvas.draw_band(slash, GOLD, 2)
    draw_braid(canvas, "M-27,-21 Q-2,-31 23,-26", 6.5, 8, colours.lining)
    with canvas.transform_to(-6, -32, 0.98):
        _draw_plume(canvas, LINEN)
    canvas.draw_shape(make_ellipse(-6, -30, 6), make_sheen(GOLD))
    draw_jewel(canvas, -6, -30, 3.5, colours.robe)


def _draw_bonnet(canvas: Canvas, colours: CourtColours) -> None:
    with canvas.transform_to(-8, -36, 0.9):
        _draw_plume(canvas, "#f7d77e")
    panels = ("M-24,-28 C-40,-44 -24,-54 -2,-53", "M24,-30 C42,-46 24,-56 2,-53")
    draw_stripes(canvas, *panels, 7, (make_sheen(colours.robe), make_sheen(colours.lining)))
    canvas.draw_shape("M-42,-17 C-36,-34 26,-42 42,-27 C30,-19 -10,-29 -42,-17 Z", make_sheen(colours.robe))
    draw_braid(canvas, "M-42,-17 C-10,-29 30,-19 42,-27", 2.8, 12, colours.robe)
    canvas.draw_shape(make_pip(colours.suit, -12, -34, 16), make_sheen(GOLD), width=0.9)


def _draw_hunting_cap(canvas: Canvas, colours: CourtColours) -> None:
    canvas.draw_shape(
        "M-30,-22 C-28,-40 -20,-54 -12,-58 C6,-56 22,-42 30,-26 Z",
        make_sheen(adjust_lightness(colours.robe, 115)),
    )
    canvas.stroke_path("M-12,-56 Q2,-44 4,-32", adjust_lightness(colours.robe, 60), 0.9)
    with canvas.transform_to(-12, -32, rotation=-48):
        canvas.draw_shape("M0,0 C9,-14 9,-34 0,-48 |", make_sheen("#d8a23c"))
        canvas.stroke_path(
            "M0,0 L0,-44 M-5,-17 L0,-11 5,-17 M-6,-26 L0,-20 6,-26 M-4,-35 L0,-29 4,-35", "#6a3a18", 1
        )
    canvas.draw_shape(
        "M-32,-14 L-37,-38 C-12,-40 18,-32 44,-22 C20,-24 -10,-24 -32,-14 Z", make_sheen(colours.lining)
    )
    canvas.draw_band("M-37,-38 C-12,-40 18,-32 44,-22", GOLD, 2)
    canvas.draw_shape(make_pip(colours.suit, -19, -28, 13), GOLD, width=0.7)


def _draw_helmet(canvas: Canvas, colours: CourtColours) -> None:
    with canvas.transform_to(-6, -38, 0.92):
        _draw_plume(canvas, adjust_lightness(colours.lining, 135).name())
    canvas.draw_shape("M-22,-38 C-22,-64 20,-64 20,-38 Z", make_sheen(GOLD))
    canvas.draw_shape("M-27,-22 C-30,-60 26,-60 25,-24 Z", make_sheen(STEEL))
    canvas.stroke_path("M6,-46 Q16,-43 19,-35", "#ffffff", 2)
    canvas.draw_shape(make_pip(colours.suit, -2, -40, 14), colours.robe, width=0.6)
    canvas.draw_shape("M-44,-28 C-24,-26 20,-30 42,-36 C30,-16 -26,-10 -44,-28 Z", make_sheen(STEEL))
    draw_braid(canvas, "M-43,-28 C-24,-26 20,-30 41,-36", 2.8, 12, colours.robe)


_HATS = {
    Suit.CLUBS: _draw_hunting_cap,
    Suit.DIAMONDS: _draw_bonnet,
    Suit.HEARTS: _draw_beret,
    Suit.SPADES: _draw_helmet,
}
