"""A thread that runs one coroutine on its own event loop."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any


class LoopThread:
    def __init__(self, main: Callable[[], Coroutine[Any, Any, None]], name: str) -> None:
        # Created on its thread: on Windows, a loop on the main thread takes the signal wake-up socket.
        self._loop: Future[asyncio.AbstractEventLoop] = Future()
        self._task: asyncio.Task[Any] | None = None
        self._thread = threading.Thread(target=self._run_loop, args=(main,), name=name, daemon=True)
        self._is_stopping = False

    def start(self) -> None:
        self._thread.start()

    def call_soon(self, callback: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # the loop has ended
            self._loop.result().call_soon_threadsafe(callback, *arguments)

    def stop(self, timeout: float) -> None:
        if not self._is_stopping:
            self._is_stopping = True
            self.call_soon(lambda: self._task and self._task.cancel())
        self._thread.join(timeout)

    def _run_loop(self, main: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def run_main() -> None:
            self._task = asyncio.current_task()
            self._loop.set_result(asyncio.get_running_loop())
            if not self._is_stopping:
                await main()

        with suppress(asyncio.CancelledError):
            asyncio.run(run_main())
