"""Whether the daily deals' par is the same under other processors' floating-point arithmetic."""

import json
import os
import subprocess
import sys
from datetime import date, timedelta

from engine.practice.daily import compute_par_line, generate_daily_deals, get_player_points
from tools.benchmark.metric import Metric

DAY_COUNT = 25
_NEWER_THAN_SSE4 = "X86_V3 X86_V4 AVX512_ICL AVX512_SPR"
# The OpenBLAS kernel, and the CPU features to disable in numpy's own loops.
PROCESSORS = {
    "an AVX processor": ("Sandybridge", _NEWER_THAN_SSE4),
    "an SSE4 processor": ("Nehalem", _NEWER_THAN_SSE4),
}


def _compute_par_lines() -> list[tuple[int, str]]:
    days = (date(2027, 1, 1) + timedelta(offset) for offset in range(DAY_COUNT))
    lines = (compute_par_line(deal) for day in days for deal in generate_daily_deals(day))
    return [(get_player_points(line), ",".join(map(str, line.actions))) for line in lines]


def _compute_par_lines_with_kernel(kernel: str, disabled_features: str) -> list[tuple[int, str]]:
    environment = os.environ | {"OPENBLAS_CORETYPE": kernel, "NPY_DISABLE_CPU_FEATURES": disabled_features}
    result = subprocess.run(
        [sys.executable, "-m", __name__], env=environment, capture_output=True, check=True
    )
    return [(points, moves) for points, moves in json.loads(result.stdout)]


def measure_metrics() -> list[Metric]:
    native_lines = _compute_par_lines()
    metrics = []
    for name, arithmetic in PROCESSORS.items():
        pairs = list(zip(native_lines, _compute_par_lines_with_kernel(*arithmetic), strict=True))
        different_count = sum(native != emulated for native, emulated in pairs)
        metrics.append(
            Metric(
                f"deals whose par differs with the arithmetic of {name}",
                sum(native[0] != emulated[0] for native, emulated in pairs),
                f"of {len(pairs)}",
                baseline=f"{different_count} with any different move",
            )
        )
    return metrics


if __name__ == "__main__":
    print(json.dumps(_compute_par_lines()))
