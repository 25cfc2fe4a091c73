"""A worked example for each house rule and its edge cases. Seat 3 deals."""

import pytest

from engine import events as ev
from engine.actions import parse_action
from engine.board import Outcome, Phase
from engine.cards import JOKER
from engine.errors import IllegalActionError
from engine.game import apply_action, deal_next_hand
from engine.view import create_view
from tests.engine.examples import MARCH_HANDS, create_example_game, play_to_end
from tests.engine.support import apply_moves, get_legal_texts, stack_partial_deck

ROUND_ONE_PASSES = "pass," * 4


def get_legal_swaps(game):
    return {text for text in get_legal_texts(game) if text.startswith("swap")}


def play_next_hand(game, moves):
    """Deal MARCH_HANDS again and play it out after `moves`. Seat 0 marches if hearts are trump."""
    game, _ = deal_next_hand(game, stack_partial_deck(MARCH_HANDS, "9h", game.next_dealer, game.rules))
    return play_to_end(apply_moves(game, moves))


@pytest.mark.parametrize(("target", "winner"), [(1, 0), (5, 0), (6, None), (21, None)])
def test_target_determines_winner(target, winner):
    score = (0, 0) if target == 1 else (3, 4)
    assert play_to_end(create_example_game(f"target={target}", "h", score=score)).winner == winner


def test_deal_limit_ends_game_at_any_score():
    game = play_to_end(create_example_game("deals=2", "h", score=(20, 0)))
    assert game.winner is None
    assert play_next_hand(game, "h").winner == 0


def test_deal_limit_adds_hand_when_tied():
    game = play_to_end(create_example_game("deals=1", "h", score=(0, 2)))
    assert (game.score, game.winner) == ((2, 2), None)
    assert play_next_hand(game, "h").winner == 0


def test_eight_passes_throw_hand_in_without_stick_the_dealer():
    game, events = apply_action(
        create_example_game("stick_the_dealer=off deals=1", "pass," * 7), 3, parse_action("pass")
    )
    assert events == (ev.Passed(3), ev.ThrownIn())
    assert (game.score, game.hands_scored, game.next_dealer, game.to_act) == ((0, 0), 0, 0, None)


def test_defend_alone_is_offered_clockwise_after_discard():
    game = create_example_game("defend_alone=on", "pass, pass, h alone")
    assert game.hand.board.phase is Phase.DEALER_DISCARD
    game = apply_moves(game, "discard 9h")
    assert (game.to_act, get_legal_texts(game)) == (3, {"pass", "defend"})
    assert apply_moves(game, "pass").to_act == 1
    assert apply_moves(game, "pass, pass").hand.board.sitting_out == (0,)


def test_defend_alone_goes_to_first_acceptor():
    board = create_example_game("defend_alone=on", "pass, pass, h alone, discard 9h, defend").hand.board
    assert (board.phase, set(board.sitting_out), board.to_act) == (Phase.PLAY, {0, 1}, 2)


def test_defend_alone_is_not_offered_against_partnership():
    assert create_example_game("defend_alone=on", "h, discard 9h").hand.board.phase is Phase.PLAY


@pytest.mark.parametrize(
    ("moves", "score"),
    [
        ("pass, h alone, pass, defend", (4, 0)),
        ("pass, h alone, pass, pass", (2, 0)),
        ("h alone, discard 9h, defend", (4, 0)),
    ],
)
def test_lone_defender_euchre_scores_four(moves, score):
    assert play_to_end(create_example_game("defend_alone=on", moves)).score == score


@pytest.mark.parametrize(
    ("variant", "cards", "swap_count"),
    [
        ("off", "9c 9d 9s Tc Td", 0),
        ("all_low", "9c 9d 9s Tc Td", 10),
        ("all_low", "9c 9d 9s Tc Jd", 0),
        ("three_alike", "9c 9d 9s Tc Td", 1),
        ("three_alike", "9c 9d Tc Td As", 0),
        ("three_alike", "Qc Qd Qs 9c 9d", 0),
        ("three_low", "9c 9d Tc Td As", 4),
        ("three_low", "9c Td Jc Qd As", 0),
        ("three_low deck=32", "7c 8d Tc Qd As", 1),
        ("three_alike deck=32", "7c 7d 7s Qd As", 1),
    ],
)
def test_farmers_hand_variant_determines_legal_swaps(variant, cards, swap_count):
    assert (
        len(get_legal_swaps(create_example_game(f"farmers_hand={variant}", hands={0: cards}, kitty="9h")))
        == swap_count
    )


