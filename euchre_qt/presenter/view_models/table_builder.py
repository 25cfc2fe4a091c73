"""Builds a `TableViewModel` from a frame: sorted and marked cards, name plates, the score and the banner."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.board import SEATS, Board, Phase, get_side
from engine.cards import JOKER, Suit, get_effective_suit, get_strength, sort_for_display
from euchre_qt.presenter.text.formatting import (
    THROWN_IN,
    Narrator,
    format_count,
    format_trump,
    get_exclamation,
)
from euchre_qt.presenter.view_models.display import (
    Banner,
    CardViewModel,
    Contract,
    NamePlate,
    Pile,
    PileKind,
    Reminder,
    Scoreboard,
    TableViewModel,
)
from euchre_qt.presenter.view_models.frames import Face, Frame, PileKey
from euchre_qt.storage.settings import SortOrder

_CALLING_PHASES = (Phase.NAME_BLIND, Phase.CHOOSE_ALONE, Phase.ROUND_ONE, Phase.ROUND_TWO, Phase.THROWN_IN)
SIDE_COLOUR_NAMES = ("Gold", "Blue")  # by side
_SCORE_CARDS_TARGET = 10  # a 6 and a 4 have ten pips between them


class SeatedPlayer(NamedTuple):
    name: str
    portrait: str = ""
    status: str = ""
    absent: bool = False


@dataclass(frozen=True)
class Viewpoint:
    """The players at the table, and the viewer's seat."""

    players: Sequence[SeatedPlayer]  # by seat
    seat: int | None  # None for a spectator
    sort_order: SortOrder = SortOrder.TRUMP_RIGHT
    third_person: bool = False  # in a replay, nobody is "you"

    @property
    def narrator(self) -> Narrator:
        return Narrator([player.name for player in self.players], None if self.third_person else self.seat)

    @property
    def labels(self) -> tuple[str, str]:
        """The sides' labels. A spectator sees colours."""
        return SIDE_COLOUR_NAMES if self.seat is None else ("Us", "Them")

    @property
    def seats(self) -> list[int]:
        """The seats, indexed by position."""
        return [((self.seat or 0) + position) % len(SEATS) for position in SEATS]

    def get_position(self, seat: int) -> int:
        return (seat - (self.seat or 0)) % len(SEATS)

    def is_ours(self, seat_or_side: int) -> bool:
        return get_side(seat_or_side) == get_side(self.seat or 0)

    def order_ours_first(self, pair: tuple[int, int]) -> tuple[int, int]:
        return pair if self.is_ours(0) else (pair[1], pair[0])


def build_table_view_model(frame: Frame, viewpoint: Viewpoint, last_hand: str = "") -> TableViewModel:
    board = frame.board
    played_seats = [play.seat for play in board.trick] if board else []

    def get_play_order(key: PileKey) -> int:
        return (
            played_seats.index(key.seat)
            if key.kind is PileKind.TRICK and key.seat in played_seats
            else len(played_seats)
        )

    piles = tuple(_build_pile(frame, key, viewpoint) for key in sorted(frame.piles, key=get_play_order))
    plates = tuple(_build_name_plate(frame, seat, viewpoint) for seat in viewpoint.seats)
    if board is None:
        return TableViewModel(piles, plates, is_spectator=viewpoint.seat is None)
    awaited_seat = board.to_act if board.phase is Phase.PLAY and board.to_act != viewpoint.seat else None
    contract = _build_contract(board, viewpoint)
    upcard = _build_upcard_reminder(frame, board)
    last_hand_reminder = Reminder("Last hand", last_hand, None, f"Last hand: {last_hand}")
    return TableViewModel(
        piles,
        plates,
        calling=board.phase in _CALLING_PHASES,
        trick_size=len(SEATS) - len(board.sitting_out),
        next_card=None if awaited_seat is None else viewpoint.get_position(awaited_seat),
        scoreboard=_build_scoreboard(frame, board, viewpoint),
        contract=contract,
        upcard=upcard,
        last_hand=last_hand_reminder if last_hand and not (contract or upcard or board.is_over) else None,
        banner=_build_banner(board, viewpoint),
        is_spectator=viewpoint.seat is None,
        accessible_text=_describe_face_up_cards(piles, plates),
        turn_text=_format_turn_text(board, viewpoint),
    )


def _describe_face_up_cards(piles: Iterable[Pile], plates: Sequence[NamePlate]) -> str:
    sentences = []
    for pile in piles:
        for face in filter(None, (card.face for card in pile.cards)):
            if pile.kind is PileKind.UPCARD:
                sentences.append(f"The {face.label} is turned up.")
            elif pile.kind is PileKind.TRICK:
                sentences.append(f"{plates[pile.position].name} played the {face.label}.")
    return " ".join(sentences)


def _format_turn_text(board: Board, viewpoint: Viewpoint) -> str:
    if board.to_act is None:
        return ""
    if viewpoint.seat is None:
        return f"{viewpoint.players[board.to_act].name}’s turn"
    if viewpoint.seat in board.sitting_out and not viewpoint.third_person:
        return "Your partner plays alone"
    return ""


def _get_sort_trump(frame: Frame) -> Suit | None:
    """Return trump, or in round one the upcard's suit."""
    board = frame.board
    if board is None:
        return None
    is_offered = board.phase is Phase.ROUND_ONE and frame.upcard_known and board.upcard != JOKER
    return board.trump or (board.upcard.suit if is_offered else None)


