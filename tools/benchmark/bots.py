"""The batched simulator's throughput against OpenSpiel's, and the decision times of Steady and Hard."""

from functools import partial
from random import Random
from statistics import fmean
from time import process_time

import numpy as np

from engine.actions import Action
from engine.board import HAND_SIZE, SEATS
from engine.bots import Level
from engine.bots.hard import bits, search, simulator
from engine.bots.levels import choose_action
from engine.rules import STANDARD
from engine.view import View
from tools.benchmark.metric import Metric
from tools.benchmark.timing import time_call_ms
from tools.drivers.games import play_game

BATCH_SIZE = 8192
GAME_COUNT = 6


def measure_simulator_rate(batch_count: int = 20) -> float:
    """Return hands per second: shuffled, dealt and played to the last card with random legal moves."""
    rng = np.random.default_rng(0)
    zero = np.zeros(BATCH_SIZE, np.int64)
    deck = np.array([bits.encode_card(card) for card in STANDARD.cards])
    start = process_time()
    for _ in range(batch_count):
        cards = rng.permuted(np.tile(deck, (BATCH_SIZE, 1)), axis=1)
        held = [cards[:, HAND_SIZE * seat : HAND_SIZE * (seat + 1)].sum(1) for seat in SEATS]
        hands = simulator.deal_batch(zero, (zero, zero), zero + deck.sum(), zero, held, cards[:, 20], zero)
        while len(hands.seat):
            hands = simulator.apply_moves(
                hands, bits.select_random_bit(simulator.get_legal_moves(hands), rng.random(len(hands.seat)))
            )
            if (is_over := hands.phase > simulator.PLAY).any():
                hands = hands.select_rows(np.flatnonzero(~is_over))
    return batch_count * BATCH_SIZE / (process_time() - start)


def measure_open_spiel_rate(hand_count: int = 20_000) -> float:
    import pyspiel  # noqa: PLC0415 (installed only on Linux)

    game = pyspiel.load_game("euchre")
    rng = Random(0)
    start = process_time()
    for _ in range(hand_count):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
    return hand_count / (process_time() - start)


def time_decisions(level: Level, seed: int) -> list[tuple[View, float]]:
    """Return (view, milliseconds) for each decision of one game that had several legal actions."""
    decisions = []

    def choose_and_time(view: View) -> Action:
        start = process_time()
        action = choose_action(level, view)
        if len(view.legal_actions) > 1:
            decisions.append((view, 1000 * (process_time() - start)))
        return action

    play_game(seed, bot=choose_and_time)
    return decisions


def measure_metrics() -> list[Metric]:
    simulator_rate = measure_simulator_rate()
    open_spiel_rate = measure_open_spiel_rate()
    games = [time_decisions(Level.HARD, seed) for seed in range(GAME_COUNT)]
    hard_times = [ms for game in games for _, ms in game]
    steady_times = [ms for seed in range(GAME_COUNT) for _, ms in time_decisions(Level.STEADY, seed)]
    seat_views = [view for game in games for view, _ in game if view.seat == 0]
    evaluation_times = [time_call_ms(partial(search.evaluate, view), process_time) for view in seat_views]
    baseline = f"OpenSpiel: {open_spiel_rate:,.0f} hands/s"
    return [
        Metric(
            "Batched simulator, random play", simulator_rate, "hands/s", minimum=70_000, baseline=baseline
        ),
        Metric(
            "Batched simulator over OpenSpiel",
            simulator_rate / open_spiel_rate,
            "×",
            minimum=2,
            baseline=baseline,
        ),
        Metric(
            "Steady's decision, mean",
            fmean(steady_times),
            "ms",
            maximum=5,
            baseline=f"worst {max(steady_times):.0f} ms",
        ),
        Metric("Hard's decision, mean", fmean(hard_times), "ms", maximum=40),
        Metric("Hard's decision, worst", max(hard_times), "ms", maximum=400),
        Metric("Valuing every action, worst", max(evaluation_times), "ms"),
    ]
