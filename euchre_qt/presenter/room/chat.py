"""The chat as one member sees it: messages, logged notifications, and the unread count."""

from collections import deque
from itertools import count

from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.display import Chat, ChatLine
from net.protocol.replies import ChatMessage
from net.protocol.requests import Say

MAX_CHAT_LINES = 200
_PHRASES = ("Nice one!", "Well played", "Thanks, partner", "Sorry, partner", "One moment", "Good game")
_PHRASE_BUTTONS = tuple(Control(f"say/{text}", text, (Say(text),), "small") for text in _PHRASES)


class ChatLog:
    def __init__(self) -> None:
        self.is_open = False  # at the table; the lobby always shows the chat
        self.unread_count = 0
        self._lines: deque[ChatLine] = deque(maxlen=MAX_CHAT_LINES)
        self._line_numbers = count()
        self._message_numbers: deque[int] = deque(maxlen=MAX_CHAT_LINES)

    @property
    def first_unread_number(self) -> int:
        """The `ChatMessage.number` of the oldest unread message, or of the next one if all are read."""
        numbers = self._message_numbers
        if self.unread_count:
            return numbers[-min(self.unread_count, len(numbers))]
        return numbers[-1] + 1 if numbers else 0

    def add_message(self, message: ChatMessage) -> None:
        self._message_numbers.append(message.number)
        self.add_line(message.text, message.name)

    def mark_unread_from(self, first_number: int) -> None:
        self.unread_count = sum(number >= first_number for number in self._message_numbers)

    def add_line(self, text: str, name: str = "") -> None:
        self._lines.append(ChatLine(next(self._line_numbers), name, text))

    def count_unread(self) -> None:
        if not self.is_open:
            self.unread_count += 1

    def toggle_open(self) -> None:
        self.is_open = not self.is_open
        self.unread_count = 0

    def to_view_model(self, is_at_table: bool) -> Chat:
        phrases = _PHRASE_BUTTONS if is_at_table else ()
        return Chat(tuple(self._lines), phrases, self.is_open or not is_at_table)
