"""Converts the errors of a screen's storage calls to outputs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from engine.errors import EuchreError
from euchre_qt.presenter.screens.outputs import OpenScreen, ScreenOutput, ScreenPresenter, ShowError
from euchre_qt.tasks.runner import Callback

READ_ERROR_TITLE = "The record book cannot be read"
EmitOutput = Callable[[ScreenOutput], None]


@contextmanager
def report_errors(emit_output: EmitOutput, retry: Callback, title: str = READ_ERROR_TITLE) -> Iterator[None]:
    """Suppress a EuchreError, and emit it as a `ShowError`."""
    try:
        yield
    except EuchreError as error:
        emit_output(ShowError(title, error, retry))


def open_screen(emit_output: EmitOutput, create_presenter: Callable[[], ScreenPresenter[Any]]) -> None:
    """Emit an `OpenScreen`, or a `ShowError` if `create_presenter` cannot read its data."""
    with report_errors(emit_output, partial(open_screen, emit_output, create_presenter)):
        emit_output(OpenScreen(create_presenter()))
