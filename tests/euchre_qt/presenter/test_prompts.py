"""The prompt and the controls for each rule."""

import pytest

from engine.actions import Call
from engine.cards import Suit
from engine.coach.formatting import format_move
from engine.rules import FarmersHand, Rules
from euchre_qt.presenter.view_models.controls import Gesture, iter_controls
from euchre_qt.presenter.view_models.cues import ShakeCard, Sound
from tests.engine.support import apply_moves, deal_game
from tests.euchre_qt.presenter.deals import CALLING, FOLLOWING, HANDS, LEADING, deal_hearts_upcard
from tools.drivers.presenter import ScriptedDriver, get_pile_faces

FARMERS_HAND_RULES = Rules(farmers_hand=FarmersHand.THREE_LOW)


def get_badges(player):
    return [plate.badges for plate in player.view_model.plates]


def test_round_one_button_label_depends_on_dealer():
    assert ScriptedDriver(CALLING).buttons == ["Pass", "Order it up", "Alone"]
    player = ScriptedDriver(apply_moves(deal_hearts_upcard(dealer=0), "pass,pass,pass"))
    assert player.buttons == ["Pass", "Pick it up", "Alone"]
    assert get_badges(player)[:2] == [("dealer",), ("pass",)]
    player.make_move("h")
    assert get_pile_faces(player.view_model) == ("9s", "Kc", "Kh", "Ah", "Jd", "Jh")
    assert (player.find_card("Jd").counts_as, player.find_card("Jd").tag) == ("h", "trump")
    player.make_move("discard 9s")


def test_stuck_dealer_prompt_explains_missing_pass():
    player = ScriptedDriver(apply_moves(deal_hearts_upcard(dealer=0), "pass," * 7))
    assert player.buttons == ["Clubs", "Diamonds", "Spades", "Alone"]
    assert "stuck" in player.page.prompt.note


def test_thrown_in_hand_shows_banner_and_no_cards():
    player = ScriptedDriver(
        apply_moves(deal_hearts_upcard(Rules(stick_the_dealer=False), dealer=0), "pass," * 7)
    )
    player.make_move("pass")
    assert "thrown in" in player.view_model.banner.line
    assert not any(card.face for card_pile in player.view_model.piles for card in card_pile.cards)


def test_no_trump_rule_adds_call_button():
    player = ScriptedDriver(apply_moves(deal_hearts_upcard(Rules(no_trump=True)), "pass," * 4))
    assert player.buttons == ["Pass", "Clubs", "Diamonds", "Spades", "No trump", "Alone"]
    assert [button.key for button in player.page.prompt.buttons] == list("PCDSNA")
    player.make_move("n")
    assert player.view_model.contract.accessible_text.startswith("There is no trump, called by you.")
    assert player.find_card("Jd").counts_as is None


def test_joker_upcard_prompts_blind_call_then_alone_choice():
    player = ScriptedDriver(deal_game(HANDS, "Bn", dealer=0, rules=Rules(joker=True)))
    assert get_pile_faces(player.view_model) == (None,) * 5
    assert player.buttons == ["Clubs", "Diamonds", "Hearts", "Spades"]
    player.make_move("name h")
    assert all(get_pile_faces(player.view_model))
    calls = (Call(Suit.HEARTS), Call(Suit.HEARTS, alone=True))
    assert player.buttons == [format_move(call, player.game.hand.board) for call in calls]
    player.make_move("h alone")
    assert get_pile_faces(player.view_model)[-1] == "Bn"
    player.make_move("discard 9s")


def test_canadian_loner_locks_alone_switch():
    player = ScriptedDriver(apply_moves(deal_hearts_upcard(Rules(canadian_loner=True), dealer=2), "pass"))
    assert "only alone" in player.page.prompt.note
    player.press_control("Alone")
    player.press_control("Order it up, alone")
    assert player.actions == ["h alone"]


def test_must_hold_trump_prompt_explains_missing_call():
    player = ScriptedDriver(deal_game({0: "9c Tc Jc Qc Jd"}, "Kh", rules=Rules(must_hold_trump=True)))
    assert player.buttons == ["Pass"]
    assert "a suit that you hold" in player.page.prompt.note


