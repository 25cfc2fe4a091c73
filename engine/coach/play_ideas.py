"""Matchers for the ideas in discards and card play. Each returns its explanation or None."""

from engine.actions import Discard, Play
from engine.board import get_partner_seat, get_side
from engine.cards import JOKER, Card, Suit
from engine.coach.comparison import find_deciding_threshold
from engine.coach.context import ExplanationContext
from engine.coach.facts import can_create_void


def _can_loner_march(context: ExplanationContext) -> bool:
    """Return whether this seat defends against a loner who has taken every trick so far."""
    board = context.view.board
    if not isinstance(context.move.action, Play) or not board.alone or context.tracker.is_making:
        return False
    return board.tricks_by_side[get_side(context.view.seat)] == 0


def match_leading_against_loner(context: ExplanationContext) -> str | None:
    card = context.card
    if (
        not card
        or not _can_loner_march(context)
        or context.view.board.plays
        or context.tracker.is_trump(card)
    ):
        return None
    aces = [
        candidate
        for candidate in context.view.cards
        if candidate.rank == "A" and not context.tracker.is_trump(candidate)
    ]
    if len(aces) > 1 and card in aces:
        return "with two aces or more, lead one, or you may have to throw one away before the last trick."
    if len(aces) == 1 and card.suit is not aces[0].suit:
        return f"keep your only ace, the {aces[0].label}, for the end, and give your partner a chance now."
    return None


def match_keeping_against_loner(context: ExplanationContext) -> str | None:
    card = context.card
    board = context.view.board
    if not card or not _can_loner_march(context) or not board.trick or board.maker is None:
        return None
    tracker = context.tracker
    loner = board.maker
    if (
        tracker.get_suit(card) is board.led_suit
        or tracker.is_trump(card)
        or tracker.partner_is_certain_to_win
    ):
        return None
    costly_discards = [
        action.card
        for action, move in context.options.items()
        if isinstance(action, Play) and not move.is_close and not tracker.is_trump(action.card)
    ]
    costly_discards.sort(
        key=lambda candidate: (tracker.count_higher_unseen(candidate), -tracker.get_strength(candidate))
    )
    retained_card = next(
        (candidate for candidate in costly_discards if _can_beat_possible_card(context, candidate, loner)),
        None,
    )
    if retained_card is None:
        return None
    if not tracker.list_possible_cards(loner, card.suit):
        return (
            f"the loner has no {card.suit.label}, so keep the {retained_card.label}, "
            "which may still win a trick."
        )
    return (
        "a loner’s weak spot is usually a side card at the end, "
        f"so keep the {retained_card.label} to catch it."
    )


def _can_beat_possible_card(context: ExplanationContext, card: Card, seat: int) -> bool:
    tracker = context.tracker
    return any(
        tracker.get_strength(other) < tracker.get_strength(card)
        for other in tracker.list_possible_cards(seat, card.suit)
    )


def _list_withheld_winners(context: ExplanationContext) -> list[Card]:
    """Return the unplayed cards that beat the opponent's, lowest first, if the move defers to partner."""
    board = context.view.board
    card = context.card
    if not card or not isinstance(context.move.action, Play) or not board.trick:
        return []
    partner = get_partner_seat(context.view.seat)
    tracker = context.tracker
    if partner in board.sitting_out or any(seat == partner for seat, _ in board.trick):
        return []
    if (
        tracker.can_beat_trick(card)
        or not tracker.winning_play
        or not _can_partner_beat(context, tracker.winning_play.card)
    ):
        return []
    return sorted(filter(tracker.can_beat_trick, context.legal_cards), key=tracker.get_strength)


def _can_partner_beat(context: ExplanationContext, card: Card) -> bool:
    tracker = context.tracker
    partner = get_partner_seat(context.view.seat)
    possible_cards = [
        *tracker.list_possible_cards(partner, tracker.get_suit(card)),
        *tracker.list_possible_cards(partner, tracker.trump),
    ]
    return any(map(tracker.can_beat_trick, possible_cards))


