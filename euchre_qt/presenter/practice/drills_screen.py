"""The Drills screen: selects each puzzle, has the coach grade the answer, and stores the outcome."""

from dataclasses import replace
from functools import partial

from engine.coach.advice import Advice, judge_action, load_search
from engine.errors import EuchreError
from engine.practice.rating import Skill
from euchre_qt.presenter.analysis.explanations import build_explanation
from euchre_qt.presenter.analysis.retry_config import create_retry_config
from euchre_qt.presenter.practice.context import PracticeContext
from euchre_qt.presenter.practice.display import DrillsDisplay, DrillSidePanel
from euchre_qt.presenter.practice.puzzle import PuzzlePresenter, format_due_date
from euchre_qt.presenter.screens.errors import report_errors
from euchre_qt.presenter.screens.outputs import ReportStorageError, RunTask, StartSession
from euchre_qt.presenter.screens.presenter import BasePresenter, TaskSlot
from euchre_qt.presenter.text.formatting import COACH_STOPPED
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.cues import Announce
from euchre_qt.presenter.view_models.display import Appearance
from euchre_qt.tasks.runner import Task

_NEXT_BUTTON = Control("next", "Next puzzle", style="primary")
_RETRY_BUTTON = Control("retry", "Play it from here")


class DrillsPresenter(BasePresenter[DrillsDisplay]):
    screen_name = "drills"

    def __init__(self, context: PracticeContext, topic: Skill | None = None) -> None:
        """Load the first puzzle on `topic`, or on any if it is None. Raise StorageError on failure."""
        super().__init__()
        self._repository = context.repository
        self._topic = topic
        self._get_today = context.environment.get_today
        self._rng = context.environment.create_rng()
        self._get_settings = context.get_settings
        self._grading = TaskSlot(self._emit_output)
        self._correct_count = 0
        self._answered_count = 0
        self._due_count = 0
        self._side_panel = DrillSidePanel()
        self._load_puzzle()
        self._emit_output(RunTask(Task(load_search)))  # so that the first verdict does not wait for it

    def press_control(self, id: str) -> None:
        puzzle = self.puzzle
        if puzzle.answer:
            super().press_control(id)
            return
        puzzle.press_control(id)
        if puzzle.answer:
            self._side_panel = replace(self._side_panel, busy_text="The coach is thinking")
            task = Task(partial(judge_action, thorough=True), (puzzle.view, puzzle.answer, puzzle.names))
            self._grading.start_task(task, self._handle_advice, self._handle_failure)

    def _build_display(self) -> DrillsDisplay:
        tally = [f"{self._correct_count} of {self._answered_count} right"] if self._answered_count else []
        if self._due_count:
            tally.append(f"{self._due_count:,} waiting")
        is_finished = self.puzzle.answer is not None and not self._grading.is_busy
        return DrillsDisplay(
            f"Drills: {self._topic.label}" if self._topic else "Drills",
            "  ·  ".join(tally),
            Appearance(self._settings.deck, self._settings.felt),
            self.puzzle.page,
            self._side_panel,
            self._bind_control(_NEXT_BUTTON, self._show_next_puzzle) if is_finished else None,
            self._bind_control(_RETRY_BUTTON, self._start_retry) if is_finished else None,
        )

    def _load_puzzle(self) -> None:
        drill = self._repository.select_next_drill(self._topic, self._get_today(), self._rng)
        self._load_due_count()
        self._settings = self._get_settings()
        puzzle = PuzzlePresenter(drill, self._settings, self._answered_count)
        self.puzzle = puzzle
        tricks = puzzle.tricks
        self._side_panel = DrillSidePanel(
            "What is best?",
            text=f"{puzzle.source_text} Make your move on the table.",
            calling_text=puzzle.calling_text,
            tricks_heading="The tricks so far" if tricks else "",
            tricks=tricks,
        )
        self._emit_output(Announce(f"{puzzle.source_text} {puzzle.calling_text}"))

    def _load_due_count(self) -> None:
        self._due_count = self._repository.count_due_drills(self._get_today(), self._topic)

    def _handle_advice(self, advice: Advice) -> None:
        puzzle = self.puzzle
        today = self._get_today()
        is_correct = puzzle.is_correct(advice)
        self._answered_count += 1
        self._correct_count += is_correct
        due_date = None
        try:
            due_date = self._repository.record_answer(puzzle.drill, is_correct, today)
            self._load_due_count()
        except EuchreError as error:
            self._emit_output(ReportStorageError(error, self._load_due_count))
        heading, text = puzzle.format_verdict(advice)
        explanation = build_explanation(advice, puzzle.view.board, puzzle.answer)
        self._side_panel = replace(
            self._side_panel,
            heading=heading,
            busy_text="",
            text=text,
            text_role="strong" if is_correct else "error",
            explanation=explanation,
            due_text=format_due_date(due_date, today),
        )
        self._emit_output(Announce(f"{heading}. {text} {explanation.reason_text}"))

    def _handle_failure(self) -> None:
        self._side_panel = DrillSidePanel(text=COACH_STOPPED, text_role="error")

    def _show_next_puzzle(self) -> None:
        with report_errors(self._emit_output, self._show_next_puzzle):
            self._load_puzzle()

    def _start_retry(self) -> None:
        puzzle = self.puzzle.drill.puzzle
        config = create_retry_config(puzzle.record, 0, puzzle.action_index, self.puzzle.view.seat)
        self._emit_output(StartSession(config))
