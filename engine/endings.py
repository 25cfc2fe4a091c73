"""Detect hands with no remaining decision: one seat wins every trick, or the points are fixed."""

from collections import Counter

from engine.actions import Play
from engine.board import (
    HAND_SIZE,
    SEATS,
    Board,
    Outcome,
    Phase,
    determine_outcome,
    find_winning_play,
    get_side,
)
from engine.card_tracker import CardTracker
from engine.cards import Card, Suit, get_trick_rank
from engine.view import View


def is_settled(board: Board) -> bool:
    """Return whether the hand is in play and its remaining tricks cannot change the points."""
    return board.phase is Phase.PLAY and _find_fixed_outcome(board) is not None


def find_certain_outcome(board: Board) -> Outcome | None:
    """Return the outcome of a hand in play if public information determines it, or else None.

    Unlike `is_settled`, this counts the current trick once the other side can no longer win it.
    """
    if board.phase is not Phase.PLAY:
        return None
    outcome = _find_fixed_outcome(board)
    if outcome or not board.trick:
        return outcome
    winning_play = find_winning_play(board.trick, board.trump)
    public_tracker = CardTracker(View(winning_play.seat, board, cards=(), card_counts=()))
    return (
        None
        if public_tracker.find_threats(winning_play.card)
        else _find_fixed_outcome(board, get_side(winning_play.seat))
    )


def _find_fixed_outcome(board: Board, next_trick_side: int | None = None) -> Outcome | None:
    assert board.maker is not None
    trick_counts = list(board.tricks_by_side)
    maker_side = get_side(board.maker)
    if next_trick_side is not None:
        trick_counts[next_trick_side] += 1
    worst, best = (
        determine_outcome(board.rules, maker_tricks, board.alone, board.lone_defender is not None)
        for maker_tricks in (trick_counts[maker_side], HAND_SIZE - trick_counts[1 - maker_side])
    )
    return worst if worst is best else None


def find_claim_order(view: View) -> tuple[Card, ...] | None:
    """Return a card order that wins every remaining trick for the seat to play, against any deal.

    Return None if there is no such order, or if only one card remains, since that is played automatically.
    """
    board = view.board
    if board.phase is not Phase.PLAY or board.to_act != view.seat or len(view.cards) < 2:
        return None
    tracker = CardTracker(view)
    # Lead trumps first, to draw the other seats' trumps, and each suit in descending order.
    leads = sorted(view.cards, key=tracker.get_strength, reverse=True)
    if not board.trick:
        return tuple(leads) if _can_win_every_trick(tracker, leads) else None
    for first_card in reversed(leads):
        order = [first_card, *(card for card in leads if card != first_card)]
        if (
            Play(first_card) in view.legal_actions
            and tracker.can_beat_trick(first_card)
            and _can_win_every_trick(tracker, order)
        ):
            return tuple(order)
    return None


def _can_win_every_trick(tracker: CardTracker, order: list[Card]) -> bool:
    """Assume that each other seat, even partner, holds every possible card and plays its highest last."""
    board = tracker.board
    other_seats = [seat for seat in SEATS if seat != tracker.view.seat and seat not in board.sitting_out]
    follow_counts: Counter[tuple[int, Suit]] = Counter()
    trick = board.trick
    for card in order:
        led_suit = tracker.get_suit(trick[0].card if trick else card)
        pending_seats = [seat for seat in other_seats if all(seat != play.seat for play in trick)]
        for seat in pending_seats:
            for suit in (led_suit, tracker.trump):
                possible_cards = tracker.list_possible_cards(seat, suit)
                if len(possible_cards) > follow_counts[seat, suit] and _has_higher_card(
                    possible_cards, card, led_suit, tracker.trump
                ):
                    return False
            follow_counts[seat, led_suit] += 1
        trick = ()
    return True


def _has_higher_card(other_cards: list[Card], card: Card, led_suit: Suit, trump: Suit) -> bool:
    return any(
        get_trick_rank(other, led_suit, trump) > get_trick_rank(card, led_suit, trump)
        for other in other_cards
    )
