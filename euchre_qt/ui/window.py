"""The main window: a stack of screens over the felt. Each screen is imported when first opened."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QFileOpenEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QShortcut,
)
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from engine.errors import EuchreError
from euchre_qt.graphics.felt import paint_felt
from euchre_qt.presenter.screens.navigation import NavigationStack
from euchre_qt.session.config import (
    DailyConfig,
    HostConfig,
    JoinConfig,
    PlayerSetup,
    PracticeConfig,
    SessionConfig,
)
from euchre_qt.ui import theme
from euchre_qt.ui.preferences import Preferences, read_launch_settings
from euchre_qt.ui.screen_factory import load_screen_class
from euchre_qt.ui.settings.prompts import show_name_prompt
from euchre_qt.ui.widgets import Screen, Sheet, list_open_sheets, show_message, update_tab_order
from euchre_qt.ui.widgets.double_press import DoublePressFilter
from net.protocol.names import is_blank_name
from net.protocol.options import TableOptions

if TYPE_CHECKING:
    from euchre_qt.presenter.analysis.opened_game import OpenedGame
    from euchre_qt.presenter.screens.outputs import ScreenPresenter
    from euchre_qt.presenter.view_models.controls import Destination, OpenComparison
    from euchre_qt.session.reports import Report
    from euchre_qt.storage.settings import Settings, SettingsChanges

APPLICATION_ARGUMENTS = ["euchre-qt", "-style", "Fusion"]  # the style sheet is written for it
MINIMUM_SIZE = QSize(800, 450)  # fits 960x540 with a taskbar and a title bar
_TEXT_PERCENT_RANGE = (100, 200)  # minimum, maximum
_DEFAULT_SIZE = QSize(1180, 780)
_ICON_DELAY_MS = 100  # until after the first paint
_SCALE_VARIABLE = "QT_SCALE_FACTOR"
_UNSCALED_4K_PIXELS = 2000  # minimum width and height
_CRASH_TITLE = "Sorry about that"


class Application(QApplication):
    """macOS delivers a double-clicked file or link as an event, not as a command-line argument."""

    open_requested = Signal(QUrl)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.open_requested.emit(event.url())
            return True
        return super().event(event)


def start_application() -> Application:
    """Create the application, with a scale factor of 2 if the desktop leaves a 4K screen unscaled."""
    app = Application(APPLICATION_ARGUMENTS)
    if _SCALE_VARIABLE not in os.environ and all(
        min(screen.size().width(), screen.size().height()) >= _UNSCALED_4K_PIXELS for screen in app.screens()
    ):
        app.shutdown()  # Qt reads the scale only as it starts
        os.environ[_SCALE_VARIABLE] = "2"
        app = Application(APPLICATION_ARGUMENTS)
    return app


def get_initial_size(desktop_size: QSize, text_scale: float = 1) -> QSize:
    """Return a size within 90% of `desktop_size`, as the frame's size is unknown until it is shown."""
    return (_DEFAULT_SIZE * text_scale).boundedTo(desktop_size * 0.9).expandedTo(MINIMUM_SIZE)


