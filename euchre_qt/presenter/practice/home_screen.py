"""The Learn and practise screen: the daily deals, and links to the other practice screens."""

from datetime import date
from functools import partial

from engine.practice.grades import get_grade
from engine.practice.rating import Rating, Skill
from euchre_qt.presenter.analysis.position_editor import PositionEditorPresenter
from euchre_qt.presenter.practice.backfill import RatingBackfill
from euchre_qt.presenter.practice.calendar import DailyCalendar
from euchre_qt.presenter.practice.context import PracticeContext
from euchre_qt.presenter.practice.daily_status import get_daily_status
from euchre_qt.presenter.practice.day_screen import DayPresenter
from euchre_qt.presenter.practice.display import DailyPanel, DrillsPanel, MenuEntry, PracticeHomeDisplay
from euchre_qt.presenter.practice.drills_screen import DrillsPresenter
from euchre_qt.presenter.practice.lessons import create_lesson_config
from euchre_qt.presenter.practice.rating_screen import RatingPresenter
from euchre_qt.presenter.practice.ratings import describe_loss_rate
from euchre_qt.presenter.screens.errors import open_screen, report_errors
from euchre_qt.presenter.screens.outputs import OpenScreen, StartSession
from euchre_qt.presenter.screens.presenter import BasePresenter
from euchre_qt.presenter.text.formatting import format_count
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.session.config import DailyConfig
from euchre_qt.storage.daily import DaySummary


class PracticeHomePresenter(BasePresenter[PracticeHomeDisplay]):
    """Reads storage whenever it becomes visible. `first_weekday` is 0 for Monday."""

    screen_name = "practice"

    def __init__(self, context: PracticeContext, first_weekday: int) -> None:
        super().__init__()
        self._context = context
        self._repository = context.repository
        self._get_today = context.environment.get_today
        self._today = self._get_today()
        self._day_summaries: dict[date, DaySummary] = {}
        self._recent_rating = Rating()
        self._due_count = 0
        self._calendar = DailyCalendar(self._today, first_weekday, self._open_day)
        self.backfill = RatingBackfill(
            context.repository, self._emit_output, self._reload_rating, self._reload_due_count
        )

    def set_visible(self, is_visible: bool) -> None:
        if is_visible:
            self._load_content()
        else:
            self.backfill.pause_backfill()

    def _load_content(self) -> None:
        self._today = self._get_today()
        with report_errors(self._emit_output, self._load_content):
            self._day_summaries = self._repository.load_day_summaries()
            self._due_count = self._repository.count_due_drills(self._today)
            self._recent_rating, unrated_count = self._repository.load_recent_rating()
            self.backfill.start_backfill(unrated_count)

    def _reload_rating(self) -> None:
        with report_errors(self._emit_output, self._load_content):
            self._recent_rating, _ = self._repository.load_recent_rating()

    def _reload_due_count(self) -> None:
        with report_errors(self._emit_output, self._load_content):
            self._due_count = self._repository.count_due_drills(self._get_today())

    def _build_display(self) -> PracticeHomeDisplay:
        return PracticeHomeDisplay(
            "Learn and practise",
            self.backfill.build_progress(self._bind_control),
            self._build_daily_panel(),
            lessons=MenuEntry(
                "Learn to play",
                "Four short hands, from the deck to going alone.",
                self._bind_control(Control("lessons", "Begin"), self._start_lessons),
            ),
            rating=MenuEntry(
                "Your rating",
                _describe_recent_rating(self._recent_rating),
                self._bind_control(Control("rating", "See"), self._open_rating),
            ),
            drills=self._build_drills_panel(),
            position_editor=MenuEntry(
                "Ask about a hand",
                "Tap in five cards, and the coach makes the call.",
                self._bind_control(Control("position-editor", "Open"), self._open_position_editor),
            ),
        )

    def _build_daily_panel(self) -> DailyPanel:
        status = get_daily_status(self._day_summaries, self._today)
        play_button = Control("today", status.button_label, style="primary")
        return DailyPanel(
            "Daily deals",
            status.sentence,
            self._bind_control(play_button, lambda: self._open_day(self._get_today())),
            self._calendar.build_month(self._day_summaries, self._today, self._bind_control),
        )

    def _build_drills_panel(self) -> DrillsPanel:
        if self._due_count:
            count_text = format_count(self._due_count, "puzzle")
            status_text = f"Your own mistakes come back as puzzles. You have {count_text} waiting."
        else:
            status_text = "Fresh puzzles, each with one clearly best move. Your own mistakes will join them."
        topic_buttons = tuple(
            self._bind_control(
                Control(
                    f"drills/{skill}",
                    skill.label.capitalize(),
                    style="small",
                    accessible_text=f"Drills on {skill.label}",
                ),
                partial(self._open_drills, skill),
            )
            for skill in Skill
        )
        start_button = self._bind_control(Control("drills", "Start the drills"), self._open_drills)
        return DrillsPanel("Drills", status_text, start_button, "Or choose a topic:", topic_buttons)

    def _open_day(self, day: date) -> None:
        summary = self._day_summaries.get(day)
        if summary and summary.lead is not None:
            open_screen(self._emit_output, partial(DayPresenter, self._context, day))
        else:
            self._emit_output(StartSession(DailyConfig(day)))

    def _open_drills(self, topic: Skill | None = None) -> None:
        open_screen(self._emit_output, partial(DrillsPresenter, self._context, topic))

    def _open_rating(self) -> None:
        self._emit_output(OpenScreen(RatingPresenter(self._context)))

    def _start_lessons(self) -> None:
        self._emit_output(StartSession(create_lesson_config()))

    def _open_position_editor(self) -> None:
        self._emit_output(OpenScreen(PositionEditorPresenter(self._context.get_settings())))


def _describe_recent_rating(rating: Rating) -> str:
    if not rating.hands:
        return "Play a game to see how well you choose, whatever the cards."
    return f"{get_grade(rating.loss_per_hand).name}: you give away {describe_loss_rate(rating)}."