FARMERS_HANDS = {0: "9c 9d 9s Qc Qd", 1: "Tc Td Ts Kc Kd"}


def test_swap_draws_top_three_kitty_cards_and_keeps_turn():
    before = create_example_game(
        "farmers_hand=three_low deck=28", hands=FARMERS_HANDS, kitty="9h Jh Jd Ah Kh"
    )
    game, events = apply_action(before, 0, parse_action("swap 9c 9d 9s"))
    assert set(game.hand.cards_by_seat[0]) == {"Qc", "Qd", "Jh", "Jd", "Ah"}
    assert (game.hand.kitty[0], game.hand.kitty[-3:]) == ("Kh", ("9c", "9d", "9s"))
    assert (game.to_act, get_legal_texts(game), game.hand.board.upcard) == (0, {"pass", "h", "h alone"}, "9h")
    assert events == (ev.Swapped(0),)
    assert [create_view(game, seat).swapped for seat in range(4)] == [("9c", "9d", "9s"), (), (), ()]


def test_swap_is_legal_once_and_only_in_round_one():
    game = create_example_game("farmers_hand=three_low", hands=FARMERS_HANDS, kitty="9h")
    assert get_legal_swaps(apply_moves(game, "pass"))
    assert not get_legal_swaps(apply_moves(game, "swap 9c 9d 9s, pass"))
    assert not get_legal_swaps(apply_moves(game, ROUND_ONE_PASSES))


def test_joker_is_highest_trump_and_follows_trump():
    hands = MARCH_HANDS | {1: "Bn Tc Jc Qc Kc"}
    game = create_example_game("joker=on", "h, discard 9h, Jh", hands)
    assert get_legal_texts(game) == {JOKER}
    game = apply_moves(game, "Bn, 9s, 9d")
    assert game.to_act == 1


def test_joker_lead_requires_trump():
    hands = MARCH_HANDS | {0: "Bn Jd Ah Kh Qh", 1: "Th Tc Jc Qc Kc"}
    assert get_legal_texts(create_example_game("joker=on", "h, discard 9h, Bn", hands, "9h")) == {"Th"}


def test_joker_upcard_makes_dealer_name_trump_blind():
    game = create_example_game(
        "joker=on farmers_hand=three_low must_hold_trump=on",
        hands=FARMERS_HANDS | {3: "Jd Ad Jc Ac As"},
        kitty="Bn",
    )
    assert (game.to_act, create_view(game, 3).cards) == (3, ())
    assert get_legal_texts(game) == {"name c", "name d", "name h", "name s"}
    game = apply_moves(game, "name h")
    assert (len(create_view(game, 3).cards), get_legal_texts(game)) == (5, {"h", "h alone"})
    game = apply_moves(game, "h alone")
    assert JOKER in game.hand.cards_by_seat[3]
    board = apply_moves(game, "discard As").hand.board
    assert (board.phase, board.maker, board.sitting_out) == (Phase.PLAY, 3, (1,))


def test_canadian_loner_applies_only_to_dealers_partner_in_round_one():
    game = create_example_game("canadian_loner=on")
    assert ["h" in get_legal_texts(apply_moves(game, "pass," * turn)) for turn in range(4)] == [
        True,
        False,
        True,
        True,
    ]
    assert get_legal_texts(apply_moves(game, "pass")) == {"pass", "h alone"}
    assert "c" in get_legal_texts(apply_moves(game, "pass," * 5))
    with pytest.raises(IllegalActionError, match="only alone"):
        apply_moves(game, "pass, h")


@pytest.mark.parametrize(
    ("lead", "moves", "leader"),
    [
        ("left_of_dealer", "pass, c alone", 0),
        ("left_of_loner", "pass, c alone", 2),
        ("left_of_loner", "pass, c", 0),
        ("left_of_loner defend_alone=on", "pass, c alone, pass, defend", 0),
        ("left_of_loner defend_alone=on", "c alone, pass, defend", 3),
    ],
)
def test_loner_lead_determines_first_leader(lead, moves, leader):
    assert create_example_game(f"loner_lead={lead}", ROUND_ONE_PASSES + moves).to_act == leader


