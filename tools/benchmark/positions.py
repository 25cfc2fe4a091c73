"""Random positions of the kinds in which players complain about bots. Seat 3 deals in all of them."""

from collections.abc import Callable, Iterator
from random import Random

from engine.actions import Pass, Play
from engine.bots import normal
from engine.card_tracker import CardTracker
from engine.cards import Card, Suit, get_effective_suit, parse_cards
from engine.endings import is_settled
from engine.game import Game, Score, apply_action, create_shuffled_deck, deal_next_hand
from engine.hand import stack_deck
from engine.rules import STANDARD
from engine.view import View, create_view

DEALER = 3
HEARTS = [card for card in STANDARD.cards if get_effective_suit(card, Suit.HEARTS) is Suit.HEARTS]
SIDE_CARDS = [card for card in STANDARD.cards if card not in HEARTS]
LOW_SIDE_CARDS = [card for card in SIDE_CARDS if card.rank not in "AJ"]


def _make_calling_view(
    rng: Random, seat: int, upcards: str, held_cards_text: str, filler_cards: list[Card], score: Score
) -> View:
    """Return `seat`'s first turn to call, holding `held_cards_text` completed from `filler_cards`."""
    own_cards = list(parse_cards(held_cards_text))
    upcard = rng.choice([card for card in parse_cards(upcards) if card not in own_cards])
    own_cards += rng.sample([card for card in filler_cards if card not in own_cards], 5 - len(own_cards))
    remaining_cards = [
        card for card in create_shuffled_deck(STANDARD, rng) if card not in (*own_cards, upcard)
    ]
    hands = [
        own_cards if other_seat == seat else [remaining_cards.pop() for _ in range(5)]
        for other_seat in range(4)
    ]
    game = deal_next_hand(
        Game(STANDARD, DEALER, score), stack_deck(DEALER, hands, [upcard, *remaining_cards])
    )[0]
    for earlier_seat in range(seat):
        game = apply_action(game, earlier_seat, Pass())[0]
    return create_view(game, seat)


_TIED_SCORE = (0, 0)
CALL_GENERATORS: dict[str, Callable[[Random], View]] = {
    "first seat with both bowers and next": lambda rng: _make_calling_view(
        rng, 0, "9h Qh Kh Ah", f"Jh Jd Th {rng.choice('9TQK')}d", LOW_SIDE_CARDS, _TIED_SCORE
    ),
    "first seat with right, ace and king": lambda rng: _make_calling_view(
        rng, 0, "9h Th Qh", "Jh Ah Kh", LOW_SIDE_CARDS, _TIED_SCORE
    ),
    "second seat with both bowers": lambda rng: _make_calling_view(
        rng, 1, "9h Th Qh Kh Ah", "Jh Jd", LOW_SIDE_CARDS, _TIED_SCORE
    ),
    "four trumps against a turned jack": lambda rng: _make_calling_view(
        rng, rng.choice((0, 2)), "Jh", "Jd Ah Kh Qh", SIDE_CARDS, _TIED_SCORE
    ),
    "a weak first seat at 9–6 or 9–7": lambda rng: _make_calling_view(
        rng, 0, "9h Qh Ah Jh", "", LOW_SIDE_CARDS, (9, rng.choice((6, 7)))
    ),
    "a thin loner when far behind": lambda rng: _make_calling_view(
        rng, DEALER, "Qh Kh Ah", f"Jh {rng.choice('9T')}h As", LOW_SIDE_CARDS, (9, rng.choice((5, 6, 7)))
    ),
}


def _get_trumps(tracker: CardTracker) -> list[Card]:
    return tracker.list_held_cards(tracker.trump)


def _is_void(tracker: CardTracker) -> bool:
    return tracker.board.led_suit not in (None, tracker.trump) and not tracker.list_held_cards(
        tracker.board.led_suit
    )


def _is_leading_fourth_trick(tracker: CardTracker) -> bool:
    return len(tracker.board.tricks) == 3 and not tracker.board.trick


def _is_defending_loner(tracker: CardTracker) -> bool:
    return tracker.board.alone and not tracker.is_making


PLAY_PREDICATES: dict[str, Callable[[CardTracker], bool]] = {
    "one ace against a loner": lambda tracker: (
        _is_defending_loner(tracker)
        and not tracker.board.plays
        and [card.rank for card in tracker.view.cards].count("A") == 1
    ),
    "second hand with a small trump": lambda tracker: (
        len(tracker.board.trick) == 1
        and _is_void(tracker)
        and bool(_get_trumps(tracker))
        and not tracker.board.alone
    ),
    "a loner who may be overtrumped": lambda tracker: (
        tracker.board.alone
        and tracker.is_making
        and _is_void(tracker)
        and len(_get_trumps(tracker)) > 2
        and bool(tracker.opponents_to_play)
    ),
    "a defender with the top trump at the fourth trick": lambda tracker: (
        len(tracker.board.tricks) == 3
        and not tracker.is_making
        and _is_void(tracker)
        and any(map(tracker.is_highest, _get_trumps(tracker)))
    ),
    "a last trump and a loser, with a march alive": lambda tracker: (
        _is_leading_fourth_trick(tracker)
        and tracker.is_making
        and not tracker.tricks_lost
        and len(_get_trumps(tracker)) == 1
    ),
    "any lead at the fourth trick": _is_leading_fourth_trick,
    "two side suits to lead at the fourth trick": lambda tracker: (
        _is_leading_fourth_trick(tracker) and not _get_trumps(tracker)
    ),
    "a guarded left bower": lambda tracker: (
        "J" + tracker.trump.next in tracker.view.cards
        and len(_get_trumps(tracker)) == 2
        and _is_void(tracker)
    ),
    "a maker who may draw trump": lambda tracker: (
        tracker.board.maker == tracker.view.seat and not tracker.board.trick and len(tracker.board.tricks) < 2
    ),
    "partner's ace is winning": lambda tracker: (
        tracker.partner_is_winning
        and tracker.winning_play.card.rank == "A"
        and _is_void(tracker)
        and bool(_get_trumps(tracker))
    ),
}


def _iter_normal_play_views(rng: Random) -> Iterator[View]:
    """Yield each card decision that can still change the points, over endless hands among Normal bots."""
    while True:
        game = deal_next_hand(Game(STANDARD, DEALER), create_shuffled_deck(STANDARD, rng))[0]
        while game.to_act is not None and not is_settled(game.hand.board):
            view = create_view(game, game.to_act)
            if len(view.legal_actions) > 1 and isinstance(view.legal_actions[0], Play):
                yield view
            game = apply_action(game, view.seat, normal.choose_action(view))[0]


def generate_position(kind: str, rng: Random) -> View:
    if kind in CALL_GENERATORS:
        return CALL_GENERATORS[kind](rng)
    return next(view for view in _iter_normal_play_views(rng) if PLAY_PREDICATES[kind](CardTracker(view)))


KINDS = [*CALL_GENERATORS, *PLAY_PREDICATES]
