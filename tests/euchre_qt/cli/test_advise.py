import json

import pytest

REQUEST = {
    "seat": 0,
    "dealer": 3,
    "upcard": "Jh",
    "hand": ["9c", "Tc", "Qs", "9s", "Td"],
    "calls": [],
    "plays": [],
    "score": [9, 6],
    "target": 10,
    "legal": ["pass", "h", "h alone"],
}


@pytest.fixture
def run_advise(run_cli):
    def run_advise(*requests):
        status, out, err = run_cli("advise", stdin="\n".join(map(json.dumps, requests)).encode())
        return status, [json.loads(line) for line in out.splitlines()], err

    return run_advise


def test_advise_returns_best_move_reason_and_outcomes(run_advise):
    status, (game_advice, points_advice), _ = run_advise(REQUEST, REQUEST | {"target": None})
    assert (status, game_advice["best"], game_advice["idea"]) == (0, "h", "Donating")
    assert game_advice["reason"].startswith("Donating: ")
    assert {option["action"] for option in game_advice["options"]} == set(REQUEST["legal"])
    for option in points_advice["options"]:
        assert sum(option["points"].values()) == pytest.approx(1, abs=0.001)
        mean = sum(int(net_points) * probability for net_points, probability in option["points"].items())
        assert mean == pytest.approx(option["value"], abs=0.01)


@pytest.mark.parametrize("legal", [["H", "Pass"], ["H alone"]])
def test_advise_uses_only_offered_actions_and_their_spelling(run_advise, legal):
    _, (answer,), _ = run_advise(REQUEST | {"legal": legal})
    assert [option["action"] for option in answer["options"]] == legal
    assert answer["best"] == legal[0] and answer["reason"]


def test_advise_reports_invalid_line_number(run_advise):
    status, answers, err = run_advise(REQUEST, {})
    assert (status, len(answers)) == (1, 1)
    assert err.startswith("euchre-qt: Line 2: seat is missing.")
