"""Describe what other seats' moves imply about their cards, if relevant and confirmed by the search."""

from collections.abc import Iterable

from engine.actions import Play
from engine.board import get_partner_seat
from engine.cards import Card, Suit
from engine.coach.context import ExplanationContext
from engine.coach.ideas import Idea

_MAX_UNLIKELY_PROBABILITY = 0.3
_MIN_LIKELY_PROBABILITY = 0.6


def describe_inference(context: ExplanationContext, idea: Idea | None) -> str:
    if idea in (Idea.NEXT, Idea.REVERSE_NEXT):
        return _infer_from_turn_down(context)
    if not isinstance(context.move.action, Play):
        return ""
    board = context.view.board
    partner_called = board.maker == get_partner_seat(context.view.seat)
    if idea is Idea.GUARDING_THE_LEFT and not context.tracker.is_making:
        return _infer_from_call(context)
    if idea is Idea.DRAWING_TRUMP and partner_called:
        return _infer_from_call(context)
    return "" if idea or board.trick else _infer_from_play(context)


def _get_expected_card_count(
    context: ExplanationContext, seats: Iterable[int], cards: Iterable[Card]
) -> float:
    """Return the expected number of `cards` held by `seats`: an upper bound on the probability of any."""
    return sum(context.analysis.holder_probabilities[card][seat] for seat in seats for card in cards)


def _infer_from_turn_down(context: ExplanationContext) -> str:
    board = context.view.board
    turned_down_suit = context.view.board.upcard.suit
    jacks = [Card("J" + suit) for suit in (turned_down_suit, turned_down_suit.next)]
    unseen_jacks = [jack for jack in jacks if jack not in (*context.view.cards, board.upcard)]
    # The prior probability that a seat holds a given unseen card is 5/18.
    if not unseen_jacks or _get_expected_card_count(context, [board.dealer], unseen_jacks) > min(
        _MAX_UNLIKELY_PROBABILITY, 0.18 * len(unseen_jacks)
    ):
        return ""
    dealer_name = context.describe_seat(board.dealer)
    if len(unseen_jacks) == 1:
        return (
            f"{dealer_name} turned down {turned_down_suit.label}, "
            f"so is unlikely to hold the {unseen_jacks[0].label}."
        )
    colour = "red" if turned_down_suit in (Suit.HEARTS, Suit.DIAMONDS) else "black"
    return f"{dealer_name} turned down {turned_down_suit.label}, so is unlikely to hold a {colour} jack."


def _infer_from_call(context: ExplanationContext) -> str:
    board = context.view.board
    trump = context.tracker.trump
    right_bower = Card("J" + trump)
    if board.maker is None or right_bower not in context.tracker.unseen_cards:
        return ""
    if right_bower == board.upcard:
        return f"{context.describe_seat(board.dealer)} picked up the right bower."
    if _get_expected_card_count(context, [board.maker], [right_bower]) < _MIN_LIKELY_PROBABILITY:
        return ""
    return f"{context.describe_seat(board.maker)} called {trump.label}, so probably holds the right bower."


def _infer_from_play(context: ExplanationContext) -> str:
    """Describe the lead of a side card that only a trump can beat, or that partner may trump."""
    tracker = context.tracker
    card = context.card
    if not card or tracker.is_trump(card) or tracker.is_certain_winner(card):
        return ""
    trumps = tracker.list_unseen_cards(tracker.trump)
    partner = get_partner_seat(context.view.seat)
    if (
        trumps
        and tracker.is_highest(card)
        and _get_expected_card_count(context, tracker.opponents, trumps) < _MAX_UNLIKELY_PROBABILITY
    ):
        return "From the calls and the play so far, the other side is unlikely to have a trump left."
    if tracker.board.maker == partner and card.suit in tracker.voids[partner] and trumps:
        max_probability = max(_get_expected_card_count(context, [partner], [trump]) for trump in trumps)
        if max_probability > _MIN_LIKELY_PROBABILITY:
            return (
                f"{context.describe_seat(partner)} called {tracker.trump.label}, "
                "and probably still holds a trump."
            )
    return ""
