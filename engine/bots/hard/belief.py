"""The posterior distribution of the hidden cards, given the other seats' calls and plays."""

from typing import NamedTuple

import numpy as np

from engine.board import SEATS
from engine.bots.hard import bits, features, network, player_model, simulator
from engine.bots.hard.bits import Array
from engine.bots.hard.sampling import DealSamples, sample_deals
from engine.bots.hard.simulator import HandBatch
from engine.view import View

RANDOM_MOVE_PROBABILITY = 0.04  # positive, so that no legal move excludes a deal
POLICY_SHARPNESS = 0.8  # other seats are assumed to follow the policy only approximately
NONCANONICAL_CARD_WEIGHT = 0.4  # likelihood of an equivalent card, relative to the canonical one
MIN_LIKELIHOOD = 1e-9  # positive, so that the weights never sum to zero
PROPOSAL_EXPONENT = 0.75  # below 1, since too narrow a proposal costs more than too wide a one
PILOT_SAMPLE_FRACTION = 0.2  # relative to the main sample count
MIN_PILOT_SAMPLE_COUNT = 100  # a smaller pilot sample is mostly noise
BATCH_SIZE = 1000  # in a larger batch, too few inputs are constant for the network to skip them


class Belief(NamedTuple):
    hands: HandBatch
    weights: Array  # normalized to sum to 1
    effective_sample_counts: Array  # the number of independent samples that each row represents


def _compute_move_likelihood(hands: HandBatch, move: Array) -> Array:
    """Return, for each row, the probability that the seat to act makes `move`."""
    legal_moves = simulator.get_legal_moves(hands)
    distinct_moves = features.get_distinct_moves(hands)
    is_swap = move & bits.SWAP != 0
    is_legal = move & ~np.where(is_swap, legal_moves | simulator.get_swappable_cards(hands), legal_moves) == 0
    canonical_move = features.get_canonical_move(hands, distinct_moves, move)
    probability = np.ones(len(move))
    choice_rows = np.flatnonzero(is_legal & bits.has_multiple_bits(distinct_moves))
    if len(choice_rows):
        choice_hands = hands.select_rows(choice_rows)
        encoded = features.encode_hands(choice_hands, distinct_moves[choice_rows])
        logits, inverse_indices = player_model.compute_player_logits(choice_hands, encoded.words)
        probability[choice_rows] = network.compute_softmax(POLICY_SHARPNESS * logits)[
            inverse_indices, encoded.get_output_index(canonical_move[choice_rows])
        ]
    probability *= np.where(is_swap | (canonical_move == move), 1, NONCANONICAL_CARD_WEIGHT)
    return np.where(
        is_legal,
        (1 - RANDOM_MOVE_PROBABILITY) * probability + RANDOM_MOVE_PROBABILITY / bits.count_bits(legal_moves),
        MIN_LIKELIHOOD,
    )


