"""A batched hand simulator for training and search. Each row is one hand with its own rules."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.board import HAND_SIZE, SEATS, Phase, Result, determine_outcome
from engine.bots.hard import bits
from engine.bots.hard.bits import Array, count_bits, get_array_namespace, index_table
from engine.rules import FarmersHand, LonerLead, Rules

(
    NAME_BLIND,
    CHOOSE_ALONE,
    ROUND_ONE,
    ROUND_TWO,
    DEALER_DISCARD,
    DEFEND,
    GIVE,
    LONER_DISCARD,
    PLAY,
    SCORED,
    THROWN_IN,
) = range(len(Phase))
NO_SEAT = 4

_RULE_FLAGS = (
    ("stick_the_dealer", False),
    ("defend_alone", True),
    ("farmers_hand", FarmersHand.ALL_LOW),
    ("farmers_hand", FarmersHand.THREE_ALIKE),
    ("farmers_hand", FarmersHand.THREE_LOW),
    ("joker", True),
    ("canadian_loner", True),
    ("loner_lead", LonerLead.LEFT_OF_LONER),
    ("must_hold_trump", True),
    ("deck", 28),
    ("deck", 32),
    ("no_trump", True),
    ("partners_best", True),
    ("super_euchre", True),
)
RULE_BITS = len(_RULE_FLAGS)


def encode_rules(rules: Rules) -> int:
    return sum(
        (getattr(rules, name) == value) << bit_index for bit_index, (name, value) in enumerate(_RULE_FLAGS)
    )


class HandBatch(NamedTuple):
    """Each field is an array of 64-bit integers with one entry for each row."""

    rules: Array
    even_stakes: Array  # the score input for seats 0 and 2: see equity.encode_stakes
    odd_stakes: Array
    deck: Array
    dealer: Array
    upcard: Array
    swap_draw: Array  # the kitty cards that a farmer's hand would receive
    odd_seat_cards: Array  # the cards that belong, or belonged, to seats 1 and 3
    high_seat_cards: Array  # the cards that belong, or belonged, to seats 2 and 3
    held_cards: Array
    phase: Array
    seat: Array  # to act
    reference_lane: Array  # trump's lane, or else the upcard's
    trump: Array
    swapper: Array
    maker: Array
    passes: Array
    inactive_mask: Array  # a bit for each seat that sits out
    buried_cards: Array  # discarded or swapped face down
    played_cards: Array
    led_cards: Array
    first_trick: Array
    second_trick: Array
    trick: Array
    winning_card: Array  # the card that is winning the trick
    winning_seat: Array  # the seat that played `winning_card`
    voids: Array  # in each suit's lane, a bit for each seat that failed to follow it
    maker_tricks: Array
    defence_tricks: Array
    casual_mask: Array  # a bit for each seat that search models as a casual player: see player_model

    def select_rows(self, index: Array) -> "HandBatch":
        return HandBatch(*(field[index] for field in self))

    def has_rule(self, name: str, value: object = True) -> Array:
        return self.rules & 1 << _RULE_FLAGS.index((name, value)) != 0

    def get_ownership_mask(self, seat: Array) -> Array:
        return ~((self.odd_seat_cards ^ -(seat & 1)) | (self.high_seat_cards ^ -(seat >> 1 & 1)))

    def is_sitting_out(self, seat: Array) -> Array:
        return self.inactive_mask >> (seat & 3) & 1

    @property
    def hand(self) -> Array:
        return self.held_cards & self.get_ownership_mask(self.seat)

    @property
    def is_casual_to_act(self) -> Array:
        return self.casual_mask >> self.seat & 1

    @property
    def led_suit_mask(self) -> Array:
        return bits.expand_to_suits(self.trick & self.led_cards)

    @property
    def beating_cards(self) -> Array:
        """Every card that would beat `winning_card`."""
        suit = bits.expand_to_suits(self.winning_card)
        trumps = bits.FULL_LANE << bits.LANE_BITS * self.trump & bits.CARDS
        return suit & -(self.winning_card << 1) | trumps & ~suit


def deal_batch(
    rules: Array,
    stakes: Sequence[Array],
    deck: Array,
    dealer: Array,
    cards: Sequence[Array],
    upcard: Array,
    swap_draw: Array,
) -> HandBatch:
    """Return the initial batch. `stakes` is indexed by side and `cards` by seat."""
    xp = get_array_namespace(dealer)
    zero = dealer * 0
    is_blind = upcard == bits.SUITLESS_JOKER
    return HandBatch(*[zero] * len(HandBatch._fields))._replace(
        rules=rules,
        even_stakes=stakes[0],
        odd_stakes=stakes[1],
        deck=deck,
        dealer=dealer,
        upcard=upcard,
        swap_draw=swap_draw,
        odd_seat_cards=cards[1] | cards[3],
        high_seat_cards=cards[2] | cards[3],
        held_cards=cards[0] | cards[1] | cards[2] | cards[3],
        phase=xp.where(is_blind, NAME_BLIND, zero + ROUND_ONE),
        seat=xp.where(is_blind, dealer, dealer + 1 & 3),
        reference_lane=bits.get_bit_index(upcard) // bits.LANE_BITS & 3,
        trump=zero + bits.NO_TRUMP,
        swapper=zero + NO_SEAT,
        maker=zero + NO_SEAT,
    )


def _dispatch_by_phase(
    hands: HandBatch, compute_in_play: Callable[[], Array], compute_before_play: Callable[[], Array]
) -> Array:
    """Select each row's result by its phase. With numpy, skip a branch that no row takes."""
    xp = get_array_namespace(hands.phase)
    in_play = hands.phase >= PLAY
    if xp is np and (in_play.all() or not in_play.any()):
        return compute_in_play() if in_play.all() else compute_before_play()
    play_result = compute_in_play()
    before_play_result = compute_before_play()
    if isinstance(play_result, HandBatch):
        pairs = zip(play_result, before_play_result, strict=True)
        return HandBatch(
            *(
                play_field
                if play_field is before_play_field
                else xp.where(in_play, play_field, before_play_field)
                for play_field, before_play_field in pairs
            )
        )
    return xp.where(in_play, play_result, before_play_result)


