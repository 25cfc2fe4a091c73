"""The effects that a screen presenter requests, and its protocol. Each refers to the other.

A front end calls the effects' callbacks through the driver.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar

from engine.errors import EuchreError
from euchre_qt.presenter.view_models.controls import ChangeSetting, OpenHelpTopic
from euchre_qt.presenter.view_models.cues import Announce
from euchre_qt.session.config import SessionConfig
from euchre_qt.tasks.runner import Callback, Task

ScreenDisplay = TypeVar("ScreenDisplay", covariant=True)


@dataclass(frozen=True)
class OpenScreen:
    """Show the screen of `presenter` above this one. A front end may render it as a dialog."""

    presenter: "ScreenPresenter[Any]"


@dataclass(frozen=True)
class CloseScreen:
    """Close this screen and every screen above it. Later outputs are still executed."""


@dataclass(frozen=True)
class StartSession:
    config: SessionConfig


@dataclass(frozen=True)
class CopyText:
    """Put `text` on the clipboard."""

    text: str


@dataclass(frozen=True)
class ShowMessage:
    title: str
    text: str


@dataclass(frozen=True)
class AskConfirmation:
    title: str
    text: str
    confirm_label: str
    on_confirm: Callback
    cancel_label: str = "Cancel"


@dataclass(frozen=True)
class ShowError:
    """Show `error`. For corrupt data, offer to quarantine the file and then call `retry`."""

    title: str
    error: EuchreError
    retry: Callback


@dataclass(frozen=True)
class ReportStorageError:
    """Show a background `error`, unless the same error has been shown before."""

    error: EuchreError
    retry: Callback


@dataclass(frozen=True)
class ChooseSavePath:
    title: str
    name_filter: str
    file_name: str
    on_selected: Callable[[Path], object]


@dataclass(frozen=True)
class RunTask:
    """Run `task` in the background. `on_failure` is called if the worker process dies."""

    task: Task[Any]
    on_result: Callable[[Any], object] = lambda result: None
    on_failure: Callback = lambda: None


FrontEndOutput = (
    OpenScreen
    | CloseScreen
    | StartSession
    | OpenHelpTopic
    | ChangeSetting
    | Announce
    | CopyText
    | ShowMessage
    | AskConfirmation
    | ShowError
    | ReportStorageError
    | ChooseSavePath
)
ScreenOutput = FrontEndOutput | RunTask


class ScreenPresenter(Protocol[ScreenDisplay]):
    """One screen's state. After any input, render `display` and then execute `pop_outputs()` in order."""

    screen_name: ClassVar[str]  # selects the front end's view
    on_change: Callback  # set by the driver; called when another screen's input has changed this one

    @property
    def display(self) -> ScreenDisplay:
        """The whole screen, as frozen dataclasses and tuples. Unchanged parts compare equal."""

    def pop_outputs(self) -> list[ScreenOutput]: ...

    def press_control(self, id: str) -> None:
        """Press the control `id`. It is ignored unless it is displayed and enabled."""

    def select_value(self, id: str, value: int) -> None:
        """Set the choice `id` to `value`. It is ignored unless it is displayed with that option."""

    def set_visible(self, is_visible: bool) -> None:
        """Report that the screen has become, or has ceased to be, the top screen."""

    def close_screen(self) -> None: ...
