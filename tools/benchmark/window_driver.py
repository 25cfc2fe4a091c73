"""Opens the real window, and runs its event loop while waiting for conditions."""

import multiprocessing
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from euchre_qt.session.config import PlayerSetup
from euchre_qt.ui.window import MainWindow

FRAME_MS = 16


@contextmanager
def open_application() -> Iterator[QApplication]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    yield QApplication.instance() or QApplication([])
    for worker in multiprocessing.active_children():  # or a runner that is itself a child waits for it
        worker.terminate()


@contextmanager
def open_full_hd_window(setup: PlayerSetup) -> Iterator[MainWindow]:
    window = MainWindow(setup)
    window.resize(1920, 1080)
    window.show()
    QApplication.processEvents()
    yield window
    window.close_without_confirmation()


def run_until(predicate: Callable[[], object], interval_ms: int) -> list[float]:
    """Run the event loop until `predicate` holds, and return the gaps between polls in milliseconds."""
    loop = QEventLoop()
    times = [1000 * time.perf_counter()]

    def check_predicate() -> None:
        times.append(1000 * time.perf_counter())
        if predicate():
            loop.quit()

    timer = QTimer(interval=interval_ms, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(check_predicate)
    timer.start()
    loop.exec()
    timer.stop()
    return [later - earlier for earlier, later in pairwise(times)]


def run_for(seconds: float, interval_ms: int) -> list[float]:
    end = time.perf_counter() + seconds
    return run_until(lambda: time.perf_counter() > end, interval_ms)
