"""The placeholder for a page that has no data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EmptyState:
    heading: str
    text: str
