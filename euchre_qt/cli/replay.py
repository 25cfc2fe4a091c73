"""`euchre-qt replay`: open a game in Euchre Game Notation."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from engine.record import Record, iter_record_steps, replay_record
from euchre_qt.cli.options import add_interface_argument
from euchre_qt.cli.start import build_window_setup
from euchre_qt.presenter.analysis.opened_game import from_game_file
from euchre_qt.storage.game_files import open_game_file
from euchre_qt.ui.app import run_window


def add_file_arguments(parser: ArgumentParser, json_help: str) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the .egn file to open")
    parser.add_argument("--json", action="store_true", help=json_help)
    add_interface_argument(parser)


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser, "print the scored hands, with no window")


def _to_json(record: Record) -> dict[str, object]:
    boards = [step.after.hand.board for step in iter_record_steps(record) if step.after.hand]
    hands = [
        {"maker": board.maker, "trump": board.trump, "alone": board.alone, "points": result.points_by_side}
        for board in boards
        if (result := board.result)
    ]
    return {"score": replay_record(record).score, "hands": hands}


def print_json(path: Path, to_json: Callable[[Record], object]) -> int:
    game = open_game_file(path)
    for warning in game.warnings:
        print(warning, file=sys.stderr)
    print(json.dumps(to_json(game.record)))
    return 0


def show_in_window(args: Namespace, open_replay: bool) -> int:
    opened_game = from_game_file(args.file)
    return run_window(
        build_window_setup(args),
        open_initial_screen=lambda window: window.show_review(opened_game, open_replay),
    )


def run_command(args: Namespace) -> int:
    return print_json(args.file, _to_json) if args.json else show_in_window(args, open_replay=True)
