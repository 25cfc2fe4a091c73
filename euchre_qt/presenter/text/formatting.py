"""Formats numbers, names and game events as sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from engine import events as ev
from engine.board import Board, Outcome, get_partner_seat, get_side
from engine.cards import Suit
from engine.endings import find_certain_outcome

UNNAMED = "You"  # what the record calls a player who never gave a name
COACH_STOPPED = "The coach stopped unexpectedly. Please try again."
THROWN_IN = "Everyone passed twice, so the hand is thrown in."
_TRICK_COUNT_TEXTS = ("no tricks", "one trick", "two tricks", "three tricks", "four tricks", "five tricks")
_EXCLAMATIONS = {
    Outcome.MARCH: "March!",
    Outcome.LONE_MARCH: "Lone march!",
    Outcome.EUCHRE: "Euchred!",
    Outcome.LONE_DEFENCE: "Euchred alone!",
    Outcome.SUPER_EUCHRE: "Super euchre!",
}


def format_count(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def format_names(names: Sequence[str], limit: int = 2) -> str:
    """Format `names` as "Ann, Bea and Cy". With more than `limit`, the last ones become a count."""
    if len(names) > limit:
        names = [*names[: limit - 1], f"{len(names) - limit + 1} others"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def format_signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def format_date(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def format_lead_over_hard(lead: int) -> str:
    if lead == 0:
        return "level with Hard"
    return f"{lead} ahead of Hard" if lead > 0 else f"{-lead} behind Hard"


def format_perspective_prefix(name: str) -> str:
    """Return the prefix for a reason that calls `name` "you"; empty for an unnamed player."""
    return "" if name == UNNAMED else f"Put yourself in {name}’s place:"


def get_exclamation(board: Board) -> str | None:
    """Return the exclamation for an unusual result on `board`, or None."""
    if board.result is None:
        return None
    return _EXCLAMATIONS.get(board.result.outcome, "Loner stopped!" if board.alone else None)


def format_settled_notice(board: Board) -> str:
    """Explain why the rest of the hand is played automatically."""
    if find_certain_outcome(board) is Outcome.MADE:
        return "The makers are sure of one point and no more, so the rest plays itself."
    return "The makers cannot take three tricks, so the rest plays itself."


def format_trump(suit: Suit) -> str:
    return "There is no trump" if suit is Suit.NONE else f"{suit.label.capitalize()} are trump"


def get_speech(event: ev.Event, board: Board) -> tuple[int, str] | None:
    """Return the seat and the text of the speech bubble for `event`. `board` is the state after it."""
    match event:
        case ev.Called(seat, suit, alone):
            order_text = "I’ll pick it up" if seat == board.dealer else "Order it up"
            call = suit.label.capitalize() if board.upcard_turned_down else order_text
            return seat, f"{call}, alone!" if alone else call
        case ev.NamedBlind(seat, suit):
            return seat, f"{suit.label.capitalize()}, unseen"
        case ev.Swapped(seat):
            return seat, "Farmer’s hand"
        case ev.DefenceChosen(seat, alone):
            return seat, "I’ll defend alone!" if alone else "Not alone"
        case ev.Gave(seat):
            return seat, "Here’s my best"
    return None


@dataclass(frozen=True)
class Narrator:
    names: Sequence[str]  # by seat
    viewer_seat: int | None = None  # the seat to address; None uses the third person throughout

    def _is_viewer(self, seat: int) -> bool:
        return seat == self.viewer_seat or (self.viewer_seat is None and self.names[seat] == UNNAMED)

    def get_name(self, seat: int) -> str:
        return "you" if self._is_viewer(seat) else self.names[seat]

    def format_side(self, side: int) -> str:
        """Name both partners of `side`, for the start of a sentence."""
        if self.viewer_seat is not None and get_side(self.viewer_seat) == side:
            return f"You and {self.names[get_partner_seat(self.viewer_seat)]}"
        return f"{self.names[side]} and {self.names[side + 2]}"

    def format_sentence(self, seat: int, second_person: str, third_person: str) -> str:
        """Return `second_person` for the viewer's `seat`, or else `third_person` with {} as the name."""
        return second_person if self._is_viewer(seat) else third_person.replace("{}", self.names[seat])

    def describe_hand_result(self, board: Board) -> str:
        """Describe which side scored, how many points, and why."""
        result = board.result
        assert result is not None
        scorers = f"{self.format_side(result.side)} score {result.points}"
        maker = self.get_name(result.maker)
        tricks = _TRICK_COUNT_TEXTS[result.maker_tricks]
        match result.outcome:
            case Outcome.MADE if board.alone:
                return f"{scorers}: {maker} went alone, and the defence stopped it at {tricks}."
            case Outcome.MADE:
                return f"{scorers} for making it with {tricks}."
            case Outcome.MARCH:
                return f"{scorers} for taking all five tricks."
            case Outcome.LONE_MARCH:
                return f"{scorers} as {maker} took all five tricks alone."
            case Outcome.EUCHRE:
                return f"{scorers} for a euchre: {maker} called and made {tricks}."
            case Outcome.LONE_DEFENCE:
                return f"{scorers} as a lone defender euchred {maker}."
            case Outcome.SUPER_EUCHRE:
                return f"{scorers} for a super euchre: {maker} called and made no tricks."

    def describe_event(self, event: ev.Event, board: Board) -> str:
        """Describe `event`. `board` is the state after it."""
        match event:
            case ev.Dealt(dealer, upcard):
                return (
                    f"{self.format_sentence(dealer, 'You deal.', '{} deals.')} "
                    f"The {upcard.label} is turned up."
                )
            case ev.Passed(seat):
                return self.format_sentence(seat, "You pass.", "{} passes.")
            case ev.TurnedDown():
                return "The upcard is turned down."
            case ev.Swapped(seat):
                return self.format_sentence(seat, "You swap a farmer’s hand.", "{} swaps a farmer’s hand.")
            case ev.NamedBlind(seat, suit):
                return self.format_sentence(
                    seat, f"You name {suit.label}, unseen.", f"{{}} names {suit.label}, unseen."
                )
            case ev.Called(seat, suit, alone):
                call = f"{suit.label}, alone" if alone else suit.label
                return self.format_sentence(seat, f"You call {call}.", f"{{}} calls {call}.")
            case ev.PickedUp(seat):
                return self.format_sentence(seat, "You pick up the upcard.", "{} picks up the upcard.")
            case ev.Discarded(seat):
                return self.format_sentence(seat, "You discard.", "{} discards.")
            case ev.DefenceChosen(seat, alone=True):
                return self.format_sentence(seat, "You defend alone.", "{} defends alone.")
            case ev.DefenceChosen(seat):
                return self.format_sentence(seat, "You do not defend alone.", "{} does not defend alone.")
            case ev.Gave(seat):
                return self.format_sentence(
                    seat, "You hand your partner a card.", "{} hands their partner a card."
                )
            case ev.Played(seat, card):
                return self.format_sentence(
                    seat, f"You play the {card.label}.", f"{{}} plays the {card.label}."
                )
            case ev.TrickWon(seat):
                return self.format_sentence(seat, "You take the trick.", "{} takes the trick.")
            case ev.HandScored():
                return f"{get_exclamation(board) or ''} {self.describe_hand_result(board)}".lstrip()
            case ev.ThrownIn():
                return THROWN_IN
            case ev.GameWon(side):
                return self.describe_win(side)

    def describe_win(self, side: int) -> str:
        return f"{self.format_side(side)} win the game."
