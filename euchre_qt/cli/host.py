"""`euchre-qt host`: host a table."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from engine.errors import EuchreError
from euchre_qt.cli import launcher, options
from euchre_qt.presenter.text.notifications import format_ending
from euchre_qt.session.config import HostConfig
from net.protocol.errors import NetError
from net.protocol.invite import parse_pin
from net.protocol.limits import MAX_PRESENT, MAX_TABLE_NAME_LENGTH
from net.protocol.options import RotationMode


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--name",
        type=options.make_name_parser(MAX_TABLE_NAME_LENGTH),
        metavar="TABLE",
        help="the table's name",
    )
    add(
        "--port",
        type=options.make_integer_parser(0, 65535),
        metavar="N",
        help="insist on this TCP port; 0 takes any",
    )
    pin_or_open = parser.add_mutually_exclusive_group()
    pin_or_open.add_argument("--pin", metavar="1234", help="use this PIN instead of a random one")
    pin_or_open.add_argument("--open", action="store_true", help="let anyone on the network in, with no PIN")
    add(
        "--wait-for",
        type=options.make_integer_parser(0, MAX_PRESENT),
        metavar="N",
        help="start once N guests want to play",
    )
    add(
        "--turns",
        type=options.make_enum_parser(RotationMode),
        help=f"who plays next: {options.format_choices(RotationMode)}",
    )
    add("--hints", action="store_true", help="allow anyone to ask the coach for a hint")
    add("--phones", action="store_true", help="invite phones, and print their code")
    launcher.add_table_arguments(parser)
    launcher.add_play_arguments(parser)
    options.add_interface_argument(parser)


def _parse_pin_option(text: str) -> str:
    try:
        return parse_pin(text)
    except NetError as error:
        raise EuchreError(format_ending(error.ended)) from error


def run_command(args: Namespace) -> int:
    settings = launcher.load_launch_settings(args)
    table_options, levels = launcher.resolve_table_options(args, settings)
    config = HostConfig(
        name=args.name or "",
        options=replace(
            table_options, turns=args.turns or table_options.turns, hints=args.hints or table_options.hints
        ),
        levels=levels,
        port=args.port,
        pin=None if args.pin is None else _parse_pin_option(args.pin),
        open=args.open,
        wait_for=args.wait_for,
        resume=args.resume,
        auto_start_count=launcher.get_auto_start_count(args),
        phones=args.phones,
    )
    return launcher.launch_session(args, settings, config, args.games)
