"""The view models of a review's chart and lists. Each row's control opens the replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.board import Phase
from engine.cards import Suit
from engine.coach.comments import AnnotationMark, classify_loss, format_better_move
from engine.coach.formatting import format_loss, format_loss_with_unit, format_move, format_move_phrase
from engine.coach.review import Decision, Standing, Verdict
from engine.game import Game
from euchre_qt.presenter.analysis.explanations import MarkLabel, build_mark_label, format_move_tokens
from euchre_qt.presenter.text.formatting import Narrator, get_exclamation
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.display import MoveToken

_PERCENT_TICKS = ((0.0, "0%"), (0.25, "25%"), (0.5, "50%"), (0.75, "75%"), (1.0, "100%"))


@dataclass(frozen=True)
class MistakeRow:
    control: Control
    hand_text: str
    phase_text: str
    played_tokens: tuple[MoveToken, ...]
    best_tokens: tuple[MoveToken, ...]
    loss_text: str
    description: str


@dataclass(frozen=True)
class MarkedRow:
    """A move that the file annotates with a mark."""

    control: Control
    move_text: str
    mark: MarkLabel
    comment: str


@dataclass(frozen=True)
class HandRow:
    control: Control
    number_text: str
    trump: Suit | None
    outcome: str
    maker_text: str
    score_text: str
    scoring_side: Literal["us", "them"] | None


@dataclass(frozen=True)
class StandingPoint:
    value: float
    label: str
    detail: str
    control_id: str  # of the hand that led to this standing


@dataclass(frozen=True)
class StandingsChart:
    """One side's win probability after each hand, or its lead in points if the game has no target."""

    accessible_text: str
    points: tuple[StandingPoint, ...]
    ticks: tuple[tuple[float, str], ...]
    reference_value: float


def _format_hand_id(deal_index: int) -> str:
    return f"hand/{deal_index}"


def build_mistake_row(verdict: Verdict) -> MistakeRow:
    decision, advice = verdict
    board = decision.view.board
    hand_text = f"Hand {decision.deal_index + 1}"
    description = f"{format_better_move(verdict)}. {advice.explanation}"
    label = (
        f"{hand_text}: {format_move(decision.played_action, board)} cost "
        f"{format_loss_with_unit(verdict.loss, advice.in_points)}. {description}"
    )
    return MistakeRow(
        Control(f"mistake/{decision.deal_index}/{decision.action_index}", label),
        hand_text,
        f"Trick {len(board.tricks) + 1}" if board.phase is Phase.PLAY else "Before play",
        format_move_tokens(decision.played_action, board),
        format_move_tokens(advice.best_action, board),
        f"{classify_loss(verdict.loss, advice.in_points)}  −{format_loss(verdict.loss, advice.in_points)}",
        description,
    )


def build_marked_row(row_index: int, decision: Decision, mark: AnnotationMark, comment: str) -> MarkedRow:
    view = decision.view
    phrase = format_move_phrase(decision.played_action, view.board)
    move_text = f"Hand {decision.deal_index + 1}, {decision.names[view.seat]}: {phrase}"
    control = Control(f"marked/{row_index}", f"{move_text}. {mark.label}. {comment}")
    return MarkedRow(control, move_text, build_mark_label(mark), comment)


def build_hand_row(deal_index: int, end_state: Game, narrator: Narrator, side: int) -> HandRow:
    assert end_state.hand
    board = end_state.hand.board
    subject = f"Hand {deal_index + 1}"
    score_text = f"{end_state.score[side]}–{end_state.score[1 - side]}"
    outcome = "Thrown in" if board.is_over else "Unfinished"
    maker_text = ""
    scoring_side: Literal["us", "them"] | None = None
    if result := board.result:
        maker = narrator.get_name(result.maker)
        subject += f", called by {maker}"
        outcome = (get_exclamation(board) or "Made").rstrip("!")
        maker_text = f"Called by {maker}"
        scoring_side = "us" if result.side == side else "them"
    control = Control(_format_hand_id(deal_index), f"{subject}. {outcome}. {score_text}")
    return HandRow(control, str(deal_index + 1), board.trump, outcome, maker_text, score_text, scoring_side)


def _build_standing_point(hand_count: int, standing: Standing, side: int) -> StandingPoint:
    own_score = standing.score[side]
    opponent_score = standing.score[1 - side]
    prefix = f"After hand {hand_count}" if hand_count else "At the start"
    detail = f"{prefix}: {own_score}–{opponent_score}"
    value: float = own_score - opponent_score
    if standing.win_probability is not None:
        value = 1 - standing.win_probability if side else standing.win_probability
        detail += f", {value:.0%} against {1 - value:.0%}"
    return StandingPoint(value, str(hand_count or "Start"), detail, _format_hand_id(max(hand_count - 1, 0)))


def build_standings_chart(standings: Sequence[Standing], side: int, team_name: str) -> StandingsChart:
    points = tuple(_build_standing_point(index, standing, side) for index, standing in enumerate(standings))
    accessible_text = f"{team_name}. " + ". ".join(point.detail for point in points)
    if standings[0].win_probability is not None:
        return StandingsChart(accessible_text, points, _PERCENT_TICKS, 0.5)
    max_lead = max(2, *(round(abs(point.value)) for point in points))
    ticks = tuple((float(lead), f"{lead:+}" if lead else "0") for lead in (-max_lead, 0, max_lead))
    return StandingsChart(accessible_text, points, ticks, 0)
