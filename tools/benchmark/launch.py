"""The time from process start to a painted, responsive start screen, against a bare PySide6 window."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from euchre_qt.storage.settings import Settings, save_settings
from tools.benchmark.metric import Metric
from tools.benchmark.virtual_screen import run_on_screen

_RUN_COUNT = 15

# Both programs stop at the same point: the first turn of the event loop after the window has painted.
_REPORT_FIRST_PAINT = """
import os
from PySide6.QtCore import QTimer

def report_first_paint(widget_type):
    paint = widget_type.paintEvent
    def paint_and_exit(self, event):
        QTimer.singleShot(0, lambda: os._exit(0))
        paint(self, event)
    widget_type.paintEvent = paint_and_exit
"""
_BARE_SCRIPT = """
from PySide6.QtWidgets import QApplication, QMainWindow, QPushButton

class Window(QMainWindow): ...

report_first_paint(Window)
app = QApplication([])
window = Window()
window.setCentralWidget(QPushButton("Play"))
window.resize(1180, 780)
window.show()
app.exec()
"""
_PRODUCT_SCRIPT = """
import gc
import euchre_qt.cli.start
from euchre_qt.cli.main import main

gc.disable()  # a real launch loads the screen later, when `run_window` has done this
from euchre_qt.ui.start.screen import StartScreen

report_first_paint(StartScreen)
main([])
"""


def _time_script(script: str) -> float:
    start_time = time.perf_counter()
    subprocess.run([sys.executable, "-c", _REPORT_FIRST_PAINT + script], check=True)
    return time.perf_counter() - start_time


def _print_best_times() -> None:
    pairs = [(_time_script(_PRODUCT_SCRIPT), _time_script(_BARE_SCRIPT)) for _ in range(_RUN_COUNT)]
    print([min(times) for times in zip(*pairs, strict=True)])


def measure_metrics() -> list[Metric]:
    with TemporaryDirectory() as directory:
        save_settings(Path(directory), Settings(player="Ann"))
        # Cache the bytecode, as an installed program does.
        bytecode_environment = {"PYTHONPYCACHEPREFIX": directory, "PYTHONDONTWRITEBYTECODE": ""}
        product_seconds, bare_seconds = run_on_screen(
            directory, "-m", "tools.benchmark.launch", **bytecode_environment
        )
    baseline = f"{product_seconds * 1000:.0f} ms against {bare_seconds * 1000:.0f} ms, best of {_RUN_COUNT}"
    return [
        Metric(
            "launch to a usable start screen",
            product_seconds / bare_seconds,
            "× bare window",
            1.75,
            baseline=baseline,
        )
    ]


if __name__ == "__main__":
    _print_best_times()
