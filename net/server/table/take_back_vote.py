"""A request to take a card back, while it awaits the other side's answer."""

from net.protocol.limits import TAKE_BACK_SECONDS
from net.protocol.replies import TakeBack


class TakeBackVote:
    def __init__(self, request: TakeBack, now: float) -> None:
        self.request = request
        self.expires_at: float | None = now + TAKE_BACK_SECONDS  # None while suspended
        self._remaining_seconds = TAKE_BACK_SECONDS

    def set_suspended(self, is_suspended: bool, now: float) -> None:
        """Stop or restart the timeout. Nobody can answer while the game is paused or deserted."""
        if is_suspended and self.expires_at is not None:
            self._remaining_seconds = self.expires_at - now
            self.expires_at = None
        elif not is_suspended and self.expires_at is None:
            self.expires_at = now + self._remaining_seconds
