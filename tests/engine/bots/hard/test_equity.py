import numpy as np
import pytest

from engine.bots.hard.equity import MAX_POINTS_NEEDED, NET_POINTS, Equity, encode_stakes, win_chance
from engine.rules import STANDARD, Rules

# The dealer's side takes one point two times in three, and otherwise gives one away.
SIMPLE_EQUITY = Equity(np.tile([0, 0, 1, 5, 2, 0, 0], (MAX_POINTS_NEEDED, MAX_POINTS_NEEDED, 1)))


def test_win_probability_follows_backward_induction():
    assert SIMPLE_EQUITY.compute_win_probability(STANDARD, (9, 9), 0, dealer=0) == pytest.approx(2 / 3)
    assert SIMPLE_EQUITY.compute_win_probability(STANDARD, (9, 8), 0, dealer=1) == pytest.approx(
        1 / 3 + 2 / 3 * 2 / 3
    )
    assert SIMPLE_EQUITY.compute_win_probability(
        Rules(target=None, deals=2), (0, 1), 1, dealer=0
    ) == pytest.approx(2 / 3 * 1 / 3)


def test_win_chance_is_certain_when_finished_and_half_when_open_ended():
    assert win_chance(STANDARD, (11, 3), 9, 0) == 1
    assert win_chance(Rules(target=None, deals=4), (2, 3), 4, 0) == 0
    assert win_chance(Rules(target=None), (30, 2), 20, 0) == 0.5


@pytest.mark.parametrize("rules", [Rules(target=21), STANDARD, Rules(target=None, deals=40)])
def test_win_chance_rises_with_score_and_deal_and_is_symmetric(rules):
    probabilities = [win_chance(rules, (own_score, 4), 0, 0) for own_score in range(10)]
    assert probabilities == sorted(probabilities)
    assert win_chance(rules, (0, 0), 0, 0) > 0.5
    assert win_chance(rules, (7, 3), 0, 2) == pytest.approx(1 - win_chance(rules, (3, 7), 0, 1))


def test_encode_stakes_distinguishes_endgame_from_open_ended():
    even_stakes, odd_stakes = encode_stakes(SIMPLE_EQUITY.compute_payoffs(STANDARD, (9, 2), 0, 0))
    open_ended_stakes = encode_stakes(np.array(NET_POINTS, float))
    assert open_ended_stakes[0] == open_ended_stakes[1] not in (even_stakes, odd_stakes)
    assert even_stakes != odd_stakes
