"""The text of a lesson or a daily deal, in a bar above the table."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from euchre_qt.presenter.view_models.display import LessonNote
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import ControlButton, PressHandler
from euchre_qt.ui.widgets import Label, Panel, create_column, create_row

_MAX_WINDOW_SCALE = 1.45
_CHROME_WIDTH = 190  # pixels at scale 1 that the button and the margins take


class LessonBar(Panel):
    def __init__(self, on_press: PressHandler, next_focus_widget: QWidget) -> None:
        super().__init__(variant="side", margin=12)
        self._next_focus_widget = next_focus_widget
        self._longest_text = ""
        self._title_label = Label(role="accent")
        self._text_label = Label(wrap=True)
        self._text_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._button = ControlButton(on_press)
        text_layout = create_column(self._title_label, self._text_label, spacing=2)
        text_layout.setStretch(1, 1)
        layout = create_row(text_layout, self._button, spacing=16)
        layout.setStretch(0, 1)
        self.body.addLayout(layout)
        self._button.hide()
        self.hide()
        theme.follow_text_scale(self, lambda: self._update_height() if self.styleSheet() else None)

    def show_note(self, note: LessonNote | None) -> None:
        button = note.button if note else None
        had_button = not self._button.isHidden()
        if had_button and button is None:
            self._next_focus_widget.setFocus()
        self._button.show_control(button)
        self._longest_text = note.longest_text if note else ""
        self.setVisible(note is not None)
        if note:
            self._title_label.setText(note.title)
            self._text_label.setText(note.text)
            self._text_label.setEnabled(not note.done)  # greyed until there is something new to read
        if button and not had_button:
            self._button.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_height()

    def _update_height(self) -> None:
        """Reserve the height of the longest text, so that the table never shifts."""
        scale = max(min(self.width() / 990, _MAX_WINDOW_SCALE), theme.get_text_scale())
        theme.set_scale(self, scale)
        self._text_label.ensurePolished()
        metrics = self._text_label.fontMetrics()
        text_rect = QRect(0, 0, self.width() - round(_CHROME_WIDTH * scale), 0)
        text_height = metrics.boundingRect(text_rect, Qt.TextFlag.TextWordWrap, self._longest_text).height()
        self.setFixedHeight(text_height + metrics.height() + 24)
