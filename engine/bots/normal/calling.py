"""Normal's calling: it calls when the weighted sum of the hand's features is positive."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from math import inf

from engine.actions import Action, Call, DefendAlone, Pass, Swap
from engine.board import HAND_SIZE, Phase, get_partner_seat
from engine.bots.normal.weights import WEIGHTS
from engine.card_tracker import CardTracker
from engine.cards import JOKER, SUITS, Card, Suit, build_deck, get_effective_suit, get_strength
from engine.view import View

Features = Mapping[str, float]

POSITIONS = ("first seat", "dealer's partner", "third seat", "dealer")
TRUMP_LENGTH_FEATURES = tuple(f"trumps held: {length}" for length in ("0", "1", "2", "3", "4 or 5"))
TRUMP_RANK_FEATURES = ("best trump", "second trump", "third trump", "fourth trump", "low trump")


def choose_call(view: View, options: Sequence[Action]) -> Action:
    if view.board.phase is Phase.NAME_BLIND:
        return options[0]  # with no cards seen, all suits are equivalent
    if view.board.phase is Phase.DEFEND:
        return DefendAlone() if _can_euchre_alone(CardTracker(view)) else Pass()
    features_by_suit = {
        suit: extract_features(view, suit)
        for suit in {call.suit for call in options if isinstance(call, Call)}
    }

    def compute_margin(action: Action) -> float:
        if not isinstance(action, Call):
            return -inf if any(map(_is_too_strong_to_pass, features_by_suit.values())) else 0
        features = features_by_suit[action.suit]
        if action.alone or Call(action.suit, alone=True) in options:
            return _sum_weighted_features(features, action.alone)
        # Going alone is excluded, but a hand that qualifies for it still qualifies for a call.
        return max(
            _sum_weighted_features(features, alone=False), _sum_weighted_features(features, alone=True)
        )

    best = max(
        (action for action in options if not isinstance(action, Swap)), key=compute_margin, default=None
    )
    swaps = [action for action in options if isinstance(action, Swap)]
    if not swaps:
        assert best is not None
        return best

    def compute_swap_cost(swap: Swap) -> tuple[int, int]:
        trump = view.board.upcard.suit
        return sum(card.suit is trump for card in swap.cards), sum(
            get_strength(card, None) for card in swap.cards
        )

    # Always swap three low cards, unless they include a trump from a hand that qualifies for a call.
    swap = min(swaps, key=compute_swap_cost)
    return best if isinstance(best, Call) and compute_swap_cost(swap)[0] else swap


def _sum_weighted_features(features: Features, alone: bool) -> float:
    return sum([WEIGHTS[name][alone] * value for name, value in features.items()])


def _is_too_strong_to_pass(features: Features) -> bool:
    """Return True for four trumps, or for three with either the top two or two side aces."""
    if TRUMP_LENGTH_FEATURES[3] not in features:
        return TRUMP_LENGTH_FEATURES[4] in features
    ace_count = features["ace of trump's colour"] + features["ace of the other colour"]
    return ace_count >= 2 or all(name in features for name in TRUMP_RANK_FEATURES[:2])


def _can_euchre_alone(tracker: CardTracker) -> bool:
    """Return True for four trumps, or for three that include one of the top two."""
    trumps = tracker.list_held_cards(tracker.trump)
    return len(trumps) >= 4 or (len(trumps) == 3 and tracker.count_higher_unseen(trumps[-1]) <= 1)


@cache
def _list_trumps_descending(trump: Suit, joker: bool) -> tuple[Card, ...]:
    trumps = (card for card in build_deck(32, joker) if get_effective_suit(card, trump) is trump)
    return tuple(sorted(trumps, key=lambda card: -get_strength(card, trump)))


def extract_features(view: View, suit: Suit) -> Features:
    """Return the features for calling `suit`, keyed as in WEIGHTS."""
    board = view.board
    rules = view.board.rules
    position = POSITIONS[board.get_calling_position(view.seat)]
    if suit is Suit.NONE:
        return _extract_no_trump_features(view, position)
    features = _extract_hand_features(view, suit)
    if board.upcard_turned_down:
        features[f"round two, {position}"] = 1
        features[f"turned-down colour, {position}"] = suit is board.upcard.suit.next
        features["a pass may throw the hand in"] = not rules.stick_the_dealer and view.seat == board.dealer
    else:
        features[f"round one, {position}"] = 1
        features[f"trumps for round two, {position}"] = _score_best_other_suit(view)
        if view.seat != board.dealer:
            taker = "partner" if view.seat == get_partner_seat(board.dealer) else "opponent"
            features[f"{taker} takes a jack"] = board.upcard.rank == "J"
            features[f"{taker} takes an ace or king"] = board.upcard.rank in "AK"
    features["four more cards in the deck"] = (rules.deck - 24) // 4
    features["joker in the deck"] = rules.joker
    features["partner's best"] = rules.partners_best
    return features


def _extract_hand_features(view: View, trump: Suit) -> dict[str, float]:
    board = view.board
    cards = view.cards_if_called
    turned_down_card = board.upcard if board.upcard_turned_down else None
    ranking = [card for card in _list_trumps_descending(trump, board.rules.joker) if card != turned_down_card]
    trumps = [card for card in ranking if card in cards][:HAND_SIZE]
    side_cards = [card for card in cards if card not in ranking]
    if len(trumps) + len(side_cards) > HAND_SIZE:
        side_cards.remove(_predict_discard(side_cards))

    features: dict[str, float] = {TRUMP_LENGTH_FEATURES[min(len(trumps), 4)]: 1}
    features |= Counter(TRUMP_RANK_FEATURES[min(ranking.index(card), 4)] for card in trumps)
    suits = {card.suit for card in side_cards}
    aces = {card.suit for card in side_cards if card == _get_top_side_card(card.suit, turned_down_card)}
    kings = {card.suit for card in side_cards if card.rank == "K" and turned_down_card != "A" + card.suit}
    features["ace of trump's colour"] = trump.next in aces
    features["ace of the other colour"] = len(aces - {trump.next})
    features["king behind its ace"] = len(kings & aces)
    features["king without its ace"] = len(kings - aces)
    features["side suit with no ace"] = len(suits - aces)
    features["empty suit, with trumps to spare"] = 3 - len(suits) if len(trumps) >= 2 else 0
    return features


def _get_top_side_card(suit: Suit, turned_down_card: Card | None) -> str:
    return ("K" if turned_down_card == "A" + suit else "A") + suit


def _predict_discard(side_cards: list[Card]) -> Card:
    lengths = Counter(card.suit for card in side_cards)
    return min(
        side_cards, key=lambda card: (card.rank == "A", lengths[card.suit] > 1, get_strength(card, None))
    )


def _score_best_other_suit(view: View) -> float:
    """Return how far the best round-two suit exceeds two plain trumps. A bower counts as two."""
    suit_scores = (
        sum(
            [
                1 + (card.rank == "J" or card == JOKER)
                for card in view.cards
                if get_effective_suit(card, suit) is suit
            ]
        )
        for suit in SUITS
        if suit is not view.board.upcard.suit
    )
    return max(max(suit_scores) - 2, 0)


def _extract_no_trump_features(view: View, position: str) -> Features:
    run_lengths = []
    for suit in SUITS:
        descending_cards = [rank + suit for rank in "AKQJT9" if rank + suit != view.board.upcard]
        run_lengths.append(
            next(index for index, card in enumerate([*descending_cards, ""]) if card not in view.cards)
        )
    return {
        f"no trump, {position}": 1,
        "no trump, suit held from the top": sum(map(bool, run_lengths)),
        "no trump, top card": sum(run_lengths),
        "no trump, top card with the lead": sum(run_lengths) if position == POSITIONS[0] else 0,
        "no trump, king or queen": sum(card.rank in "KQ" for card in view.cards),
    }
