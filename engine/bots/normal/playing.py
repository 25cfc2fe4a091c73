"""Normal's following and discarding. Each heuristic receives filtered cards in ascending order."""

from engine.bots.normal.leading import choose_lead
from engine.card_tracker import CardTracker
from engine.cards import Card
from engine.endings import is_settled


def choose_discard(tracker: CardTracker, cards: list[Card]) -> Card:
    """Return the card least likely to win a trick, preferring to create a void that can be trumped."""
    can_trump = bool(tracker.list_held_cards(tracker.trump))
    loner = tracker.board.maker if tracker.board.alone and not tracker.is_making else None
    void_bonus = 3 if tracker.board.trick else 9

    def rank_card(card: Card) -> tuple[int, ...]:
        suit = tracker.get_suit(card)
        higher_count = tracker.count_higher_unseen(card)
        suit_cards = tracker.list_held_cards(suit)
        may_be_led = loner is None or suit not in tracker.voids[loner]
        creates_void = can_trump and len(suit_cards) == 1
        guards_king = len(suit_cards) == 2 and tracker.count_higher_unseen(suit_cards[-1]) == 1
        potential = 2 * guards_king - higher_count - void_bonus * creates_void
        return tracker.is_trump(card), may_be_led, not higher_count, potential

    return min(cards, key=rank_card)


def choose_play(tracker: CardTracker, cards: list[Card]) -> Card:
    if tracker.winning_play is None:
        return choose_lead(tracker, cards)
    winners = [card for card in cards if tracker.can_beat_trick(card)]
    losers = [card for card in cards if card not in winners]
    if not winners or (losers and _should_leave_to_partner(tracker, tracker.winning_play.card, winners)):
        return losers[0] if len(losers) == 1 or is_settled(tracker.board) else choose_discard(tracker, losers)
    return _choose_winner(tracker, winners)


def _should_leave_to_partner(tracker: CardTracker, winning_card: Card, winners: list[Card]) -> bool:
    if not tracker.partner_is_winning:
        return tracker.is_highest(winners[0]) and _should_play_second_hand_low(tracker, winners[0])
    if tracker.is_highest(winning_card) or not tracker.opponents_to_play:
        return True
    # Partner's card may yet be beaten: trump it, or overtake it with the best of its suit.
    best = winners[-1]
    return tracker.get_suit(best) is tracker.get_suit(winning_card) and not tracker.is_highest(best)


def _should_play_second_hand_low(tracker: CardTracker, card: Card) -> bool:
    """Return whether to retain `card`, the top trump, on a low lead that partner may still win."""
    board = tracker.board
    if len(board.trick) > 1 or board.alone or not tracker.is_trump(card) or tracker.tricks_lost == 2:
        return False
    led_card = board.trick[0].card
    if tracker.is_trump(led_card):
        return not tracker.is_making and tracker.count_higher_unseen(led_card) > 1
    return not tracker.is_highest(led_card)


def _choose_winner(tracker: CardTracker, winners: list[Card]) -> Card:
    """Return the lowest winner when trumping or playing last; otherwise one that is hard to overtake."""
    lowest = winners[0]
    highest = winners[-1]
    if not tracker.opponents_to_play or tracker.get_suit(lowest) is not tracker.board.led_suit:
        return lowest
    if tracker.is_highest(highest):
        return lowest if _should_play_second_hand_low(tracker, highest) else highest
    return lowest if tracker.is_trump(highest) else highest
