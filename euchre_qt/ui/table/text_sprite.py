"""A sprite with text. It is re-rendered only when its content or style changes."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QRect
from PySide6.QtGui import QPixmap

from euchre_qt.ui.table.animation import Animator, Pose, Sprite
from euchre_qt.ui.table.drawing import BLEED, RenderStyle
from euchre_qt.ui.table.geometry import Point

Content = TypeVar("Content")


class TextSprite(Sprite):
    def __init__(self, animator: Animator, z: float) -> None:
        super().__init__(animator, z)
        self._rendered_state: object = None
        self.content: object = None  # None while it is hidden

    @property
    def rect(self) -> QRect:
        return self.item.boundingRect().translated(self.target.x, self.target.y).toRect()

    def show_content(
        self,
        style: RenderStyle,
        render: Callable[[RenderStyle, Content], QPixmap],
        content: Content | None,
        position: Point,
        anchor: Point = (0.5, 0.5),
        duration: float = 0,
        initial_scale: float = 0.8,
    ) -> None:
        """Put `anchor`, in fractions of the sprite's size, at `position`. A hidden sprite scales in."""
        was_hidden = self.content is None
        self.content = content
        if content is None:
            if not was_hidden or not duration:
                self.animate_to(self.target._replace(opacity=0), duration)
            return
        if self._rendered_state != (style, render, content):
            self._rendered_state = (style, render, content)
            self.set_pixmap(render(style, content))
        size = self.item.pixmap().deviceIndependentSize()
        bleed = 2 * BLEED * style.unit
        target = Pose(
            round(position[0] * style.unit + (0.5 - anchor[0]) * (size.width() - bleed)),
            round(position[1] * style.unit + (0.5 - anchor[1]) * (size.height() - bleed)),
        )
        if was_hidden and duration:
            self.pose = target._replace(scale=initial_scale, opacity=0)
            self.animate_to(target, duration)
        elif target != self.target:
            self.animate_to(target)
