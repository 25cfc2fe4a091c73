"""The time to open the history with 10,000 stored games, and the cost of saving a game."""

import statistics
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from engine.bots import Level
from engine.bots.levels import choose_action
from engine.egn import read_egn, write_egn
from engine.record import Participation, Player, Record
from euchre_qt.presenter.history.screen import HistoryTab
from euchre_qt.session.config import PlayerSetup
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.games import save_game
from euchre_qt.ui.history.context import create_history_presenter
from euchre_qt.ui.theme import apply_theme
from tools.benchmark.metric import Metric
from tools.benchmark.timing import compute_percentile, time_call_ms
from tools.benchmark.window_driver import open_application, open_full_hd_window
from tools.drivers.games import play_game
from tools.drivers.stored_data import store_evening

GAME_COUNT = 10_000
GAMES_PER_EVENING = 8
PLAYERS = [Player(name, Level.NORMAL) for name in ("Mabel", "Otto", "June")]
PLAYERS += [Player(name) for name in ("Gran", "Priya", "Tom", "Zoë")]


def _add_participations(record: Record) -> Record:
    """Return `record` as if each person had played every hand. Their names serve as their ids."""
    hand_indices = tuple(range(len(record.deals)))
    participations = tuple(
        Participation(player.name, player.name, seat, hand_indices)
        for seat, player in enumerate(record.players)
        if player.bot is None
    )
    return replace(record, participations=participations)


def populate_history(data_dir: Path, records: list[Record], game_count: int) -> None:
    """Store `game_count` games by repeating `records` with random players."""
    rng = Random(1)
    with open_transaction(data_dir) as db:
        for index in range(game_count):
            seat = rng.randrange(4)
            players = rng.sample(PLAYERS, 3)
            players.insert(seat, Player("Sam"))
            record = replace(records[index * len(records) // game_count], players=tuple(players))
            save_game(db, f"game {index}", seat, _add_participations(record), "Sam")
    names = [player.name for player in PLAYERS] + ["Sam", "Ann", "Bea"]
    for index in range(game_count // GAMES_PER_EVENING):
        store_evening(data_dir, str(index), *(rng.sample(names, 4) for _ in range(GAMES_PER_EVENING)))


def _time_page_openings(data_dir: Path) -> tuple[float, ...]:
    """Return the milliseconds to open and paint History, then Statistics, then Family."""

    def open_history() -> None:
        window.open_screen(create_history_presenter(window))
        QApplication.processEvents()

    def show_page(page: HistoryTab) -> None:
        window.top_screen.select_tab(page)
        QApplication.processEvents()
        window.top_screen.repaint()

    with open_full_hd_window(PlayerSetup(data_dir, "Sam")) as window:
        history_time = time_call_ms(open_history)
        return history_time, *(
            time_call_ms(partial(show_page, page)) for page in (HistoryTab.STATISTICS, HistoryTab.FAMILY)
        )


def _time_saves(data_dir: Path, records: list[Record]) -> list[float]:
    with open_transaction(data_dir) as db:
        return [
            time_call_ms(
                partial(save_game, db, f"live {index}", 0, replace(record, deals=record.deals[:hand_count]))
            )
            for index, record in enumerate(records)
            for hand_count in range(len(record.deals) + 1)
        ]


def measure_metrics() -> list[Metric]:
    records = [play_game(seed, bot=partial(choose_action, Level.NORMAL))[0] for seed in range(40)]
    with (
        open_application() as app,
        TemporaryDirectory() as small_directory,
        TemporaryDirectory() as large_directory,
    ):
        apply_theme(app)
        populate_history(Path(small_directory), records[:10], 10)
        populate_history(Path(large_directory), records, GAME_COUNT)
        runs = [_time_page_openings(Path(large_directory)) for _ in range(5)]
        baseline_times = _time_page_openings(Path(small_directory))
        save_times = _time_saves(Path(large_directory), records)
    metrics = [
        Metric(
            f"{page} opens with {GAME_COUNT:,} games, slowest of 5",
            max(times),
            "ms",
            maximum=200,
            baseline=f"{baseline_time:.0f} ms with 10",
        )
        for page, times, baseline_time in zip(
            ("history", "statistics", "family"), zip(*runs, strict=True), baseline_times, strict=True
        )
    ]
    read_time = statistics.median(
        time_call_ms(partial(read_egn, write_egn(record).encode())) for record in records[:10]
    )
    return [
        *metrics,
        Metric("keeping a scored hand, before the commit, p99", compute_percentile(save_times, 99), "ms"),
        Metric("reading one game's .egn file, median", read_time, "ms"),
    ]
