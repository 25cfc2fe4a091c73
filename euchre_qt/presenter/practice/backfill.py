"""Rates the stored games in the worker process, one batch at a time, and reports the progress."""

from euchre_qt.presenter.practice.display import BackfillProgress
from euchre_qt.presenter.practice.repository import PracticeRepository
from euchre_qt.presenter.screens.errors import EmitOutput
from euchre_qt.presenter.screens.presenter import BindControl, TaskSlot
from euchre_qt.presenter.text.formatting import COACH_STOPPED
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.session.backfill import BackfillResult
from euchre_qt.storage.ratings import RECENT_GAME_COUNT
from euchre_qt.tasks.runner import Callback

_MAX_GAMES_WITHOUT_PROGRESS = 30  # these are rated before the progress text could be read


class RatingBackfill:
    """Calls `on_games_rated` when the displayed rating is stale, and `on_move_examined` for each drill."""

    def __init__(
        self,
        repository: PracticeRepository,
        emit_output: EmitOutput,
        on_games_rated: Callback,
        on_move_examined: Callback = lambda: None,
    ) -> None:
        self._repository = repository
        self._on_games_rated = on_games_rated
        self._on_move_examined = on_move_examined
        self._task_slot = TaskSlot(emit_output)
        self._rated_count = 0
        self._total_count = 0
        self._is_stopped = False  # by the player or by an error
        self._error_text = ""

    @property
    def is_busy(self) -> bool:
        return self._task_slot.is_busy

    def start_backfill(self, unrated_count: int) -> None:
        self._rated_count = 0
        self._total_count = unrated_count
        self._start_next_batch()

    def pause_backfill(self) -> None:
        self._task_slot.cancel_task()

    def build_progress(self, bind_control: BindControl) -> BackfillProgress | None:
        has_backlog = self._total_count > max(_MAX_GAMES_WITHOUT_PROGRESS, self._rated_count)
        if not (has_backlog or self._error_text):
            return None
        count_text = f"{self._rated_count:,} of {self._total_count:,}"
        if self._is_stopped:
            text = self._error_text or f"Stopped, with {count_text} games rated."
        else:
            text = f"Rating your games: {count_text}, newest first."
        button = Control("backfill", "Go on" if self._is_stopped else "Stop")
        return BackfillProgress(
            text,
            self._rated_count,
            max(self._total_count, 1),
            "Rating your games",
            bind_control(button, self._toggle_backfill),
        )

    def _toggle_backfill(self) -> None:
        self._is_stopped = not self._is_stopped
        if not self.is_busy:
            self._start_next_batch()

    def _start_next_batch(self) -> None:
        self._error_text = ""
        if not self._is_stopped:
            self._task_slot.start_task(
                self._repository.create_backfill_task(), self._handle_result, self._handle_failure
            )

    def _handle_result(self, result: BackfillResult) -> None:
        if result.error_message:
            self._handle_failure(result.error_message)
            return
        # Another screen's batch may have rated some games, so `_rated_count` need not reach the total.
        has_finished = self._total_count > 0 and not result.rated_game_count
        is_recent = result.rated_game_count and self._rated_count < RECENT_GAME_COUNT
        self._rated_count += result.rated_game_count
        if has_finished:
            self._total_count = 0
        if any(result):
            self._start_next_batch()
        if has_finished or is_recent or self._is_stopped:
            self._on_games_rated()
        if result.has_examined_move:
            self._on_move_examined()

    def _handle_failure(self, error_text: str = COACH_STOPPED) -> None:
        self._is_stopped = True
        self._error_text = error_text
