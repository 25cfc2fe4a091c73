"""Tune the Normal bot's calling weights by self-play: `python -m tools.tune_normal`.

Every call that any seat could make on a deal is played out with Normal's card play. The four seats share
one set of weights, and policy gradient moves it towards the calls that scored best for each seat's side,
given how the later seats would call after a pass. The result overwrites weights.py.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from engine.actions import Call, Pass
from engine.board import get_side
from engine.bots import normal
from engine.bots.normal import weights
from engine.bots.normal.calling import TRUMP_LENGTH_FEATURES, Features, extract_features
from engine.cards import JOKER
from engine.game import apply_action
from engine.rules import Rules
from engine.view import create_view
from euchre_qt.arena.duplicate import deal_standalone_hand, play_for_margin

Array = NDArray[np.float32]

CALLING_TURNS = 8
EUCHRED_POINTS = -2
MAX_FEATURES = 64
MAX_SUITS = 4  # in round two: three, and no trump
STEP_COUNT = 4000
BATCH_SIZE = 1024
HOUSE_RULES = (
    Rules(deck=28),
    Rules(deck=32),
    Rules(joker=True),
    Rules(partners_best=True),
    Rules(stick_the_dealer=False),
    Rules(no_trump=True),
    Rules(no_trump=True),  # twice, as few deals reach it
)


@dataclass(frozen=True)
class CallTrial:
    """One suit that the seat at `turn` could call, and its side's resulting net points."""

    turn: int
    suit_index: int
    features: Features
    points: dict[bool, int]  # by whether it goes alone


def _list_viable_alone_flags(features: Features, is_stuck: bool) -> tuple[bool, ...]:
    """Return the `alone` values to play out. The rest count as euchred, which saves most of the run time."""
    if "no trump, top card" in features:
        top_cards = features["no trump, top card"]
        if top_cards >= 2:
            return False, True
        return (False,) if top_cards else ()
    trump_count = next(length for length, name in enumerate(TRUMP_LENGTH_FEATURES) if name in features)
    has_high_card = any(
        features.get(name) for name in ("best trump", "ace of trump's colour", "ace of the other colour")
    )
    if trump_count + has_high_card >= 3:
        return False, True
    return (False,) if trump_count and (trump_count + has_high_card == 2 or is_stuck) else ()


def play_out_calls(seed: str) -> tuple[list[CallTrial], bool]:
    """Return a trial for every call on one deal, and `stick_the_dealer`. Half the deals use a house rule."""
    rng = Random(seed)
    rules = rng.choice(HOUSE_RULES) if rng.random() < 0.5 else Rules()
    game = deal_standalone_hand(rules, rng)
    while create_view(game, 0).board.upcard == JOKER:  # nobody would get to call
        game = deal_standalone_hand(rules, rng)
    trials = []
    for turn in range(CALLING_TURNS):
        assert game.to_act is not None
        view = create_view(game, game.to_act)
        sign = -1 if get_side(view.seat) else 1
        is_stuck = view.board.dealer_is_stuck
        suits = [call.suit for call in view.legal_actions if isinstance(call, Call) and not call.alone]
        for suit_index, suit in enumerate(suits):
            features = extract_features(view, suit)
            points = {False: EUCHRED_POINTS, True: EUCHRED_POINTS}
            for alone in _list_viable_alone_flags(features, is_stuck):
                called_game, _ = apply_action(game, view.seat, Call(suit, alone))
                points[alone] = sign * play_for_margin(called_game, [normal.choose_action] * 4)
            trials.append(CallTrial(turn, suit_index, features, points))
        if turn < CALLING_TURNS - 1:
            game, _ = apply_action(game, view.seat, Pass())
    return trials, rules.stick_the_dealer


