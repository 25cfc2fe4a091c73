"""The view shown until the table responds."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from euchre_qt.presenter.view_models.display import Display
from euchre_qt.session.config import JoinConfig, SessionConfig
from euchre_qt.ui.widgets import (
    Button,
    Label,
    Panel,
    ProgressBar,
    create_centred_layout,
    create_column,
    create_row,
)

_SHOW_DELAY_MS = 250  # most tables respond sooner, and the panel would only flash


class ConnectingView(QWidget):
    def __init__(self, config: SessionConfig, on_cancel: Callable[[], object]) -> None:
        super().__init__()
        self._on_cancel = on_cancel
        title = "Joining the table…" if isinstance(config, JoinConfig) else "Setting the table…"
        self._notice_label = Label(wrap=True)
        self._notice_label.hide()
        progress_bar = ProgressBar(title)
        panel = Panel(
            title, progress_bar, self._notice_label, create_row(None, Button("Cancel", on_cancel)), margin=22
        )
        panel.body.setSpacing(14)
        self.setLayout(create_centred_layout(create_column(None, panel, None), 420))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        panel.hide()
        QTimer.singleShot(_SHOW_DELAY_MS, panel, panel.show)

    def show_display(self, display: Display) -> None:
        if display.chat and display.chat.lines:
            self._notice_label.setText(display.chat.lines[-1].text)
            self._notice_label.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._on_cancel()
