"""Train the Hard bot from scratch, on a GPU if JAX finds one. A rerun resumes from the checkpoint."""

import argparse
import time
from pathlib import Path
from random import Random

import jax
import numpy as np
from tqdm import tqdm

from engine.bots.hard import weights
from tools.training.learning import TrainingConfig, TrainingState, initialize_training, train_round
from tools.training.scenarios import sample_scenarios

CHECKPOINT_INTERVAL_SECONDS = 60
SCENARIO_REFRESH_ROUNDS = 250  # the interval at which each score's payoffs are recomputed


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m tools.training",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--rounds", type=int, default=7100, help="rounds of self-play and learning")
    add("--hands", type=int, default=16_384, help="hands in a round")
    add("--steps", type=int, default=8, help="learning steps in a round; must divide --hands")
    add("--width", type=int, default=512, help="of the main network")
    add("--blocks", type=int, default=3, help="residual blocks in the main network")
    add("--rate", type=float, default=0.0006, help="the highest learning rate")
    add("--seed", type=int, default=0, help="for the first weights and the deals")
    add("--checkpoint", type=Path, default=Path("checkpoints/hard.npz"), help="saved every minute")
    add("--out", type=Path, default=Path("resources/weights/hard.npz"), help="written at the end")
    options = parser.parse_args()
    if min(options.rounds, options.hands, options.steps, options.width, options.blocks, options.rate) <= 0:
        parser.error("--rounds, --hands, --steps, --width, --blocks and --rate must be positive")
    if options.hands % options.steps:
        parser.error(f"--steps ({options.steps}) must divide --hands ({options.hands})")
    return options


def _save_checkpoint(path: Path, state: TrainingState) -> None:
    temporary_path = path.with_suffix(".part.npz")
    np.savez(temporary_path, *jax.tree.leaves(state))
    temporary_path.replace(path)


def _load_checkpoint(path: Path, initial_state: TrainingState) -> TrainingState:
    leaves, structure = jax.tree.flatten(initial_state)
    with np.load(path) as archive:
        saved_leaves = [archive[name] for name in archive]
    if [leaf.shape for leaf in saved_leaves] != [leaf.shape for leaf in leaves]:
        raise SystemExit(f"{path} holds a network of another size. Name another --checkpoint.")
    return jax.tree.unflatten(structure, saved_leaves)


def main() -> None:
    options = _parse_arguments()
    for path in (options.checkpoint, options.out):
        path.parent.mkdir(parents=True, exist_ok=True)
    jax.config.update("jax_enable_x64", True)
    config = TrainingConfig(options.hands, options.steps, options.width, options.blocks)
    key = jax.random.key(options.seed)
    state = initialize_training(config, key)
    if options.checkpoint.exists():
        state = _load_checkpoint(options.checkpoint, state)
    first_round = int(state.round_count)
    saved_at = time.monotonic()
    progress_bar = tqdm(
        range(first_round, options.rounds),
        initial=first_round,
        total=options.rounds,
        unit="round",
        mininterval=1,
    )
    for round_index in progress_bar:
        if round_index == first_round or round_index % SCENARIO_REFRESH_ROUNDS == 0:
            rng = Random(f"{options.seed} {round_index}")
            scenarios = jax.device_put(sample_scenarios(np.asarray(state.outcome_counts, float), rng))
        state, metrics = train_round(
            config, state, scenarios, key, np.float32(round_index / options.rounds), options.rate
        )
        progress_bar.set_postfix(
            {name: float(value) for name, value in jax.device_get(metrics).items()}, refresh=False
        )
        if time.monotonic() - saved_at > CHECKPOINT_INTERVAL_SECONDS:
            _save_checkpoint(options.checkpoint, state)
            saved_at = time.monotonic()
    _save_checkpoint(options.checkpoint, state)
    with options.out.open("wb") as file:
        weights.save_weights(weights.Weights(*state.networks, np.asarray(state.outcome_counts)), file)


if __name__ == "__main__":
    main()
