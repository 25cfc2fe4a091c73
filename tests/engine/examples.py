"""The fixed deal for the worked examples. Seat 3 deals, and the upcard is 9h."""

from engine.game import apply_action
from engine.rules import parse_rules
from tests.engine.support import apply_moves, deal_game

MARCH_HANDS = {0: "Jh Jd Ah Kh Qh", 1: "9c Tc Jc Qc Kc", 2: "9s Ts Js Qs Ks", 3: "9d Td Qd Kd Ad"}


def create_example_game(rules="", moves="", hands=MARCH_HANDS, kitty="9h Th Ac As", score=(0, 0)):
    return apply_moves(deal_game(hands, kitty, rules=parse_rules(rules.split()), score=score), moves)


def play_to_end(game):
    """Apply the first legal action until the hand ends."""
    while game.to_act is not None:
        game, _ = apply_action(game, game.to_act, game.hand.legal_actions[0])
    return game
