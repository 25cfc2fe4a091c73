"""A host and its guests on loopback, each in its own process."""

import time
from contextlib import ExitStack
from multiprocessing.managers import BaseManager
from pathlib import Path
from queue import SimpleQueue
from threading import Condition
from typing import Any, NamedTuple

from engine.bots import Level
from engine.bots.levels import choose_action
from euchre_qt.session.config import HostConfig, JoinConfig, PlayerSetup, SessionConfig
from euchre_qt.session.reports import Listening, Report
from euchre_qt.session.runner import Session
from net.protocol.options import Shortcuts, TableOptions
from net.protocol.pace import Pace
from net.protocol.replies import Update
from net.protocol.requests import Act, Start
from net.protocol.room import Stage

LOOPBACK = "127.0.0.1"
_TIMEOUT_SECONDS = 60
_IDLE_SECONDS = 0.003  # as in a real game, the table is idle before each move
_POLL_DELAY_SECONDS = 0.015  # polling sooner would take a core from the receivers


class TurnStatus(NamedTuple):
    turn: int
    is_to_act: bool
    received_at: float  # of the requested turn, by `perf_counter`, which all processes share


class _RemoteSession:
    def __init__(self, directory: Path, config: SessionConfig) -> None:
        self._ports: SimpleQueue[int] = SimpleQueue()
        self._received_at: dict[int, float] = {}
        self._changed = Condition()
        self._session = Session(
            PlayerSetup(directory, directory.name, Pace.INSTANT, LOOPBACK), config, self._handle_report
        )

    def _handle_report(self, report: Report) -> None:
        if isinstance(report, Listening):
            self._ports.put(report.port)
        elif isinstance(report, Update):
            with self._changed:
                self._received_at.setdefault(report.turn, time.perf_counter())
                self._update = report
                self._changed.notify()

    def wait_for_port(self) -> int:
        return self._ports.get(timeout=_TIMEOUT_SECONDS)

    def wait_for_turn(self, turn: int) -> TurnStatus:
        with self._changed:
            assert self._changed.wait_for(lambda: turn in self._received_at, _TIMEOUT_SECONDS)
            return TurnStatus(self._update.turn, self._update.is_allowed(Act), self._received_at[turn])

    def play_move(self) -> float:
        """Send a move, and return its `perf_counter` timestamp."""
        update = self._update
        assert update.own_view
        act = Act(update.turn, choose_action(Level.NORMAL, update.own_view))
        time.sleep(_IDLE_SECONDS)
        sent_at = time.perf_counter()
        self._session.send_request(act)
        time.sleep(_POLL_DELAY_SECONDS)
        return sent_at

    def play_again(self) -> None:
        if self._update.table.stage is Stage.OVER:
            self._session.send_request(Start())

    def close(self) -> None:
        self._session.close()


class _SessionManager(BaseManager): ...


_SessionManager.register("RemoteSession", _RemoteSession)


class SessionGroup:
    def __init__(self, directory: Path, stack: ExitStack, size: int) -> None:
        def start_session(name: str, config: SessionConfig) -> Any:
            manager: Any = stack.enter_context(_SessionManager())
            session = manager.RemoteSession(directory / name, config)
            stack.callback(session.close)
            return session

        no_shortcut_options = TableOptions(shortcuts=Shortcuts(last_trick=False, run_out=False))
        self._host = start_session(
            "Host", HostConfig(options=no_shortcut_options, port=0, open=True, wait_for=size - 1)
        )
        self.port: int = self._host.wait_for_port()
        guests = [
            start_session(f"Guest {index}", JoinConfig(f"{LOOPBACK}:{self.port}")) for index in range(1, size)
        ]
        self._sessions = [self._host, *guests]
        self._turn = 1

    def time_moves(self, move_count: int) -> list[float]:
        """Return the milliseconds from sending each move until the last session has received it."""
        milliseconds: list[float] = []
        while len(milliseconds) < move_count:
            statuses = self._wait_for_turn(self._turn)
            acting_session = next(
                (
                    session
                    for session, status in zip(self._sessions, statuses, strict=True)
                    if status.is_to_act
                ),
                None,
            )
            if any(status.turn > self._turn for status in statuses):
                pass  # the table has dealt by itself
            elif acting_session is None:
                self._host.play_again()
            else:
                sent_at = acting_session.play_move()
                last_received_at = max(status.received_at for status in self._wait_for_turn(self._turn + 1))
                milliseconds.append(1000 * (last_received_at - sent_at))
            self._turn += 1
        return milliseconds

    def _wait_for_turn(self, turn: int) -> list[TurnStatus]:
        return [session.wait_for_turn(turn) for session in self._sessions]
