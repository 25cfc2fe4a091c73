"""Regression tests for bugs found in other euchre programs, run for every dealer and maker."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from engine.actions import Call, Discard, Pass
from engine.board import Phase
from engine.cards import SUITS
from engine.errors import IllegalActionError
from engine.game import Game, apply_action, create_shuffled_deck, deal_next_hand
from engine.rules import STANDARD, LonerLead
from tests.engine.support import apply_moves, deal_game, get_legal_texts

parametrize_dealer_and_maker = pytest.mark.parametrize(("dealer", "maker"), list(product(range(4), repeat=2)))


def format_passes_before(maker, dealer, second_round=False):
    return "pass," * ((maker - dealer - 1) % 4 + 4 * second_round)


def play_lone_hands(dealer, maker):
    """Play random lone hands in both rounds under both lead rules. Yield the acting seats and final game."""
    for seed, (second_round, lead) in enumerate(list(product([False, True], LonerLead)) * 3):
        rng = Random(seed)
        rules = replace(STANDARD, loner_lead=lead)
        game, _ = deal_next_hand(Game(rules, dealer), create_shuffled_deck(rules, rng))
        game = apply_moves(game, format_passes_before(maker, dealer, second_round))
        game, _ = apply_action(game, maker, game.hand.legal_actions[-1])
        assert game.hand.board.alone
        acting_seats = []
        while game.to_act is not None and len(acting_seats) < 30:
            acting_seats.append(game.to_act)
            game, _ = apply_action(game, game.to_act, rng.choice(game.hand.legal_actions))
        yield acting_seats, game


@parametrize_dealer_and_maker
@pytest.mark.parametrize("trump", SUITS)
def test_left_bower_lead_requires_trump(dealer, maker, trump):
    printed_suit = trump.next
    other_suit = next(suit for suit in SUITS if suit not in (trump, trump.next))
    first_seat = (dealer + 1) % 4
    second_seat = (dealer + 2) % 4
    hands = {
        first_seat: f"J{printed_suit}",
        second_seat: f"9{trump} A{printed_suit} K{printed_suit} A{other_suit} K{other_suit}",
    }
    game = apply_moves(
        deal_game(hands, f"9{other_suit}", dealer),
        format_passes_before(maker, dealer, True) + f"{trump}, J{printed_suit}",
    )
    assert get_legal_texts(game) == {f"9{trump}"}


@parametrize_dealer_and_maker
def test_turn_skips_seat_that_sits_out(dealer, maker):
    for acting_seats, _ in play_lone_hands(dealer, maker):
        assert set(acting_seats) == set(range(4)) - {(maker + 2) % 4}


@parametrize_dealer_and_maker
def test_lone_hand_ends_while_partner_holds_cards(dealer, maker):
    for _, game in play_lone_hands(dealer, maker):
        assert (game.hand.board.phase, game.hands_scored) == (Phase.SCORED, 1)
        assert len(game.hand.cards_by_seat[(maker + 2) % 4]) == 5


@parametrize_dealer_and_maker
def test_stick_the_dealer_applies_only_to_dealer(dealer, maker):
    game = apply_moves(deal_game({}, "9h", dealer), format_passes_before(maker, dealer, True))
    assert game.to_act == maker
    assert (Pass() in game.hand.legal_actions) == (maker != dealer)


@parametrize_dealer_and_maker
@pytest.mark.parametrize("call", ["h", "h alone"])
def test_dealer_discards_unless_sitting_out(dealer, maker, call):
    game = apply_moves(deal_game({}, "9h", dealer), format_passes_before(maker, dealer) + call)
    if call == "h alone" and dealer == (maker + 2) % 4:
        assert game.hand.board.phase is Phase.PLAY
        assert "9h" not in sum(game.hand.cards_by_seat, ())
    else:
        assert game.to_act == dealer
        assert game.hand.legal_actions == tuple(map(Discard, game.hand.cards_by_seat[dealer]))
        assert len(game.hand.legal_actions) == 6


@parametrize_dealer_and_maker
@pytest.mark.parametrize("suit", SUITS)
def test_round_two_rejects_turned_down_suit(dealer, maker, suit):
    game = apply_moves(deal_game({}, f"9{suit}", dealer), format_passes_before(maker, dealer, True))
    for alone in (False, True):
        with pytest.raises(IllegalActionError, match="turned down"):
            apply_action(game, maker, Call(suit, alone))