def match_ducking(context: ExplanationContext) -> str | None:
    winners = _list_withheld_winners(context)
    if not winners or context.tracker.is_making or len(context.view.cards) > 3:
        return None
    tracker = context.tracker
    highest_winner = winners[-1]
    tricks_won = context.view.board.tricks_by_side[get_side(context.view.seat)]
    if (
        not (tracker.is_trump(highest_winner) and tracker.is_highest(highest_winner))
        or tricks_won > 1
        or tracker.tricks_lost > 2
    ):
        return None
    threshold = find_deciding_threshold(context)
    if not threshold or threshold.above <= 0 or context.alternative_card not in winners:
        return None
    return (
        f"your {highest_winner.label} wins a trick whenever you play it, "
        "so let your partner try for this one."
    )


def match_guarding_left_bower(context: ExplanationContext) -> str | None:
    if not isinstance(context.move.action, Play) or context.view.board.trump is Suit.NONE:
        return None
    tracker = context.tracker
    left_bower = "J" + tracker.trump.next
    right_bower = "J" + tracker.trump
    trumps = tracker.list_held_cards(tracker.trump)
    if (
        len(trumps) != 2
        or trumps[1] != left_bower
        or JOKER in tracker.unseen_cards
        or len(context.view.cards) < 3
    ):
        return None
    if not any(right_bower in tracker.list_possible_cards(seat, tracker.trump) for seat in tracker.opponents):
        return None
    guard = trumps[0]
    partner_called = tracker.board.maker == get_partner_seat(context.view.seat)
    if (
        context.alternative_card not in trumps
        or context.card == left_bower
        or tracker.partner_is_winning
        or partner_called
    ):
        return None
    if context.card == guard:
        may_right_bower_follow = any(
            right_bower in tracker.list_possible_cards(seat, tracker.trump)
            for seat in tracker.opponents_to_play
        )
        if tracker.board.led_suit is tracker.trump and may_right_bower_follow:
            return "the right bower could still take it in this trick, so play its guard and save it."
        return None
    guard_move = context.options.get(Play(guard))
    if context.alternative_card != guard and (guard_move is None or guard_move.is_close):
        return None
    return f"while you keep the {guard.label} beside it, a lead of the right bower cannot catch it."


def match_second_hand_low(context: ExplanationContext) -> str | None:
    winners = _list_withheld_winners(context)
    if (
        len(context.view.board.trick) != 1
        or context.alternative_card not in winners
        or not context.alternative_card
    ):
        return None
    return f"your partner plays last and may take this trick, so save your {context.alternative_card.label}."


def match_drawing_trump(context: ExplanationContext) -> str | None:
    card = context.card
    view = context.view
    if not card or not isinstance(context.move.action, Play) or view.board.trick or len(view.cards) < 3:
        return None
    tracker = context.tracker
    if not tracker.is_making or not tracker.is_trump(card) or all(map(tracker.is_trump, view.cards)):
        return None
    if not any(tracker.list_possible_cards(seat, tracker.trump) for seat in tracker.opponents):
        return None
    if view.board.maker != view.seat:
        return "your partner called, and a trump lead takes the defenders’ trumps before they can use them."
    alternative_card = context.alternative_card
    if (
        alternative_card
        and tracker.is_trump(alternative_card)
        and tracker.is_highest(card)
        and not tracker.is_highest(alternative_card)
    ):
        return "lead from the top, so that you take the defenders’ trumps and keep the lead."
    winners = [
        candidate
        for candidate in view.cards
        if not tracker.is_trump(candidate) and tracker.is_highest(candidate)
    ]
    if winners:
        return f"take the defenders’ trumps first, so that they cannot trump your {winners[0].label}."
    return "each defender must follow, so they lose their trumps before they can trump in with them."


def match_short_suiting(context: ExplanationContext) -> str | None:
    card = context.card
    action = context.move.action
    if not card or not isinstance(action, Discard | Play) or len(context.view.cards) < 4:
        return None
    tracker = context.tracker
    alternative_card = context.alternative_card
    if (
        not can_create_void(tracker, card)
        or tracker.is_highest(card)
        or not tracker.list_unseen_cards(card.suit)
    ):
        return None
    if (
        alternative_card
        and context.alternative
        and not context.alternative.is_close
        and can_create_void(tracker, alternative_card)
    ):
        return None  # both moves create a void
    if alternative_card and tracker.is_trump(alternative_card) and tracker.board.trick:
        return None
    if isinstance(action, Play) and tracker.board.alone:
        return None
    return f"it leaves you with no {card.suit.label}, so you can trump when they are led."
