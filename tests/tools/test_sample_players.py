"""The bots that tools select at run time, which no type checker resolves."""

from random import Random

import pytest

from engine.record import replay_record
from tests.engine.support import deal_game, get_turn_view
from tools.benchmark.coach import _play_beginner_game
from tools.screenshots import _choose_improving_move


def test_beginner_game_plays_to_end():
    assert replay_record(_play_beginner_game(0)).winner is not None


@pytest.mark.parametrize("skill", [0, 1])
def test_improving_move_is_legal(skill):
    view = get_turn_view(deal_game({}, "9h"))
    assert _choose_improving_move(skill, Random(0), view) in view.legal_actions
