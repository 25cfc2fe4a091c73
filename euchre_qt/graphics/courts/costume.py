"""Shared parts of the court figures: each suit's colours, cloth, hair and jewellery."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import cycle, pairwise

from PySide6.QtGui import QColor, QPainterPath

from engine.cards import Suit
from euchre_qt.graphics.canvas import (
    GOLD,
    OUTLINE_COLOUR,
    PALE_GOLD,
    Canvas,
    Paint,
    adjust_lightness,
    make_ellipse,
    make_sheen,
    sample_path,
    to_path,
)
from euchre_qt.graphics.suits import draw_pip

LINEN = "#fffcf2"
LINEN_SHADE = "#e6dcc8"
STEEL = "#c3ced9"


@dataclass(frozen=True)
class CourtColours:
    suit: Suit
    robe: str
    lining: str
    background: str
    skin: str


COURT_COLOURS = {
    Suit.CLUBS: CourtColours(Suit.CLUBS, "#1c6a4a", "#2b2c3a", "#aed2ac", "#c98d60"),
    Suit.DIAMONDS: CourtColours(Suit.DIAMONDS, "#d9482a", "#1d7482", "#f7c67c", "#f5cda4"),
    Suit.HEARTS: CourtColours(Suit.HEARTS, "#bd1a35", "#27458c", "#f3aca8", "#fbd9bd"),
    Suit.SPADES: CourtColours(Suit.SPADES, "#2e3358", "#75489c", "#b2b7de", "#f3d3b8"),
}


def make_warm_shadow(colour: str, percent: int) -> QColor:
    """Return `colour` darkened to `percent` and shifted towards red, for shadows on skin and hair."""
    base = QColor(colour)
    factor = percent / 100
    return QColor(int(base.red() * factor), int(base.green() * factor**1.3), int(base.blue() * factor**1.5))


@contextmanager
def transform_to_head(canvas: Canvas, facing_left: bool = False) -> Iterator[None]:
    """Use head coordinates: facing right, with the origin at the bridge of the nose."""
    with canvas.transform_to(2 if facing_left else -1, -95, 1.04):
        canvas.painter.scale(-1 if facing_left else 1, 1)
        yield


@cache
def _interpolate_strips(first_curve: str, last_curve: str, count: int) -> list[QPainterPath]:
    """Return `count` strips between two curves that consist of the same path commands."""
    number_pattern = r"-?[\d.]+"
    template = re.sub(number_pattern, "{:.2f}", first_curve)
    pairs = list(
        zip(re.findall(number_pattern, first_curve), re.findall(number_pattern, last_curve), strict=True)
    )
    curves = [
        to_path(
            template.format(
                *(float(start) + (float(end) - float(start)) * step / count for start, end in pairs)
            )
        )
        for step in range(count + 1)
    ]
    strips = []
    for curve, next_curve in pairwise(curves):
        strip = QPainterPath(curve)
        strip.connectPath(next_curve.toReversed())
        strip.closeSubpath()
        strips.append(strip)
    return strips


def draw_stripes(
    canvas: Canvas,
    first_curve: str,
    last_curve: str,
    count: int,
    paints: Sequence[Paint],
    seam: Paint = OUTLINE_COLOUR,
    outlined: bool = True,
) -> None:
    for strip, paint in zip(_interpolate_strips(first_curve, last_curve, count), cycle(paints)):
        canvas.draw_shape(strip, paint, seam, 0.6)
    if outlined:
        canvas.stroke_path(_interpolate_strips(first_curve, last_curve, 1)[0])


def draw_hair_strands(canvas: Canvas, first_curve: str, last_curve: str, count: int, hair: str) -> None:
    draw_stripes(
        canvas,
        first_curve,
        last_curve,
        count,
        (hair, adjust_lightness(hair, 116), make_warm_shadow(hair, 92)),
        make_warm_shadow(hair, 62),
    )


def draw_curls(canvas: Canvas, outline: str, count: int, radius: float, hair: str) -> None:
    for x, y in sample_path(outline, count):
        with canvas.transform_to(x, y, radius / 6):
            canvas.draw_shape(make_ellipse(0, 0, 6), adjust_lightness(hair, 108), width=6 / radius)
            is_dark = QColor(hair).lightness() < 70
            canvas.stroke_path(
                "M-4,2 C-5,-5 4,-5 3.5,0 C3,3.5 -1.5,3 -0.8,0",
                adjust_lightness(hair, 210 if is_dark else 55),
                0.9,
            )


def draw_pearls(canvas: Canvas, outline: str, count: int, radius: float, colour: str = LINEN) -> None:
    for x, y in sample_path(outline, count):
        canvas.draw_shape(make_ellipse(x, y, radius), colour, width=0.6)


def draw_jewel(canvas: Canvas, x: float, y: float, radius: float, colour: str) -> None:
    canvas.draw_shape(make_ellipse(x, y, radius), make_sheen(adjust_lightness(colour, 125)), width=0.8)
    canvas.fill_path(make_ellipse(x - radius * 0.3, y - radius * 0.35, radius * 0.28), "#d0ffffff")


def draw_braid(canvas: Canvas, outline: str, width: float, stud_count: int, colour: str) -> None:
    """Draw gold trim with `stud_count` studs in `colour`."""
    canvas.draw_band(outline, GOLD, width)
    for x, y in sample_path(outline, stud_count):
        canvas.fill_path(make_ellipse(x, y, width * 0.26), colour)


def draw_brocade(canvas: Canvas, outline: str, colour: str, suit: Suit) -> None:
    """Draw cloth patterned with a lattice of pips."""
    canvas.fill_path(outline, make_sheen(colour))
    area = to_path(outline).boundingRect()
    with canvas.clip_to(outline):
        for row in range(int(area.top() // 11), int(area.bottom() // 11) + 1):
            for column in range(int(area.left() // 18), int(area.right() // 18) + 2):
                draw_pip(canvas, suit, column * 18 - row % 2 * 9, row * 11, 6.5, "#c8f0c868")
    canvas.stroke_path(outline)


def draw_quilt(canvas: Canvas, outline: str, colour: str, thread: Paint = PALE_GOLD) -> None:
    canvas.fill_path(outline, make_sheen(colour))
    with canvas.clip_to(outline):
        for _ in canvas.iter_mirrored():
            for x in range(-140, 60, 13):
                canvas.stroke_path(f"M{x},-75 L{x + 80},30", thread, 0.7)
    canvas.stroke_path(outline)


def draw_brooch(canvas: Canvas, colours: CourtColours, y: float, radius: float) -> None:
    canvas.draw_shape(make_ellipse(0, y, radius), make_sheen(GOLD))
    canvas.draw_shape(make_ellipse(0, y, radius * 0.76), LINEN, width=0.6)
    draw_pip(canvas, colours.suit, 0, y, radius * 1.1, colours.robe)
