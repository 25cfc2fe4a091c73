"""Ask about a hand: the player enters cards and a situation, and the coach advises on the call."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from engine.board import HAND_SIZE
from engine.cards import Card
from engine.coach.advice import Advice, compute_advice, load_search
from engine.coach.formatting import format_move
from engine.coach.questions import create_calling_view
from engine.rules import STANDARD
from engine.view import View
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.analysis.explanations import build_explanation, format_outlook
from euchre_qt.presenter.screens.outputs import RunTask
from euchre_qt.presenter.screens.presenter import BasePresenter, Choice, TaskSlot
from euchre_qt.presenter.text.formatting import COACH_STOPPED
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.cues import Announce
from euchre_qt.presenter.view_models.display import Explanation
from euchre_qt.storage.settings import Settings
from euchre_qt.tasks.runner import Task

_SEAT_LABELS = {0: "First", 1: "Second", 2: "Third", 3: "Dealer"}
_ROUND_LABELS_BY_PASS_COUNT = {0: "One", 4: "Two"}
_SCORE_LABELS = {score: str(score) for score in range(STANDARD.target or 0)}
_PASS_COUNT_TEXTS = ("Nobody has", "One player has", "Two players have", "Three players have")


class CardRole(StrEnum):
    """What a card has been selected as. The value is the label shown on it."""

    NONE = ""
    HAND = "Yours"
    UPCARD = "Up"


@dataclass(frozen=True)
class SelectableCard:
    card: Card
    role: CardRole
    control: Control


@dataclass(frozen=True)
class SituationRow:
    label: str
    choice: Choice
    is_numeric: bool


@dataclass(frozen=True)
class AdvicePanel:
    title: str
    outlook: str = ""
    explanation: Explanation | None = None
    is_thinking: bool = False


@dataclass(frozen=True)
class PositionEditorDisplay:
    title: str
    deck: DeckStyle
    reset: Control
    prompt: str
    cards: tuple[SelectableCard, ...]  # grouped by suit
    situation: tuple[SituationRow, ...]
    passes_text: str
    advice: AdvicePanel


_EMPTY_PANEL = AdvicePanel("The coach’s advice will show here, for the standard rules.")


class PositionEditorPresenter(BasePresenter[PositionEditorDisplay]):
    screen_name = "position_editor"

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._deck = settings.deck
        self._cards: list[Card] = []
        self._upcard: Card | None = None
        self._values = {"seat": 0, "round": 0, "us": 0, "them": 0}  # by choice id
        self._advice_panel = _EMPTY_PANEL
        self._task_slot = TaskSlot(self._emit_output)
        self._emit_output(RunTask(Task(load_search)))

    def _toggle_card(self, card: Card) -> None:
        if card in self._cards:
            self._cards.remove(card)
        elif card == self._upcard:
            self._upcard = None
        elif len(self._cards) < HAND_SIZE:
            self._cards.append(card)
        else:
            self._upcard = card
        self._request_advice()

    def _set_value(self, id: str, value: int) -> None:
        self._values[id] = value
        self._request_advice()

    def _reset_position(self) -> None:
        self._cards = []
        self._upcard = None
        self._values = dict.fromkeys(self._values, 0)
        self._request_advice()

    def _request_advice(self) -> None:
        if len(self._cards) < HAND_SIZE or self._upcard is None:
            self._task_slot.cancel_task()
            self._advice_panel = _EMPTY_PANEL
            return
        values = self._values
        pass_count = values["round"] + values["seat"]
        view = create_calling_view(self._cards, self._upcard, pass_count, (values["us"], values["them"]))
        self._advice_panel = AdvicePanel("The coach is thinking…", is_thinking=True)
        self._task_slot.start_task(
            Task(compute_advice, (view,)), partial(self._receive_advice, view), self._handle_failure
        )

    def _receive_advice(self, view: View, advice: Advice) -> None:
        move = format_move(advice.best_action, view.board)
        self._advice_panel = AdvicePanel(move, format_outlook(advice), build_explanation(advice, view.board))
        self._emit_output(Announce(f"{move}. {advice.explanation}"))

    def _handle_failure(self) -> None:
        self._advice_panel = AdvicePanel(COACH_STOPPED)

    def _build_display(self) -> PositionEditorDisplay:
        return PositionEditorDisplay(
            title="Ask about a hand",
            deck=self._deck,
            reset=self._bind_control(Control("reset", "Start again"), self._reset_position),
            prompt=self._format_prompt(),
            cards=tuple(map(self._build_card, STANDARD.cards)),
            situation=self._build_situation_rows(),
            passes_text=self._format_passes(),
            advice=self._advice_panel,
        )

    def _build_card(self, card: Card) -> SelectableCard:
        role = CardRole.HAND if card in self._cards else CardRole.NONE
        control = self._bind_control(
            Control(f"card/{card}", card.label, style="card"), partial(self._toggle_card, card)
        )
        return SelectableCard(card, CardRole.UPCARD if card == self._upcard else role, control)

    def _build_situation_rows(self) -> tuple[SituationRow, ...]:
        def build_row(id: str, label: str, accessible_name: str, options: dict[int, str]) -> SituationRow:
            on_select = partial(self._set_value, id)
            choice = self._bind_choice(id, accessible_name, options, self._values[id], on_select)
            return SituationRow(label, choice, is_numeric=options is _SCORE_LABELS)

        return (
            build_row("seat", "Seat", "Your seat", _SEAT_LABELS),
            build_row("round", "Round", "Round of calling", _ROUND_LABELS_BY_PASS_COUNT),
            build_row("us", "Our score", "Our score", _SCORE_LABELS),
            build_row("them", "Their score", "Their score", _SCORE_LABELS),
        )

    def _format_prompt(self) -> str:
        if len(self._cards) < HAND_SIZE:
            return "Choose your five cards."
        return "Choose the upcard." if self._upcard is None else "Press a card again to put it back."

    def _format_passes(self) -> str:
        subject = _PASS_COUNT_TEXTS[self._values["seat"]]
        if self._values["round"]:
            return f"All four passed the upcard. {subject} passed since."
        return f"{subject} passed before you."
