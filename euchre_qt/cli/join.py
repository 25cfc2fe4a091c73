"""`euchre-qt join`: join a table."""

from argparse import ArgumentParser, Namespace

from euchre_qt.cli import launcher, options
from euchre_qt.session.config import JoinConfig


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "target",
        nargs="*",
        metavar="TABLE | ADDRESS[:PORT] | LINK",
        help="left out: the table that you were last at, or the only one on the network",
    )
    parser.add_argument("--pin", metavar="1234", help="the four digits in the host's lobby")
    parser.add_argument("--watch", action="store_true", help="only watch")
    parser.add_argument("--take-over", action="store_true", help="continue the table here if the host goes")
    parser.add_argument("--phones", action="store_true", help="invite phones, if the table comes to this PC")
    launcher.add_play_arguments(parser)
    options.add_interface_argument(parser)


def run_command(args: Namespace) -> int:
    if not args.watch:
        launcher.require_autoplay(args)
    config = JoinConfig(
        " ".join(args.target),
        args.pin,
        args.watch,
        args.take_over,
        launcher.get_auto_start_count(args),
        args.phones,
    )
    return launcher.launch_session(args, launcher.load_launch_settings(args), config, args.games)
