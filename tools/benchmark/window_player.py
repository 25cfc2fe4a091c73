"""Plays in the real window for the `window` benchmark, and prints the measurements as JSON."""

import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import psutil
from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from engine.actions import Play
from engine.bots import Level, normal
from engine.events import Dealt
from euchre_qt.session.config import PlayerSetup, SoloConfig
from euchre_qt.session.reports import Report
from euchre_qt.storage.settings import Settings, save_settings
from euchre_qt.ui.garbage_collection import start_garbage_collection_timer
from euchre_qt.ui.table.view import TableView
from euchre_qt.ui.window import MainWindow
from net.protocol.pace import Pace
from net.protocol.replies import Update
from net.protocol.requests import Start, StepAway
from net.protocol.room import Stage
from tools.drivers.table_view import has_prompt, submit_action

_SAMPLE_SECONDS = 16
_IDLE_SECONDS = 3
_GAME_COUNT = 50


def _run_event_loop(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def _wait_until(predicate: Callable[[], object]) -> None:
    while not predicate():
        _run_event_loop(0.05)


class TimedWindow(MainWindow):
    """Records when each frame has been painted and flushed to the screen."""

    table: TableView | None = None

    def __init__(self, setup: PlayerSetup) -> None:
        super().__init__(setup)
        self.times: dict[str, list[float]] = {"dealing": [], "playing": [], "clicks": []}
        self.latest_update: Update | None = None
        self.clicked_at: float | None = None
        self._previous_frame_time: float | None = None

    def handle_report(self, report: Report) -> None:
        if isinstance(report, Update):
            self.latest_update = report
            self.table = self.table or self.findChild(TableView)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.UpdateRequest and self.table and self.latest_update:
            now = 1000 * time.perf_counter()
            if self._previous_frame_time is not None:
                is_dealing = any(isinstance(game_event, Dealt) for game_event in self.latest_update.events)
                self.times["dealing" if is_dealing else "playing"].append(now - self._previous_frame_time)
            self._previous_frame_time = now if self.table.canvas.animator.is_busy else None
            if self.clicked_at is not None:
                self.times["clicks"].append(now - self.clicked_at)
                self.clicked_at = None
        return handled


def _play_timed_moves(window: TimedWindow, table: TableView) -> None:
    deadline = time.monotonic() + _SAMPLE_SECONDS
    while time.monotonic() < deadline:
        _wait_until(lambda: has_prompt(table))
        _run_event_loop(0.2)
        action = normal.choose_action(window.latest_update.own_view)
        window.clicked_at = 1000 * time.perf_counter() if isinstance(action, Play) else None
        submit_action(table, action)


def _measure_idle_cpu_percent(table: TableView) -> float:
    _wait_until(lambda: has_prompt(table))
    _run_event_loop(2)  # for the last bubble and sound to end
    start_cpu_time = time.process_time()
    _run_event_loop(_IDLE_SECONDS)
    return 100 * (time.process_time() - start_cpu_time) / _IDLE_SECONDS


def _measure_memory_per_game(window: TimedWindow) -> list[float]:
    """Return the resident megabytes after each game, with a bot playing the seat at the instant pace."""
    window.preferences.update_settings(pace=Pace.INSTANT)
    window.top_screen.send_request(StepAway(True))
    sizes = []
    for game in range(1, _GAME_COUNT + 1):
        _wait_until(lambda game=game: window.latest_update.room.game_count == game)
        assert window.latest_update.table.stage is Stage.OVER
        processes = (psutil.Process(), *psutil.Process().children(recursive=True))
        sizes.append(sum(process.memory_info().rss for process in processes) / 2**20)
        window.top_screen.send_request(Start())
    return sizes


def _run_benchmark(level: Level) -> dict[str, object]:
    data_dir = Path(os.environ["EUCHRE_QT_DATA_DIR"])
    save_settings(data_dir, Settings(player="Ann", pace=Pace.FAST))
    window = TimedWindow(PlayerSetup(data_dir, "Ann", Pace.FAST, interface="127.0.0.1"))
    window.resize(1920, 1080)
    window.show()
    window.show_start_screen()
    start_garbage_collection_timer(window)
    _run_event_loop(0.5)
    # For Normal, use the default levels, which include the default partner.
    window.start_session(
        SoloConfig() if level is Level.NORMAL else SoloConfig(levels=(level,) * 3), window.handle_report
    )
    _wait_until(lambda: window.findChild(TableView))
    table = window.findChild(TableView)
    window.table = table
    _play_timed_moves(window, table)
    measurements: dict[str, object] = {name: list(times) for name, times in window.times.items()}
    if level is Level.NORMAL:
        measurements |= {
            "idle": _measure_idle_cpu_percent(table),
            "megabytes": _measure_memory_per_game(window),
        }
    window.close_without_confirmation()
    return measurements


def main() -> None:
    app = QApplication([])
    print(json.dumps(_run_benchmark(Level(sys.argv[1]))))
    app.quit()
