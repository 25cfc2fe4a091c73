"""The calendar of daily deals."""

from calendar import Calendar
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from functools import partial

from engine.practice.daily import DEALS_PER_DAY
from euchre_qt.presenter.practice.display import CalendarDay, CalendarMonth
from euchre_qt.presenter.screens.presenter import BindControl
from euchre_qt.presenter.text.formatting import format_date, format_lead_over_hard, format_signed
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.storage.daily import DaySummary


def _format_day_state(summary: DaySummary | None) -> tuple[str, str]:
    """Return a day's short caption, and its state in words."""
    if summary is None:
        return "", "not played"
    if summary.lead is None:
        return f"{summary.played_count}/{DEALS_PER_DAY}", f"{summary.played_count} deals played"
    return format_signed(summary.lead) if summary.lead else "=", format_lead_over_hard(summary.lead)


class DailyCalendar:
    """Tracks the displayed month. `first_weekday` is 0 for Monday."""

    def __init__(self, today: date, first_weekday: int, open_day: Callable[[date], object]) -> None:
        self._month = today.replace(day=1)
        self._calendar = Calendar(first_weekday)
        self._open_day = open_day

    def build_month(
        self, summaries: Mapping[date, DaySummary], today: date, bind_control: BindControl
    ) -> CalendarMonth:
        def build_day(day: date) -> CalendarDay:
            summary = summaries.get(day)
            lead = summary.lead if summary else None
            caption, state_text = _format_day_state(summary)
            button = Control(
                f"day/{day}",
                str(day.day),
                accessible_text=format_date(day),
                enabled=day <= today or lead is not None,
            )
            return CalendarDay(
                bind_control(button, partial(self._open_day, day)), caption, state_text, lead, day == today
            )

        month = self._month
        weeks = self._calendar.monthdatescalendar(month.year, month.month)
        previous_button = Control("previous-month", "Earlier month", icon="previous")
        next_button = Control("next-month", "Later month", icon="next", enabled=month < today.replace(day=1))
        return CalendarMonth(
            f"{month:%B %Y}",
            bind_control(previous_button, partial(self._shift_month, -1)),
            bind_control(next_button, partial(self._shift_month, 31)),
            tuple(f"{day:%a}"[:2] for day in weeks[0]),
            tuple(
                tuple(build_day(day) if day.month == month.month else None for day in week) for week in weeks
            ),
        )

    def _shift_month(self, day_offset: int) -> None:
        self._month = (self._month + timedelta(day_offset)).replace(day=1)
