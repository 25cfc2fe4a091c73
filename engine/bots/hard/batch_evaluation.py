"""Evaluate every choice in a batch of recorded hands with the network.

The values equal those of `position.opinions`, since the network receives only what the seat knew. Replaying
the actual deals as one simulator batch is many times faster.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.board import SEATS, Phase
from engine.bots.hard import bits, equity, features, network, simulator
from engine.bots.hard.bits import Array
from engine.bots.hard.position import limit_blas_threads
from engine.bots.hard.weights import load_bundled_weights
from engine.hand import deal_hand
from engine.record import PlayedHand

_PHASES = tuple(Phase)


class EvaluatedMove(NamedTuple):
    """A move that had a non-equivalent alternative, in an unsettled hand. Values are in points."""

    hand_index: int  # into `played_hands`
    action_index: int
    seat: int
    phase: Phase
    is_lead: bool
    loss: float  # relative to the network's best move
    alone_loss: float  # the part of `loss` due to the choice of whether to go alone
    margin: float  # of the best move over the second best
    is_alone_decision: bool  # whether the two best moves differ only in going alone


def _deal_hands(played_hands: Sequence[PlayedHand]) -> simulator.HandBatch:
    def encode_row(played_hand: PlayedHand) -> tuple[int, ...]:
        rules = played_hand.rules
        dealer = played_hand.deal.dealer
        hand = deal_hand(rules, dealer, played_hand.deal.deck)
        payoffs = equity.load_bundled_equity().compute_payoffs(
            rules, played_hand.score, played_hand.hands_scored, dealer
        )
        piles = (
            rules.cards,
            [hand.board.upcard],
            hand.kitty[:3],
            *(hand.cards_by_seat[seat] for seat in SEATS),
        )
        return (
            simulator.encode_rules(rules),
            dealer,
            *equity.encode_stakes(payoffs),
            *map(bits.encode_cards, piles),
        )

    rules, dealer, even_stakes, odd_stakes, deck, upcard, swap_draw, *cards_by_seat = np.array(
        list(map(encode_row, played_hands)), np.int64
    ).T
    return simulator.deal_batch(
        rules, (even_stakes, odd_stakes), deck, dealer, cards_by_seat, upcard, swap_draw
    )


def _encode_moves(played_hands: Sequence[PlayedHand]) -> Array:
    """Return the moves by turn and then by hand, padded with 0 after a hand ends."""
    moves = np.zeros(
        (max(len(played_hand.deal.actions) for played_hand in played_hands) + 1, len(played_hands)), np.int64
    )
    for row, played_hand in enumerate(played_hands):
        actions = played_hand.deal.actions
        moves[: len(actions), row] = [
            bits.encode_action(action, played_hand.final_board.trump) for action in actions
        ]
    return moves


def _collect_choices(played_hands: Sequence[PlayedHand]) -> tuple[Array, Array, Array, simulator.HandBatch]:
    """Return four parallel arrays over the choices: hand index, turn, played move and position."""
    hands = _deal_hands(played_hands)
    rows = np.arange(len(played_hands))
    choices = []
    for turn, moves in enumerate(_encode_moves(played_hands)):
        is_active = (moves[rows] != 0) & ~simulator.is_settled(hands)
        hands = hands.select_rows(is_active)
        rows = rows[is_active]
        is_choice = bits.has_multiple_bits(features.get_distinct_moves(hands))
        choices.append(np.stack([rows, rows * 0 + turn, moves[rows], *hands])[:, is_choice])
        if not len(rows):
            break
        hands = simulator.apply_moves(hands, moves[rows])
    rows, turns, played_moves, *fields = np.concatenate(choices, axis=1)
    return rows, turns, played_moves, simulator.HandBatch(*fields)


def _toggle_alone(output_index: Array) -> Array:
    """Map each call's index to that of the same suit with `alone` inverted. Other indices are unchanged."""
    return np.select(
        [1 << output_index & bits.LONE_CALLS != 0, 1 << output_index & bits.CALLS != 0],
        [output_index - 1, output_index + 1],
        output_index,
    )


def evaluate_moves(played_hands: Sequence[PlayedHand]) -> list[EvaluatedMove]:
    """Return the evaluated moves, sorted by hand and then by action index."""
    if not played_hands:
        return []
    rows, turns, played_moves, hands = _collect_choices(played_hands)
    if not len(rows):
        return []
    distinct_moves = features.get_distinct_moves(hands)
    encoded = features.encode_hands(hands, distinct_moves)
    with limit_blas_threads():
        logits, inverse_indices = network.compute_logits(load_bundled_weights().main, encoded.words)
    points = logits[inverse_indices] * network.TEMPERATURE
    row_indices = np.arange(len(rows))
    played_index = encoded.get_output_index(features.get_canonical_move(hands, distinct_moves, played_moves))
    played_value = points[row_indices, played_index]
    second_index, best_index = np.argsort(points)[:, -2:].T
    second_value = points[row_indices, second_index]
    best_value = points[row_indices, best_index]
    is_defence = hands.phase == simulator.DEFEND
    alone_losses = (
        np.where(
            is_defence, best_value, np.maximum(points[row_indices, _toggle_alone(played_index)], played_value)
        )
        - played_value
    )
    phases = [_PHASES[phase] for phase in hands.phase]
    key_columns = (rows.tolist(), turns.tolist(), hands.seat.tolist(), phases, (hands.trick == 0).tolist())
    value_columns = (
        best_value - played_value,
        alone_losses,
        best_value - second_value,
        is_defence | (_toggle_alone(best_index) == second_index),
    )
    return sorted(
        map(
            EvaluatedMove._make,
            zip(*key_columns, *(column.tolist() for column in value_columns), strict=True),
        )
    )
