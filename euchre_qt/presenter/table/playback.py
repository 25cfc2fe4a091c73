"""Plays animation steps in order, and speeds up or skips them when the queue lags."""

from collections import deque
from collections.abc import Sequence

from euchre_qt.presenter.table.animation import AnimationStep
from euchre_qt.presenter.view_models.frames import UNDEALT_FRAME, Frame

_MAX_LAG_SECONDS = 0.8
_MAX_QUEUED_STEPS = 16  # with more, each would be too short to see


class Playback:
    def __init__(self) -> None:
        self.current_step = AnimationStep(UNDEALT_FRAME)
        self.is_paused = False  # at a step that waits for the player
        self.ends_at: float | None = None
        self._queue: deque[AnimationStep] = deque()

    @property
    def is_busy(self) -> bool:
        return self.is_paused or self.ends_at is not None or bool(self._queue)

    @property
    def needs_input(self) -> bool:
        """Whether the current step, or a queued one, waits for the player."""
        return self.is_paused or any(step.needs_input for step in self._queue)

    def enqueue_steps(
        self, steps: Sequence[AnimationStep], now: float, pauses_game: bool
    ) -> list[AnimationStep]:
        """Queue `steps`, and return those skipped. `pauses_game` is whether a paused step stops play."""
        skipped = []
        if not (pauses_game and self.needs_input):
            if len(self._queue) > _MAX_QUEUED_STEPS:
                skipped = self.skip_to_frame(self._queue[-1].frame)
            self._reduce_lag(now)
        self._queue.extend(steps)
        return skipped

    def _reduce_lag(self, now: float) -> None:
        remaining_seconds = max(0.0, self.ends_at - now) if self.ends_at is not None else 0.0
        lag = remaining_seconds + sum(step.duration for step in self._queue)
        if lag > _MAX_LAG_SECONDS:
            self._queue = deque(step.scale_durations(_MAX_LAG_SECONDS / lag) for step in self._queue)
            if remaining_seconds:
                self.ends_at = now + remaining_seconds * _MAX_LAG_SECONDS / lag

    def skip_to_frame(self, frame: Frame, move_duration: float = 0) -> list[AnimationStep]:
        """Show `frame` immediately, and return the skipped steps."""
        skipped = list(self._queue)
        self._queue.clear()
        self.current_step = AnimationStep(frame, move_duration=move_duration)
        self.is_paused = False
        self.ends_at = None
        return skipped

    def resume_steps(self) -> None:
        self.is_paused = False
        self.ends_at = None

    def advance_to(self, now: float) -> list[AnimationStep]:
        """Advance to `now`, and return the steps that started."""
        started_steps = []
        while not self.is_paused and (self.ends_at is None or self.ends_at <= now):
            self.ends_at = None
            if not self._queue:
                break
            self.current_step = self._queue.popleft()
            self.is_paused = self.current_step.needs_input
            self.ends_at = None if self.is_paused else now + self.current_step.duration
            started_steps.append(self.current_step)
        return started_steps
