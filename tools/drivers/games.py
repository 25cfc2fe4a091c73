"""Plays seeded games, at random or with a bot."""

from random import Random

from engine.game import Game, apply_action, create_shuffled_deck, deal_next_hand
from engine.record import Player, Record
from engine.rules import STANDARD
from engine.view import create_view

PLAYERS = tuple(Player(name) for name in ("South", "West", "North", "East"))


def sample_action(view, rng):
    """Return a random legal action, biased towards passing so that the later calling turns are reached."""
    first_action = view.legal_actions[0]
    return (
        first_action if str(first_action) == "pass" and rng.random() < 0.6 else rng.choice(view.legal_actions)
    )


def play_game(seed, rules=STANDARD, bot=None, max_deals=1000):
    """Return the record and final state of a game played by `bot(view)`, or at random."""
    rng = Random(seed)
    game = Game(rules, rng.randrange(4))
    record = Record(rules, PLAYERS)
    while game.winner is None and len(record.deals) < max_deals:
        deck = create_shuffled_deck(rules, rng)
        record = record.with_deal(game.next_dealer, deck)
        game, _ = deal_next_hand(game, deck)
        while game.to_act is not None:
            view = create_view(game, game.to_act)
            action = bot(view) if bot else sample_action(view, rng)
            game = apply_action(game, game.to_act, action)[0]
            record = record.with_action(action)
    return record, game