class MainWindow(QWidget):
    """The screen stack. Screens access it only as a `Navigator`."""

    closed = Signal()

    def __init__(self, setup: PlayerSetup, use_stored_pace: bool = False) -> None:
        """Override the stored name with that in `setup`, if any, and the pace unless `use_stored_pace`."""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        theme.apply_theme(app)
        app.setDesktopFileName("euchre-qt")
        super().__init__()
        self.setup = setup
        overrides: SettingsChanges = {} if use_stored_pace else {"pace": setup.pace}
        if setup.player:
            overrides["player"] = setup.player
        self._felt, geometry, self._text_percent = read_launch_settings(setup.data_dir)
        self.preferences = Preferences(setup.data_dir, overrides, self)
        self.preferences.changed.connect(self._apply_settings)
        self.preferences.failed.connect(
            lambda error: self.show_storage_error(error, self.preferences.update_settings)
        )
        self._reported_errors: set[str] = set()
        self._should_confirm_close = True
        self._navigation = NavigationStack(self._delete_screen, self._show_top_screen)
        self._stack = QStackedLayout(self)
        self.setWindowTitle("Euchre")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(MINIMUM_SIZE)
        if not self.restoreGeometry(QByteArray.fromHex(geometry.encode())):
            self.resize(get_initial_size(self.screen().availableSize(), self._preferred_text_scale))
        self._update_text_scale()
        # macOS reserves F11 and has its own full-screen shortcut.
        keys = {QKeySequence("F11"), *QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)}
        for key in keys:
            QShortcut(key, self, self._toggle_full_screen)
        QShortcut(QKeySequence.StandardKey.Open, self, self.show_open_file_dialog)
        self.setAcceptDrops(True)
        DoublePressFilter(self)
        if isinstance(app, Application):
            app.open_requested.connect(self.open_url)
        QTimer.singleShot(_ICON_DELAY_MS, self, self._set_icon)

    @property
    def screens(self) -> list[Screen]:
        """The open screens. The visible one is last."""
        return self._navigation.screens

    @property
    def top_screen(self) -> Screen:
        return self._navigation.top_screen

    def push_screen(self, screen: Screen) -> None:
        screen.back.connect(lambda: self._navigation.remove_screen(screen))
        self._navigation.push_screen(screen)

    def open_screen(self, presenter: "ScreenPresenter[Any]") -> None:
        view = load_screen_class(presenter.screen_name)(self, presenter)
        view.setObjectName(presenter.screen_name)
        if isinstance(view, Screen):  # a sheet opens itself
            self.push_screen(view)

    def pop_to_widget(self, widget: QWidget) -> None:
        self._navigation.pop_until(lambda screen: screen.isAncestorOf(widget))

    def _delete_screen(self, screen: Screen) -> None:
        screen.close()
        self._stack.removeWidget(screen)
        screen.deleteLater()

    def _show_top_screen(self) -> None:
        if not self.screens:
            self.show_start_screen()
            return
        focused_widget = self.focusWidget()
        if self._stack.indexOf(self.top_screen) < 0:
            self._stack.addWidget(self.top_screen)
        self._stack.setCurrentWidget(self.top_screen)
        self.setFocusProxy(self.top_screen)
        update_tab_order(self.top_screen)
        for sheet in list_open_sheets(self):
            sheet.raise_()
        (focused_widget if focused_widget and list_open_sheets(self) else self.top_screen).setFocus()

    def show_start_screen(self) -> None:
        from euchre_qt.ui.start.screen import StartScreen

        self.push_screen(StartScreen(self))

    def start_session(
        self, config: SessionConfig, on_report: Callable[["Report"], None] | None = None
    ) -> None:
        """Start a session for `config`. `on_report` receives each report before any screen does."""
        from euchre_qt.ui.room.session import SessionScreen

        settings = self.preferences.settings
        if is_blank_name(settings.player) and isinstance(config, HostConfig | JoinConfig):
            sheet = show_name_prompt(self, self.preferences, lambda: self.start_session(config, on_report))
            sheet.cancelled.connect(lambda: None if self.screens else self.show_start_screen())
            return
        if isinstance(config, PracticeConfig | DailyConfig):
            config = replace(config, shortcuts=settings.options.shortcuts)
        setup = replace(self.setup, player=settings.player or "You", pace=settings.pace)
        self.push_screen(SessionScreen(self, setup, config, on_report))

    def show_help(self, heading: str = "") -> None:
        from euchre_qt.ui.help_page import HelpPage

        self.push_screen(HelpPage(self.preferences.settings.deck, heading))

    def show_solo_setup(self, on_deal: Callable[[], None]) -> None:
        from euchre_qt.ui.settings.solo_setup import SoloSetupPage

        page = SoloSetupPage(self.preferences)
        page.deal_requested.connect(page.back)
        page.deal_requested.connect(on_deal)
        self.push_screen(page)

    def show_diagnostics(self, target: str) -> None:
        from euchre_qt.ui.start.diagnostics import DiagnosticsPage

        self.push_screen(DiagnosticsPage(self.setup.interface, target))

    def show_migration(self) -> None:
        from euchre_qt.ui.start.migration import MigrationScreen

        self.push_screen(MigrationScreen(self.setup.data_dir))

    def show_practice(self) -> None:
        from euchre_qt.ui.practice.context import create_home_presenter

        self.open_screen(create_home_presenter(self))

    def show_history(self) -> None:
        from euchre_qt.ui.error_dialogs import show_error
        from euchre_qt.ui.history.context import create_history_presenter

        try:
            self.open_screen(create_history_presenter(self))
        except EuchreError as error:
            show_error(self.top_screen, "The record book cannot be opened", error, self.show_history)

    def open_from_table(
        self, table: Screen, config: SessionConfig, target: "OpenComparison | Destination"
    ) -> None:
        from euchre_qt.ui.practice.table_navigation import open_from_table

        open_from_table(self, table, config, target)

    def show_rules_editor(
        self, parent: QWidget, options: TableOptions, on_change: Callable[[TableOptions], None]
    ) -> None:
        from euchre_qt.ui.settings.rules_editor import RulesEditor

        editor = RulesEditor(self.preferences, options)
        editor.changed.connect(on_change)
        sheet = Sheet(parent, "House rules", 780)
        sheet.body.addWidget(editor)
        sheet.add_button("Done", kind="primary")
        sheet.open_sheet()

    def show_settings(self) -> None:
        from euchre_qt.ui.settings.page import SettingsPage

        self.push_screen(SettingsPage(self.preferences))

    def show_review(self, game: "OpenedGame", open_replay: bool = False) -> None:
        """Open the review of `game`, and with `open_replay` its replay above that."""
        from euchre_qt.presenter.analysis.review import ReviewPresenter

        if not game.record.deals:
            if not self.screens:
                self.show_start_screen()
            show_message(self, "Nothing to look through", "This game has no hands.")
            return
        review = ReviewPresenter(game, lambda: self.preferences.settings)
        self.open_screen(review)
        if open_replay:
            review.open_replay(0)
        if game.remarks and open_replay:
            show_message(self, "About this file", game.remarks_summary)

    def show_open_file_dialog(self) -> None:
        from euchre_qt.presenter.analysis.export import GAME_FILE_FILTER
        from euchre_qt.ui.widgets.file_dialogs import create_file_dialog

        dialog = create_file_dialog(self, "Open a game file", GAME_FILE_FILTER)
        dialog.setFileMode(dialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open_game_file(Path(name)))
        dialog.open()

    def open_game_file(self, path: Path) -> None:
        from euchre_qt.presenter.analysis.opened_game import from_game_file

        try:
            game = from_game_file(path)
        except EuchreError as error:
            show_message(self, "This file cannot be opened", str(error))
        else:
            self.show_review(game)

    def open_url(self, url: QUrl) -> None:
        """Open `url`, which is a game file or an invite link."""
        if url.isLocalFile():
            self.open_game_file(Path(url.toLocalFile()))
        elif any(screen.is_at_table for screen in self.screens):
            show_message(self, "You are already at a table", "Leave it first, and then open the link again.")
        else:
            self.start_session(JoinConfig(url.toString(QUrl.ComponentFormattingOption.FullyEncoded)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if len(urls) == 1 and (urls[0].isLocalFile() or urls[0].scheme() == "euchre"):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source would delete the file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.open_url(event.mimeData().urls()[0])

    def show_storage_error(self, error: EuchreError, retry: Callable[[], object]) -> None:
        from euchre_qt.ui.error_dialogs import show_error

        if str(error) not in self._reported_errors and self.isVisible():
            self._reported_errors.add(str(error))
            show_error(self, "A file cannot be used, but you can still play", error, retry)

    def show_crash(self, error: BaseException) -> None:
        from euchre_qt.crash_log import log_crash

        text = log_crash(self.setup.data_dir, error)
        # Deferred, because the error may have been raised during painting.
        QTimer.singleShot(0, self, lambda: self._show_crash_message(text))

    def _show_crash_message(self, text: str) -> None:
        if not any(sheet.accessibleName() == _CRASH_TITLE for sheet in list_open_sheets(self)):
            show_message(self, _CRASH_TITLE, text)

    def _apply_settings(self, settings: "Settings") -> None:
        self._felt = settings.felt
        self.update()
        has_grown = settings.text_scale > self._text_percent
        self._text_percent = settings.text_scale
        if has_grown and self._preferred_text_scale > self._max_text_scale:
            self.setWindowState(self.windowState() | Qt.WindowState.WindowMaximized)
        self._update_text_scale()

    @property
    def _preferred_text_scale(self) -> float:
        minimum, maximum = _TEXT_PERCENT_RANGE
        return min(max(self._text_percent, minimum), maximum) / 100 * theme.get_system_text_scale()

    @property
    def _max_text_scale(self) -> float:
        """Every screen fits `MINIMUM_SIZE` at scale 1, and so fits the window at this scale."""
        return min(self.width() / MINIMUM_SIZE.width(), self.height() / MINIMUM_SIZE.height())

    def _update_text_scale(self) -> None:
        theme.set_text_scale(min(self._preferred_text_scale, self._max_text_scale))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.ThemeChange):
            self._update_text_scale()
        return super().event(event)

    def _set_icon(self) -> None:
        from euchre_qt.graphics.icon import create_app_icon

        self.setWindowIcon(create_app_icon())

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def close_without_confirmation(self) -> None:
        self._should_confirm_close = False
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._should_confirm_close and any(
            screen.confirm_leaving(self.close_without_confirmation) for screen in self.screens
        ):
            event.ignore()
            return
        geometry = bytes(self.saveGeometry().toHex().data()).decode()
        self.hide()
        for screen in reversed(self.screens):
            screen.close()
        self.preferences.update_settings(window=geometry)
        self.closed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_felt(painter, self._felt, self.rect().toRectF())
