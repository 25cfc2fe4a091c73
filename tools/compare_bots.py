"""Compare two bots on the same deals against one opponent: python -m tools.compare_bots A B OPPONENT

Each is a level or a command, and must be deterministic. A and B each get the score that `euchre-qt arena`
would give them with this seed, and their paired difference has a much smaller error than either score.
"""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from random import Random
from statistics import fmean

from engine.board import get_side
from engine.bots.levels import Bot
from engine.endings import is_settled
from engine.game import Game, apply_action
from engine.rules import parse_rules
from engine.view import create_view
from euchre_qt.arena.duplicate import deal_standalone_hand
from euchre_qt.arena.match import compute_mean_and_error, start_bot
from euchre_qt.cli.arena import parse_level_or_command
from euchre_qt.cli.options import add_rule_argument

REPORT_INTERVAL_PAIRS = 50
MOVE_TIMEOUT_SECONDS = 600  # long, since a match may run at idle priority


def _iter_reachable_net_points(game: Game, side: int, opponent: Bot) -> Iterator[int]:
    """Yield the net points of `side` for each line that it could play from `game`."""
    if game.to_act is None:
        yield game.score[side] - game.score[1 - side]
        return
    actions = game.hand.legal_actions
    if is_settled(game.hand.board):
        actions = actions[:1]
    elif get_side(game.to_act) != side and len(actions) > 1:
        actions = (opponent(create_view(game, game.to_act)),)
    for action in actions:
        yield from _iter_reachable_net_points(apply_action(game, game.to_act, action)[0], side, opponent)


def play_for_net_points(game: Game, side: int, bot: Bot, opponent: Bot) -> int:
    """Return the net points of `side`. Stop calling `bot` once no choice can change the result."""
    while True:
        seat = game.to_act
        if seat is None or (game.hand.board.tricks and get_side(seat) == side):
            results = _iter_reachable_net_points(game, side, opponent)
            first_result = next(results)
            if all(result == first_result for result in results):
                return first_result
        player = bot if get_side(seat) == side else opponent
        legal_actions = game.hand.legal_actions
        game = apply_action(
            game, seat, player(create_view(game, seat)) if len(legal_actions) > 1 else legal_actions[0]
        )[0]


def compare_on_deal(game: Game, bot_a: Bot, bot_b: Bot, opponent: Bot) -> list[float]:
    """Return the mean net points of `bot_a` and of `bot_b`, over both sides of one deal."""
    opponent = cache(opponent)
    return [
        fmean(play_for_net_points(game, side, bot, opponent) for side in (0, 1)) for bot in (bot_a, bot_b)
    ]


def _format_mean(results: list[float]) -> str:
    return "{:+.4f} ± {:.4f}".format(*compute_mean_and_error(results))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("a", "b", "opponent"):
        parser.add_argument(name, type=parse_level_or_command)
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    add_rule_argument(parser)
    options = parser.parse_args()
    rules = parse_rules(options.rule)
    results_a = []
    results_b = []
    with ExitStack() as stack:
        bots = [
            start_bot(bot_spec, MOVE_TIMEOUT_SECONDS, stack)
            for bot_spec in (options.a, options.b, options.opponent)
        ]
        for pair in range(options.pairs):
            points_a, points_b = compare_on_deal(
                deal_standalone_hand(rules, Random(f"{options.seed}/{pair}")), *bots
            )
            results_a.append(points_a)
            results_b.append(points_b)
            if len(results_a) > 1 and (
                len(results_a) % REPORT_INTERVAL_PAIRS == 0 or len(results_a) == options.pairs
            ):
                differences = [
                    result_a - result_b for result_a, result_b in zip(results_a, results_b, strict=True)
                ]
                print(
                    f"{len(results_a)} pairs: A {_format_mean(results_a)}, "
                    f"B {_format_mean(results_b)}, A − B {_format_mean(differences)}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
