"""Runs tasks in the background. No other module handles a worker process that has died."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")
Callback = Callable[[], object]

# Each further thread would retain megabytes of the neural network's scratch memory.
_THREAD_EXECUTOR = ThreadPoolExecutor(1, "task")


@dataclass(frozen=True)
class Task(Generic[Result]):
    """A call of `function`. Unless `use_thread`, it runs in the worker process and must be picklable."""

    function: Callable[..., Result]
    arguments: tuple[object, ...] = ()
    use_thread: bool = False  # for a task that takes less time than starting the process

    def submit(self) -> Future[Result]:
        if self.use_thread:
            return _THREAD_EXECUTOR.submit(self.function, *self.arguments)
        from euchre_qt.tasks.worker import submit_task  # most games never need multiprocessing

        return submit_task(self.function, *self.arguments)


class TaskRunner:
    """Runs tasks for one owner, and delivers their results on the owner's thread.

    `post_callback` is called from any thread, and must schedule its argument on the owner's thread:
    `loop.call_soon_threadsafe` for asyncio, or a queued signal for Qt.
    """

    def __init__(self, post_callback: Callable[[Callback], object]) -> None:
        self._post_callback = post_callback
        self._futures: set[Future[Any]] = set()

    def start_task(
        self, task: Task[Result], on_result: Callable[[Result], object], on_failure: Callback
    ) -> None:
        """Start `task`. Call `on_failure` if it raises, or if the worker process dies.

        An exception from `task` is a bug, and is then raised again on the owner's thread. The next task
        replaces a dead worker process.
        """

        def deliver_result() -> None:
            if future not in self._futures:
                return
            self._futures.remove(future)
            error = future.exception()
            if error is None:
                on_result(future.result())
                return
            on_failure()
            if not isinstance(error, BrokenExecutor):
                raise error

        future = task.submit()
        self._futures.add(future)
        future.add_done_callback(partial(self._post_if_pending, deliver_result))

    def cancel_tasks(self) -> None:
        """Drop every pending result. Only a task that is still queued for the thread does not run."""
        while self._futures:
            self._futures.pop().cancel()

    def _post_if_pending(self, callback: Callback, future: Future[Any]) -> None:
        if future in self._futures:  # after cancellation, the owner's event loop may be closed
            self._post_callback(callback)


async def run_task(task: Task[Result]) -> Result | None:
    """Return the result of `task`, or None if the worker process died."""
    try:
        return await asyncio.wrap_future(task.submit())
    except BrokenExecutor:
        return None
