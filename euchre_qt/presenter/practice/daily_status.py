"""Formats the status of today's deals. The start screen shows it, so it must not import the table."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from engine.practice.daily import DEALS_PER_DAY
from euchre_qt.presenter.text.formatting import format_count, format_lead_over_hard
from euchre_qt.storage.daily import DaySummary, count_streak


class DailyStatus(NamedTuple):
    sentence: str
    button_label: str  # for the button that opens today's deals


def get_daily_status(days: Mapping[date, DaySummary], today: date) -> DailyStatus:
    summary = days.get(today)
    streak_days = count_streak(days, today)
    if summary is None:
        sentence = "Today’s eight deals are waiting."
        button_label = "Play today’s deals"
    elif summary.lead is None:
        sentence = f"Today’s deals: {summary.played_count} of {DEALS_PER_DAY} played."
        button_label = "Go on with today’s"
    else:
        sentence = f"Today’s deals are done: {format_lead_over_hard(summary.lead)}."
        button_label = "Compare and share"
    return DailyStatus(
        f"{sentence} Streak: {format_count(streak_days, 'day')}." if streak_days else sentence, button_label
    )
