"""Renders the Drills screen: a puzzle on the table, and the coach's verdict beside it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.practice.display import DrillsDisplay, DrillSidePanel
from euchre_qt.presenter.practice.drills_screen import DrillsPresenter
from euchre_qt.ui import theme
from euchre_qt.ui.analysis.components import fit_side_panel
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.panels.controls import ControlButton
from euchre_qt.ui.panels.explanation import ExplanationView
from euchre_qt.ui.practice.comparison import TrickGridView
from euchre_qt.ui.screen_runner import attach_presenter
from euchre_qt.ui.table.view import TableView
from euchre_qt.ui.widgets import (
    Button,
    Label,
    Panel,
    ProgressBar,
    Screen,
    ScrollArea,
    add_items,
    clear_layout,
    create_column,
    create_row,
    update_tab_order,
)

_MAX_TRICKS = 3  # a puzzle never starts at the last trick


class DrillScreen(Screen):
    def __init__(self, navigator: Navigator, presenter: DrillsPresenter) -> None:
        super().__init__()
        self.setAccessibleName("Drills")
        self.presenter = presenter
        self._display: DrillsDisplay | None = None
        driver = attach_presenter(navigator, self, presenter, self._show_display)
        self._on_press = driver.press_control
        display = presenter.display
        self.table = TableView(display.appearance)
        self.table.pressed.connect(lambda id, gesture: driver.press_control(id))
        self._side_panel = self._create_side_panel()
        table_row = create_row(self.table, self._side_panel, spacing=0)
        table_row.setStretch(0, 1)
        layout = create_column(self._create_tool_bar(display.title), table_row, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.table)
        # Set the final size before the first render, so that the cards are rasterized only once.
        self.resize(navigator.top_screen.size())
        theme.follow_text_scale(self, lambda: fit_side_panel(self._side_panel, self.width()))
        layout.activate()
        driver.update_screen()

    def _create_tool_bar(self, title: str) -> Panel:
        back_button = Button("‹  Back", self.back.emit, "quiet")
        back_button.setAccessibleName("Back")
        self._tally_label = Label(role="muted")
        layout = create_row(back_button, Label(title, "strong"), None, self._tally_label, spacing=16)
        layout.setContentsMargins(0, 0, 10, 0)
        return Panel("", layout, variant="bar", margin=6)

    def _create_side_panel(self) -> Panel:
        self._text_layout = create_column(spacing=8)
        self.next_button = ControlButton(self._on_press)
        self._retry_button = ControlButton(self._on_press)
        text_area = ScrollArea(create_column(self._text_layout, None))
        panel = Panel("", text_area, self.next_button, self._retry_button, variant="side", margin=14)
        panel.body.setSpacing(6)
        panel.body.setStretchFactor(text_area, 1)
        return panel

    def _show_display(self, display: DrillsDisplay) -> None:
        previous = self._display
        self._display = display
        self._tally_label.setText(display.tally_text)
        if previous is None or display.side_panel != previous.side_panel:
            self._show_side_panel(display.side_panel, display.appearance.deck)
        if previous and previous.next_button and not display.next_button:
            self.table.setFocus()  # before the focused button is hidden
        self.next_button.show_control(display.next_button)
        self._retry_button.show_control(display.retry_button)
        if previous is None or display.table != previous.table:
            self.table.show_page(display.table, display.appearance)
        if display.next_button and not (previous and previous.next_button):
            update_tab_order(self._side_panel)
            self.next_button.setFocus()

    def _show_side_panel(self, panel: DrillSidePanel, deck: DeckStyle) -> None:
        layout = self._text_layout
        clear_layout(layout)
        if panel.heading:
            add_items(layout, Label(panel.heading, "heading"))
        if panel.busy_text:
            add_items(layout, ProgressBar(panel.busy_text))
        add_items(layout, Label(panel.text, panel.text_role, wrap=True))
        if panel.explanation:
            view = ExplanationView(self._on_press)
            add_items(layout, view)
            view.show_explanation(panel.explanation, deck)
        if panel.due_text:
            add_items(layout, Label(panel.due_text, "muted", wrap=True))
        if panel.calling_text:
            add_items(layout, Label(panel.calling_text, wrap=True))
        if panel.tricks:
            add_items(
                layout, Label(panel.tricks_heading, "accent"), TrickGridView(panel.tricks, deck, _MAX_TRICKS)
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        fit_side_panel(self._side_panel, self.width())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.back.emit()
        else:
            super().keyPressEvent(event)
