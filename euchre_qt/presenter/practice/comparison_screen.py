"""The Side by side screen: two lines of play for one hand."""

from collections.abc import Mapping

from engine.record import Record
from euchre_qt.presenter.practice.display import ComparisonDisplay
from euchre_qt.presenter.screens.presenter import BasePresenter
from euchre_qt.presenter.view_models.line_comparison import compare_lines
from euchre_qt.storage.settings import Settings


class ComparisonPresenter(BasePresenter[ComparisonDisplay]):
    """`records` are keyed by heading, and are shown from `seat`."""

    screen_name = "comparison"

    def __init__(self, records: Mapping[str, Record], seat: int, settings: Settings) -> None:
        super().__init__()
        self._comparison = compare_lines(records, seat)
        self._deck = settings.deck

    def _build_display(self) -> ComparisonDisplay:
        return ComparisonDisplay("Side by side", self._deck, self._comparison)
