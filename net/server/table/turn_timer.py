"""Time within the current turn."""


class TurnTimer:
    """Time during which the game is held counts against nobody."""

    def __init__(self, now: float) -> None:
        self.started_at = now
        self.animation_seconds = 0.0  # of the events that began the turn, at normal pace
        self._held_since: float | None = None

    def start_turn(self, started_at: float, animation_seconds: float = 0.0) -> None:
        self.started_at = started_at
        self.animation_seconds = animation_seconds

    def set_held(self, is_held: bool, now: float) -> None:
        if is_held and self._held_since is None:
            self._held_since = now
        elif not is_held and self._held_since is not None:
            self.started_at += max(0.0, now - max(self._held_since, self.started_at))
            self._held_since = None

    def get_seconds_until(self, deadline: float, now: float) -> float:
        stopped_at = now if self._held_since is None else max(self._held_since, self.started_at)
        return max(0.0, deadline - stopped_at)
