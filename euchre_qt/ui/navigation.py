"""The interface through which a screen uses its window."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtWidgets import QWidget

from engine.errors import EuchreError
from euchre_qt.session.config import PlayerSetup, SessionConfig
from euchre_qt.ui.preferences import Preferences
from euchre_qt.ui.widgets import Screen
from net.protocol.options import TableOptions

if TYPE_CHECKING:
    from euchre_qt.presenter.screens.outputs import ScreenPresenter
    from euchre_qt.presenter.view_models.controls import Destination, OpenComparison


class Navigator(Protocol):
    setup: PlayerSetup
    preferences: Preferences

    @property
    def top_screen(self) -> Screen:
        """The visible screen."""

    def push_screen(self, screen: Screen) -> None:
        """Show `screen` above the others until it emits `back`."""

    def open_screen(self, presenter: "ScreenPresenter[Any]") -> None:
        """Create the screen that renders `presenter`, with its `screen_name` as object name, and push it."""

    def pop_to_widget(self, widget: QWidget) -> None:
        """Remove every screen above the one that contains `widget`."""

    def start_session(self, config: SessionConfig) -> None:
        """Start a table session for `config`."""

    def show_help(self, heading: str = "") -> None:
        """Open the help at the section named `heading`, or at the first section if it is empty."""

    def show_solo_setup(self, on_deal: Callable[[], None]) -> None: ...

    def show_diagnostics(self, target: str) -> None:
        """Open the network diagnostics, which also try the table or address `target` unless it is empty."""

    def show_migration(self) -> None: ...

    def show_practice(self) -> None: ...

    def show_history(self) -> None: ...

    def open_from_table(
        self, table: Screen, config: SessionConfig, target: "OpenComparison | Destination"
    ) -> None:
        """Open the practice screen that `target`, from the last panel of `table`, requests."""

    def show_rules_editor(
        self, parent: QWidget, options: TableOptions, on_change: Callable[[TableOptions], None]
    ) -> None:
        """Open the house rules in a sheet over `parent`."""

    def show_settings(self) -> None: ...

    def show_open_file_dialog(self) -> None: ...

    def show_storage_error(self, error: EuchreError, retry: Callable[[], object]) -> None:
        """Report a background `error`, which no user action caused. Each distinct error is shown once."""
