"""The base classes of screens."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from euchre_qt.ui import theme
from euchre_qt.ui.widgets.buttons import Button
from euchre_qt.ui.widgets.labels import ElidedLabel
from euchre_qt.ui.widgets.layouts import (
    ScrollArea,
    create_centred_layout,
    create_column,
    create_row,
    handle_arrow_key,
)

_MAX_PAGE_HEIGHT = 1200


class Screen(QWidget):
    back = Signal()  # requests removal from the screen stack
    is_at_table = False

    def confirm_leaving(self, on_confirm: Callable[[], None]) -> bool:
        """Return True if a confirmation dialog was opened; accepting it calls `on_confirm`."""
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        handle_arrow_key(self, event)


class Page(Screen):
    """A screen with a Back button and a title above `body`. Add tool buttons to the end of `header`."""

    def __init__(self, title: str, width: int = 900, scrollable: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title = ElidedLabel(title, "title")
        self.back_button = Button("‹  Back", self.back.emit)
        self.back_button.setAccessibleName("Back")
        self.header = create_row(self.back_button, spacing=14)
        self.header.addWidget(self.title, 1)
        self.above_body = create_column(self.header, spacing=10)  # fixed while the body scrolls
        self.above_body.setContentsMargins(0, 14, 0, 12)
        self.body = create_column(spacing=12)
        self.body.setContentsMargins(0, 0, 0, 16)
        centred_body = create_centred_layout(self.body, width)
        self.scroll_area = ScrollArea(centred_body) if scrollable else None
        layout = create_column(
            create_centred_layout(self.above_body, width), self.scroll_area or centred_body, spacing=0
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        margin = max(0, self.height() - theme.scale_length(_MAX_PAGE_HEIGHT)) // 2
        self.setContentsMargins(0, margin, 0, margin)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.back.emit()
        else:
            handle_arrow_key(self, event, self.scroll_area)
