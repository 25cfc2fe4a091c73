"""Inhibits system sleep and display sleep on the host while guests depend on it."""

import threading


class SleepBlocker:
    def __init__(self) -> None:
        self._release_event: threading.Event | None = None

    def set_enabled(self, is_enabled: bool) -> None:
        if is_enabled and not self._release_event:
            self._release_event = threading.Event()
            # The inhibit call can block, and the inhibition is bound to the calling thread.
            threading.Thread(
                target=_block_sleep_until, args=(self._release_event,), name="awake", daemon=True
            ).start()
        elif not is_enabled and self._release_event:
            self._release_event.set()
            self._release_event = None


def _block_sleep_until(release_event: threading.Event) -> None:
    from wakepy import keep

    with keep.presenting(on_fail="pass"):
        release_event.wait()
