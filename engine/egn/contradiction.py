"""Explain which card makes a deal impossible."""

from collections.abc import Sequence

from engine.actions import Call, Discard, Give, Play, Swap
from engine.board import SEATS
from engine.cards import Card, get_effective_suit
from engine.egn.matching import Solver
from engine.egn.parsed_deal import ParsedDeal
from engine.egn.placement import UPCARD, Placement, get_listed_locations
from engine.egn.steps import DealStep

_VERBS = {Play: "plays", Discard: "discards", Give: "hands over", Swap: "swaps"}


def explain_first_contradiction(
    deal: ParsedDeal, steps: Sequence[DealStep], names: Sequence[str], solver: Solver
) -> str:
    """Return a message for the first inconsistent step. `steps` must contain one."""
    failing_length = next(
        length for length in range(len(steps) + 1) if not Placement(deal, steps[:length], solver).is_feasible
    )
    if not failing_length:
        return "The cards listed for the hands and the kitty do not make up one deck."
    *earlier_steps, step = steps[:failing_length]
    player_name = names[step.seat]
    if isinstance(step.action, Call):
        return (
            f"{player_name} calls {step.action.suit.label} without holding one, which the house rules forbid."
        )
    cards_text = ", ".join(map(str, step.cards))
    trick_text = f" in trick {len(step.before.tricks) + 1}" if isinstance(step.action, Play) else ""
    card = step.cards[0].card
    reason = ""
    if isinstance(step.action, Swap):
        reason = "that is no farmer's hand of theirs"
    elif card:
        reason = _explain_misplaced_card(deal, earlier_steps, step, card, names) or _explain_revoke(
            deal, earlier_steps, step, card
        )
    return (
        f"{player_name} {_VERBS[type(step.action)]} {cards_text}{trick_text}, "
        f"but {reason or 'cannot hold that card then'}."
    )


def _explain_misplaced_card(
    deal: ParsedDeal, earlier_steps: list[DealStep], step: DealStep, card: Card, names: Sequence[str]
) -> str:
    for earlier_step in earlier_steps:
        if not isinstance(earlier_step.action, Give) and card in [
            card_pattern.card for card_pattern in earlier_step.cards
        ]:
            return f"{names[earlier_step.seat]} {_VERBS[type(earlier_step.action)]} it earlier"
    location = get_listed_locations(deal).get(card)
    if location == UPCARD and not step.before.upcard_taken:
        return "it is the upcard, which nobody picks up"
    if location == UPCARD:
        return "" if step.seat == deal.dealer else "it is the upcard, which goes to the dealer"
    if location is None or location == step.seat or step.before.swapper == step.seat:
        return ""
    return f"it is dealt to {names[location]}" if location in SEATS else "it is in the kitty"


def _explain_revoke(deal: ParsedDeal, earlier_steps: list[DealStep], step: DealStep, card: Card) -> str:
    if not isinstance(step.action, Play):
        return ""
    trump = step.before.trump
    led_suit = step.before.led_suit
    own_steps = [earlier_step for earlier_step in earlier_steps if earlier_step.seat == step.seat]
    suit = get_effective_suit(card, trump)
    for earlier_step in own_steps:
        played_card = earlier_step.cards[0].card if isinstance(earlier_step.action, Play) else None
        if played_card and earlier_step.before.led_suit == suit != get_effective_suit(played_card, trump):
            trick_number = len(earlier_step.before.tricks) + 1
            return f"does not follow {suit.label} in trick {trick_number}, playing {earlier_step.cards[0]}"
    if led_suit is not None and led_suit != suit:
        spent_cards = {card_pattern.card for earlier_step in own_steps for card_pattern in earlier_step.cards}
        for held_card in deal.hands[step.seat]:
            if held_card not in spent_cards and get_effective_suit(held_card, trump) == led_suit:
                return f"holds {held_card} (the {held_card.label}) and must follow {led_suit.label}"
    return ""
