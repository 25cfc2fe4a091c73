"""The first attempt at each day's deals, saved after every move."""

import json
from collections.abc import Mapping
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.errors import EuchreError
from engine.practice.daily import DailyAttempt
from engine.record import Deal
from euchre_qt.storage.database import get_database_path, open_transaction, quarantine_row
from euchre_qt.storage.files import CorruptDataError
from net.protocol.convert import from_plain, to_plain


class DaySummary(NamedTuple):
    played_count: int  # number of deals
    lead: int | None  # points over par; None until every deal is played
    was_on_time: bool  # started on or before its date


def save_attempt(data_dir: Path, attempt: DailyAttempt, today: date) -> None:
    encoded_deals = (
        json.dumps([to_plain(deal) for deal in deals]) for deals in (attempt.deals, attempt.par_lines)
    )
    summary = len(attempt.points), sum(attempt.points_over_par) if attempt.is_complete else None
    with open_transaction(data_dir) as db:
        db.execute(
            "INSERT INTO daily VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (day) DO UPDATE SET "
            "(played, lead, deals, par_lines) = "
            "(excluded.played, excluded.lead, excluded.deals, excluded.par_lines)",
            (attempt.day.isoformat(), today.isoformat(), *summary, *encoded_deals),
        )


def load_attempt(data_dir: Path, day: date) -> DailyAttempt:
    """Return the stored attempt for `day`, which has no deals if it has not been started."""
    with open_transaction(data_dir) as db:
        row = db.execute("SELECT deals, par_lines FROM daily WHERE day = ?", (day.isoformat(),)).fetchone()
    try:
        deals, par_lines = (
            tuple(from_plain(deal, Deal) for deal in json.loads(text)) for text in row or ("[]", "[]")
        )
        attempt = DailyAttempt(day, deals, par_lines)
        attempt.points_over_par  # noqa: B018 (raises if a deal breaks the rules)
    except (ValueError, TypeError, EuchreError) as error:
        subject = f"Your try at the deals of {day}, in {get_database_path(data_dir)},"
        delete_statement = "DELETE FROM daily WHERE day = ?"
        quarantine = partial(
            quarantine_row, data_dir, f"daily-{day}.json", "\n".join(row), delete_statement, day.isoformat()
        )
        raise CorruptDataError(subject, quarantine) from error
    return attempt


def load_day_summaries(data_dir: Path) -> dict[date, DaySummary]:
    if not get_database_path(data_dir).exists():
        return {}
    with open_transaction(data_dir) as db:
        rows = db.execute("SELECT day, played, lead, begun <= day FROM daily").fetchall()
    return {
        date.fromisoformat(day): DaySummary(played_count, lead, bool(on_time))
        for day, played_count, lead, on_time in rows
    }


def count_streak(days: Mapping[date, DaySummary], today: date) -> int:
    """Count the consecutive days completed on time. An unplayed `today` does not end the streak."""

    def is_counted(day: date) -> bool:
        return day in days and days[day].lead is not None and days[day].was_on_time

    last_day = today if is_counted(today) else today - timedelta(1)
    length = 0
    while is_counted(last_day - timedelta(length)):
        length += 1
    return length
