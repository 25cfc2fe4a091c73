"""Renders the Your rating screen."""

from euchre_qt.presenter.practice.display import (
    GradePanel,
    RatingDisplay,
    RatingReport,
    SkillsPanel,
    TrendPanel,
)
from euchre_qt.presenter.practice.rating_screen import RatingPresenter
from euchre_qt.presenter.view_models.empty_state import EmptyState
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.panels.controls import PressHandler, create_control_button
from euchre_qt.ui.panels.trend_chart import create_trend_chart
from euchre_qt.ui.practice.charts import GradeScaleChart, SkillsChart
from euchre_qt.ui.practice.progress import BackfillProgressView
from euchre_qt.ui.screen_runner import attach_presenter
from euchre_qt.ui.widgets import (
    Label,
    Page,
    Panel,
    add_items,
    clear_layout,
    create_column,
    create_row,
    update_tab_order,
)
from euchre_qt.ui.widgets.empty_state import create_empty_state


def _create_grade_panel(grade: GradePanel) -> Panel:
    name_column = create_column(Label(grade.name, "display"), Label(grade.summary, wrap=True), spacing=0)
    figure_column = create_column(
        Label(grade.figure, "figure"), Label(grade.figure_caption, "muted"), None, spacing=0
    )
    heading = create_row(name_column, figure_column, spacing=20)
    heading.setStretch(0, 1)
    return Panel("", heading, GradeScaleChart(grade.scale))


def _create_skills_panel(skills: SkillsPanel, on_press: PressHandler) -> Panel:
    panel = Panel(skills.heading, SkillsChart(skills), None)
    panel.setAccessibleDescription(skills.note)
    if skills.drills_button:
        add_items(panel.body, create_control_button(skills.drills_button, on_press))
        panel.body.insertWidget(1, Label(skills.note, "muted", wrap=True))
    return panel


def _create_trend_panel(trend: TrendPanel) -> Panel:
    charts = [create_trend_chart(trend.chart)] if trend.chart else []
    return Panel(trend.heading, Label(trend.note, "muted", wrap=True), *charts, None)


class RatingScreen(Page):
    """It is first rendered when it is shown, which is when its presenter reads storage."""

    def __init__(self, navigator: Navigator, presenter: RatingPresenter) -> None:
        super().__init__(presenter.display.title, 1000)
        self.presenter = presenter
        self._preferences = navigator.preferences
        self._on_press = attach_presenter(navigator, self, presenter, self._show_display).press_control
        self._content: RatingReport | EmptyState | None = None
        self._progress_view = BackfillProgressView(self._on_press)
        self._panels = create_column(spacing=12)
        add_items(self.body, self._progress_view, self._panels, None)
        self._progress_view.hide()

    def _show_display(self, display: RatingDisplay) -> None:
        self._progress_view.show_progress(display.progress)
        if display.content != self._content:
            self._content = display.content
            clear_layout(self._panels)
            if isinstance(display.content, RatingReport):
                self._add_report(display.content)
            elif display.content:
                deck = self._preferences.settings.deck
                add_items(
                    self._panels, create_empty_state(display.content.heading, display.content.text, deck)
                )
        update_tab_order(self)

    def _add_report(self, report: RatingReport) -> None:
        details_row = create_row(
            _create_skills_panel(report.skills, self._on_press), _create_trend_panel(report.trend), spacing=12
        )
        details_row.setStretch(0, 2)
        details_row.setStretch(1, 3)
        method_panel = Panel("", Label(report.method_text, "muted", wrap=True))
        add_items(self._panels, _create_grade_panel(report.grade), details_row, method_panel)
