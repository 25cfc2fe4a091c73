"""The bots' playing strength, by `euchre-qt arena`. At full size it takes hours.

EUCHRE_QT_REFERENCE is the command of the external reference bot; without it those matches are skipped.
EUCHRE_QT_SHARE, such as 0.01, plays only that fraction of each match.
"""

import json
import os
import secrets
import subprocess
import sys

from engine.rules import OPTIONS, STANDARD
from tools.benchmark.metric import Metric

HOUSE_RULES = [
    f"{name}={text}"
    for name, option in OPTIONS.items()
    for text, value in option.values.items()
    if name not in ("target", "deals") and value != getattr(STANDARD, name)
]


def _run_match(
    label: str, arguments: list[str], pair_count: int, minimum: float | None, maximum: float | None = None
) -> Metric:
    pair_count = max(2, round(pair_count * float(os.environ.get("EUCHRE_QT_SHARE", "1"))))
    seed = secrets.randbelow(1_000_000)
    command = [
        sys.executable,
        "-m",
        "euchre_qt",
        "arena",
        *arguments,
        f"--pairs={pair_count}",
        f"--seed={seed}",
    ]
    result = json.loads(subprocess.check_output([*command, "--json"]))
    unit = "of games" if result["mode"] == "games" else "points a hand"
    baseline = f"± {result['se']:.3f}, {pair_count} pairs, seed {seed}"
    return Metric(label, result["mean"], unit, maximum, minimum, baseline)


def measure_metrics() -> list[Metric]:
    metrics = [
        _run_match("Easy against Normal", ["easy", "normal"], 10_000, -0.5, -0.25),
        _run_match("Steady against Normal", ["steady", "normal"], 10_000, 0.05),
        _run_match("The same, in games to 10", ["steady", "normal", "--mode=games"], 500, 0.55),
        _run_match("Hard against Normal", ["hard", "normal"], 10_000, 0.1),
    ]
    for rule in HOUSE_RULES:
        metrics.append(
            _run_match(f"Hard against Normal, {rule}", ["hard", "normal", f"--rule={rule}"], 1000, 0.1)
        )
    if reference := os.environ.get("EUCHRE_QT_REFERENCE"):
        seat_option = "--mode=seat"
        metrics += [
            _run_match("Normal against the reference bot", ["normal", reference], 10_000, -0.18),
            _run_match("Steady against the reference bot", ["steady", reference], 10_000, -0.03),
            _run_match("Hard against the reference bot", ["hard", reference], 10_000, 0.03),
            _run_match("The same, in games to 10", ["hard", reference, "--mode=games"], 500, 0.53),
            _run_match("Hard among three reference bots", ["hard", reference, seat_option], 4000, 0),
            _run_match("Hard among three Normals", ["hard", "normal", seat_option], 4000, None),
            _run_match(
                "The reference bot among three Normals", [reference, "normal", seat_option], 4000, None
            ),
        ]
    return metrics
