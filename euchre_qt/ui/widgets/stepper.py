"""A control that steps through a list of values."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from euchre_qt.ui import theme
from euchre_qt.ui.widgets import Button, Label, create_row


class Stepper(QWidget):
    """`value_selected` is emitted for user changes only."""

    value_selected = Signal(object)

    def __init__(self, name: str, labels: Mapping[Any, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._labels = labels
        self._index = 0
        self._value_label = Label(role="strong")
        self._value_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        decrement_button = Button("−", lambda: self._step_value(-1), "chip")
        increment_button = Button("+", lambda: self._step_value(1), "chip")
        for button, direction in ((decrement_button, "less"), (increment_button, "more")):
            button.setAccessibleName(f"{name}: {direction}")
            button.setAutoRepeat(True)
        self.setLayout(create_row(decrement_button, self._value_label, increment_button, spacing=0))
        theme.follow_text_scale(self, self._update_widths)

    def _update_widths(self) -> None:
        self._value_label.setFixedWidth(theme.scale_length(62))
        for button in self.findChildren(Button):
            button.setFixedWidth(theme.scale_length(36))

    def set_value(self, value: object) -> None:
        is_known = value in self._labels
        self._index = list(self._labels).index(value) if is_known else self._index
        self._value_label.setText(self._labels[value] if is_known else "—")
        for button in self.findChildren(Button):
            button.setAccessibleDescription(f"Now {self._value_label.text()}")

    def _step_value(self, offset: int) -> None:
        values = list(self._labels)
        self.value_selected.emit(values[min(max(self._index + offset, 0), len(values) - 1)])
