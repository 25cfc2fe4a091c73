"""Rejects the second press of a double click or tap when it hits a control that the first could not have."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PointerPress:
    """A click or tap, as the window or the page reports it.

    A target is an opaque string that identifies a control by its id, label and bounds, so it differs once
    that control is replaced or moved. `earlier_targets` has one entry for each earlier press at about the
    same point within the double-click interval: the targets that were then reachable around that point.
    """

    target: str
    earlier_targets: tuple[tuple[str, ...], ...] = ()

    @property
    def is_misdirected(self) -> bool:
        """Whether `target` appeared or moved after an earlier press. Any other press counts at once."""
        return any(self.target not in targets for targets in self.earlier_targets)
