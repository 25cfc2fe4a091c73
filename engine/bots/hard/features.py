"""Encode what the seat to act knows as network inputs, for both training and play.

Suits are canonicalized (trump or the upcard's suit, next, then the other two in an order determined by the
cards), and touching cards count as one move. Thus neither can act as a covert signal between partners.
"""

from typing import NamedTuple

import numpy as np

from engine.bots.hard import bits, simulator
from engine.bots.hard.bits import (
    CARDS,
    FULL_LANE,
    LANE_BITS,
    LANE_LOW_BITS,
    Array,
    count_bits,
    get_array_namespace,
)
from engine.bots.hard.equity import STAKES_BITS
from engine.bots.hard.simulator import HandBatch

_PLAIN_CARDS = LANE_LOW_BITS * 0b1111111100
_CARD_BITS = _PLAIN_CARDS | FULL_LANE & CARDS
_SCALAR_SIZES = (9, 4, 5, 5, 8, 4, 4, 4, 4, 2)
# The bits in use in each word that `encode_hands` returns.
_LAYOUT = (
    _CARD_BITS | bits.CALLS | bits.PASS | bits.DEFEND | bits.SWAP,
    _CARD_BITS | bits.SUITLESS_JOKER,
    *[_CARD_BITS] * 14,
    LANE_LOW_BITS * 0x1FF,
    LANE_LOW_BITS * 0xFF,
    (1 << sum(_SCALAR_SIZES)) - 1,
    (1 << simulator.RULE_BITS + 4) - 1,
    (1 << STAKES_BITS) - 1,
)
# Each input's bit index in the concatenated words.
INPUT_INDICES = np.array(
    [
        bits.WORD_BITS * word + bit
        for word, used in enumerate(_LAYOUT)
        for bit in range(bits.WORD_BITS)
        if used >> bit & 1
    ]
)


class EncodedHands(NamedTuple):
    words: Array  # by word, then row; the first holds the distinct moves
    reference_lane: Array
    off_suits_swapped: Array  # whether the two off-colour suits were exchanged

    def decode_move(self, output_index: Array) -> Array:
        """Return the simulator's move for the network output at `output_index`."""
        xp = get_array_namespace(output_index)
        lane = output_index // LANE_BITS
        original_lane = xp.where(
            lane < 4, lane ^ (self.off_suits_swapped & lane >> 1) ^ self.reference_lane, lane
        )
        return 1 << output_index + (original_lane - lane) * LANE_BITS

    def get_output_index(self, move: Array) -> Array:
        """Return the network output index of `move`. This is the inverse of `decode_move`."""
        return bits.get_bit_index(
            _swap_off_suits(_canonicalize_suits(move, self.reference_lane), self.off_suits_swapped)
        )


def _swap_lanes(words: Array, lanes: Array, distance: int) -> Array:
    differing = (words ^ words >> distance * LANE_BITS) & lanes
    return words ^ differing ^ differing << distance * LANE_BITS


def _canonicalize_suits(words: Array, reference_lane: Array) -> Array:
    words = _swap_lanes(words, (reference_lane & 1) * (FULL_LANE | FULL_LANE << 2 * LANE_BITS), 1)
    return _swap_lanes(words, (reference_lane >> 1) * (FULL_LANE | FULL_LANE << LANE_BITS), 2)


def _swap_off_suits(words: Array, should_swap: Array) -> Array:
    return _swap_lanes(words, should_swap * (FULL_LANE << 2 * LANE_BITS), 1)


def _get_unseen_cards(hands: HandBatch) -> Array:
    """Return the cards that another seat might still play."""
    own_cards = (hands.held_cards | hands.buried_cards) & hands.get_ownership_mask(hands.seat)
    dead_upcard = hands.upcard * ((hands.passes >= 4) | (hands.is_sitting_out(hands.dealer) == 1))
    return hands.deck & ~(own_cards | hands.played_cards | dead_upcard)


def _is_lead(hands: HandBatch) -> Array:
    return (hands.phase == simulator.PLAY) & (hands.trick == 0) | (hands.phase == simulator.GIVE)


def get_distinct_moves(hands: HandBatch) -> Array:
    """Return the legal moves, reducing touching cards to the highest to lead or give, or else the lowest."""
    xp = get_array_namespace(hands.phase)
    moves = simulator.get_legal_moves(hands)
    cards = moves & CARDS
    dead_cards = CARDS & ~(hands.hand | _get_unseen_cards(hands) | hands.winning_card)
    redundant_cards = (
        xp.where(
            _is_lead(hands), bits.find_run_below(cards, dead_cards), bits.find_next_above(cards, dead_cards)
        )
        & cards
    )
    return xp.where(hands.phase == simulator.NAME_BLIND, bits.get_lowest_bit(moves), moves ^ redundant_cards)