def get_legal_moves(hands: HandBatch) -> Array:
    """Return each row's legal moves, with one bit for all swaps. A finished hand has none."""
    return _dispatch_by_phase(
        hands, lambda: _get_legal_cards(hands), lambda: _get_legal_moves_before_play(hands)
    )


def apply_moves(hands: HandBatch, move: Array) -> HandBatch:
    """Apply a legal move in each row. A swap that specifies no cards uses `_choose_default_swap`."""
    next_hands: HandBatch = _dispatch_by_phase(
        hands, lambda: _apply_play(hands, move), lambda: _apply_move_before_play(hands, move)
    )
    return next_hands


def _get_legal_cards(hands: HandBatch) -> Array:
    hand = hands.hand * (hands.phase == PLAY)
    following = hand & hands.led_suit_mask
    return following | hand * (following == 0)


def get_swappable_cards(hands: HandBatch) -> Array:
    """Return the cards of which the seat to act may swap any three."""
    hand = hands.hand
    low_cards = hand & sum(bits.LOW_RANK_MASKS)
    same_rank_cards = sum((hand & rank) * (count_bits(hand & rank) >= 3) for rank in bits.LOW_RANK_MASKS)
    is_eligible = hands.has_rule("farmers_hand", FarmersHand.THREE_LOW) & (count_bits(low_cards) >= 3)
    is_eligible |= hands.has_rule("farmers_hand", FarmersHand.ALL_LOW) & (low_cards == hand)
    cards = low_cards * is_eligible | same_rank_cards * hands.has_rule(
        "farmers_hand", FarmersHand.THREE_ALIKE
    )
    return cards * ((hands.swapper == NO_SEAT) & (hands.phase == ROUND_ONE))


def _get_legal_moves_before_play(hands: HandBatch) -> Array:
    xp = get_array_namespace(hands.phase)
    hand = hands.hand
    phase = hands.phase
    is_stuck = (hands.passes == 7) & ~hands.has_rule("stick_the_dealer", False)
    suits = xp.where(
        hands.has_rule("must_hold_trump") & ~is_stuck, bits.get_suit_bits(hand), bits.LANE_LOW_BITS
    )
    upcard_call = 1 << bits.LANE_BITS * hands.reference_lane
    must_go_alone = hands.has_rule("canadian_loner") & (hands.seat == hands.dealer ^ 2)
    moves_by_phase = {
        NAME_BLIND: bits.LANE_LOW_BITS,
        CHOOSE_ALONE: upcard_call * 3,
        ROUND_ONE: bits.PASS
        | (suits & upcard_call) * (3 - must_go_alone)
        | bits.SWAP * (get_swappable_cards(hands) != 0),
        ROUND_TWO: bits.PASS * ~is_stuck
        | (suits & ~upcard_call | bits.NO_TRUMP_CALL * hands.has_rule("no_trump")) * 3,
        DEFEND: bits.PASS | bits.DEFEND,
    }
    for move_phase, moves in moves_by_phase.items():
        hand = xp.where(phase == move_phase, moves, hand)
    return hand


