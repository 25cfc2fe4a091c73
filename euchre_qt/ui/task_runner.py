"""Delivers the results of background tasks on the GUI thread."""

from contextlib import suppress
from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from euchre_qt.tasks.runner import Callback, TaskRunner


class _CallbackDispatcher(QObject):
    """It outlives every task, so an executor's thread never accesses an object that is being deleted."""

    _callback_queued = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._callback_queued.connect(self._run_callback, Qt.ConnectionType.QueuedConnection)

    def post_callback(self, callback: Callback) -> None:
        with suppress(RuntimeError):  # the program is exiting
            self._callback_queued.emit(callback)

    def _run_callback(self, callback: Callback) -> None:
        callback()


_get_dispatcher = cache(_CallbackDispatcher)


def create_task_runner(owner: QObject) -> TaskRunner:
    """Return a runner that drops its results once `owner` has been deleted."""
    dispatcher = _get_dispatcher()
    return TaskRunner(lambda callback: dispatcher.post_callback(lambda: isValid(owner) and callback()))
