"""Selects the practice screen that a table's last panel opens."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from euchre_qt.presenter.practice.comparison_screen import ComparisonPresenter
from euchre_qt.presenter.practice.context import PracticeContext
from euchre_qt.presenter.practice.day_screen import DayPresenter
from euchre_qt.presenter.practice.drills_screen import DrillsPresenter
from euchre_qt.presenter.practice.rating_screen import RatingPresenter
from euchre_qt.presenter.screens.outputs import ScreenPresenter
from euchre_qt.presenter.view_models.controls import Destination, OpenComparison
from euchre_qt.session.config import DailyConfig, SessionConfig


@dataclass(frozen=True)
class TableRoute:
    create_presenter: Callable[[], ScreenPresenter[Any]]  # may raise StorageError
    closes_table: bool = False
    reusable_screen_name: str | None = None  # if this screen is on top once the table closes, open nothing


def get_table_route(
    context: PracticeContext, config: SessionConfig, target: OpenComparison | Destination
) -> TableRoute:
    """Return the route to `target` from the table of `config`."""
    match target, config:
        case OpenComparison(records, seat), _:
            return TableRoute(partial(ComparisonPresenter, dict(records), seat, context.get_settings()))
        case Destination.RATING, _:
            return TableRoute(partial(RatingPresenter, context))
        case Destination.DRILLS, _:
            return TableRoute(partial(DrillsPresenter, context), closes_table=True)
        case Destination.DAILY_RESULT, DailyConfig(day):  # after Play again, its screen is already open
            return TableRoute(
                partial(DayPresenter, context, day),
                closes_table=True,
                reusable_screen_name=DayPresenter.screen_name,
            )
    raise ValueError(f"target must be a practice screen for {type(config).__name__}, got {target}")
