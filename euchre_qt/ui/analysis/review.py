"""Renders the review of a game."""

from functools import partial

from PySide6.QtGui import QShowEvent

from euchre_qt.presenter.analysis.review import ReviewDisplay, ReviewPresenter
from euchre_qt.presenter.analysis.review_rows import StandingsChart
from euchre_qt.ui import theme
from euchre_qt.ui.analysis.components import create_picker
from euchre_qt.ui.analysis.rows import create_hand_row, create_marked_row, create_mistake_row
from euchre_qt.ui.analysis.win_probability import WinProbabilityChart
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.panels.controls import ControlButton
from euchre_qt.ui.screen_runner import attach_presenter
from euchre_qt.ui.widgets import (
    Button,
    ElidedLabel,
    Label,
    Page,
    Panel,
    ProgressBar,
    add_items,
    clear_layout,
    create_column,
    create_row,
    update_tab_order,
)

_MIN_CHART_HEIGHT = 170
_MAX_CHART_HEIGHT = 320


class ReviewScreen(Page):
    def __init__(self, navigator: Navigator, presenter: ReviewPresenter) -> None:
        display = presenter.display
        super().__init__(display.title, width=1180)
        self.presenter = presenter
        self._display: ReviewDisplay | None = None
        self._driver = attach_presenter(navigator, self, presenter, self._show_display)
        self._build_layout(display)
        self._driver.update_screen()

    def _build_layout(self, display: ReviewDisplay) -> None:
        on_press = self._driver.press_control
        add_items(self.header, Button(display.export.label, partial(on_press, display.export.id)))
        if display.remarks:
            add_items(self.body, Panel(display.remarks_heading, Label(display.remarks, wrap=True)))
        add_items(self.body, self._create_chart_panel(display))
        self._hands_layout = create_column(spacing=3)
        hands_panel = Panel(display.hands_heading, self._hands_layout, None)
        lists = create_row(self._create_mistakes_panel(display), hands_panel, spacing=12)
        lists.setStretch(0, 3)
        lists.setStretch(1, 2)
        add_items(self.body, lists)
        if display.marked_moves:
            marked_rows = (create_marked_row(row, on_press) for row in display.marked_moves)
            add_items(self.body, Panel(display.marked_heading, create_column(*marked_rows, spacing=6)))
        add_items(self.body, None)

    def _create_chart_panel(self, display: ReviewDisplay) -> Panel:
        self._us_label = ElidedLabel(role="us")
        self._score_label = Label(role="strong")
        self._them_label = ElidedLabel(role="them")
        self._chart_layout = create_column()
        seat_picker = create_picker(display.seat, self._driver.select_value)
        heading = create_row(Label(display.chart_heading, "heading"), None, seat_picker)
        result = create_row(self._us_label, self._score_label, self._them_label, None, spacing=14)
        return Panel("", heading, result, self._chart_layout)

    def _create_mistakes_panel(self, display: ReviewDisplay) -> Panel:
        self._status_label = Label(wrap=True)
        self._progress_bar = ProgressBar("Reviewing")
        self._toggle_button = ControlButton(self._driver.press_control)
        self.mistakes = create_column(spacing=6)
        status = create_row(self._status_label, self._toggle_button)
        status.setStretch(0, 1)
        method_note = Label(display.method_note, "muted", wrap=True)
        return Panel(display.mistakes_heading, status, self._progress_bar, self.mistakes, method_note, None)

    def showEvent(self, event: QShowEvent) -> None:
        if self._display and not self._display.chart:  # the height to reserve depends on the window
            self._show_chart(None)

    def _show_display(self, display: ReviewDisplay) -> None:
        previous = self._display
        self._display = display
        deck = display.appearance.deck
        on_press = self._driver.press_control
        self._us_label.setText(display.us_text)
        self._score_label.setText(display.score_text)
        self._them_label.setText(display.them_text)
        self._status_label.setText(display.status_text)
        self._progress_bar.setVisible(not display.progress.is_complete)
        self._progress_bar.setRange(0, display.progress.total_count)
        self._progress_bar.setValue(display.progress.evaluated_count)
        self._toggle_button.show_control(display.toggle)
        if previous is None or display.chart != previous.chart:
            self._show_chart(display.chart)
            update_tab_order(self)
        if previous is None or display.hands != previous.hands:
            clear_layout(self._hands_layout)
            add_items(self._hands_layout, *(create_hand_row(row, deck, on_press) for row in display.hands))
            update_tab_order(self)
        if previous is None or display.mistakes != previous.mistakes:
            clear_layout(self.mistakes)
            add_items(self.mistakes, *(create_mistake_row(row, deck, on_press) for row in display.mistakes))
            update_tab_order(self)

    def _show_chart(self, chart: StandingsChart | None) -> None:
        clear_layout(self._chart_layout)
        window_height = round(self.window().height() / theme.get_text_scale())
        height = min(max(window_height * 3 // 10, _MIN_CHART_HEIGHT), _MAX_CHART_HEIGHT)
        if chart is None:
            self._chart_layout.addSpacing(theme.scale_length(height))
            return
        self.chart = WinProbabilityChart(chart, height)
        self.chart.point_activated.connect(
            lambda index: self._driver.press_control(chart.points[index].control_id)
        )
        add_items(self._chart_layout, self.chart)
