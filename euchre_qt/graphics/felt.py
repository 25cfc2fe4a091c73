"""The table's felt: a radial gradient under a noise texture."""

import random
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap, qRgba

from euchre_qt.graphics.canvas import (
    adjust_lightness,
    create_pixmap,
    make_radial_gradient,
    make_rect,
    open_canvas,
)
from euchre_qt.graphics.style import Felt

_COLOURS = {Felt.GREEN: "#1b6243", Felt.BLUE: "#1e4f78", Felt.WINE: "#672431", Felt.SLATE: "#3c4750"}
_TILE_SIZE = 256


def get_felt_colour(felt: Felt) -> QColor:
    return QColor(_COLOURS[felt])


def paint_felt(painter: QPainter, felt: Felt, area: QRectF) -> None:
    """Paint `area`. The result is not cached, since its pixmap would be as large as the window."""
    gradient = _render_gradient(felt)
    pixel_ratio = painter.device().devicePixelRatioF()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawImage(area, gradient)
    painter.scale(1 / pixel_ratio, 1 / pixel_ratio)  # one noise sample per device pixel
    painter.drawTiledPixmap(
        QRectF(area.topLeft() * pixel_ratio, area.size() * pixel_ratio), render_noise_tile()
    )
    painter.restore()


def render_felt(felt: Felt, size: QSize, pixel_ratio: float) -> QPixmap:
    pixmap = create_pixmap(size.width(), size.height(), pixel_ratio)
    with QPainter(pixmap) as painter:
        paint_felt(painter, felt, QRectF(QPointF(), pixmap.deviceIndependentSize()))
    return pixmap


@cache
def _render_gradient(felt: Felt) -> QImage:
    """Return a small gradient. Stretching it is faster than drawing a large one; noise hides banding."""
    gradient = create_pixmap(160, 160, 1)
    with open_canvas(gradient, 2, 2) as canvas:
        shades = (adjust_lightness(_COLOURS[felt], percent) for percent in (122, 118, 107, 91, 71, 50))
        canvas.fill_path(make_rect(-1, -1, 2, 2), make_radial_gradient(0, -0.08, 1.5, *shades))
    return gradient.toImage().convertToFormat(QImage.Format.Format_RGB32)


@cache
def render_noise_tile() -> QPixmap:
    """Return a tile of specks and short horizontal and vertical fibres."""
    rng = random.Random(0)
    shades = [qRgba(0, 0, 0, level // 9) for level in range(128)]
    shades += [qRgba(255, 255, 255, level // 24) for level in range(128)]
    tile = create_pixmap(_TILE_SIZE, _TILE_SIZE, 1)
    with QPainter(tile) as painter:
        for width, height in (
            (_TILE_SIZE, _TILE_SIZE),
            (_TILE_SIZE // 2, _TILE_SIZE),
            (_TILE_SIZE, _TILE_SIZE // 2),
        ):
            noise = rng.randbytes(width * height)
            layer = QImage(noise, width, height, QImage.Format.Format_Indexed8)
            layer.setColorTable(shades)
            painter.drawImage(tile.rect(), layer)
    return tile
