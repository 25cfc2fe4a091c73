"""Random combinations of all the house rules, played with random legal actions."""

from dataclasses import replace
from random import Random

import pytest

from engine.actions import Discard, Give, Swap, parse_action
from engine.board import Phase
from engine.bots import Level
from engine.bots.levels import choose_action
from engine.errors import IllegalActionError
from engine.record import iter_record_steps, replay_record
from engine.view import create_view
from tests.engine.support import sample_rules
from tools.drivers.games import play_game

MAX_ACTIONS_PER_HAND = 8 + 1 + 20  # calls, a swap and plays; a loner's extra steps come with fewer plays


def list_all_cards(hand):
    board = hand.board
    discards = [move.card for _, move in hand.hidden_moves if isinstance(move, Discard)]
    upcard = [] if board.upcard_taken else [board.upcard]
    return sorted(
        [*sum(hand.cards_by_seat, ()), *hand.kitty, *discards, *upcard, *(card for _, card in board.plays)]
    )


def test_engine_invariants_hold_under_random_rules():
    phases = set()
    for seed in range(200):
        rules = sample_rules(Random(seed))
        record, game = play_game(seed, rules, max_deals=6)
        assert replay_record(record) == game
        assert max(len(deal.actions) for deal in record.deals) <= MAX_ACTIONS_PER_HAND
        for step in iter_record_steps(record):
            hand = step.after.hand
            phases.add(hand.board.phase)
            assert list_all_cards(hand) == sorted(rules.cards)
            assert bool(hand.legal_actions) != hand.board.is_over
            assert hand.board.is_over == (step.action_count == len(record.deals[step.deal_index].actions))
            assert step.action is None or parse_action(str(step.action)) == step.action
            assert (
                hand.board.is_over
                or create_view(step.after, hand.board.to_act).legal_actions == hand.legal_actions
            )
    assert phases == set(Phase)


def test_game_terminates_under_random_rules():
    for seed in range(15):
        assert play_game(seed, sample_rules(Random(seed)))[1].winner is not None


def collect_seat_observations(seat, record):
    return [(create_view(step.after, seat), step.events) for step in iter_record_steps(record)]


def find_visible_cards(seat, record):
    """Return the cards visible to `seat`, computed from the full state independently of the views."""
    cards = set()
    for step in iter_record_steps(record):
        hand = step.after.hand
        is_blind = hand.board.phase is Phase.NAME_BLIND and seat == hand.board.dealer
        cards |= {
            hand.board.upcard,
            *(card for _, card in hand.board.plays),
            *hand.cards_by_seat[seat] * (not is_blind),
        }
    return cards


def swap_cards(record, first_card, second_card):
    def map_card(original):
        return {first_card: second_card, second_card: first_card}.get(original, original)

    def map_action(original):
        if isinstance(original, Swap):
            return Swap(tuple(map(map_card, original.cards)))
        return type(original)(map_card(original.card)) if isinstance(original, Discard | Give) else original

    (deal,) = record.deals
    swapped_deal = replace(
        deal, deck=tuple(map(map_card, deal.deck)), actions=tuple(map(map_action, deal.actions))
    )
    return replace(record, deals=(swapped_deal,))


def shuffle_hidden_cards(record, seat, rng):
    hidden_cards = sorted(set(record.rules.cards) - find_visible_cards(seat, record))
    for _ in range(12):
        candidate = swap_cards(record, *rng.sample(hidden_cards, 2))
        try:
            replay_record(candidate)
        except IllegalActionError:
            continue  # the public plays make this swap illegal
        record = candidate
    return record


def iter_unscored_positions(position_count):
    for seed in range(position_count):
        rng = Random(seed)
        record, _ = play_game(seed, sample_rules(rng), max_deals=1)
        yield record.truncate_to(0, rng.randrange(len(record.deals[0].actions))), rng


def test_views_and_events_are_independent_of_hidden_cards():
    changed_count = 0
    for record, rng in iter_unscored_positions(300):
        seat = rng.randrange(4)
        shuffled_record = shuffle_hidden_cards(record, seat, rng)
        assert collect_seat_observations(seat, shuffled_record) == collect_seat_observations(seat, record)
        changed_count += replay_record(shuffled_record) != replay_record(record)
    assert changed_count > 270


@pytest.mark.parametrize(
    ("level", "position_count"), [(Level.EASY, 80), (Level.NORMAL, 80), (Level.STEADY, 30), (Level.HARD, 8)]
)
def test_bot_choice_is_independent_of_hidden_cards(level, position_count):
    for record, rng in iter_unscored_positions(position_count):
        seat = replay_record(record).to_act
        shuffled_record = shuffle_hidden_cards(record, seat, rng)
        assert choose_action(level, create_view(replay_record(shuffled_record), seat)) == choose_action(
            level, create_view(replay_record(record), seat)
        )
