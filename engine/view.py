"""The information available to one seat. Clients, bots and hints receive nothing else."""

from dataclasses import dataclass

from engine.actions import Action, Discard, Give, Swap
from engine.board import Board, Phase, get_side
from engine.cards import Card
from engine.game import Game, Score, find_winning_side
from engine.legal import list_legal_actions


# `repr(view)` seeds Hard's search, and thus its moves, the coach's advice and the daily par. Do not change
# the names in View, Board, SeatCard, Rules, Phase, Suit, FarmersHand or LonerLead.
@dataclass(frozen=True, slots=True)
class View:
    seat: int
    board: Board
    cards: tuple[Card, ...]  # empty for the dealer during Phase.NAME_BLIND
    card_counts: tuple[int, ...]  # by seat
    score: Score = (0, 0)
    hands_scored: int = 0
    discards: tuple[Card, ...] = ()  # this seat's own, in order: a lone dealer may make two
    swapped: tuple[Card, ...] = ()  # the cards that this seat swapped into the kitty
    partners_best: Card | None = None  # known to the giver and the loner

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        return list_legal_actions(self.board, self.cards) if self.board.to_act == self.seat else ()

    @property
    def unseen_cards(self) -> tuple[Card, ...]:
        """The cards that another seat may still hold."""
        board = self.board
        excluded_cards = {*self.cards, *self.discards, *self.swapped, *(card for _, card in board.plays)}
        if not board.upcard_taken:
            excluded_cards.add(board.upcard)
        return tuple([card for card in board.rules.cards if card not in excluded_cards])

    @property
    def cards_if_called(self) -> tuple[Card, ...]:
        """The seat's cards during calling, plus the upcard if a call would make this seat pick it up."""
        picks_up = self.seat == self.board.dealer and not self.board.upcard_turned_down
        return (*self.cards, self.board.upcard) if picks_up else self.cards

    @property
    def winner(self) -> int | None:
        return find_winning_side(self.board.rules, self.score, self.hands_scored)


@dataclass(frozen=True, slots=True)
class PublicView:
    """The public information, which is all that a watcher or a shared screen receives."""

    board: Board
    card_counts: tuple[int, ...]  # by seat
    score: Score = (0, 0)
    hands_scored: int = 0

    @property
    def winner(self) -> int | None:
        return find_winning_side(self.board.rules, self.score, self.hands_scored)


def create_public_view(game: Game) -> PublicView:
    """Return the public view of `game`. `game.hand` must not be None."""
    assert game.hand is not None
    return PublicView(
        game.hand.board, tuple(map(len, game.hand.cards_by_seat)), game.score, game.hands_scored
    )


def create_view(game: Game, seat: int) -> View:
    """Return the view of `game` from `seat`. `game.hand` must not be None."""
    hand = game.hand
    assert hand is not None
    discards: list[Card] = []
    swapped: tuple[Card, ...] = ()
    partners_best = None
    for actor, move in hand.hidden_moves:
        if isinstance(move, Give):
            partners_best = move.card if get_side(actor) == get_side(seat) else None
        elif actor == seat and isinstance(move, Discard):
            discards.append(move.card)
        elif actor == seat and isinstance(move, Swap):
            swapped = move.cards
    is_blind = hand.board.phase is Phase.NAME_BLIND and seat == hand.board.dealer
    return View(
        seat=seat,
        board=hand.board,
        cards=() if is_blind else hand.cards_by_seat[seat],
        card_counts=tuple(map(len, hand.cards_by_seat)),
        score=game.score,
        hands_scored=game.hands_scored,
        discards=tuple(discards),
        swapped=swapped,
        partners_best=partners_best,
    )
