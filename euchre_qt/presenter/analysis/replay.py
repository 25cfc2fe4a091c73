"""The replay: steps through a game from any seat, with the coach's verdict on each decision."""

from dataclasses import dataclass, replace
from functools import partial

from engine.coach.comments import split_mark
from engine.coach.review import Decision
from engine.record import Deal
from euchre_qt.presenter.analysis.explanations import MarkLabel, build_mark_label
from euchre_qt.presenter.analysis.finished_hand import list_unplayed_piles
from euchre_qt.presenter.analysis.opened_game import OpenedGame
from euchre_qt.presenter.analysis.replay_positions import (
    DecisionNote,
    ReplayPosition,
    build_decision_note,
    build_replay_view_model,
    describe_position,
    list_replay_positions,
)
from euchre_qt.presenter.analysis.retry_config import create_retry_config
from euchre_qt.presenter.analysis.review_queue import ReviewQueue
from euchre_qt.presenter.screens.outputs import AskConfirmation, ShowMessage, StartSession
from euchre_qt.presenter.screens.presenter import BasePresenter, Choice
from euchre_qt.presenter.text.formatting import COACH_STOPPED, Narrator
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.cues import Announce
from euchre_qt.presenter.view_models.display import Appearance, LabelledPile, TablePage
from euchre_qt.storage.settings import Settings

_ANIMATION_SECONDS = 0.28
_UNKNOWN_CARDS_TEXT = (
    "The file does not say where every card lay. The rest will be filled in to fit the play."
)


@dataclass(frozen=True)
class FileComment:
    heading: str
    mark: MarkLabel | None
    text: str


@dataclass(frozen=True)
class Commentary:
    narration: str
    note: DecisionNote | None
    file_comments: tuple[FileComment, ...]
    thinking_text: str  # empty unless a verdict is being computed


@dataclass(frozen=True)
class ReplayDisplay:
    title: str
    table: TablePage
    appearance: Appearance
    hand_text: str
    previous_hand: Control
    next_hand: Control
    seat: Choice
    commentary: Commentary
    piles: tuple[LabelledPile, ...]
    step_buttons: tuple[Control, ...]
    retry: Control


def _build_file_comment(comment: str) -> FileComment:
    mark, text = split_mark(comment)
    return FileComment("In the file", build_mark_label(mark) if mark else None, text)