class TrialArrays:
    """The trials as arrays, by deal, turn and suit."""

    def __init__(self, deal_count: int) -> None:
        shape = (deal_count, CALLING_TURNS, MAX_SUITS)
        self.columns: dict[str, int] = {}
        self.features = np.zeros((*shape, MAX_FEATURES), np.int8)
        self.points = np.zeros((*shape, 2), np.float32)
        self.is_legal = np.zeros((*shape, 2), bool)
        self.may_pass = np.ones((deal_count, CALLING_TURNS, 1), bool)

    def add_trials(self, deal_index: int, trials: list[CallTrial], is_stuck: bool) -> None:
        for trial in trials:
            index = (deal_index, trial.turn, trial.suit_index)
            for name, value in trial.features.items():
                self.features[(*index, self.columns.setdefault(name, len(self.columns)))] = value
            for alone, points in trial.points.items():
                self.points[(*index, int(alone))] = points
                self.is_legal[(*index, int(alone))] = True
        self.may_pass[deal_index, -1] = not is_stuck


def _compute_gradient(
    results: TrialArrays, batch: NDArray[np.int64], weight_table: Array, entropy_bonus: float
) -> Array:
    """Return the policy gradient of each caller's points, with every seat using a softmax of its margins."""
    features = results.features[batch].astype(np.float32).reshape(-1, len(weight_table))
    batch_size = len(batch)
    margins = np.where(results.is_legal[batch].reshape(-1, 2), features @ weight_table, -1e4).reshape(
        batch_size, CALLING_TURNS, -1
    )
    margins = np.concatenate([np.where(results.may_pass[batch], 0, -1e4), margins], axis=2)
    margins -= margins.max(axis=2, keepdims=True)
    probabilities = np.exp(margins)
    probabilities /= probabilities.sum(axis=2, keepdims=True)

    values = np.zeros_like(probabilities)
    values[:, :, 1:] = results.points[batch].reshape(batch_size, CALLING_TURNS, -1)
    for turn in reversed(range(CALLING_TURNS - 1)):
        values[:, turn, 0] = -(probabilities[:, turn + 1] * values[:, turn + 1]).sum(axis=1)
    reach_probabilities = np.ones((batch_size, CALLING_TURNS, 1))
    reach_probabilities[:, 1:] = np.cumprod(probabilities[:, :-1, :1], axis=1)

    values -= entropy_bonus * margins  # entropy regularization, so that unlikely calls stay explored
    gains = (
        reach_probabilities * probabilities * (values - (probabilities * values).sum(axis=2, keepdims=True))
    )
    gradient: Array = features.T @ gains[:, :, 1:].reshape(-1, 2).astype(np.float32) / batch_size
    return gradient


def fit_weights(results: TrialArrays, seed: int, step_count: int = STEP_COUNT) -> dict[str, Array]:
    """Run Adam from zero weights, annealing both the step size and the entropy bonus."""
    rng = np.random.default_rng(seed)
    weight_table = np.zeros((results.features.shape[-1], 2), np.float32)
    first_moment = np.zeros_like(weight_table)
    second_moment = np.zeros_like(weight_table)
    for step in tqdm(range(step_count), "Fitting", disable=None):
        remaining_fraction = 1 - step / step_count
        batch = rng.integers(len(results.features), size=BATCH_SIZE)
        gradient = _compute_gradient(results, batch, weight_table, entropy_bonus=0.12 + remaining_fraction**4)
        first_moment += 0.1 * (gradient - first_moment)
        second_moment += 0.01 * (gradient**2 - second_moment)
        weight_table += 0.05 * remaining_fraction * first_moment / (np.sqrt(second_moment) + 1e-6)
    return {name: weight_table[column] for name, column in sorted(results.columns.items())}


def write_weights(weight_table: dict[str, Array]) -> None:
    rows = "".join(
        f'    "{name}": ({call:.1f}, {alone:.1f}),\n' for name, (call, alone) in weight_table.items()
    )
    heading = '"""Weights of each feature for calling and going alone. Generated by tools/tune_normal.py."""'
    text = f"{heading}\n\nWEIGHTS: dict[str, tuple[float, float]] = {{\n{rows}}}\n"
    Path(weights.__file__).write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    results = TrialArrays(args.deals)
    with ProcessPoolExecutor(args.jobs) as pool:
        played = pool.map(
            play_out_calls, [f"tune/{args.seed}/{deal}" for deal in range(args.deals)], chunksize=50
        )
        for deal, (trials, is_stuck) in enumerate(tqdm(played, "Playing", args.deals, disable=None)):
            results.add_trials(deal, trials, is_stuck)
    write_weights(fit_weights(results, args.seed))


if __name__ == "__main__":
    main()