def _get_next_active_seat(inactive_mask: int, seat: int) -> int:
    return next(
        (candidate % 4 for candidate in range(seat + 1, seat + 5) if not inactive_mask >> candidate % 4 & 1),
        seat,
    )


_NEXT_ACTIVE_SEATS = np.array(
    [_get_next_active_seat(inactive_mask, seat) for inactive_mask in range(16) for seat in SEATS], np.int64
)


def _apply_play(hands: HandBatch, card: Array) -> HandBatch:
    xp = get_array_namespace(card)
    seat = hands.seat
    is_lead = hands.trick == 0
    wins = is_lead | (card & hands.beating_cards != 0)
    winner = xp.where(wins, seat, hands.winning_seat)
    trick = hands.trick | card
    led_suit_mask = hands.led_suit_mask
    is_complete = count_bits(trick) + count_bits(hands.inactive_mask) == 4
    completed_tricks = hands.maker_tricks + hands.defence_tricks
    defence_wins = (winner ^ hands.maker) & 1
    return hands._replace(
        held_cards=hands.held_cards ^ card,
        played_cards=hands.played_cards | card,
        led_cards=hands.led_cards | card * is_lead,
        first_trick=hands.first_trick | trick * (is_complete & (completed_tricks == 0)),
        second_trick=hands.second_trick | trick * (is_complete & (completed_tricks == 1)),
        trick=trick * ~is_complete,
        winning_card=xp.where(wins, card, hands.winning_card) * ~is_complete,
        winning_seat=winner,
        voids=hands.voids | bits.get_suit_bits(led_suit_mask) * (card & led_suit_mask == 0) << seat,
        maker_tricks=hands.maker_tricks + is_complete * (1 - defence_wins),
        defence_tricks=hands.defence_tricks + is_complete * defence_wins,
        seat=xp.where(is_complete, winner, index_table(_NEXT_ACTIVE_SEATS, hands.inactive_mask * 4 + seat)),
        phase=xp.where(is_complete & (completed_tricks == HAND_SIZE - 1), SCORED, hands.phase),
    )


def _choose_default_swap(hands: HandBatch) -> Array:
    """Return three swappable cards, avoiding the upcard's suit where possible."""
    xp = get_array_namespace(hands.phase)
    swappable_cards = get_swappable_cards(hands)
    remaining = swappable_cards
    for _ in range(3):
        side_cards = remaining & ~bits.expand_to_suits(hands.upcard)
        remaining = remaining ^ bits.get_lowest_bit(xp.where(side_cards != 0, side_cards, remaining))
    return swappable_cards ^ remaining


def _transfer_cards(hands: HandBatch, seat: Array, cards: Array) -> HandBatch:
    return hands._replace(
        odd_seat_cards=hands.odd_seat_cards & ~cards | cards * (seat & 1),
        high_seat_cards=hands.high_seat_cards & ~cards | cards * (seat >> 1),
        held_cards=hands.held_cards | cards,
    )


