"""Forwards events from the network thread to the GUI thread through queued signals."""

from PySide6.QtCore import QObject, Qt, Signal

from euchre_qt.session.config import PlayerSetup, SessionConfig
from euchre_qt.session.reports import Report
from euchre_qt.session.runner import Session
from euchre_qt.web import serve_browsers
from net.protocol.requests import PlayerRequest


class SessionBridge(QObject):
    """A table session. It starts on construction; signals arrive when control returns to the event loop."""

    report_received = Signal(object)  # Report
    _report_queued = Signal(object)

    def __init__(self, setup: PlayerSetup, config: SessionConfig, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._is_open = True
        self._report_queued.connect(self._deliver_report, Qt.ConnectionType.QueuedConnection)
        self._session = Session(setup, config, self._report_queued.emit, serve_browsers)

    def send_request(self, request: PlayerRequest) -> None:
        self._session.send_request(request)

    def take_over_table(self) -> None:
        """Become the host. Valid once the session has reported that the host is gone."""
        self._session.take_over()

    def close(self) -> None:
        """Leave the table. No further signal is emitted, and the game stays resumable."""
        self._is_open = False
        self._session.close()

    def _deliver_report(self, report: Report) -> None:
        if self._is_open:
            self.report_received.emit(report)
