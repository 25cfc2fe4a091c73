"""Drawing primitives: outlines written as SVG path data, filled and stroked on a QPainter."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QGradient,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QRadialGradient,
    QTransform,
)

Outline = str | QPainterPath
Paint = str | QColor | QGradient

OUTLINE_COLOUR = "#271c26"
PAPER = "#fffdf6"
CREAM = "#f4ecd8"
GOLD = "#e8b84e"
PALE_GOLD = "#fae29a"
DARK_GOLD = "#b07f28"


@cache
def _parse_path(data: str) -> QPainterPath:
    """Parse absolute M, L, Q, C and Z commands. A final `|` appends the mirror image in x = 0."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    commands = {
        "M": (path.moveTo, 1),
        "L": (path.lineTo, 1),
        "Q": (path.quadTo, 2),
        "C": (path.cubicTo, 3),
    }
    for command, text in re.findall(r"([MLQCZ|])([^MLQCZ|]*)", data):
        if command == "|":
            path.connectPath(QTransform.fromScale(-1, 1).map(path).toReversed())
        if command in "Z|":
            path.closeSubpath()
            continue
        points = [QPointF(*map(float, pair.split(","))) for pair in text.split()]
        add_segment, point_count = commands[command]
        for start in range(0, len(points), point_count):
            add_segment(*points[start : start + point_count])  # type: ignore[operator]
    return path


def to_path(outline: Outline) -> QPainterPath:
    return _parse_path(outline) if isinstance(outline, str) else outline


def make_ellipse(x: float, y: float, radius_x: float, radius_y: float | None = None) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), radius_x, radius_y or radius_x)
    return path


def make_rect(x: float, y: float, width: float, height: float, radius: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(x, y, width, height, radius, radius)
    return path


def make_linear_gradient(x1: float, y1: float, x2: float, y2: float, *colours: str | QColor) -> QGradient:
    return _set_stops(QLinearGradient(x1, y1, x2, y2), colours)


def make_radial_gradient(x: float, y: float, radius: float, *colours: str | QColor) -> QGradient:
    return _set_stops(QRadialGradient(x, y, radius), colours)


def make_sheen(colour: str | QColor) -> QGradient:
    """Return a gradient of `colour` that is lit from the top left of the shape that it fills."""
    gradient = make_linear_gradient(
        0.2, 0, 0.8, 1, adjust_lightness(colour, 122), colour, adjust_lightness(colour, 76)
    )
    gradient.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    return gradient


def _set_stops(gradient: QGradient, colours: tuple[str | QColor, ...]) -> QGradient:
    for index, colour in enumerate(colours):
        gradient.setColorAt(index / (len(colours) - 1), QColor(colour))
    return gradient


def adjust_lightness(colour: str | QColor, percent: int) -> QColor:
    """Return `colour` at `percent` of its lightness. Values below 100 darken it."""
    return QColor(colour).lighter(percent)


@cache
def _get_solid_brush(colour: str) -> QBrush:
    return QBrush(QColor(colour))


def _to_brush(paint: Paint) -> QBrush:
    return _get_solid_brush(paint) if isinstance(paint, str) else QBrush(paint)


class Canvas:
    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    def fill_path(self, outline: Outline, paint: Paint) -> None:
        self.painter.fillPath(to_path(outline), _to_brush(paint))

    def stroke_path(self, outline: Outline, paint: Paint = OUTLINE_COLOUR, width: float = 1.2) -> None:
        pen = QPen(
            _to_brush(paint), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
        )
        self.painter.strokePath(to_path(outline), pen)

    def draw_shape(
        self, outline: Outline, paint: Paint, edge_paint: Paint = OUTLINE_COLOUR, width: float = 1.2
    ) -> None:
        self.fill_path(outline, paint)
        self.stroke_path(outline, edge_paint, width)

    def draw_band(
        self, outline: Outline, paint: Paint, width: float, edge_paint: Paint = OUTLINE_COLOUR
    ) -> None:
        """Draw a thick line with outlined edges."""
        self.stroke_path(outline, edge_paint, width + 2.2)
        self.stroke_path(outline, paint, width)

    @contextmanager
    def transform_to(self, x: float, y: float, scale: float = 1, rotation: float = 0) -> Iterator[None]:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(rotation)
        self.painter.scale(scale, scale)
        yield
        self.painter.restore()

    @contextmanager
    def clip_to(self, outline: Outline) -> Iterator[None]:
        """Clip to `outline`. Clipping is not antialiased, so stroke the outline afterwards."""
        self.painter.save()
        self.painter.setClipPath(to_path(outline), Qt.ClipOperation.IntersectClip)
        yield
        self.painter.restore()

    @contextmanager
    def draw_double_headed(self) -> Iterator["Canvas"]:
        """Yield a layer, then draw it both upright and rotated by 180°."""
        device = self.painter.device()
        layer = create_pixmap(device.width(), device.height(), 1)
        area = self.painter.deviceTransform().inverted()[0].mapRect(layer.rect().toRectF())
        with open_canvas(layer, area.width(), area.height()) as canvas:
            yield canvas
        for _ in self.iter_rotations(2):
            self.painter.drawPixmap(area, layer, layer.rect().toRectF())

    def iter_mirrored(self) -> Iterator[None]:
        """Run a loop's body twice, the second time mirrored in x = 0."""
        for _ in range(2):
            yield
            self.painter.scale(-1, 1)

    def iter_rotations(self, count: int) -> Iterator[int]:
        """Run a loop's body at `count` evenly spaced rotations about the origin."""
        for index in range(count):
            with self.transform_to(0, 0, rotation=360 * index / count):
                yield index


@cache
def sample_path(outline: str, count: int) -> tuple[tuple[float, float], ...]:
    """Return `count` evenly spaced points on `outline`, inset by half a spacing at each end."""
    # Qt measures straight segments far faster than curves, and flattens an enlarged curve more finely.
    curve = QPainterPath()
    for polygon in to_path(outline).toSubpathPolygons(QTransform.fromScale(4, 4)):
        curve.addPolygon(polygon)
    points = (curve.pointAtPercent((index + 0.5) / count) / 4 for index in range(count))
    return tuple((point.x(), point.y()) for point in points)


def create_pixmap(width: float, height: float, pixel_ratio: float) -> QPixmap:
    pixmap = QPixmap(max(1, round(width * pixel_ratio)), max(1, round(height * pixel_ratio)))
    pixmap.fill(Qt.GlobalColor.transparent)
    pixmap.setDevicePixelRatio(pixel_ratio)
    return pixmap


@contextmanager
def open_canvas(pixmap: QPixmap, width: float, height: float) -> Iterator[Canvas]:
    """Draw on a pixmap that spans `width` by `height` units, with the origin at its centre."""
    size = pixmap.deviceIndependentSize()
    with QPainter(pixmap) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(size.width() / width, size.height() / height)
        painter.translate(width / 2, height / 2)
        yield Canvas(painter)
