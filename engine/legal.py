"""The legal actions of the seat to act, which depend only on the board and that seat's cards."""

from collections.abc import Iterator
from itertools import combinations

from engine.actions import Action, Call, CardAction, DefendAlone, Discard, Give, NameTrump, Pass, Play, Swap
from engine.board import Board, Phase, get_partner_seat
from engine.cards import SUITS, Card, Suit, get_effective_suit
from engine.rules import FarmersHand

LOW_RANKS = "789T"


def list_legal_actions(board: Board, cards: tuple[Card, ...]) -> tuple[Action, ...]:
    match board.phase:
        case Phase.PLAY:
            return tuple(map(Play, _list_following_cards(board, cards) or cards))
        case Phase.ROUND_ONE:
            return (Pass(), *_iter_calls(board, cards, (board.upcard.suit,)), *_iter_swaps(board, cards))
        case Phase.ROUND_TWO:
            suits = tuple(suit for suit in SUITS if suit != board.upcard.suit)
            calls = tuple(_iter_calls(board, cards, (*suits, Suit.NONE) if board.rules.no_trump else suits))
            return calls if board.dealer_is_stuck else (Pass(), *calls)
        case Phase.DEALER_DISCARD | Phase.LONER_DISCARD:
            return tuple(map(Discard, cards))
        case Phase.NAME_BLIND:
            return tuple(map(NameTrump, SUITS))
        case Phase.CHOOSE_ALONE:
            assert board.trump is not None
            return (Call(board.trump), Call(board.trump, alone=True))
        case Phase.DEFEND:
            return (Pass(), DefendAlone())
        case Phase.GIVE:
            return tuple(map(Give, cards))
        case Phase.SCORED | Phase.THROWN_IN:
            return ()


def _list_following_cards(board: Board, cards: tuple[Card, ...]) -> list[Card]:
    led_suit = board.led_suit
    return [card for card in cards if get_effective_suit(card, board.trump) == led_suit]


def _is_missing_required_trump(board: Board, cards: tuple[Card, ...], suit: Suit) -> bool:
    is_waived = not board.rules.must_hold_trump or board.dealer_is_stuck or suit is Suit.NONE
    return not is_waived and all(card.suit != suit for card in cards)


def _must_go_alone(board: Board) -> bool:
    is_assisting = board.phase is Phase.ROUND_ONE and board.to_act == get_partner_seat(board.dealer)
    return board.rules.canadian_loner and is_assisting


def _iter_calls(board: Board, cards: tuple[Card, ...], suits: tuple[Suit, ...]) -> Iterator[Call]:
    for suit in suits:
        if not _is_missing_required_trump(board, cards, suit):
            if not _must_go_alone(board):
                yield Call(suit)
            yield Call(suit, alone=True)


def _iter_swaps(board: Board, cards: tuple[Card, ...]) -> Iterator[Swap]:
    variant = board.rules.farmers_hand
    if variant is FarmersHand.OFF or board.swapper is not None:
        return
    low_cards = [card for card in cards if card.rank in LOW_RANKS]
    if variant is FarmersHand.ALL_LOW and len(low_cards) < len(cards):
        return
    for combination in combinations(low_cards, 3):
        if variant is not FarmersHand.THREE_ALIKE or len({card.rank for card in combination}) == 1:
            yield Swap(combination)


def explain_illegal_action(board: Board, cards: tuple[Card, ...], action: Action) -> str:
    """Return the message that tells the seat to act why `action` is illegal."""
    is_calling = board.phase in (Phase.ROUND_ONE, Phase.ROUND_TWO)
    if isinstance(action, CardAction) and action.card not in cards:
        return f"You do not hold the {action.card.label}."
    match action:
        case Play() if board.phase is Phase.PLAY and board.led_suit is not None:
            following_cards = _list_following_cards(board, cards)
            example_card = next(
                (card for card in following_cards if card.suit == board.led_suit), following_cards[0]
            )
            led_label = board.led_suit.label
            if example_card.suit != board.led_suit:
                return (
                    f"{led_label.capitalize()} were led, and your {example_card.label} is a {led_label[:-1]}."
                )
            if action.card.suit == board.led_suit:
                return f"{led_label.capitalize()} were led, and your {action.card.label} is a trump now."
            return f"{led_label.capitalize()} were led, and you must follow suit."
        case Pass() if is_calling and board.dealer_is_stuck:
            return "Everyone has passed, so the dealer is stuck and must name trump."
        case Call(suit) if is_calling:
            if board.phase is Phase.ROUND_ONE and suit != board.upcard.suit:
                return f"In round one, only {board.upcard.suit.label} can be ordered up."
            if board.phase is Phase.ROUND_TWO and suit == board.upcard.suit:
                return f"{suit.label.capitalize()} were turned down, so name another suit."
            if suit is Suit.NONE:
                return "No trump is not played at this table."
            if _is_missing_required_trump(board, cards, suit):
                return f"You must hold a {suit.label[:-1]} to call {suit.label}."
            return "The dealer's partner may order it up only alone."
        case Swap() if board.phase is Phase.ROUND_ONE:
            return "Those cards cannot be swapped as a farmer's hand."
    return "That move is not possible now."
