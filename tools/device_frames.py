"""Draws screenshots inside the frames of a laptop and of phones on a table."""

from collections.abc import Sequence

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainterPath, QPixmap

from euchre_qt.graphics.canvas import (
    Canvas,
    create_pixmap,
    make_ellipse,
    make_linear_gradient,
    make_radial_gradient,
    make_rect,
    open_canvas,
)

# The origin is at the picture's centre.
_ROOM = QRectF(-1100, -450, 2200, 900)
_TABLE_EDGE = 170
_LAPTOP_SCREEN = QRectF(-470, -385, 940, 621)
_PHONE_WIDTH = 246
_PHONE_PLACEMENTS = ((-930, 60, -4), (-640, 140, -2), (640, 140, 2), (930, 60, 4))  # x, y and rotation
_BEZEL = "#111317"
_METAL = "#8d939c"
_LENS = "#39404d"


def _make_rounded_rect(area: QRectF, radius: float, margin: float = 0) -> QPainterPath:
    return make_rect(*area.adjusted(-margin, -margin, margin, margin).getRect(), radius + margin)


def _draw_shadow(canvas: Canvas, area: QRectF, radius: float) -> None:
    for spread in range(-6, 30, 2):
        canvas.fill_path(_make_rounded_rect(area.translated(0, 14), radius, spread), "#08000000")


def _draw_device(canvas: Canvas, screenshot: QImage, screen: QRectF, case: QRectF) -> None:
    _draw_shadow(canvas, case, 28)
    canvas.draw_shape(_make_rounded_rect(case, 28), _BEZEL, _METAL, 3)
    canvas.fill_path(make_ellipse(0, (case.top() + screen.top()) / 2, 3.5), _LENS)
    # Scaled beforehand, because the painter's own scaling breaks up small text.
    scaled = screenshot.scaledToWidth(round(screen.width()), Qt.TransformationMode.SmoothTransformation)
    canvas.painter.drawImage(screen.topLeft(), scaled)


def _draw_room(canvas: Canvas) -> None:
    canvas.fill_path(
        _make_rounded_rect(_ROOM, 0),
        make_linear_gradient(0, _ROOM.top(), 0, _TABLE_EDGE, "#f5eddc", "#dccbae"),
    )
    table = _ROOM.adjusted(0, _TABLE_EDGE - _ROOM.top(), 0, 0)
    canvas.fill_path(
        _make_rounded_rect(table, 0),
        make_linear_gradient(0, table.top(), 0, table.bottom(), "#b07c44", "#744a25"),
    )
    canvas.fill_path(
        _make_rounded_rect(_ROOM, 0), make_radial_gradient(0, 0, 1300, "#30ffecc8", "#10ffecc8", "#50321905")
    )


def _draw_laptop(canvas: Canvas, screenshot: QImage) -> None:
    lid = _LAPTOP_SCREEN.marginsAdded(QMarginsF(20, 22, 20, 40))
    _draw_device(canvas, screenshot, _LAPTOP_SCREEN, lid)
    base = QRectF(lid.left() - 80, lid.bottom() - 14, lid.width() + 160, 30)
    _draw_shadow(canvas, base, 13)
    canvas.fill_path(
        _make_rounded_rect(base, 13),
        make_linear_gradient(0, base.top(), 0, base.bottom(), "#e6e8ec", "#858b95"),
    )
    canvas.fill_path(make_rect(-90, base.top(), 180, 10, 5), _METAL)


def _draw_phone(canvas: Canvas, screenshot: QImage) -> None:
    screen = QRectF(0, 0, _PHONE_WIDTH, _PHONE_WIDTH * screenshot.height() / screenshot.width())
    screen.moveCenter(QPointF())
    _draw_device(canvas, screenshot, screen, screen.marginsAdded(QMarginsF(10, 24, 10, 24)))


def render_family_image(laptop: QImage, phones: Sequence[QImage]) -> QPixmap:
    pixmap = create_pixmap(_ROOM.width(), _ROOM.height(), 1)
    with open_canvas(pixmap, _ROOM.width(), _ROOM.height()) as canvas:
        _draw_room(canvas)
        _draw_laptop(canvas, laptop)
        for screenshot, (x, y, rotation) in zip(phones, _PHONE_PLACEMENTS, strict=True):
            with canvas.transform_to(x, y, rotation=rotation):
                _draw_phone(canvas, screenshot)
    return pixmap
