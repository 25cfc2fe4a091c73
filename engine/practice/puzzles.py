"""Puzzles from a player's own mistakes and from a self-play stock, and their repetition schedule."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from importlib.resources import files
from itertools import permutations
from random import Random

from engine.actions import Action, Call, CardAction, NameTrump, Swap, parse_action
from engine.bots import Level
from engine.cards import JOKER, SUITS, Card, Suit, parse_cards
from engine.coach.advice import judge_action
from engine.practice.daily import DAILY_RULES
from engine.practice.rating import Skill
from engine.record import Deal, Player, Record, iter_played_hands, replay_record
from engine.view import View, create_view

STOCK_FILE = "puzzles.txt"
STOCK_BOT_LEVEL = Level.NORMAL  # the level that played the stock's hands
# Indexed by the number of consecutive solves. After the last, the puzzle is retired.
_DAYS_UNTIL_DUE = (1, 3, 7, 21, 60)
# Bowers link the suits of one colour, so only these permutations preserve the position.
_SUIT_PERMUTATIONS = [
    suit_map
    for suit_map in (dict(zip(SUITS, order, strict=True)) for order in permutations(SUITS))
    if all(suit_map[suit.next] is suit_map[suit].next is not suit.next for suit in SUITS)
]


@dataclass(frozen=True)
class Puzzle:
    skill: Skill
    record: Record  # of one hand, as it was played to its end
    action_index: int  # of the move to find

    @property
    def truncated_record(self) -> Record:
        return self.record.truncate_to(0, self.action_index)

    @property
    def view(self) -> View:
        game = replay_record(self.truncated_record)
        assert game.to_act is not None
        return create_view(game, game.to_act)

    @property
    def played_action(self) -> Action:
        return self.record.deals[0].actions[self.action_index]


def create_puzzle(record: Record, deal_index: int, action_index: int, skill: Skill) -> Puzzle:
    """Return a puzzle with only the hand at `deal_index`, at the score at which it was played."""
    hand = list(iter_played_hands(record))[deal_index]
    rules = record.rules
    if rules.deals is not None:
        rules = replace(rules, deals=max(rules.deals - hand.hands_scored, 1))
    return Puzzle(skill, Record(rules, record.players, (hand.deal,), hand.score), action_index)


def is_clear_mistake(puzzle: Puzzle) -> bool:
    """Return whether the coach's search confirms a loss for the played move."""
    return judge_action(puzzle.view, puzzle.played_action).get_loss(puzzle.played_action) > 0


def permute_suits(puzzle: Puzzle, rng: Random) -> Puzzle:
    """Return an equivalent puzzle in which every suit is mapped to a different one."""
    suit_map = rng.choice(_SUIT_PERMUTATIONS) | {Suit.NONE: Suit.NONE}

    def permute_card(card: Card) -> Card:
        return card if card == JOKER else Card(card.rank + suit_map[card.suit])

    def permute_action(action: Action) -> Action:
        if isinstance(action, Call | NameTrump):
            return replace(action, suit=suit_map[action.suit])
        if isinstance(action, CardAction):
            return replace(action, card=permute_card(action.card))
        return Swap(tuple(map(permute_card, action.cards))) if isinstance(action, Swap) else action

    (deal,) = puzzle.record.deals
    deal = Deal(deal.dealer, tuple(map(permute_card, deal.deck)), tuple(map(permute_action, deal.actions)))
    return replace(puzzle, record=replace(puzzle.record, deals=(deal,)))


def get_repeat_interval(solve_count: int) -> timedelta | None:
    """Return the delay before a puzzle is due after `solve_count` consecutive solves, or None if retired."""
    return timedelta(_DAYS_UNTIL_DUE[solve_count]) if solve_count < len(_DAYS_UNTIL_DUE) else None


def format_stock_line(skill: Skill, deal: Deal, action_index: int) -> str:
    actions = ",".join(map(str, deal.actions))
    return f"{skill}/{deal.dealer}/{' '.join(deal.deck)}/{actions}/{action_index}"


@cache
def load_stock_lines() -> tuple[str, ...]:
    return tuple((files("resources") / STOCK_FILE).read_text("utf-8").splitlines())


def parse_stock_puzzle(line: str, names: Sequence[str]) -> Puzzle:
    """Parse `line` from the stock file. The move to find is seat 0's."""
    first, second, third, fourth = (Player(name, STOCK_BOT_LEVEL) for name in names)
    skill, dealer, deck, actions, index = line.split("/")
    deal = Deal(int(dealer), parse_cards(deck), tuple(map(parse_action, actions.split(","))))
    return Puzzle(Skill(skill), Record(DAILY_RULES, (first, second, third, fourth), (deal,)), int(index))
