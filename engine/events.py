"""Events emitted by state transitions. Every event is public: none identifies a hidden card."""

from dataclasses import dataclass

from engine.board import Result
from engine.cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Dealt:
    dealer: int
    upcard: Card


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int


@dataclass(frozen=True, slots=True)
class TurnedDown:
    """The upcard was turned down after four passes."""


@dataclass(frozen=True, slots=True)
class Swapped:
    seat: int


@dataclass(frozen=True, slots=True)
class NamedBlind:
    seat: int
    suit: Suit


@dataclass(frozen=True, slots=True)
class Called:
    seat: int
    suit: Suit
    alone: bool


@dataclass(frozen=True, slots=True)
class PickedUp:
    seat: int


@dataclass(frozen=True, slots=True)
class Discarded:
    seat: int


@dataclass(frozen=True, slots=True)
class DefenceChosen:
    seat: int
    alone: bool


@dataclass(frozen=True, slots=True)
class Gave:
    """`seat` gave a card to its partner."""

    seat: int


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class TrickWon:
    seat: int


@dataclass(frozen=True, slots=True)
class HandScored:
    result: Result


@dataclass(frozen=True, slots=True)
class ThrownIn:
    """The hand was thrown in after eight passes."""


@dataclass(frozen=True, slots=True)
class GameWon:
    side: int


Event = (
    Dealt
    | Passed
    | TurnedDown
    | Swapped
    | NamedBlind
    | Called
    | PickedUp
    | Discarded
    | DefenceChosen
    | Gave
    | Played
    | TrickWon
    | HandScored
    | ThrownIn
    | GameWon
)
