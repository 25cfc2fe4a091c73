"""The Record book screen, with its three tabs."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

from euchre_qt.presenter.history.display import HistoryDisplay
from euchre_qt.presenter.history.family import FamilyPresenter
from euchre_qt.presenter.history.games import GamesPresenter
from euchre_qt.presenter.history.repository import HistoryRepository
from euchre_qt.presenter.history.statistics import build_statistics_tab
from euchre_qt.presenter.history.statistics_display import StatisticsTab
from euchre_qt.presenter.screens.errors import report_errors
from euchre_qt.presenter.screens.presenter import BasePresenter
from euchre_qt.presenter.view_models.empty_state import EmptyState
from euchre_qt.storage.settings import Settings


class HistoryTab(IntEnum):
    GAMES = 0
    STATISTICS = 1
    FAMILY = 2


_TAB_LABELS: dict[int, str] = {
    HistoryTab.GAMES: "History",
    HistoryTab.STATISTICS: "Statistics",
    HistoryTab.FAMILY: "Family",
}


class HistoryPresenter(BasePresenter[HistoryDisplay]):
    screen_name = "history"

    def __init__(self, repository: HistoryRepository, get_settings: Callable[[], Settings]) -> None:
        """Load the History tab. Raise StorageError if the games cannot be read."""
        super().__init__()
        self._repository = repository
        self._get_settings = get_settings
        self._tab = HistoryTab.GAMES
        self._content = self._load_content(self._tab)

    def _select_tab(self, value: int) -> None:
        """Read the tab from storage on every selection, since another process may be writing to it."""
        tab = HistoryTab(value)
        with report_errors(self._emit_output, partial(self._select_tab, HistoryTab.GAMES)):
            self._content = self._load_content(tab)
            self._tab = tab

    def _load_content(self, tab: HistoryTab) -> GamesPresenter | FamilyPresenter | StatisticsTab | EmptyState:
        reload_tab = partial(self._select_tab, tab)
        match tab:
            case HistoryTab.GAMES:
                return GamesPresenter(self._repository, self._get_settings, self._emit_output, reload_tab)
            case HistoryTab.STATISTICS:
                return build_statistics_tab(self._repository.load_statistics())
            case HistoryTab.FAMILY:
                return FamilyPresenter(self._repository, self._emit_output, reload_tab)

    def _build_display(self) -> HistoryDisplay:
        tabs = self._bind_choice("tab", "Page", _TAB_LABELS, self._tab, self._select_tab)
        create_display = partial(HistoryDisplay, "Record book", tabs)
        match self._content:
            case GamesPresenter() as games:
                return create_display(None, games.build_tab(self._bind_control, self._bind_choice))
            case FamilyPresenter() as family:
                dialog = family.build_dialog(self._bind_control)
                return create_display(dialog, family.build_tab(self._bind_control))
            case content:
                return create_display(None, content)
