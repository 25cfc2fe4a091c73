"""Train the network that models a casual player in Hard's search, by imitating Normal."""

import argparse
from pathlib import Path
from random import Random

import jax
import jax.numpy as jnp
import numpy as np
import optax
from tqdm import trange

from engine.bots.hard import weights
from engine.bots.hard.bits import Array
from engine.bots.hard.weights import Layers
from tools.training import examples, learning, selfplay

WIDTH = 96
BLOCKS = 1
BATCH_SIZE = 1024
MAX_LEARNING_RATE = 0.006
HELD_OUT_FRACTION = 0.03


def _compute_loss(networks: tuple[Layers], batch: examples.Examples) -> Array:
    logits = selfplay.compute_logits(networks[0], batch.words)
    return optax.softmax_cross_entropy_with_integer_labels(logits, batch.labels).mean()


@jax.jit
def _run_training_step(
    networks: tuple[Layers], state: optax.OptState, batch: examples.Examples, learning_rate: float
) -> tuple[tuple[Layers], optax.OptState]:
    updates, state = learning.create_optimiser().update(
        jax.grad(_compute_loss)(networks, batch), state, networks
    )
    return jax.tree.map(
        lambda parameter, update: parameter - learning_rate * update, networks, updates
    ), state


def train_network(dataset: examples.Examples, step_count: int, seed: int) -> Layers:
    rng = np.random.default_rng(seed)
    networks = (learning.initialize_layers(jax.random.key(seed), WIDTH, BLOCKS),)
    state = learning.create_optimiser().init(networks)
    for step in trange(step_count, unit="step", mininterval=5):
        rows = rng.integers(len(dataset.labels), size=BATCH_SIZE)
        batch = examples.Examples(dataset.words[rows], dataset.labels[rows])
        learning_rate = MAX_LEARNING_RATE * min(step / 50 + 0.02, 1 - step / step_count)
        networks, state = _run_training_step(networks, state, batch, np.float32(learning_rate))
    return networks[0]


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.training.casual",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--hands", type=int, default=80_000, help="hands that Normal plays")
    parser.add_argument("--steps", type=int, default=4000, help="learning steps")
    parser.add_argument("--seed", type=int, default=0, help="for the first weights and the deals")
    parser.add_argument("--out", type=Path, default=Path("resources/weights/casual.npz"))
    options = parser.parse_args()
    jax.config.update("jax_enable_x64", True)
    rng = Random(options.seed)
    layers = train_network(examples.collect_examples(options.hands, rng), options.steps, options.seed)
    with options.out.open("wb") as file:
        weights.save_network(layers, file)
    held_out = examples.collect_examples(1 + int(HELD_OUT_FRACTION * options.hands), rng)
    agreement = jnp.mean(selfplay.compute_logits(layers, held_out.words).argmax(1) == held_out.labels)
    print(f"It makes Normal's move in {agreement:.1%} of {len(held_out.labels)} fresh choices.")


if __name__ == "__main__":
    main()