class ReplayPresenter(BasePresenter[ReplayDisplay]):
    """Opens at `record_index`, a deal index and an action index. `review_queue` is that of an open review."""

    screen_name = "replay"

    def __init__(
        self,
        game: OpenedGame,
        settings: Settings,
        seat: int,
        record_index: tuple[int, int],
        review_queue: ReviewQueue | None = None,
    ) -> None:
        super().__init__()
        self._game = game
        self._settings = settings
        self._seat = seat
        self._narrator = Narrator(game.names)
        self._steps = list_replay_positions(game.record)
        self._step_index = 0
        self._is_animated = False
        report_failure = partial(self._emit_output, ShowMessage("This move was not judged", COACH_STOPPED))
        self._review_queue = review_queue or ReviewQueue(game.record, self._emit_output, report_failure)
        self._review_queue.listeners.append(self._handle_queue_change)
        self._move_to_step(self._find_step_index(record_index), animate=False)

    @property
    def current_step(self) -> ReplayPosition:
        return self._steps[self._step_index]

    @property
    def _deal(self) -> Deal:
        return self._game.record.deals[self.current_step.deal_index]

    @property
    def _next_decision(self) -> Decision | None:
        step = self.current_step
        return self._review_queue.decisions.get(step.record_index) if step.trick_winner is None else None

    def close_screen(self) -> None:
        self._review_queue.listeners.remove(self._handle_queue_change)

    def _handle_queue_change(self) -> None:
        self.on_change()

    def _find_step_index(self, record_index: tuple[int, int]) -> int:
        """Return the index of the last step at or before `record_index`."""
        return max(index for index, step in enumerate(self._steps) if step.record_index <= record_index)

    def _move_to_step(self, step_index: int, animate: bool = True) -> None:
        is_same_deal = self._steps[step_index].deal_index == self.current_step.deal_index
        self._is_animated = animate and is_same_deal and self._settings.is_animated
        self._step_index = step_index
        self._emit_output(Announce(describe_position(self.current_step, self._deal, self._narrator)))
        if (decision := self._next_decision) and decision.is_known:
            self._review_queue.prioritize_decision(decision)

    def _set_seat(self, seat: int) -> None:
        self._seat = seat
        self._move_to_step(self._step_index, animate=False)

    def _confirm_retry(self) -> None:
        if self._deal.unknown:
            self._emit_output(
                AskConfirmation("Some cards are unknown", _UNKNOWN_CARDS_TEXT, "Play", self._start_retry)
            )
        else:
            self._start_retry()

    def _start_retry(self) -> None:
        config = create_retry_config(self._game.record, *self.current_step.record_index, self._seat)
        self._emit_output(StartSession(config))

    def _build_display(self) -> ReplayDisplay:
        step = self.current_step
        record = self._game.record
        settings = self._settings
        view_model = build_replay_view_model(step, record, self._seat, settings.sort_order)
        is_hand_over = self._steps[self._find_step_index(step.record_index)].hand.board.is_over
        retry = Control("retry", "Play it from here", enabled=not is_hand_over)
        return ReplayDisplay(
            title="Replay",
            table=TablePage(view_model, _ANIMATION_SECONDS if self._is_animated else 0),
            appearance=Appearance(settings.deck, settings.felt),
            hand_text=f"Hand {step.deal_index + 1} of {len(record.deals)}",
            previous_hand=self._build_jump_button(
                Control("previous-hand", "Earlier hand", icon="previous", key="Page Up"), step.deal_index - 1
            ),
            next_hand=self._build_jump_button(
                Control("next-hand", "Later hand", icon="next", key="Page Down"), step.deal_index + 1
            ),
            seat=self._bind_choice("seat", "Seat", self._game.seat_labels, self._seat, self._set_seat),
            commentary=self._build_commentary(),
            piles=list_unplayed_piles(self._deal, step.hand),
            step_buttons=self._build_step_buttons(),
            retry=self._bind_control(retry, self._confirm_retry),
        )

    def _build_step_buttons(self) -> tuple[Control, ...]:
        deal_index = self.current_step.deal_index
        first = Control("first", "Start of the hand", icon="first", key="Home")
        previous = Control("previous", "Step back", icon="previous", key="Left")
        following = Control("next", "Step on", style="primary", icon="next", key="Right")
        last = Control("last", "End of the hand", icon="last", key="End")
        return (
            self._build_jump_button(first, deal_index),
            self._build_step_button(previous, self._step_index - 1),
            self._build_step_button(following, self._step_index + 1),
            self._build_jump_button(last, deal_index, len(self._deal.actions)),
        )

    def _build_step_button(self, control: Control, step_index: int) -> Control:
        return self._bind_control(
            replace(control, enabled=0 <= step_index < len(self._steps)),
            lambda: self._move_to_step(step_index),
        )

    def _build_jump_button(self, control: Control, deal_index: int, action_index: int = 0) -> Control:
        return self._bind_control(
            replace(control, enabled=0 <= deal_index < len(self._game.record.deals)),
            lambda: self._move_to_step(self._find_step_index((deal_index, action_index)), animate=False),
        )

    def _build_commentary(self) -> Commentary:
        step = self.current_step
        decision = self._next_decision
        verdict = self._review_queue.verdicts.get(step.record_index)
        comments = self._game.notes.get(step.record_index, ()) if step.trick_winner is None else ()
        is_thinking = decision and decision.is_known and verdict is None and self._review_queue.is_busy
        return Commentary(
            describe_position(step, self._deal, self._narrator),
            build_decision_note(decision, verdict, self._game.seat) if decision else None,
            tuple(map(_build_file_comment, comments)),
            "The coach is thinking" if is_thinking else "",
        )
