"""The card table, with its tools above, and the hint and the chat beside it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.coach.advice import load_search
from euchre_qt.presenter.view_models.display import Appearance, Display
from euchre_qt.tasks.runner import Task
from euchre_qt.ui import theme
from euchre_qt.ui.panels.scoresheet import ScoresheetView
from euchre_qt.ui.room.chat import ChatHandler, ChatPanel
from euchre_qt.ui.room.hint import HintPanel
from euchre_qt.ui.room.lesson import LessonBar
from euchre_qt.ui.room.tool_bar import ToolBar
from euchre_qt.ui.table.runner import PresenterRunner
from euchre_qt.ui.table.view import TableView
from euchre_qt.ui.widgets import Label, Panel, create_column, create_row

MIN_WIDTH_FOR_CHAT = 1150  # a narrower window starts with the chat closed
_SCORES_WIDTH_FRACTION = 0.28  # of a shared screen's width
_MIN_SCORES_WIDTH = 264
_SIDE_WIDTH = 330
_MAX_HINT_FRACTION = 0.345  # of the window's width
_MIN_WIDTH_FOR_SIDE_HINT = 1000  # in a narrower window it goes above the table,
_MIN_HEIGHT_FOR_TOP_HINT = 560  # if there is this much height


class GameView(QWidget):
    def __init__(self, runner: PresenterRunner, on_send: ChatHandler, appearance: Appearance) -> None:
        super().__init__()
        on_press = runner.press_control
        self._is_worker_started = False
        self.table = TableView(appearance)
        self.table.pressed.connect(on_press)
        self.tool_bar = ToolBar(on_press, self)
        self._lesson = LessonBar(on_press, self.table)
        self.hint = HintPanel(on_press)
        self.chat = ChatPanel(on_press, on_send, variant="side")
        self.chat.hide()
        self.chat.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._audience_label = Label(role="muted", wrap=True, centre=True)
        self._scoresheet = ScoresheetView()
        self._audience_bar = Panel("", self._audience_label, variant="bar", margin=4)
        self._scores_panel = Panel("", self._scoresheet, None, variant="side", margin=12)
        self._side_dock = create_column(self._scores_panel, self.chat, spacing=0)
        self._top_dock = create_column(self._audience_bar, self._lesson, spacing=0)
        self._side_dock.setStretchFactor(self.chat, 1)
        table_row = create_row(self.table, self._side_dock, spacing=0)
        table_row.setStretch(0, 1)
        layout = create_column(self.tool_bar, self._top_dock, table_row, spacing=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.table)
        theme.follow_text_scale(self, self._position_hint)

    def show_display(self, display: Display) -> None:
        page = display.table
        chat = display.chat
        assert page
        self.tool_bar.show_tools(display.tools)
        if not self._is_worker_started:
            for tool in self.tool_bar.tools.visible_widgets:
                tool.installEventFilter(self)
        self._lesson.show_note(page.lesson)
        self._audience_label.setText(page.audience)
        self._audience_bar.setVisible(bool(page.audience))
        self._scoresheet.show_scoresheet(page.scoresheet)
        self._scores_panel.setVisible(page.scoresheet is not None)
        self.hint.show_hint(page.hint, display.appearance.deck)
        if chat:
            self.chat.show_chat(chat)
        if chat and chat.is_open == self.chat.isHidden():
            self.chat.setVisible(chat.is_open)
            self._position_hint()
            if self.isVisible():
                (self.chat if chat.is_open else self.table).setFocus()
        self.table.show_page(page, display.appearance)

    def _position_hint(self) -> None:
        """Dock the hint beside or above the table, so that it covers nothing."""
        scale = max(min(self.width() / 1400, 1.4), theme.get_text_scale())
        width = round(_SIDE_WIDTH * scale)
        if self.chat.isHidden():
            width = min(width, round(self.width() * _MAX_HINT_FRACTION))
        is_narrow = self.width() < theme.scale_length(_MIN_WIDTH_FOR_SIDE_HINT)
        is_tall = self.height() >= theme.scale_length(_MIN_HEIGHT_FOR_TOP_HINT)
        is_beside = not (is_narrow and is_tall and self.chat.isHidden())
        theme.set_scale(self.hint, scale)
        theme.set_scale(self._audience_bar, scale)
        theme.enlarge_widget(self._scores_panel, self.width() / 1500)
        self._scores_panel.setMinimumWidth(
            max(round(self.width() * _SCORES_WIDTH_FRACTION), theme.scale_length(_MIN_SCORES_WIDTH))
        )
        self.chat.setMinimumWidth(width)
        self.hint.setMinimumWidth(width if is_beside else 0)
        self.hint.setMaximumWidth(width if is_beside else self.maximumWidth())
        self.hint.set_above_table(not is_beside)
        for dock in (self._side_dock, self._top_dock):
            dock.removeWidget(self.hint)
        (self._side_dock if is_beside else self._top_dock).insertWidget(0, self.hint)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Start the worker process when the pointer enters the Hint button."""
        if (
            event.type() == QEvent.Type.Enter
            and not self._is_worker_started
            and any(
                tool is watched and tool.control.id == "hint" for tool in self.tool_bar.tools.visible_widgets
            )
        ):
            self._is_worker_started = True
            Task(load_search).submit()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._position_hint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.table.setFocus()
        else:
            self.tool_bar.handle_shortcut(event)
