"""Kings: a tall crown, a beard and ermine."""

from engine.cards import Suit
from euchre_qt.graphics.canvas import (
    DARK_GOLD,
    GOLD,
    OUTLINE_COLOUR,
    PALE_GOLD,
    Canvas,
    adjust_lightness,
    make_ellipse,
    make_linear_gradient,
    make_sheen,
    sample_path,
)
from euchre_qt.graphics.courts import props
from euchre_qt.graphics.courts.costume import (
    LINEN,
    LINEN_SHADE,
    CourtColours,
    draw_braid,
    draw_brocade,
    draw_brooch,
    draw_curls,
    draw_hair_strands,
    draw_jewel,
    draw_pearls,
    draw_quilt,
    make_warm_shadow,
    transform_to_head,
)
from euchre_qt.graphics.courts.faces import ABOVE_BEARD, draw_face, draw_hand, draw_lips
from euchre_qt.graphics.suits import make_pip

# Hair colour, iris colour and prop painter.
_KINGS = {
    Suit.CLUBS: ("#3a2e30", "#5a3418", props.draw_orb),
    Suit.DIAMONDS: ("#b95a24", "#3c7a52", props.draw_axe),
    Suit.HEARTS: ("#c99a4e", "#3b6ea8", props.draw_sceptre),
    Suit.SPADES: ("#d9d9de", "#4a6480", props.draw_sword),
}
_GILT = make_linear_gradient(-36, 0, 36, 0, DARK_GOLD, GOLD, PALE_GOLD, GOLD, DARK_GOLD)


def draw_king(canvas: Canvas, colours: CourtColours) -> None:
    hair, iris, draw_prop = _KINGS[colours.suit]
    _draw_robes(canvas, colours)
    with transform_to_head(canvas, facing_left=colours.suit in (Suit.CLUBS, Suit.HEARTS)):
        draw_hair_strands(
            canvas,
            "M14,-28 C14,-18 14,0 16,14 Q18,24 20,30",
            "M25,-28 C36,-18 30,0 36,12 Q40,22 35,29",
            5,
            hair,
        )
        draw_curls(canvas, "M23,31 L41,27", 2, 5.5, hair)
        _draw_beard(canvas, colours.suit, hair)
        draw_face(canvas, ABOVE_BEARD, colours.skin, make_warm_shadow(hair, 64).name(), iris)
        _draw_moustache(canvas, colours, hair)
        draw_hair_strands(
            canvas,
            "M-26,-28 C-39,-18 -33,0 -40,12 Q-45,22 -39,30",
            "M-15,-28 C-21,-18 -18,-2 -21,8 Q-24,20 -22,30",
            5,
            hair,
        )
        draw_curls(canvas, "M-46,27 L-18,33", 3, 5.5, hair)
        _draw_crown(canvas, colours)
    with canvas.transform_to(80, -32):
        draw_prop(canvas, colours)
    draw_hand(canvas, colours, 80, -32)


def _draw_ermine(canvas: Canvas, outline: str, tails: str, count: int) -> None:
    canvas.draw_shape(outline, make_linear_gradient(0, -70, 0, 10, LINEN, LINEN, LINEN_SHADE))
    for x, y in sample_path(tails, count):
        with canvas.transform_to(x, y):
            canvas.fill_path("M0,-4 C1,-1 3,2 2.4,3.6 L0,2.6 |", OUTLINE_COLOUR)


def _draw_robes(canvas: Canvas, colours: CourtColours) -> None:
    draw_brocade(
        canvas,
        "M0,-74 L28,-72 C52,-66 82,-64 94,-44 C104,-26 106,0 106,22 L0,22 |",
        colours.robe,
        colours.suit,
    )
    draw_quilt(canvas, "M0,-72 L30,-72 30,22 0,22 |", colours.lining)
    if colours.suit in (Suit.HEARTS, Suit.CLUBS):
        for _ in canvas.iter_mirrored():
            draw_braid(canvas, "M30,-40 L30,22", 6, 7, colours.robe)
        cape = "M0,-74 L28,-74 C50,-70 72,-68 84,-56 C72,-36 36,-27 0,-27 |"
        _draw_ermine(canvas, cape, "M-78,-57 C-50,-26 50,-26 78,-57", 11)
        chain = "M-52,-68 C-44,-46 -20,-42 0,-32 C20,-42 44,-46 52,-68"
        draw_pearls(canvas, chain, 19, 3.6, GOLD)
        for x, y in sample_path(chain, 19)[::2]:
            canvas.fill_path(make_ellipse(x, y, 1.9), colours.robe)
        draw_brooch(canvas, colours, -29, 9.5)
    else:
        for _ in canvas.iter_mirrored():
            draw_braid(canvas, "M77,-59 C60,-44 48,-22 47,22", 6, 10, colours.lining)
            lapel = "M22,-76 C40,-74 64,-70 75,-62 C56,-46 44,-22 43,22 L23,22 C21,-10 18,-46 22,-76 Z"
            _draw_ermine(canvas, lapel, "M62,-66 C44,-52 34,-36 33,20 M30,-58 L32,-46", 7)
        draw_pearls(canvas, "M-24,-36 Q0,-20 24,-36", 9, 2.8, GOLD)


