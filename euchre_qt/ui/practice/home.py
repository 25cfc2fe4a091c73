"""Renders the Learn and practise screen."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from euchre_qt.presenter.practice.display import DailyPanel, DrillsPanel, MenuEntry, PracticeHomeDisplay
from euchre_qt.presenter.practice.home_screen import PracticeHomePresenter
from euchre_qt.ui import theme
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.panels.controls import create_control_button
from euchre_qt.ui.practice.calendar import MonthCalendar
from euchre_qt.ui.practice.progress import BackfillProgressView
from euchre_qt.ui.screen_runner import attach_presenter
from euchre_qt.ui.widgets import Label, Page, Panel, add_items, create_column, create_row, update_tab_order
from euchre_qt.ui.widgets.entry_button import EntryButton

_MAX_WIDTH = 1400
_BASE_SIZE = QSize(940, 620)
_MAX_SCALE = 1.5
_TOPICS_PER_ROW = 3


class PracticeHomeScreen(Page):
    """It is first rendered when it is shown, which is when its presenter reads storage."""

    def __init__(self, navigator: Navigator, presenter: PracticeHomePresenter) -> None:
        display = presenter.display
        super().__init__(display.title, _MAX_WIDTH)
        self.presenter = presenter
        self._on_press = attach_presenter(navigator, self, presenter, self._show_display).press_control
        self._progress_view = BackfillProgressView(self._on_press)
        self._rating_button = self._create_entry_button(display.rating)
        side_column = create_column(
            self._create_entry_button(display.lessons),
            self._rating_button,
            self._create_drills_panel(display.drills),
            self._create_entry_button(display.position_editor),
            spacing=10,
        )
        main_layout = create_row(self._create_daily_panel(display.daily), side_column, spacing=14)
        main_layout.setStretch(0, 1)
        main_layout.setStretch(1, 1)
        add_items(self.body, self._progress_view, main_layout, None)
        self._progress_view.hide()
        self.setFocusProxy(self._play_button)
        theme.follow_text_scale(self, lambda: self._update_scale() if self.styleSheet() else None)

    def _create_entry_button(self, entry: MenuEntry) -> EntryButton:
        return EntryButton(
            entry.title, entry.detail, entry.button.label, partial(self._on_press, entry.button.id)
        )

    def _create_daily_panel(self, daily: DailyPanel) -> QWidget:
        self._status_label = Label(wrap=True)
        self._play_button = create_control_button(daily.play_button, self._on_press)
        self._calendar = MonthCalendar(daily.month, self._on_press)
        panel = Panel(daily.heading, self._status_label, self._play_button, self._calendar)
        panel.body.setSpacing(6)
        panel.body.setStretchFactor(self._calendar, 1)
        return panel

    def _create_drills_panel(self, drills: DrillsPanel) -> QWidget:
        self._due_label = Label(wrap=True)
        topics = QGridLayout()
        topics.setSpacing(4)
        for index, control in enumerate(drills.topic_buttons):
            topics.addWidget(create_control_button(control, self._on_press), *divmod(index, _TOPICS_PER_ROW))
        start_button = create_control_button(drills.start_button, self._on_press)
        return Panel(
            drills.heading, self._due_label, start_button, Label(drills.topics_label, "muted"), topics
        )

    def _show_display(self, display: PracticeHomeDisplay) -> None:
        self._progress_view.show_progress(display.progress)
        self._status_label.setText(display.daily.status_text)
        self._play_button.setText(display.daily.play_button.label)
        self._calendar.show_month(display.daily.month)
        self._rating_button.set_detail(display.rating.detail)
        self._due_label.setText(display.drills.status_text)
        update_tab_order(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._update_scale()

    def _update_scale(self) -> None:
        scale = min(self.width() / _BASE_SIZE.width(), self.height() / _BASE_SIZE.height())
        theme.enlarge_widget(self, min(scale, _MAX_SCALE))
