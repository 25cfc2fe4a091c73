"""A game: a sequence of hands that ends when a side wins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from engine.actions import Action
from engine.board import Result, get_left_seat
from engine.cards import Card
from engine.errors import IllegalActionError
from engine.events import Dealt, Event, GameWon
from engine.hand import Hand, apply_hand_action, deal_hand
from engine.rules import Rules

Score = tuple[int, int]  # seats 0 and 2, then seats 1 and 3


def add_result(score: Score, result: Result) -> Score:
    """Return `score` after a hand that ended with `result`."""
    points = result.points_by_side
    return score[0] + points[0], score[1] + points[1]


def find_winning_side(rules: Rules, score: Score, hands_scored: int) -> int | None:
    is_target_reached = rules.target is not None and max(score) >= rules.target
    is_deal_limit_reached = rules.deals is not None and hands_scored >= rules.deals
    return (
        int(score[1] > score[0])
        if (is_target_reached or is_deal_limit_reached) and score[0] != score[1]
        else None
    )


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    next_dealer: int  # advances only when a hand ends, so the same seat redeals an abandoned hand
    score: Score = (0, 0)
    hands_scored: int = 0
    hand: Hand | None = None  # the latest hand, retained after it ends until the next deal

    @property
    def winner(self) -> int | None:
        return find_winning_side(self.rules, self.score, self.hands_scored)

    @property
    def to_act(self) -> int | None:
        return self.hand.board.to_act if self.hand else None


def create_shuffled_deck(rules: Rules, rng: Random) -> tuple[Card, ...]:
    """Return the deck for `rules`, shuffled by `rng`. Live games pass `random.SystemRandom()`."""
    return tuple(rng.sample(rules.cards, len(rules.cards)))


def deal_next_hand(game: Game, deck: Sequence[Card]) -> tuple[Game, tuple[Event, ...]]:
    if game.winner is not None:
        raise IllegalActionError("The game is over.")
    hand = deal_hand(game.rules, game.next_dealer, deck)
    return replace(game, hand=hand), (Dealt(game.next_dealer, hand.board.upcard),)


def apply_action(game: Game, seat: int, action: Action) -> tuple[Game, tuple[Event, ...]]:
    """Return the next state and the resulting events. Raise IllegalActionError if `action` is illegal."""
    if game.hand is None:
        raise IllegalActionError("The cards have not been dealt.")
    hand, events = apply_hand_action(game.hand, seat, action)
    game = Game(game.rules, game.next_dealer, game.score, game.hands_scored, hand)
    if not hand.board.is_over:
        return game, events
    game = replace(game, next_dealer=get_left_seat(hand.board.dealer))
    if result := hand.board.result:
        game = replace(game, score=add_result(game.score, result), hands_scored=game.hands_scored + 1)
    return game, events if game.winner is None else (*events, GameWon(game.winner))
