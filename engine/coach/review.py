"""Review a game: its decisions, and the win probability before each deal."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from engine.actions import Action, Give, Play
from engine.board import SEATS, get_partner_seat
from engine.bots import lazy
from engine.coach.advice import Advice, judge_action
from engine.egn.known import get_known_cards, get_known_hands, get_known_upcard
from engine.game import Score
from engine.record import Deal, Record, RecordStep, iter_record_steps
from engine.view import View, create_view

_MIN_STARTING_SCORE = -20


class Decision(NamedTuple):
    deal_index: int
    action_index: int
    view: View
    played_action: Action
    is_known: bool  # False if the file omits a card that the seat could see
    names: tuple[str, ...] = ()  # by seat

    @property
    def record_index(self) -> tuple[int, int]:
        return self.deal_index, self.action_index


class Verdict(NamedTuple):
    decision: Decision
    advice: Advice

    @property
    def loss(self) -> float:
        return self.advice.get_loss(self.decision.played_action)


class Standing(NamedTuple):
    score: Score
    win_probability: float | None  # for seats 0 and 2; None in an open-ended game


def _drop_unreachable_target(record: Record) -> Record:
    """Remove the target if no game can reach the starting score, so that losses are measured in points."""
    target = record.rules.target
    starting_score = record.starting_score
    if target is None or (min(starting_score) >= _MIN_STARTING_SCORE and max(starting_score) < target):
        return record
    return replace(record, rules=replace(record.rules, target=None))


def _list_seats_seeing_placeholder(deal: Deal, step: RecordStep) -> Collection[int]:
    """Return the seats whose views contain a placeholder card from `step` onwards."""
    if step.seat is None or step.action is None:
        return () if get_known_upcard(deal) else SEATS
    if None not in get_known_cards(deal, step.action):
        return ()
    if isinstance(step.action, Give):
        return step.seat, get_partner_seat(step.seat)
    return SEATS if isinstance(step.action, Play) else (step.seat,)


def list_decisions(record: Record, include_forced: bool = False) -> list[Decision]:
    """Return, in order, every move that had an alternative, or every move if `include_forced`."""
    decisions: list[Decision] = []
    uncertain_seats: set[int] = set()
    names = tuple(player.name for player in record.players)
    for step in iter_record_steps(_drop_unreachable_target(record)):
        deal = record.deals[step.deal_index]
        seat = step.seat
        hand = step.before.hand
        if seat is None:
            uncertain_seats.clear()
        uncertain_seats.update(_list_seats_seeing_placeholder(deal, step))
        if seat is not None and step.action and hand and (include_forced or len(hand.legal_actions) > 1):
            is_known = seat not in uncertain_seats and None not in get_known_hands(deal, hand)[seat]
            view = create_view(step.before, seat)
            decisions.append(
                Decision(step.deal_index, step.action_count - 1, view, step.action, is_known, names)
            )
    return decisions


def filter_judgeable_decisions(decisions: Iterable[Decision], seats: Collection[int]) -> list[Decision]:
    return [decision for decision in decisions if decision.is_known and decision.view.seat in seats]


def judge_decision(decision: Decision, thorough: bool = False) -> Verdict:
    return Verdict(decision, judge_action(decision.view, decision.played_action, decision.names, thorough))


def review_game(record: Record, seats: Collection[int] = SEATS) -> list[Verdict]:
    return [
        judge_decision(decision) for decision in filter_judgeable_decisions(list_decisions(record), seats)
    ]


def compute_standings(record: Record) -> list[Standing]:
    """Return the standing before each deal, and after the last."""
    steps = list(iter_record_steps(_drop_unreachable_target(record)))
    games = [step.before for step in steps if step.seat is None] + [step.after for step in steps[-1:]]
    return [
        Standing(
            game.score,
            lazy.equity.win_chance(game.rules, game.score, game.hands_scored, game.next_dealer)
            if not game.rules.is_open_ended
            else None,
        )
        for game in games
    ]
