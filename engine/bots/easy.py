"""The Easy bot: it calls only on a strong hand and considers only the current trick."""

from collections.abc import Sequence

from engine.actions import Action, Call, CardAction, Pass, Swap
from engine.board import Phase
from engine.bots.filters import filter_actions
from engine.card_tracker import CardTracker
from engine.cards import JOKER, Card, Suit, get_effective_suit
from engine.view import View

# A trump counts two, a bower or the joker three, and a side ace one.
CALL_THRESHOLD = 8
ALONE_THRESHOLD = 11


def choose_action(view: View, candidates: Sequence[Action] | None = None) -> Action:
    """Return one of `candidates`, which defaults to the legal actions."""
    options = filter_actions(view, candidates)
    actions_by_card = {action.card: action for action in options if isinstance(action, CardAction)}
    if not actions_by_card:
        return max(options, key=lambda action: _score_calling_action(view, action))
    if view.board.phase is not Phase.PLAY:
        return options[0]
    choose_card = _choose_follow if view.board.trick else _choose_lead
    return actions_by_card[choose_card(CardTracker(view), list(actions_by_card))]


def _get_card_points(card: Card, trump: Suit) -> int:
    if trump is Suit.NONE:
        return {"A": 2, "K": 1}.get(card.rank, 0)
    if get_effective_suit(card, trump) is trump:
        return 3 if card.rank == "J" or card == JOKER else 2
    return int(card.rank == "A")


def _score_calling_action(view: View, action: Action) -> float:
    match action:
        case Call(suit, alone):
            points = sum(_get_card_points(card, suit) for card in view.cards_if_called)
            if alone and points < ALONE_THRESHOLD:
                return points - 100
            return points + alone - CALL_THRESHOLD + 0.5
        case Swap(cards):
            return 0.25 - sum(card.suit is view.board.upcard.suit for card in cards) / 100
    return 0 if isinstance(action, Pass) else -1


def _choose_lead(tracker: CardTracker, cards: list[Card]) -> Card:
    """Lead a bower on the maker's side, and otherwise the highest side card."""
    best = cards[-1]
    if tracker.is_making and tracker.is_trump(best) and best.rank in "JB":
        return best
    return ([card for card in cards if not tracker.is_trump(card)] or cards)[-1]


def _choose_follow(tracker: CardTracker, cards: list[Card]) -> Card:
    """Beat an opponent's card with the lowest winner, or else play the lowest card."""
    winners = [card for card in cards if tracker.can_beat_trick(card)]
    losers = [card for card in cards if card not in winners]
    return (losers or winners)[0] if tracker.partner_is_winning else (winners or losers)[0]
