"""Helpers that construct specific deals and sample house rules."""

from engine.actions import parse_action
from engine.cards import parse_cards
from engine.game import Game, apply_action, deal_next_hand
from engine.hand import stack_deck
from engine.rules import OPTIONS, STANDARD, Rules
from engine.view import create_view


def stack_partial_deck(hands, kitty, dealer=3, rules=STANDARD):
    """`hands` maps seats to card strings, and `kitty` starts with the upcard. Unused cards fill the gaps."""
    piles = [list(parse_cards(hands.get(seat, ""))) for seat in range(4)] + [list(parse_cards(kitty))]
    spare_cards = [card for card in rules.cards if not any(card in cards for cards in piles)]
    for cards in piles[:4]:
        cards += [spare_cards.pop(0) for _ in range(5 - len(cards))]
    return stack_deck(dealer, piles[:4], piles[4] + spare_cards)


def deal_game(hands, kitty, dealer=3, rules=STANDARD, score=(0, 0)):
    return deal_next_hand(Game(rules, dealer, score), stack_partial_deck(hands, kitty, dealer, rules))[0]


def apply_moves(game, moves):
    """Apply comma-separated action texts, each for the seat to act."""
    for text in filter(None, moves.split(",")):
        game, _ = apply_action(game, game.to_act, parse_action(text))
    return game


def get_turn_view(game):
    return create_view(game, game.to_act)


def get_legal_texts(game):
    return {str(action) for action in game.hand.legal_actions}


def sample_rules(rng):
    values = {name: rng.choice(list(option.values.values())) for name, option in OPTIONS.items()}
    values["target" if values["deals"] and rng.random() < 0.3 else "deals"] = None
    if values["joker"] and values["no_trump"]:
        values[rng.choice(["joker", "no_trump"])] = False
    return Rules(**values)
