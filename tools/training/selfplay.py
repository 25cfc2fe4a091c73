"""Self-play that also plays out the moves not taken, on the same deal."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import lax

from engine.bots.hard import bits, equity, features, network, simulator
from engine.bots.hard.bits import Array
from engine.bots.hard.simulator import HandBatch
from engine.bots.hard.weights import Layers
from tools.training.scenarios import Scenarios, deal_random_hands

MAX_TURNS = 25  # in a hand, before its last trick
DECISIONS_PER_HAND = 14  # mean buffer capacity
BRANCHES_PER_HAND = 14  # mean buffer capacity for the moves played out from those decisions
POLICY_SHARPNESS = 2.0  # the inverse temperature for sampling the main line
RANDOM_MOVE_PROBABILITY = 0.01  # so that training covers unusual play
RANDOM_EQUIVALENT_PROBABILITY = 0.3  # of a uniform choice among touching cards


class TrainingExamples(NamedTuple):
    words: Array  # by decision
    advantages: Array  # by decision and move: an unbiased estimate, relative to the greedy move
    is_valid: Array  # false in padding rows


class RoundStats(NamedTuple):
    outcome_counts: Array  # of the hands under standard rules: see equity.Equity
    branch_utilization: Array  # requested branches divided by the buffer capacity
    decision_utilization: Array  # decisions divided by the buffer capacity


def unpack_bits(words: Array) -> Array:
    return words[..., None] >> jnp.arange(bits.WORD_BITS) & 1 == 1


def compute_logits(layers: Layers, words: Array) -> Array:
    """Return the logits for `words`, indexed by row. On a GPU the hidden layers use half precision."""
    precision = jnp.float32 if jax.default_backend() == "cpu" else jnp.bfloat16
    # The barrier stops the compiler from encoding the position anew for every input.
    halves = lax.optimization_barrier(lax.bitcast_convert_type(words, jnp.uint32).reshape(len(words), -1))
    inputs = halves[:, features.INPUT_INDICES // 32] >> (features.INPUT_INDICES % 32).astype("uint32") & 1
    hidden_layers = jax.tree.map(lambda array: array.astype(precision), layers[:-1])
    outputs = network.run_forward_pass([*hidden_layers, layers[-1]], inputs.astype(precision))
    return jnp.where(unpack_bits(words[:, 0]), outputs, jnp.float32(network.ILLEGAL_LOGIT))


def compute_move_weights(logits: Array) -> Array:
    """Return each move's training weight. It is heavy-tailed, so that an undervalued move can recover."""
    logit_gaps = logits.max(-1, keepdims=True) - logits
    weights = (logits > network.ILLEGAL_LOGIT) / (1 + (logit_gaps / 1.5) ** 2)
    return weights / weights.sum(-1, keepdims=True).clip(1)


def _find_true_indices(mask: Array, capacity: int) -> Array:
    """Return the indices where `mask` is true, padded to `capacity` with `len(mask)`."""
    slots = jnp.where(mask, jnp.cumsum(mask, dtype=jnp.int32) - 1, capacity)
    return (
        jnp.full(capacity, len(mask), jnp.int32)
        .at[slots]
        .set(jnp.arange(len(mask), dtype=jnp.int32), mode="drop")
    )


