"""Round avatars for seat plates: a portrait, or else the monogram of the player's name."""

import unicodedata
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt, QTextBoundaryFinder
from PySide6.QtGui import QColor, QFont, QPainter, QPixmap

from euchre_qt.graphics.canvas import (
    PAPER,
    Canvas,
    adjust_lightness,
    create_pixmap,
    make_ellipse,
    make_linear_gradient,
    make_radial_gradient,
    make_rect,
    open_canvas,
)
from euchre_qt.graphics.colours import get_monogram_colour
from euchre_qt.graphics.portraits import PORTRAITS


def get_monogram(name: str) -> str:
    """Return the first grapheme cluster of `name` that is a letter, digit or emoji, or "?" if none is."""
    name = unicodedata.normalize("NFC", name)
    for start, character in enumerate(name):
        if character.isalnum() or unicodedata.category(character) == "So":
            suffix = name[start:]
            # Qt counts in UTF-16 units.
            unit_count = QTextBoundaryFinder(
                QTextBoundaryFinder.BoundaryType.Grapheme, suffix
            ).toNextBoundary()
            return suffix.encode("utf-16-le")[: 2 * unit_count].decode("utf-16-le").title()
    return "?"


@lru_cache(maxsize=64)
def render_avatar(name: str, portrait: str, size: int, pixel_ratio: float) -> QPixmap:
    pixmap = create_pixmap(size, size, pixel_ratio)
    with open_canvas(pixmap, 100, 100) as canvas:
        if portrait:
            background, draw_portrait = PORTRAITS[portrait]
            canvas.fill_path(
                make_rect(-50, -50, 100, 100),
                make_radial_gradient(
                    0, -10, 62, adjust_lightness(background, 130), adjust_lightness(background, 90)
                ),
            )
            with canvas.transform_to(0, 0, 1.04):
                draw_portrait(canvas)
            # Erasing the corners gives an antialiased edge, which clipping would not.
            corners = make_rect(-60, -60, 120, 120)
            corners.addPath(make_ellipse(0, 0, 50))
            canvas.painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            canvas.fill_path(corners, PAPER)
        else:
            _draw_monogram(canvas, name)
    return pixmap


def _draw_monogram(canvas: Canvas, name: str) -> None:
    background = get_monogram_colour(name)
    canvas.fill_path(
        make_ellipse(0, 0, 50),
        make_linear_gradient(
            0, -50, 0, 50, adjust_lightness(background, 120), adjust_lightness(background, 78)
        ),
    )
    canvas.stroke_path(make_ellipse(0, 0, 44), "#50ffffff", 1.2)
    font = QFont()
    font.setPixelSize(48)
    font.setBold(True)
    canvas.painter.setFont(font)
    canvas.painter.setPen(QColor(PAPER))
    canvas.painter.drawText(QRectF(-50, -50, 100, 100), Qt.AlignmentFlag.AlignCenter, get_monogram(name))
