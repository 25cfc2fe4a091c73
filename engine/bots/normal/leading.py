"""Normal's leads. Each heuristic receives filtered cards in ascending order."""

from engine.board import get_partner_seat
from engine.card_tracker import CardTracker
from engine.cards import Card


def choose_lead(tracker: CardTracker, cards: list[Card]) -> Card:
    board = tracker.board
    trumps = [card for card in cards if tracker.is_trump(card)]
    side_cards = [card for card in cards if not tracker.is_trump(card)]
    if not side_cards:
        should_lead_high = tracker.is_highest(trumps[-1]) or board.alone or tracker.tricks_lost == 2
        return trumps[-1] if should_lead_high else trumps[0]
    if not tracker.is_making:
        heuristic = _choose_defender_lead
    elif tracker.view.seat != board.maker:
        heuristic = _choose_makers_partner_lead
    else:
        heuristic = _choose_loner_lead if board.alone else _choose_maker_lead
    return (heuristic(tracker, trumps, side_cards) if trumps else None) or _choose_side_lead(
        tracker, side_cards
    )


def _has_trump_been_led(tracker: CardTracker) -> bool:
    return any(tracker.is_trump(trick[0].card) for trick in tracker.board.tricks)


def _can_opponents_trump(tracker: CardTracker) -> bool:
    return any(tracker.list_possible_cards(seat, tracker.trump) for seat in tracker.opponents)


def _choose_loner_lead(tracker: CardTracker, trumps: list[Card], side_cards: list[Card]) -> Card | None:
    """Lead the highest trump while a march is possible; then retain the last trump as an entry."""
    trump_count = len(tracker.list_held_cards(tracker.trump))
    highest_trump = trumps[-1]
    if tracker.is_highest(highest_trump) or not _can_opponents_trump(tracker) or trump_count >= 3:
        return highest_trump
    return (
        highest_trump
        if not tracker.tricks_lost and (trump_count == 2 or tracker.count_higher_unseen(highest_trump) == 1)
        else None
    )


def _choose_maker_lead(tracker: CardTracker, trumps: list[Card], side_cards: list[Card]) -> Card | None:
    """Draw trump, unless that spends the last one with no ace to cash."""
    if not _can_opponents_trump(tracker):
        return None
    trump_count = len(tracker.list_held_cards(tracker.trump))
    has_ace = any(map(tracker.is_highest, side_cards))
    if tracker.is_highest(trumps[-1]):
        return trumps[-1] if has_ace or trump_count > 1 or len(tracker.view.cards) < 4 else None
    if trump_count >= 3 or (trump_count == 2 and has_ace and not _has_trump_been_led(tracker)):
        return trumps[-1] if tracker.count_higher_unseen(trumps[-1]) == 1 and not has_ace else trumps[0]
    return None


def _choose_makers_partner_lead(
    tracker: CardTracker, trumps: list[Card], side_cards: list[Card]
) -> Card | None:
    """Lead trump once, and a second time only with the top trump and a side winner."""
    if not _can_opponents_trump(tracker):
        return None
    highest_trump = trumps[-1]
    if _has_trump_been_led(tracker):
        return (
            highest_trump
            if tracker.is_highest(highest_trump) and any(map(tracker.is_highest, side_cards))
            else None
        )
    return highest_trump if tracker.is_highest(highest_trump) or len(tracker.board.tricks) < 2 else None


def _choose_defender_lead(tracker: CardTracker, trumps: list[Card], side_cards: list[Card]) -> Card | None:
    """Lead only the top trump, and only to protect side winners or after trump has been led."""
    highest_trump = trumps[-1]
    should_draw_trump = (
        all(map(tracker.is_highest, side_cards)) or _has_trump_been_led(tracker) or tracker.tricks_lost == 2
    )
    return highest_trump if tracker.is_highest(highest_trump) and should_draw_trump else None


def _choose_side_lead(tracker: CardTracker, side_cards: list[Card]) -> Card:
    """Prefer, in order: a suit that will not be trumped, a winner, and a suit that partner may win."""
    alone = tracker.board.alone
    partner = get_partner_seat(tracker.view.seat)
    must_win = tracker.tricks_lost == 2 or (alone and tracker.is_making)

    def rank_lead(card: Card) -> tuple[int, ...]:
        suit = tracker.get_suit(card)
        is_safe = not any(
            suit in tracker.voids[seat] and tracker.list_possible_cards(seat, tracker.trump)
            for seat in tracker.opponents
        )
        if tracker.is_highest(card):
            return is_safe, True, len(tracker.list_unseen_cards(suit))
        partner_can_trump = suit in tracker.voids[partner]
        if must_win:
            return is_safe, False, partner_can_trump, -tracker.count_higher_unseen(card)
        if alone:
            return (
                is_safe,
                False,
                partner_can_trump,
                -len(tracker.list_unseen_cards(suit)),
                -tracker.get_strength(card),
            )
        preserves_king = tracker.count_higher_unseen(tracker.list_held_cards(suit)[-1]) != 1
        return is_safe, False, partner_can_trump, preserves_king, -tracker.get_strength(card)

    return max(side_cards, key=rank_lead)
