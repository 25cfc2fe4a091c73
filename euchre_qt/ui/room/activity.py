"""Detects any click, tap or key press in the window while the presenter requests it."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.ui.panels.controls import PressHandler

# Not MouseButtonPress: the alert would close, and the table shift, before the release.
_ACTIVITY_EVENTS = (QEvent.Type.MouseButtonRelease, QEvent.Type.TouchEnd, QEvent.Type.KeyPress)


class ActivityMonitor(QObject):
    def __init__(self, screen: QWidget, on_press: PressHandler) -> None:
        super().__init__(screen)
        self._screen = screen
        self._control: Control | None = None
        self._deferred_press_timer = QTimer(self, singleShot=True)
        self._deferred_press_timer.timeout.connect(lambda: self._control and on_press(self._control.id))

    def set_control(self, control: Control | None) -> None:
        """Press `control` on any input. The native window receives all input before its widgets do."""
        if bool(control) != bool(self._control) and (handle := self._screen.window().windowHandle()):
            (handle.installEventFilter if control else handle.removeEventFilter)(self)
        self._control = control

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _ACTIVITY_EVENTS:
            self._deferred_press_timer.start()
        return False
