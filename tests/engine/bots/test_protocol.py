import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from engine.bots import Level, levels
from engine.bots.protocol import choose_response, format_action, format_request, parse_request
from engine.errors import EuchreError
from tools.drivers.games import play_game, sample_action

EXAMPLE_REQUEST = {
    "seat": 1,
    "dealer": 0,
    "upcard": "Ks",
    "hand": ["Ts", "Td", "Js", "Jd"],
    "calls": ["s alone"],
    "discard": None,
    "plays": [[1, "Jc"], [2, "As"], [0, "Qs"]],
    "score": [3, 7],
    "target": 10,
    "legal": ["Ts", "Td", "Js", "Jd"],
}
IMPOSSIBLE_VOIDS = {
    "hand": ["Ac", "Td", "Kc", "Jd"],
    "calls": ["s"],
    "plays": [[1, "Jc"], [2, "9h"], [3, "Th"], [0, "Qh"]],
}


def build_request(**changes):
    return parse_request(json.dumps(EXAMPLE_REQUEST | changes))


def collect_random_views(game_count):
    rng = Random(1)
    views = []
    for seed in range(game_count):
        play_game(seed, bot=lambda view: views.append(view) or sample_action(view, rng))
    return views


def test_request_round_trips_view():
    for view in collect_random_views(4):
        assert parse_request(format_request(view)).view == replace(view, hands_scored=0)


@pytest.mark.parametrize("level", Level)
def test_response_respects_restricted_legal_list(level):
    first_choice = format_action(levels.choose_action(level, build_request().view))
    assert choose_response(level, build_request()) == first_choice
    other_cards = [card for card in EXAMPLE_REQUEST["legal"] if card != first_choice]
    assert choose_response(level, build_request(legal=other_cards)) in other_cards


@pytest.mark.parametrize("level", Level)
def test_response_is_best_of_restricted_legal_list(level):
    stuck_dealer_fields = {
        "seat": 0,
        "hand": ["Jh", "Jd", "Ah", "Kh", "Ac"],
        "calls": ["pass"] * 7,
        "plays": [],
    }
    assert choose_response(level, build_request(**stuck_dealer_fields, legal=["c", "h", "c alone"])) == "h"


def test_parse_request_ignores_case_and_whitespace():
    unnormalized_line = (
        json.dumps(EXAMPLE_REQUEST).replace("s alone", " s  alone").upper().replace("NULL", "null")
    )
    assert parse_request(unnormalized_line).view == build_request().view
    assert (
        choose_response(Level.NORMAL, parse_request(unnormalized_line))
        == choose_response(Level.NORMAL, build_request()).upper()
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"seat": 4}, "seat must be 0, 1, 2 or 3"),
        ({"seat": True}, "seat must be a whole number"),
        ({"upcard": "8s"}, "'8s' in upcard is not a card"),
        ({"hand": "Ts"}, "hand must be a list"),
        ({"hand": ["Ts", "Td", "Js"]}, "hold 4 cards, not 5"),
        ({"hand": ["Ts", "Td", "Js", "As"]}, "As appears twice"),
        ({"hand": ["Ts", "Td", "Js", "Ks"]}, "Ks appears twice"),
        ({"calls": ["spades"]}, "'spades' is not a call"),
        ({"calls": ["h"]}, "only spades can be ordered up"),
        ({"calls": ["s", "pass"]}, "calls cannot hold pass as entry 2"),
        ({"plays": [[1, "Jc"], [0, "Qs"]]}, "not your turn"),
        ({"plays": [[1, "Jc"]]}, "it is the turn of seat 2"),
        ({"plays": [[1]]}, r"must be \[seat, card\]"),
        ({"hand": ["Ts", "Td", "Js", "Jd"], "discard": "9c"}, "6 cards, not 5"),
        (IMPOSSIBLE_VOIDS, "No deal fits plays"),
        ({"score": [10, 3]}, "the game is over"),
        ({"score": [-1, 3]}, "score must be two whole numbers"),
        ({"target": 0}, "Allowed: 1 to 21"),
        ({"legal": []}, "legal is empty"),
        ({"legal": ["Ah"]}, "legal holds 'Ah'"),
    ],
)
def test_parse_request_error_names_cause(changes, cause):
    with pytest.raises(EuchreError, match=cause):
        build_request(**changes)


def test_fuzzed_request_is_answered_or_rejected():
    rng = Random(2)
    requests = [json.loads(format_request(view)) for view in collect_random_views(2)]
    answered_count = 0
    for _ in range(1500):
        name = rng.choice(list(EXAMPLE_REQUEST))
        value = rng.choice(
            [rng.choice(requests)[rng.choice([name, *EXAMPLE_REQUEST])], None, 1.5, {}, [[]], ""]
        )
        with suppress(EuchreError):
            mutated_request = rng.choice(requests) | {name: value}
            assert (
                choose_response(Level.NORMAL, parse_request(json.dumps(mutated_request)))
                in mutated_request["legal"]
            )
            answered_count += 1
    assert 0 < answered_count < 1500
