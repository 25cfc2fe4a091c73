"""One-off effects, as plain data. The display, in contrast, describes the current state."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.cards import Card


class Sound(StrEnum):
    """Each is `resources/sounds/<name>.wav`."""

    SHUFFLE = auto()
    DEAL = auto()
    PLAY = auto()
    SWEEP = auto()
    CALL = auto()
    YOUR_TURN = auto()
    REFUSED = auto()
    SCORE = auto()
    EUCHRE = auto()
    MARCH = auto()
    WIN = auto()
    LOSE = auto()
    CHAT = auto()
    TICK = auto()
    NUDGE = auto()


@dataclass(frozen=True)
class Announce:
    """Text for a screen reader to announce."""

    text: str


@dataclass(frozen=True)
class ShakeCard:
    """The player pressed `card`, and it was rejected."""

    card: Card


@dataclass(frozen=True)
class Celebrate:
    ours: bool  # which side's colour
    seconds: float


@dataclass(frozen=True)
class RequestAttention:
    """The player's turn has started. A window in the background flashes and chimes."""


Cue = Sound | Announce | ShakeCard | Celebrate | RequestAttention
