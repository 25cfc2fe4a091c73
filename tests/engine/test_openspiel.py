"""Play random hands in lockstep with OpenSpiel, an independent implementation."""

from collections import Counter
from random import Random

import pytest

from engine.actions import Call, Discard, Pass, Play
from engine.board import Outcome, Phase
from engine.cards import Card, Suit
from engine.game import Game, apply_action, deal_next_hand
from engine.hand import stack_deck
from engine.rules import Rules

pyspiel = pytest.importorskip("pyspiel")


def get_openspiel_moves(state):
    return {state.action_to_string(state.current_player(), move): move for move in state.legal_actions()}


def format_openspiel_action(action):
    if isinstance(action, Play | Discard):
        return action.card[::-1].upper()
    return "Pass" if action == Pass() else action.suit.label.capitalize()


def deal_in_both_engines(rules, rng):
    state = pyspiel.load_game("euchre", {"stick_the_dealer": rules.stick_the_dealer}).new_initial_state()
    state.apply_action(rng.randrange(4))
    cards = {move: Card(name[1] + name[0].lower()) for name, move in get_openspiel_moves(state).items()}
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    holders = state.card_holder()
    upcard = cards[state.upcard()]
    hands = [[card for move, card in cards.items() if holders[move] == seat] for seat in range(4)]
    kitty = [card for move, card in cards.items() if holders[move] is None and card != upcard]
    return state, deal_next_hand(
        Game(rules, state.dealer()), stack_deck(state.dealer(), hands, [upcard, *kitty])
    )[0]


def play_in_both_engines(state, game, rng):
    """OpenSpiel keeps the upcard, has even a dealer who sits out discard, and asks about alone last."""
    while game.to_act is not None:
        board = game.hand.board
        moves = get_openspiel_moves(state)
        legal_actions = [action for action in game.hand.legal_actions if action != Discard(board.upcard)]
        assert state.current_player() == game.to_act
        assert set(moves) == set(map(format_openspiel_action, legal_actions))
        action = Pass() if Pass() in legal_actions and rng.random() < 0.7 else rng.choice(legal_actions)
        state.apply_action(moves[format_openspiel_action(action)])
        game, _ = apply_action(game, game.to_act, action)
        board = game.hand.board
        if isinstance(action, Call | Discard) and board.phase is Phase.PLAY:
            if "Alone" not in get_openspiel_moves(state):
                assert board.dealer in board.sitting_out
                state.apply_action(state.legal_actions()[0])
            assert state.current_player() == board.maker
            state.apply_action(get_openspiel_moves(state)["Alone" if board.alone else "Partner"])
    return game


@pytest.mark.parametrize("stick_the_dealer", [True, False])
def test_engine_matches_openspiel_moves_turns_and_points(stick_the_dealer):
    rng = Random(1)
    outcome_counts = Counter()
    trumps = set()
    for _ in range(1500):
        state, game = deal_in_both_engines(Rules(stick_the_dealer=stick_the_dealer), rng)
        game = play_in_both_engines(state, game, rng)
        net_points = game.score[0] - game.score[1]
        assert state.is_terminal()
        assert state.returns() == [net_points, -net_points, net_points, -net_points]
        board = game.hand.board
        outcome_counts[board.result and board.result.outcome] += 1
        trumps.add(board.trump)
    assert {Outcome.MADE, Outcome.MARCH, Outcome.LONE_MARCH, Outcome.EUCHRE} <= set(outcome_counts)
    assert (None in outcome_counts) != stick_the_dealer
    assert len(trumps - {None, Suit.NONE}) == 4