def sort_hand(faces: Iterable[Face], trump: Suit | None, order: SortOrder) -> list[Face]:
    """Return `faces` sorted by `order`, with unknown cards first."""
    faces = list(faces)
    cards = list(sort_for_display(filter(None, faces), trump))
    if order is SortOrder.TRUMP_LEFT:
        cards.reverse()
    elif order is SortOrder.RANK:
        cards.sort(key=lambda card: get_strength(card, trump))
    return [*(face for face in faces if face is None), *cards]


def _build_pile(frame: Frame, key: PileKey, viewpoint: Viewpoint) -> Pile:
    trump = _get_sort_trump(frame)
    in_hand = key.kind is PileKind.HAND
    laid_down = in_hand and key.seat in frame.laid_down

    def build_card(face: Face) -> CardViewModel:
        dimmed = laid_down and (face is None or key.seat == viewpoint.seat)
        winning = key == (PileKind.TRICK, frame.trick_winner)
        if face is None or get_effective_suit(face, trump) == face.suit:
            return CardViewModel(face, dimmed, winning)
        is_trump = frame.board is not None and frame.board.trump is not None
        return CardViewModel(face, dimmed, winning, trump, "trump" if is_trump else "bower")

    faces = sort_hand(frame.piles[key], trump, viewpoint.sort_order) if in_hand else frame.piles[key]
    return Pile(key.kind, viewpoint.get_position(key.seat), tuple(map(build_card, faces)), laid_down)


def _build_name_plate(frame: Frame, seat: int, viewpoint: Viewpoint) -> NamePlate:
    board = frame.board
    player = viewpoint.players[seat]
    to_act = board is not None and board.to_act == seat
    tricks = board.tricks_by_seat[seat] if board else 0
    badges = _list_badges(board, seat) if board else ()
    details = (
        player.name,
        player.status,
        *badges,
        format_count(tricks, "trick"),
        "to play" if to_act else "",
    )
    return NamePlate(
        *player,
        ours=viewpoint.is_ours(seat),
        to_act=to_act,
        sits_out=seat in frame.laid_down,
        tricks=tricks,
        badges=badges,
        accessible_text=", ".join(filter(None, details)),
    )


def _list_badges(board: Board, seat: int) -> tuple[str, ...]:
    # Until the upcard is shown turned down, the fourth pass still belongs to round one.
    all_passed = board.phase is Phase.ROUND_ONE and board.upcard_turned_down and board.maker is None
    applies = {
        "dealer": seat == board.dealer,
        "pass": (all_passed or board.has_passed(seat)) and not board.plays and seat not in board.sitting_out,
        "swapped": seat == board.swapper and board.maker is None,
        "called": seat == board.maker,
        "alone": seat == board.lone_defender or (seat == board.maker and board.alone),
        "sits out": seat in board.sitting_out,
    }
    return tuple(badge for badge, is_shown in applies.items() if is_shown)


def _build_scoreboard(frame: Frame, board: Board, viewpoint: Viewpoint) -> Scoreboard:
    rules = board.rules
    labels = viewpoint.labels
    points = viewpoint.order_ours_first(frame.score)
    hand_number = frame.hands_scored if board.result else frame.hands_scored + 1
    if rules.deals is None:
        goal = f"Game to {rules.target}" if rules.target else f"Hand {hand_number}"
    else:
        goal = f"Hand {hand_number} of {rules.deals}" if hand_number <= rules.deals else "Deciding hand"
    accessible_text = f"Score: {labels[0].lower()} {points[0]}, {labels[1].lower()} {points[1]}. {goal}."
    return Scoreboard(labels, points, goal, rules.target == _SCORE_CARDS_TARGET, accessible_text)


def _build_contract(board: Board, viewpoint: Viewpoint) -> Contract | None:
    if board.trump is None:
        return None
    name = viewpoint.narrator.get_name(board.dealer if board.maker is None else board.maker)
    caller = f"called by {name}"
    labels = viewpoint.labels
    tricks = viewpoint.order_ours_first(board.tricks_by_side)
    tricks_text = f"Tricks: {labels[0].lower()} {tricks[0]}, {labels[1].lower()} {tricks[1]}."
    title = "None" if board.trump is Suit.NONE else board.trump.label.capitalize()
    return Contract(
        board.trump, title, caller, labels, tricks, f"{format_trump(board.trump)}, {caller}. {tricks_text}"
    )


def _build_upcard_reminder(frame: Frame, board: Board) -> Reminder | None:
    if not frame.upcard_known or board.phase in (Phase.ROUND_ONE, Phase.THROWN_IN):
        return None
    if not (board.upcard_taken or board.upcard_turned_down):
        return None
    heading = "Dealer picked up" if board.upcard_taken else "Turned down"
    return Reminder(heading, board.upcard.label, board.upcard, f"{heading}: the {board.upcard.label}")


def _build_banner(board: Board, viewpoint: Viewpoint) -> Banner | None:
    if board.phase is Phase.THROWN_IN:
        return Banner("No takers", THROWN_IN)
    if (result := board.result) is None:
        return None
    ours = viewpoint.is_ours(result.side)
    scorers = viewpoint.labels[0 if ours else 1].lower()
    title = get_exclamation(board) or f"{format_count(result.points, 'point')} to {scorers}"
    return Banner(title, viewpoint.narrator.describe_hand_result(board), ours, emphasized=result.points > 1)
