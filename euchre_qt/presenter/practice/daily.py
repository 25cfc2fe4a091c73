"""The daily deals' guide, their comparison with par, and the line for sharing a result."""

from datetime import date

from engine.bots import Level
from engine.practice.daily import DAILY_BOT_LEVEL, DAILY_RULES, DAILY_SEAT, DEALS_PER_DAY, DailyAttempt
from engine.record import Deal, Player, Record
from euchre_qt.presenter.table.guide import Guide, build_continue_button
from euchre_qt.presenter.table.turn import Turn
from euchre_qt.presenter.text.formatting import UNNAMED, format_date, format_lead_over_hard, format_signed
from euchre_qt.presenter.view_models.controls import LEAVE_LINK, Control, Destination
from euchre_qt.presenter.view_models.display import Dialog, LessonNote
from euchre_qt.presenter.view_models.frames import Frame
from euchre_qt.presenter.view_models.line_comparison import LineComparison, compare_lines
from euchre_qt.presenter.view_models.table_builder import Viewpoint
from euchre_qt.session.reports import DailyStatus, Report
from net.protocol.replies import Update
from net.protocol.room import BOT_NAMES

_OWN_PLAYER = Player(UNNAMED)
_PAR_PLAYER = Player("Hard", Level.HARD)
_INTRODUCTION = (
    "The Hard bot plays the same cards from your seat. There are no hints, and only a first try counts."
)
_REPEAT_NOTE = "You have played these deals before, so this try does not count."


def get_lead_symbol(lead: int) -> str:
    return "▲" if lead > 0 else "▼" if lead < 0 else "●"


def format_share_line(attempt: DailyAttempt, streak: int = 0) -> str:
    """Return a line that shows on which deals the player beat par, and reveals no cards."""
    symbols = "".join(map(get_lead_symbol, attempt.points_over_par))
    parts = [
        f"Euchre daily deals, {format_date(attempt.day)}: "
        f"{format_lead_over_hard(sum(attempt.points_over_par))} {symbols}"
    ]
    if attempt.has_bot_moves:
        parts.append("with a bot’s help")
    if streak > 1:
        parts.append(f"{streak} days running")
    return ", ".join(parts)


def build_daily_record(deals: tuple[Deal, ...], player: Player = _OWN_PLAYER) -> Record:
    left, partner, right = (Player(name, DAILY_BOT_LEVEL) for name in BOT_NAMES[1:])
    return Record(DAILY_RULES, (player, left, partner, right), deals)


def build_daily_comparison(attempt: DailyAttempt, index: int) -> LineComparison:
    own_record = build_daily_record((attempt.deals[index],))
    par_record = build_daily_record((attempt.par_lines[index],), _PAR_PLAYER)
    return compare_lines({"Your play": own_record, "Hard’s play": par_record}, DAILY_SEAT)


class DailyGuide(Guide):
    excluded_tools = ("hint", "undo", "away")
    allows_coach = False
    confirms_leaving = False

    def __init__(self, day: date) -> None:
        self._status = DailyStatus(DailyAttempt(day), None)

    def receive_report(self, report: Report) -> None:
        if isinstance(report, DailyStatus):
            self._status = report

    def get_pre_deal_frames(self, previous: Frame, hands_scored: int) -> tuple[Frame, ...]:
        return (previous,) if hands_scored else ()

    def build_note(
        self, frame: Frame, viewpoint: Viewpoint, is_waiting: bool, turn: Turn | None
    ) -> LessonNote | None:
        attempt = self._status.attempt
        scored_count = frame.hands_scored
        is_over = bool(frame.board and frame.board.result)
        if is_over and len(attempt.points_over_par) >= scored_count:
            points = attempt.points[scored_count - 1]
            par = attempt.par[scored_count - 1]
            text = (
                f"You scored {format_signed(points)}, and Hard {format_signed(par)}. "
                f"{self._format_progress(scored_count)}"
            )
        elif is_over:
            text = "Hard is still playing this deal…"
        elif scored_count:
            text = self._format_progress(scored_count)
        else:
            text = _REPEAT_NOTE if self._status.first_attempt else _INTRODUCTION
        title = f"Daily deal {scored_count if is_over else scored_count + 1} of {DEALS_PER_DAY}"
        return LessonNote(
            title, text, False, build_continue_button("Next deal") if is_waiting else None, _INTRODUCTION
        )

    def _format_progress(self, deal_count: int) -> str:
        lead_text = format_lead_over_hard(sum(self._status.attempt.points_over_par[:deal_count]))
        return f"So far you are {lead_text}." if deal_count < DEALS_PER_DAY else f"You finish {lead_text}."

    def build_ending_dialog(self, update: Update) -> Dialog | None:
        attempt = self._status.attempt
        first_attempt = self._status.first_attempt
        if not (attempt.is_complete and update.view and update.view.hands_scored == DEALS_PER_DAY):
            return None
        lead_text = format_lead_over_hard(sum(attempt.points_over_par))
        return Dialog(
            "daily-over",
            lead_text[0].upper() + lead_text[1:],
            figure=" ".join(map(get_lead_symbol, attempt.points_over_par)),
            text=f"You scored {format_signed(sum(attempt.points))} in all, "
            f"and Hard {format_signed(sum(attempt.par))}.",
            note=f"Your first try stands: {format_lead_over_hard(sum(first_attempt.points_over_par))}."
            if first_attempt
            else "",
            buttons=(
                Control("compare", "Compare and share", (Destination.DAILY_RESULT,), "primary", active=True),
            ),
            links=(LEAVE_LINK,),
        )
