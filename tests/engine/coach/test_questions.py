import pytest

from engine.cards import Card, parse_cards
from engine.coach.questions import create_calling_view
from tests.engine.support import apply_moves, deal_game, get_turn_view

HAND = "Js Ah 9c Kd Td"


@pytest.mark.parametrize("passes", range(8))
def test_calling_view_equals_view_from_play(passes):
    dealer = (3 - passes) % 4
    game = apply_moves(deal_game({0: HAND}, "Qh", dealer, score=(7, 2)), ",".join(["pass"] * passes))
    assert create_calling_view(parse_cards(HAND), Card("Qh"), passes, (7, 2)) == get_turn_view(game)
