"""The bot protocol: a one-line JSON request describes a standard-rules decision, and one line answers it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, TypeVar

from engine.actions import Action, Call, CardAction, Discard, Pass, Play, parse_action
from engine.board import HAND_SIZE, SEATS, Board, Phase, SeatCard, get_left_seat
from engine.bots import Level, levels
from engine.card_tracker import CardTracker
from engine.cards import SUITS, Card
from engine.errors import EuchreError, IllegalActionError
from engine.game import Game
from engine.hand import Hand, apply_hand_action
from engine.rules import STANDARD, Rules
from engine.view import View, create_view

MAX_LINE_BYTES = 4096  # a real request is under 500 bytes

Value = TypeVar("Value")
_TYPE_DESCRIPTIONS = {int: "a whole number", str: "text", list: "a list"}


class BadRequestError(EuchreError):
    """The request line does not describe a possible decision."""


@dataclass(frozen=True)
class BotRequest:
    view: View
    offered_actions: dict[Action, str]  # maps each action to its spelling in `legal`


def format_action(action: Action) -> str:
    return action.card if isinstance(action, CardAction) else str(action)


def format_request(view: View) -> str:
    board = view.board
    calls = ["pass"] * board.passes
    if board.trump is not None:
        calls.append(str(Call(board.trump, board.alone)))
    return json.dumps(
        {
            "seat": view.seat,
            "dealer": board.dealer,
            "upcard": board.upcard,
            "hand": view.cards,
            "calls": calls,
            "discard": view.discards[0] if view.discards else None,
            "plays": board.plays,
            "score": view.score,
            "target": board.rules.target,
            "legal": [format_action(action) for action in view.legal_actions],
        }
    )


def choose_response(level: Level, request: BotRequest) -> str:
    return request.offered_actions[levels.choose_action(level, request.view, list(request.offered_actions))]


def parse_request(line: str) -> BotRequest:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise BadRequestError("It is not valid JSON.") from None
    if not isinstance(fields, dict):
        raise BadRequestError("It must be a JSON object, with seat, dealer, upcard, hand and so on.")
    fields = {name.strip().lower(): value for name, value in fields.items()}
    view = parse_view(fields)
    legal_actions = {format_action(action).lower(): action for action in view.legal_actions}
    offered_actions = {}
    for entry in _read_field(fields, "legal", list):
        action_text = " ".join(_require_type(entry, str, "Each entry of legal").split())
        if action_text.lower() not in legal_actions:
            allowed = ", ".join(map(format_action, view.legal_actions))
            raise BadRequestError(f"legal holds {action_text[:20]!r}, but the rules allow only: {allowed}.")
        offered_actions[legal_actions[action_text.lower()]] = action_text
    if not offered_actions:
        raise BadRequestError("legal is empty, so there is nothing to choose.")
    return BotRequest(view, offered_actions)


def _require_type(value: object, expected_type: type[Value], name: str) -> Value:
    if type(value) is not expected_type:
        raise BadRequestError(
            f"{name} must be {_TYPE_DESCRIPTIONS[expected_type]}, not {json.dumps(value)[:20]}."
        )
    return value


def _read_field(fields: dict[str, Any], name: str, expected_type: type[Value]) -> Value:
    if name not in fields:
        raise BadRequestError(f"{name} is missing.")
    return _require_type(fields[name], expected_type, name)


def _validate_seat(value: int, name: str) -> int:
    if value not in SEATS:
        raise BadRequestError(f"{name} must be 0, 1, 2 or 3.")
    return value


def _parse_card(value: object, name: str) -> Card:
    text = _require_type(value, str, f"A card in {name}").strip().capitalize()
    if text not in STANDARD.cards:
        raise BadRequestError(
            f"{text[:20]!r} in {name} is not a card: give a rank of 9TJQKA and a suit of cdhs."
        )
    return Card(text)


def _parse_call(value: object) -> Action:
    text = _require_type(value, str, "Each entry of calls")
    try:
        if isinstance(call := parse_action(text.lower()), Pass | Call):
            return call
    except ValueError:
        pass
    raise BadRequestError(f"{text[:20]!r} is not a call: give pass, a suit of cdhs, or a suit and alone.")


def _parse_play(value: object) -> SeatCard:
    match value:
        case [seat, card]:
            return SeatCard(
                _validate_seat(_require_type(seat, int, "A seat in plays"), "A seat in plays"),
                _parse_card(card, "plays"),
            )
    raise BadRequestError("Each entry of plays must be [seat, card].")


def _parse_game(fields: dict[str, Any], dealer: int) -> Game:
    target = None if fields.get("target") is None else _read_field(fields, "target", int)
    match fields.get("score", [0, 0]):
        case [int(even_score), int(odd_score)] if min(even_score, odd_score) >= 0:
            game = Game(Rules(target=target), dealer, (even_score, odd_score))
        case _:
            raise BadRequestError("score must be two whole numbers, such as [3, 7].")
    if target is not None and max(game.score) >= target:
        raise BadRequestError("score has reached target, so the game is over.")
    return game


def parse_view(fields: dict[str, Any]) -> View:
    """Build the view by replaying the hand, with each other seat holding only the cards that it plays."""
    seat, dealer = (_validate_seat(_read_field(fields, name, int), name) for name in ("seat", "dealer"))
    upcard = _parse_card(_read_field(fields, "upcard", str), "upcard")
    cards = [_parse_card(card, "hand") for card in _read_field(fields, "hand", list)]
    calls = [_parse_call(call) for call in _read_field(fields, "calls", list)]
    plays = [_parse_play(play) for play in _read_field(fields, "plays", list)]
    discards = [] if fields.get("discard") is None else [_parse_card(fields["discard"], "discard")]
    game = _parse_game(fields, dealer)

    cards_by_seat = [[card for player, card in plays if player == owner] for owner in SEATS]
    cards_by_seat[seat] += cards + discards
    hand = Hand(Board(game.rules, dealer, upcard, Phase.ROUND_ONE, get_left_seat(dealer)), ((),) * 4, ())
    for turn, call in enumerate(calls, start=1):
        hand = _replay_action(hand, (dealer + turn) % 4, call, f"calls cannot hold {call} as entry {turn}")
    board = hand.board
    _check_cards(board, cards_by_seat, seat)
    if discards and not (seat == dealer and board.upcard_taken):
        raise BadRequestError("discard is set, but this seat did not pick up the upcard.")
    if board.upcard_taken and seat != dealer:
        # Any card absent from the request is a valid placeholder for a discard hidden from this seat.
        discards = [
            next(
                card for card in STANDARD.cards if all(card not in seat_cards for seat_cards in cards_by_seat)
            )
        ]
        cards_by_seat[dealer] += discards
    hand = replace(hand, cards_by_seat=tuple(tuple(sorted(seat_cards)) for seat_cards in cards_by_seat))
    if discards:
        hand = apply_hand_action(hand, dealer, Discard(discards[0]))[0]
    for player, card in plays:
        hand = _replay_action(hand, player, Play(card), f"plays cannot hold [{player}, {card}] there")
    if hand.board.to_act != seat:
        turn_description = (
            "the hand is over" if hand.board.is_over else f"it is the turn of seat {hand.board.to_act}"
        )
        raise BadRequestError(f"seat is {seat}, but after these calls and plays {turn_description}.")
    card_counts = [HAND_SIZE - sum(player == owner for player, _ in plays) for owner in SEATS]
    card_counts[seat] = len(cards)
    view = replace(create_view(replace(game, hand=hand), seat), card_counts=tuple(card_counts))
    if plays:
        _check_voids(CardTracker(view))
    return view


def _check_voids(tracker: CardTracker) -> None:
    """Raise BadRequestError unless every subset of the other seats can fill its hands from non-void suits."""
    other_seats = [seat for seat in SEATS if seat != tracker.view.seat]
    possible_cards = {
        seat: {card for suit in SUITS for card in tracker.list_possible_cards(seat, suit)}
        for seat in other_seats
    }
    for group in (*combinations(other_seats, 1), *combinations(other_seats, 2), other_seats):
        cards = {card for seat in group for card in possible_cards[seat]}
        if len(cards) < sum(tracker.view.card_counts[seat] for seat in group):
            raise BadRequestError("No deal fits plays: a seat that did not follow suit must hold that suit.")


def _check_cards(board: Board, cards_by_seat: Sequence[list[Card]], seat: int) -> None:
    listed_cards = [card for seat_cards in cards_by_seat for card in seat_cards]
    if not (board.upcard_taken and board.upcard in cards_by_seat[board.dealer]):
        listed_cards.append(board.upcard)
    for card in listed_cards:
        if listed_cards.count(card) > 1:
            raise BadRequestError(f"{card} appears twice among upcard, hand, discard and plays.")
    picked_up = board.upcard_taken and seat == board.dealer
    if picked_up and board.upcard not in cards_by_seat[seat]:
        raise BadRequestError(
            f"The dealer picked up {board.upcard}, but it is not in hand, discard or plays."
        )
    if len(cards_by_seat[seat]) != HAND_SIZE + picked_up:
        raise BadRequestError(
            f"hand, discard and this seat's plays hold {len(cards_by_seat[seat])} cards, "
            f"not {HAND_SIZE + picked_up}."
        )
    if any(len(seat_cards) > HAND_SIZE for other, seat_cards in enumerate(cards_by_seat) if other != seat):
        raise BadRequestError(f"plays holds more than {HAND_SIZE} cards from one seat.")


def _replay_action(hand: Hand, seat: int, action: Action, error_prefix: str) -> Hand:
    try:
        return apply_hand_action(hand, seat, action)[0]
    except IllegalActionError as error:
        raise BadRequestError(f"{error_prefix}. {error}") from None
