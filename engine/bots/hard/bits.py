"""Sets of cards and moves as 64-bit masks, with a layout derived from the engine's card ranking.

Each suit has a lane of 13 bits: call, call alone, then its cards from weakest to strongest. Naming trump
moves the bowers and the joker to the top of trump's lane. The moves that have no suit follow the lanes.
Functions accept both numpy and JAX arrays.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from engine.actions import Action, Call, DefendAlone, NameTrump, Pass, Swap
from engine.cards import JOKER, RANKS, Card, Suit, build_deck, get_effective_suit, get_strength
from engine.legal import LOW_RANKS

Array = Any  # a numpy or JAX array

WORD_BITS = 64
LANE_BITS = 13
FULL_LANE = (1 << LANE_BITS) - 1
# Suits of one colour differ in the lowest bit.
LANE_SUITS = (Suit.CLUBS, Suit.CLUBS.next, Suit.DIAMONDS, Suit.DIAMONDS.next, Suit.NONE)
NO_TRUMP = LANE_SUITS.index(Suit.NONE)
LANE_LOW_BITS = sum(1 << LANE_BITS * lane for lane in range(4))
CARDS = LANE_LOW_BITS * (FULL_LANE - 3)
NO_TRUMP_CALL = 1 << LANE_BITS * NO_TRUMP
CALLS = 3 * (LANE_LOW_BITS | NO_TRUMP_CALL)
LONE_CALLS = 2 * (LANE_LOW_BITS | NO_TRUMP_CALL)
PASS, DEFEND, SWAP, SUITLESS_JOKER = (NO_TRUMP_CALL << shift for shift in range(2, 6))


def encode_card(card: Card, trump: Suit | None = None) -> int:
    suit = get_effective_suit(card, trump)
    if suit is Suit.NONE:
        return SUITLESS_JOKER
    weakest = get_strength(Card(RANKS[0] + suit), trump)
    return 4 << LANE_BITS * LANE_SUITS.index(suit) + get_strength(card, trump) - weakest


def encode_cards(cards: Iterable[Card], trump: Suit | None = None) -> int:
    return sum(encode_card(card, trump) for card in cards)


def encode_action(action: Action, trump: Suit | None) -> int:
    match action:
        case Pass():
            return PASS
        case DefendAlone():
            return DEFEND
        case Swap(cards):
            return SWAP | encode_cards(cards)
        case NameTrump(suit):
            return encode_action(Call(suit), trump)
        case Call(suit, alone):
            return 1 << LANE_BITS * LANE_SUITS.index(suit) + alone
    return encode_card(action.card, trump)


LOW_RANK_MASKS = tuple(
    encode_cards(card for card in build_deck(32) if card.rank == rank) for rank in LOW_RANKS
)


def _list_promotions(trump: Suit) -> list[tuple[int, int]]:
    if trump is Suit.NONE:
        return [(0, 0)] * 3
    bit_pairs = [(encode_card(card), encode_card(card, trump)) for card in (*build_deck(), JOKER)]
    return [(before, after) for before, after in bit_pairs if before != after]


# Axes: promoted card, (bit before, bit after), trump's lane.
_PROMOTIONS = np.array([_list_promotions(trump) for trump in LANE_SUITS], np.int64).transpose(1, 2, 0)


def get_array_namespace(array: Array) -> Any:
    return array.__array_namespace__()


def index_table(table: Array, index: Array) -> Array:
    return get_array_namespace(index).asarray(table)[index]


def count_bits(words: Array) -> Array:
    return get_array_namespace(words).bitwise_count(words).astype(np.int64)


def get_lowest_bit(words: Array) -> Array:
    return words & -words


def select_random_bit(words: Array, uniform: Array) -> Array:
    """Return one set bit of each word, selected by `uniform` in [0, 1). A word may have up to 12 set bits."""
    skip_count = (uniform * count_bits(words)).astype(np.int64)
    for iteration in range(11):
        words = words & words - (iteration < skip_count)
    return get_lowest_bit(words)


def get_bit_index(bit: Array) -> Array:
    return count_bits(bit - 1)


def has_multiple_bits(words: Array) -> Array:
    return words & (words - 1) != 0


def get_suit_bits(cards: Array) -> Array:
    """Return the lowest bit of each lane that contains one of `cards`."""
    return ((cards & CARDS) + CARDS) >> LANE_BITS & LANE_LOW_BITS


def expand_to_suits(cards: Array) -> Array:
    return get_suit_bits(cards) * (FULL_LANE - 3)


def find_next_above(cards: Array, skipped: Array) -> Array:
    """Return, for each bit of `cards`, the nearest higher bit that is not in `skipped`."""
    return ((cards << 1) + skipped) & ~skipped


def find_run_below(cards: Array, through: Array) -> Array:
    """Return the bits reachable by descending from a bit of `cards` across only the bits of `through`."""
    for distance in (1, 2, 4, 8):
        cards = cards | through & cards >> distance
        through = through & through >> distance
    return cards >> 1


def promote_trumps(cards: Array, trump: Array) -> Array:
    """Move the bowers and the joker into the lane `trump`. This is idempotent."""
    for before, after in _PROMOTIONS:
        moved = cards & index_table(before, trump)
        cards = cards ^ moved | index_table(after, trump) * (moved != 0)
    return cards