def play_out(layers: Layers, hands: HandBatch, chunk_size: int) -> Array:
    """Return the net points under greedy play. Only rows with a choice are passed to the network."""

    def play_turn(hands: HandBatch) -> HandBatch:
        distinct_moves = features.get_distinct_moves(hands) * ~simulator.is_settled(hands)
        has_choice = bits.has_multiple_bits(distinct_moves)
        queue = _find_true_indices(has_choice, len(distinct_moves))

        def choose_chunk_moves(index: Array, moves: Array) -> Array:
            rows = lax.dynamic_slice(queue, (index * chunk_size,), (chunk_size,))
            encoded = features.encode_hands(
                *lax.optimization_barrier((hands.select_rows(rows), distinct_moves[rows]))
            )
            return moves.at[rows].set(
                encoded.decode_move(compute_logits(layers, encoded.words.T).argmax(1)), mode="drop"
            )

        moves = lax.fori_loop(0, -(-has_choice.sum() // chunk_size), choose_chunk_moves, distinct_moves)
        return _advance_hands(hands, moves)

    return simulator.get_net_points(
        lax.while_loop(lambda hands: ~simulator.is_settled(hands).all(), play_turn, hands)
    )


def _advance_hands(hands: HandBatch, moves: Array) -> HandBatch:
    """Apply `moves`. Rows whose move is 0 are unchanged."""
    hands, moves = lax.optimization_barrier((hands, moves))
    return jax.tree.map(
        lambda new, old: jnp.where(moves != 0, new, old), simulator.apply_moves(hands, moves), hands
    )


def _play_main_line(layers: Layers, hands: HandBatch, key: Array) -> tuple[HandBatch, tuple[Array, ...]]:
    def play_turn(hands: HandBatch, key: Array) -> tuple[HandBatch, tuple[Array, ...]]:
        sample_key, noise_key = jax.random.split(key)
        is_active = ~simulator.is_settled(hands)
        distinct_moves = features.get_distinct_moves(hands) * is_active
        encoded = features.encode_hands(hands, distinct_moves)
        move_logits = compute_logits(layers, encoded.words.T)
        move = encoded.decode_move(jax.random.categorical(sample_key, POLICY_SHARPNESS * move_logits))
        move_uniform, noise_uniform = jax.random.uniform(noise_key, (2, len(move)), jnp.float32)
        random_move = bits.select_random_bit(simulator.get_legal_moves(hands), move_uniform)
        is_equivalent = features.get_canonical_move(hands, distinct_moves, random_move) == move
        move = (
            jnp.where(
                (noise_uniform < RANDOM_MOVE_PROBABILITY)
                | is_equivalent & (noise_uniform < RANDOM_EQUIVALENT_PROBABILITY),
                random_move,
                move,
            )
            * is_active
        )
        is_nongreedy = is_active & (move != encoded.decode_move(move_logits.argmax(1)))
        trajectory = (
            hands,
            encoded.words.T,
            encoded.reference_lane,
            encoded.off_suits_swapped,
            move_logits,
            is_nongreedy,
        )
        return _advance_hands(hands, move), trajectory

    return lax.scan(play_turn, hands, jax.random.split(key, MAX_TURNS))


def collect_examples(
    layers: Layers, scenarios: Scenarios, key: Array, hand_count: int, branch_scale: Array, temperature: Array
) -> tuple[TrainingExamples, RoundStats]:
    """Play `hand_count` hands. Each move is played out with probability `branch_scale` times its weight."""
    deal_key, line_key, order_key, branch_key = jax.random.split(key, 4)
    hands, score_indices = deal_random_hands(scenarios, deal_key, hand_count)
    final_hands, (*trajectory, is_nongreedy) = _play_main_line(layers, hands, line_key)
    is_nongreedy_later = jnp.cumsum(is_nongreedy[::-1], 0, jnp.int32)[::-1] > 0

    # Order by hand, so that a buffer overflow drops whole hands rather than late turns.
    has_choice = bits.has_multiple_bits(trajectory[1][..., 0]).T.ravel()
    decision_indices = jax.random.permutation(
        order_key, _find_true_indices(has_choice, DECISIONS_PER_HAND * hand_count)
    )
    is_valid = decision_indices < len(has_choice)
    hand_indices = jnp.minimum(decision_indices // MAX_TURNS, hand_count - 1)
    decision_hands, words, reference_lane, off_suits_swapped, move_logits, is_nongreedy_later = jax.tree.map(
        lambda array: array[decision_indices % MAX_TURNS, hand_indices], (*trajectory, is_nongreedy_later)
    )

    is_greedy = jax.nn.one_hot(move_logits.argmax(1), bits.WORD_BITS, dtype=bool)
    branch_probability = jnp.minimum(1, branch_scale * compute_move_weights(move_logits))
    is_sampled = (
        (jax.random.uniform(branch_key, branch_probability.shape, jnp.float32) < branch_probability)
        & ~is_greedy
        & is_valid[:, None]
    )
    # Where the rest of the main line is greedy, it is already the greedy move's playout.
    is_branched = is_sampled | is_greedy & (is_sampled.any(1) & is_nongreedy_later)[:, None]
    branch_indices = _find_true_indices(is_branched.ravel(), BRANCHES_PER_HAND * hand_count)
    source_decisions = branch_indices // bits.WORD_BITS
    output_indices = (branch_indices % bits.WORD_BITS).astype(int)
    moves = features.EncodedHands(
        None, reference_lane[source_decisions], off_suits_swapped[source_decisions]
    ).decode_move(output_indices)
    is_padding = branch_indices == is_branched.size
    branch_hands = _advance_hands(decision_hands.select_rows(source_decisions), moves * ~is_padding)
    branch_hands = branch_hands._replace(phase=jnp.where(is_padding, simulator.THROWN_IN, branch_hands.phase))
    net_points = play_out(
        layers, jax.tree.map(lambda *parts: jnp.concatenate(parts), final_hands, branch_hands), hand_count
    )

    def get_payoff(decision: Array, points: Array) -> Array:
        payoff = scenarios.payoffs[score_indices[hand_indices[decision]], points + 4]
        return jnp.where(decision_hands.seat[decision] & 1, -payoff, payoff)

    main_payoffs = get_payoff(jnp.arange(len(hand_indices)), net_points[hand_indices])
    values = jnp.broadcast_to(main_payoffs[:, None], is_branched.shape)
    values = values.at[source_decisions, output_indices].set(
        get_payoff(source_decisions, net_points[hand_count:]), mode="drop"
    )
    raw_advantages = values - (values * is_greedy).sum(1, keepdims=True)
    fits_in_buffer = jnp.cumsum(is_branched.sum(1, dtype=jnp.int32)) <= len(branch_indices)
    expected = temperature * (move_logits - move_logits.max(1, keepdims=True)) * (branch_probability > 0)
    advantages = expected + jnp.where(is_sampled, (raw_advantages - expected) / branch_probability, 0)

    outcome = jnp.searchsorted(jnp.array(equity.NET_POINTS), net_points[:hand_count], method="compare_all")
    outcome_counts = jnp.zeros(
        (equity.MAX_POINTS_NEEDED, equity.MAX_POINTS_NEEDED, len(equity.NET_POINTS)), jnp.float32
    )
    outcome_counts = outcome_counts.at[*scenarios.results_index[score_indices].T, outcome].add(
        hands.rules == 0
    )
    stats = RoundStats(
        outcome_counts, is_branched.sum() / len(branch_indices), has_choice.sum() / len(decision_indices)
    )
    return TrainingExamples(words, advantages, is_valid & fits_in_buffer), stats
