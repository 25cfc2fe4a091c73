"""The base class of a screen's presenter, which implements its input handling."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from euchre_qt.presenter.screens.outputs import RunTask, ScreenDisplay, ScreenOutput
from euchre_qt.presenter.view_models.controls import Control, OpenHelpTopic, iter_controls
from euchre_qt.tasks.runner import Callback, Task

Result = TypeVar("Result")


@dataclass(frozen=True)
class Choice:
    """A picker or a stepper. To change it, pass its `id` and a value to `ScreenPresenter.select_value`."""

    id: str
    label: str
    options: tuple[tuple[int, str], ...]  # each value and its label
    value: int


# The types of `BasePresenter`'s binding methods, which it passes to the parts of a screen.
BindControl = Callable[[Control, Callback], Control]
BindChoice = Callable[[str, str, Mapping[int, str], int, Callable[[int], object]], Choice]


class BasePresenter(ABC, Generic[ScreenDisplay]):
    """A `ScreenPresenter` whose `_build_display` binds each control to a handler as it creates it."""

    screen_name: ClassVar[str]

    def __init__(self) -> None:
        self.on_change: Callback = lambda: None
        self._outputs: list[ScreenOutput] = []
        self._press_handlers: dict[str, Callback] = {}
        self._value_handlers: dict[str, tuple[Mapping[int, str], Callable[[int], object]]] = {}

    @property
    def display(self) -> ScreenDisplay:
        self._press_handlers = {}
        self._value_handlers = {}
        return self._build_display()

    @abstractmethod
    def _build_display(self) -> ScreenDisplay:
        """Return the display of the current state, without changing that state."""

    def pop_outputs(self) -> list[ScreenOutput]:
        outputs = self._outputs
        self._outputs = []
        return outputs

    def press_control(self, id: str) -> None:
        control = next((control for control in iter_controls(self.display) if control.id == id), None)
        if control is None or not control.enabled:
            return
        if id in self._press_handlers:
            self._press_handlers[id]()
        self._outputs += [command for command in control.commands if isinstance(command, OpenHelpTopic)]

    def select_value(self, id: str, value: int) -> None:
        _ = self.display  # binds the handlers of the current state
        if id in self._value_handlers:
            options, handler = self._value_handlers[id]
            if value in options:
                handler(value)

    def set_visible(self, is_visible: bool) -> None:
        return None

    def close_screen(self) -> None:
        return None

    def _emit_output(self, output: ScreenOutput) -> None:
        self._outputs.append(output)

    def _bind_control(self, control: Control, on_press: Callback) -> Control:
        """Return `control`, bound to `on_press`. Its id must be unique in the display."""
        self._press_handlers[control.id] = on_press
        return control

    def _bind_choice(
        self, id: str, label: str, options: Mapping[int, str], value: int, on_select: Callable[[int], object]
    ) -> Choice:
        self._value_handlers[id] = (options, on_select)
        return Choice(id, label, tuple(options.items()), value)


class TaskSlot:
    """Delivers the result of the latest task only.

    It submits one task at a time, so repeated input cannot fill the worker's queue. A task that is superseded
    or cancelled before it is submitted never runs.
    """

    def __init__(self, emit_output: Callable[[RunTask], None]) -> None:
        self._emit_output = emit_output
        self._latest_request: RunTask | None = None
        self._submitted_request: RunTask | None = None

    @property
    def is_busy(self) -> bool:
        return self._latest_request is not None

    def start_task(
        self, task: Task[Result], on_result: Callable[[Result], object], on_failure: Callback = lambda: None
    ) -> None:
        self._latest_request = RunTask(task, on_result, on_failure)
        self._submit_latest_request()

    def cancel_task(self) -> None:
        self._latest_request = None

    def _submit_latest_request(self) -> None:
        if (request := self._latest_request) and not self._submitted_request:
            self._submitted_request = request
            on_result = partial(self._finish_task, request.on_result)
            on_failure = partial(self._finish_task, request.on_failure)
            self._emit_output(RunTask(request.task, on_result, on_failure))

    def _finish_task(self, callback: Callable[..., object], *arguments: Any) -> None:
        is_latest = self._submitted_request is self._latest_request
        self._submitted_request = None
        if is_latest:
            self._latest_request = None
            callback(*arguments)
        else:
            self._submit_latest_request()
