"""Timing of single calls, and statistics over many timings."""

import time
from collections.abc import Callable, Sequence
from statistics import median, quantiles

from tools.benchmark.metric import Metric


def time_call_ms(function: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start_time = clock()
    function()
    return 1000 * (clock() - start_time)


def compute_percentile(values: Sequence[float], percent: int) -> float:
    return quantiles(values, n=100)[percent - 1]


def build_frame_gap_metric(label: str, gaps: Sequence[float], maximum: float) -> Metric:
    summary = f"{len(gaps)} frames, median {median(gaps):.1f} ms, longest {max(gaps):.1f} ms"
    return Metric(f"{label}, p99", compute_percentile(gaps, 99), "ms", maximum, baseline=summary)