def _compute_sample_likelihoods(
    samples: DealSamples, viewer: int, rng: np.random.Generator
) -> tuple[HandBatch, Array]:
    """Sample the casual seats and replay `samples`. Return the hands and the likelihoods by seat and row."""
    hands = samples.initial_hands._replace(
        casual_mask=player_model.sample_casual_seats(viewer, len(samples.initial_hands.seat), rng)
    )
    turns: list[Array] = []  # per turn, the distinct rows: their fields, then their move
    lookups: list[tuple[int, Array]] = []  # per turn, the seat and each row's column in `all_turns`
    for move in samples.moves:
        if (seat := hands.seat[0]) != viewer:
            seat_information = np.stack(
                [
                    hands.hand,
                    hands.buried_cards & hands.get_ownership_mask(seat),
                    move,
                    hands.is_casual_to_act,
                ]
            )
            unique_indices, inverse_indices = network.find_unique_columns(seat_information)
            lookups.append((seat, inverse_indices + sum(turn.shape[1] for turn in turns)))
            turns.append(np.array([*hands, move]).take(unique_indices, 1))
        hands = simulator.apply_moves(hands, move)
    likelihoods = np.ones((len(SEATS), len(hands.seat)))
    if turns:
        # Batch the turns together, since per-call overhead dominates a small search.
        all_turns = np.concatenate(turns, 1)
        batches = np.array_split(all_turns, 1 + all_turns.shape[1] // BATCH_SIZE, 1)
        move_likelihoods = np.concatenate(
            [_compute_move_likelihood(HandBatch(*batch[:-1]), batch[-1]) for batch in batches]
        )
        for seat, column_indices in lookups:
            likelihoods[seat] *= move_likelihoods[column_indices]
    return hands, likelihoods


def _estimate_likelihood_ratios(samples: DealSamples, likelihoods: Array) -> Array:
    """Return, by card and pile, the ratio of the owner's move likelihood with and without the card there."""
    ratios = np.ones((len(samples.pile_indices), len(samples.piles)))
    for index, pile in enumerate(samples.piles):
        if pile.owner is not None and pile.size:
            relative_likelihood = likelihoods[pile.owner] / likelihoods[pile.owner].mean()
            has_same_owner = np.array([other.owner == pile.owner for other in samples.piles])
            # Eight pseudo-samples of mean likelihood stop a small pilot sample from excluding a card.
            inside, outside = (
                (row_mask @ relative_likelihood + 8) / (row_mask.sum(1) + 8)
                for row_mask in (samples.pile_indices == index, ~has_same_owner[samples.pile_indices])
            )
            ratios[:, index] = (inside / outside) ** PROPOSAL_EXPONENT
    return ratios


def _resample(weights: Array, max_rows: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Return about `max_rows` row indices and unbiased weights, dropping low-weight rows at random."""
    tail_sums = np.cumsum(np.sort(weights))[::-1]
    weight_threshold = (tail_sums[:max_rows] / np.arange(max_rows, 0, -1)).min()
    cumulative = np.cumsum(np.minimum(weights / weight_threshold, 1)) + rng.random()
    retained_indices = np.flatnonzero(np.diff(np.floor(cumulative), prepend=0))
    return retained_indices, np.maximum(weights[retained_indices], weight_threshold)


def infer_belief(
    view: View, stakes: tuple[int, int], sample_count: int, max_rows: int, rng: np.random.Generator
) -> Belief:
    """Return up to about `max_rows` distinct deals, weighted by the likelihood of the other seats' moves.

    Uniform samples seldom fit three seats at once, so this uses importance sampling: a small pilot sample
    estimates each card's likely pile, the main sample uses that proposal, and the weights correct for it.
    """
    proposal_weights = np.ones((1, 1))
    if (pilot_count := int(PILOT_SAMPLE_FRACTION * sample_count)) >= MIN_PILOT_SAMPLE_COUNT:
        pilot = sample_deals(view, stakes, pilot_count, rng)
        proposal_weights = _estimate_likelihood_ratios(
            pilot, _compute_sample_likelihoods(pilot, view.seat, rng)[1]
        )
    proposal = sample_deals(view, stakes, sample_count, rng, proposal_weights)
    hands, likelihoods = _compute_sample_likelihoods(proposal, view.seat, rng)
    proposal_weights = np.broadcast_to(proposal_weights, (len(proposal.pile_indices), len(proposal.piles)))
    weights = likelihoods.prod(0) / np.take_along_axis(proposal_weights, proposal.pile_indices, 1).prod(0)

    # Merge duplicate samples, which are common late in a hand.
    card_masks = [
        hands.held_cards & hands.odd_seat_cards,
        hands.held_cards & hands.high_seat_cards,
        hands.held_cards,
        hands.buried_cards,
        hands.swap_draw,
    ]
    unique_indices, inverse_indices = network.find_unique_columns(np.stack([*card_masks, hands.casual_mask]))
    merged_weights = np.bincount(inverse_indices, weights / weights.max())
    effective_counts = merged_weights**2 / np.bincount(inverse_indices, (weights / weights.max()) ** 2)
    if len(merged_weights) > max_rows:
        retained_indices, resampled_weights = _resample(merged_weights, max_rows, rng)
        unique_indices = unique_indices[retained_indices]
        effective_counts = np.where(
            resampled_weights > merged_weights[retained_indices], 1, effective_counts[retained_indices]
        )
        merged_weights = resampled_weights
    return Belief(hands.select_rows(unique_indices), merged_weights / merged_weights.sum(), effective_counts)
