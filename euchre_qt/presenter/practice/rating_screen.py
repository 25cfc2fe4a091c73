"""The Your rating screen: the grade, the loss by skill, and the trend."""

import math
from functools import partial

from engine.bots import Level
from engine.practice.grades import BOT_RATINGS, GRADES, get_grade
from engine.practice.rating import Rating, Skill
from euchre_qt.presenter.practice.backfill import RatingBackfill
from euchre_qt.presenter.practice.context import PracticeContext
from euchre_qt.presenter.practice.display import (
    GradePanel,
    GradeScale,
    RatingDisplay,
    RatingReport,
    SkillBar,
    SkillsPanel,
    TrendPanel,
)
from euchre_qt.presenter.practice.drills_screen import DrillsPresenter
from euchre_qt.presenter.practice.ratings import (
    describe_loss_rate,
    describe_weakest_skill,
    format_loss_and_error,
)
from euchre_qt.presenter.screens.errors import open_screen, report_errors
from euchre_qt.presenter.screens.presenter import BasePresenter
from euchre_qt.presenter.text.formatting import format_count, format_date
from euchre_qt.presenter.view_models.charts import TrendChart, TrendPoint, build_ticks
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.empty_state import EmptyState
from euchre_qt.storage.ratings import RECENT_GAME_COUNT, RatingHistory

_METHOD_TEXT = (
    "Each choice is set against the coach’s best from what you could see, so good or bad cards hardly "
    "matter. Hinted moves, moves after an Undo and moves that a bot made for you are left out."
)
_MAX_DISPLAYED_LOSS = 0.5  # points per hand
_TICK_STEPS = (0.02, 0.05, 0.1, 0.25, 0.5, 1, 4)
_MAX_TICKS = 5


class RatingPresenter(BasePresenter[RatingDisplay]):
    """Reads storage whenever it becomes visible."""

    screen_name = "rating"

    def __init__(self, context: PracticeContext) -> None:
        super().__init__()
        self._context = context
        self._history: RatingHistory | None = None
        self.backfill = RatingBackfill(context.repository, self._emit_output, self._reload_history)

    def set_visible(self, is_visible: bool) -> None:
        if is_visible:
            self._load_content()
        else:
            self.backfill.pause_backfill()

    def _load_content(self) -> None:
        with report_errors(self._emit_output, self._load_content):
            self._history = self._context.repository.load_rating_history()
            self.backfill.start_backfill(self._history.unrated_count)

    def _reload_history(self) -> None:
        with report_errors(self._emit_output, self._load_content):
            self._history = self._context.repository.load_rating_history()

    def _build_display(self) -> RatingDisplay:
        content = self._build_content(self._history) if self._history else None
        return RatingDisplay("Your rating", self.backfill.build_progress(self._bind_control), content)

    def _build_content(self, history: RatingHistory) -> RatingReport | EmptyState:
        if not history.game_count:
            return EmptyState(
                "Rating your games…" if history.unrated_count else "No rating yet", _METHOD_TEXT
            )
        skills_panel = self._build_skills_panel(history.recent)
        return RatingReport(
            _build_grade_panel(history), skills_panel, _build_trend_panel(history), _METHOD_TEXT
        )

    def _build_skills_panel(self, rating: Rating) -> SkillsPanel:
        losses = rating.loss_by_skill
        max_loss = max(losses.values()) or math.inf
        weakest_skill = rating.weakest_skill
        drills_button = None
        if weakest_skill:
            drills_button = self._bind_control(
                Control("drills", f"Practise {weakest_skill.label}", style="primary"),
                partial(self._open_drills, weakest_skill),
            )
        return SkillsPanel(
            "Where the points go",
            tuple(
                SkillBar(skill.label.capitalize(), f"{loss:.3f}", loss / max_loss, skill is weakest_skill)
                for skill, loss in losses.items()
            ),
            "; ".join(f"{skill.label}: {loss:.3f}" for skill, loss in losses.items()),
            describe_weakest_skill(rating),
            drills_button,
        )

    def _open_drills(self, topic: Skill) -> None:
        open_screen(self._emit_output, partial(DrillsPresenter, self._context, topic))


def _get_scale_position(loss: float) -> float:
    """Return the position of `loss` on the grade scale, from 0 for the worst to 1 for no loss."""
    edges = [0, *(min(grade.max_loss, _MAX_DISPLAYED_LOSS) for grade in GRADES)]
    value = min(max(loss, 0), _MAX_DISPLAYED_LOSS)
    index = GRADES.index(get_grade(value))
    return 1 - (index + (value - edges[index]) / (edges[index + 1] - edges[index])) / len(GRADES)


def _build_grade_scale(rating: Rating) -> GradeScale:
    loss = rating.loss_per_hand
    own_grade = get_grade(loss)
    names = tuple(grade.name for grade in reversed(GRADES))
    return GradeScale(
        names,
        names.index(own_grade.name),
        tuple((f"{level.title()} bot", _get_scale_position(value)) for level, value in BOT_RATINGS.items()),
        _get_scale_position(loss),
        (
            _get_scale_position(loss + rating.standard_error),
            _get_scale_position(loss - rating.standard_error),
        ),
        f"{own_grade.name}. {own_grade.bot_comparison}",
    )


def _build_grade_panel(history: RatingHistory) -> GradePanel:
    rating = history.recent
    grade = get_grade(rating.loss_per_hand)
    games_text = (
        f"your last {RECENT_GAME_COUNT} games"
        if history.game_count > RECENT_GAME_COUNT
        else format_count(history.game_count, "game")
    )
    loss_text, error_text = format_loss_and_error(rating)
    return GradePanel(
        grade.name,
        f"In {games_text} you gave away {describe_loss_rate(rating)}. {grade.bot_comparison}",
        loss_text,
        f"points given away a hand,\ngive or take {error_text}",
        _build_grade_scale(rating),
    )


def _build_trend_panel(history: RatingHistory) -> TrendPanel:
    if len(history.periods) < 2:
        return TrendPanel("Over time", "The chart starts with your second game.")
    points = []
    for started, game_count, rating in history.periods:
        date_text = format_date(started)
        loss_text, _ = format_loss_and_error(rating)
        detail = (
            f"{loss_text} in {format_count(game_count, 'game')} from {date_text}"
            if game_count > 1
            else f"{loss_text} on {date_text}"
        )
        points.append(TrendPoint(rating.loss_per_hand, date_text, detail))
    normal_loss = BOT_RATINGS[Level.NORMAL]
    max_value = max(normal_loss, *(point.value for point in points))
    step = next(step for step in _TICK_STEPS if max_value <= step * _MAX_TICKS)
    chart = TrendChart(
        tuple(points), build_ticks(max_value, step), normal_loss, "Points given away a hand, over time"
    )
    overall_text = f"In all {history.game_count:,} games: {format_loss_and_error(history.overall)[0]}."
    note = f"Lower is better, and the dashed line is the Normal bot. {overall_text}"
    return TrendPanel("Over time", note, chart)
