"""The rating and the drills in the real window at 1920 by 1080, with 10,000 games stored."""

import time
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from engine.bots import Level, easy
from engine.bots.levels import choose_action
from euchre_qt.session.config import PlayerSetup, SoloConfig
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.ratings import count_unrated_games
from euchre_qt.ui.practice.context import create_home_presenter
from euchre_qt.ui.widgets import Button
from euchre_qt.ui.window import MainWindow
from net.protocol.pace import Pace
from net.protocol.replies import Update
from net.protocol.requests import Start
from net.protocol.room import Stage
from tools.benchmark.book import GAME_COUNT, populate_history
from tools.benchmark.metric import Metric
from tools.benchmark.timing import build_frame_gap_metric
from tools.benchmark.window_driver import FRAME_MS, open_application, open_full_hd_window, run_for, run_until
from tools.drivers.games import play_game
from tools.drivers.presenter import iter_controls_for_action

_SOLO_GAME_COUNT = 4
_DISTINCT_GAME_COUNT = 100
_DRILL_COUNT = 12
_SAMPLE_SECONDS = 10  # of rating, on each of its two screens


def _open_window(directory: str, autoplay: Level | None = None) -> AbstractContextManager[MainWindow]:
    return open_full_hd_window(PlayerSetup(Path(directory), "Ann", Pace.INSTANT, "127.0.0.1", autoplay))


def _time_button_press(window: MainWindow, name: str) -> float:
    """Click the button `name`, and return the milliseconds until the result is painted."""
    button = next(
        candidate
        for candidate in window.top_screen.findChildren(Button)
        if name in (candidate.accessibleName(), candidate.text())
    )
    start_time = time.perf_counter()
    button.click()
    QApplication.processEvents()
    window.repaint()
    return 1000 * (time.perf_counter() - start_time)


def _time_post_game_ratings(window: MainWindow) -> list[float]:
    """Return the seconds from each game's last card until its rating shows. No bot preloads the weights."""
    end_times: dict[str, float] = {}

    def handle_report(report: object) -> None:
        if isinstance(report, Update) and report.table.stage is Stage.OVER:
            end_times.setdefault(report.table.game_id, time.perf_counter())

    def is_rated() -> object:
        page = session.presenter.display.table
        return len(end_times) > len(durations) and page.panel and page.panel.bullets

    window.start_session(SoloConfig(levels=(Level.NORMAL,) * 3), handle_report)
    session = window.top_screen
    durations = []
    for _ in range(_SOLO_GAME_COUNT):
        run_until(is_rated, 2)
        window.repaint()
        durations.append(time.perf_counter() - max(end_times.values()))
        session.send_request(Start())
    return durations


def _populate_history_with_copies(data_dir: Path) -> None:
    """Store copies of the games in round-robin order, so that no batch rates one game twice."""
    records = [
        play_game(seed, bot=partial(choose_action, Level.EASY))[0] for seed in range(_DISTINCT_GAME_COUNT)
    ]
    populate_history(data_dir, records, len(records))
    with open_transaction(data_dir) as db:
        other_columns = ", ".join(
            name for (name,) in db.execute("SELECT name FROM pragma_table_info('games') WHERE cid > 1")
        )
        for id_offset in range(len(records), GAME_COUNT, len(records)):
            parameters = (id_offset, len(records))
            db.execute(
                f"INSERT INTO games SELECT id + ?, random(), {other_columns} FROM games WHERE id <= ?",
                parameters,
            )
            db.execute("INSERT INTO records SELECT game + ?, record FROM records WHERE game <= ?", parameters)
            db.execute(
                "INSERT INTO game_players "
                "SELECT game + ?, person_id, seat, hands, is_credited FROM game_players WHERE game <= ?",
                parameters,
            )


def _measure_backfill(window: MainWindow) -> list[Metric]:
    data_dir = window.setup.data_dir
    gaps = []
    window.open_screen(create_home_presenter(window))
    start_time = time.perf_counter()
    for button_name in ("See Your rating", "Stop"):
        window.repaint()
        gaps += run_for(_SAMPLE_SECONDS, FRAME_MS)
        _time_button_press(window, button_name)
    stop_time = time.perf_counter()
    run_until(lambda: not window.top_screen.presenter.backfill.is_busy, 2)
    stop_duration = time.perf_counter() - stop_time
    rate = (GAME_COUNT - count_unrated_games(data_dir)) / (stop_time - start_time)
    window.top_screen.back.emit()
    return [
        Metric(
            "stored games rated",
            rate,
            "a second",
            baseline=f"{GAME_COUNT:,} would take {GAME_COUNT / rate:.0f} s",
        ),
        build_frame_gap_metric("gap between frames meanwhile", gaps, maximum=2 * FRAME_MS),
        Metric("from Stop until the last batch is in", 1000 * stop_duration, "ms"),
    ]


def _time_drills(window: MainWindow) -> tuple[list[float], list[float]]:
    """Return the milliseconds to open each drill, and from each answer to its verdict."""
    open_times = [_time_button_press(window, "Start the drills")]
    verdict_times = []
    screen = window.top_screen
    for _ in range(_DRILL_COUNT):
        run_for(1, 20)
        start_time = time.perf_counter()
        for control in iter_controls_for_action(
            easy.choose_action(screen.presenter.puzzle.view), lambda: screen.table.page
        ):
            screen.table.pressed.emit(control.id, None)
        run_until(lambda: screen.next_button.isVisible(), 2)
        verdict_times.append(1000 * (time.perf_counter() - start_time))
        open_times.append(_time_button_press(window, "Next puzzle"))
    screen.back.emit()
    return open_times, verdict_times


def _build_drill_metrics(label: str, open_times: list[float], verdict_times: list[float]) -> list[Metric]:
    baseline = f"the first {open_times[0]:.0f} ms, median {median(open_times):.0f} ms"
    return [
        Metric(f"a drill opens {label}, slowest", max(open_times), "ms", 200, baseline=baseline),
        Metric(
            "its verdict, slowest",
            max(verdict_times),
            "ms",
            baseline=f"median {median(verdict_times):.0f} ms",
        ),
    ]


def measure_metrics() -> list[Metric]:
    with open_application():
        with TemporaryDirectory() as empty_directory, _open_window(empty_directory) as window:
            window.open_screen(create_home_presenter(window))
            metrics = _build_drill_metrics("with no history", *_time_drills(window))
        with TemporaryDirectory() as solo_directory, _open_window(solo_directory, Level.NORMAL) as window:
            first, *later = _time_post_game_ratings(window)
        with TemporaryDirectory() as full_directory:
            _populate_history_with_copies(Path(full_directory))
            with _open_window(full_directory) as window:
                metrics += _measure_backfill(window)
                metrics += _build_drill_metrics("from one's own games", *_time_drills(window))
    baseline = f"the first, which loads the network; then {1000 * max(later):.0f} ms"
    return [Metric("a game is rated after its end", first, "s", maximum=0.5, baseline=baseline), *metrics]
