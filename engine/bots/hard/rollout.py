"""Play hands to completion, with every seat making its network's highest-logit move."""

from typing import NamedTuple

import numpy as np

from engine.bots.hard import bits, features, player_model, simulator
from engine.bots.hard.bits import Array
from engine.bots.hard.simulator import HandBatch


class Playouts(NamedTuple):
    net_points: Array  # for seats 0 and 2
    makers: Array  # NO_SEAT where the hand is thrown in


def select_greedy_moves(hands: HandBatch) -> Array:
    moves = features.get_distinct_moves(hands)
    choice_rows = np.flatnonzero(bits.has_multiple_bits(moves))
    if len(choice_rows):
        hands = hands.select_rows(choice_rows)
        encoded = features.encode_hands(hands, moves[choice_rows])
        logits, inverse_indices = player_model.compute_player_logits(hands, encoded.words)
        moves[choice_rows] = encoded.decode_move(logits.argmax(1)[inverse_indices])
    return moves


def play_out(hands: HandBatch) -> Playouts:
    rows = np.arange(len(hands.seat))
    net_points, makers = np.zeros((2, len(rows)), np.int64)
    while True:
        is_done = simulator.is_settled(hands)
        if is_done.any():
            net_points[rows[is_done]] = simulator.get_net_points(hands)[is_done]
            makers[rows[is_done]] = hands.maker[is_done]
            active_rows = np.flatnonzero(~is_done)
            hands = hands.select_rows(active_rows)
            rows = rows[active_rows]
        if not len(rows):
            return Playouts(net_points, makers)
        hands = simulator.apply_moves(hands, select_greedy_moves(hands))


def play_out_moves(hands: HandBatch, moves: list[int]) -> Playouts:
    """Play out each of `moves` in each row of `hands`. Results are indexed by move and then by row."""
    row_count = len(hands.seat)
    copies = hands.select_rows(np.tile(np.arange(row_count), len(moves)))
    playouts = play_out(simulator.apply_moves(copies, np.repeat(moves, row_count)))
    return Playouts(*(array.reshape(len(moves), row_count) for array in playouts))
