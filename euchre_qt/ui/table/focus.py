"""Keyboard focus navigation among the table's controls."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from euchre_qt.ui.widgets import Button

Key = Qt.Key
_COLUMN_STEPS: dict[int, int] = {Key.Key_Left: -1, Key.Key_Right: 1}
_ROW_STEPS: dict[int, int] = {Key.Key_Up: -1, Key.Key_Down: 1}


def _filter_visible_rows(rows: Sequence[Sequence[Button]]) -> list[list[Button]]:
    return [visible for row in rows if (visible := [button for button in row if button.isVisible()])]


def move_focus(event: QKeyEvent, rows: Sequence[Sequence[Button]], focused: QWidget | None) -> bool:
    """Move within a row on Left and Right, and between `rows` on Up and Down. Return True if handled."""
    key = event.key()
    visible = _filter_visible_rows(rows)
    if not visible or key not in _COLUMN_STEPS | _ROW_STEPS:
        return False
    row = next((row for row in visible if focused in row), None)
    if row is None or not isinstance(focused, Button):
        target = visible[0][0]
    elif key in _COLUMN_STEPS:
        target = row[(row.index(focused) + _COLUMN_STEPS[key]) % len(row)]
    else:
        target = visible[(visible.index(row) + _ROW_STEPS[key]) % len(visible)][0]
    target.setFocus()
    return True


def can_take_focus(table: QWidget) -> bool:
    """Return False if the focus is outside `table`, such as in the chat box or a dialog."""
    focused = table.window().focusWidget()
    return focused in (None, table) or table.isAncestorOf(focused)
