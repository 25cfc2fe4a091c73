"""Per-seat statistics for one game, as counts that can be summed across games."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.board import HAND_SIZE, SEATS, Board, Outcome, get_side
from engine.cards import JOKER, Card, Suit, get_effective_suit
from engine.game import Score, add_result, find_winning_side
from engine.hand import deal_hand
from engine.record import Deal, Record, compute_final_board
from engine.rules import Rules

# Luck counts use the upcard's suit as trump. The called suit depends on the cards, so it would bias
# frequent callers towards good luck; given the upcard, a hand is a uniform draw from the other cards.
LUCKY_CARD_PREDICATES: Mapping[str, Callable[[Card, Suit], bool]] = {
    "bowers": lambda card, suit: card.rank == "J" and get_effective_suit(card, suit) == suit,
    "trumps": lambda card, suit: get_effective_suit(card, suit) == suit,
    "aces": lambda card, suit: card.rank == "A",
}
# Positions start at 0 on the dealer's left, so the dealer is 3.
COUNT_NAMES = (
    "hands",
    "points_won",
    "points_lost",
    *(f"{prefix}_{position}" for prefix in ("calls", "euchred") for position in SEATS),
    "loners",
    "loners_swept",
    "loners_euchred",
    "defences",
    "euchres_inflicted",
    "loners_faced",
    "loners_stopped",  # held to fewer than five tricks
    "luck_hands",
    *(f"{kind}_{metric}" for kind in LUCKY_CARD_PREDICATES for metric in ("dealt", "expected", "variance")),
)


class GameSummary(NamedTuple):
    score: Score
    winner: int | None
    counts: Mapping[str, float]  # keyed by COUNT_NAMES


def summarise_game(record: Record, seat: int | None) -> GameSummary:
    """Return the score, winner and counts for `seat`. If `seat` is None, count only the hands."""
    score = record.starting_score
    counts = Counter[str]()
    for deal in record.deals:
        if result := compute_final_board(record.rules, deal).result:
            score = add_result(score, result)
            counts.update(_count_scored_hand(record.rules, deal, seat))
    return GameSummary(
        score,
        find_winning_side(record.rules, score, counts["hands"]),
        {name: counts[name] for name in COUNT_NAMES},
    )


@lru_cache(maxsize=128)  # a game is summarised after every hand, which blocks the table
def _count_scored_hand(rules: Rules, deal: Deal, seat: int | None) -> Mapping[str, float]:
    initial_hand = deal_hand(rules, deal.dealer, deal.deck)
    final_board = compute_final_board(rules, deal)
    counts: dict[str, float] = {"hands": 1}
    if seat is not None:
        counts.update(_iter_play_counts(final_board, seat))
        # If hands can be thrown in, only the stronger ones are recorded, which would bias the luck counts.
        if rules.stick_the_dealer and initial_hand.board.upcard != JOKER and not deal.unknown:
            counts.update(_iter_luck_counts(initial_hand.board, initial_hand.cards_by_seat[seat]))
    return counts


def _iter_play_counts(board: Board, seat: int) -> Iterator[tuple[str, float]]:
    result = board.result
    assert result is not None
    has_lost = result.side != get_side(seat)
    yield "points_lost" if has_lost else "points_won", result.points
    if result.maker == seat:
        position = board.get_calling_position(seat)
        yield f"calls_{position}", 1
        yield f"euchred_{position}", has_lost
        yield "loners", board.alone
        yield "loners_swept", result.outcome is Outcome.LONE_MARCH
        yield "loners_euchred", board.alone and has_lost
    elif get_side(result.maker) != get_side(seat):
        yield "defences", 1
        yield "euchres_inflicted", not has_lost
        yield "loners_faced", board.alone
        yield "loners_stopped", board.alone and result.outcome is not Outcome.LONE_MARCH


def _iter_luck_counts(board: Board, cards: tuple[Card, ...]) -> Iterator[tuple[str, float]]:
    """Yield the dealt count of each kind of lucky card, and its hypergeometric mean and variance."""
    other_cards = [card for card in board.rules.cards if card != board.upcard]
    suit = board.upcard.suit
    yield "luck_hands", 1
    for kind, is_lucky in LUCKY_CARD_PREDICATES.items():
        probability = sum(is_lucky(card, suit) for card in other_cards) / len(other_cards)
        yield f"{kind}_dealt", sum(is_lucky(card, suit) for card in cards)
        yield f"{kind}_expected", HAND_SIZE * probability
        yield (
            f"{kind}_variance",
            HAND_SIZE
            * probability
            * (1 - probability)
            * (len(other_cards) - HAND_SIZE)
            / (len(other_cards) - 1),
        )
