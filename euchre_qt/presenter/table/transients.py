"""Timed elements that expire by themselves: the notice, the speech bubbles and the turn clock."""

import math
from typing import NamedTuple

from euchre_qt.presenter.view_models.display import Bubble, TurnClock
from euchre_qt.presenter.view_models.table_builder import Viewpoint

_CALL_SECONDS = 1.7
_URGENT_SECONDS = 5
_MAX_QUOTE_LENGTH = 70


def _estimate_reading_seconds(text: str) -> float:
    return 2.5 + 0.05 * len(text)


class _TimedMessage(NamedTuple):
    text: str
    expires_at: float
    is_call: bool = False


class TransientMessages:
    def __init__(self) -> None:
        self._messages: dict[int | None, _TimedMessage] = {}  # by seat; None for the table's notice

    @property
    def ends_at(self) -> float | None:
        return min((message.expires_at for message in self._messages.values()), default=None)

    @property
    def notice(self) -> str:
        return self._messages[None].text if None in self._messages else ""

    def build_bubbles(self, viewpoint: Viewpoint) -> tuple[Bubble, ...]:
        return tuple(
            Bubble(viewpoint.get_position(seat), message.text, message.is_call)
            for seat, message in self._messages.items()
            if seat is not None
        )

    def show_message(self, seat: int | None, text: str, now: float) -> None:
        self._messages[seat] = _TimedMessage(text, now + _estimate_reading_seconds(text))

    def show_quote(self, name: str, text: str, now: float, *, should_truncate: bool) -> None:
        """Show an unseated member's chat as the notice. `should_truncate` applies `_MAX_QUOTE_LENGTH`."""
        line = f"{name}: {text}"
        if should_truncate and len(line) > _MAX_QUOTE_LENGTH:
            line = f"{line[: _MAX_QUOTE_LENGTH - 1]}…"
        self.show_message(None, line, now)

    def show_call(self, seat: int, text: str, now: float) -> None:
        """Show a call's bubble, unless it would replace chat. The badges also show the call."""
        if seat not in self._messages or self._messages[seat].is_call:
            self._messages[seat] = _TimedMessage(text, now + _CALL_SECONDS, is_call=True)

    def clear_notice(self) -> None:
        self._messages.pop(None, None)

    def remove_expired(self, now: float) -> None:
        self._messages = {
            seat: message for seat, message in self._messages.items() if message.expires_at > now
        }


class Countdown:
    """The turn clock. It stays at `total_seconds` during the allowance for animation."""

    def __init__(self, deadline: float, total_seconds: int) -> None:
        self.deadline = deadline
        self._total_seconds = total_seconds
        self.seconds = total_seconds

    @property
    def next_tick(self) -> float | None:
        return self.deadline - (self.seconds - 1) if self.seconds else None

    @property
    def is_urgent(self) -> bool:
        return self.seconds <= _URGENT_SECONDS

    def advance_to(self, now: float) -> bool:
        """Advance to `now`, and return whether `seconds` changed."""
        previous_seconds = self.seconds
        self.seconds = min(self._total_seconds, max(0, math.ceil(self.deadline - now - 1e-6)))
        return self.seconds != previous_seconds

    def to_view_model(self, position: int) -> TurnClock:
        return TurnClock(position, self.seconds, self._total_seconds, self.is_urgent)
