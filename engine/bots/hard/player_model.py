"""The player model for search: each other seat is either an expert or a casual player.

An expert plays as Hard's network does. A casual player calls less and plays by heuristics, as Normal does.
Each sampled deal includes a sampled set of casual seats, and the observed moves weight both jointly.
"""

import numpy as np

from engine.bots.hard import network
from engine.bots.hard.bits import Array
from engine.bots.hard.simulator import HandBatch
from engine.bots.hard.weights import load_bundled_network, load_bundled_weights

# The prior probability of each set of casual seats, given as clockwise offsets from the searching seat.
CASUAL_SEAT_PRIORS = {(): 0.44, (1, 3): 0.42, (1, 2, 3): 0.12, (2,): 0.02}


def sample_casual_seats(searching_seat: int, sample_count: int, rng: np.random.Generator) -> Array:
    """Return a bit mask of casual seats for each of `sample_count` rows."""
    seat_masks = [
        sum(1 << (searching_seat + offset) % 4 for offset in offsets) for offsets in CASUAL_SEAT_PRIORS
    ]
    return rng.choice(np.array(seat_masks, np.int64), sample_count, p=list(CASUAL_SEAT_PRIORS.values()))


def compute_player_logits(hands: HandBatch, words: Array) -> tuple[Array, Array]:
    """Like `network.compute_logits`, using the network that models each row's seat to act."""
    is_casual = hands.is_casual_to_act == 1
    parts: list[Array] = []
    inverse_indices = np.empty(len(is_casual), int)
    for layers, row_mask in (
        (load_bundled_weights().rollout, ~is_casual),
        (load_bundled_network("casual"), is_casual),
    ):
        if row_mask.any():
            part, part_indices = network.compute_logits(layers, words[:, row_mask])
            inverse_indices[row_mask] = part_indices + sum(map(len, parts))
            parts.append(part)
    return np.concatenate(parts), inverse_indices
