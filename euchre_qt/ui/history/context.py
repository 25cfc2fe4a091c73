"""Creates the record book's presenter from the window's dependencies."""

from euchre_qt.presenter.history.repository import HistoryRepository
from euchre_qt.presenter.history.screen import HistoryPresenter
from euchre_qt.ui.navigation import Navigator


def create_history_presenter(navigator: Navigator) -> HistoryPresenter:
    """Raise StorageError if the stored games cannot be read."""
    return HistoryPresenter(
        HistoryRepository(navigator.setup.data_dir), lambda: navigator.preferences.settings
    )
