"""The pile of every card at one instant, with no geometry."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.actions import CardAction, Discard, Give
from engine.board import SEATS, Board, Phase, find_winning_play, get_partner_seat
from engine.cards import Card
from engine.game import Score
from engine.view import PublicView, View
from euchre_qt.presenter.view_models.display import PileKind

Face = Card | None  # None shows the back


class PileKey(NamedTuple):
    kind: PileKind
    seat: int = 0


KITTY = PileKey(PileKind.KITTY)
UPCARD = PileKey(PileKind.UPCARD)
_PLAY_PHASES = (Phase.LONER_DISCARD, Phase.PLAY, Phase.SCORED)


@dataclass(frozen=True)
class Frame:
    piles: Mapping[PileKey, tuple[Face, ...]]
    board: Board | None = None
    score: Score = (0, 0)
    hands_scored: int = 0
    trick_winner: int | None = None  # whose card has just won the trick on the table
    upcard_known: bool = True  # a game file may not say which it was

    def get_hand(self, seat: int) -> tuple[Face, ...]:
        return self.piles.get(PileKey(PileKind.HAND, seat), ())

    @property
    def laid_down(self) -> tuple[int, ...]:
        """The seats whose hands are laid down. None before play: a loner's partner may give a card."""
        return self.board.sitting_out if self.board and self.board.phase in _PLAY_PHASES else ()

    def with_piles(self, piles: Mapping[PileKey, tuple[Face, ...]]) -> "Frame":
        return replace(self, piles={**self.piles, **piles})

    def with_hand(self, seat: int, faces: tuple[Face, ...]) -> "Frame":
        return self.with_piles({PileKey(PileKind.HAND, seat): faces})

    def with_board(self, board: Board) -> "Frame":
        return replace(self, board=board)

    def with_card_moved(self, face: Face, source: PileKey, target: PileKey, face_up: bool) -> "Frame":
        """Return a copy with `face` moved to `target`, or a face-down card if `source` lacks `face`."""
        remaining = list(self.piles.get(source, ()))
        if matches := [card for card in (face, None) if card in remaining]:
            remaining.remove(matches[0])
        target_faces = (*self.piles.get(target, ()), face if face_up else None)
        return self.with_piles({source: tuple(remaining), target: target_faces})

    def with_action_applied(self, seat: int, action: CardAction) -> "Frame":
        """Return a copy with the player's `action` applied optimistically, before the server replies."""
        hand = PileKey(PileKind.HAND, seat)
        match action:
            case Discard(card):
                return self.with_card_moved(card, hand, KITTY, face_up=False)
            case Give(card):
                return self.with_card_moved(
                    card, hand, PileKey(PileKind.HAND, get_partner_seat(seat)), face_up=False
                )
        return self.with_card_moved(action.card, hand, PileKey(PileKind.TRICK, seat), face_up=True)


UNDEALT_FRAME = Frame({KITTY: (None,) * 24})


def build_frame(view: View | PublicView) -> Frame:
    board = view.board
    piles: dict[PileKey, tuple[Face, ...]] = {}
    if board.phase is not Phase.THROWN_IN:
        for seat, count in zip(SEATS, view.card_counts, strict=True):
            known_cards = view.cards if isinstance(view, View) and seat == view.seat else ()
            piles[PileKey(PileKind.HAND, seat)] = known_cards or (None,) * count
    for seat, card in board.trick:
        piles[PileKey(PileKind.TRICK, seat)] = (card,)
    for trick in board.tricks:
        won_pile = PileKey(PileKind.WON, find_winning_play(trick, board.trump).seat)
        piles[won_pile] = piles.get(won_pile, ()) + (None,) * len(trick)
    if not (board.upcard_taken or board.upcard_turned_down):
        piles[UPCARD] = (board.upcard,)
    piles[KITTY] = (None,) * (len(board.rules.cards) - sum(map(len, piles.values())))
    return Frame(piles, board, view.score, view.hands_scored)
