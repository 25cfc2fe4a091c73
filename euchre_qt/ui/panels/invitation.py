"""The host's join details: the PIN, the address, the invite link and pending join requests."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from euchre_qt.presenter.view_models.display import Invitation
from euchre_qt.ui.panels.controls import ControlButton, PressHandler, SettingList
from euchre_qt.ui.panels.people import PeopleList
from euchre_qt.ui.widgets import Button, Label, create_column, create_row

_COPY_LABEL = "Copy invite link"
_COPIED_LABEL_MS = 2000


class InvitationView(QWidget):
    def __init__(self, on_press: PressHandler) -> None:
        super().__init__()
        self._link = ""
        self._join_requests = PeopleList(on_press)
        self._open_table_setting = SettingList(on_press)
        self._pin_label = Label(role="figure")
        self._address_label = Label(role="strong", wrap=True)
        self._address_label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._copy_button = Button(_COPY_LABEL, self._copy_link)
        self._phones_button = ControlButton(on_press)
        self._phones_note = Label("", "muted", wrap=True)
        pin_row = create_row(Label("PIN", "muted"), self._pin_label, None, spacing=12)
        details_layout = create_column(pin_row, Label("Address", "muted"), self._address_label, spacing=0)
        self.setLayout(
            create_column(
                self._join_requests,
                self._phones_button,
                self._phones_note,
                details_layout,
                self._copy_button,
                self._open_table_setting,
            )
        )

    def show_invitation(self, invitation: Invitation) -> None:
        pin = invitation.pin
        self._link = invitation.link
        self._pin_label.setText(pin or "None")
        self._pin_label.setAccessibleName(f"PIN {' '.join(pin)}" if pin else "No PIN")
        self._address_label.setText(invitation.address or "No network yet")
        self._join_requests.show_people(invitation.join_requests)
        self._phones_button.show_control(invitation.phones)
        self._phones_note.setText(invitation.phones_note)
        self._phones_note.setVisible(bool(invitation.phones_note))
        self._open_table_setting.show_rows([invitation.open])

    def _copy_link(self) -> None:
        QGuiApplication.clipboard().setText(self._link)
        self._copy_button.setText("Copied. Paste it in a message")
        QTimer.singleShot(_COPIED_LABEL_MS, self, lambda: self._copy_button.setText(_COPY_LABEL))
