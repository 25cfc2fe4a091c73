"""Distinguish an imported deal's known cards from the placeholders that let it replay."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.actions import Action, Discard, Give, Play, Swap
from engine.board import Phase
from engine.cards import Card
from engine.hand import UPCARD_INDEX, Hand
from engine.record import Deal


@dataclass(frozen=True, slots=True)
class PartiallyKnownDeal(Deal):
    """A deal whose file gives only the rank or the suit of some cards, which may decide a trick."""

    upcard_text: str | None = None
    action_texts: tuple[tuple[int, str], ...] = ()  # by the index of the action


def _get_placeholder_cards(deal: Deal, hand: Hand) -> tuple[Card, ...]:
    if hand.board.phase in (Phase.PLAY, Phase.SCORED):
        return deal.untraced
    return deal.unknown + deal.untraced if hand.hidden_moves else deal.unknown


def _mask_placeholders(cards: Iterable[Card], placeholders: tuple[Card, ...]) -> tuple[Card | None, ...]:
    """Replace `placeholders` with None, sorted last so that their position does not reveal them."""
    return tuple(
        sorted((None if card in placeholders else card for card in cards), key=lambda card: card is None)
    )


def get_known_hands(deal: Deal, hand: Hand) -> tuple[tuple[Card | None, ...], ...]:
    """Return each seat's cards in `hand`, with None for each unknown card."""
    return tuple(
        _mask_placeholders(cards, _get_placeholder_cards(deal, hand)) for cards in hand.cards_by_seat
    )


def get_known_kitty(deal: Deal, hand: Hand) -> tuple[Card | None, ...]:
    return _mask_placeholders(hand.kitty, _get_placeholder_cards(deal, hand))


def get_known_upcard(deal: Deal) -> Card | None:
    return _mask_placeholders([deal.deck[UPCARD_INDEX]], deal.unknown)[0]


def get_known_cards(deal: Deal, action: Action) -> tuple[Card | None, ...]:
    """Return the cards that `action` moves, with None for each unknown card, even a played one."""
    match action:
        case Play(card) | Discard(card):
            return _mask_placeholders([card], deal.untraced)
        case Give(card):
            return _mask_placeholders([card], deal.unknown + deal.untraced)
        case Swap(cards):
            return _mask_placeholders(cards, deal.untraced)
    return ()
