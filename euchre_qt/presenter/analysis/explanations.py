"""Builds the view model of the coach's advice: the reason, the evaluated moves, and an outcome table."""

from dataclasses import dataclass

from engine.actions import Action, Call, DefendAlone, Discard, Give, NameTrump, Pass, Play, Swap
from engine.board import Board, Phase
from engine.cards import JOKER, Card, Suit
from engine.coach.advice import Advice
from engine.coach.comments import AnnotationMark, format_better_move
from engine.coach.formatting import format_loss, format_loss_with_unit, format_move
from engine.coach.outcomes import format_outcome
from engine.coach.reasons import Reason
from engine.coach.review import Verdict
from euchre_qt.presenter.view_models.controls import Control, OpenHelpTopic
from euchre_qt.presenter.view_models.display import (
    EvaluatedMove,
    Explanation,
    MoveToken,
    OutcomeRow,
    OutcomeTable,
)
from net.protocol.requests import Act

_MIN_ROW_PROBABILITY = 0.01


@dataclass(frozen=True)
class MarkLabel:
    text: str
    is_bad: bool


def build_mark_label(mark: AnnotationMark) -> MarkLabel:
    return MarkLabel(f"{mark}  {mark.label}", mark.is_bad)


def _format_card_token(card: Card) -> MoveToken:
    return MoveToken("Joker") if card == JOKER else MoveToken(card.rank.replace("T", "10"), card.suit)


def format_move_tokens(action: Action, board: Board) -> tuple[MoveToken, ...]:
    """Return the shortest form of `action`."""
    match action:
        case Play(card) | Discard(card) | Give(card):
            return (_format_card_token(card),)
        case Swap(cards):
            return tuple(map(_format_card_token, cards))
        case Call(suit, alone):
            called = MoveToken("No trump") if suit is Suit.NONE else MoveToken(suit=suit)
            return (called, MoveToken(" alone")) if alone else (called,)
        case NameTrump(suit):
            return (MoveToken(suit=suit),)
        case DefendAlone():
            return (MoveToken("Alone"),)
        case Pass():
            return (MoveToken("Together" if board.phase is Phase.DEFEND else "Pass"),)


def _build_evaluated_moves(
    advice: Advice, board: Board, played: Action | None, turn_number: int | None
) -> tuple[EvaluatedMove, ...]:
    """Return every option in `advice`, best first, each with its loss."""
    # A farmer's hand may have ten possible swaps. Only the best is listed.
    other_swaps = [option.action for option in advice.options if isinstance(option.action, Swap)][1:]
    moves = []
    for option in advice.options:
        action = option.action
        if action in other_swaps and action != played:
            continue
        if option.loss:
            caption = f"−{format_loss(option.loss, advice.in_points)}"
        elif option.unconfirmed_loss:
            caption = f"−{format_loss(option.unconfirmed_loss, advice.in_points)}?"
        else:
            caption = "best" if action == advice.best_action else "close"
        accessible_text = f"{format_move(action, board)}: {caption}"
        button = None
        if turn_number is not None:
            commands = (Act(turn_number, action),)
            button = Control(
                f"{turn_number}/hinted/{action}",
                "",
                commands,
                accessible_text=accessible_text,
                action=str(action),
            )
        moves.append(
            EvaluatedMove(
                format_move_tokens(action, board),
                caption,
                accessible_text,
                is_best=action == advice.best_action,
                was_played=action == played,
                is_mistake=bool(option.loss),
                button=button,
            )
        )
    return tuple(moves)


def _build_outcome_table(reason: Reason, board: Board, in_points: bool) -> OutcomeTable | None:
    if reason.alternative is None:
        return None
    moves = (reason.move, reason.alternative)
    outcomes = {
        outcome
        for move in moves
        for outcome, probability in move.outcomes.items()
        if probability >= _MIN_ROW_PROBABILITY
    }
    rows = [
        OutcomeRow(format_outcome(outcome), tuple(f"{move.outcomes.get(outcome, 0):.0%}" for move in moves))
        for outcome in sorted(outcomes, reverse=True)
    ]
    values = tuple(f"{move.value:+.2f}" if in_points else f"{move.value:.1%}" for move in moves)
    rows.append(OutcomeRow("Points on average" if in_points else "You win the game", values, is_total=True))
    descriptions = [
        f"{format_move(move.action, board)}: {', '.join(f'{row.label}, {row.cells[index]}' for row in rows)}."
        for index, move in enumerate(moves)
    ]
    return OutcomeTable(
        tuple(format_move_tokens(move.action, board) for move in moves), tuple(rows), " ".join(descriptions)
    )


def build_explanation(
    advice: Advice, board: Board, played: Action | None = None, turn_number: int | None = None
) -> Explanation:
    """Explain `played` if it was sound, or else the best move. `turn_number` adds buttons to moves."""
    reason = advice.reason
    link = None
    if played and advice.played_reason:
        reason = advice.played_reason
    if reason.idea:
        accessible_text = f"Read about {reason.idea.lower()}"
        link = Control(
            "idea",
            "More on this idea  ›",
            (OpenHelpTopic(reason.idea),),
            "link",
            accessible_text=accessible_text,
        )
    moves = _build_evaluated_moves(advice, board, played, turn_number)
    return Explanation(reason.text, moves, _build_outcome_table(reason, board, advice.in_points), link)


def format_outlook(advice: Advice) -> str:
    return f"{advice.value:+.1f} points" if advice.in_points else f"{advice.value:.0%} to win"


def format_judgement(verdict: Verdict) -> str:
    """Return the coach's assessment of a move, which precedes its explanation."""
    decision, advice = verdict
    if len(decision.view.legal_actions) == 1:
        return "There was no choice."
    if verdict.loss:
        return (
            f"It was a mistake, and cost {format_loss_with_unit(verdict.loss, advice.in_points)}. "
            f"{format_better_move(verdict)}."
        )
    if advice.played_reason is None:
        return f"It was probably not the best. {format_better_move(verdict)}."
    return (
        "The coach agrees."
        if decision.played_action == advice.best_action
        else "It was about as good as any."
    )
