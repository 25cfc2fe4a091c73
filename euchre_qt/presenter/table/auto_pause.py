"""Pauses a solo game while the player cannot see it, without showing the pause panel."""

from collections.abc import Callable
from enum import Enum, auto

from net.protocol.requests import Pause
from net.protocol.room import Stage, TableInfo


class _State(Enum):
    INACTIVE = auto()
    PAUSED = auto()
    RESUMING = auto()  # until an update confirms the resume


class AutoPause:
    def __init__(self, send: Callable[[Pause], None]) -> None:
        self._send = send
        self._state = _State.INACTIVE

    @property
    def is_active(self) -> bool:
        """Whether the table's pause, if any, is this one and not the player's."""
        return self._state is not _State.INACTIVE

    def confirm_resume(self, table: TableInfo) -> None:
        if self._state is _State.RESUMING and table.paused_by is None:
            self._state = _State.INACTIVE

    def sync_pause(self, table: TableInfo, should_pause: bool) -> None:
        is_playing = table.stage is Stage.PLAYING
        if self._state is _State.PAUSED:
            if not (is_playing and should_pause):
                self._state = _State.RESUMING
            if is_playing and not should_pause:
                self._send(Pause(False))
        elif is_playing and should_pause and table.paused_by is None:
            self._state = _State.PAUSED
            self._send(Pause(True))
