"""One sentence in favour of a move, or none. It states only what is certain from the seat's view."""

from collections.abc import Sequence

from engine.actions import Action, Call, CardAction, DefendAlone, Discard, Give, NameTrump, Pass, Play, Swap
from engine.board import Phase, get_partner_seat, get_side
from engine.bots.filters import is_upcard_unbeatable
from engine.card_tracker import CardTracker
from engine.cards import JOKER, SUITS, Card, Suit, get_effective_suit
from engine.endings import is_settled
from engine.view import View

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six")


def describe_fact(view: View, action: Action, alternative: Action | None = None) -> str:
    """Return a fact in favour of `action`, or "". Prefer one that distinguishes it from `alternative`."""
    other_card = alternative.card if isinstance(alternative, CardAction) else None
    match action:
        case Play(card):
            return _explain_play(CardTracker(view), card, other_card)
        case Discard(card):
            return _explain_discard(CardTracker(view), card, other_card)
        case Give(card):
            return _explain_give(CardTracker(view), card)
        case Call():
            return _explain_call(view, action, alternative)
        case Pass() if view.board.phase is Phase.DEFEND:
            return "Defending alone would put your partner out of the hand."
        case Pass():
            return _explain_pass(view)
        case DefendAlone():
            return (
                f"You hold {describe_holding(view.cards, CardTracker(view).trump)}, "
                "and a euchre on your own scores 4."
            )
        case Swap():
            return "It trades three low cards for three from the kitty."
        case NameTrump():
            return "You cannot see your cards yet, so one suit is as good as another."


def _format_count(number: int, noun: str) -> str:
    return f"one {noun}" if number == 1 else f"{_NUMBER_WORDS[number]} {noun}s"


def _format_suit_noun(tracker: CardTracker, card: Card) -> str:
    return "trump" if tracker.is_trump(card) else card.suit.label[:-1]


def _filter_trumps(cards: Sequence[Card], trump: Suit) -> list[Card]:
    return [card for card in cards if get_effective_suit(card, trump) is trump]


def _count_side_aces(cards: Sequence[Card], trump: Suit) -> int:
    return sum(card.rank == "A" and card.suit is not trump for card in cards)


def _filter_top_trumps(cards: Sequence[Card], trump: Suit) -> list[Card]:
    return [card for card in _filter_trumps(cards, trump) if card.rank == "J" or card == JOKER]


def describe_holding(cards: Sequence[Card], trump: Suit) -> str:
    """Return a phrase such as 'three trumps (with the right bower) and one side ace'."""
    ace_count = _count_side_aces(cards, trump)
    top_trumps = _filter_top_trumps(cards, trump)
    if trump is Suit.NONE:
        return _format_count(ace_count, "ace")
    bowers = [
        "the right bower" if card.suit is trump else "the left bower" for card in top_trumps if card != JOKER
    ]
    names = ["both bowers"] if len(bowers) == 2 else bowers
    if JOKER in top_trumps:
        names.insert(0, "the joker")
    trumps_text = _format_count(len(_filter_trumps(cards, trump)), "trump")
    if names and len(top_trumps) == len(_filter_trumps(cards, trump)):
        trumps_text = f"{trumps_text} ({' and '.join(names)})"
    elif names:
        trumps_text = f"{trumps_text} (with {' and '.join(names)})"
    return f"{trumps_text} and {_format_count(ace_count, 'side ace')}" if ace_count else trumps_text


def is_strong_holding(cards: Sequence[Card], trump: Suit) -> bool:
    """Return whether `cards` support a call: three trumps, or two trumps and two high cards in total."""
    trump_count = len(_filter_trumps(cards, trump))
    high_card_count = len(_filter_top_trumps(cards, trump)) + _count_side_aces(cards, trump)
    return (
        high_card_count >= 2
        if trump is Suit.NONE
        else trump_count >= 3 or (trump_count == 2 and high_card_count >= 2)
    )


def _format_holding_sentence(view: View, suit: Suit, holding_text: str) -> str:
    if len(view.cards_if_called) > len(view.cards):
        return f"With the upcard you would hold {holding_text}."
    return f"In {suit.label} you hold {holding_text}."


