"""All storage access of the practice presenters."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from random import Random

from engine.practice.daily import DailyAttempt
from engine.practice.rating import Rating, Skill
from euchre_qt.session.backfill import BackfillResult, run_backfill_step
from euchre_qt.storage import daily, drills, ratings
from euchre_qt.tasks.runner import Task


@dataclass(frozen=True)
class PracticeRepository:
    """Every query raises StorageError if the database cannot be used."""

    data_dir: Path

    def load_day_summaries(self) -> dict[date, daily.DaySummary]:
        return daily.load_day_summaries(self.data_dir)

    def load_attempt(self, day: date) -> DailyAttempt:
        return daily.load_attempt(self.data_dir, day)

    def count_due_drills(self, today: date, topic: Skill | None = None) -> int:
        return drills.count_due_drills(self.data_dir, today, topic)

    def select_next_drill(self, topic: Skill | None, today: date, rng: Random) -> drills.Drill:
        return drills.select_next_drill(self.data_dir, topic, today, rng)

    def record_answer(self, drill: drills.Drill, is_correct: bool, today: date) -> date | None:
        return drills.record_answer(self.data_dir, drill, is_correct, today)

    def load_recent_rating(self) -> tuple[Rating, int]:
        return ratings.load_recent_rating(self.data_dir)

    def load_rating_history(self) -> ratings.RatingHistory:
        return ratings.load_rating_history(self.data_dir)

    def create_backfill_task(self) -> Task[BackfillResult]:
        return Task(run_backfill_step, (self.data_dir,))
