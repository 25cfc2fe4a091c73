"""A finished hand laid out face up: a row for each player, a column for each trick, and the kitty."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.actions import Discard, Play
from engine.board import HAND_SIZE, Board
from engine.coach.formatting import format_card_list
from engine.coach.review import Decision
from engine.egn.known import get_known_cards, get_known_hands, get_known_kitty, get_known_upcard
from engine.hand import Hand, apply_hand_action, deal_hand
from engine.record import Deal
from engine.rules import Rules
from euchre_qt.presenter.analysis.bot_moves import build_explain_button
from euchre_qt.presenter.view_models.display import FinishedHand, GridCard, GridRow, LabelledPile
from euchre_qt.presenter.view_models.line_comparison import list_played_cards
from euchre_qt.presenter.view_models.table_builder import Viewpoint


@lru_cache(maxsize=2)
def replay_deal(rules: Rules, deal: Deal) -> Hand:
    hand = deal_hand(rules, deal.dealer, deal.deck)
    for action in deal.actions:
        assert hand.board.to_act is not None
        hand, _ = apply_hand_action(hand, hand.board.to_act, action)
    return hand


def list_unplayed_piles(deal: Deal, hand: Hand) -> tuple[LabelledPile, ...]:
    """Return the cards that are in no hand and were never played."""
    piles = [LabelledPile("Kitty", tuple(get_known_kitty(deal, hand)))]
    if not hand.board.upcard_taken:
        piles.insert(0, LabelledPile("Upcard", (get_known_upcard(deal),)))
    if discards := [move for _, move in hand.hidden_moves if isinstance(move, Discard)]:
        piles.append(
            LabelledPile("Discard", tuple(card for move in discards for card in get_known_cards(deal, move)))
        )
    return tuple(piles)


def describe_piles(piles: Iterable[LabelledPile]) -> str:
    return ". ".join(f"{pile.label}: {format_card_list(pile.cards)}" for pile in piles)


def build_finished_hand(
    deal: Deal, hand: Hand, viewpoint: Viewpoint, bot_decisions: Sequence[Decision]
) -> FinishedHand:
    """Build the grid. Of `bot_decisions`, plays get a button on the card, and first calls on the name."""
    plays = {
        move.played_action.card: build_explain_button(move)
        for move in bot_decisions
        if isinstance(move.played_action, Play)
    }
    calls = {
        move.view.seat: build_explain_button(move)
        for move in reversed(bot_decisions)
        if not isinstance(move.played_action, Play)
    }
    board = hand.board
    held_cards = get_known_hands(deal, hand)
    rows = tuple(
        GridRow(
            viewpoint.players[seat].name,
            viewpoint.players[seat].portrait,
            _format_roles(board, seat),
            seat in board.sitting_out,
            (*list_played_cards(seat, board, deal.untraced, plays), *map(GridCard, held_cards[seat])),
            calls.get(seat),
        )
        for seat in viewpoint.seats
    )
    unplayed_piles = list_unplayed_piles(deal, hand)
    if board.upcard_taken:
        unplayed_piles = (LabelledPile("Upcard, picked up", (get_known_upcard(deal),)), *unplayed_piles)
    hands = [LabelledPile(row.name, tuple(card.face for card in row.cards)) for row in rows]
    headings = tuple(f"Trick {index + 1}" for index in range(HAND_SIZE))
    return FinishedHand(headings, rows, unplayed_piles, describe_piles([*hands, *unplayed_piles]))


def _format_roles(board: Board, seat: int) -> str:
    roles = {
        "dealt": seat == board.dealer,
        "called": seat == board.maker and not board.alone,
        "went alone": seat == board.maker and board.alone,
        "defended alone": seat == board.lone_defender,
        "sat out": seat in board.sitting_out,
    }
    return ", ".join(role for role, applies in roles.items() if applies)