def _explain_call(view: View, call: Call, alternative: Action | None) -> str:
    board = view.board
    if alternative == Call(call.suit, alone=True) and is_upcard_unbeatable(view):
        return f"Alone you could not take all five tricks, since the dealer gets the {board.upcard.label}."
    cards = view.cards_if_called
    has_guarded_bower = len(_filter_trumps(cards, call.suit)) > 1 and _filter_top_trumps(cards, call.suit)
    if is_strong_holding(cards, call.suit) or has_guarded_bower:
        return _format_holding_sentence(view, call.suit, describe_holding(cards, call.suit))
    if board.dealer_is_stuck:
        return "As the dealer, you cannot pass."
    if board.phase is Phase.ROUND_ONE and view.seat == board.dealer:
        return f"You get the {board.upcard.label} as a trump, and can throw away your worst card."
    return ""


def _explain_pass(view: View) -> str:
    board = view.board
    suits = [call.suit for call in view.legal_actions if isinstance(call, Call)]
    if not suits:
        return "You hold no suit that you may call."
    if board.phase is Phase.ROUND_TWO:
        if any(is_strong_holding(view.cards, callable_suit) for callable_suit in suits):
            return "If everyone passes, the dealer must call." if _can_stick_opponent(view) else ""
        max_trump_count = max(len(_filter_trumps(view.cards, callable_suit)) for callable_suit in suits)
        if max_trump_count and Suit.NONE not in suits:
            return f"No suit that you may call gives you more than {_format_count(max_trump_count, 'trump')}."
        return ""
    upcard_suit = board.upcard.suit
    if not is_strong_holding(view.cards_if_called, upcard_suit):
        trump_count = len(_filter_trumps(view.cards_if_called, upcard_suit))
        weakness = _format_holding_sentence(
            view, upcard_suit, f"only {_format_count(trump_count, 'trump')}" if trump_count else "no trumps"
        )
        if board.dealer == get_partner_seat(view.seat):
            return f"{weakness} Your partner can still pick it up, or go alone."
        return weakness
    if get_side(board.dealer) != get_side(view.seat):
        return f"Ordering it up would hand the other side the {board.upcard.label} as a trump."
    suit_lengths = {suit: len(_filter_trumps(view.cards, suit)) for suit in SUITS if suit is not upcard_suit}
    longest_suit = max(suit_lengths, key=suit_lengths.__getitem__)
    if suit_lengths[longest_suit] > 2:
        return (
            f"You may yet get to call {longest_suit.label}, "
            f"where you hold {describe_holding(view.cards, longest_suit)}."
        )
    if not _filter_top_trumps(view.cards_if_called, upcard_suit):
        return f"With {upcard_suit.label} as trump you would hold neither bower."
    return ""


def _can_stick_opponent(view: View) -> bool:
    return view.board.rules.stick_the_dealer and get_side(view.board.dealer) != get_side(view.seat)


def can_create_void(tracker: CardTracker, card: Card) -> bool:
    """Return whether losing `card` voids a side suit that the seat can then trump."""
    is_singleton = tracker.list_held_cards(tracker.get_suit(card)) == [card]
    return is_singleton and not tracker.is_trump(card) and bool(tracker.list_held_cards(tracker.trump))


def _explain_retained_card(tracker: CardTracker, card: Card, other_card: Card | None) -> str:
    """Return why `other_card` is better to retain than `card`, or ""."""
    if other_card is None or (tracker.is_trump(card) and not tracker.is_trump(other_card)):
        return ""
    noun = _format_suit_noun(tracker, other_card)
    suit_cards = tracker.list_held_cards(tracker.get_suit(other_card))
    if tracker.is_highest(other_card) and not tracker.is_highest(card):
        return f"This keeps your {other_card.label}, and nobody else holds a higher {noun}."
    if tracker.is_trump(other_card) and not tracker.is_trump(card):
        return f"This keeps your {other_card.label}, a trump, for a later trick."
    if tracker.get_suit(other_card) is tracker.get_suit(card):
        return (
            f"This keeps the higher {noun}."
            if tracker.get_strength(other_card) > tracker.get_strength(card)
            else ""
        )
    if (
        len(suit_cards) == 2
        and other_card == suit_cards[0]
        and tracker.count_higher_unseen(suit_cards[1]) == 1
    ):
        return f"This keeps a guard for your {suit_cards[1].label}, which only one {noun} can beat."
    if other_card != suit_cards[-1]:
        return ""
    if tracker.count_higher_unseen(other_card) < tracker.count_higher_unseen(card):
        return f"This keeps your {other_card.label}, which fewer cards can beat."
    is_as_high = (
        tracker.count_higher_unseen(other_card) == tracker.count_higher_unseen(card) <= 1
        and tracker.trump is not Suit.NONE
    )
    if is_as_high and len(tracker.list_unseen_cards(other_card.suit)) > len(
        tracker.list_unseen_cards(card.suit)
    ):
        return (
            f"This keeps your {other_card.label}: more cards of its suit are out, so it is harder to trump."
        )
    return ""


