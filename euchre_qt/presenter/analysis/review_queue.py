"""Computes the verdicts on a game's decisions."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from engine.coach.review import Decision, Verdict, filter_judgeable_decisions, judge_decision, list_decisions
from engine.record import Record
from euchre_qt.presenter.screens.outputs import RunTask
from euchre_qt.presenter.screens.presenter import TaskSlot
from euchre_qt.tasks.runner import Callback, Task


@dataclass(frozen=True)
class ReviewProgress:
    evaluated_count: int
    total_count: int

    @property
    def is_complete(self) -> bool:
        return self.evaluated_count == self.total_count


class ReviewQueue:
    """Runs one task at a time, so that a bot's move never waits behind more than one."""

    def __init__(self, record: Record, emit_output: Callable[[RunTask], None], on_failure: Callback) -> None:
        self.decisions = {
            decision.record_index: decision for decision in list_decisions(record, include_forced=True)
        }
        self.verdicts: dict[tuple[int, int], Verdict] = {}
        self.listeners: list[Callback] = []  # called after each change
        self._pending: list[Decision] = []
        self._priority: list[Decision] = []
        self._task_slot = TaskSlot(emit_output)
        self._on_failure = on_failure

    @property
    def is_busy(self) -> bool:
        return self._task_slot.is_busy

    def list_unforced_decisions(self, seats: Collection[int]) -> list[Decision]:
        """Return the decisions of `seats` that had more than one legal action."""
        return [
            decision
            for decision in self.decisions.values()
            if decision.view.seat in seats and len(decision.view.legal_actions) > 1
        ]

    def list_reviewable_decisions(self, seats: Collection[int]) -> list[Decision]:
        return filter_judgeable_decisions(self.list_unforced_decisions(seats), seats)

    def list_verdicts(self, seats: Collection[int]) -> list[Verdict]:
        return [
            self.verdicts[decision.record_index]
            for decision in self.list_reviewable_decisions(seats)
            if decision.record_index in self.verdicts
        ]

    def get_progress(self, seats: Collection[int]) -> ReviewProgress:
        return ReviewProgress(len(self.list_verdicts(seats)), len(self.list_reviewable_decisions(seats)))

    def start_review(self, seats: Collection[int]) -> None:
        self._pending = self.list_reviewable_decisions(seats)
        self._start_next_task()

    def prioritize_decision(self, decision: Decision) -> None:
        """Evaluate `decision` next. The search is thorough, unless the current review includes it."""
        self._priority = [decision]
        self._start_next_task()

    def cancel_review(self) -> None:
        """Clear the queue, and keep the verdicts already computed."""
        self._pending = []
        self._priority = []
        self._task_slot.cancel_task()
        self._notify_listeners()

    def _start_next_task(self) -> None:
        queued = self._priority + self._pending
        decision = next((decision for decision in queued if decision.record_index not in self.verdicts), None)
        if decision and not self.is_busy:
            task = Task(judge_decision, (decision, decision not in self._pending))
            self._task_slot.start_task(task, self._store_verdict, self._handle_failure)
        self._notify_listeners()

    def _store_verdict(self, verdict: Verdict) -> None:
        self.verdicts[verdict.decision.record_index] = verdict
        self._start_next_task()

    def _handle_failure(self) -> None:
        self.cancel_review()
        self._on_failure()

    def _notify_listeners(self) -> None:
        for listener in tuple(self.listeners):
            listener()
