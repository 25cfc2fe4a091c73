"""`euchre-qt solo`: play against three bots."""

from argparse import ArgumentParser, Namespace

from euchre_qt.cli import launcher, options
from euchre_qt.session.config import SoloConfig


def add_arguments(parser: ArgumentParser) -> None:
    launcher.add_table_arguments(parser)
    launcher.add_play_arguments(parser)
    options.add_interface_argument(parser)  # for the start screen, which follows the game


def run_command(args: Namespace) -> int:
    settings = launcher.load_launch_settings(args)
    table_options, levels = launcher.resolve_table_options(args, settings)
    launcher.require_autoplay(args)
    config = SoloConfig(table_options, levels, args.resume, launcher.get_auto_start_count(args) or 1)
    return launcher.launch_session(
        args, settings, config, config.auto_start_count if args.headless else args.games
    )