def _explain_discard(tracker: CardTracker, card: Card, other_card: Card | None) -> str:
    if retention_reason := _explain_retained_card(tracker, card, other_card):
        return retention_reason
    if can_create_void(tracker, card):
        return f"It leaves you with no {card.suit.label}, so you can trump that suit."
    if (
        tracker.is_trump(card)
        or not tracker.list_held_cards(tracker.trump)
        or card != tracker.list_held_cards(card.suit)[0]
    ):
        return ""
    singleton_ranks = {
        held_card.rank for held_card in tracker.view.cards if can_create_void(tracker, held_card)
    }
    if not singleton_ranks:
        return "No discard would empty a side suit, so let the lowest of one go."
    if singleton_ranks == {"A"}:
        return "Only throwing an ace would empty a side suit, so let the lowest of another go."
    return ""


def _explain_give(tracker: CardTracker, card: Card) -> str:
    if tracker.get_strength(card) < max(map(tracker.get_strength, tracker.view.cards)):
        return ""
    return "It is your highest trump." if tracker.is_trump(card) else "You hold no higher card."


def _explain_play(tracker: CardTracker, card: Card, other_card: Card | None) -> str:
    view = tracker.view
    if len(view.cards) == 1:
        return "It is your last card."
    if len(view.legal_actions) == 1:
        return f"It is your only {_format_suit_noun(tracker, card)}, and you must follow suit."
    if is_settled(tracker.board):
        return "However the last tricks fall, the hand scores the same."
    if tracker.winning_play is None:
        return _explain_lead(tracker, card, other_card)
    if tracker.can_beat_trick(card):
        return _explain_winning_card(tracker, card, other_card, tracker.winning_play.card)
    return " ".join(
        filter(
            None,
            (
                _explain_not_winning(tracker, tracker.winning_play.card),
                _explain_losing_card(tracker, card, other_card),
            ),
        )
    )


def _can_be_trumped(tracker: CardTracker, card: Card) -> bool:
    """Return whether an opponent is known to be void in the suit of `card`, and may hold a trump."""
    suit = tracker.get_suit(card)
    return suit is not tracker.trump and any(
        not tracker.list_possible_cards(seat, suit) and tracker.list_possible_cards(seat, tracker.trump)
        for seat in tracker.opponents
    )