def _apply_move_before_play(hands: HandBatch, move: Array) -> HandBatch:
    """Apply any move that precedes the first lead."""
    xp = get_array_namespace(move)
    phase = hands.phase
    seat = hands.seat
    is_swap = move & bits.SWAP != 0
    names_trump = move & bits.CALLS != 0
    is_call = names_trump & (phase != NAME_BLIND)
    cards = move & bits.CARDS
    if xp is not np or is_swap.any():
        cards = xp.where(move == bits.SWAP, _choose_default_swap(hands), cards)
    trump = xp.where(names_trump, bits.get_bit_index(move) // bits.LANE_BITS, hands.trump)
    buried = cards * (phase != GIVE)
    hands = hands._replace(
        trump=trump,
        reference_lane=xp.where(trump == bits.NO_TRUMP, hands.reference_lane, trump),
        swapper=xp.where(is_swap, seat, hands.swapper),
        maker=xp.where(is_call, seat, hands.maker),
        passes=hands.passes + ((move == bits.PASS) & (phase != DEFEND)),
        inactive_mask=hands.inactive_mask | (move & (bits.LONE_CALLS | bits.DEFEND) != 0) * (1 << (seat ^ 2)),
        held_cards=hands.held_cards ^ buried,
        buried_cards=hands.buried_cards | buried,
        high_seat_cards=hands.high_seat_cards ^ cards * (phase == GIVE),
    )
    picks_up = is_call & (hands.passes < 4) & (hands.is_sitting_out(hands.dealer) == 0)
    hands = _transfer_cards(
        hands, xp.where(is_swap, seat, hands.dealer), hands.swap_draw * is_swap | hands.upcard * picks_up
    )
    card_fields = ("deck", "upcard", "odd_seat_cards", "high_seat_cards", "held_cards", "buried_cards")
    promoted = bits.promote_trumps(xp.stack([getattr(hands, name) for name in card_fields]), trump)
    return _advance_turn(hands._replace(**dict(zip(card_fields, promoted, strict=True))), move, picks_up)


def _advance_turn(hands: HandBatch, move: Array, picks_up: Array) -> HandBatch:
    xp = get_array_namespace(move)
    previous_phase = hands.phase
    maker = hands.maker
    dealer = hands.dealer
    alone = hands.inactive_mask != 0
    offers_second_defender = (move == bits.PASS) & (hands.seat == maker + 1 & 3)
    offers_defence = (
        alone & hands.has_rule("defend_alone") & ((previous_phase < DEFEND) | offers_second_defender)
    )
    seat_before_leader = xp.where(
        alone & hands.has_rule("loner_lead", LonerLead.LEFT_OF_LONER), maker & 3, dealer
    )
    phase = previous_phase * 0 + PLAY
    seat = index_table(_NEXT_ACTIVE_SEATS, hands.inactive_mask * 4 + seat_before_leader)
    # In reverse phase order, so that the earliest pending phase takes precedence.
    for is_due, next_phase, next_seat in (
        (previous_phase == GIVE, LONER_DISCARD, maker),
        (alone & hands.has_rule("partners_best") & (previous_phase < GIVE), GIVE, maker + 2),
        (offers_defence, DEFEND, maker + 1 + 2 * (previous_phase == DEFEND)),
        (picks_up, DEALER_DISCARD, dealer),
        (maker == NO_SEAT, ROUND_ONE + (hands.passes >= 4), dealer + 1 + hands.passes),
        (hands.passes == 8, THROWN_IN, dealer),
        (previous_phase == NAME_BLIND, CHOOSE_ALONE, dealer),
    ):
        phase = xp.where(is_due, next_phase, phase)
        seat = xp.where(is_due, next_seat, seat)
    return hands._replace(phase=phase, seat=seat & 3)


def _compute_maker_net_points(super_euchre: bool, loner_count: int, tricks: int) -> int:
    outcome = determine_outcome(Rules(super_euchre=super_euchre), tricks, loner_count > 0, loner_count > 1)
    maker_points, defence_points = Result(outcome, 0, tricks).points_by_side
    return maker_points - defence_points


_TRICK_COUNT_RANGE = HAND_SIZE + 1
_MAKER_NET_POINTS = np.array(
    [_compute_maker_net_points(*case) for case in product((False, True), range(3), range(_TRICK_COUNT_RANGE))]
)


def _get_maker_net_points(hands: HandBatch, maker_tricks: Array) -> Array:
    return index_table(
        _MAKER_NET_POINTS,
        (hands.has_rule("super_euchre") * 3 + count_bits(hands.inactive_mask)) * _TRICK_COUNT_RANGE
        + maker_tricks,
    )


def is_settled(hands: HandBatch) -> Array:
    """Return, for each row, whether the remaining cards can no longer change the points."""
    min_tricks = hands.maker_tricks
    max_tricks = HAND_SIZE - hands.defence_tricks
    return (hands.phase == THROWN_IN) | (
        _get_maker_net_points(hands, min_tricks) == _get_maker_net_points(hands, max_tricks)
    )


def get_net_points(hands: HandBatch) -> Array:
    """Return the net points of seats 0 and 2. Valid only in settled rows."""
    return (
        _get_maker_net_points(hands, hands.maker_tricks)
        * (1 - 2 * (hands.maker & 1))
        * (hands.phase != THROWN_IN)
    )
