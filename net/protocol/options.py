"""Table options: the rules, the clock, hints, rotation and shortcuts."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.bots import Level
from engine.errors import RuleError
from engine.rules import STANDARD, Rules
from net.protocol.limits import CLOCK_SECONDS

Levels = tuple[Level | None, Level | None, Level | None]  # left, partner, right; None until one is chosen
DEFAULT_LEVELS: Levels = (None, None, None)


class RotationMode(StrEnum):
    """Who plays next when more than four want to."""

    ROTATE = "rotate"
    WINNERS_STAY = "winners_stay"
    BY_HAND = "by_hand"


@dataclass(frozen=True, slots=True)
class Shortcuts:
    """Ways in which the table spares its players clicks that decide nothing."""

    last_trick: bool = True
    claim: bool = True
    run_out: bool = True  # once the hand's points cannot change
    skip: bool = True  # solo: a hand that you sit out


@dataclass(frozen=True, slots=True)
class TableOptions:
    rules: Rules = STANDARD
    clock: int | None = None  # seconds a turn
    hints: bool = False  # solo always allows them
    turns: RotationMode = RotationMode.ROTATE
    shortcuts: Shortcuts = field(default_factory=Shortcuts)

    def __post_init__(self) -> None:
        if self.clock is not None and self.clock not in CLOCK_SECONDS:
            raise RuleError(f"The clock must be off, or 1 to {CLOCK_SECONDS[-1]} seconds.")
