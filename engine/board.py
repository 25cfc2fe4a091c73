"""The public state of one hand."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.cards import JOKER, Card, Suit, get_effective_suit, get_trick_rank
from engine.rules import Rules

SEATS = range(4)
HAND_SIZE = 5


def get_left_seat(seat: int) -> int:
    return (seat + 1) % 4


def get_partner_seat(seat: int) -> int:
    return (seat + 2) % 4


def get_side(seat: int) -> int:
    return seat % 2


# Its names seed Hard's search: see the comment on `View`.
class Phase(StrEnum):
    """The phases of a hand, in chronological order."""

    NAME_BLIND = "name_blind"  # the upcard is the joker: the dealer names trump before seeing any card
    CHOOSE_ALONE = "choose_alone"  # the dealer then calls that suit, alone or not
    ROUND_ONE = "round_one"
    ROUND_TWO = "round_two"
    DEALER_DISCARD = "dealer_discard"
    DEFEND = "defend"
    GIVE = "give"
    LONER_DISCARD = "loner_discard"
    PLAY = "play"
    SCORED = "scored"
    THROWN_IN = "thrown_in"


# Its names seed Hard's search: see the comment on `View`.
class SeatCard(NamedTuple):
    seat: int
    card: Card


Trick = tuple[SeatCard, ...]


def find_winning_play(trick: Trick, trump: Suit | None) -> SeatCard:
    """Return the highest play in `trick`, which may be incomplete."""
    led_suit = get_effective_suit(trick[0].card, trump)
    return max(trick, key=lambda play: get_trick_rank(play.card, led_suit, trump))


class Outcome(StrEnum):
    MADE = "made"
    MARCH = "march"
    LONE_MARCH = "lone_march"
    EUCHRE = "euchre"
    LONE_DEFENCE = "lone_defence"
    SUPER_EUCHRE = "super_euchre"


POINTS_BY_OUTCOME = {
    Outcome.MADE: 1,
    Outcome.MARCH: 2,
    Outcome.LONE_MARCH: 4,
    Outcome.EUCHRE: 2,
    Outcome.LONE_DEFENCE: 4,
    Outcome.SUPER_EUCHRE: 4,
}


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    maker: int
    maker_tricks: int

    @property
    def side(self) -> int:
        """The side that scores."""
        return get_side(self.maker if self.maker_tricks >= 3 else get_left_seat(self.maker))

    @property
    def points(self) -> int:
        return POINTS_BY_OUTCOME[self.outcome]

    @property
    def points_by_side(self) -> tuple[int, int]:
        return (0, self.points) if self.side else (self.points, 0)


def determine_outcome(rules: Rules, maker_tricks: int, alone: bool, defended_alone: bool) -> Outcome:
    if maker_tricks == HAND_SIZE:
        return Outcome.LONE_MARCH if alone else Outcome.MARCH
    if maker_tricks >= 3:
        return Outcome.MADE
    if defended_alone:
        return Outcome.LONE_DEFENCE
    return Outcome.SUPER_EUCHRE if rules.super_euchre and not maker_tricks else Outcome.EUCHRE


# Its names seed Hard's search: see the comment on `View`.
@dataclass(frozen=True, slots=True)
class Board:
    rules: Rules
    dealer: int
    upcard: Card
    phase: Phase
    to_act: int | None  # None once the hand is over
    passes: int = 0  # the pass count; calling starts at the dealer's left
    swapper: int | None = None  # the seat that swapped a farmer's hand
    trump: Suit | None = None
    maker: int | None = None
    alone: bool = False
    lone_defender: int | None = None
    tricks: tuple[Trick, ...] = ()  # completed tricks only
    trick: Trick = ()

    @property
    def is_over(self) -> bool:
        return self.to_act is None

    @property
    def sitting_out(self) -> tuple[int, ...]:
        loners = (self.maker if self.alone else None, self.lone_defender)
        return tuple(get_partner_seat(loner) for loner in loners if loner is not None)

    @property
    def upcard_turned_down(self) -> bool:
        return self.passes >= 4

    @property
    def upcard_taken(self) -> bool:
        """Whether the dealer picked up the upcard. False if the dealer's partner goes alone."""
        if self.maker is None or self.upcard_turned_down:
            return False
        return not (self.alone and self.dealer == get_partner_seat(self.maker))

    @property
    def dealer_is_stuck(self) -> bool:
        return self.rules.stick_the_dealer and self.passes == 7

    @property
    def led_suit(self) -> Suit | None:
        return get_effective_suit(self.trick[0].card, self.trump) if self.trick else None

    @property
    def plays(self) -> tuple[SeatCard, ...]:
        return sum(self.tricks, ()) + self.trick

    @property
    def tricks_by_seat(self) -> tuple[int, ...]:
        winners = [find_winning_play(trick, self.trump).seat for trick in self.tricks]
        return tuple(winners.count(seat) for seat in SEATS)

    @property
    def tricks_by_side(self) -> tuple[int, int]:
        trick_counts = self.tricks_by_seat
        return trick_counts[0] + trick_counts[2], trick_counts[1] + trick_counts[3]

    @property
    def result(self) -> Result | None:
        if self.phase is not Phase.SCORED or self.maker is None:
            return None
        maker_tricks = self.tricks_by_side[get_side(self.maker)]
        outcome = determine_outcome(self.rules, maker_tricks, self.alone, self.lone_defender is not None)
        return Result(outcome, self.maker, maker_tricks)

    def get_calling_position(self, seat: int) -> int:
        """Return the position of `seat` in calling order: 0 for first seat, up to 3 for the dealer."""
        return (seat - self.dealer - 1) % 4

    def has_passed(self, seat: int) -> bool:
        """Return whether `seat` has passed in the latest round of calling."""
        round_pass_count = self.passes - 4 if self.upcard_turned_down else self.passes
        return self.upcard != JOKER and self.get_calling_position(seat) < round_pass_count
