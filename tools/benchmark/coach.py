"""Hint latency and review time in the real window at 1920 by 1080."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from engine.bots import easy, normal
from engine.bots.hard import search
from engine.coach.review import review_game
from engine.record import Record
from euchre_qt.presenter.analysis.opened_game import OpenedGame
from euchre_qt.presenter.view_models.display import Prompt
from euchre_qt.session.config import PlayerSetup, SoloConfig
from euchre_qt.storage.settings import Coaching
from euchre_qt.ui.window import MainWindow
from net.protocol.pace import Pace
from net.protocol.requests import Act, Start
from tools.benchmark.metric import Metric
from tools.benchmark.timing import build_frame_gap_metric
from tools.benchmark.window_driver import FRAME_MS, open_application, open_full_hd_window, run_for, run_until
from tools.drivers.games import play_game

_GAME_COUNT = 3
_HINT_COUNT = 15


def _play_beginner_game(seed: int) -> Record:
    """Return a game of Easy's, which is slowest to review: each suspected mistake is searched again."""
    return play_game(seed, bot=lambda view: (normal if view.seat else easy).choose_action(view))[0]


def _time_hints(window: MainWindow, coaching: Coaching, hint_count: int) -> list[float]:
    """Return the milliseconds from pressing Hint until it is painted, one second into each solo turn."""
    window.preferences.update_settings(coaching=coaching)
    window.start_session(SoloConfig())
    session = window.top_screen
    durations = []

    def get_prompt() -> Prompt | None:
        page = session.presenter.display.table
        if page and page.panel:
            session.send_request(Start())
        return page and page.prompt

    while len(durations) < hint_count:
        run_until(get_prompt, 5)
        prompt_id = get_prompt().id
        if len(session.latest_update.own_view.legal_actions) > 1:
            run_for(1, 20)
            start_time = time.perf_counter()
            next(
                tool
                for tool in session.current_view.tool_bar.tools.visible_widgets
                if tool.control.id == "hint"
            ).click()
            while not session.current_view.hint.hint.explanation:
                run_until(lambda: True, 1)
            QApplication.processEvents()
            window.repaint()
            durations.append(1000 * (time.perf_counter() - start_time))
        session.send_request(
            Act(session.latest_update.turn, normal.choose_action(session.latest_update.own_view))
        )
        run_until(lambda prompt_id=prompt_id: not get_prompt() or get_prompt().id != prompt_id, 5)
    window.top_screen.back.emit()
    return durations


def _time_review(window: MainWindow, record: Record) -> tuple[float, list[float]]:
    start_time = time.perf_counter()
    window.show_review(OpenedGame(record, 0))
    window.repaint()
    reviewer = window.top_screen.presenter.review_queue
    gaps = run_until(lambda: not reviewer.is_busy, FRAME_MS)
    seconds = time.perf_counter() - start_time
    window.top_screen.back.emit()
    return seconds, gaps


def _build_hint_metric(label: str, hint_times: list[float], maximum: float) -> Metric:
    summary = f"{len(hint_times)} hints, median {median(hint_times):.0f} ms"
    return Metric(f"{label}, slowest", max(hint_times), "ms", maximum, baseline=summary)


def _measure_false_positives() -> Metric:
    """Return the share of Hard's moves judged mistakes. It is an upper bound, as some are real mistakes."""
    games = [play_game(seed, bot=search.choose)[0] for seed in range(_GAME_COUNT)]
    is_mistake = [verdict.loss > 0 for game in games for verdict in review_game(game)]
    share = 100 * sum(is_mistake) / len(is_mistake)
    counts = f"{sum(is_mistake)} of {len(is_mistake)}"
    return Metric("Hard's own decisions that the review calls mistakes", share, "%", baseline=counts)


def measure_metrics() -> list[Metric]:
    games = [_play_beginner_game(seed) for seed in range(_GAME_COUNT)]
    with (
        open_application(),
        TemporaryDirectory() as directory,
        open_full_hd_window(
            PlayerSetup(Path(directory), "Ann", Pace.INSTANT, interface="127.0.0.1")
        ) as window,
    ):
        first, *hints = _time_hints(window, Coaching.OFF, _HINT_COUNT + 1)
        coached = _time_hints(window, Coaching.MISTAKES, _HINT_COUNT)
        reviews = [_time_review(window, game) for game in games]
    seconds = [duration for duration, _ in reviews]
    gaps = [gap for _, review_gaps in reviews for gap in review_gaps]
    return [
        _build_hint_metric("a hint", hints, maximum=400),
        _build_hint_metric("a hint with coaching on", coached, maximum=50),
        Metric("the first hint, which also starts the search process", first, "ms"),
        Metric(
            "one player's whole game reviewed, slowest",
            max(seconds),
            "s",
            maximum=5,
            baseline=f"{_GAME_COUNT} games of Easy's, median {median(seconds):.1f} s",
        ),
        build_frame_gap_metric("gap between frames during a review", gaps, maximum=2 * FRAME_MS),
        _measure_false_positives(),
    ]
