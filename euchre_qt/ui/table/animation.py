"""Animated sprites. Each has at most one animation, which starts from its current pose."""

import time
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

_FRAME_MS = 10  # shorter than a 60 Hz frame, so that no frame is missed


class Pose(NamedTuple):
    x: float
    y: float
    scale: float = 1
    angle: float = 0
    opacity: float = 1


class Animator(QObject):
    """One timer for all animations. It stops when none is running."""

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self.scene = scene
        self._active_sprites: set[Sprite] = set()
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance_frame)

    @property
    def is_busy(self) -> bool:
        return any(not sprite.is_at_rest for sprite in self._active_sprites)

    def start_animation(self, sprite: "Sprite") -> None:
        self._active_sprites.add(sprite)
        if not self._timer.isActive():
            self._timer.start()

    def _advance_frame(self) -> None:
        timestamp = time.perf_counter()
        self._active_sprites = {
            sprite for sprite in self._active_sprites if sprite.advance_animation(timestamp)
        }
        if not self._active_sprites:
            self._timer.stop()


class Sprite:
    """Holds its item instead of subclassing it, so that Qt paints without calling into Python."""

    def __init__(self, animator: Animator, z: float = 0) -> None:
        self.item = QGraphicsPixmapItem()
        self.item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self.item.setZValue(z)
        animator.scene.addItem(self.item)
        self._animator = animator
        self.pose = Pose(0, 0, opacity=0)
        self.target = self.pose
        self._origin = self.pose
        self.item.setOpacity(0)
        self._start_time = 0.0
        self._duration = 0.0
        self.is_at_rest = True

    def set_pixmap(self, pixmap: QPixmap) -> None:
        size = pixmap.deviceIndependentSize()
        self.item.setPixmap(pixmap)
        self.item.setOffset(-(size.width() // 2), -(size.height() // 2))

    def animate_to(self, target: Pose, duration: float = 0) -> None:
        self._origin = self.pose
        self.target = target
        self._duration = duration
        # Backdated by a frame, so that the very next paint shows movement.
        timestamp = time.perf_counter()
        self._start_time = timestamp - _FRAME_MS / 1000
        if self.advance_animation(timestamp):
            self._animator.start_animation(self)

    def advance_animation(self, timestamp: float) -> bool:
        """Set the pose for `timestamp`. Return False once the animation has finished."""
        progress = min(1.0, (timestamp - self._start_time) / self._duration) if self._duration else 1.0
        remaining = (1 - progress) ** 3
        self.pose = Pose(
            *(end + (start - end) * remaining for start, end in zip(self._origin, self.target, strict=True))
        )
        self._update_item(progress)
        self.is_at_rest = progress == 1
        return not self.is_at_rest

    def _update_item(self, progress: float) -> None:
        self._apply_transform(self.pose.scale, self.pose.scale)

    def _apply_transform(self, x_scale: float, y_scale: float) -> None:
        x, y, _, angle, opacity = self.pose
        self.item.setTransform(QTransform.fromTranslate(x, y).rotate(angle).scale(x_scale, y_scale))
        self.item.setOpacity(opacity)
