"""Renders the Record book screen."""

from PySide6.QtWidgets import QWidget

from euchre_qt.presenter.history.display import (
    EveningDialog,
    FamilyTab,
    GamesTab,
    HistoryContent,
    HistoryDisplay,
    PersonPicker,
)
from euchre_qt.presenter.history.screen import HistoryPresenter
from euchre_qt.presenter.history.statistics_display import StatisticsTab
from euchre_qt.presenter.view_models.empty_state import EmptyState
from euchre_qt.ui.history.family import FamilyView, open_dialog
from euchre_qt.ui.history.game_list import GamesView
from euchre_qt.ui.history.statistics import create_statistics_view
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.screen_runner import attach_presenter
from euchre_qt.ui.widgets import Page, Picker, ScrollArea, Sheet, clear_layout, update_tab_order
from euchre_qt.ui.widgets.empty_state import create_empty_state


class HistoryScreen(Page):
    def __init__(self, navigator: Navigator, presenter: HistoryPresenter) -> None:
        display = presenter.display
        super().__init__(display.title, width=1000, scrollable=False)
        self._preferences = navigator.preferences
        self._driver = attach_presenter(navigator, self, presenter, self._show_display)
        self._display = display
        self._sheet: Sheet | None = None
        self.tabs = Picker(display.tabs.label, dict(display.tabs.options))
        self.tabs.value_selected.connect(self.select_tab)
        self.header.addWidget(self.tabs)
        self._replace_content(display.content)
        self._driver.update_screen()

    def select_tab(self, value: int) -> None:
        self._driver.select_value(self._display.tabs.id, value)
        self.tabs.set_value(self._display.tabs.value)  # the previous tab, if this one cannot be read

    def _show_display(self, display: HistoryDisplay) -> None:
        previous = self._display
        self._display = display
        self.tabs.set_value(display.tabs.value)
        if display.dialog != previous.dialog:
            self._show_dialog(display.dialog)
        if display.content != previous.content:
            self._show_content(display.content)
            update_tab_order(self)

    def _show_content(self, content: HistoryContent) -> None:
        match content, self.content_view:
            case GamesTab() as tab, GamesView() as view:
                view.show_tab(tab)
            case FamilyTab() as tab, FamilyView() as view if view.can_append(tab):
                view.append_evenings(tab)
            case _:
                self._replace_content(content)

    def _replace_content(self, content: HistoryContent) -> None:
        self.setFocusProxy(None)  # type: ignore[arg-type]
        self.setFocus()
        clear_layout(self.body)
        view = self._create_view(content)
        self.content_view = view
        self.body.addWidget(view, 1)
        self.scroll_area = view if isinstance(view, ScrollArea) else None  # the arrow keys scroll it
        if isinstance(view, GamesView):
            self.setFocusProxy(view.game_list)
            self.setFocus()

    def _create_view(self, content: HistoryContent) -> QWidget:
        match content:
            case GamesTab():
                return GamesView(self._driver, content)
            case StatisticsTab():
                return create_statistics_view(content)
            case FamilyTab():
                return FamilyView(content, self._driver.press_control)
            case EmptyState():
                return create_empty_state(content.heading, content.text, self._preferences.settings.deck)

    def _show_dialog(self, dialog: EveningDialog | PersonPicker | None) -> None:
        if self._sheet:
            self._sheet.closed.disconnect(self._handle_sheet_closed)
            self._sheet.close_sheet()
            self._sheet = None
        if dialog:
            self._sheet = open_dialog(self, dialog, self._driver.press_control)
            self._sheet.closed.connect(self._handle_sheet_closed)

    def _handle_sheet_closed(self) -> None:
        """Report a sheet that has closed itself, on Escape or because this screen was hidden."""
        self._sheet = None
        if self._display.dialog:
            self._driver.press_control(self._display.dialog.close_button.id)
