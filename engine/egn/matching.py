"""Assign a distinct card to each slot, from that slot's allowed cards. Sets of cards are bit masks."""

from collections.abc import Iterable, Sequence
from random import Random

from engine.cards import Card, build_deck
from engine.egn.document import EgnError

# In a fixed shuffled order, so that a hand of placeholders does not come out sorted.
_CARDS = Random(0).sample(build_deck(32, joker=True), 33)
_BITS = {card: 1 << index for index, card in enumerate(_CARDS)}
_MAX_ATTEMPTS = 40_000  # for a whole file

Restriction = Sequence[tuple[int, int]]  # (slot, allowed cards) pairs, all of which must hold
Constraint = Sequence[Restriction]  # a disjunction: at least one restriction must hold


def to_card_mask(cards: Iterable[Card]) -> int:
    return sum({_BITS[card] for card in cards})


def apply_restriction(allowed_masks: Sequence[int], restriction: Restriction) -> list[int] | None:
    result = list(allowed_masks)
    for slot, cards in restriction:
        result[slot] &= cards
        if not result[slot]:
            return None
    return result


def _find_matching(allowed_masks: Sequence[int]) -> list[int] | None:
    """Return each slot's card bit, or None, by bipartite matching with augmenting paths."""
    slots_by_card: dict[int, int] = {}
    visited_cards = 0

    def assign_slot(slot: int) -> bool:
        nonlocal visited_cards
        while unvisited_cards := allowed_masks[slot] & ~visited_cards:
            candidates = unvisited_cards & ~sum(slots_by_card) or unvisited_cards
            card = candidates & -candidates
            visited_cards |= card
            if card not in slots_by_card or assign_slot(slots_by_card[card]):
                slots_by_card[card] = slot
                return True
        return False

    for slot in sorted(range(len(allowed_masks)), key=lambda slot: allowed_masks[slot].bit_count()):
        visited_cards = 0
        if not assign_slot(slot):
            return None
    return sorted(slots_by_card, key=slots_by_card.__getitem__)


class Solver:
    """A backtracking solver. Use one instance for each file, since it bounds that file's total work."""

    def __init__(self) -> None:
        self._attempt_count = 0

    def find_assignment(
        self, allowed_masks: Sequence[int] | None, constraints: Sequence[Constraint]
    ) -> list[Card] | None:
        if allowed_masks is None:
            return None
        self._attempt_count += 1
        if self._attempt_count > _MAX_ATTEMPTS:
            raise EgnError("The file leaves so many cards open that it cannot be checked in good time.")
        bits = _find_matching(allowed_masks)
        if bits is None:
            return None
        for constraint in constraints:
            if not any(all(bits[slot] & cards for slot, cards in restriction) for restriction in constraint):
                assignments = (
                    self.find_assignment(apply_restriction(allowed_masks, restriction), constraints)
                    for restriction in constraint
                )
                return next(filter(None, assignments), None)
        return [_CARDS[bit.bit_length() - 1] for bit in bits]
