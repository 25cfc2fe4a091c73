"""Rendering times, and whether the pixmap caches stay bounded while a window is resized."""

import statistics
from functools import partial

import psutil
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from engine.cards import build_deck
from euchre_qt.graphics.cards import render_card
from euchre_qt.graphics.felt import render_felt
from euchre_qt.graphics.style import DeckStyle, Felt
from tools.benchmark.metric import Metric
from tools.benchmark.timing import time_call_ms

DECK = build_deck(32, joker=True)


def _measure_memory_after_resizing(round_count: int) -> float:
    for width in [*range(170, 180)] * round_count:
        for card in DECK:
            render_card(card, width, 1, DeckStyle())
    return psutil.Process().memory_info().rss / 1e6


def measure_metrics() -> list[Metric]:
    _application = QApplication.instance() or QApplication(["benchmark", "-platform", "offscreen"])
    card_times = [time_call_ms(partial(render_card, card, 180, 1, DeckStyle())) for card in DECK]
    felt_time = time_call_ms(partial(render_felt, Felt.GREEN, QSize(3840, 2160), 1))
    baseline_megabytes = _measure_memory_after_resizing(2)
    return [
        Metric("first drawing of a card 180 px wide, median", statistics.median(card_times), "ms"),
        Metric("first drawing of a card 180 px wide, slowest", max(card_times), "ms"),
        Metric("painting the whole felt at 4K", felt_time, "ms"),
        Metric(
            "memory after drawing the deck at 100 changes of size",
            _measure_memory_after_resizing(8) / baseline_megabytes,
            "×",
            maximum=1.1,
            baseline=f"{baseline_megabytes:.0f} MB after 20",
        ),
    ]
