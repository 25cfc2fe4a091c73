"""This device's connection to the room, from joining to the end of the session."""

from collections.abc import Collection

from euchre_qt.presenter.text.notifications import format_notification
from euchre_qt.presenter.view_models.controls import Control, Destination
from euchre_qt.presenter.view_models.display import Alert, Dialog
from net.protocol.notifications import Notification
from net.protocol.replies import ConnectionState, Ended, NameConflict
from net.protocol.requests import ResolveName

_DISCONNECTED_TEXTS = {
    ConnectionState.RECONNECTING: "The connection has dropped. Reconnecting… Your seat is held.",
    ConnectionState.NO_NETWORK: "This device is off the network. Check its Wi-Fi or cable. "
    "Your seat is held.",
    ConnectionState.HOST_GONE: (
        "The host cannot be reached from here. You can keep waiting, or carry on from this PC with the "
        "same seats and score. This hand is then dealt again."
    ),
}
_CANCEL_JOIN = Control("cancel-join", "Cancel", (Destination.LEAVE,), "link")
_NAME_ANSWERS = (
    Control("someone-else", "No, someone else", (ResolveName(is_same_person=False),)),
    Control("same-person", "Yes, that’s me", (ResolveName(is_same_person=True),), "primary", active=True),
)


class ConnectionStatus:
    def __init__(self, destinations: Collection[Destination]) -> None:
        self._destinations = destinations
        self._state = ConnectionState.CONNECTING
        self.ended: Ended | None = None
        # What admission waits for: this player's answer, or the host's approval.
        self.admission_step: NameConflict | Notification | None = None

    @property
    def is_down(self) -> bool:
        return self._state in _DISCONNECTED_TEXTS or self.admission_step is not None

    def set_state(self, state: ConnectionState) -> None:
        self._state = state
        self.admission_step = None

    def build_alert(self) -> Alert | None:
        if isinstance(self.admission_step, Notification):
            return Alert(format_notification(self.admission_step))
        if self._state not in _DISCONNECTED_TEXTS:
            return None
        can_take_over = (
            self._state is ConnectionState.HOST_GONE and Destination.CONTINUE_HERE in self._destinations
        )
        button = Control("continue-here", "Continue here", (Destination.CONTINUE_HERE,), "primary")
        return Alert(_DISCONNECTED_TEXTS[self._state], button if can_take_over else None)

    def build_name_conflict_dialog(self) -> Dialog | None:
        if not isinstance(self.admission_step, NameConflict):
            return None
        name = self.admission_step.person.name
        cancel_button = _CANCEL_JOIN if Destination.LEAVE in self._destinations else None
        return Dialog(
            "name-conflict",
            f"Are you {name}?",
            text=f"This table already knows someone called {name}. If that is you, you keep your wins, and "
            "your cards move to this device.",
            note="Someone else joins with a number after the name, and can change it at the table.",
            buttons=_NAME_ANSWERS,
            links=(cancel_button,) if cancel_button else (),
            cancel=cancel_button,
        )
