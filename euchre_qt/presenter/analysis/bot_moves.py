"""The dialog in which the coach explains a bot's move in a finished hand, from that bot's seat."""

from functools import lru_cache

from engine.actions import CardAction
from engine.cards import sort_for_display
from engine.coach.advice import Advice
from engine.coach.formatting import format_move_phrase
from engine.coach.review import Decision, Verdict, list_decisions
from engine.record import Record
from euchre_qt.presenter.analysis.explanations import build_explanation, format_judgement
from euchre_qt.presenter.text.formatting import Narrator, format_perspective_prefix
from euchre_qt.presenter.view_models.controls import (
    CANCEL,
    AdviceRequest,
    Control,
    HandSubject,
    MoveSubject,
    ShowDialog,
)
from euchre_qt.presenter.view_models.display import Dialog, LabelledPile


@lru_cache(maxsize=2)
def list_bot_decisions(record: Record, deal_index: int) -> tuple[Decision, ...]:
    return tuple(
        decision
        for decision in list_decisions(record, include_forced=True)
        if decision.deal_index == deal_index and record.players[decision.view.seat].bot
    )


def _format_title(decision: Decision) -> str:
    view = decision.view
    return (
        f"Why did {Narrator(decision.names).get_name(view.seat)} "
        f"{format_move_phrase(decision.played_action, view.board)}?"
    )


def build_explain_button(decision: Decision) -> Control:
    subject = MoveSubject(*decision.record_index)
    return Control(
        f"why/{decision.action_index}",
        "Why?",
        (ShowDialog(subject),),
        accessible_text=_format_title(decision),
    )


def _find_decision(record: Record, subject: MoveSubject) -> tuple[tuple[Decision, ...], int | None]:
    moves = list_bot_decisions(record, subject.deal_index)
    action_indices = [decision.action_index for decision in moves]
    return moves, action_indices.index(
        subject.action_index
    ) if subject.action_index in action_indices else None


def build_advice_request(record: Record, subject: MoveSubject) -> AdviceRequest | None:
    moves, index = _find_decision(record, subject)
    return (
        None
        if index is None
        else AdviceRequest(moves[index].view, moves[index].names, moves[index].played_action)
    )


def _list_visible_piles(decision: Decision) -> tuple[LabelledPile, ...]:
    view = decision.view
    board = decision.view.board
    hand_pile = LabelledPile(f"{decision.names[view.seat]} held", sort_for_display(view.cards, board.trump))
    if board.trick:
        return hand_pile, LabelledPile("The trick so far", tuple(card for _, card in board.trick))
    if isinstance(decision.played_action, CardAction):
        return (hand_pile,)
    return hand_pile, LabelledPile("Turned down" if board.upcard_turned_down else "Upcard", (board.upcard,))


def build_bot_move_dialog(
    record: Record, subject: MoveSubject, advice: Advice | None, done_button: Control
) -> Dialog | None:
    """Build the dialog for `subject`. `advice` is None until the coach has finished."""
    moves, index = _find_decision(record, subject)
    if index is None:
        return None  # another game has begun
    decision = moves[index]

    def build_step_button(id: str, label: str, target_index: int) -> Control:
        if not 0 <= target_index < len(moves):
            return Control(id, label, enabled=False)
        return Control(id, label, (ShowDialog(MoveSubject(*moves[target_index].record_index)),))

    name = decision.names[decision.view.seat]
    board = decision.view.board
    text = "The coach is thinking…"
    if advice:
        text = f"{format_judgement(Verdict(decision, advice))} {format_perspective_prefix(name)}".strip()
    back_button = Control("whole-hand", "Whole hand", (ShowDialog(HandSubject(subject.deal_index)),))
    return Dialog(
        "why",
        _format_title(decision),
        text=text,
        piles=_list_visible_piles(decision),
        explanation=build_explanation(advice, board, decision.played_action) if advice else None,
        buttons=(
            build_step_button("earlier", "‹  Earlier", index - 1),
            build_step_button("later", "Later  ›", index + 1),
            back_button,
            done_button,
        ),
        cancel=CANCEL,
    )
