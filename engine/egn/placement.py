"""Find a deal consistent with a file, and determine which of its cards are placeholders.

Every card ends in one slot: a play, a discard, a hand or the kitty. An origin mapping gives the location
where each slot's card was dealt, which pick-ups, swaps and partner's best make ambiguous.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from engine.actions import Action, Call, Discard, Give, Play, Swap
from engine.board import HAND_SIZE, SEATS, Phase, get_partner_seat
from engine.cards import Card, Suit, get_effective_suit
from engine.egn.document import EgnError
from engine.egn.known import PartiallyKnownDeal
from engine.egn.matching import Constraint, Solver, apply_restriction, to_card_mask
from engine.egn.parsed_deal import ParsedDeal
from engine.egn.steps import DealStep
from engine.hand import UPCARD_INDEX, stack_deck
from engine.legal import LOW_RANKS, list_legal_actions
from engine.record import Deal
from engine.rules import FarmersHand

# Dealt locations other than seats 0 to 3. DRAWN is the part of the kitty that a swap takes.
UPCARD = 4
DRAWN = 5
KITTY = 6


@dataclass(frozen=True)
class _OriginMapping:
    origins: list[int]  # by slot
    given_slot: int | None  # the slot of partner's best
    allowed_masks: list[int]
    constraints: list[Constraint]


def get_listed_locations(deal: ParsedDeal) -> dict[Card, int]:
    """Return the dealt location of each card that the file lists, in listed order."""
    upcard = [deal.upcard.card] if deal.upcard.card else []
    undrawn_cards = [card for card in deal.kitty if card not in deal.drawn]
    locations: dict[Card, int] = {}
    for location, cards in enumerate([*deal.hands, upcard, deal.drawn, undrawn_cards]):
        for card in cards:
            if card in locations:
                raise EgnError(f"{card} (the {card.label}) is dealt twice.")
            locations[card] = location
    return locations


class Placement:
    """The assignment of cards to slots for `deal` after `steps`."""

    def __init__(self, deal: ParsedDeal, steps: Sequence[DealStep], solver: Solver) -> None:
        self._deal = deal
        self._steps = steps
        self._solver = solver
        self._deck = deal.rules.cards
        self._listed_locations = get_listed_locations(deal)
        self._allowed_masks: list[int] = []
        self._destinations: list[object] = []  # slots with the same destination are interchangeable
        self._slots_by_step: list[list[int]] = []
        self._slots_by_seat: list[list[int]] = [[] for _ in SEATS]  # at the first lead, in the order played
        self._add_slots()
        follow_constraints = self._build_follow_constraints()
        self._solutions = [
            (mapping, cards)
            for mapping in self._iter_origin_mappings(follow_constraints)
            if (cards := solver.find_assignment(mapping.allowed_masks, mapping.constraints))
        ]

    @property
    def is_feasible(self) -> bool:
        return bool(self._solutions)

    def _add_slot(self, cards: int, destination: object) -> int:
        self._allowed_masks.append(cards)
        self._destinations.append(destination)
        return len(self._destinations) - 1

    def _find_first_step(
        self, action_type: type, phase: Phase | None = None
    ) -> tuple[DealStep, list[int]] | None:
        for step, slots in zip(self._steps, self._slots_by_step, strict=True):
            if isinstance(step.action, action_type) and phase in (None, step.before.phase):
                return step, slots
        return None

    def _add_slots(self) -> None:
        deck_mask = to_card_mask(self._deck)
        card_counts = [HAND_SIZE] * 4
        for index, step in enumerate(self._steps):
            cards = () if isinstance(step.action, Give) else step.cards
            self._slots_by_step.append(
                [self._add_slot(to_card_mask(card_pattern.cards), index) for card_pattern in cards]
            )
            if isinstance(step.action, Play | Discard | Give):
                card_counts[step.seat] -= 1
            if isinstance(step.action, Give):
                card_counts[get_partner_seat(step.seat)] += 1
            if isinstance(step.action, Play):
                self._slots_by_seat[step.seat] += self._slots_by_step[-1]
        self._upcard_taken = bool(self._steps) and self._steps[-1].after.upcard_taken
        if self._upcard_taken:
            card_counts[self._deal.dealer] += 1
        for seat in SEATS:
            self._slots_by_seat[seat] += [
                self._add_slot(deck_mask, ("hand", seat)) for _ in range(card_counts[seat])
            ]
        self._upcard_slots = [] if self._upcard_taken else [self._add_slot(deck_mask, "upcard")]
        while len(self._destinations) < len(self._deck):
            self._add_slot(deck_mask, "kitty")

    def _build_follow_constraints(self) -> list[Constraint]:
        constraints: list[Constraint] = []
        trump = self._steps[-1].after.trump if self._steps else None
        suit_masks = [
            to_card_mask(card for card in self._deck if get_effective_suit(card, trump) == suit)
            for suit in Suit
        ]
        for step, slots in zip(self._steps, self._slots_by_step, strict=True):
            if not isinstance(step.action, Play):
                continue
            if not step.before.trick:
                lead_slot = slots[0]
                continue
            seat_slots = self._slots_by_seat[step.seat]
            in_hand = seat_slots[seat_slots.index(slots[0]) :]
            follow_restrictions = [[(lead_slot, suit), (slots[0], suit)] for suit in suit_masks]
            void_restrictions = [
                [(lead_slot, suit), *((slot, ~suit) for slot in in_hand)] for suit in suit_masks
            ]
            constraints.append(
                [
                    restriction
                    for restriction in follow_restrictions + void_restrictions
                    if apply_restriction(self._allowed_masks, restriction)
                ]
            )
        return constraints

    def _build_printed_mask(self, ranks: str = "", suit: Suit | None = None) -> int:
        return to_card_mask(card for card in self._deck if card.rank in ranks or card.suit == suit)

    def _iter_origin_mappings(self, follow_constraints: list[Constraint]) -> Iterator[_OriginMapping]:
        """Yield every origin mapping, by undoing the face-down moves in reverse order in each way."""
        location_masks = [self._build_location_mask(location) for location in range(KITTY + 1)]
        for given_slot, after_discard in self._undo_give():
            for upcard, slots_at_call in self._undo_pick_up(after_discard):
                for drawn, dealt, swap_constraints in self._undo_swap(slots_at_call):
                    origins = [KITTY] * len(self._destinations)
                    for location, slots in enumerate([*dealt, upcard, drawn]):
                        for slot in slots:
                            origins[slot] = location
                    restriction = [(slot, location_masks[location]) for slot, location in enumerate(origins)]
                    if given_slot is not None and (give := self._find_first_step(Give)):
                        restriction.append((given_slot, to_card_mask(give[0].cards[0].cards)))
                    if allowed_masks := apply_restriction(self._allowed_masks, restriction):
                        constraints = (
                            follow_constraints
                            + swap_constraints
                            + self._build_trump_constraints(slots_at_call)
                        )
                        yield _OriginMapping(origins, given_slot, allowed_masks, constraints)

    def _build_location_mask(self, location: int) -> int:
        # A listing of the whole kitty does not specify which of its cards were drawn.
        matching_locations = (location, KITTY) if location == DRAWN else (location,)
        cards = {
            card for card in self._deck if self._listed_locations.get(card, location) in matching_locations
        }
        if location == UPCARD:
            cards &= self._deal.upcard.cards
            if call := self._find_first_step(Call):
                board = call[0].after
                must_match_trump = not board.upcard_turned_down
                cards = {
                    card for card in cards if (card.suit in (board.trump, Suit.NONE)) == must_match_trump
                }
        return to_card_mask(cards)

    def _undo_give(self) -> Iterator[tuple[int | None, list[list[int]]]]:
        slots_by_seat = [list(slots) for slots in self._slots_by_seat]
        if discard := self._find_first_step(Discard, Phase.LONER_DISCARD):
            slots_by_seat[discard[0].seat] += discard[1]
        give = self._find_first_step(Give)
        if give is None:
            yield None, slots_by_seat
            return
        giver = give[0].seat
        for given_slot in slots_by_seat[get_partner_seat(giver)]:
            previous_slots = _exclude_slots(slots_by_seat, [given_slot])
            previous_slots[giver].append(given_slot)
            yield given_slot, previous_slots

    def _undo_pick_up(self, slots_by_seat: list[list[int]]) -> Iterator[tuple[list[int], list[list[int]]]]:
        if not self._upcard_taken:
            yield self._upcard_slots, slots_by_seat
            return
        dealer = self._deal.dealer
        if discard := self._find_first_step(Discard, Phase.DEALER_DISCARD):
            slots_by_seat[dealer] += discard[1]
        for upcard in slots_by_seat[dealer]:
            yield [upcard], _exclude_slots(slots_by_seat, [upcard])

    def _undo_swap(
        self, slots_by_seat: list[list[int]]
    ) -> Iterator[tuple[list[int], list[list[int]], list[Constraint]]]:
        swap = self._find_first_step(Swap)
        if swap is None:
            yield [], slots_by_seat, []
            return
        seat = swap[0].seat
        swapped_slots = swap[1]
        variant = self._deal.rules.farmers_hand
        low_masks = [
            self._build_printed_mask(ranks)
            for ranks in (LOW_RANKS if variant is FarmersHand.THREE_ALIKE else [LOW_RANKS])
        ]
        for drawn in combinations(slots_by_seat[seat], 3):
            dealt = _exclude_slots(slots_by_seat, drawn)
            dealt[seat] += swapped_slots
            low_slots = dealt[seat] if variant is FarmersHand.ALL_LOW else swapped_slots
            yield list(drawn), dealt, [[[(slot, cards) for slot in low_slots] for cards in low_masks]]

    def _build_trump_constraints(self, slots_at_call: list[list[int]]) -> list[Constraint]:
        call = self._find_first_step(Call)
        if call is None or call[0].action in list_legal_actions(call[0].before, ()):
            return []
        trump_mask = self._build_printed_mask(suit=call[0].after.trump)
        return [[[(slot, trump_mask)] for slot in slots_at_call[call[0].seat]]]

    def _find_ambiguous_cards(self, by_origin: bool) -> tuple[Card, ...]:
        """Return the cards that another consistent deal locates differently, by origin or by destination."""

        def get_labels(mapping: _OriginMapping) -> Sequence[object]:
            return mapping.origins if by_origin else self._destinations

        mapping, cards = self._solutions[0]
        baseline_labels = dict(zip(cards, get_labels(mapping), strict=True))

        def find_moved_cards(mapping: _OriginMapping, cards: list[Card]) -> set[Card]:
            return {
                card
                for card, label in zip(cards, get_labels(mapping), strict=True)
                if baseline_labels[card] != label
            }

        ambiguous_cards = set().union(*(find_moved_cards(*solution) for solution in self._solutions))
        for card, baseline_label in baseline_labels.items():
            for mapping, _ in self._solutions:
                if card in ambiguous_cards:
                    break
                exclusion = [
                    (slot, ~to_card_mask([card]))
                    for slot, label in enumerate(get_labels(mapping))
                    if label == baseline_label
                ]
                if other_cards := self._solver.find_assignment(
                    apply_restriction(mapping.allowed_masks, exclusion), mapping.constraints
                ):
                    ambiguous_cards |= find_moved_cards(mapping, other_cards)
        return tuple(sorted(ambiguous_cards))

    def build_deal(self) -> Deal:
        mapping, cards = self._solutions[0]
        order = {card: index for index, card in enumerate(self._listed_locations)}
        dealt = sorted(
            zip(mapping.origins, cards, strict=True), key=lambda pair: (pair[0], order.get(pair[1], 99))
        )
        ordered_cards = [card for _, card in dealt]
        hands = [ordered_cards[seat * HAND_SIZE :][:HAND_SIZE] for seat in SEATS]
        actions: list[Action] = []
        for step, slots in zip(self._steps, self._slots_by_step, strict=True):
            if isinstance(step.action, Swap):
                actions.append(Swap(tuple(cards[slot] for slot in slots)))
            elif isinstance(step.action, Give) and mapping.given_slot is not None:
                actions.append(Give(cards[mapping.given_slot]))
            elif isinstance(step.action, Play | Discard):
                actions.append(type(step.action)(cards[slots[0]]))
            else:
                actions.append(step.action)
        dealer = self._deal.dealer
        deck = stack_deck(dealer, hands, ordered_cards[UPCARD_INDEX:])
        unknown = self._find_ambiguous_cards(by_origin=True)
        untraced = self._find_ambiguous_cards(by_origin=False)
        deal_fields = (dealer, deck, tuple(actions), unknown, untraced)
        texts = tuple(
            (index, text)
            for index, step in enumerate(self._steps)
            if len(step.cards) == 1 and (text := step.cards[0].partial_text)
        )
        upcard = self._deal.upcard.partial_text
        return (
            PartiallyKnownDeal(*deal_fields, upcard_text=upcard, action_texts=texts)
            if texts or upcard
            else Deal(*deal_fields)
        )


def _exclude_slots(slots_by_seat: list[list[int]], slots: Sequence[int]) -> list[list[int]]:
    return [[slot for slot in hand if slot not in slots] for hand in slots_by_seat]
