"""One row of the benchmark's table."""

from dataclasses import dataclass
from importlib import import_module


@dataclass(frozen=True)
class Metric:
    label: str
    value: float
    unit: str
    maximum: float | None = None
    minimum: float | None = None
    baseline: str = ""  # the comparison value, measured in the same run

    @property
    def meets_target(self) -> bool:
        return (self.maximum is None or self.value <= self.maximum) and (
            self.minimum is None or self.value >= self.minimum
        )


def measure_area(area: str) -> list[Metric]:
    return list(import_module(f"tools.benchmark.{area}").measure_metrics())
