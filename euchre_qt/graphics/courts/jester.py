"""The joker: a jester in motley, juggling the four suits."""

from engine.cards import Suit
from euchre_qt.graphics.canvas import GOLD, Canvas, make_ellipse, make_sheen
from euchre_qt.graphics.courts.costume import LINEN, CourtColours, draw_braid, draw_curls, draw_jewel
from euchre_qt.graphics.courts.faces import OVAL_JAW, draw_face, draw_hand, draw_lips
from euchre_qt.graphics.suits import draw_pip, get_suit_colour

_PURPLE = "#6f3399"
_RED = "#c8283c"
_TEAL = "#1d8482"
_MOTLEY = CourtColours(Suit.DIAMONDS, _PURPLE, _RED, "", "#fbd9bd")
_HAIR = "#c4622a"


def draw_jester(canvas: Canvas) -> None:
    for suit, x, y in (
        (Suit.SPADES, -24, -141),
        (Suit.HEARTS, 16, -144),
        (Suit.CLUBS, 55, -137),
        (Suit.DIAMONDS, 90, -118),
    ):
        with canvas.transform_to(x, y, rotation=x / 3):
            draw_pip(canvas, suit, 0, 0, 24, get_suit_colour(suit, False))
    with canvas.transform_to(84, 20, rotation=4):
        _draw_bauble(canvas)
        canvas.draw_shape("M-42,40 L-66,100 -20,100 -14,56 Z", _RED)
        draw_hand(canvas, _MOTLEY, 0, 0, 1.1)
    with canvas.transform_to(-4, 0):
        _draw_motley(canvas)
        with canvas.transform_to(0, -8, 1.42, -7):
            _draw_head(canvas)


def _draw_bell(canvas: Canvas, x: float, y: float, radius: float) -> None:
    with canvas.transform_to(x, y, radius / 5):
        canvas.draw_shape(make_ellipse(0, 0, 5), make_sheen(GOLD), width=1)
        canvas.stroke_path("M-4.6,-0.6 Q0,1 4.6,-0.6 M0,2.4 L0,4.8", width=0.8)


def _draw_motley(canvas: Canvas) -> None:
    body = "M0,36 L24,40 C60,50 88,56 98,92 C104,120 106,150 106,190 L0,190 |"
    canvas.fill_path(body, GOLD)
    with canvas.clip_to(body):
        for row in range(5):
            for column in range(-4, 5):
                with canvas.transform_to(column * 26, 54 + row * 38):
                    colour = (_PURPLE, _TEAL, _RED)[(row + column) % 3]
                    canvas.draw_shape("M0,-19 L13,0 0,19 |", make_sheen(colour), width=0.8)
    canvas.stroke_path(body)
    for rotation, colour in ((68, _TEAL), (-68, _TEAL), (35, _RED), (-35, _RED), (0, _PURPLE)):
        with canvas.transform_to(0, 32, rotation=rotation):
            canvas.draw_shape("M0,0 L12,4 C24,30 12,48 0,68 |", make_sheen(colour))
            canvas.stroke_path("M8,14 C16,32 7,46 0,58 C-7,46 -16,32 -8,14", GOLD, 1)
            _draw_bell(canvas, 0, 72, 6)


def _draw_head(canvas: Canvas) -> None:
    draw_curls(canvas, "M27,14 L27,-24", 4, 6, _HAIR)
    draw_face(canvas, OVAL_JAW, _MOTLEY.skin, "#6a2c14", "#3c7a52", has_fine_features=True)
    draw_lips(canvas, "#cc3a44", 0.9)
    canvas.stroke_path("M-5.5,15.4 Q-4,17 -2,18 M13.4,18 Q15,17 16,15.4", "#5c1c22", 0.9)
    canvas.fill_path("M-7,2 L-4.6,6.5 -7,11 -9.4,6.5 Z", _PURPLE)
    draw_curls(canvas, "M-25,16 L-25,-24", 4, 6.5, _HAIR)
    canvas.draw_shape("M-14,-28 C-18,-58 2,-78 26,-68 C12,-62 10,-48 16,-28 Z", make_sheen(GOLD))
    canvas.draw_shape("M2,-30 C10,-58 48,-62 54,-30 C44,-42 32,-38 27,-22 Z", make_sheen(_RED))
    canvas.draw_shape("M2,-30 C-6,-56 -44,-50 -48,-12 C-40,-30 -32,-30 -27,-20 Z", make_sheen(_PURPLE))
    draw_braid(canvas, "M-26,-21 Q0,-32 26,-23", 6, 8, _TEAL)
    for x, y in ((30, -66), (55, -26), (-48, -8)):
        _draw_bell(canvas, x, y, 4.8)


def _draw_bauble(canvas: Canvas) -> None:
    canvas.draw_band("M0,26 L0,-44", LINEN, 5)
    for y in range(-40, -14, 8):
        canvas.stroke_path(f"M-2,{y + 2} L2,{y - 1}", _RED, 2)
    with canvas.transform_to(0, -54):
        for index in canvas.iter_rotations(8):
            canvas.draw_shape("M0,-21 L5,-8 0,0 |", GOLD if index % 2 else _RED, width=0.8)
    draw_jewel(canvas, 0, -54, 7, _TEAL)
