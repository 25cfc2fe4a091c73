"""Runs the main window in Qt's event loop."""

import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QSocketNotifier, QTimer

from engine.errors import EuchreError
from euchre_qt.session.config import PlayerSetup, SessionConfig
from euchre_qt.ui.garbage_collection import start_garbage_collection_timer
from euchre_qt.ui.window import Application, MainWindow, start_application

if TYPE_CHECKING:
    from euchre_qt.session.reports import Report

_INTERRUPTED_EXIT_STATUS = 130


def run_event_loop(
    setup: PlayerSetup,
    config: SessionConfig | None,
    should_close: Callable[["Report"], bool] | None,
    open_initial_screen: Callable[[MainWindow], None] | None,
) -> int:
    """Return the exit status once the window closes. `app.run_window` describes the parameters."""
    app = Application.instance() or start_application()
    window = MainWindow(setup, use_stored_pace=config is None)
    outcome: int | EuchreError = 0

    def finish_run(result: int | EuchreError) -> None:
        nonlocal outcome
        outcome = result
        window.close_without_confirmation()

    def on_report(report: "Report") -> None:
        # The start screen needs neither module.
        from euchre_qt.presenter.text.notifications import format_ending  # noqa: PLC0415
        from net.protocol.replies import Ended  # noqa: PLC0415

        if should_close and should_close(report):
            finish_run(0)
        elif should_close and isinstance(report, Ended):
            finish_run(EuchreError(format_ending(report)))

    with (
        _redirect_exceptions(window.show_crash),
        _redirect_sigint(lambda: finish_run(_INTERRUPTED_EXIT_STATUS)),
    ):
        window.closed.connect(app.exit)
        window.show()
        if open_initial_screen:
            open_initial_screen(window)
        elif config is None:
            window.show_start_screen()
        else:
            window.start_session(config, on_report)
        start_garbage_collection_timer(window)
        app.exec()
    if isinstance(outcome, EuchreError):
        raise outcome
    return outcome


@contextmanager
def _redirect_exceptions(handler: Callable[[BaseException], None]) -> Iterator[None]:
    """Send `handler` the errors of slots and event handlers, which PySide passes to `sys.excepthook`."""
    previous_hook = sys.excepthook
    sys.excepthook = lambda error_type, error, traceback: handler(error)
    try:
        yield
    finally:
        sys.excepthook = previous_hook


@contextmanager
def _redirect_sigint(handler: Callable[[], None]) -> Iterator[None]:
    """Call `handler` on SIGINT. A wakeup socket runs Python from Qt's event loop, without polling."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(64))
        previous_wakeup_fd = signal.set_wakeup_fd(writer.fileno())
        previous_handler = signal.signal(
            signal.SIGINT, lambda signal_number, frame: QTimer.singleShot(0, handler)
        )
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous_handler)
            signal.set_wakeup_fd(previous_wakeup_fd)
            notifier.setEnabled(False)
