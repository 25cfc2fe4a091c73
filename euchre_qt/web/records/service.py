"""Starts the records' process on first use, and routes its updates to the browser sessions."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from euchre_qt.crash_log import log_crash
from euchre_qt.storage.settings import Settings
from euchre_qt.tasks.low_priority_process import LowPriorityProcess, ParentChannel
from euchre_qt.web.records.messages import PressControl, RecordsUpdate, Subscribe, Unsubscribe

Listener = Callable[[RecordsUpdate | None], object]  # None means that the process has died


class TableRole(NamedTuple):
    """What the table expects of a person. A new expectation recalls them from their records."""

    playing_seat: tuple[str, int] | None  # a game id and a seat
    starts_next_game: bool


def _serve_records(data_dir: Path, channel: ParentChannel) -> None:
    try:
        from euchre_qt.web.records.worker import RecordsWorker  # only the child loads the screens

        worker = RecordsWorker(data_dir, channel.send_message, channel.post_callback)
        channel.run_forever(worker.handle_request, worker.publish_updates)
    except Exception as error:
        log_crash(data_dir, error)


class RecordsService:
    def __init__(self, data_dir: Path) -> None:
        # The last known role of each person whose records are open. It outlives a phone's stream.
        self.open_roles: dict[str, TableRole] = {}
        self._data_dir = data_dir
        self._process: LowPriorityProcess | None = None
        self._listeners: dict[int, Listener] = {}
        self._subscription_ids = count()

    def add_subscription(self, person_id: str, settings: Settings, listener: Listener) -> int:
        self._process = self._process or self._start_process()
        subscription_id = next(self._subscription_ids)
        self._listeners[subscription_id] = listener
        self._process.send_message(Subscribe(subscription_id, person_id, settings))
        return subscription_id

    def remove_subscription(self, subscription_id: int) -> None:
        if self._listeners.pop(subscription_id, None) and self._process:
            self._process.send_message(Unsubscribe(subscription_id))

    def press_control(self, subscription_id: int, control_id: str) -> None:
        if self._process:
            self._process.send_message(PressControl(subscription_id, control_id))

    def close(self) -> None:
        """Stop the process, and tell every listener. The next subscription starts another."""
        if self._process:
            self._process.close()
        self._process = None
        while self._listeners:
            self._listeners.popitem()[1](None)

    def _start_process(self) -> LowPriorityProcess:
        loop = asyncio.get_running_loop()

        def post_call(function: Callable[..., object], *arguments: object) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(function, *arguments)

        return LowPriorityProcess(
            partial(_serve_records, self._data_dir),
            partial(post_call, self._route_update),
            partial(post_call, self.close),
        )

    def _route_update(self, update: RecordsUpdate) -> None:
        if listener := self._listeners.get(update.subscription_id):
            listener(update)
