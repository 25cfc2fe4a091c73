"""`euchre-qt daily`: play a day's deals."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date

from engine.errors import EuchreError
from engine.practice.daily import DAILY_BOT_LEVEL, DEALS_PER_DAY, DailyAttempt
from engine.rules import STANDARD, parse_rules
from euchre_qt.cli import launcher, options
from euchre_qt.cli.progress import ProgressReporter
from euchre_qt.environment import get_default_environment
from euchre_qt.presenter.practice.daily import format_share_line
from euchre_qt.session.config import DailyConfig
from euchre_qt.session.reports import DailyStatus, Report
from net.protocol.replies import Update


def _parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError(f"{text[:40]!r} is not a date, such as 2027-01-31") from None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--date", type=_parse_date, metavar="YYYY-MM-DD", help="that day's deals (default: today's)"
    )
    launcher.add_table_arguments(parser)
    launcher.add_play_arguments(parser)
    options.add_interface_argument(parser)  # for the start screen, which follows the game


class DailyProgressReporter(ProgressReporter):
    """Progress reporting that completes once every deal is played and par is known."""

    def __init__(self, game_limit: int | None, as_json: bool, as_text: bool) -> None:
        super().__init__(game_limit, as_json, as_text)
        self._status: DailyStatus | None = None
        self._has_played_all_deals = False

    def handle_report(self, report: Report) -> bool:
        super().handle_report(report)
        if isinstance(report, DailyStatus):
            self._status = report
        elif isinstance(report, Update) and report.view:
            self._has_played_all_deals = report.view.hands_scored == DEALS_PER_DAY
        if not (self._has_played_all_deals and self._status and self._status.attempt.is_complete):
            return False
        self._print_result(self._status.counted_attempt, self._status.attempt)
        self._status = None
        return self._game_limit is not None

    def _print_result(self, counted_attempt: DailyAttempt, latest_attempt: DailyAttempt) -> None:
        if counted_attempt is not latest_attempt:
            self.print_event(
                f"This try came to {sum(latest_attempt.points):+} points. Only the first counts."
            )
        self.print_event(
            format_share_line(counted_attempt),
            event="daily",
            date=counted_attempt.day.isoformat(),
            points=sum(counted_attempt.points),
            par=sum(counted_attempt.par),
            deals=[" ".join(deal.deck) for deal in counted_attempt.deals],
            points_by_deal=counted_attempt.points,
            par_by_deal=counted_attempt.par,
            this_try=sum(latest_attempt.points),
        )


def run_command(args: Namespace) -> int:
    if parse_rules(args.rule) != STANDARD or args.level not in (None, DAILY_BOT_LEVEL):
        raise EuchreError(
            "The daily deals are the same for everybody: standard rules, among Steady bots. "
            "Leave out --rule and --level."
        )
    launcher.require_autoplay(args)
    game_limit = 1 if args.games or args.headless else None
    config = DailyConfig(args.date or get_default_environment().get_today(), args.clock or None)
    return launcher.launch_session(
        args, launcher.load_launch_settings(args), config, game_limit, DailyProgressReporter
    )
