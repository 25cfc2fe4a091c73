"""Duplicate play: one pair of hands or games on the same cards."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from random import Random

from engine.bots.levels import Bot
from engine.game import Game, apply_action, create_shuffled_deck, deal_next_hand
from engine.rules import Rules
from engine.view import create_view


class MatchMode(StrEnum):
    TEAM = "team"  # A's pair against B's pair: net points a hand
    SEAT = "seat"  # A in one seat among three B's: net points a hand gained over B in that seat
    GAMES = "games"  # whole games: the share that A wins


def finish_hand(game: Game, bots: Sequence[Bot]) -> Game:
    while (seat := game.to_act) is not None:
        assert game.hand is not None
        legal_actions = game.hand.legal_actions
        game, _ = apply_action(
            game, seat, legal_actions[0] if len(legal_actions) == 1 else bots[seat](create_view(game, seat))
        )
    return game


def play_for_margin(game: Game, bots: Sequence[Bot]) -> int:
    """Finish the hand, and return the score of seats 0 and 2 minus that of seats 1 and 3."""
    even_side_score, odd_side_score = finish_hand(game, bots).score
    return even_side_score - odd_side_score


def deal_standalone_hand(rules: Rules, rng: Random) -> Game:
    """Return a new deal that is scored in points, with no target score or deal limit."""
    game = Game(replace(rules, target=None, deals=None), rng.randrange(4))
    return deal_next_hand(game, create_shuffled_deck(rules, rng))[0]


def _play_game(rules: Rules, bots: Sequence[Bot], rng: Random) -> int:
    """Play a whole game, and return the winning side."""
    game = Game(rules, rng.randrange(4))
    while game.winner is None:
        game = finish_hand(deal_next_hand(game, create_shuffled_deck(rules, rng))[0], bots)
    return game.winner


def play_pair(mode: MatchMode, rules: Rules, bot_a: Bot, bot_b: Bot, seed: str) -> float:
    """Play the cards of `seed` twice, and return the result of `bot_a` as `mode` defines it."""
    if mode is MatchMode.GAMES:
        winners = [
            _play_game(rules, bots, Random(seed))
            for bots in ((bot_a, bot_b, bot_a, bot_b), (bot_b, bot_a, bot_b, bot_a))
        ]
        return sum(winner == side_of_a for side_of_a, winner in enumerate(winners)) / 2
    game = deal_standalone_hand(rules, Random(seed))
    if mode is MatchMode.SEAT:
        return play_for_margin(game, (bot_a, bot_b, bot_b, bot_b)) - play_for_margin(
            game, (bot_b, bot_b, bot_b, bot_b)
        )
    return (
        play_for_margin(game, (bot_a, bot_b, bot_a, bot_b))
        - play_for_margin(game, (bot_b, bot_a, bot_b, bot_a))
    ) / 2