def test_must_hold_trump_uses_printed_suit_before_pick_up():
    hands = {0: "Jd Bn Ac Kc Qc", 3: "9d Td Qd Kd Ad"}
    game = create_example_game("must_hold_trump=on joker=on", hands=hands, kitty="9h")
    assert get_legal_texts(game) == get_legal_texts(apply_moves(game, "pass," * 3)) == {"pass"}
    assert get_legal_texts(apply_moves(game, ROUND_ONE_PASSES)) == {"pass", "c", "c alone", "d", "d alone"}
    with pytest.raises(IllegalActionError, match="must hold a heart"):
        apply_moves(game, "h")


def test_must_hold_trump_is_waived_for_stuck_dealer_and_no_trump():
    assert "c" in get_legal_texts(create_example_game("must_hold_trump=on", "pass," * 7))
    assert "c" not in get_legal_texts(
        create_example_game("must_hold_trump=on stick_the_dealer=off", "pass," * 7)
    )
    assert "n" in get_legal_texts(create_example_game("must_hold_trump=on no_trump=on", ROUND_ONE_PASSES))


@pytest.mark.parametrize(("size", "ranks"), [(28, "89TJQKA"), (32, "789TJQKA")])
def test_larger_deck_deals_five_cards_per_seat(size, ranks):
    game = create_example_game(f"deck={size}")
    assert {card.rank for card in game.rules.cards} == set(ranks)
    assert ([len(cards) for cards in game.hand.cards_by_seat], len(game.hand.kitty)) == ([5] * 4, size - 21)


def test_no_trump_has_no_bowers_and_led_suit_wins():
    assert "n" not in get_legal_texts(create_example_game("no_trump=on"))
    game = create_example_game("no_trump=on", ROUND_ONE_PASSES + "n, Jd, Jc, Js")
    assert get_legal_texts(game) == set(MARCH_HANDS[3].split())
    assert (apply_moves(game, "Qd").to_act, apply_moves(game, "Td").to_act) == (3, 0)


def test_partners_best_follows_defence_and_is_hidden_from_opponents():
    game = create_example_game("partners_best=on defend_alone=on", "h alone, discard 9d, pass, pass")
    assert (game.to_act, get_legal_texts(game)) == (2, {f"give {card}" for card in MARCH_HANDS[2].split()})
    game, events = apply_action(game, 2, parse_action("give Ks"))
    assert events == (ev.Gave(2),)
    assert [create_view(game, seat).partners_best for seat in range(4)] == ["Ks", None, "Ks", None]
    assert get_legal_texts(game) == {f"discard {card}" for card in [*MARCH_HANDS[0].split(), "Ks"]}
    assert apply_moves(game, "discard Ks").hand.board.phase is Phase.PLAY


def test_partners_best_excludes_upcard_when_dealer_sits_out():
    game = create_example_game("partners_best=on", "pass, h alone")
    assert (game.to_act, get_legal_texts(game)) == (3, {f"give {card}" for card in MARCH_HANDS[3].split()})


def test_partners_best_makes_lone_dealer_discard_twice():
    game = create_example_game(
        "partners_best=on", "pass, pass, pass, h alone, discard 9d, give Kc, discard Td"
    )
    assert create_view(game, 3).discards == ("9d", "Td")


def test_partners_best_applies_only_to_lone_maker():
    game = create_example_game(
        "partners_best=on defend_alone=on", "h alone, discard 9d, defend, give Ks, discard Ks"
    )
    assert (game.hand.board.phase, set(game.hand.cards_by_seat[1])) == (
        Phase.PLAY,
        set(MARCH_HANDS[1].split()),
    )
    assert create_example_game("partners_best=on", "h, discard 9d").hand.board.phase is Phase.PLAY


def test_super_euchre_requires_zero_maker_tricks():
    assert play_to_end(create_example_game("super_euchre=on", "pass, h")).score == (4, 0)
    one_trick = MARCH_HANDS | {0: "Jh Jd Ah Kh 9c", 1: "Ac Tc Jc Qc Kc"}
    assert play_to_end(
        create_example_game("super_euchre=on", "pass, h, discard 9h", one_trick, "9h")
    ).score == (2, 0)


def test_super_euchre_does_not_add_to_lone_defence():
    game = play_to_end(create_example_game("super_euchre=on defend_alone=on", "pass, h alone, pass, defend"))
    assert (game.score, game.hand.board.result.outcome) == ((4, 0), Outcome.LONE_DEFENCE)
