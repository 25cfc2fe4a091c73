"""Forwards discovered tables from the network thread to the GUI thread."""

from PySide6.QtCore import QObject, Signal

from euchre_qt.session.config import PlayerSetup
from euchre_qt.session.table_finder import TableFinder


class DiscoveryBridge(QObject):
    """Reports the tables advertised on the network, between `start_browsing` and `stop_browsing`."""

    changed = Signal(object)  # the list of discovered tables

    def __init__(self, setup: PlayerSetup, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._setup = setup
        self._browser: TableFinder | None = None

    def start_browsing(self) -> None:
        self._browser = self._browser or TableFinder(self._setup, self.changed.emit)

    def stop_browsing(self) -> None:
        if self._browser:
            self._browser.close()
        self._browser = None
