"""A residual network that maps a seat's features to a logit for each move."""

import numpy as np

from engine.bots.hard.bits import WORD_BITS, Array, get_array_namespace
from engine.bots.hard.features import INPUT_INDICES
from engine.bots.hard.weights import Layers

# The final softmax temperature in training: a move worth this many points less is e times less likely.
TEMPERATURE = 0.01
ILLEGAL_LOGIT = -1e9
_HASH_MULTIPLIERS = (
    np.random.default_rng(0).integers(1 << 62, size=(INPUT_INDICES[-1] // WORD_BITS + 1, 1)) * 2 + 1
)


def run_forward_pass(layers: Layers, inputs: Array) -> Array:
    """Return one logit for each bit of a move mask."""
    xp = get_array_namespace(inputs)
    (input_matrix, input_bias), *blocks, (output_matrix, output_bias) = layers
    hidden = xp.maximum(inputs @ input_matrix + input_bias, 0)
    for (inner_matrix, inner_bias), (outer_matrix, outer_bias) in zip(blocks[::2], blocks[1::2], strict=True):
        hidden = hidden + (xp.maximum(hidden @ inner_matrix + inner_bias, 0) @ outer_matrix + outer_bias)
    return hidden @ output_matrix + output_bias


def _unpack_bits(words: Array) -> Array:
    return np.unpackbits(np.ascontiguousarray(words, "<i8").view(np.uint8), axis=-1, bitorder="little")


def find_unique_columns(words: Array) -> tuple[Array, Array]:
    """Return an index for each unique column, and the inverse indices. Columns compare by 64-bit hash."""
    mixed = (words ^ words >> 31) * _HASH_MULTIPLIERS[: len(words)]
    hashes, inverse_indices = np.unique((mixed ^ mixed >> 29).sum(0), return_inverse=True)
    unique_indices = np.empty(len(hashes), int)
    unique_indices[inverse_indices] = np.arange(len(inverse_indices))
    return unique_indices, inverse_indices


def compute_logits(layers: Layers, words: Array) -> tuple[Array, Array]:
    """Return the logits for each unique column of `words`, and the inverse indices.

    Search evaluates similar positions, so inputs that are constant across the batch are folded into the bias.
    """
    unique_indices, inverse_indices = find_unique_columns(words)
    words = words[:, unique_indices]
    always_set = _unpack_bits(np.bitwise_and.reduce(words, 1))[INPUT_INDICES]
    varying = _unpack_bits(np.bitwise_or.reduce(words, 1))[INPUT_INDICES] > always_set
    varying_indices = INPUT_INDICES[varying]
    octets = np.ascontiguousarray(words, "<i8").view(np.uint8).reshape(len(words), -1, 8).transpose(0, 2, 1)
    varying_inputs = (
        octets.reshape(8 * len(words), -1)[varying_indices // 8]
        & (1 << varying_indices % 8).astype(np.uint8)[:, None]
    )
    (matrix, bias), *later_layers = layers
    input_layer = (matrix[varying], bias + matrix[always_set == 1].sum(0))
    outputs = run_forward_pass([input_layer, *later_layers], (varying_inputs != 0).astype(np.float32).T)
    return np.where(_unpack_bits(words[0, :, None]), outputs, np.float32(ILLEGAL_LOGIT)), inverse_indices


def compute_softmax(logits: Array) -> Array:
    exponentials = np.exp(np.maximum(logits - logits.max(-1, keepdims=True), -60))
    return exponentials / exponentials.sum(-1, keepdims=True)
