"""The start screen's data and card images. This module is imported after the first paint."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.errors import EuchreError
from euchre_qt.presenter.practice.daily_status import get_daily_status
from euchre_qt.presenter.text.saved_rooms import format_resumable_table, format_resumable_title
from euchre_qt.session.config import HostConfig, SoloConfig
from euchre_qt.storage.daily import load_day_summaries
from euchre_qt.storage.database import needs_upgrade
from euchre_qt.storage.resume_states import list_recent_tables
from euchre_qt.storage.tables import list_resumable_tables
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.start.discovery import DiscoveryBridge
from euchre_qt.ui.start.join import JoinPanel
from euchre_qt.ui.start.title_image import TitleImage
from euchre_qt.ui.widgets import clear_layout, update_tab_order
from euchre_qt.ui.widgets.card_row import draw_card
from euchre_qt.ui.widgets.entry_button import EntryButton


class StartContent:
    def __init__(
        self,
        navigator: Navigator,
        screen: QWidget,
        title_image: TitleImage,
        resume_layout: QBoxLayout,
        practice_button: EntryButton,
        join_panel: JoinPanel,
    ) -> None:
        self._navigator = navigator
        self._screen = screen
        self._title_image = title_image
        self._resume_layout = resume_layout
        self._practice_button = practice_button
        self._join_panel = join_panel
        self._has_migrated = False

    def refresh_widgets(self) -> None:
        """Read the database and start discovery, or first show the migration if the database needs one."""
        if not self._has_migrated and needs_upgrade(self._navigator.setup.data_dir):
            self._has_migrated = True
            self._navigator.show_migration()
            return
        settings = self._navigator.preferences.settings
        self._title_image.deal_cards(partial(draw_card, style=settings.deck), settings.reduced_motion)
        for step in (self._show_resumable_games, self._show_daily_status, self._start_discovery):
            try:
                step()
            except EuchreError as error:
                self._navigator.show_storage_error(error, step)

    def _show_resumable_games(self) -> None:
        clear_layout(self._resume_layout)
        for game in list_resumable_tables(self._navigator.setup.data_dir):
            config = SoloConfig(resume=True) if game.solo else HostConfig(resume=True)
            title = format_resumable_title(game, self._navigator.preferences.settings.player)
            self._resume_layout.addWidget(
                EntryButton(
                    title,
                    format_resumable_table(game),
                    "Resume",
                    partial(self._navigator.start_session, config),
                )
            )
        update_tab_order(self._screen)

    def _show_daily_status(self) -> None:
        setup = self._navigator.setup
        status = get_daily_status(load_day_summaries(setup.data_dir), setup.environment.get_today())
        self._practice_button.set_detail(status.sentence)

    def _start_discovery(self) -> None:
        setup = self._navigator.setup
        panel = self._join_panel
        panel.start_discovery(panel.discovery or DiscoveryBridge(setup, panel))
        panel.set_recent_tables(list_recent_tables(setup.data_dir))
