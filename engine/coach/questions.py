"""Build a calling decision from a manually entered hand."""

from collections.abc import Collection

from engine.board import HAND_SIZE, SEATS, Board, Phase
from engine.cards import Card
from engine.game import Score
from engine.rules import STANDARD
from engine.view import View


def create_calling_view(cards: Collection[Card], upcard: Card, passes: int, score: Score) -> View:
    """Return a standard-rules view. `passes` determines the position; `score` lists the user's side first."""
    phase = Phase.ROUND_ONE if passes < len(SEATS) else Phase.ROUND_TWO
    dealer = (-1 - passes) % len(SEATS)
    board = Board(STANDARD, dealer, upcard, phase, to_act=0, passes=passes)
    return View(seat=0, board=board, cards=tuple(sorted(cards)), card_counts=(HAND_SIZE,) * 4, score=score)
