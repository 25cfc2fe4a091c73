"""Sample deals that are consistent with a seat's view."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.actions import Action, Call, DefendAlone, NameTrump, Pass
from engine.board import SEATS, Board, Phase, get_left_seat, get_partner_seat
from engine.bots.hard import bits, simulator
from engine.bots.hard.bits import Array
from engine.card_tracker import CardTracker
from engine.cards import JOKER, Card, get_effective_suit
from engine.legal import LOW_RANKS
from engine.view import View


class HiddenPile(NamedTuple):
    """A group of face-down cards: its size, its candidate cards, and the seat that has seen it."""

    size: int
    possible_cards: Sequence[Card]
    owner: int | None = None


class DealSamples(NamedTuple):
    initial_hands: simulator.HandBatch
    moves: list[Array]  # from the deal up to the view; face-down moves vary by row
    piles: list[HiddenPile]
    pile_indices: Array  # by unseen card and row


def sample_pile_indices(
    weights: Array, sizes: Sequence[int], sample_count: int, rng: np.random.Generator
) -> Array:
    """Assign each card to a pile. Return the pile indices by card and row.

    A deal's probability is exactly proportional to the product of its `weights`, indexed by card and pile.
    Dynamic programming over the piles' remaining capacities achieves that without rejection sampling.
    """
    shape = [size + 1 for size in sizes]
    capacities = np.indices(shape).reshape(len(sizes), -1)
    strides = np.array([np.prod(shape[index + 1 :], dtype=int) for index in range(len(sizes))])
    next_states = np.maximum(np.arange(capacities.shape[1]) - strides[:, None], 0)
    completion_weights = (capacities.sum(0) == 0).astype(float)
    cumulative_tables = []
    for card_weights in weights[::-1]:
        cumulative_tables.append(
            np.cumsum(completion_weights[next_states] * card_weights[:, None] * (capacities > 0), 0)
        )
        completion_weights = cumulative_tables[-1][-1]
    state = np.full(sample_count, capacities.shape[1] - 1)
    pile_indices = np.empty((len(weights), sample_count), np.int8)
    for index, table in enumerate(reversed(cumulative_tables)):
        cumulative = table.take(state, 1)
        pile_indices[index] = (cumulative <= rng.random(sample_count) * cumulative[-1]).sum(0, np.int8)
        state = state - strides[pile_indices[index]]
    return pile_indices


def _is_past_phase(board: Board, phase: Phase) -> bool:
    order = list(Phase)
    return order.index(board.phase) > order.index(phase)


def _list_discarding_seats(board: Board) -> list[int]:
    """Return the seats that have discarded, in order."""
    seats = [board.dealer] if board.upcard_taken and _is_past_phase(board, Phase.DEALER_DISCARD) else []
    if _is_partners_best_given(board) and _is_past_phase(board, Phase.LONER_DISCARD):
        assert board.maker is not None
        seats.append(board.maker)
    return seats


def _is_partners_best_given(board: Board) -> bool:
    return board.alone and board.rules.partners_best and _is_past_phase(board, Phase.GIVE)


def _list_hidden_piles(view: View, unseen: Sequence[Card]) -> list[HiddenPile]:
    """Return the four hands, the farmer's swapped cards, each discard, and the rest of the kitty."""
    board = view.board
    voids = CardTracker(view).voids if board.trump else [set() for _ in SEATS]

    def list_possible_cards(seat: int | None) -> list[Card]:
        return [card for card in unseen if card != board.upcard or seat == board.dealer]

    piles = [
        HiddenPile(
            view.card_counts[seat] - (len(view.cards) if seat == view.seat else 0),
            [
                card
                for card in list_possible_cards(seat)
                if get_effective_suit(card, board.trump) not in voids[seat]
            ],
            seat,
        )
        for seat in SEATS
    ]
    low_cards = [card for card in list_possible_cards(None) if card.rank in LOW_RANKS]
    piles.append(HiddenPile(0 if board.swapper in (None, view.seat) else 3, low_cards, board.swapper))
    piles += [
        HiddenPile(int(seat != view.seat), list_possible_cards(seat), seat)
        for seat in _list_discarding_seats(board)
    ]
    return [*piles, HiddenPile(len(unseen) - sum(pile.size for pile in piles), list_possible_cards(None))]


def _sample_cards(cards: Array, card_count: int, rng: np.random.Generator) -> Array:
    """Return `card_count` random cards from each row of `cards`."""
    remaining = cards
    for _ in range(card_count):
        remaining = remaining ^ bits.select_random_bit(remaining, rng.random(len(remaining)))
    return cards ^ remaining


def _list_calling_actions(board: Board) -> list[Action]:
    """Return the public actions up to the naming of trump."""
    actions: list[Action] = [Pass()] * board.passes
    if board.trump is not None and board.upcard == JOKER:
        actions.append(NameTrump(board.trump))
    if board.trump is not None and board.maker is not None:
        actions.append(Call(board.trump, board.alone))
    return actions


