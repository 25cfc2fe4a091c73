"""The game record: the rules, the players, each deck as dealt, and every action."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from engine.actions import Action
from engine.board import Board, get_side
from engine.cards import Card
from engine.errors import IllegalActionError
from engine.events import Event
from engine.game import Game, Score, add_result, apply_action, deal_next_hand
from engine.hand import apply_hand_action, deal_hand
from engine.rules import Rules


class MoveMark(StrEnum):
    """The reason that a move at a person's seat was not their own unassisted choice."""

    HINTED = "hinted"
    BY_BOT = "by_bot"  # a stand-in, the turn timer or autoplay
    AUTOMATIC = "automatic"  # the last trick, a claim, or a hand whose points were settled
    UNDONE = "undone"  # the hand was taken back to here, so later cards may have been seen


@dataclass(frozen=True, slots=True)
class Deal:
    """One deal. An incomplete deal that is followed by another was abandoned and redealt."""

    dealer: int
    deck: tuple[Card, ...]
    actions: tuple[Action, ...] = ()
    # An imported game seldom locates every card. Placeholders fill the gaps so that the hand replays, and
    # must never be displayed or exported as fact: `engine.egn.known` identifies them.
    unknown: tuple[Card, ...] = ()  # cards whose dealt location is unknown
    untraced: tuple[Card, ...] = ()  # cards not known to have been played, retained or discarded
    marks: tuple[tuple[int, MoveMark], ...] = ()  # (action index, mark) pairs


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    bot: str | None = None  # the bot's level; None for a person


@dataclass(frozen=True, slots=True)
class Participation:
    """The scored hands that one person played in one seat."""

    person_id: str
    name: str
    seat: int
    hand_indices: tuple[int, ...]  # counting scored hands only


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    players: tuple[Player, Player, Player, Player]
    deals: tuple[Deal, ...] = ()
    starting_score: Score = (0, 0)
    hinted: bool = False
    undone: bool = False
    participations: tuple[Participation, ...] = ()  # in order of their first hands

    def with_deal(self, dealer: int, deck: tuple[Card, ...]) -> "Record":
        return replace(self, deals=(*self.deals, Deal(dealer, deck)))

    def with_action(self, action: Action) -> "Record":
        *earlier_deals, last_deal = self.deals
        return replace(self, deals=(*earlier_deals, replace(last_deal, actions=(*last_deal.actions, action))))

    def with_mark(self, mark: MoveMark) -> "Record":
        """Return a copy with `mark` on the next action."""
        *earlier_deals, last_deal = self.deals
        marks = tuple(dict.fromkeys((*last_deal.marks, (len(last_deal.actions), mark))))
        return replace(self, deals=(*earlier_deals, replace(last_deal, marks=marks)))

    def truncate_to(self, deal_index: int, action_count: int) -> "Record":
        """Return the record up to the first `action_count` actions of the deal at `deal_index`."""
        last_deal = self.deals[deal_index]
        marks = tuple((index, mark) for index, mark in last_deal.marks if index < action_count)
        last_deal = replace(last_deal, actions=last_deal.actions[:action_count], marks=marks)
        return replace(self, deals=(*self.deals[:deal_index], last_deal))


class RecordStep(NamedTuple):
    """One step of a replay: a move, or a deal if `seat` and `action` are None."""

    deal_index: int
    action_count: int
    seat: int | None
    action: Action | None
    before: Game
    after: Game
    events: tuple[Event, ...]


def _create_initial_game(record: Record) -> Game:
    return Game(record.rules, record.deals[0].dealer if record.deals else 0, record.starting_score)


def iter_record_steps(record: Record) -> Iterator[RecordStep]:
    """Yield each step of `record`. Raise IllegalActionError if it violates the rules."""
    game = _create_initial_game(record)
    for deal_index, deal in enumerate(record.deals):
        before = replace(game, next_dealer=deal.dealer)
        game, events = deal_next_hand(before, deal.deck)
        yield RecordStep(deal_index, 0, None, None, before, game, events)
        for action_count, action in enumerate(deal.actions, 1):
            before = game
            seat = game.to_act
            if seat is None:
                raise IllegalActionError("This hand is over.")
            game, events = apply_action(before, seat, action)
            yield RecordStep(deal_index, action_count, seat, action, before, game, events)


def replay_record(record: Record) -> Game:
    game = _create_initial_game(record)
    for step in iter_record_steps(record):
        game = step.after
    return game


@lru_cache(maxsize=128)  # earlier hands are replayed after each new one, which blocks the table
def compute_final_board(rules: Rules, deal: Deal) -> Board:
    hand = deal_hand(rules, deal.dealer, deal.deck)
    for action in deal.actions:
        hand, _ = apply_hand_action(hand, hand.board.to_act or 0, action)
    return hand.board


def filter_scored_deals(record: Record) -> Record:
    """Return the public part of `record`, omitting hands that are in play, thrown in or abandoned."""
    return replace(
        record, deals=tuple(deal for deal in record.deals if compute_final_board(record.rules, deal).result)
    )


def get_net_points(board: Board, seat: int) -> int:
    """Return the hand's points for the side of `seat`, minus those for the other side."""
    result = board.result
    if result is None:
        return 0
    return result.points if result.side == get_side(seat) else -result.points


class PlayedHand(NamedTuple):
    """One deal of a record, with the context needed to replay it."""

    rules: Rules
    score: Score  # before this hand
    hands_scored: int
    deal: Deal
    final_board: Board


def iter_played_hands(record: Record) -> Iterator[PlayedHand]:
    score = record.starting_score
    hands_scored = 0
    for deal in record.deals:
        final_board = compute_final_board(record.rules, deal)
        yield PlayedHand(record.rules, score, hands_scored, deal, final_board)
        if final_board.result:
            score = add_result(score, final_board.result)
            hands_scored += 1
