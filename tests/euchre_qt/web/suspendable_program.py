"""Run tests.seeded_program so that SIGUSR1 suspends it like a laptop, and SIGCONT wakes it.

The process stops, and `time.monotonic` does not count the time that it is stopped. The wall clock does.
"""

import runpy
import signal
import threading
import time


class SuspendableClock:
    def __init__(self):
        self._read_system_clock = time.monotonic
        self._suspended_seconds = 0.0
        self._lock = threading.RLock()

    def get_time(self):
        with self._lock:
            return self._read_system_clock() - self._suspended_seconds

    def suspend_on_signal(self):
        signal.sigwait([signal.SIGUSR1])
        with self._lock:
            suspended_at = self._read_system_clock()
            signal.pthread_kill(threading.get_ident(), signal.SIGSTOP)
            self._suspended_seconds = self._read_system_clock() - suspended_at


if __name__ == "__main__":
    clock = SuspendableClock()
    time.monotonic = clock.get_time
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    threading.Thread(target=clock.suspend_on_signal, daemon=True).start()
    runpy.run_module("tests.seeded_program", run_name="__main__")
