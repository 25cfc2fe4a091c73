"""A banner across the top of the screen for a persistent condition, with its action buttons."""

from PySide6.QtGui import QResizeEvent

from euchre_qt.presenter.view_models.display import Alert
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import ControlButton, PressHandler
from euchre_qt.ui.widgets import Label, Panel, create_row


class AlertBar(Panel):
    def __init__(self, on_press: PressHandler) -> None:
        super().__init__(variant="banner", margin=12)
        self._label = Label(wrap=True)
        self._button = ControlButton(on_press)
        self._decline_button = ControlButton(on_press)
        layout = create_row(self._label, self._decline_button, self._button, spacing=14)
        layout.setStretch(0, 1)
        self.body.addLayout(layout)
        self.hide()
        theme.follow_text_scale(self, self._update_scale)

    def show_alert(self, alert: Alert | None) -> None:
        if alert:
            self._label.setText(alert.text)
            self._button.show_control(alert.button)
            self._decline_button.show_control(alert.decline)
        self.setVisible(alert is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_scale()

    def _update_scale(self) -> None:
        """Scale with the table below, so that the alert stays noticeable."""
        theme.enlarge_widget(self, min(self.width() / 1400, 1.4))
