"""Renders a replay: the table, with a tool bar above it and the commentary beside it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from engine.board import SEATS
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.analysis.replay import Commentary, FileComment, ReplayDisplay, ReplayPresenter
from euchre_qt.presenter.analysis.replay_positions import DecisionNote
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.ui import theme
from euchre_qt.ui.analysis.components import (
    create_icon_button,
    create_mark_label,
    create_picker,
    fit_side_panel,
)
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.panels.explanation import ExplanationView
from euchre_qt.ui.panels.hand_grid import PileRow
from euchre_qt.ui.screen_runner import attach_presenter
from euchre_qt.ui.table.view import TableView
from euchre_qt.ui.widgets import (
    Button,
    ButtonKind,
    Label,
    Panel,
    ProgressBar,
    Screen,
    ScrollArea,
    add_items,
    clear_layout,
    create_column,
    create_row,
)
from euchre_qt.ui.widgets.keyboard import get_shortcut_key

Key = Qt.Key
_SHORTCUTS: dict[int, str] = {  # the values of `Control.key`
    Key.Key_Left: "Left",
    Key.Key_Right: "Right",
    Key.Key_Space: "Right",
    Key.Key_Home: "Home",
    Key.Key_End: "End",
    Key.Key_PageUp: "Page Up",
    Key.Key_PageDown: "Page Down",
}


def _create_comment_panel(comment: FileComment) -> Panel:
    heading = create_row(Label(comment.heading, "muted"), None)
    if comment.mark:
        add_items(heading, create_mark_label(comment.mark))
    panel = Panel("", heading, variant="row", margin=10)
    if comment.text:
        add_items(panel.body, Label(comment.text, wrap=True))
    return panel


class ReplayScreen(Screen):
    def __init__(self, navigator: Navigator, presenter: ReplayPresenter) -> None:
        super().__init__()
        display = presenter.display
        self.setAccessibleName(display.title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.presenter = presenter
        self._driver = attach_presenter(navigator, self, presenter, self._show_display)
        self._commentary: Commentary | None = None
        self._buttons_by_shortcut: dict[str, Button] = {}
        self.table = TableView(display.appearance)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._side_panel = self._create_side_panel(display)
        table_row = create_row(self.table, self._side_panel, spacing=0)
        table_row.setStretch(0, 1)
        layout = create_column(self._create_tool_bar(display), table_row, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        theme.follow_text_scale(self, self._fit_side_panel)
        self._driver.update_screen()

    def _create_button(self, control: Control, kind: ButtonKind) -> Button:
        on_click = partial(self._driver.press_control, control.id)
        button = create_icon_button(control.icon, control.label, control.key, on_click, kind)
        self._buttons_by_shortcut[control.key] = button
        return button

    def _create_tool_bar(self, display: ReplayDisplay) -> Panel:
        back_button = Button("‹  Back", self.back.emit, "quiet")
        back_button.setAccessibleName("Back")
        self._hand_label = Label(role="strong")
        self._hand_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._hand_label.setMinimumWidth(116)
        self._seat_picker = create_picker(display.seat, self._driver.select_value)
        layout = create_row(
            back_button,
            None,
            self._create_button(display.previous_hand, "quiet"),
            self._hand_label,
            self._create_button(display.next_hand, "quiet"),
            None,
            self._seat_picker,
            spacing=2,
        )
        return Panel("", layout, variant="bar", margin=6)

    def _create_side_panel(self, display: ReplayDisplay) -> Panel:
        self._text_layout = create_column(spacing=8)
        self._pile_row = PileRow()
        step_buttons = [
            self._create_button(control, "primary" if control.style == "primary" else "plain")
            for control in display.step_buttons
        ]
        step_row = create_row(*step_buttons, spacing=5)
        self._retry_button = Button(
            display.retry.label, partial(self._driver.press_control, display.retry.id)
        )
        text_area = ScrollArea(create_column(self._text_layout, None))
        panel = Panel("", text_area, self._pile_row, step_row, self._retry_button, variant="side", margin=14)
        panel.body.setStretchFactor(text_area, 1)
        return panel

    def _show_display(self, display: ReplayDisplay) -> None:
        self.table.show_page(display.table, display.appearance)
        self._pile_row.show_piles(display.piles, display.appearance.deck)
        self._hand_label.setText(display.hand_text)
        self._seat_picker.set_value(display.seat.value)
        for control in (display.previous_hand, display.next_hand, *display.step_buttons):
            self._buttons_by_shortcut[control.key].setEnabled(control.enabled)
        self._retry_button.setEnabled(display.retry.enabled)
        if display.commentary != self._commentary:
            self._commentary = display.commentary
            self._show_commentary(display.commentary, display.appearance.deck)

    def _show_commentary(self, commentary: Commentary, deck: DeckStyle) -> None:
        clear_layout(self._text_layout)
        add_items(self._text_layout, Label(commentary.narration, wrap=True))
        if commentary.note:
            add_items(self._text_layout, Label(commentary.note.heading, "heading", wrap=True))
        add_items(self._text_layout, *map(_create_comment_panel, commentary.file_comments))
        if commentary.note:
            self._show_note(commentary.note, deck)
        if commentary.thinking_text:
            add_items(self._text_layout, ProgressBar(commentary.thinking_text))

    def _show_note(self, note: DecisionNote, deck: DeckStyle) -> None:
        if note.move:
            judgement = Label(note.judgement, "error" if note.is_mistake else "accent", wrap=True)
            add_items(self._text_layout, Label(note.move, "strong", wrap=True), judgement)
        if note.perspective_text:
            add_items(self._text_layout, Label(note.perspective_text, "muted", wrap=True))
        if note.explanation:
            view = ExplanationView(self._driver.press_control)
            add_items(self._text_layout, view)
            view.show_explanation(note.explanation, deck)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_side_panel()

    def _fit_side_panel(self) -> None:
        fit_side_panel(self._side_panel, self.width())
        self._pile_row.set_card_width(self._side_panel.width() // theme.scale_length(6))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Escape:
            self.back.emit()
        elif event.key() in _SHORTCUTS:
            self._buttons_by_shortcut[_SHORTCUTS[event.key()]].click()
        elif (seat := get_shortcut_key(event) - Key.Key_1) in SEATS:
            self._seat_picker.buttons[seat].click()
        else:
            event.ignore()
