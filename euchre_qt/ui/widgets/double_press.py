"""Applies `view_models.double_press` to every click and tap in a window, whichever screen is showing."""

from itertools import product
from typing import NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from euchre_qt.presenter.view_models.double_press import PointerPress

_REPEAT_RADIUS_PIXELS = 24
_SAMPLE_OFFSETS = tuple(product((-_REPEAT_RADIUS_PIXELS, 0, _REPEAT_RADIUS_PIXELS), repeat=2))


@runtime_checkable
class ControlHolder(Protocol):
    """A widget that is reused for different controls."""

    def get_control_id(self, point: QPoint) -> str:
        """Return the id of the control that a press at the local `point` would activate."""


class _RecordedPress(NamedTuple):
    point: QPoint
    timestamp_ms: int
    targets: tuple[str, ...]


class DoublePressFilter(QObject):
    """Compares presses itself, because Qt's double clicks miss a third click and pair any two quick taps."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._recent_presses: list[_RecordedPress] = []
        self._is_rejected = False
        self._pressed_control = ""
        window.winId()  # creates the QWindow, which receives all input before any widget does
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self._is_rejected = self._record_press(event).is_misdirected
            self._pressed_control = self._describe_control(event.position().toPoint())
            return self._is_rejected
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            self._cancel_click_if_replaced(event.position().toPoint())
        # A QWindow receives a double click as an extra event after the second press.
        return self._is_rejected and event.type() == QEvent.Type.MouseButtonDblClick

    def _record_press(self, event: QMouseEvent) -> PointerPress:
        point = event.position().toPoint()
        self._recent_presses = [
            press
            for press in self._recent_presses
            if 0 <= event.timestamp() - press.timestamp_ms < QApplication.doubleClickInterval()
            and (point - press.point).manhattanLength() < _REPEAT_RADIUS_PIXELS
        ]
        earlier_targets = tuple(press.targets for press in self._recent_presses)
        targets = tuple(self._describe_target(point + QPoint(*offset)) for offset in _SAMPLE_OFFSETS)
        self._recent_presses.append(_RecordedPress(point, event.timestamp(), targets))
        return PointerPress(self._describe_target(point), earlier_targets)

    def _cancel_click_if_replaced(self, point: QPoint) -> None:
        """A button is clicked on release, by which time it may have been reused for another control."""
        widget = self._find_widget(point)
        if isinstance(widget, QAbstractButton) and self._describe_control(point) != self._pressed_control:
            widget.setDown(False)

    def _find_widget(self, point: QPoint) -> QWidget:
        widget = self._window.childAt(point) or self._window
        return _find_enclosing_button(widget) or widget

    def _describe_control(self, point: QPoint) -> str:
        widget = self._find_widget(point)
        local_point = widget.mapFrom(self._window, point)
        control_id = widget.get_control_id(local_point) if isinstance(widget, ControlHolder) else ""
        label = widget.accessibleName() or widget.text() if isinstance(widget, QAbstractButton) else ""
        return f"{type(widget).__name__} {control_id} {label}"

    def _describe_target(self, point: QPoint) -> str:
        widget = self._find_widget(point)
        origin = widget.mapTo(self._window, QPoint())
        return f"{self._describe_control(point)} {origin.x()},{origin.y()} {widget.isEnabled()}"


def _find_enclosing_button(widget: QWidget | None) -> QWidget | None:
    while widget and not isinstance(widget, QAbstractButton):
        widget = widget.parentWidget()
    return widget
