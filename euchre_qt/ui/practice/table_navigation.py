"""Follows the route from a table to a practice screen."""

from functools import partial

from engine.errors import EuchreError
from euchre_qt.presenter.practice.table_navigation import TableRoute, get_table_route
from euchre_qt.presenter.screens.errors import READ_ERROR_TITLE
from euchre_qt.presenter.view_models.controls import Destination, OpenComparison
from euchre_qt.session.config import SessionConfig
from euchre_qt.ui.error_dialogs import show_error
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.practice.context import create_context
from euchre_qt.ui.widgets import Screen


def open_from_table(
    navigator: Navigator, table: Screen, config: SessionConfig, target: OpenComparison | Destination
) -> None:
    route = get_table_route(create_context(navigator), config, target)
    if route.closes_table:
        table.back.emit()
    if navigator.top_screen.objectName() != route.reusable_screen_name:
        _open_route(navigator, route)


def _open_route(navigator: Navigator, route: TableRoute) -> None:
    try:
        navigator.open_screen(route.create_presenter())
    except EuchreError as error:
        show_error(navigator.top_screen, READ_ERROR_TITLE, error, partial(_open_route, navigator, route))
