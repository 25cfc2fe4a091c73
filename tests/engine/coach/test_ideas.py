"""Each idea is named when the coach's move matches it, and not in a similar position that does not."""

import tomllib
from importlib.resources import files

import pytest

from engine.actions import parse_action
from engine.coach.advice import compute_advice
from engine.coach.ideas import Idea
from tests.engine.coach.positions import create_test_view

THREE_PASSES, FOUR_PASSES, FIVE_PASSES = (", ".join(["pass"] * passes) for passes in (3, 4, 5))
WEAK_HAND = "9c Tc Qs 9s Td"
DUCKING_PLAYS = "0Ah 1Qh 29h 39d 3Qs 0Kd 1Ts 29s 09c 1Kc 2Ac 3Td 3Ks"
LONER_TRUMP_PLAYS = "09c 2Tc 39h 3Jh 0Th 2Qh 3Jd"

# The position and the coach's move, then the same for the near miss.
CASES = {
    Idea.DONATING: (
        (create_test_view(0, "Jh", WEAK_HAND, score=(9, 6)), "h"),
        (create_test_view(0, "9h", "Jh Jd Ah Kh As", score=(9, 6)), "h"),  # expects to make it
    ),
    Idea.PLAYING_TO_THE_SCORE: (
        (create_test_view(3, "Kh", "9h As Jh Qd Td", THREE_PASSES, score=(9, 6)), "h alone"),
        (
            create_test_view(3, "Kh", "Jd As Jh Ah Td", THREE_PASSES, score=(9, 6)),
            "h alone",
        ),  # a loner at any score
    ),
    Idea.NEXT: (
        (create_test_view(0, "Ks", "Jc Qc As Kd Qh", FOUR_PASSES), "c"),
        (create_test_view(0, "Ks", "Jh Qh 9h Kd 9c", FOUR_PASSES), "h"),  # the other colour
    ),
    Idea.REVERSE_NEXT: (
        (create_test_view(1, "Qh", "Jc Ks Ts Ad 9h", FIVE_PASSES), "s"),
        (create_test_view(1, "Qh", "Jd Kd Td 9s 9c", FIVE_PASSES), "d"),  # the same colour
    ),
    Idea.WAITING: (
        (create_test_view(0, "9s", "Jc Js Tc Ts 9d"), "pass"),
        (create_test_view(0, "9s", "Qc Th Qh Ts 9d"), "pass"),  # nothing to wait for
    ),
    Idea.ASSISTING: (
        (create_test_view(1, "Ah", "Jd Qh 9h Tc Ts", "pass"), "h"),
        (create_test_view(3, "Ah", "Jd Qh Tc Ts 9d", THREE_PASSES), "h"),  # the dealer
    ),
    Idea.LEADING_AGAINST_A_LONER: (
        (create_test_view(0, "Kd", "As Ah Th Ts 9c", f"{THREE_PASSES}, d alone"), None),
        (create_test_view(0, "Kd", "As Ah Th Ts 9c", f"{THREE_PASSES}, d"), None),  # nobody is alone
    ),
    Idea.KEEPING_AGAINST_A_LONER: (
        (create_test_view(0, "9h", "Ac As Kc", f"{THREE_PASSES}, h alone", LONER_TRUMP_PLAYS), "Kc"),
        (
            create_test_view(0, "9h", "Ac As Kd", f"{THREE_PASSES}, h alone", "0Ad 29d 3Td 09c 2Tc 39h 3Jh"),
            None,
        ),  # already stopped
    ),
    Idea.DUCKING: (
        (create_test_view(0, "9d", "Jd Kh", f"{THREE_PASSES}, d", DUCKING_PLAYS), "Kh"),
        (
            create_test_view(
                0,
                "9d",
                "Jd Kh",
                f"{THREE_PASSES}, d",
                "0Ah 1Qh 29h 39d 3Qs 0Kd 1Ts 29s 09c 1Ac 2Kc 3Tc 1Ks 2Js 3As",
            ),
            "Jd",
        ),
    ),
    Idea.GUARDING_THE_LEFT: (
        (
            create_test_view(1, "Ks", "9c Jh Js", f"{FOUR_PASSES}, c", "09d 1Kd 2Td 3Th 1Ad 2Jd 3Ah 0Qc 09s"),
            "Jh",
        ),
        (
            create_test_view(1, "Ks", "9c Jh Jc", f"{FOUR_PASSES}, c", "09d 1Kd 2Td 3Th 1Ad 2Jd 3Ah 0Qc 09s"),
            None,
        ),  # the right
    ),
    Idea.SECOND_HAND_LOW: (
        (create_test_view(1, "Ks", "Jc Kh 9h Td Qd", f"{FOUR_PASSES}, c", "09s"), None),
        (
            create_test_view(1, "Ks", "Tc Kh 9h Td Qd", f"{FOUR_PASSES}, c", "0As"),
            "Tc",
        ),  # partner cannot top an ace
    ),
    Idea.DRAWING_TRUMP: (
        (create_test_view(0, "9h", "Js Jc Qs Ah 9d", f"{FOUR_PASSES}, s"), "Js"),
        (create_test_view(0, "9h", "Js Jc Ad Ac Ah", f"{FIVE_PASSES}, s"), None),  # a defender
    ),
    Idea.SHORT_SUITING: (
        (create_test_view(3, "Th", "Jh Ah Th Qs 9s Kc", f"{THREE_PASSES}, h"), "discard Kc"),
        (
            create_test_view(3, "Th", "Jh Ah Th Qs 9s Ac", f"{THREE_PASSES}, h"),
            "discard 9s",
        ),  # the only single is an ace
    ),
}


@pytest.mark.parametrize("idea", Idea)
def test_advice_names_matching_idea(idea):
    view, move = CASES[idea][0]
    advice = compute_advice(view)
    assert move is None or advice.best_action == parse_action(move)
    assert advice.reason.idea is idea
    assert advice.explanation.startswith(f"{idea}: ")


@pytest.mark.parametrize("idea", Idea)
def test_advice_omits_idea_in_near_miss(idea):
    view, move = CASES[idea][1]
    advice = compute_advice(view)
    assert move is None or advice.best_action == parse_action(move)
    assert advice.reason.idea is not idea
    assert str(idea) not in advice.explanation


def test_help_has_example_page_for_each_idea():
    chapters = tomllib.loads((files("resources") / "help" / "how_to_play.toml").read_text("utf-8"))
    assert {page["heading"] for page in chapters["Ideas"] if page["cards"]} == set(Idea)


def test_next_explanation_names_inference_and_seat():
    view = create_test_view(0, "Kh", "Ad Kd 9d As 9c", FOUR_PASSES)
    expected_text = "turned down hearts, so is unlikely to hold a red jack."
    assert f"June {expected_text}" in compute_advice(view, ("Ann", "Mabel", "Otto", "June")).explanation
    assert f"The dealer {expected_text}" in compute_advice(view, ("Mabel", "Otto", "June", "You")).explanation


def test_defender_trump_lead_avoids_maker_explanation():
    view = create_test_view(0, "9h", "Js Jc Ad Ac Ah", f"{FIVE_PASSES}, s")
    explanation = compute_advice(view, candidates=[parse_action("Js"), parse_action("Jc")]).explanation
    assert "defenders" not in explanation and "Drawing" not in explanation
