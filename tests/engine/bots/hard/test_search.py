from dataclasses import replace
from random import Random
from zlib import crc32

import pytest

from engine.bots.hard import search
from engine.rules import Rules
from tests.engine.support import apply_moves, deal_game, get_turn_view, sample_rules
from tools.drivers.games import play_game, sample_action

OPEN_ENDED_RULES = Rules(target=None)
LAYDOWN = "Jh Jd Ah Kh As"


def choose_action_text(game):
    return str(search.choose(get_turn_view(game)))


def evaluate_by_text(game):
    return {str(action): estimate for action, estimate in search.evaluate(get_turn_view(game)).items()}


@pytest.mark.parametrize("seed", range(12))
def test_search_returns_legal_actions_under_random_rules(seed):
    rng = Random(seed)

    def check_and_play_randomly(view):
        assert search.choose(view, effort=0.01) in view.legal_actions
        if rng.random() < 0.2:
            estimates = search.evaluate(view, effort=0.01)
            assert set(estimates) == set(view.legal_actions)
            assert all(
                0 <= estimate.value <= 1 and 0 <= estimate.error <= 1 for estimate in estimates.values()
            )
        return sample_action(view, rng)

    play_game(seed, sample_rules(rng), check_and_play_randomly, max_deals=2)


def test_evaluate_is_deterministic():
    view = get_turn_view(deal_game({0: "Jd Ah 9h Ks Qc"}, "Th"))
    assert search.evaluate(view, 0.1) == search.evaluate(replace(view), 0.1)


def test_view_repr_keeps_released_search_seed():
    view = get_turn_view(apply_moves(deal_game({0: "Jd Ah 9h Ks Qc"}, "Th"), "h, discard Th, Ah"))
    assert crc32(repr(view).encode()) == 4010008007


@pytest.mark.parametrize("seat", [0, 1])
def test_evaluate_returns_exact_value_for_certain_result(seat):
    hands = {seat: "Jh Jd Ah Kh Qh"}
    dealer = (seat + 3) % 4
    point_estimates = evaluate_by_text(deal_game(hands, "9h", dealer, OPEN_ENDED_RULES))
    assert point_estimates["h alone"].value == pytest.approx(4)
    assert point_estimates["h"].value == pytest.approx(2)
    assert point_estimates["h"].error == pytest.approx(0)
    game_estimates = evaluate_by_text(deal_game(hands, "9h", dealer, score=(6, 6)))
    assert game_estimates["h alone"].value == pytest.approx(1)
    assert 0.7 < game_estimates["h"].value < 0.9


def test_evaluate_gives_touching_cards_equal_values():
    estimates = evaluate_by_text(
        apply_moves(deal_game({0: "Ac Kc 9d Td 9s"}, "Ah"), "pass, pass, pass, pass, pass, s")
    )
    assert estimates["Ac"] == estimates["Kc"] != estimates["9d"] == estimates["Td"]


@pytest.mark.parametrize(("own_score", "call"), [(0, "h alone"), (6, "h alone"), (8, "h"), (9, "h")])
def test_choose_goes_alone_only_if_march_would_not_win(own_score, call):
    assert (
        choose_action_text(
            apply_moves(deal_game({3: LAYDOWN}, "Qh", score=(5, own_score)), "pass, pass, pass")
        )
        == call
    )


def test_choose_donates_to_block_loner():
    """Ahead 9 to 6, a euchre costs little and the dealer's loner costs the game."""
    hand = {0: "9c Tc Qd 9s Ts"}
    assert choose_action_text(deal_game(hand, "Jh", score=(9, 6))) == "h"
    assert choose_action_text(deal_game(hand, "Jh", score=(9, 8))) == "pass"


def test_choose_does_not_trump_partners_certain_winner():
    hands = {0: "Kc Qs Ks Qd Kd", 1: "Ac Jh Jd Kh Ts", 2: "9c Js As Jc Ad", 3: "Qh 9h 9d Td 9s"}
    assert choose_action_text(
        apply_moves(deal_game(hands, "Tc"), "pass, pass, pass, pass, pass, h, Kc, Ac, 9c")
    ) in ("9d", "9s")


def test_choose_does_not_overtake_partners_certain_winner():
    hands = {0: "9h Qs Ks Qd Kd", 1: "Jd Ac Kh Ts Kc", 2: "Th Js As Jc Ad", 3: "Jh Qh 9d 9c 9s"}
    assert (
        choose_action_text(apply_moves(deal_game(hands, "Tc"), "pass, pass, pass, pass, pass, h, 9h, Jd, Th"))
        == "Qh"
    )


def test_choose_keeps_left_bower_guarded():
    game = apply_moves(deal_game({0: "Jd 9h Ac Ks 9s"}, "Tc"), "pass, pass, pass, pass, pass, h")
    assert choose_action_text(game) not in ("9h", "Jd")


def test_choose_breaks_tie_with_lowest_card():
    hands = {0: "Jh Jd Ah Kh Ac", 1: "9c Tc Jc Qc Kc", 3: "9s Js Qs Ks As"}
    assert (
        choose_action_text(apply_moves(deal_game(hands, "Ad"), "pass, pass, pass, pass, h alone, Jh, 9c"))
        == "9s"
    )


def test_choose_plays_lowest_card_when_settled():
    hands = {0: "Ac Jh Jd Ah 9d", 1: "9h Kc As 9s Qs", 2: "9c Td Jc Js Ts", 3: "Tc Qc Th Kd Ks"}
    tricks = "Ac, Kc, 9c, Tc, 9d, 9h, Td, Kd, As, Ts, Ks, Ah, Jh"
    game = apply_moves(deal_game(hands, "Ad"), f"pass, pass, pass, pass, h, {tricks}")
    assert choose_action_text(game) == "9s"


def test_evaluate_with_new_seed_resamples_given_actions():
    view = get_turn_view(deal_game({0: "Jd Ah 9h Ks Qc"}, "Th"))
    first, second = (search.evaluate(view, 0.1, view.legal_actions[:2], seed) for seed in (0, 1))
    assert tuple(first) == tuple(second) == view.legal_actions[:2]
    assert first != second
