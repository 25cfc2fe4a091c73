"""`euchre-qt export`: write a stored game as Euchre Game Notation, with the coach's comments."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from engine.coach.review import review_game
from euchre_qt.cli.options import make_integer_parser
from euchre_qt.presenter.analysis.opened_game import export_game, from_stored_game
from euchre_qt.storage.games import load_game


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game", type=make_integer_parser(1, 999_999_999), metavar="GAME", help="its number in `history`"
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="the .egn file to write")


def run_command(args: Namespace) -> int:
    opened_game = from_stored_game(load_game(args.data_dir, args.game))
    export_game(opened_game, review_game(opened_game.record, opened_game.commented_seats), args.file)
    return 0