def _draw_beard(canvas: Canvas, suit: Suit, hair: str) -> None:
    if suit is Suit.SPADES:
        draw_hair_strands(
            canvas,
            "M-23,0 C-26,24 -14,30 -14,42 Q-12,56 5,67",
            "M25,0 C29,22 22,30 23,42 Q20,56 6,67",
            10,
            hair,
        )
    elif suit is Suit.DIAMONDS:
        draw_hair_strands(
            canvas, "M4,0 C4,20 6,30 6,38 Q8,52 19,57", "M25,0 C29,18 24,28 24,36 Q25,48 19,57", 5, hair
        )
        draw_hair_strands(
            canvas, "M-23,0 C-25,20 -16,30 -14,38 Q-13,50 -5,58", "M6,0 C6,20 6,30 6,38 Q5,52 -5,58", 6, hair
        )
    elif suit is Suit.HEARTS:
        draw_hair_strands(
            canvas,
            "M-23,0 C-25,18 -20,30 -13,39 Q-8,43 -6,43",
            "M25,0 C29,16 26,28 22,37 Q18,43 16,43",
            9,
            hair,
        )
        draw_curls(canvas, "M-17,37 Q5,54 26,36", 5, 5.4, hair)
    else:
        canvas.fill_path(make_ellipse(2, 18, 24), hair)
        draw_curls(canvas, "M-21,10 C-20,54 28,54 24,8", 10, 6, hair)
        draw_curls(canvas, "M-15,14 C-10,38 20,38 20,14", 6, 5, hair)


def _draw_moustache(canvas: Canvas, colours: CourtColours, hair: str) -> None:
    canvas.draw_shape(make_ellipse(6, 21, 8.5, 6), colours.skin, width=0.7)
    draw_lips(canvas, "#c0564e", 0.85)
    with canvas.transform_to(6.5, 13):
        for _ in canvas.iter_mirrored():
            if colours.suit in (Suit.SPADES, Suit.CLUBS):
                draw_hair_strands(canvas, "M0,0 C8,-2 16,4 19,16", "M0,3.5 C5,6 11,7 19,16", 2, hair)
            else:
                draw_hair_strands(canvas, "M0,0 C8,-3 13,7 22,-1", "M0,3.5 C7,8 19,10 22,-1", 2, hair)


def _draw_crown(canvas: Canvas, colours: CourtColours) -> None:
    velvet = make_sheen(adjust_lightness(colours.robe, 112))
    if colours.suit is Suit.HEARTS:
        canvas.draw_shape("M0,-52 C14,-62 44,-56 28,-30 L0,-30 |", velvet)
        for _ in canvas.iter_mirrored():
            canvas.draw_band("M28,-32 C42,-54 16,-60 0,-51", GOLD, 4)
            draw_pearls(canvas, "M32,-38 C39,-56 16,-59 3,-53", 7, 2.2)
            canvas.draw_shape(make_pip(colours.suit, 17, -39, 12), GOLD, width=0.8)
        canvas.draw_band("M0,-32 L0,-52", GOLD, 6)
        canvas.draw_shape(make_pip(colours.suit, 0, -56, 13), make_sheen(GOLD), width=0.9)
    else:
        canvas.draw_shape("M0,-53 C16,-53 28,-46 27,-30 L0,-30 |", velvet)
        points = {
            Suit.SPADES: "M0,-54 Q4,-42 9,-39 Q15,-42 18,-52 Q20,-42 25,-39 Q31,-42 35,-50",
            Suit.DIAMONDS: "M0,-54 L9,-38 19,-52 24,-37 36,-50",
            Suit.CLUBS: "M0,-52 L2.5,-52 C2,-36 16,-36 16,-50 L20,-50 C18,-36 30,-36 33,-49 L36,-47",
        }
        canvas.draw_shape(points[colours.suit] + " L28,-28 0,-28 |", _GILT)
        for x, y, rotation in (
            (-35.0, -52.0, -20),
            (-18.5, -54, -8),
            (0, -56, 0),
            (18.5, -54, 8),
            (35, -52, 20),
        ):
            with canvas.transform_to(x, y, rotation=rotation):
                canvas.draw_shape(make_pip(colours.suit, 0, 0, 12 if x else 14), make_sheen(GOLD), width=0.8)
        draw_pearls(canvas, "M-27,-39 L27,-39", 3, 2)
    canvas.draw_shape("M0,-35 Q16,-35 29,-31.5 Q31,-26 28,-21 Q14,-24.5 0,-24.5 |", _GILT)
    for index, (x, y) in enumerate(sample_path("M-29,-26 Q0,-33 29,-26", 5)):
        draw_jewel(canvas, x, y, 2.4 if index % 2 else 3.3, colours.lining if index % 2 else colours.robe)
