"""Corner indices. Ranks are drawn as paths rather than text, so they look the same on every system."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from engine.cards import Suit
from euchre_qt.graphics.canvas import Canvas, to_path
from euchre_qt.graphics.suits import draw_pip

# Centre lines, 40 units tall about the origin, then the thinner serifs.
_RANK_OUTLINES = {
    "4": ("M7,22 L7,-20 5,-20 -14,8 -14,9 17,9", ""),
    "6": ("M10,-17 C-3,-25 -13,-16 -13,3 C-13,15 -8,20 0,20 C17,20 17,-5 1,-5 C-6,-5 -11,-1 -13,5", ""),
    "7": ("M-15,-19 L13,-19 C4,-7 -2,6 -3,23", "M-13,-20 L-13,-10"),
    "8": ("M0,-2 C-15,-4 -14,-20 0,-20 C14,-20 15,-4 0,-2 C-18,0 -17,20 0,20 C17,20 18,0 0,-2 Z", ""),
    "9": ("M-10,17 C3,25 13,16 13,-3 C13,-15 8,-20 0,-20 C-17,-20 -17,5 -1,5 C6,5 11,1 13,-5", ""),
    "T": (
        "M-14,-23 L-14,23 M8,-20 C0,-20 -2,-12 -2,0 C-2,12 0,20 8,20"
        " C16,20 18,12 18,0 C18,-12 16,-20 8,-20 Z",
        "M-14,-21 L-21,-16",
    ),
    "J": ("M7,-22 L7,8 C7,24 -12,24 -12,7", "M-4,-21 L17,-21"),
    "Q": (
        "M0,-20 C-10,-20 -14,-12 -14,-1 C-14,10 -10,18 0,18 C10,18 14,10 14,-1 C14,-12 10,-20 0,-20 Z"
        " M2,7 L17,25",
        "",
    ),
    "K": (
        "M-10,-22 L-10,22 M12,-21 L-9,4 M-1,-4 L13,21",
        "M-18,-21 L-2,-21 M4,-21 L19,-21 M-18,21 L-2,21 M4,21 L20,21",
    ),
    "A": ("M-13,21 L-1,-20 1,-20 13,21", "M-9,8 L9,8 M-20,21 L-5,21 M5,21 L20,21"),
}
_STAR = "M0,-24 L6.5,-8 23,-7 10.5,4 14.5,21 0,12 |"
_JOKER_LETTERS = (
    "M4,-8 L4,3 C4,10 -5,10 -5,3",
    "M0,-8 C-8,-8 -8,8 0,8 C8,8 8,-8 0,-8 Z",
    "M-4,-8 L-4,8 M5,-8 L-4,2 M-1,-1 L5,8",
    "M5,-8 L-4,-8 -4,8 5,8 M-4,0 L3,0",
    "M-4,8 L-4,-8 0,-8 C7,-8 7,1 0,1 L-4,1 M0,1 L5,8",
)


def draw_rank(canvas: Canvas, rank: str, colour: QColor) -> None:
    for outline, width in zip(_RANK_OUTLINES[rank], (7.4, 4.6), strict=True):
        pen = QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)
        canvas.painter.strokePath(to_path(outline), pen)


def draw_index(canvas: Canvas, rank: str, suit: Suit, colour: QColor, large: bool) -> None:
    for _ in canvas.iter_rotations(2):
        with canvas.transform_to(-118, -168, 1.48 if large else 1.06), canvas.transform_to(25, 30):
            if suit is Suit.NONE:
                with canvas.transform_to(0, -7, 0.8):
                    canvas.fill_path(_STAR, colour)
                for row, letter in enumerate(_JOKER_LETTERS):
                    with canvas.transform_to(0, 17 + row * 12, 0.55):
                        canvas.stroke_path(letter, colour, 3.6)
            else:
                draw_rank(canvas, rank, colour)
                draw_pip(canvas, suit, 0, 49, 37, colour)
