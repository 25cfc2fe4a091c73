"""The distribution of rules and scores under which training deals hands."""

from random import Random
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from engine.board import HAND_SIZE, SEATS
from engine.bots.hard import bits, equity, simulator
from engine.bots.hard.bits import Array
from engine.cards import build_deck
from engine.game import Score
from engine.rules import OPTIONS, STANDARD, Rules

SCENARIO_COUNT = 2048
HOUSE_RULES_FRACTION = 0.3
OPEN_ENDED_FRACTION = 0.45
_ALL_CARD_BITS = np.array([bits.encode_card(card) for card in build_deck(32, joker=True)])


class Scenarios(NamedTuple):
    """Lookup tables from which each deal samples its rules and, independently, its score."""

    rules: Array
    deck: Array
    stakes: Array  # by side
    payoffs: Array  # for seats 0 and 2, by net points from -4 to 4
    results_index: Array


def sample_house_rules(rng: Random) -> Rules:
    """Return random rules, which usually differ from the standard in only a few options."""
    names = [name for name in OPTIONS if name not in ("target", "deals")]
    overrides = {}
    for name in rng.sample(names, rng.choice((1, 1, 1, 2, 2, 3, 4, 7))):
        other_values = [value for value in OPTIONS[name].values.values() if value != getattr(STANDARD, name)]
        overrides[name] = rng.choice(other_values)
    if "joker" in overrides:
        overrides.pop("no_trump", None)
    return Rules(**overrides)


def sample_ending_and_score(rng: Random) -> tuple[Rules, Score]:
    """Return rules that specify only how the game ends, and a score."""
    if rng.random() < OPEN_ENDED_FRACTION:
        return Rules(target=None), (0, 0)
    if rng.random() < 0.12:
        return Rules(target=None, deals=rng.choice((1, 1, 2, 2, 3, 4, 6, 9))), _sample_score(rng, 9)
    target = rng.choice((5, 10, 10, 10, 10, 10, 21))
    return Rules(target=target), _sample_score(rng, target)


def _sample_score(rng: Random, limit: int) -> Score:
    return rng.randrange(limit), rng.randrange(limit)


def sample_scenarios(outcome_counts: Array, rng: Random) -> Scenarios:
    """Sample scenarios, with payoffs computed from `outcome_counts`. Seat 0 deals."""
    equity_model = equity.Equity(outcome_counts)
    rules = [
        sample_house_rules(rng) if rng.random() < HOUSE_RULES_FRACTION else STANDARD
        for _ in range(SCENARIO_COUNT)
    ]
    standings = [sample_ending_and_score(rng) for _ in range(SCENARIO_COUNT)]
    payoffs = [equity_model.compute_payoffs(*standing, hands_scored=0, dealer=0) for standing in standings]
    decks = {entry: bits.encode_cards(entry.cards) for entry in set(rules)}
    return Scenarios(
        rules=np.array([simulator.encode_rules(entry) for entry in rules]),
        deck=np.array([decks[entry] for entry in rules]),
        stakes=np.array([equity.encode_stakes(entry) for entry in payoffs]),
        payoffs=np.float32(
            [np.interp(range(-4, 5), equity.NET_POINTS, equity.normalize_payoffs(entry)) for entry in payoffs]
        ),
        results_index=np.array(
            [equity.get_results_index(ending_rules, score, 0) for ending_rules, score in standings]
        ),
    )


def deal_random_hands(scenarios: Scenarios, key: Array, hand_count: int) -> tuple[simulator.HandBatch, Array]:
    """Return `hand_count` new hands, and the index of each one's score in `scenarios`."""
    choice_key, shuffle_key = jax.random.split(key)
    rules_indices, score_indices = jax.random.randint(choice_key, (2, hand_count), 0, SCENARIO_COUNT)
    deck = scenarios.deck[rules_indices]
    is_absent = deck[:, None] & _ALL_CARD_BITS == 0
    cards = jnp.asarray(_ALL_CARD_BITS)[
        jnp.argsort(jax.random.uniform(shuffle_key, is_absent.shape) + is_absent)
    ]
    cards_by_seat = [cards[:, HAND_SIZE * seat : HAND_SIZE * (seat + 1)].sum(1) for seat in SEATS]
    upcard = cards[:, 20]
    swap_draw = cards[:, 21:24].sum(1)
    stakes = scenarios.stakes[score_indices].T
    return simulator.deal_batch(
        scenarios.rules[rules_indices], stakes, deck, deck * 0, cards_by_seat, upcard, swap_draw
    ), score_indices
