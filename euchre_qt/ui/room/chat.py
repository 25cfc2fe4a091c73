"""The chat panel of a network table."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from euchre_qt.presenter.room.chat import MAX_CHAT_LINES
from euchre_qt.presenter.view_models.display import Chat, ChatLine
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import ControlRow, PressHandler
from euchre_qt.ui.widgets import Button, Panel, PanelVariant, TextBox, add_items, create_row
from net.protocol.limits import MAX_CHAT_LENGTH

ChatHandler = Callable[[str], object]


def _create_char_format(colour: str, weight: QFont.Weight = QFont.Weight.Normal) -> QTextCharFormat:
    char_format = QTextCharFormat()
    char_format.setForeground(QColor(colour))
    char_format.setFontWeight(weight)
    return char_format


class ChatPanel(Panel):
    def __init__(self, on_press: PressHandler, on_send: ChatHandler, variant: PanelVariant = "card") -> None:
        super().__init__(variant=variant, margin=12)
        self._on_send = on_send
        self._last_line_number = -1
        self.log = QTextEdit(readOnly=True, placeholderText="Nobody has spoken yet.")
        self.log.setAccessibleName("Chat")
        self.log.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.log.setMinimumHeight(48)
        self.log.document().setMaximumBlockCount(MAX_CHAT_LINES)
        bar = self.log.verticalScrollBar()  # the latest line stays in view as the panel opens or shrinks
        bar.rangeChanged.connect(lambda minimum, maximum: bar.setValue(maximum))
        self.text_box = TextBox("Say something", "Say something…", MAX_CHAT_LENGTH)
        self.text_box.returnPressed.connect(self._send_message)
        self._phrases = ControlRow(on_press, spacing=4, column_count=2)
        self.body.setSpacing(6)
        add_items(
            self.body, self.log, self._phrases, create_row(self.text_box, Button("Send", self._send_message))
        )
        self.setFocusProxy(self.text_box)

    def show_chat(self, chat: Chat) -> None:
        if len(chat.phrases) != len(self._phrases.buttons):
            self._phrases.show_controls(chat.phrases)
        for line in chat.lines:
            if line.number > self._last_line_number:
                self._append_line(line)

    def copy_draft(self, source: "ChatPanel") -> None:
        self.text_box.setText(source.text_box.text())
        self.text_box.setCursorPosition(source.text_box.cursorPosition())

    def _append_line(self, line: ChatLine) -> None:
        self._last_line_number = line.number
        cursor = QTextCursor(self.log.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if not cursor.atStart():
            cursor.insertBlock()
        block = QTextBlockFormat()
        block.setBottomMargin(4)
        block.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # the name stays first in any script
        cursor.setBlockFormat(block)
        if line.name:
            cursor.insertText(
                f"{line.name}\N{LEFT-TO-RIGHT MARK}  ", _create_char_format(theme.BRASS, QFont.Weight.Bold)
            )
        cursor.insertText(line.text, _create_char_format(theme.CREAM if line.name else theme.MUTED))
        self.log.moveCursor(QTextCursor.MoveOperation.End)

    def _send_message(self) -> None:
        self._on_send(self.text_box.text())
        self.text_box.clear()
