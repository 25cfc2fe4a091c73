"""Whole cards as pixmaps. Every drawing uses a card of 250 by 350 units about its centre."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPixmap

from engine.cards import JOKER, Card, Suit
from euchre_qt.graphics.backs import draw_back
from euchre_qt.graphics.canvas import (
    PAPER,
    Canvas,
    create_pixmap,
    make_linear_gradient,
    make_rect,
    open_canvas,
)
from euchre_qt.graphics.courts import draw_court, draw_joker
from euchre_qt.graphics.indices import draw_index
from euchre_qt.graphics.pips import draw_ace, draw_pips
from euchre_qt.graphics.style import CardBack, DeckStyle
from euchre_qt.graphics.suits import get_suit_colour

CARD_ASPECT = 1.4
CORNER_RADIUS = 0.07
SHADOW_MARGIN = 0.12

_WIDTH = 250
_HEIGHT = _WIDTH * CARD_ASPECT
_RADIUS = _WIDTH * CORNER_RADIUS
_SMALL_WIDTH = 110  # in pixels
_MAX_DOWNSCALE_FACTOR = 1.35
_JOKER_COLOUR = "#6a2c91"


def render_card(card: Card | None, width: int, pixel_ratio: float, style: DeckStyle) -> QPixmap:
    """Return the face of `card`, or the back if it is None."""
    if card is None:
        return _render_back(width, pixel_ratio, style.back)
    if width > _SMALL_WIDTH:
        return _render_large_face(
            card.rank, card.suit, width, pixel_ratio, style.four_colour, style.large_index
        )
    return _render_small_face(card.rank, card.suit, width, pixel_ratio, style.four_colour, style.large_index)


def render_score_card(
    pip_count: int, suit: Suit, width: int, pixel_ratio: float, style: DeckStyle
) -> QPixmap:
    """Return the 4 or the 6 that displays a side's score."""
    if pip_count not in (4, 6):
        raise ValueError(f"pip_count must be 4 or 6, got {pip_count}")
    return _render_small_face(str(pip_count), suit, width, pixel_ratio, style.four_colour, False)


@lru_cache(maxsize=8)
def render_shadow(width: int, pixel_ratio: float) -> QPixmap:
    """Return a card's soft shadow, which extends by SHADOW_MARGIN of `width` on every side."""
    margin = _WIDTH * SHADOW_MARGIN
    total_margin = 2 * SHADOW_MARGIN
    pixmap = create_pixmap(width * (1 + total_margin), width * (CARD_ASPECT + total_margin), pixel_ratio)
    # A blur has no detail, so one small drawing is stretched to every size.
    with open_canvas(pixmap, _WIDTH + 2 * margin, _HEIGHT + 2 * margin) as canvas:
        base_shadow = _render_base_shadow()
        area = make_rect(
            -_WIDTH / 2 - margin, -_HEIGHT / 2 - margin, _WIDTH + 2 * margin, _HEIGHT + 2 * margin
        )
        canvas.painter.drawPixmap(area.boundingRect(), base_shadow, base_shadow.rect().toRectF())
    return pixmap


@lru_cache(maxsize=1)
def _render_base_shadow() -> QPixmap:
    margin = _WIDTH * SHADOW_MARGIN
    width = _WIDTH + 2 * margin
    height = _HEIGHT + 2 * margin
    pixmap = create_pixmap(width, height, 0.4)
    with open_canvas(pixmap, width, height) as canvas:
        for step in range(1, 21):
            inset = step * 2
            layer = make_rect(
                inset - width / 2, inset - height / 2, width - 2 * inset, height - 2 * inset, 52 - inset
            )
            canvas.fill_path(layer, QColor(0, 0, 0, min(step, 13)))
    return pixmap


@contextmanager
def _open_card_canvas(pixmap: QPixmap) -> Iterator[Canvas]:
    with open_canvas(pixmap, _WIDTH, _HEIGHT) as canvas:
        edge_width = max(1.0, _WIDTH / pixmap.width())  # never under a pixel, so that fanned cards stay apart
        outline = make_rect(
            (edge_width - _WIDTH) / 2,
            (edge_width - _HEIGHT) / 2,
            _WIDTH - edge_width,
            _HEIGHT - edge_width,
            _RADIUS,
        )
        canvas.draw_shape(
            outline, make_linear_gradient(0, -175, 0, 175, PAPER, "#f8f2e2"), "#b3aa96", edge_width
        )
        yield canvas


@lru_cache(maxsize=12)
def _render_back(width: int, pixel_ratio: float, back: CardBack) -> QPixmap:
    pixmap = create_pixmap(width, width * CARD_ASPECT, pixel_ratio)
    with _open_card_canvas(pixmap) as canvas:
        draw_back(canvas, back)
    return pixmap


def _render_face(
    rank: str, suit: Suit, width: int, pixel_ratio: float, four_colour: bool, large_index: bool
) -> QPixmap:
    pixmap = create_pixmap(width, width * CARD_ASPECT, pixel_ratio)
    colour = get_suit_colour(suit, four_colour)
    with _open_card_canvas(pixmap) as canvas:
        if rank == JOKER.rank:
            colour = QColor(_JOKER_COLOUR)
            draw_joker(canvas, large_index)
        elif rank in "JQK":
            draw_court(canvas, rank, suit, four_colour, large_index)
        elif rank == "A":
            draw_ace(canvas, suit, colour, large_index)
        else:
            draw_pips(canvas, rank, suit, colour, large_index)
        draw_index(canvas, rank, suit, colour, large_index)
    return pixmap


_render_small_face = lru_cache(maxsize=40)(_render_face)  # the largest deck, and the score cards


@lru_cache(maxsize=14)  # all that a table shows at once, and the next few
def _get_face_cache(*cache_key: object) -> dict[int, QPixmap]:
    """Return the cache that holds one card's latest large rendering, keyed by width."""
    return {}


def _render_large_face(rank: str, suit: Suit, width: int, pixel_ratio: float, *style_flags: bool) -> QPixmap:
    """Return a large face, downscaling a slightly larger cached one so that opening a side panel is fast."""
    face_cache = _get_face_cache(rank, suit, pixel_ratio, *style_flags)
    for cached_width, cached in face_cache.items():
        if cached_width == width:
            return cached
        if width < cached_width <= width * _MAX_DOWNSCALE_FACTOR:
            size = create_pixmap(width, width * CARD_ASPECT, pixel_ratio).size()
            return cached.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    face_cache.clear()
    face_cache[width] = _render_face(rank, suit, width, pixel_ratio, *style_flags)
    return face_cache[width]
