"""Restricts garbage collection to the GUI thread.

Python collects on whichever thread allocates, which would destroy Qt objects on the network thread.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 500


def start_garbage_collection_timer(owner: QObject) -> None:
    gc.disable()
    gc.freeze()  # objects loaded so far are permanent, so later collections skip them
    timer = QTimer(owner, interval=_INTERVAL_MS)
    timer.timeout.connect(_collect_due_generations)
    timer.start()


def _collect_due_generations() -> None:
    counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
    if due_generations := [
        generation for generation, (count, threshold) in enumerate(counts) if count > threshold
    ]:
        gc.collect(due_generations[-1])
