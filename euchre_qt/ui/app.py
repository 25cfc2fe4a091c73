"""The GUI entry point. Qt is imported only after `check_qt` has verified that it can load."""

import gc
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from euchre_qt.session.config import PlayerSetup, SessionConfig
from euchre_qt.ui.qt_check import check_qt

if sys.platform == "darwin":
    import appnope

if TYPE_CHECKING:
    from euchre_qt.session.reports import Report
    from euchre_qt.ui.window import MainWindow


def run_window(
    setup: PlayerSetup,
    config: SessionConfig | None = None,
    should_close: Callable[["Report"], bool] | None = None,
    open_initial_screen: Callable[["MainWindow"], None] | None = None,
) -> int:
    """Open the start screen, a session for `config`, or `open_initial_screen`; return the exit status.

    `should_close` receives every report of that session, and closes the window by returning True.
    If it is given, the end of the session raises EuchreError instead of showing a dialog.
    """
    check_qt()
    if sys.platform == "darwin":
        # App Nap delays a hidden window's timers by seconds, which peers would see as a lost connection.
        appnope.nope()
    gc.disable()  # loading Qt and the first screen makes many objects and no garbage
    from euchre_qt.ui.event_loop import run_event_loop  # noqa: PLC0415

    return run_event_loop(setup, config, should_close, open_initial_screen)
