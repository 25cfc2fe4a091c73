"""Measure every metric that has a target, and print a table: python -m tools.benchmark [AREA ...]"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tools.benchmark.metric import Metric, measure_area

AREAS = (
    "launch",
    "window",
    "clicks",
    "art",
    "network",
    "phones",
    "bots",
    "coach",
    "book",
    "practice",
)
OPTIONAL_AREAS = ("download", "strength", "steady", "rating", "par")


def _format_number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"


def _format_row(metric: Metric) -> str:
    limits = (("≥", metric.minimum), ("≤", metric.maximum))
    target = ", ".join(f"{sign} {_format_number(limit)}" for sign, limit in limits if limit is not None)
    verdict = "" if metric.meets_target else " **missed**"
    measured = f"{_format_number(metric.value)} {metric.unit}{verdict}"
    return f"| {metric.label} | {measured} | {target} | {metric.baseline} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS + OPTIONAL_AREAS))
    areas = parser.parse_args().areas or AREAS
    if unknown := set(areas) - set(AREAS + OPTIONAL_AREAS):
        parser.error(f"no area {unknown.pop()!r}; the areas are {', '.join(AREAS + OPTIONAL_AREAS)}")
    os.environ["EUCHRE_QT_INTERFACE"] = "127.0.0.1"
    print("| what | measured | target | beside |\n| --- | --- | --- | --- |")
    for area in areas:
        # A process each, so that no area is measured with another's imports and caches.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print("\n".join(map(_format_row, pool.submit(measure_area, area).result())), flush=True)


if __name__ == "__main__":
    main()
