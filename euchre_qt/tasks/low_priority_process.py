"""A stateful child process that yields the CPU to the game. It exchanges pickled messages with its parent."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, NoReturn

import psutil

from euchre_qt.tasks.runner import Callback

if sys.platform == "win32":
    PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS
else:
    PRIORITY = 19


class ParentChannel:
    """The child's end of the pipe, and its event queue."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._callbacks: SimpleQueue[Callback] = SimpleQueue()

    def send_message(self, message: object) -> None:
        self._connection.send(message)

    def post_callback(self, callback: Callback) -> None:
        """Schedule `callback` on the thread of `run_forever`. Call it from any thread."""
        self._callbacks.put(callback)

    def run_forever(self, on_message: Callable[[Any], object], after_event: Callback) -> NoReturn:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=self._read_messages, args=(on_message,), daemon=True).start()
        while True:
            self._callbacks.get()()
            after_event()

    def _read_messages(self, on_message: Callable[[Any], object]) -> None:
        with suppress(EOFError, OSError):
            while True:
                self.post_callback(partial(on_message, self._connection.recv()))
        os._exit(0)  # the parent has exited


def _run_child(serve: Callable[[ParentChannel], object], connection: Any) -> None:
    serve(ParentChannel(connection))


class LowPriorityProcess:
    """Runs the picklable `serve` in a child. No method blocks, and both callbacks run on another thread."""

    def __init__(
        self, serve: Callable[[ParentChannel], object], on_message: Callable[[Any], object], on_exit: Callback
    ) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, self._child_connection = context.Pipe()
        self._process = context.Process(target=_run_child, args=(serve, self._child_connection), daemon=True)
        self._on_message = on_message
        self._on_exit = on_exit
        self._sender = ThreadPoolExecutor(1, "low-priority-sender")
        self._sender.submit(self._start_process)
        threading.Thread(target=self._read_messages, daemon=True).start()

    def send_message(self, message: object) -> None:
        self._sender.submit(self._connection.send, message)

    def close(self) -> None:
        self._sender.submit(self._process.terminate)
        self._sender.submit(self._process.join)
        self._sender.shutdown(wait=False)

    def _start_process(self) -> None:
        with self._child_connection:  # once it is closed here, the child's exit is an EOFError
            self._process.start()
        psutil.Process(self._process.pid).nice(PRIORITY)

    def _read_messages(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._on_message(self._connection.recv())
        self._on_exit()
