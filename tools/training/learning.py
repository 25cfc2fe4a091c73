"""One round of training: collect examples by self-play, then train on them for one epoch."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import jax
import jax.numpy as jnp
import optax

from engine.bots.hard import bits, equity, features, network
from engine.bots.hard.bits import Array
from engine.bots.hard.weights import Layers
from tools.training import selfplay
from tools.training.scenarios import Scenarios

INITIAL_TEMPERATURE = 0.1
WARM_UP_FRACTION = 0.01
ROLLOUT_WIDTH = 192
ROLLOUT_BLOCKS = 2


class TrainingConfig(NamedTuple):
    hands_per_round: int
    steps_per_round: int  # optimiser steps
    width: int
    blocks: int


class TrainingState(NamedTuple):
    networks: tuple[Layers, Layers]  # main and rollout
    optimiser_state: optax.OptState
    branch_scale: Array
    outcome_counts: Array
    round_count: Array


def initialize_layers(key: Array, width: int, blocks: int) -> Layers:
    sizes = [len(features.INPUT_INDICES), *[width] * (2 * blocks + 1), bits.WORD_BITS]
    gains = [2.0, *[1.4, 0.3] * blocks, 0.05]
    return [
        (
            jax.random.normal(layer_key, shape, jnp.float32) * gain / shape[0] ** 0.5,
            jnp.zeros(shape[1], jnp.float32),
        )
        for layer_key, shape, gain in zip(
            jax.random.split(key, len(gains)), pairwise(sizes), gains, strict=True
        )
    ]


def _compute_muon_update(update: Array) -> Array:
    """Orthogonalise `update` by Newton-Schulz iteration, and scale it to the magnitude of Adam's."""
    precision = jnp.float32 if jax.default_backend() == "cpu" else jnp.bfloat16
    matrix = (update / (jnp.linalg.norm(update) + 1e-12)).astype(precision)
    for _ in range(5):
        gram = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * gram @ gram - 4.775 * gram)
    return matrix.astype(jnp.float32) * 0.2 * len(matrix) ** 0.5


def create_optimiser() -> optax.GradientTransformation:
    muon = optax.chain(
        optax.trace(0.9, nesterov=True),
        optax.stateless_with_tree_map(lambda update, _: _compute_muon_update(update)),
        optax.add_decayed_weights(0.1),
    )

    def get_labels(networks: tuple[Layers, ...]) -> tuple[list[tuple[str, str]], ...]:
        return tuple([("muon", "adam")] * (len(layers) - 1) + [("adam", "adam")] for layers in networks)

    return optax.multi_transform({"muon": muon, "adam": optax.scale_by_adam(b2=0.99)}, get_labels)


@partial(jax.jit, static_argnums=0)
def initialize_training(config: TrainingConfig, key: Array) -> TrainingState:
    main_key, rollout_key = jax.random.split(key)
    networks = (
        initialize_layers(main_key, config.width, config.blocks),
        initialize_layers(rollout_key, min(ROLLOUT_WIDTH, config.width), min(ROLLOUT_BLOCKS, config.blocks)),
    )
    outcome_counts = jnp.ones(
        (equity.MAX_POINTS_NEEDED, equity.MAX_POINTS_NEEDED, len(equity.NET_POINTS)), jnp.float32
    )
    return TrainingState(
        networks, create_optimiser().init(networks), jnp.float32(1), outcome_counts, jnp.int64(0)
    )


def _compute_loss(
    networks: tuple[Layers, Layers], examples: selfplay.TrainingExamples, temperature: Array
) -> tuple[Array, Array]:
    """Fit the main logits, times `temperature`, to each move's advantage, and distil the rollout network."""
    logits, rollout_logits = (selfplay.compute_logits(layers, examples.words) for layers in networks)
    detached_logits = jax.lax.stop_gradient(logits)
    move_weights = selfplay.compute_move_weights(detached_logits)
    residuals = jnp.where(move_weights > 0, examples.advantages - temperature * logits, 0)
    value_loss = (move_weights * (residuals - (move_weights * residuals).sum(1, keepdims=True)) ** 2).sum(
        1
    ) / (2 * temperature)
    probabilities = jax.nn.softmax(detached_logits)
    log_probabilities = jax.nn.log_softmax(detached_logits)
    entropy = -(probabilities * log_probabilities).sum(1)
    distillation_loss = (probabilities * (log_probabilities - jax.nn.log_softmax(rollout_logits))).sum(1)
    loss, *metrics = (
        term.mean(where=examples.is_valid)
        for term in (value_loss + distillation_loss, entropy, distillation_loss)
    )
    return loss, jnp.stack(metrics)


@partial(jax.jit, static_argnums=0, donate_argnums=1)
def train_round(
    config: TrainingConfig,
    state: TrainingState,
    scenarios: Scenarios,
    key: Array,
    progress: Array,
    max_learning_rate: float,
) -> tuple[TrainingState, dict[str, Array]]:
    """Run one round. `progress`, from 0 to 1, anneals both the temperature and the learning rate."""
    temperature = INITIAL_TEMPERATURE * (network.TEMPERATURE / INITIAL_TEMPERATURE) ** progress**0.6
    learning_rate = max_learning_rate * jnp.minimum(progress / WARM_UP_FRACTION + 0.01, 1 - progress)
    key = jax.random.fold_in(key, state.round_count)
    examples, stats = selfplay.collect_examples(
        state.networks[0], scenarios, key, config.hands_per_round, state.branch_scale, temperature
    )

    def run_training_step(
        state: TrainingState, batch: selfplay.TrainingExamples
    ) -> tuple[TrainingState, Array]:
        gradient, metrics = jax.grad(_compute_loss, has_aux=True)(state.networks, batch, temperature)
        updates, optimiser_state = create_optimiser().update(gradient, state.optimiser_state, state.networks)
        networks = jax.tree.map(
            lambda parameter, update: parameter - learning_rate * update, state.networks, updates
        )
        return state._replace(networks=networks, optimiser_state=optimiser_state), metrics

    batches = jax.tree.map(
        lambda array: array.reshape(config.steps_per_round, -1, *array.shape[1:]), examples
    )
    state, metrics = jax.lax.scan(run_training_step, state, batches)
    state = state._replace(
        branch_scale=jnp.minimum(state.branch_scale * (0.97 / stats.branch_utilization) ** 0.5, 100).astype(
            jnp.float32
        ),
        outcome_counts=state.outcome_counts * 0.998 + stats.outcome_counts + 0.001,
        round_count=state.round_count + 1,
    )
    entropy, distillation_loss = metrics.mean(0)
    return state, {
        "entropy": entropy,
        "distillation_loss": distillation_loss,
        "branch_scale": state.branch_scale + 0,
        "decision_utilization": stats.decision_utilization,
    }
