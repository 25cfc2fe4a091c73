"""Play the same random hands on the engine and on the batched simulator."""

from random import Random

import numpy as np

from engine.bots.hard import bits, simulator
from engine.game import Game, apply_action, create_shuffled_deck, deal_next_hand
from tests.engine.support import get_turn_view, sample_rules
from tools.drivers.games import sample_action


def to_int_array(values):
    return np.array(list(values), np.int64)


def create_batch(games):
    hands = [game.hand for game in games]
    rules = [game.rules for game in games]
    return simulator.deal_batch(
        to_int_array(map(simulator.encode_rules, rules)),
        [to_int_array(0 for _ in games)] * 2,
        to_int_array(bits.encode_cards(game_rules.cards) for game_rules in rules),
        to_int_array(hand.board.dealer for hand in hands),
        [to_int_array(bits.encode_cards(hand.cards_by_seat[seat]) for hand in hands) for seat in range(4)],
        to_int_array(bits.encode_card(hand.board.upcard) for hand in hands),
        to_int_array(bits.encode_cards(hand.kitty[:3]) for hand in hands),
    )


def play_in_lockstep(seed, game_count=500):
    """Play `game_count` hands under random rules. Yield the games and the batch before each move."""
    rng = Random(seed)
    rules = [sample_rules(rng) for _ in range(game_count)]
    games = [
        deal_next_hand(Game(game_rules, rng.randrange(4)), create_shuffled_deck(game_rules, rng))[0]
        for game_rules in rules
    ]
    hands = create_batch(games)
    while games:
        yield games, hands
        active_rows = [row for row, game in enumerate(games) if game.to_act is not None]
        games = [games[row] for row in active_rows]
        hands = hands.select_rows(np.array(active_rows, int))
        actions = [sample_action(get_turn_view(game), rng) for game in games]
        pairs = list(zip(games, actions, strict=True))
        hands = simulator.apply_moves(
            hands, to_int_array(bits.encode_action(action, game.hand.board.trump) for game, action in pairs)
        )
        games = [apply_action(game, game.to_act, action)[0] for game, action in pairs]
