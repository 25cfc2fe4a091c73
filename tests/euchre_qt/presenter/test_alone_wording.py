"""What the caller and the partner read about going alone."""

import pytest

from engine.rules import Rules
from tests.engine.support import apply_moves
from tests.euchre_qt.presenter.deals import CALLING, LEADING, deal_hearts_upcard
from tools.drivers.presenter import ScriptedDriver


@pytest.mark.parametrize(
    ("game", "expected_labels"),
    [
        (CALLING, ["Order it up, alone"]),
        (apply_moves(deal_hearts_upcard(dealer=0), "pass,pass,pass"), ["Pick it up, alone"]),
        (apply_moves(CALLING, "pass,pass,pass,pass"), ["Clubs alone", "Diamonds alone", "Spades alone"]),
    ],
)
def test_call_buttons_say_alone_while_switch_is_on(game, expected_labels):
    player = ScriptedDriver(game)
    player.press_control("Alone")
    assert player.buttons == ["Pass", *expected_labels, "Alone"]


def test_call_button_says_alone_when_rule_forces_it():
    game = apply_moves(deal_hearts_upcard(Rules(canadian_loner=True), dealer=2), "pass")
    assert "Order it up, alone" in ScriptedDriver(game).buttons


@pytest.mark.parametrize(
    ("game", "expected_text"),
    [
        (apply_moves(CALLING, "pass,pass,h alone,discard Ts"), "Your partner plays alone"),
        (apply_moves(CALLING, "pass,h alone"), ""),
        (LEADING, ""),
    ],
)
def test_turn_text_gives_reason_only_to_player_who_sits_out(game, expected_text):
    assert ScriptedDriver(game).view_model.turn_text == expected_text
