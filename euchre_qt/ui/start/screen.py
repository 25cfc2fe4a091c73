"""The first screen: play solo, resume, host or join."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeySequence, QPaintEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from euchre_qt.session.config import HostConfig, SoloConfig
from euchre_qt.ui import theme
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.start.join import JoinPanel
from euchre_qt.ui.start.title_image import TitleImage
from euchre_qt.ui.widgets import (
    Button,
    Screen,
    create_centred_layout,
    create_column,
    create_row,
)
from euchre_qt.ui.widgets.entry_button import EntryButton
from euchre_qt.ui.widgets.icons import create_icon

if TYPE_CHECKING:
    from euchre_qt.ui.start.content import StartContent


class StartScreen(Screen):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self._navigator = navigator
        self._is_stale = False
        self._title_image = TitleImage()
        self._join_panel = JoinPanel(navigator)
        self._resume_layout = create_column()
        solo_button = Button("Play solo", self._play_solo, "primary")
        host_button = Button("Host a table", self._host_table)
        setup_button = Button("Rules and bots", self._open_solo_setup)
        setup_button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        setup_button.setAccessibleName("Solo rules and bots")
        for button in (solo_button, host_button):
            button.set_style_flag("large")
        solo_row = create_row(solo_button, setup_button)
        solo_row.setStretch(0, 1)
        play_column = create_column(self._title_image, solo_row, host_button, self._resume_layout, spacing=10)
        self._practice_button = EntryButton(
            "Learn and practise",
            "Lessons, daily deals, drills and your rating.",
            "Open",
            navigator.show_practice,
        )
        join_column = create_column(self._join_panel, self._practice_button, spacing=10)
        join_column.setStretch(0, 1)
        columns = create_row(play_column, join_column, spacing=28)
        for index in range(2):
            columns.setStretch(index, 1)
        container = QWidget()
        container.setLayout(
            create_column(
                columns, create_row(None, *self._create_footer_buttons(), None, spacing=8), spacing=18
            )
        )
        theme.follow_text_scale(container, lambda: container.setMaximumHeight(theme.scale_length(760)))
        outer = create_centred_layout(create_row(container), 1160, margin=28)
        outer.setContentsMargins(28, 24, 28, 14)
        self.setLayout(outer)
        self.setAccessibleName("Start screen")
        self.setFocusProxy(solo_button)
        QShortcut(
            QKeySequence("F1"), self, navigator.show_help, Qt.ShortcutContext.WidgetWithChildrenShortcut
        )

    def _create_footer_buttons(self) -> list[Button]:
        buttons = []
        for icon_name, text, on_click in (
            ("help", "How to play", self._navigator.show_help),
            ("book", "Record book", self._navigator.show_history),
            ("file", "Open a file", self._navigator.show_open_file_dialog),
            ("settings", "Settings", self._navigator.show_settings),
        ):
            button = Button(f" {text}", on_click, "quiet")
            button.setAccessibleName(text)
            button.setIcon(create_icon(icon_name))
            button.set_icon_size(QSize(20, 20))
            buttons.append(button)
        return buttons

    def _play_solo(self) -> None:
        settings = self._navigator.preferences.settings
        self._navigator.start_session(SoloConfig(settings.options, settings.levels))

    def _host_table(self) -> None:
        settings = self._navigator.preferences.settings
        self._navigator.start_session(HostConfig(options=settings.options, levels=settings.levels))

    def _open_solo_setup(self) -> None:
        self._navigator.show_solo_setup(self._play_solo)

    def showEvent(self, event: QShowEvent) -> None:
        self._is_stale = True

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_stale:
            self._is_stale = False
            QTimer.singleShot(0, self, self._load_content)

    def hideEvent(self, event: QHideEvent) -> None:
        self._join_panel.stop_discovery()

    def _load_content(self) -> None:
        if self.isVisible():
            self._content.refresh_widgets()

    @cached_property
    def _content(self) -> "StartContent":
        from euchre_qt.ui.start.content import StartContent  # noqa: PLC0415 (it would delay the first paint)

        return StartContent(
            self._navigator,
            self,
            self._title_image,
            self._resume_layout,
            self._practice_button,
            self._join_panel,
        )
