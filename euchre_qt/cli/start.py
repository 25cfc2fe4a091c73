"""`euchre-qt start`: the start screen."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from euchre_qt.cli.options import add_interface_argument
from euchre_qt.session.config import PlayerSetup
from euchre_qt.ui.app import run_window

if TYPE_CHECKING:
    from euchre_qt.ui.window import MainWindow


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a .egn game to open")
    add_interface_argument(parser)


def build_window_setup(args: Namespace) -> PlayerSetup:
    """Return a setup without a name or pace, which the window reads from the settings."""
    return PlayerSetup(args.data_dir, "", interface=args.interface)


def run_command(args: Namespace) -> int:
    def open_first_screen(window: "MainWindow") -> None:
        window.show_start_screen()
        if args.file:  # the window reports errors in a double-clicked file, as there is no terminal
            window.open_game_file(args.file)

    return run_window(build_window_setup(args), open_initial_screen=open_first_screen)
