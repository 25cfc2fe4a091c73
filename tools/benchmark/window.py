"""The whole window at 1920 by 1080, playing solo with software rendering, beside a bare PySide6 window.

The time to launch is in `launch`.
"""

from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from tools.benchmark.metric import Metric
from tools.benchmark.timing import build_frame_gap_metric
from tools.benchmark.virtual_screen import run_on_screen

_FRAME_GAP_MS = 20
_BARE_SCRIPT = """
import psutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QPushButton

app = QApplication([])
window = QMainWindow()
window.setCentralWidget(QPushButton("Play"))
window.resize(1920, 1080)
window.show()
QTimer.singleShot(500, app.quit)
app.exec()
print(psutil.Process().memory_info().rss / 2**20)
"""


# Not run as a module, which the Hard bot's process would then import too.
_PLAYER_SCRIPT = "from tools.benchmark.window_player import main; main()"


def _run_script(*arguments: str) -> Any:
    with TemporaryDirectory() as directory:
        return run_on_screen(directory, *arguments, PYTHONFAULTHANDLER="1")


def measure_metrics() -> list[Metric]:
    bare_megabytes = _run_script("-c", _BARE_SCRIPT)
    normal, hard = (_run_script("-c", _PLAYER_SCRIPT, level) for level in ("normal", "hard"))
    megabytes = normal["megabytes"]
    clicks = normal["clicks"] + hard["clicks"]
    warm_up_count = len(megabytes) // 10  # by then every card and picture has been seen
    return [
        Metric(
            "memory after a whole solo game",
            megabytes[0] / bare_megabytes,
            "× bare window",
            2.5,
            baseline=f"{megabytes[0]:.0f} MB against {bare_megabytes:.0f} MB",
        ),
        Metric(
            f"memory after {len(megabytes)} games",
            megabytes[-1] / megabytes[warm_up_count - 1],
            f"× that after {warm_up_count}",
            1.05,
            baseline=f"{megabytes[-1]:.0f} MB against {megabytes[warm_up_count - 1]:.0f} MB",
        ),
        build_frame_gap_metric(
            "gap between frames, dealing", normal["dealing"] + hard["dealing"], _FRAME_GAP_MS
        ),
        build_frame_gap_metric(
            "gap between frames, while Normal bots think", normal["playing"], _FRAME_GAP_MS
        ),
        build_frame_gap_metric("gap between frames, while Hard bots think", hard["playing"], _FRAME_GAP_MS),
        Metric(
            "click to the first moved frame, slowest",
            max(clicks),
            "ms",
            20,
            baseline=f"{len(clicks)} clicks, median {median(clicks):.1f} ms",
        ),
        Metric("CPU while waiting for the player", normal["idle"], "%", 1),
    ]
