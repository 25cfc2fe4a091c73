"""`euchre-qt arena A B`: a duplicate match between levels or external commands."""

import json
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from tqdm import tqdm

from engine.bots import Level
from engine.rules import format_rules, parse_rules
from engine.text import sanitize_text
from euchre_qt.arena.duplicate import MatchMode
from euchre_qt.arena.match import DuplicateMatch, compute_mean_and_error, iter_results
from euchre_qt.cli.options import (
    LEVEL_CHOICES_TEXT,
    add_rule_argument,
    make_enum_parser,
    make_integer_parser,
    parse_level,
)

MAX_JOBS = 61  # the limit of a process pool on Windows


def parse_level_or_command(text: str) -> Level | str:
    if not text.strip():
        raise ArgumentTypeError("it is empty: give a level or a command")
    try:
        return parse_level(text)
    except ArgumentTypeError:
        return text.strip()


def add_arguments(parser: ArgumentParser) -> None:
    for name in "ab":
        parser.add_argument(
            name,
            type=parse_level_or_command,
            metavar=name.upper(),
            help=f"{LEVEL_CHOICES_TEXT}, or a command in quotes that speaks the bot protocol",
        )
    parser.add_argument(
        "--mode",
        type=make_enum_parser(MatchMode),
        default=MatchMode.TEAM,
        help="team (default): A's pair against B's; seat: one A among three B's; games: whole games, "
        "the only mode in which the rules target and deals count",
    )
    parser.add_argument(
        "--pairs",
        type=make_integer_parser(2, 1_000_000),
        default=1000,
        metavar="N",
        help="how many deals or games to play twice (default 1000)",
    )
    parser.add_argument(
        "--seed", type=make_integer_parser(0, 2**64), default=1, metavar="N", help="picks the deals"
    )
    parser.add_argument(
        "--jobs",
        type=make_integer_parser(1, MAX_JOBS),
        default=min(os.cpu_count() or 1, MAX_JOBS),
        metavar="N",
        help="how many processes play (default: one for each core)",
    )
    parser.add_argument(
        "--timeout",
        type=make_integer_parser(1, 3600),
        default=10,
        metavar="SECONDS",
        help="how long a command may take over one move (default 10)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_rule_argument(parser)


def run_command(args: Namespace) -> int:
    match = DuplicateMatch(args.a, args.b, args.mode, parse_rules(args.rule), args.seed, args.timeout)
    result_iterator = iter_results(match, args.pairs, args.jobs)
    pair_results = list(tqdm(result_iterator, total=args.pairs, unit="pair", leave=False, disable=None))
    mean, standard_error = compute_mean_and_error(pair_results)
    if args.json:
        parameters = {
            "a": match.side_a,
            "b": match.side_b,
            "mode": match.mode,
            "rules": format_rules(match.rules),
        }
        statistics = {
            "seed": match.seed,
            "pairs": args.pairs,
            "mean": round(mean, 4),
            "se": round(standard_error, 4),
        }
        print(json.dumps(parameters | statistics))
    else:
        print(
            sanitize_text(
                f"{_format_result(match, mean, standard_error)} ({args.pairs} pairs; ± one standard error)"
            )
        )
    return 0


def _format_result(match: DuplicateMatch, mean: float, standard_error: float) -> str:
    if match.mode is MatchMode.GAMES:
        return f"{match.side_a} against {match.side_b}: {mean:.1%} ± {100 * standard_error:.1f} of games won"
    points = f"{mean:+.3f} ± {standard_error:.3f} net points a hand"
    if match.mode is MatchMode.SEAT:
        return f"{match.side_a} in one seat among three of {match.side_b}: {points}"
    return f"{match.side_a} against {match.side_b}: {points}"
