"""Lines of play for one hand, laid out for comparing two side by side."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import takewhile

from engine.actions import CardAction, Play
from engine.board import SEATS, Board, find_winning_play
from engine.cards import Card
from engine.coach.formatting import format_card_list, format_move_phrase
from engine.egn.known import get_known_cards
from engine.events import Called, DefenceChosen, Swapped
from engine.record import Record, compute_final_board, get_net_points, iter_record_steps
from euchre_qt.presenter.text.formatting import Narrator
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.display import GridCard

TRICK_GRID_LEGEND = "Each column is a trick. A dot marks the card that was led, and a ring the one that won."
SAT_OUT_TEXT = "sat out"  # for a row with no cards


@dataclass(frozen=True)
class TrickGrid:
    """A row for each player, and a column for each finished trick."""

    names: tuple[str, ...]  # clockwise from the viewer
    rows: tuple[tuple[GridCard, ...], ...]
    diverging_card: Card | None  # the first card at which two lines differ
    accessible_text: str


@dataclass(frozen=True)
class PlayLine:
    heading: str
    points: int  # for the viewer's side
    calling: str
    tricks: TrickGrid


@dataclass(frozen=True)
class LineComparison:
    lines: tuple[PlayLine, ...]
    divergence_text: str  # describes the first difference


def list_played_cards(
    seat: int, board: Board, unknown_cards: Collection[Card], buttons: Mapping[Card, Control]
) -> tuple[GridCard, ...]:
    """Return the card that `seat` played in each finished trick."""
    return tuple(
        GridCard(
            None if play.card in unknown_cards else play.card,
            led=play == trick[0],
            won=play == find_winning_play(trick, board.trump),
            button=buttons.get(play.card),
        )
        for trick in board.tricks
        for play in trick
        if play.seat == seat
    )


def build_trick_grid(
    board: Board,
    narrator: Narrator,
    seat: int,
    diverging_card: Card | None = None,
    unknown_cards: Collection[Card] = (),
) -> TrickGrid:
    seats = [(seat + offset) % len(SEATS) for offset in SEATS]
    rows = tuple(list_played_cards(row_seat, board, unknown_cards, {}) for row_seat in seats)
    names = tuple(
        "You" if row_seat == narrator.viewer_seat else narrator.names[row_seat] for row_seat in seats
    )
    descriptions = (
        f"{name}: {format_card_list(card.face for card in row)}."
        for name, row in zip(names, rows, strict=True)
        if row
    )
    return TrickGrid(names, rows, diverging_card, " ".join(descriptions))


def describe_calling(record: Record, narrator: Narrator) -> str:
    """Describe the calling so far in the last hand of `record`."""
    steps = [step for step in iter_record_steps(record) if step.deal_index == len(record.deals) - 1]
    assert steps[-1].after.hand
    board = steps[-1].after.hand.board
    dealer = narrator.format_sentence(board.dealer, "You dealt", "{} dealt")
    verb = "was turned down" if board.upcard_turned_down else "was turned up"
    sentences = [f"{dealer}, and the {board.upcard.label} {verb}."]
    for event in (event for step in steps for event in step.events):
        match event:
            case Called(seat, suit, alone):
                call = f"{suit.label}, alone" if alone else suit.label
                sentences.append(
                    narrator.format_sentence(seat, f"You called {call}.", f"{{}} called {call}.")
                )
            case Swapped(seat):
                sentences.append(
                    narrator.format_sentence(seat, "You swapped three cards.", "{} swapped three cards.")
                )
            case DefenceChosen(seat, alone=True):
                sentences.append(narrator.format_sentence(seat, "You defended alone.", "{} defended alone."))
    return " ".join(sentences)


def compare_lines(records: Mapping[str, Record], seat: int) -> LineComparison:
    """Compare two `records`, keyed by heading, of one finished hand each."""
    first, second = (record.deals[0].actions for record in records.values())
    common_count = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))
    lines = []
    choices = []
    for heading, record in records.items():
        (deal,) = record.deals
        narrator = Narrator([player.name for player in record.players])
        end_board = compute_final_board(record.rules, deal)
        diverging_card = None
        if common_count < len(deal.actions):
            action = deal.actions[common_count]
            board = compute_final_board(record.rules, record.truncate_to(0, common_count).deals[0])
            assert board.to_act is not None
            is_known = not isinstance(action, CardAction) or None not in get_known_cards(deal, action)
            move = format_move_phrase(action, board) if is_known else "give up a card that the file omits"
            choices.append(
                narrator.format_sentence(board.to_act, f"you chose to {move}", f"{{}} chose to {move}")
            )
            diverging_card = action.card if isinstance(action, Play) else None
        grid = build_trick_grid(end_board, narrator, seat, diverging_card, deal.untraced)
        lines.append(
            PlayLine(heading, get_net_points(end_board, seat), describe_calling(record, narrator), grid)
        )
    divergence_text = (
        "The first difference: on the left {}, and on the right {}.".format(*choices)
        if choices
        else "Every move was the same."
    )
    return LineComparison(tuple(lines), divergence_text)
