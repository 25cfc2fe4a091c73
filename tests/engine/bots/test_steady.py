import json
from pathlib import Path
from random import Random

import pytest

from engine.actions import Call, parse_action
from engine.bots import Level, normal, steady
from engine.bots.levels import choose_action
from engine.bots.protocol import choose_response, parse_request
from engine.coach.review import list_decisions
from engine.rules import Rules
from tests.engine.coach.positions import create_test_view
from tests.engine.support import deal_game, get_turn_view, sample_rules
from tools.drivers.games import play_game, sample_action

POSITIONS_PATH = Path(__file__).with_name("positions.jsonl")


def test_steady_corrects_90_percent_of_normal_errors():
    """`acceptable` is model-labelled, by Hard's search."""
    cases = [json.loads(line) for line in POSITIONS_PATH.read_text().splitlines()]
    is_correct = [
        choose_response(Level.STEADY, parse_request(json.dumps(case["request"]))) in case["acceptable"]
        for case in cases
    ]
    assert sum(is_correct) >= 0.9 * len(cases)


def test_steady_mostly_agrees_with_normal():
    decisions = list_decisions(play_game(1, bot=steady.choose_action)[0])
    assert (
        0.75
        < sum(decision.played_action == normal.choose_action(decision.view) for decision in decisions)
        / len(decisions)
        < 1
    )


@pytest.mark.parametrize("seed", range(6))
def test_steady_returns_legal_actions_under_random_rules(seed):
    rng = Random(seed)

    def check_and_play_randomly(view):
        candidates = rng.sample(view.legal_actions, rng.randint(1, len(view.legal_actions)))
        assert steady.choose_action(view) in view.legal_actions
        assert steady.choose_action(view, candidates) in candidates
        return sample_action(view, rng)

    play_game(seed, sample_rules(rng), check_and_play_randomly, max_deals=3)


@pytest.mark.parametrize(("gain", "should_trump"), [(0.1, False), (0.2, True)])
def test_steady_trumps_partners_ace_only_for_large_gain(monkeypatch, gain, should_trump):
    view = create_test_view(2, "9h", "Kh Kd 9s Ts Qd", "pass, pass, pass, h", "0Ac 19c")
    trump = parse_action("Kh")

    class StubPosition:
        def __init__(self, view):
            self.network_values = dict.fromkeys(view.legal_actions, 0) | {trump: gain}

    monkeypatch.setattr(steady, "Position", StubPosition)
    assert (steady.choose_action(view) == trump) == should_trump


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("upcard", "hand"), [("Js", "Jc As Ks Qs Ad"), ("Js", "Jc As Ks Qs Ts"), ("As", "Ks Qs Ts 9s Ad")]
)
def test_bots_avoid_loner_against_unbeatable_upcard(level, upcard, hand):
    for view in (
        create_test_view(0, upcard, hand, score=(0, 9)),
        create_test_view(2, upcard, hand, "pass, pass"),
    ):
        action = choose_action(level, view)
        assert not (isinstance(action, Call) and action.alone)


@pytest.mark.parametrize("level", Level)
def test_bots_go_alone_when_upcard_is_beatable(level):
    view = get_turn_view(deal_game({0: "Js Jc Ks Qs Ts"}, "9s", rules=Rules(target=None)))
    assert str(choose_action(level, view)) == "s alone"