def test_farmers_hand_swaps_three_cards_before_calling():
    player = ScriptedDriver(deal_game({0: "9h 9d Ts 9s Kc"}, "Kh As Ad Ah", rules=FARMERS_HAND_RULES))
    player.press_control("Farmer’s hand")
    player.press_control("king of clubs")
    assert player.page.prompt.note == "The king of clubs cannot be swapped."
    player.press_control("Swap")
    assert (player.page.prompt.note, player.requests) == ("Choose three cards to swap.", [])
    player.press_control("Keep my hand")
    player.make_move("swap 9d 9s Ts")
    assert set(get_pile_faces(player.view_model)) == {"9h", "Kc", "As", "Ad", "Ah"}
    assert player.buttons == ["Pass", "Order it up", "Alone"]


def test_display_hides_other_players_farmers_hand():
    eligible_game, ineligible_game = (
        deal_game({0: HANDS[0], 1: hand}, "Kh", dealer=0, rules=FARMERS_HAND_RULES)
        for hand in ("9h 9d 9c Tc Td", "As Ks Qs Ad Ac")
    )
    assert len(eligible_game.hand.legal_actions) > len(ineligible_game.hand.legal_actions)
    assert ScriptedDriver(eligible_game).display == ScriptedDriver(ineligible_game).display


def test_defend_alone_updates_badges():
    player = ScriptedDriver(
        apply_moves(deal_hearts_upcard(Rules(defend_alone=True), dealer=2), "h alone,discard Qs")
    )
    assert player.buttons == ["Defend together", "Defend alone"]
    player.make_move("defend")
    assert get_badges(player) == [("alone",), ("sits out",), ("dealer", "sits out"), ("called", "alone")]


def test_partners_best_is_given_before_hand_is_laid_down():
    player = ScriptedDriver(
        apply_moves(deal_hearts_upcard(Rules(partners_best=True)), "pass,pass,h alone,discard Ts")
    )
    assert not player.find_card("9s").dimmed
    player.make_move("give Jh")
    assert get_pile_faces(player.view_model, position=2) == (None,) * 6
    assert player.find_card("9s").dimmed


def test_loner_receives_partners_best_and_discards():
    player = ScriptedDriver(apply_moves(deal_hearts_upcard(Rules(partners_best=True)), "h alone,discard Ts"))
    player.play_moves("give Qh")
    assert "handed you" in player.page.prompt.note
    player.make_move("discard 9s")
    assert get_pile_faces(player.view_model) == ("Kc", "Qh", "Ah", "Jd", "Jh")


def test_illegal_card_is_dimmed_and_rejected_with_reason():
    player = ScriptedDriver(FOLLOWING)
    assert [player.find_card(card).dimmed for card in ("9s", "Jd")] == [True, False]
    player.press_control("nine of spades")
    assert player.page.prompt.note == "Hearts were led, and your jack of diamonds is a heart."
    assert Sound.REFUSED in player.outputs and ShakeCard("9s") in player.outputs
    assert not player.requests


def test_enabled_actions_match_legal_actions():
    for game in (CALLING, LEADING, FOLLOWING):
        offered = {
            control.action
            for control in iter_controls(ScriptedDriver(game).display)
            if control.action and control.enabled
        }
        assert offered == {str(action) for action in game.hand.legal_actions} - {"h alone"}


def test_stale_press_is_ignored():
    player = ScriptedDriver(LEADING)
    ace = player.find_control("ace of hearts")
    player.make_move("Jh")
    player.press_control(ace)
    player.play_moves("9h,Th,Kh")
    player.press_control(ace)
    assert player.actions == ["Jh"]


@pytest.mark.parametrize(
    ("confirm", "gesture", "press_count"),
    [(False, Gesture.CLICK, 1), (True, Gesture.CLICK, 2), (False, Gesture.TAP, 2), (True, Gesture.DRAG, 1)],
)
def test_card_needs_second_press_on_tap_or_confirm_setting(confirm, gesture, press_count):
    player = ScriptedDriver(LEADING, settings={"confirm_cards": confirm})
    for _ in range(press_count):
        assert not player.actions
        player.press_control("ace of hearts", gesture)
    assert player.actions == ["Ah"]
