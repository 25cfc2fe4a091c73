"""Options shared by `solo`, `daily`, `host` and `join`, and launching with or without a window."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue

from engine.errors import EuchreError
from engine.rules import parse_rules
from euchre_qt.cli import options
from euchre_qt.cli.admission import StdinAdmission
from euchre_qt.cli.progress import ProgressReporter
from euchre_qt.presenter.text.notifications import format_ending
from euchre_qt.session.config import PlayerSetup, SessionConfig
from euchre_qt.session.reports import Report
from euchre_qt.session.runner import Session
from euchre_qt.storage.settings import Settings, load_settings_or_defaults
from euchre_qt.ui.app import run_window
from euchre_qt.web import serve_browsers
from net.protocol.limits import CLOCK_SECONDS, MAX_NAME_LENGTH
from net.protocol.names import is_blank_name
from net.protocol.options import Levels, TableOptions
from net.protocol.pace import Pace
from net.protocol.replies import Cause, Ended


def _parse_clock(text: str) -> int:
    return 0 if text.strip().lower() == "off" else options.make_integer_parser(0, CLOCK_SECONDS[-1])(text)


def add_play_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--player",
        type=options.make_name_parser(MAX_NAME_LENGTH),
        metavar="NAME",
        help="your name at the table",
    )
    add(
        "--autoplay",
        type=options.parse_level,
        metavar="LEVEL",
        help=f"a bot plays your seat: {options.LEVEL_CHOICES_TEXT}",
    )
    add("--pace", type=options.make_enum_parser(Pace), help=options.format_choices(Pace))
    add("--headless", action="store_true", help="no window")
    add("--games", type=options.make_integer_parser(1, 1_000_000), metavar="N", help="exit after N games")
    add("--json", action="store_true", help="print one line of JSON an event")


def add_table_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--level", type=options.parse_level, help=f"the bots' level: {options.LEVEL_CHOICES_TEXT}"
    )
    options.add_rule_argument(parser)
    parser.add_argument("--clock", type=_parse_clock, metavar="SECONDS", help="time for each turn, or off")
    parser.add_argument("--resume", action="store_true", help="continue the last unfinished game")


def load_launch_settings(args: Namespace) -> Settings:
    """Return the stored settings. Headless runs use only the name, so that scripts are reproducible."""
    settings = load_settings_or_defaults(args.data_dir)
    return Settings(player=settings.player) if args.headless else settings


def resolve_table_options(args: Namespace, settings: Settings) -> tuple[TableOptions, Levels]:
    table_options = settings.options
    if args.rule:
        table_options = replace(table_options, rules=parse_rules(args.rule))
    if args.clock is not None:
        table_options = replace(table_options, clock=args.clock or None)
    return table_options, (args.level,) * 3 if args.level else settings.levels


def get_auto_start_count(args: Namespace) -> int | None:
    """Return how many games a host starts automatically, or None for no limit."""
    game_count: int | None = args.games
    if args.headless:
        return game_count
    return game_count if game_count and args.autoplay else 1


def require_autoplay(args: Namespace) -> None:
    if args.headless and not args.autoplay:
        raise EuchreError(
            f"With --headless nobody can play your cards. Add --autoplay {options.LEVEL_CHOICES_TEXT}."
        )


def launch_session(
    args: Namespace,
    settings: Settings,
    config: SessionConfig,
    game_limit: int | None,
    reporter_type: type[ProgressReporter] = ProgressReporter,
) -> int:
    player = args.player or settings.player
    if is_blank_name(player) and (args.headless or args.json or args.autoplay):
        player = "Player"  # no user to prompt for a name
    setup = PlayerSetup(
        args.data_dir, player, args.pace or settings.pace, args.interface, args.autoplay, args.headless
    )
    progress = reporter_type(game_limit, as_json=args.json, as_text=args.headless and not args.json)
    if args.headless:
        return _run_headless(setup, config, progress)
    return run_window(setup, config, progress.handle_report if args.json or game_limit else None)


def _run_headless(setup: PlayerSetup, config: SessionConfig, progress: ProgressReporter) -> int:
    reports: SimpleQueue[Report] = SimpleQueue()
    session = Session(setup, config, reports.put, serve_browsers)
    admission = StdinAdmission(session.send_request)
    try:
        while True:
            with suppress(Empty):
                report = reports.get(timeout=0.5)  # on Windows, Ctrl-C needs a timeout here
                admission.handle_report(report)
                if progress.handle_report(report):
                    return 0
                if isinstance(report, Ended):
                    if report.cause is Cause.CLOSED and progress.can_stop:
                        return 0
                    raise EuchreError(format_ending(report))
    finally:
        session.close()
