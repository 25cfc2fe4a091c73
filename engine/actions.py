"""The actions of a seat. Records and the wire protocol use each action's `str` form."""

from dataclasses import dataclass
from functools import lru_cache

from engine.cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Pass:
    """Decline to call, or to defend alone."""

    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Call:
    suit: Suit
    alone: bool = False

    def __str__(self) -> str:
        return f"{self.suit} alone" if self.alone else str(self.suit)


@dataclass(frozen=True, slots=True)
class NameTrump:
    """The dealer's blind choice when the joker is turned up."""

    suit: Suit

    def __str__(self) -> str:
        return f"name {self.suit}"


@dataclass(frozen=True, slots=True)
class Swap:
    """Exchange `cards`, three cards of a farmer's hand, with the kitty."""

    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", tuple(sorted(self.cards)))

    def __str__(self) -> str:
        return " ".join(("swap", *self.cards))


@dataclass(frozen=True, slots=True)
class DefendAlone:
    def __str__(self) -> str:
        return "defend"


@dataclass(frozen=True, slots=True)
class Discard:
    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


@dataclass(frozen=True, slots=True)
class Give:
    """Pass `card` to the loner as partner's best."""

    card: Card

    def __str__(self) -> str:
        return f"give {self.card}"


@dataclass(frozen=True, slots=True)
class Play:
    card: Card

    def __str__(self) -> str:
        return str(self.card)


Action = Pass | Call | NameTrump | Swap | DefendAlone | Discard | Give | Play
CardAction = Discard | Give | Play


@lru_cache(maxsize=512)  # records repeat a small set of action strings
def parse_action(text: str) -> Action:
    """Parse the output of `str(action)`. Raise ValueError for any other `text`."""
    match text.split():
        case ["pass"]:
            return Pass()
        case ["defend"]:
            return DefendAlone()
        case ["name", suit]:
            return NameTrump(Suit(suit))
        case ["swap", *cards] if len(cards) == 3:
            return Swap(tuple(map(Card, cards)))
        case ["discard", card]:
            return Discard(Card(card))
        case ["give", card]:
            return Give(Card(card))
        case [suit, "alone"]:
            return Call(Suit(suit), alone=True)
        case [word]:
            return Call(Suit(word)) if len(word) == 1 else Play(Card(word))
    raise ValueError(f"{text[:40]!r} is not an action")
