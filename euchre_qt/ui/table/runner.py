"""Drives a presenter from a Qt timer, plays its sounds, and emits its other outputs."""

import math
import time
from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from euchre_qt.presenter.presenter import Presenter
from euchre_qt.presenter.view_models.controls import Gesture, Output
from euchre_qt.presenter.view_models.cues import Announce, RequestAttention, Sound
from euchre_qt.ui.sound import SoundPlayer
from euchre_qt.ui.widgets import announce_text


class PresenterRunner(QObject):
    display_changed = Signal(object)  # Display
    output_emitted = Signal(object)  # a request, a task, or a cue that is drawn

    def __init__(self, presenter: Presenter, screen: QWidget) -> None:
        super().__init__(screen)
        self.presenter = presenter
        self._screen = screen
        self._sound_player = SoundPlayer()
        self._outputs: deque[Output] = deque()
        self._is_dispatching = False
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.call_presenter(presenter.handle_tick))

    def press_control(self, id: str, gesture: Gesture = Gesture.CLICK) -> None:
        self.call_presenter(lambda now: self.presenter.press_control(id, now, gesture))

    def call_presenter(self, method: Callable[..., list[Output]], *arguments: object) -> None:
        """Call the presenter's `method` with `arguments` followed by the current time."""
        self._outputs += method(*arguments, time.monotonic())
        display = self.presenter.display
        self._sound_player.volume = display.appearance.volume
        if display.table:
            self._sound_player.load_backend()
        if (wake_time := self.presenter.wake_at) is None:
            self._timer.stop()
        else:
            self._timer.start(max(0, math.ceil(1000 * (wake_time - time.monotonic()))))
        self.display_changed.emit(display)
        if not self._is_dispatching:  # an output can re-enter here, and order must be preserved
            self._dispatch_outputs()

    def stop_presenter(self) -> None:
        self._timer.stop()
        self._outputs.clear()

    def _dispatch_outputs(self) -> None:
        self._is_dispatching = True
        try:
            while self._outputs:
                self._execute_output(self._outputs.popleft())
        finally:
            self._is_dispatching = False

    def _execute_output(self, output: Output) -> None:
        match output:
            case Sound():
                self._sound_player.play_sound(output)
            case Announce(text):
                announce_text(self._screen, text)
            case RequestAttention():
                if not self._screen.isActiveWindow():
                    QApplication.alert(self._screen)
                    self._sound_player.play_sound(Sound.YOUR_TURN)
            case _:
                self.output_emitted.emit(output)
