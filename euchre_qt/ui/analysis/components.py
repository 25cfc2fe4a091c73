"""Widgets and layout functions that the analysis and practice screens share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from euchre_qt.presenter.analysis.explanations import MarkLabel
from euchre_qt.presenter.screens.presenter import Choice
from euchre_qt.ui import theme
from euchre_qt.ui.widgets import Button, ButtonKind, Label, Picker
from euchre_qt.ui.widgets.icons import create_icon

_MIN_SIDE_WIDTH = 274
_MAX_SIDE_WIDTH = 440


def fit_side_panel(panel: QWidget, screen_width: int) -> None:
    """Set the width and scale of `panel`, which is beside the table, from `screen_width`."""
    panel.setFixedWidth(max(min(screen_width // 4, _MAX_SIDE_WIDTH), theme.scale_length(_MIN_SIDE_WIDTH)))
    theme.enlarge_widget(panel, min(panel.width() / 310, 1.4))


def create_picker(choice: Choice, on_select: Callable[[str, int], object]) -> Picker:
    picker = Picker(choice.label, dict(choice.options), choice.value)
    picker.value_selected.connect(partial(on_select, choice.id))
    return picker


def create_icon_button(
    icon_name: str, name: str, shortcut: str, on_click: Callable[[], object], kind: ButtonKind = "plain"
) -> Button:
    button = Button("", on_click, kind)
    button.setIcon(create_icon(icon_name, theme.ON_BRASS if kind == "primary" else theme.CREAM))
    button.set_icon_size(QSize(20, 20))
    button.setAccessibleName(name)
    button.setToolTip(f"{name} ({shortcut})" if shortcut else name)
    return button


def create_mark_label(mark: MarkLabel) -> Label:
    return Label(mark.text, "error" if mark.is_bad else "accent")
