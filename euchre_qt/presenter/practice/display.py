"""The view models of the practice screens."""

from dataclasses import dataclass
from typing import Literal

from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.view_models.charts import TrendChart
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.display import Appearance, Controls, Explanation, TablePage
from euchre_qt.presenter.view_models.empty_state import EmptyState
from euchre_qt.presenter.view_models.line_comparison import LineComparison, TrickGrid


@dataclass(frozen=True)
class BackfillProgress:
    text: str
    rated_count: int
    total_count: int  # at least 1
    accessible_text: str
    button: Control


@dataclass(frozen=True)
class CalendarDay:
    button: Control  # its label is the day of the month
    caption: str
    state_text: str
    lead: int | None  # points over par, once the day is complete
    is_today: bool


@dataclass(frozen=True)
class CalendarMonth:
    title: str
    previous_button: Control
    next_button: Control
    weekdays: tuple[str, ...]
    weeks: tuple[tuple[CalendarDay | None, ...], ...]  # None for a day of another month


@dataclass(frozen=True)
class DailyPanel:
    heading: str
    status_text: str
    play_button: Control
    month: CalendarMonth


@dataclass(frozen=True)
class DrillsPanel:
    heading: str
    status_text: str
    start_button: Control
    topics_label: str
    topic_buttons: Controls


@dataclass(frozen=True)
class MenuEntry:
    title: str
    detail: str
    button: Control


@dataclass(frozen=True)
class PracticeHomeDisplay:
    title: str
    progress: BackfillProgress | None
    daily: DailyPanel
    lessons: MenuEntry
    rating: MenuEntry
    drills: DrillsPanel
    position_editor: MenuEntry


@dataclass(frozen=True)
class DealTab:
    button: Control  # active if selected
    lead: int  # points over par
    lead_text: str
    description: str


@dataclass(frozen=True)
class DayDisplay:
    title: str
    totals_text: str
    share_text: str
    copy_button: Control
    play_button: Control
    play_note: str
    deals: tuple[DealTab, ...]
    replay_button: Control
    comparison: LineComparison  # of the selected deal


@dataclass(frozen=True)
class ComparisonDisplay:
    title: str
    deck: DeckStyle
    comparison: LineComparison


@dataclass(frozen=True)
class DrillSidePanel:
    """The text beside a puzzle. Its non-empty fields are rendered in this order."""

    heading: str = ""
    busy_text: str = ""  # names a progress indicator
    text: str = ""
    text_role: Literal["muted", "strong", "error"] = "muted"
    explanation: Explanation | None = None
    due_text: str = ""
    calling_text: str = ""
    tricks_heading: str = ""
    tricks: TrickGrid | None = None


@dataclass(frozen=True)
class DrillsDisplay:
    title: str
    tally_text: str
    appearance: Appearance
    table: TablePage
    side_panel: DrillSidePanel
    next_button: Control | None  # both are None until the coach has answered
    retry_button: Control | None


@dataclass(frozen=True)
class GradeScale:
    """Grades of equal width, worst first. Each position is a fraction of the scale's width."""

    grade_names: tuple[str, ...]
    own_index: int
    bot_markers: tuple[tuple[str, float], ...]  # label and position
    position: float
    error_range: tuple[float, float]  # one standard error to each side of `position`
    accessible_text: str


@dataclass(frozen=True)
class GradePanel:
    name: str
    summary: str
    figure: str
    figure_caption: str
    scale: GradeScale


@dataclass(frozen=True)
class SkillBar:
    label: str
    loss_text: str
    fraction: float  # of the largest loss
    is_weakest: bool


@dataclass(frozen=True)
class SkillsPanel:
    heading: str
    bars: tuple[SkillBar, ...]
    accessible_text: str  # of the bars
    note: str
    drills_button: Control | None  # None if no skill has a loss


@dataclass(frozen=True)
class TrendPanel:
    heading: str
    note: str
    chart: TrendChart | None = None


@dataclass(frozen=True)
class RatingReport:
    grade: GradePanel
    skills: SkillsPanel
    trend: TrendPanel
    method_text: str


@dataclass(frozen=True)
class RatingDisplay:
    title: str
    progress: BackfillProgress | None
    content: RatingReport | EmptyState | None  # None until the ratings have been read
