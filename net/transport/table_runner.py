"""Executes a room's effects in order, and ticks it at each deadline."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, Protocol

from engine.actions import Action
from engine.bots import Level
from engine.view import View
from net.client.effects import PlayerReport
from net.protocol.replies import PlayerMessage
from net.protocol.room import TableId
from net.server.effects import ComputeBotMove, Send
from net.server.peers import LOCAL

BotMoveFunction = Callable[[Level, View], Awaitable[Action]]
ReportCallback = Callable[[PlayerReport], None]
Step = Callable[[float], Sequence[object]]


class StateMachine(Protocol):
    """A `RoomServer`, or a `Participant`."""

    @property
    def wake_at(self) -> float | None: ...
    def tick(self, now: float) -> Sequence[object]: ...
    def apply_bot_move(
        self, table_id: TableId, turn: int, action: Action, now: float
    ) -> Sequence[object]: ...


class TableRunner:
    def __init__(
        self,
        machine: StateMachine,
        handle_storage_effect: Callable[[Any], None],
        compute_bot_move: BotMoveFunction,
        notify_player: ReportCallback,
    ) -> None:
        """`notify_player` is the in-memory connection to the local player."""
        self._machine = machine
        self._handle_storage_effect = handle_storage_effect
        self._compute_bot_move = compute_bot_move
        self._notify_player = notify_player
        self._loop = asyncio.get_running_loop()
        self._finished: asyncio.Future[None] = self._loop.create_future()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[Any]] = set()

    def run_step(self, step: Step) -> None:
        """Run `step` and execute its effects. After a failure, do nothing: the state may be unsaved."""
        if self._finished.done():
            return
        try:
            for effect in step(self._loop.time()):
                self._execute_effect(effect)
        except Exception as error:
            self._record_failure(error)
            return
        deadline = self._machine.wake_at
        if self._timer and self._timer.when() == deadline:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = None if deadline is None else self._loop.call_at(deadline, self._on_timer)

    async def wait_for_failure(self) -> None:
        """Raise the error that ends the room. Cancelling this leaves the room running for a final step."""
        await asyncio.shield(self._finished)

    def stop(self) -> None:
        self._finished.cancel()
        for task in self._tasks:
            task.cancel()

    def _on_timer(self) -> None:
        self._timer = None
        self.run_step(self._machine.tick)

    def _execute_effect(self, effect: object) -> None:
        match effect:
            case Send(peer, reply) if peer == LOCAL and isinstance(reply, PlayerMessage):
                self._notify_player(reply)
            case ComputeBotMove():
                self.start_task(self._run_bot_move(effect))
            case _:
                self._handle_storage_effect(effect)

    def start_task(self, coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start a task that is cancelled with the room, and whose failure ends the room."""

        def on_done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self._record_failure(error)

        task = self._loop.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(on_done)
        return task

    def _record_failure(self, error: BaseException) -> None:
        if not self._finished.done():
            self._finished.set_exception(error)

    async def _run_bot_move(self, effect: ComputeBotMove) -> None:
        action = await self._compute_bot_move(effect.level, effect.view)
        self.run_step(lambda now: self._machine.apply_bot_move(effect.table_id, effect.turn, action, now))