def _explain_lead(tracker: CardTracker, card: Card, other_card: Card | None) -> str:
    suit = tracker.get_suit(card)
    partner = get_partner_seat(tracker.view.seat)
    is_endgame = len(tracker.view.cards) == 2 and other_card is not None and not tracker.is_trump(other_card)
    if is_endgame and tracker.is_making and tracker.is_trump(card) and tracker.tricks_lost == 0:
        return "With the trump first, the defenders must guess which card to keep for the last trick."
    if other_card and tracker.is_certain_winner(card) and tracker.is_certain_winner(other_card):
        return _explain_retained_card(tracker, card, other_card)
    if tracker.is_certain_winner(card):
        makers_follow = any(tracker.list_possible_cards(seat, tracker.trump) for seat in tracker.opponents)
        if tracker.is_trump(card) and not tracker.is_making and makers_follow:
            return "No opponent can beat it, and the makers must spend any trumps on it."
        return "No opponent can beat it."
    has_same_trump_status = other_card is not None and tracker.is_trump(other_card) == tracker.is_trump(card)
    if (
        other_card
        and has_same_trump_status
        and tracker.is_trump(card)
        and tracker.count_higher_unseen(other_card) > tracker.count_higher_unseen(card)
    ):
        return f"Fewer cards can beat it than your {other_card.label}."
    if tracker.is_trump(card):
        if all(map(tracker.is_trump, tracker.view.cards)) or (other_card and tracker.is_trump(other_card)):
            return _explain_retained_card(tracker, card, other_card)
        if tracker.is_making:
            return "It draws any trumps that the defenders have left."
        return "It makes the makers spend a trump, and saves your side cards for the end."
    if other_card and _can_be_trumped(tracker, other_card) and not _can_be_trumped(tracker, card):
        return f"An opponent has no {other_card.suit.label}, and may trump that suit."
    if tracker.is_highest(card) and not _can_be_trumped(tracker, card):
        return f"Nobody else holds a higher {_format_suit_noun(tracker, card)}, so only a trump can beat it."
    is_partner_active = partner not in tracker.board.sitting_out
    is_same_suit = other_card is not None and tracker.get_suit(other_card) is suit
    if (
        is_partner_active
        and not is_same_suit
        and not tracker.list_possible_cards(partner, suit)
        and tracker.list_possible_cards(partner, tracker.trump)
    ):
        return f"Your partner has no {suit.label}, and may be able to trump it."
    if (
        other_card
        and tracker.is_trump(other_card)
        and not tracker.is_making
        and len(tracker.board.tricks) < 2
    ):
        return "The other side called, and a trump lead would draw your own side’s trumps for them."
    must_win = tracker.tricks_lost == 2 or is_same_suit
    if (
        other_card
        and has_same_trump_status
        and must_win
        and tracker.count_higher_unseen(other_card) > tracker.count_higher_unseen(card)
    ):
        return f"Fewer cards can beat it than your {other_card.label}."
    return _explain_retained_card(tracker, card, other_card)


def _explain_winning_card(
    tracker: CardTracker, card: Card, other_card: Card | None, winning_card: Card
) -> str:
    if other_card and tracker.can_beat_trick(other_card):
        if tracker.get_strength(card) < tracker.get_strength(other_card):
            return f"It is enough to beat the {winning_card.label}, and it keeps your {other_card.label}."
        if tracker.find_threats(card) < tracker.find_threats(other_card):
            return f"An opponent has still to play, and your {other_card.label} would be easier to beat."
        return ""
    if tracker.partner_is_winning:
        if other_card is None:
            return ""
        if tracker.find_threats(winning_card):
            return f"An opponent has still to play, and might beat your partner’s {winning_card.label}."
        return "It takes the trick from your partner, so that you lead next."
    if tracker.is_certain_winner(card):
        return "It wins the trick." if not tracker.opponents_to_play else "No opponent can beat it."
    if tracker.get_suit(card) is not tracker.board.led_suit:
        return (
            f"It {'overtrumps' if tracker.is_trump(winning_card) else 'trumps'} their {winning_card.label}."
        )
    return f"It beats their {winning_card.label}."


def _explain_not_winning(tracker: CardTracker, winning_card: Card) -> str:
    if tracker.partner_is_certain_to_win and not tracker.opponents_to_play:
        return "Your partner has already won this trick."
    if tracker.partner_is_certain_to_win:
        return "No opponent can beat your partner’s card."
    if not any(
        tracker.can_beat_trick(play.card) for play in tracker.view.legal_actions if isinstance(play, Play)
    ):
        return f"You cannot beat the {winning_card.label}."
    return f"Your partner’s {winning_card.label} is winning so far." if tracker.partner_is_winning else ""


def _explain_losing_card(tracker: CardTracker, card: Card, other_card: Card | None) -> str:
    if retention_reason := _explain_retained_card(tracker, card, other_card):
        return retention_reason
    if (
        can_create_void(tracker, card)
        and len(tracker.view.cards) > 2
        and not (other_card and can_create_void(tracker, other_card))
    ):
        return f"With no {card.suit.label} left, you can trump that suit."
    return ""
