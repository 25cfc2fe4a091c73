"""Renders a month of daily deals."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from euchre_qt.graphics.colours import THEM, US
from euchre_qt.presenter.practice.display import CalendarDay, CalendarMonth
from euchre_qt.ui import theme
from euchre_qt.ui.analysis.components import create_icon_button
from euchre_qt.ui.panels.controls import PressHandler
from euchre_qt.ui.widgets import Button, Label, clear_layout, create_column, create_row
from euchre_qt.ui.widgets.painting import CENTRE, TextStyle, fill_rounded_rect, with_opacity


def get_lead_colour(lead: int) -> str:
    return US if lead > 0 else THEM if lead < 0 else theme.MUTED


class DayButton(Button):
    def __init__(self, day: CalendarDay, on_press: PressHandler) -> None:
        super().__init__("", partial(on_press, day.button.id), "hotspot")
        self._day = day
        self.setAccessibleName(day.button.accessible_text)
        self.setAccessibleDescription(day.state_text)
        self.setToolTip(f"{day.button.accessible_text}: {day.state_text}")
        self.setEnabled(day.button.enabled)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        theme.follow_text_scale(self, lambda: self.setMinimumHeight(theme.scale_length(38)))

    def paintEvent(self, event: QPaintEvent) -> None:
        day = self._day
        area = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        colour = theme.CREAM if day.lead is None else theme.ON_BRASS
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if day.lead is not None:
                fill_rounded_rect(painter, area, get_lead_colour(day.lead), 8)
            elif self.isEnabled():
                fill_rounded_rect(painter, area, with_opacity(theme.RAISED, 0.7), 8)
            if day.is_today:
                painter.setPen(QPen(QColor(theme.CREAM), 2))
                painter.drawRoundedRect(area, 8, 8)
            scale = theme.get_scale(self)
            painter.translate(area.center())
            painter.scale(scale, scale)
            area.moveCenter(QPointF())
            if day.caption:
                TextStyle(11).draw_line(painter, area.translated(0, -9), day.button.label, colour, CENTRE)
                TextStyle(14, bold=True).draw_line(
                    painter, area.translated(0, 7), day.caption, colour, CENTRE
                )
            else:
                colour = colour if self.isEnabled() else theme.DISABLED
                TextStyle(14).draw_line(painter, area, day.button.label, colour, CENTRE)
        if self.isEnabled():
            super().paintEvent(event)


class MonthCalendar(QWidget):
    def __init__(self, month: CalendarMonth, on_press: PressHandler) -> None:
        super().__init__()
        self._on_press = on_press
        self._month: CalendarMonth | None = None
        self._month_label = Label(role="strong", centre=True)
        previous_button, self._next_button = (
            create_icon_button(control.icon, control.label, "", partial(on_press, control.id), "quiet")
            for control in (month.previous_button, month.next_button)
        )
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        heading = create_row(previous_button, self._month_label, self._next_button)
        heading.setStretch(1, 1)
        layout = create_column(heading, self._grid, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_month(self, month: CalendarMonth) -> None:
        if month == self._month:
            return
        self._month = month
        self._month_label.setText(month.title)
        self._next_button.setEnabled(month.next_button.enabled)
        clear_layout(self._grid)
        for column_index, weekday in enumerate(month.weekdays):
            self._grid.addWidget(Label(weekday, "muted", centre=True), 0, column_index)
            self._grid.setColumnStretch(column_index, 1)
        for row_index, week in enumerate(month.weeks, 1):
            for column_index, day in enumerate(week):
                if day:
                    self._grid.addWidget(DayButton(day, self._on_press), row_index, column_index)
