"""Runs a screen presenter in a widget, and executes its outputs in the window."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, assert_never

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication

from euchre_qt.presenter.screens.driver import ScreenDriver
from euchre_qt.presenter.screens.outputs import (
    AskConfirmation,
    ChooseSavePath,
    CloseScreen,
    CopyText,
    FrontEndOutput,
    OpenScreen,
    ReportStorageError,
    ScreenPresenter,
    ShowError,
    ShowMessage,
    StartSession,
)
from euchre_qt.presenter.view_models.controls import ChangeSetting, OpenHelpTopic
from euchre_qt.presenter.view_models.cues import Announce
from euchre_qt.ui.error_dialogs import show_error
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.task_runner import create_task_runner
from euchre_qt.ui.widgets import Screen, Sheet, announce_text, show_confirmation, show_message
from euchre_qt.ui.widgets.file_dialogs import show_save_dialog

ScreenDisplay = TypeVar("ScreenDisplay")


def attach_presenter(
    navigator: Navigator,
    view: Screen | Sheet,
    presenter: ScreenPresenter[ScreenDisplay],
    show_display: Callable[[ScreenDisplay], object],
) -> ScreenDriver[ScreenDisplay]:
    """Return the driver of `presenter`. Call its `update_screen` once the widgets of `view` exist."""
    return _ScreenRunner(navigator, view, presenter, show_display).driver


class _ScreenRunner(QObject):
    def __init__(
        self,
        navigator: Navigator,
        view: Screen | Sheet,
        presenter: ScreenPresenter[ScreenDisplay],
        show_display: Callable[[ScreenDisplay], object],
    ) -> None:
        super().__init__(view)
        self._navigator = navigator
        self._screen = navigator.top_screen if isinstance(view, Sheet) else view  # owns the messages
        self._close_view = view.close_sheet if isinstance(view, Sheet) else view.back.emit
        self.driver: ScreenDriver[Any] = ScreenDriver(
            presenter, create_task_runner(self), show_display, self._execute_output
        )
        view.installEventFilter(self)
        if isinstance(view, Sheet):
            view.closed.connect(self.driver.close_screen)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self.driver.set_visible(event.type() == QEvent.Type.Show)
        elif event.type() == QEvent.Type.Close:
            self.driver.close_screen()
        return False

    def _execute_output(self, output: FrontEndOutput) -> None:
        navigator = self._navigator
        screen = self._screen
        call = self.driver.call_presenter
        match output:
            case OpenScreen(presenter):
                navigator.open_screen(presenter)
            case CloseScreen():
                self._close_view()
            case StartSession(config):
                navigator.start_session(config)
            case OpenHelpTopic(idea):
                navigator.show_help(idea)
            case ChangeSetting(name, value):
                navigator.preferences.update_settings(**{name: value})
            case Announce(text):
                announce_text(screen, text)
            case CopyText(text):
                QGuiApplication.clipboard().setText(text)
            case ShowMessage(title, text):
                show_message(screen, title, text)
            case AskConfirmation(title, text, confirm_label, on_confirm, cancel_label):
                show_confirmation(screen, title, text, confirm_label, partial(call, on_confirm), cancel_label)
            case ShowError(title, error, retry):
                show_error(screen, title, error, partial(call, retry))
            case ReportStorageError(error, retry):
                navigator.show_storage_error(error, partial(call, retry))
            case ChooseSavePath(title, name_filter, file_name, on_selected):
                show_save_dialog(screen, title, name_filter, file_name, partial(call, on_selected))
            case _:
                assert_never(output)