def get_canonical_move(hands: HandBatch, distinct_moves: Array, move: Array) -> Array:
    """Return the member of `distinct_moves` that is equivalent to the legal `move`."""
    xp = get_array_namespace(move)
    suit_moves = distinct_moves & bits.expand_to_suits(move)
    lower_moves = suit_moves & (move << 1) - 1
    card = xp.where(
        _is_lead(hands),
        bits.get_lowest_bit(suit_moves & -move),
        lower_moves & ~bits.find_run_below(lower_moves, CARDS),
    )
    non_card_move = xp.where(hands.phase == simulator.NAME_BLIND, distinct_moves, move & ~CARDS)
    return xp.where(non_card_move != 0, non_card_move, card)


def _encode_suit_lengths(cards: Array, max_length: int) -> Array:
    """Encode the length of each suit in unary, in the low bits of its lane, capped at `max_length`."""
    lengths = [(1 << count_bits(cards & FULL_LANE << LANE_BITS * lane)) - 1 for lane in range(4)]
    return sum((length & (1 << max_length) - 1) << LANE_BITS * lane for lane, length in enumerate(lengths))


def _encode_scalars(hands: HandBatch) -> Array:
    xp = get_array_namespace(hands.seat)
    seat = hands.seat

    def to_relative_seat(other: Array) -> Array:
        return xp.where(other == simulator.NO_SEAT, other, other - seat & 3)

    scalars = (
        hands.phase,
        to_relative_seat(hands.dealer),
        to_relative_seat(hands.maker),
        to_relative_seat(hands.swapper),
        hands.passes,
        xp.minimum(hands.maker_tricks, 3),
        xp.minimum(hands.defence_tricks, 3),
        count_bits(hands.trick),
        to_relative_seat(hands.winning_seat) * (hands.trick != 0),
        (hands.trump == bits.NO_TRUMP) * 1,
    )
    return sum(1 << scalar + sum(_SCALAR_SIZES[:index]) for index, scalar in enumerate(scalars))


def encode_hands(hands: HandBatch, distinct_moves: Array) -> EncodedHands:
    xp = get_array_namespace(distinct_moves)
    seat = hands.seat
    hand = hands.hand
    unseen = _get_unseen_cards(hands)
    owned_masks = [hands.get_ownership_mask(seat + offset) for offset in range(4)]
    earlier_trick_cards = hands.played_cards ^ hands.trick
    others_voids = (hands.voids * 17 >> seat + 1) & LANE_LOW_BITS * 7
    suit_words = [
        distinct_moves,
        hand,
        hands.trick & hands.led_cards,
        hands.upcard,
        unseen & CARDS,
        *(earlier_trick_cards & cards for cards in owned_masks),
        *(hands.trick & cards for cards in owned_masks[1:]),
        earlier_trick_cards & hands.led_cards,
        hands.first_trick,
        hands.second_trick,
        hand
        & xp.where(
            hands.trick == 0, CARDS & ~bits.find_run_below(unseen & CARDS, CARDS), hands.beating_cards
        ),
        _encode_suit_lengths(hand, 5) | others_voids << 5 | bits.get_suit_bits(hands.led_suit_mask) << 8,
        _encode_suit_lengths(unseen, 8),
    ]
    words = _canonicalize_suits(xp.stack(suit_words), hands.reference_lane)
    public_cards = words[3] | words[5] | words[6] | words[7] | words[8] | words[9] | words[10] | words[11]
    third_suit_key, fourth_suit_key = (
        sum(
            (word >> LANE_BITS * lane & FULL_LANE) << LANE_BITS * rank
            for rank, word in enumerate((public_cards, *words[1:3]))
        )
        for lane in (2, 3)
    )
    off_suits_swapped = (fourth_suit_key > third_suit_key) * 1
    suitless_words = [
        _encode_scalars(hands),
        hands.rules << 4 | hands.inactive_mask * 17 >> seat & 15,
        xp.where(seat & 1, hands.odd_stakes, hands.even_stakes),
    ]
    return EncodedHands(
        xp.concatenate([_swap_off_suits(words, off_suits_swapped), xp.stack(suitless_words)]),
        hands.reference_lane,
        off_suits_swapped,
    )
