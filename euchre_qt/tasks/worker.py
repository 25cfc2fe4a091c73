"""A worker process for Hard's and the coach's searches, which would block rendering and networking."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, TypeVar

Result = TypeVar("Result")


def _initialize_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@cache
def _get_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_initialize_worker)


def _submit_to_pool(function: Callable[..., Result], *arguments: Any) -> Future[Result]:
    try:
        return _get_pool().submit(function, *arguments)
    except BrokenProcessPool:
        _get_pool.cache_clear()
        return _get_pool().submit(function, *arguments)


def submit_task(function: Callable[..., Result], *arguments: Any) -> Future[Result]:
    """Return a future that cannot be cancelled.

    In Python 3.11, if the process dies while a cancelled future is queued, the later futures never finish.
    """
    future: Future[Result] = Future()
    future.set_running_or_notify_cancel()

    def copy_outcome(pool_future: Future[Result]) -> None:
        if error := pool_future.exception():
            future.set_exception(error)
        else:
            future.set_result(pool_future.result())

    _submit_to_pool(function, *arguments).add_done_callback(copy_outcome)
    return future
