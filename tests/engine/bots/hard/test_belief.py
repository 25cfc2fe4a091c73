from collections import Counter
from random import Random

import numpy as np
import pytest

from engine.board import Phase
from engine.bots.hard import belief, bits, features, simulator
from engine.bots.hard.equity import NET_POINTS, encode_stakes
from engine.bots.hard.sampling import replay_samples, sample_deals, sample_pile_indices
from engine.cards import Card, Suit
from tests.engine.bots.hard.lockstep import play_in_lockstep
from tests.engine.support import apply_moves, deal_game, get_turn_view

STAKES = encode_stakes(np.array(NET_POINTS, float))


def encode_words(hands):
    return features.encode_hands(hands, features.get_distinct_moves(hands)).words


def test_sampled_deals_encode_like_true_deal():
    """This also verifies that the network's inputs contain nothing beyond the view."""
    rng = np.random.default_rng(0)
    skip_rng = Random(0)
    phases = set()
    for games, hands in play_in_lockstep(0, 200):
        for row, game in enumerate(games):
            if game.to_act is None or (game.hand.board.phase is Phase.PLAY and skip_rng.random() < 0.85):
                continue
            view = get_turn_view(game)
            phases.add(view.board.phase)
            sampled_hands = replay_samples(sample_deals(view, (0, 0), 6, rng))
            counts = [
                bits.count_bits(sampled_hands.held_cards & sampled_hands.get_ownership_mask(seat))
                for seat in range(4)
            ]
            assert (view.card_counts == np.array(counts).T).all()
            assert (sampled_hands.seat == view.seat).all()
            if view.board.phase is not Phase.NAME_BLIND:
                assert (encode_words(sampled_hands) == encode_words(hands.select_rows([row]))).all()
    assert len(phases) == simulator.PLAY + 1


def test_sample_pile_indices_matches_weights():
    weights = np.array([[1, 0, 1], [1, 1, 1], [2, 1, 1], [0, 1, 1]])
    counts = Counter(map(tuple, sample_pile_indices(weights, [1, 2, 1], 12_000, np.random.default_rng(0)).T))
    assert len(counts) == 5
    assert counts.pop((2, 1, 0, 1)) == pytest.approx(4000, rel=0.06)
    assert list(counts.values()) == pytest.approx([2000] * 4, rel=0.08)


def compute_holding_probability(game, seat, card):
    view = get_turn_view(game)
    rng = np.random.default_rng(0)
    posterior = belief.infer_belief(view, STAKES, 3000, 1000, rng)
    bit = bits.encode_card(Card(card), view.board.trump)
    return posterior.weights @ (
        posterior.hands.held_cards & posterior.hands.get_ownership_mask(seat) & bit != 0
    )


def test_belief_assigns_right_bower_to_loner():
    game = apply_moves(deal_game({0: "9c Tc Qd Kd 9s"}, "9h"), "pass, pass, pass, pass, pass, s alone")
    assert game.hand.board.trump is Suit.SPADES
    assert compute_holding_probability(game, 1, "Js") > 0.5 > 0.2 > compute_holding_probability(game, 2, "Js")


def test_belief_excludes_void_suit():
    hands = {0: "Ac 9d Td Qd Kd", 1: "9h Th Qh Kh Ah", 2: "9c Tc Js Jc As"}
    game = apply_moves(deal_game(hands, "Jh"), "pass, pass, pass, pass, pass, pass, s, Ac, 9h")
    assert compute_holding_probability(game, 1, "Kc") == 0 < compute_holding_probability(game, 3, "Kc")
