"""Renders a completed day of daily deals."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from euchre_qt.presenter.practice.day_screen import DayPresenter
from euchre_qt.presenter.practice.display import DayDisplay, DealTab
from euchre_qt.presenter.view_models.line_comparison import LineComparison
from euchre_qt.ui import theme
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.panels.controls import PressHandler, create_control_button
from euchre_qt.ui.practice.calendar import get_lead_colour
from euchre_qt.ui.practice.comparison import create_comparison_layout
from euchre_qt.ui.screen_runner import attach_presenter
from euchre_qt.ui.widgets import (
    Button,
    Label,
    Page,
    Panel,
    add_items,
    clear_layout,
    create_column,
    create_row,
    update_tab_order,
)
from euchre_qt.ui.widgets.painting import CENTRE, TextStyle, fill_rounded_rect


class DealButton(Button):
    def __init__(self, deal: DealTab, on_press: PressHandler) -> None:
        super().__init__("", partial(on_press, deal.button.id), "hotspot")
        self._deal = deal
        self.setAccessibleName(deal.button.label)
        self.setAccessibleDescription(deal.description)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme.follow_text_scale(self, lambda: self.setFixedHeight(theme.scale_length(50)))

    def show_deal(self, deal: DealTab) -> None:
        self._deal = deal
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        deal = self._deal
        is_selected = deal.button.active
        scale = theme.get_text_scale()
        area = QRectF(1, 1, self.width() / scale - 2, self.height() / scale - 2)
        colour = get_lead_colour(deal.lead)
        name_colour = theme.ON_BRASS if is_selected else theme.CREAM
        lead_colour = theme.ON_BRASS if is_selected else colour
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            fill_rounded_rect(painter, area, colour if is_selected else theme.RAISED, 8)
            TextStyle(12).draw_line(painter, area.translated(0, -11), deal.button.label, name_colour, CENTRE)
            TextStyle(17, bold=True).draw_line(
                painter, area.translated(0, 9), deal.lead_text, lead_colour, CENTRE
            )
        super().paintEvent(event)


class DayScreen(Page):
    def __init__(self, navigator: Navigator, presenter: DayPresenter) -> None:
        display = presenter.display
        super().__init__(display.title, 1000)
        self._preferences = navigator.preferences
        driver = attach_presenter(navigator, self, presenter, self._show_display)
        self._on_press = driver.press_control
        self._comparison: LineComparison | None = None
        play_button = create_control_button(display.play_button, self._on_press)
        play_button.set_kind("quiet")
        play_button.setToolTip(display.play_note)
        self.header.addWidget(play_button)
        self._copy_button = create_control_button(display.copy_button, self._on_press)
        labels = (
            Label(display.totals_text, "strong", wrap=True),
            Label(display.share_text, "muted", wrap=True),
        )
        summary_row = create_row(create_column(*labels, spacing=2), self._copy_button)
        summary_row.setStretch(0, 1)
        self._deal_buttons = [DealButton(deal, self._on_press) for deal in display.deals]
        self._comparison_layout = create_column()
        add_items(
            self.body,
            Panel("", summary_row, create_row(*self._deal_buttons, spacing=4), margin=12),
            self._comparison_layout,
            None,
        )
        self.body.setSpacing(10)
        self.setFocusProxy(self._copy_button)
        driver.update_screen()

    def _show_display(self, display: DayDisplay) -> None:
        self._copy_button.setText(display.copy_button.label)
        for button, deal in zip(self._deal_buttons, display.deals, strict=True):
            button.show_deal(deal)
        if display.comparison != self._comparison:
            self._comparison = display.comparison
            clear_layout(self._comparison_layout)
            replay_button = create_control_button(display.replay_button, self._on_press)
            deck = self._preferences.settings.deck
            add_items(
                self._comparison_layout, create_comparison_layout(display.comparison, deck, replay_button)
            )
            update_tab_order(self)
