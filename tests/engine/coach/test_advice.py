import re
from functools import cache
from random import Random

import pytest

from engine.actions import parse_action
from engine.bots import normal
from engine.bots.estimate import HandOutcome
from engine.coach.advice import compute_advice, judge_action
from engine.coach.outcomes import reweight_outcomes
from engine.coach.review import list_decisions
from engine.rules import Rules
from tests.engine.coach.positions import create_test_view
from tests.engine.support import sample_rules
from tools.drivers.games import play_game


@cache
def compute_sample_advice():
    """Return advice for decisions of every kind, in an open-ended game."""
    decisions = list_decisions(play_game(3, Rules(target=None), normal.choose_action, max_deals=3)[0])
    return [compute_advice(decision.view) for decision in decisions]


def test_advice_outcomes_match_values_and_best_is_highest():
    for advice in compute_sample_advice():
        assert advice.value == max(option.value for option in advice.options)
        for option in advice.options:
            assert sum(option.points_distribution.values()) == pytest.approx(1)
            assert option.mean_points == pytest.approx(option.value, abs=0.01)


def test_quoted_probabilities_favour_advised_move():
    pairs = [
        pair
        for advice in compute_sample_advice()
        for pair in re.findall(r"(\d+)% of the time, against (\d+)%", advice.explanation)
    ]
    assert len(pairs) > 5
    assert all(
        int(advised_percent) > int(alternative_percent) for advised_percent, alternative_percent in pairs
    )


def test_reason_says_close_only_for_close_alternative():
    reasons = [advice.reason for advice in compute_sample_advice() if advice.reason.alternative]
    assert {reason.alternative.is_close for reason in reasons} == {True, False}
    assert all(("It is close" in reason.text) == reason.alternative.is_close for reason in reasons)


def test_donation_reason_cites_loner_probability():
    advice = compute_advice(create_test_view(0, "Jh", "9c Tc Qs 9s Td", score=(9, 6)))
    assert "no trumps" not in advice.explanation
    probability = advice.reason.alternative.opposing_loner_probability
    assert f"If you pass, they make a loner {probability:.0%} of the time" in advice.explanation
    assert probability > 0.1 and advice.reason.move.euchred_probability > 0.8


def test_judge_compares_best_move_with_played_mistake():
    view = create_test_view(0, "9h", "Jh Jd Ah Kh Qh")
    advice = judge_action(view, parse_action("pass"))
    assert advice.reason.alternative.action == parse_action("pass")
    assert advice.played_reason is None


def test_judge_gives_close_move_its_own_reason():
    view = create_test_view(3, "Ks", "Td Jd Th Qh Ks Js", "pass, pass, pass, s")
    for card in ("Td", "Th"):
        played_action = parse_action(f"discard {card}")
        assert judge_action(view, played_action, thorough=True).played_reason.move.action == played_action


def test_advice_avoids_loner_that_cannot_march():
    assert str(compute_advice(create_test_view(0, "Js", "Ad As Jc Ks Qs")).best_action) != "s alone"


@pytest.mark.parametrize("seed", range(4))
def test_judge_handles_every_move_under_random_rules(seed):
    for decision in list_decisions(play_game(seed, sample_rules(Random(seed)), max_deals=2)[0]):
        advice = judge_action(decision.view, decision.played_action)
        assert advice.explanation.endswith(".")
        assert (advice.played_reason is None) == (not advice.get_option(decision.played_action).is_close)


def test_reweight_outcomes_reaches_value_and_preserves_keys():
    outcomes = {HandOutcome(-2, True): 0.3, HandOutcome(1, True): 0.6, HandOutcome(2, True): 0.1}
    reweighted = reweight_outcomes(outcomes, {-2: -2, 1: 1, 2: 2}, 0.4)
    assert reweighted.keys() == outcomes.keys()
    assert sum(
        outcome.net_points * probability for outcome, probability in reweighted.items()
    ) == pytest.approx(0.4, abs=1e-4)


def test_pass_reason_does_not_describe_partners_loner_as_march():
    explanation = compute_advice(create_test_view(1, "Jh", "9d Td Kd Kc 9s", "pass")).explanation
    assert "all five tricks" not in explanation and "Your partner can still pick it up" in explanation
