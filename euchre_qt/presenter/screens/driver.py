"""Connects a screen presenter to a front end and to a task runner."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from euchre_qt.presenter.screens.outputs import (
    CloseScreen,
    FrontEndOutput,
    RunTask,
    ScreenOutput,
    ScreenPresenter,
)
from euchre_qt.tasks.runner import TaskRunner

ScreenDisplay = TypeVar("ScreenDisplay")


class ScreenDriver(Generic[ScreenDisplay]):
    """Call `update_screen` once to begin. `show_display` is called only if the display has changed."""

    def __init__(
        self,
        presenter: ScreenPresenter[ScreenDisplay],
        task_runner: TaskRunner,
        show_display: Callable[[ScreenDisplay], object],
        execute_output: Callable[[FrontEndOutput], object],
    ) -> None:
        self._presenter = presenter
        self._task_runner = task_runner
        self._show_display = show_display
        self._execute_output = execute_output
        self._display: ScreenDisplay | None = None
        self._outputs: deque[ScreenOutput] = deque()
        self._is_closed = False
        presenter.on_change = self.update_screen

    def press_control(self, id: str) -> None:
        self.call_presenter(self._presenter.press_control, id)

    def select_value(self, id: str, value: int) -> None:
        self.call_presenter(self._presenter.select_value, id, value)

    def set_visible(self, is_visible: bool) -> None:
        self.call_presenter(self._presenter.set_visible, is_visible)

    def call_presenter(self, method: Callable[..., object], *arguments: object) -> None:
        """Call `method`, which is the presenter's or an output's callback, and then update the screen."""
        if not self._is_closed:
            method(*arguments)
            self.update_screen()

    def update_screen(self) -> None:
        """Render the display, and execute the pending outputs in order."""
        if self._is_closed:
            return
        self._outputs += self._presenter.pop_outputs()
        if (display := self._presenter.display) != self._display:
            self._display = display
            self._show_display(display)
        while self._outputs:  # an output can re-enter here; the shared queue preserves the order
            self._dispatch_output(self._outputs.popleft())

    def close_screen(self) -> None:
        """Cancel the screen's tasks, and ignore all further input."""
        if not self._is_closed:
            self._is_closed = True
            self._task_runner.cancel_tasks()
            self._presenter.close_screen()

    def _dispatch_output(self, output: ScreenOutput) -> None:
        if isinstance(output, CloseScreen):
            self.close_screen()  # first, so that hiding the screen does not re-enter the queue
        if not isinstance(output, RunTask):
            self._execute_output(output)
        elif not self._is_closed:
            self._task_runner.start_task(
                output.task,
                partial(self.call_presenter, output.on_result),
                partial(self.call_presenter, output.on_failure),
            )
