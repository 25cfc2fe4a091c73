"""The inputs from which a move's explanation is built."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.actions import Action, CardAction
from engine.bots.estimate import Analysis
from engine.card_tracker import CardTracker
from engine.cards import Card
from engine.coach.outcomes import RatedMove
from engine.view import View

_SEAT_DESCRIPTIONS = {1: "The player on your left", 2: "Your partner", 3: "The player on your right"}


@dataclass(frozen=True)
class ExplanationContext:
    view: View
    move: RatedMove  # the move to explain
    alternative: RatedMove | None  # the move to compare with; None if all have the same outcomes
    options: Mapping[Action, RatedMove]
    analysis: Analysis
    names: Sequence[str] = ()  # by seat

    @cached_property
    def tracker(self) -> CardTracker:
        """Valid only after trump is named."""
        return CardTracker(self.view)

    @property
    def card(self) -> Card | None:
        return self.move.action.card if isinstance(self.move.action, CardAction) else None

    @property
    def alternative_card(self) -> Card | None:
        return (
            self.alternative.action.card
            if self.alternative and isinstance(self.alternative.action, CardAction)
            else None
        )

    @property
    def legal_cards(self) -> list[Card]:
        return [action.card for action in self.view.legal_actions if isinstance(action, CardAction)]

    @property
    def calling_position(self) -> int:
        return self.view.board.get_calling_position(self.view.seat)

    def describe_seat(self, seat: int) -> str:
        """Return a sentence subject for another `seat`, replacing an ambiguous name such as "You"."""
        name = self.names[seat] if self.names else ""
        if name and name.lower() not in ("you", "me", "i"):
            return name
        offset = (seat - self.view.seat) % 4
        return "The dealer" if seat == self.view.board.dealer and offset != 2 else _SEAT_DESCRIPTIONS[offset]
