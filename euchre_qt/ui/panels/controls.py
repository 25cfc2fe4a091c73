"""Renders the presenter's controls as buttons: singly, in rows, and in setting rows."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QPoint, QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.cards import Suit
from euchre_qt.graphics.avatars import render_avatar
from euchre_qt.graphics.canvas import create_pixmap, open_canvas
from euchre_qt.graphics.suits import draw_pip, get_suit_colour
from euchre_qt.presenter.view_models.controls import Control, Style
from euchre_qt.presenter.view_models.display import SettingRow
from euchre_qt.ui import theme
from euchre_qt.ui.widgets import (
    Button,
    ButtonKind,
    clear_layout,
    create_column,
    create_setting_row,
    update_tab_order,
)
from euchre_qt.ui.widgets.buttons import get_switch_icon

PressHandler = Callable[[str], object]  # takes a control's id
PooledWidget = TypeVar("PooledWidget", bound=QWidget)

PORTRAITS_PER_ROW = 7
UNLIMITED_COLUMNS = 99
_PORTRAIT_SIZE = 60
_BUTTON_KINDS: dict[Style, ButtonKind] = {
    "plain": "plain",
    "primary": "primary",
    "suit": "paper",
    "link": "link",
    "small": "chip",
    "choice": "chip",
    "switch": "switch",
    "card": "plain",
    "portrait": "swatch",
}


class WidgetPool(Generic[PooledWidget]):
    """Shows a requested number of widgets of one type, and hides the rest for reuse."""

    def __init__(
        self, create_widget: Callable[[], PooledWidget], attach_widget: Callable[[PooledWidget], object]
    ) -> None:
        self._create_widget = create_widget
        self._attach_widget = attach_widget
        self._widgets: list[PooledWidget] = []
        self.visible_widgets: list[PooledWidget] = []

    def set_count(self, count: int) -> list[PooledWidget]:
        while len(self._widgets) < count:
            self._widgets.append(self._create_widget())
            self._attach_widget(self._widgets[-1])
        if count != len(self.visible_widgets):
            for index, widget in enumerate(self._widgets):
                widget.setVisible(index < count)
            self.visible_widgets = self._widgets[:count]
        return self.visible_widgets


@cache
def _get_suit_icon(suit: Suit, four_colour: bool) -> QIcon:
    """Return the icon of `suit`, padded on the right to separate it from the label."""
    pixmap = create_pixmap(4 * 26, 4 * 22, 1)
    with open_canvas(pixmap, 26, 22) as canvas:
        draw_pip(canvas, suit, -2.5, 0, 20, get_suit_colour(suit, four_colour))
    return QIcon(pixmap)


class ControlButton(Button):
    def __init__(self, on_press: PressHandler, parent: QWidget | None = None) -> None:
        # While a window is not active, Qt leaves the focus on a hidden button, and keys still reach it.
        super().__init__("", lambda: self.isHidden() or on_press(self.control.id), parent=parent)
        self.control = Control("", "")
        self._icon_size = QSize()  # at scale 1

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and not self.icon().isNull():
            self.setIconSize(self._icon_size * (self.font().pixelSize() / theme.BASE_FONT_PIXELS))
        super().changeEvent(event)

    def get_control_id(self, point: QPoint) -> str:
        return self.control.id

    def nextCheckState(self) -> None:
        """Do nothing: only the presenter changes the checked state."""

    def show_control(self, control: Control | None, four_colour: bool = False) -> None:
        if control is None:
            self.hide()
            return
        self.control = control
        self.setText("" if control.style == "portrait" else control.label)
        self.setAccessibleName(control.accessible_text or control.label)
        self.set_kind(_BUTTON_KINDS[control.style])
        self.setCheckable(control.style in ("switch", "choice", "portrait"))
        self.setChecked(control.active)
        self.setEnabled(control.enabled or bool(control.rejection_reason))
        self.set_style_flag("rejected", bool(control.rejection_reason))
        self.set_style_flag("hinted", control.hinted)
        if control.style == "switch":
            self._set_icon(get_switch_icon(), QSize(46, 24))
        elif control.style == "portrait":
            pixmap = render_avatar(control.label, control.portrait, _PORTRAIT_SIZE, self.devicePixelRatioF())
            self._set_icon(QIcon(pixmap), QSize(_PORTRAIT_SIZE, _PORTRAIT_SIZE))
        elif control.suit:
            self._set_icon(_get_suit_icon(control.suit, four_colour), QSize(22, 18))
        else:
            self.setIcon(QIcon())
        if self.parentWidget():
            self.show()

    def _set_icon(self, icon: QIcon, size: QSize) -> None:
        self._icon_size = size
        self.setIconSize(size * theme.get_scale(self))
        self.setIcon(icon)


def create_control_button(control: Control, on_press: PressHandler) -> ControlButton:
    button = ControlButton(on_press)
    button.show_control(control)
    return button


def create_hotspot(control: Control, on_press: PressHandler, parent: QWidget) -> Button:
    """Return a transparent button to position over an area that `parent` paints."""
    button = Button("", lambda: on_press(control.id), "hotspot", parent)
    button.setAccessibleName(control.accessible_text)
    button.show()
    return button


class ControlRow(QWidget):
    """A grid of control buttons, `column_count` wide, hidden while empty."""

    def __init__(
        self, on_press: PressHandler, spacing: int = 8, column_count: int = UNLIMITED_COLUMNS
    ) -> None:
        super().__init__()
        self._column_count = column_count
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(spacing)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._buttons = WidgetPool(lambda: ControlButton(on_press), self._attach_button)
        self.hide()

    @property
    def buttons(self) -> list[ControlButton]:
        return self._buttons.visible_widgets

    def show_controls(self, controls: Sequence[Control], four_colour: bool = False) -> None:
        previous_count = self._grid.count()
        for button, control in zip(self._buttons.set_count(len(controls)), controls, strict=True):
            button.show_control(control, four_colour)
        self.setVisible(bool(controls))
        if self._grid.count() != previous_count:
            update_tab_order(self)
        self._grid.activate()

    def set_column_count(self, column_count: int) -> None:
        if column_count != self._column_count:
            self._column_count = column_count
            buttons = self.findChildren(ControlButton)
            for button in buttons:
                self._grid.removeWidget(button)
            for button in buttons:
                self._attach_button(button)

    def _attach_button(self, button: ControlButton) -> None:
        self._grid.addWidget(button, *divmod(self._grid.count(), self._column_count))


class SettingList(QWidget):
    def __init__(self, on_press: PressHandler) -> None:
        super().__init__()
        self._on_press = on_press
        self._rows: dict[str, ControlRow] = {}  # by title
        self._layout = create_column(spacing=10)
        self.setLayout(self._layout)

    def show_rows(self, rows: Sequence[SettingRow]) -> None:
        if [row.title for row in rows] != list(self._rows):
            clear_layout(self._layout)
            self._rows = {row.title: ControlRow(self._on_press, spacing=3) for row in rows}
            for row in rows:
                self._layout.addLayout(create_setting_row(row.title, row.summary, self._rows[row.title]))
        for row in rows:
            self._rows[row.title].show_controls(row.controls)
        if self.parentWidget():
            self.setVisible(bool(rows))
