"""Labels, panels and screen reader announcements."""

from typing import Literal

from PySide6 import QtGui
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QProgressBar, QVBoxLayout, QWidget

from euchre_qt.ui import theme
from euchre_qt.ui.widgets.layouts import LayoutItem, add_items, create_column, create_row

LabelRole = Literal[
    "body", "display", "title", "heading", "strong", "accent", "muted", "figure", "error", "us", "them"
]
PanelVariant = Literal["card", "chosen", "sheet", "row", "bar", "side", "banner"]


def announce_text(widget: QWidget, text: str) -> None:
    """Make a screen reader speak `text`, regardless of the focus."""
    # PySide builds these classes on first access, so importing them by name would slow the launch.
    QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, text))


class Label(QLabel):
    def __init__(
        self, text: str = "", role: LabelRole = "body", wrap: bool = False, centre: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(1)  # or one long word would widen the window
        if centre:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setText(text)

    def setText(self, text: str) -> None:
        """Insert a zero-width space after each backslash, so that a Windows path can wrap."""
        super().setText(text.replace("\\", "\\\u200b") if self.wordWrap() else text)


class ElidedLabel(Label):
    """A single line, elided if it does not fit. Used for names."""

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    @property
    def elided_text(self) -> str:
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.AlignmentFlag.AlignAbsolute, self.elided_text)


class ProgressBar(QProgressBar):
    """A thin progress bar, indeterminate until it is given a range."""

    def __init__(self, name: str) -> None:
        super().__init__(minimum=0, maximum=0, textVisible=False)
        self.setAccessibleName(name)


class Panel(QFrame):
    """A dark frame. Add content to `body`."""

    def __init__(
        self, heading: str = "", *items: LayoutItem, variant: PanelVariant = "card", margin: int = 16
    ) -> None:
        super().__init__()
        self.setProperty("panel", variant)
        self.setAccessibleName(heading)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(margin, margin * 3 // 4, margin, margin * 3 // 4)
        self.body.setSpacing(10)
        if heading:
            self.body.addWidget(Label(heading, "heading"))
        add_items(self.body, *items)

    def set_variant(self, variant: PanelVariant) -> None:
        theme.set_style_property(self, "panel", variant)


def create_setting_row(title: str, summary: str, control: QWidget) -> QBoxLayout:
    """Return a layout with `title` above `summary`, and `control` at the right."""
    control.setAccessibleDescription(summary)
    title_label = Label(title, "strong", wrap=True)
    summary_label = Label(summary, "muted", wrap=True)
    title_label.setAlignment(Qt.AlignmentFlag.AlignBottom)
    summary_label.setAlignment(Qt.AlignmentFlag.AlignTop)
    layout = create_row(spacing=14)
    layout.addLayout(create_column(title_label, summary_label, spacing=0), 1)
    layout.addWidget(control)
    return layout
