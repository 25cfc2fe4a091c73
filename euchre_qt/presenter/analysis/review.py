"""The review of a game: the win probability over time, one player's mistakes, and every hand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.board import get_side
from engine.coach.comments import split_mark
from engine.coach.review import Standing, compute_standings
from engine.record import iter_record_steps
from euchre_qt.presenter.analysis.export import request_export
from euchre_qt.presenter.analysis.opened_game import OpenedGame
from euchre_qt.presenter.analysis.replay import ReplayPresenter
from euchre_qt.presenter.analysis.review_queue import ReviewProgress, ReviewQueue
from euchre_qt.presenter.analysis.review_rows import (
    HandRow,
    MarkedRow,
    MistakeRow,
    StandingsChart,
    build_hand_row,
    build_marked_row,
    build_mistake_row,
    build_standings_chart,
)
from euchre_qt.presenter.screens.outputs import OpenScreen, ShowMessage
from euchre_qt.presenter.screens.presenter import BasePresenter, Choice, TaskSlot
from euchre_qt.presenter.text.formatting import COACH_STOPPED, Narrator, format_count
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.display import Appearance
from euchre_qt.storage.settings import Settings
from euchre_qt.tasks.runner import Task


@dataclass(frozen=True)
class ReviewDisplay:
    appearance: Appearance
    export: Control
    remarks: str  # the warnings from reading the file
    seat: Choice
    us_text: str
    score_text: str
    them_text: str
    chart_heading: str
    chart: StandingsChart | None  # None until it has been computed
    status_text: str
    progress: ReviewProgress
    toggle: Control | None  # cancels or resumes; None once the review is complete
    mistakes: tuple[MistakeRow, ...]
    hands: tuple[HandRow, ...]
    marked_moves: tuple[MarkedRow, ...]
    title: str = "Review"
    remarks_heading: str = "About this file"
    mistakes_heading: str = "Mistakes, costliest first"
    method_note: str = "Each is judged on what the player could know, not on how the cards lay."
    hands_heading: str = "Hands"
    marked_heading: str = "Marked in the file"


class ReviewPresenter(BasePresenter[ReviewDisplay]):
    """`game` must have a deal. Each replay calls `get_settings`, as a table above may have changed them."""

    screen_name = "review"

    def __init__(self, game: OpenedGame, get_settings: Callable[[], Settings]) -> None:
        super().__init__()
        self._game = game
        self._get_settings = get_settings
        settings = get_settings()
        self._appearance = Appearance(settings.deck, settings.felt)
        self._seat = game.seat or 0
        self._narrator = Narrator(game.names, game.seat)
        self._hand_end_states = list(
            {step.deal_index: step.after for step in iter_record_steps(game.record)}.values()
        )
        self._standings: list[Standing] = []
        self._standings_slot = TaskSlot(self._emit_output)
        report_failure = partial(self._emit_output, ShowMessage("The review has stopped", COACH_STOPPED))
        self.review_queue = ReviewQueue(game.record, self._emit_output, report_failure)
        self.review_queue.listeners.append(lambda: self.on_change())
        self._start_review()

    def open_replay(self, deal_index: int, action_index: int = 0) -> None:
        replay = ReplayPresenter(
            self._game, self._get_settings(), self._seat, (deal_index, action_index), self.review_queue
        )
        self._emit_output(OpenScreen(replay))
        self.on_change()

    def _select_seat(self, seat: int) -> None:
        self._seat = seat
        self._start_review()

    def _start_review(self) -> None:
        if not (self._standings or self._standings_slot.is_busy):
            task = Task(compute_standings, (self._game.record,))
            self._standings_slot.start_task(task, self._standings.extend)
        self.review_queue.start_review([self._seat])

    def _request_export(self) -> None:
        request_export(self._emit_output, self._game, "euchre.egn", self.review_queue.verdicts)

    def _build_display(self) -> ReviewDisplay:
        side = get_side(self._seat)
        score = self._hand_end_states[-1].score
        us_text = self._narrator.format_side(side)
        progress = self.review_queue.get_progress([self._seat])
        mistakes = self._build_mistake_rows()
        return ReviewDisplay(
            appearance=self._appearance,
            export=self._bind_control(Control("export", "Export…"), self._request_export),
            remarks=self._game.remarks_summary,
            seat=self._bind_choice("seat", "Player", self._game.seat_labels, self._seat, self._select_seat),
            us_text=us_text,
            score_text=f"{score[side]} – {score[1 - side]}",
            them_text=self._narrator.format_side(1 - side),
            chart_heading="The lead" if self._game.record.rules.is_open_ended else "Winning chances",
            chart=build_standings_chart(self._standings, side, us_text) if self._standings else None,
            status_text=self._format_status(progress, len(mistakes)),
            progress=progress,
            toggle=None if progress.is_complete else self._build_toggle(),
            mistakes=mistakes,
            hands=self._build_hand_rows(side),
            marked_moves=self._build_marked_rows(),
        )

    def _build_toggle(self) -> Control:
        if self.review_queue.is_busy:
            cancel = Control("toggle", "Cancel", style="link")
            return self._bind_control(cancel, self.review_queue.cancel_review)
        return self._bind_control(Control("toggle", "Go on", style="link"), self._start_review)

    def _build_mistake_rows(self) -> tuple[MistakeRow, ...]:
        mistakes = [verdict for verdict in self.review_queue.list_verdicts([self._seat]) if verdict.loss]
        rows = []
        for verdict in sorted(mistakes, key=lambda verdict: -verdict.loss):
            rows.append(build_mistake_row(verdict))
            self._bind_control(rows[-1].control, partial(self.open_replay, *verdict.decision.record_index))
        return tuple(rows)

    def _build_hand_rows(self, side: int) -> tuple[HandRow, ...]:
        rows = []
        for deal_index, end_state in enumerate(self._hand_end_states):
            rows.append(build_hand_row(deal_index, end_state, self._narrator, side))
            self._bind_control(rows[-1].control, partial(self.open_replay, deal_index))
        return tuple(rows)

    def _build_marked_rows(self) -> tuple[MarkedRow, ...]:
        rows: list[MarkedRow] = []
        for record_index, comments in sorted(self._game.notes.items()):
            decision = self.review_queue.decisions.get(record_index)
            for mark, text in map(split_mark, comments):
                if decision and mark:
                    rows.append(build_marked_row(len(rows), decision, mark, text))
                    self._bind_control(rows[-1].control, partial(self.open_replay, *record_index))
        return tuple(rows)

    def _format_status(self, progress: ReviewProgress, mistake_count: int) -> str:
        if not progress.is_complete:
            state = "Reviewing" if self.review_queue.is_busy else "Stopped"
            return f"{state}: {progress.evaluated_count} of {progress.total_count} decisions."
        subject = "You" if self._seat == self._game.seat else self._game.names[self._seat]
        mistakes = format_count(mistake_count, "mistake") if mistake_count else "no clear mistake"
        summary = f"{subject} made {mistakes} in {format_count(progress.total_count, 'decision')}."
        omitted_count = len(self.review_queue.list_unforced_decisions([self._seat])) - progress.total_count
        if omitted_count:
            summary += f" The file omits cards that {omitted_count} more depended on."
        return summary
