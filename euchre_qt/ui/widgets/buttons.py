"""Buttons, switches and pickers."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, Literal

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QLayout, QPushButton, QSizePolicy, QWidget

from euchre_qt.graphics.canvas import create_pixmap, make_ellipse, make_rect, open_canvas
from euchre_qt.ui import theme
from euchre_qt.ui.widgets.layouts import create_row

ButtonKind = Literal[
    "plain", "primary", "paper", "quiet", "link", "chip", "swatch", "switch", "row", "hotspot"
]
# `rejected` looks disabled, but a press shows the rejection reason. `hinted` marks the coach's choice.
StyleFlag = Literal["large", "rejected", "hinted", "focus_hidden"]

ACTIVATION_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class Button(QPushButton):
    """Enter acts as Space, key auto-repeat is ignored, and all other keys propagate to the screen."""

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        kind: ButtonKind = "plain",
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.setText(text)
        self.setProperty("kind", kind)
        self.setProperty("focus_hidden", False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click does not move the keyboard focus
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def setText(self, text: str) -> None:
        super().setText(text.replace("&", "&&"))

    def set_icon_size(self, size: QSize) -> None:
        """Set the icon's size at scale 1. Call it once."""
        theme.follow_text_scale(self, lambda: self.setIconSize(size * theme.get_text_scale()))

    def set_kind(self, kind: ButtonKind) -> None:
        theme.set_style_property(self, "kind", kind)

    def set_style_flag(self, name: StyleFlag, is_set: bool = True) -> None:
        theme.set_style_property(self, name, is_set)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ACTIVATION_KEYS:
            event.ignore()
        elif self.autoRepeat() or not event.isAutoRepeat():
            self.click()


class RowButton(Button):
    """A wide button whose height follows its layout."""

    def __init__(
        self, name: str, on_click: Callable[[], object], layout: QLayout, kind: ButtonKind = "row"
    ) -> None:
        super().__init__("", on_click, kind)
        self.setAccessibleName(name)
        layout.setContentsMargins(12, 8, 12, 8)
        self.setLayout(layout)
        self._layout = layout
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._layout.minimumSize()


class Switch(Button):
    """`clicked` is emitted for user changes only; `toggled` for `setChecked` too."""

    def __init__(self, name: str, checked: bool = False, labelled: bool = False) -> None:
        super().__init__(name if labelled else "", kind="switch")
        self.setAccessibleName(name)
        self.setCheckable(True)
        self.setChecked(checked)
        self.setIcon(get_switch_icon())
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


@cache
def get_switch_icon() -> QIcon:
    icon = QIcon()
    for state, track, knob, x in (
        (QIcon.State.Off, theme.LINE, theme.MUTED, -10),
        (QIcon.State.On, theme.BRASS, theme.ON_BRASS, 10),
    ):
        pixmap = create_pixmap(4 * 46, 4 * 24, 1)
        with open_canvas(pixmap, 46, 24) as canvas:
            canvas.fill_path(make_rect(-22, -12, 44, 24, 12), track)
            canvas.fill_path(make_ellipse(x, 0, 9), knob)
        icon.addPixmap(pixmap, state=state)
    return icon


class Picker(QWidget):
    """A segmented control that selects one value. `value_selected` is emitted for user changes only."""

    value_selected = Signal(object)

    def __init__(self, name: str, labels: Mapping[Any, str], value: object = None) -> None:
        super().__init__()
        self._labels = labels
        # No QButtonGroup: it removes all but one of its buttons from the tab order.
        self.buttons = {
            key: Button(label, partial(self._select_value, key), "chip") for key, label in labels.items()
        }
        for button in self.buttons.values():
            button.setCheckable(True)
        self.setLayout(create_row(*self.buttons.values(), spacing=3))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.set_value(value)
        self.set_accessible_names(name)

    def set_accessible_names(self, name: str) -> None:
        self.setAccessibleName(name)
        for key, button in self.buttons.items():
            button.setAccessibleName(f"{name}: {self._labels[key]}")

    def set_value(self, value: object) -> None:
        for key, button in self.buttons.items():
            button.setChecked(key == value)

    def _select_value(self, key: object) -> None:
        self.set_value(key)
        self.value_selected.emit(key)
