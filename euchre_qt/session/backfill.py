"""Incremental rating and drill extraction for stored games. Runs in the worker process."""

from pathlib import Path
from typing import NamedTuple

from euchre_qt.storage.drills import confirm_next_candidate
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.ratings import rate_next_batch


class BackfillResult(NamedTuple):
    """The outcome of one step. All defaults mean that no work remains."""

    rated_game_count: int = 0
    has_examined_move: bool = False
    error_message: str = ""


def run_backfill_step(data_dir: Path) -> BackfillResult:
    """Rate one batch of games or, when all are rated, examine one drill candidate."""
    try:
        rated_count = rate_next_batch(data_dir)
        return BackfillResult(rated_count, not rated_count and confirm_next_candidate(data_dir))
    except StorageError as error:
        return BackfillResult(error_message=str(error))
