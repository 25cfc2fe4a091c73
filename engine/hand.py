"""The state machine for one hand: call, discard, defend, partner's best, play. Most hands skip phases."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypedDict, Unpack

from engine import events as ev
from engine.actions import Action, Call, DefendAlone, Discard, Give, NameTrump, Pass, Play, Swap
from engine.board import (
    HAND_SIZE,
    SEATS,
    Board,
    Phase,
    SeatCard,
    Trick,
    find_winning_play,
    get_left_seat,
    get_partner_seat,
)
from engine.cards import JOKER, Card, Suit
from engine.errors import IllegalActionError
from engine.legal import explain_illegal_action, list_legal_actions
from engine.rules import LonerLead, Rules

# The number of cards in each packet, for two rounds of dealing from the dealer's left.
PACKET_SIZES = (3, 2, 3, 2, 2, 3, 2, 3)
UPCARD_INDEX = sum(PACKET_SIZES)


@dataclass(frozen=True, slots=True)
class Hand:
    board: Board
    cards_by_seat: tuple[tuple[Card, ...], ...]  # sorted, so that the order leaks no information
    kitty: tuple[Card, ...]  # the face-down cards, top first
    hidden_moves: tuple[tuple[int, Swap | Discard | Give], ...] = ()  # (seat, face-down action) pairs

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        seat = self.board.to_act
        return () if seat is None else list_legal_actions(self.board, self.cards_by_seat[seat])


Transition = tuple[Hand, tuple[ev.Event, ...]]


def list_receiving_seats(dealer: int) -> list[int]:
    """Return the seat that receives each of the top twenty cards of the deck."""
    return [
        (dealer + 1 + packet_index) % 4 for packet_index, size in enumerate(PACKET_SIZES) for _ in range(size)
    ]


def stack_deck(dealer: int, hands: Sequence[Iterable[Card]], kitty: Iterable[Card]) -> tuple[Card, ...]:
    """Return the deck that deals `hands` and `kitty`. The first card of `kitty` is the upcard."""
    remaining = [iter(cards) for cards in hands]
    return (*[next(remaining[seat]) for seat in list_receiving_seats(dealer)], *kitty)


def deal_hand(rules: Rules, dealer: int, deck: Sequence[Card]) -> Hand:
    if sorted(deck) != sorted(rules.cards):
        raise IllegalActionError(f"The deck must hold each of the {len(rules.cards)} cards once.")
    dealt_cards = sorted(zip(deck, list_receiving_seats(dealer), strict=False))
    cards_by_seat = tuple(tuple(card for card, receiver in dealt_cards if receiver == seat) for seat in SEATS)
    upcard = deck[UPCARD_INDEX]
    phase = Phase.NAME_BLIND if upcard == JOKER else Phase.ROUND_ONE
    first_seat = dealer if upcard == JOKER else get_left_seat(dealer)
    return Hand(
        Board(rules, dealer, upcard, phase, first_seat), cards_by_seat, tuple(deck[UPCARD_INDEX + 1 :])
    )


def apply_hand_action(hand: Hand, seat: int, action: Action) -> Transition:
    board = hand.board
    if seat != board.to_act:
        raise IllegalActionError("This hand is over." if board.is_over else "It is not your turn.")
    if action not in hand.legal_actions:
        raise IllegalActionError(explain_illegal_action(board, hand.cards_by_seat[seat], action))
    match action:
        case Play(card):
            return _apply_play(hand, seat, card)
        case Pass() if board.phase is Phase.DEFEND:
            return _decline_defence(hand, seat)
        case Pass():
            return _apply_pass(hand, seat)
        case Call():
            return _apply_call(hand, seat, action)
        case Discard(card):
            hand = _record_hidden_move(_exchange_cards(hand, seat, removed=[card]), seat, action)
            advance_phase = _offer_defence if board.phase is Phase.DEALER_DISCARD else _start_play
            return advance_phase(hand), (ev.Discarded(seat),)
        case Swap(cards):
            hand = _record_hidden_move(
                _exchange_cards(hand, seat, removed=cards, added=hand.kitty[:3]), seat, action
            )
            return _with_board(replace(hand, kitty=hand.kitty[3:] + cards), swapper=seat), (ev.Swapped(seat),)
        case NameTrump(suit):
            return _with_board(hand, trump=suit, phase=Phase.CHOOSE_ALONE), (ev.NamedBlind(seat, suit),)
        case DefendAlone():
            return _offer_partners_best(_with_board(hand, lone_defender=seat)), (
                ev.DefenceChosen(seat, alone=True),
            )
        case Give(card):
            hand = _exchange_cards(
                _exchange_cards(hand, seat, removed=[card]), get_partner_seat(seat), added=[card]
            )
            hand = _record_hidden_move(hand, seat, action)
            hand = _with_board(hand, phase=Phase.LONER_DISCARD, to_act=get_partner_seat(seat))
            return hand, (ev.Gave(seat),)


class _BoardChanges(TypedDict, total=False):
    phase: Phase
    to_act: int | None
    passes: int
    swapper: int
    trump: Suit
    maker: int
    alone: bool
    lone_defender: int
    tricks: tuple[Trick, ...]
    trick: Trick


def _with_board(hand: Hand, **changes: Unpack[_BoardChanges]) -> Hand:
    return Hand(replace(hand.board, **changes), hand.cards_by_seat, hand.kitty, hand.hidden_moves)


def _exchange_cards(hand: Hand, seat: int, removed: Sequence[Card] = (), added: Sequence[Card] = ()) -> Hand:
    cards_by_seat = list(hand.cards_by_seat)
    cards_by_seat[seat] = tuple(
        sorted(card for card in (*cards_by_seat[seat], *added) if card not in removed)
    )
    return Hand(hand.board, tuple(cards_by_seat), hand.kitty, hand.hidden_moves)


def _record_hidden_move(hand: Hand, seat: int, action: Swap | Discard | Give) -> Hand:
    return replace(hand, hidden_moves=(*hand.hidden_moves, (seat, action)))


def _apply_pass(hand: Hand, seat: int) -> Transition:
    passes = hand.board.passes + 1
    hand = _with_board(hand, passes=passes, to_act=get_left_seat(seat))
    if passes == 4:
        return _with_board(hand, phase=Phase.ROUND_TWO), (ev.Passed(seat), ev.TurnedDown())
    if passes == 8:
        return _with_board(hand, phase=Phase.THROWN_IN, to_act=None), (ev.Passed(seat), ev.ThrownIn())
    return hand, (ev.Passed(seat),)


def _apply_call(hand: Hand, seat: int, call: Call) -> Transition:
    hand = _with_board(hand, maker=seat, trump=call.suit, alone=call.alone)
    call_event = ev.Called(seat, call.suit, call.alone)
    dealer = hand.board.dealer
    if not hand.board.upcard_taken:
        return _offer_defence(hand), (call_event,)
    hand = _exchange_cards(hand, dealer, added=[hand.board.upcard])
    return _with_board(hand, phase=Phase.DEALER_DISCARD, to_act=dealer), (call_event, ev.PickedUp(dealer))


def _get_maker(hand: Hand) -> int:
    assert hand.board.maker is not None
    return hand.board.maker


def _offer_defence(hand: Hand) -> Hand:
    if hand.board.alone and hand.board.rules.defend_alone:
        return _with_board(hand, phase=Phase.DEFEND, to_act=get_left_seat(_get_maker(hand)))
    return _offer_partners_best(hand)


def _decline_defence(hand: Hand, seat: int) -> Transition:
    is_first_defender = seat == get_left_seat(_get_maker(hand))
    hand = (
        _with_board(hand, to_act=get_partner_seat(seat)) if is_first_defender else _offer_partners_best(hand)
    )
    return hand, (ev.DefenceChosen(seat, alone=False),)


def _offer_partners_best(hand: Hand) -> Hand:
    if hand.board.alone and hand.board.rules.partners_best:
        return _with_board(hand, phase=Phase.GIVE, to_act=get_partner_seat(_get_maker(hand)))
    return _start_play(hand)


def _get_next_active_seat(board: Board, seat: int) -> int:
    inactive_seats = board.sitting_out
    seat = get_left_seat(seat)
    while seat in inactive_seats:
        seat = get_left_seat(seat)
    return seat


def _start_play(hand: Hand) -> Hand:
    board = hand.board
    preceding_seat = (
        _get_maker(hand)
        if board.alone and board.rules.loner_lead is LonerLead.LEFT_OF_LONER
        else board.dealer
    )
    return _with_board(hand, phase=Phase.PLAY, to_act=_get_next_active_seat(board, preceding_seat))


def _apply_play(hand: Hand, seat: int, card: Card) -> Transition:
    board = hand.board
    play_event = ev.Played(seat, card)
    hand = _exchange_cards(hand, seat, removed=[card])
    trick = (*board.trick, SeatCard(seat, card))
    next_seat = _get_next_active_seat(board, seat)
    if next_seat != trick[0].seat:
        return _with_board(hand, trick=trick, to_act=next_seat), (play_event,)
    winner = find_winning_play(trick, board.trump).seat
    hand = _with_board(hand, tricks=(*board.tricks, trick), trick=(), to_act=winner)
    if len(hand.board.tricks) < HAND_SIZE:
        return hand, (play_event, ev.TrickWon(winner))
    hand = _with_board(hand, phase=Phase.SCORED, to_act=None)
    assert hand.board.result is not None
    return hand, (play_event, ev.TrickWon(winner), ev.HandScored(hand.board.result))
