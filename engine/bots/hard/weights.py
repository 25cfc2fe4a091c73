"""Save and load the network weight files."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import IO, NamedTuple

import numpy as np

from engine.bots.hard.bits import Array

Layers = list[tuple[Array, Array]]  # (matrix, bias) pairs


class Weights(NamedTuple):
    """The output of self-play training."""

    main: Layers  # the policy that Hard plays
    rollout: Layers  # a small distillation of `main`, which models the expert seats in search
    outcome_counts: Array  # from self-play: see equity.Equity


class QuantizedMatrix:
    """An int8 matrix with one scale for each column, which uses a quarter of the memory of float32.

    This changes the main network's values by about 0.003 points. It implements only what `network` needs.
    """

    __array_ufunc__ = None  # makes numpy delegate `inputs @ matrix` to __rmatmul__

    def __init__(self, matrix: Array) -> None:
        self._scales = np.maximum(np.abs(matrix).max(0), 1e-9) / 127
        self._quantized = np.rint(matrix / self._scales).astype(np.int8)

    def __getitem__(self, rows: Array) -> Array:
        return self._quantized[rows] * self._scales

    def __rmatmul__(self, inputs: Array) -> Array:
        return inputs @ self._quantized.astype(np.float32) * self._scales


def _serialize_layers(prefix: str, layers: Layers) -> dict[str, Array]:
    return {
        f"{prefix}_{index}_{part}": np.asarray(array, np.float16)
        for index, layer in enumerate(layers)
        for part, array in zip(("matrix", "bias"), layer, strict=True)
    }


def _deserialize_layers(prefix: str, archive: Mapping[str, Array], quantize: bool = False) -> Layers:
    """Read the layers named `prefix`. The last is small and affects every output, so is never quantized."""
    layers = []
    depth = sum(name.startswith(prefix) for name in archive) // 2
    for index in range(depth):
        matrix, bias = (archive[f"{prefix}_{index}_{part}"].astype(np.float32) for part in ("matrix", "bias"))
        layers.append((QuantizedMatrix(matrix) if quantize and index < depth - 1 else matrix, bias))
    return layers


def save_weights(weights: Weights, file: IO[bytes]) -> None:
    arrays = _serialize_layers("main", weights.main) | _serialize_layers("quick", weights.rollout)
    np.savez_compressed(file, allow_pickle=False, results=weights.outcome_counts, **arrays)


def load_weights(file: IO[bytes], quantize: bool = False) -> Weights:
    """Read `file`. `quantize` applies to the main network, which stays in memory for any Steady bot."""
    with np.load(file, allow_pickle=False) as archive:
        main = _deserialize_layers("main", archive, quantize)
        rollout = _deserialize_layers("quick", archive)
        return Weights(main, rollout, archive["results"].astype(float))


def save_network(layers: Layers, file: IO[bytes]) -> None:
    np.savez_compressed(file, allow_pickle=False, **_serialize_layers("layer", layers))


@cache
def load_bundled_weights() -> Weights:
    with (files("resources") / "weights" / "hard.npz").open("rb") as file:
        return load_weights(file, quantize=True)


@cache
def load_bundled_network(name: str) -> Layers:
    with (files("resources") / "weights" / f"{name}.npz").open("rb") as file, np.load(file) as archive:
        return _deserialize_layers("layer", archive)