def _list_defence_actions(board: Board) -> Sequence[Action]:
    if board.maker is None or not (board.alone and board.rules.defend_alone):
        return []
    first_defender = get_left_seat(board.maker)
    if board.lone_defender is not None:
        return [DefendAlone()] if board.lone_defender == first_defender else [Pass(), DefendAlone()]
    if board.phase is Phase.DEFEND:
        return [] if board.to_act == first_defender else [Pass()]
    return [Pass(), Pass()] if _is_past_phase(board, Phase.DEFEND) else []


def sample_deals(
    view: View, stakes: tuple[int, int], sample_count: int, rng: np.random.Generator, weights: Array = 1.0
) -> DealSamples:
    """Sample the current locations of the unseen cards: uniformly, or by `weights` for each card and pile."""
    unseen = view.unseen_cards
    piles = _list_hidden_piles(view, unseen)
    is_possible = np.array([[card in pile.possible_cards for pile in piles] for card in unseen])
    pile_indices = sample_pile_indices(
        is_possible * weights, [pile.size for pile in piles], sample_count, rng
    )
    pile_masks = np.zeros((len(piles), sample_count), np.int64)
    for card, card_pile_indices in zip(unseen, pile_indices, strict=True):
        pile_masks[card_pile_indices, np.arange(sample_count)] |= bits.encode_card(card)
    return DealSamples(*_reconstruct_deals(view, stakes, list(pile_masks), rng), piles, pile_indices)


def replay_samples(samples: DealSamples) -> simulator.HandBatch:
    hands = samples.initial_hands
    for move in samples.moves:
        hands = simulator.apply_moves(hands, move)
    return hands


def _reconstruct_deals(
    view: View, stakes: tuple[int, int], pile_masks: list[Array], rng: np.random.Generator
) -> tuple[simulator.HandBatch, list[Array]]:
    """Return the initial hands and the subsequent moves that lead to the cards in `pile_masks`."""
    board = view.board
    zero = pile_masks[0] * 0
    cards_by_seat = pile_masks[:4]
    swapped = pile_masks[4] | bits.encode_cards(view.swapped)
    discards = pile_masks[5:-1]
    cards_by_seat[view.seat] |= bits.encode_cards(view.cards)
    for seat, card in board.plays:
        cards_by_seat[seat] |= bits.encode_card(card)

    own_discards = iter(view.discards)
    for discard, seat in zip(discards, _list_discarding_seats(board), strict=True):
        discard |= bits.encode_card(next(own_discards)) if seat == view.seat else 0
    exchange_moves = discards[board.upcard_taken :]
    dealer_discards = discards[: board.upcard_taken]
    upcard = bits.encode_card(board.upcard)
    if _is_partners_best_given(board):
        assert board.maker is not None
        cards_by_seat[board.maker] |= sum(exchange_moves)
        partners_best = view.partners_best
        given = (
            zero + bits.encode_card(partners_best)
            if partners_best
            else _sample_cards(cards_by_seat[board.maker] & ~upcard, 1, rng)
        )
        cards_by_seat[board.maker] ^= given
        cards_by_seat[get_partner_seat(board.maker)] |= given
        exchange_moves.insert(0, given)
    cards_by_seat[board.dealer] = (cards_by_seat[board.dealer] | sum(dealer_discards)) & ~upcard

    def encode_actions(actions: Sequence[Action]) -> list[Array]:
        return [zero + bits.encode_action(action, board.trump) for action in actions]

    calling_moves = encode_actions(_list_calling_actions(board))
    if board.swapper is None:
        swap_draw = _sample_cards(pile_masks[-1], 3, rng) if board.phase is Phase.ROUND_ONE else zero
    else:
        swap_draw = _sample_cards(cards_by_seat[board.swapper], 3, rng)
        cards_by_seat[board.swapper] ^= swap_draw | swapped
        calling_moves.insert(board.get_calling_position(board.swapper), swapped | bits.SWAP)

    promoted_moves = [
        bits.promote_trumps(card, zero + bits.LANE_SUITS.index(board.trump))
        for card in dealer_discards + exchange_moves
        if board.trump
    ]
    plays = [zero + bits.encode_card(card, board.trump) for _, card in board.plays]
    initial_hands = simulator.deal_batch(
        zero + simulator.encode_rules(board.rules),
        [zero + side for side in stakes],
        zero + bits.encode_cards(board.rules.cards),
        zero + board.dealer,
        cards_by_seat,
        zero + upcard,
        swap_draw,
    )
    defence_moves = encode_actions(_list_defence_actions(board))
    return initial_hands, [
        *calling_moves,
        *promoted_moves[: len(dealer_discards)],
        *defence_moves,
        *promoted_moves[len(dealer_discards) :],
        *plays,
    ]
