"""Samples the delay before a forced card is played automatically."""

from collections import deque
from random import Random

# Initial samples, replaced one by one with the player's own times.
_DEFAULT_SECONDS = (0.9, 1.2, 1.5, 1.8, 2.2, 2.7, 3.4, 4.5)
_MAX_SAMPLES = 24
_MAX_SECONDS = 12.0  # longer times are outliers, and are ignored


class ThinkTimeSampler:
    """The times that this player takes to follow to a trick when there is a choice.

    At a network table a forced card is delayed by one of these times, so that other players cannot infer
    that it was forced, which would reveal that the player has no more of that suit.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._seconds = deque(_DEFAULT_SECONDS, maxlen=_MAX_SAMPLES)
        self._default_count = len(_DEFAULT_SECONDS)

    def record_time(self, seconds: float) -> None:
        if seconds > _MAX_SECONDS:
            return
        if self._default_count:
            self._default_count -= 1
            self._seconds.popleft()
        self._seconds.append(seconds)

    def sample_delay(self) -> float:
        return self._rng.choice(self._seconds) * self._rng.uniform(0.9, 1.1)
