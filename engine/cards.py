"""Cards, suits, and their ranking for a given trump suit."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Self

RANKS = "789TJQKA"
RANK_NAMES = dict(zip(RANKS, ("seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"), strict=True))


# Its names seed Hard's search: see the comment on `View`.
class Suit(StrEnum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"
    NONE = "n"  # a call of no trump, and the joker's printed suit

    @property
    def label(self) -> str:
        return "no trump" if self is Suit.NONE else self.name.lower()

    @property
    def next(self) -> "Suit":
        """The other suit of this colour."""
        return _NEXT_SUITS[self]


SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
_NEXT_SUITS = dict(zip(SUITS, reversed(SUITS), strict=True)) | {Suit.NONE: Suit.NONE}
_SUIT_BY_LETTER = {suit.value: suit for suit in Suit}
_CARD_TEXTS = frozenset(rank + suit for rank in RANKS for suit in SUITS) | {"Bn"}


class Card(str):
    """A rank and a suit, such as `Js`. The joker is `Bn`: the benny, of no suit."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        if text not in _CARD_TEXTS:
            raise ValueError(f"{text!r} is not a card: give a rank of {RANKS} and a suit of cdhs")
        return super().__new__(cls, text)

    @property
    def rank(self) -> str:
        return self[0]

    @property
    def suit(self) -> Suit:
        """The printed suit. `get_effective_suit` returns the suit that applies in play."""
        return _SUIT_BY_LETTER[self[1]]

    @property
    def label(self) -> str:
        return "joker" if self == JOKER else f"{RANK_NAMES[self.rank]} of {self.suit.label}"


JOKER = Card("Bn")


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(Card, text.split()))


@cache
def build_deck(size: int = 24, joker: bool = False) -> tuple[Card, ...]:
    ranks = RANKS[-size // 4 :]
    cards = tuple(Card(rank + suit) for suit in SUITS for rank in ranks)
    return (*cards, JOKER) if joker else cards


@cache
def get_effective_suit(card: Card, trump: Suit | None) -> Suit:
    """Return the suit that `card` leads and follows as, given `trump`."""
    if trump is not None and (card == JOKER or card == "J" + trump.next):
        return trump
    return card.suit


@cache
def get_strength(card: Card, trump: Suit | None) -> int:
    """Return the sort key of `card` within its suit. Every trump exceeds every other card."""
    if card == JOKER:
        return 20
    if get_effective_suit(card, trump) != trump:
        return RANKS.index(card.rank)
    if card.rank == "J":
        return 19 if card.suit == trump else 18
    return 10 + RANKS.index(card.rank)


@cache
def get_trick_rank(card: Card, led_suit: Suit, trump: Suit | None) -> int:
    """Return the rank of `card` in a trick, where the highest wins, or -1 if it cannot win."""
    return get_strength(card, trump) if get_effective_suit(card, trump) in (led_suit, trump) else -1


def sort_for_display(cards: Iterable[Card], trump: Suit | None) -> tuple[Card, ...]:
    """Sort `cards` in ascending order within suits of alternating colour, with trump last."""
    suit_order = [Suit.DIAMONDS, Suit.CLUBS, Suit.HEARTS, Suit.SPADES]
    if trump in suit_order:
        split_index = suit_order.index(trump) + 1
        suit_order = suit_order[split_index:] + suit_order[:split_index]
    suit_order.append(Suit.NONE)
    return tuple(
        sorted(
            cards,
            key=lambda card: (suit_order.index(get_effective_suit(card, trump)), get_strength(card, trump)),
        )
    )
