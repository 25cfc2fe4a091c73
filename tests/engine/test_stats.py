from dataclasses import replace
from random import Random

import pytest

from engine.actions import Call, Pass, parse_action
from engine.cards import get_effective_suit
from engine.record import Record
from engine.rules import STANDARD, Rules
from engine.stats import LUCKY_CARD_PREDICATES, summarise_game
from tests.engine.examples import MARCH_HANDS, create_example_game, play_to_end
from tests.engine.support import sample_rules, stack_partial_deck
from tools.drivers.games import PLAYERS, play_game


def create_march_record(*call_sequences, rules=STANDARD):
    """Return a record with one deal of MARCH_HANDS for each of `call_sequences`."""
    record = Record(rules, PLAYERS)
    for moves in call_sequences:
        record = record.with_deal(3, stack_partial_deck(MARCH_HANDS, "9h Th Ac As"))
        plays = [card for _, card in play_to_end(create_example_game(moves=moves)).hand.board.plays]
        for text in [*moves.split(","), *plays]:
            record = record.with_action(parse_action(text))
    return record


def get_nonzero_counts(record, seat):
    return {name: count for name, count in summarise_game(record, seat).counts.items() if count}


def test_summary_attributes_calls_loners_and_points_to_seat():
    record = create_march_record("h alone, discard 9d", "pass, h alone", "pass, h, discard 9d")
    seat_0_counts = get_nonzero_counts(record, 0)
    seat_1_counts = get_nonzero_counts(record, 1)
    assert (
        seat_0_counts.items()
        >= {"hands": 3, "points_won": 8, "calls_0": 1, "loners": 1, "loners_swept": 1}.items()
    )
    assert (
        seat_1_counts.items() >= {"points_lost": 8, "calls_1": 2, "euchred_1": 2, "loners_euchred": 1}.items()
    )
    assert not {"points_lost", "calls_1", "euchred_0"} & set(seat_0_counts)
    assert get_nonzero_counts(record, None) == {"hands": 3}


def test_luck_counts_dealt_cards_with_upcard_suit_as_trump():
    record = create_march_record("h, discard 9d")
    counts = get_nonzero_counts(record, 0)
    assert [counts[f"{kind}_dealt"] for kind in LUCKY_CARD_PREDICATES] == [2, 5, 1]
    assert [counts[f"{kind}_expected"] for kind in LUCKY_CARD_PREDICATES] == pytest.approx(
        [10 / 23, 30 / 23, 20 / 23]
    )
    assert "trumps_dealt" not in get_nonzero_counts(record, 3)  # picking up is not luck


def test_luck_is_omitted_without_stick_the_dealer():
    assert "luck_hands" not in get_nonzero_counts(
        create_march_record("h, discard 9d", rules=Rules(stick_the_dealer=False)), 0
    )


def call_only_with_three_trumps(view):
    """Call only with three trumps, which would bias any luck count based on the called suit."""
    calls = [action for action in view.legal_actions if isinstance(action, Call)]
    strong_calls = [
        call
        for call in calls
        if sum(get_effective_suit(card, call.suit) == call.suit for card in view.cards) > 2
    ]
    return (
        strong_calls or [action for action in view.legal_actions if action == Pass()] or view.legal_actions
    )[0]


def test_luck_z_scores_have_zero_mean_and_unit_variance():
    z_scores_by_kind = {kind: [] for kind in LUCKY_CARD_PREDICATES}
    for seed in range(100):
        rules = replace(sample_rules(Random(seed)), target=None, deals=12, stick_the_dealer=True)
        record, _ = play_game(seed, rules, call_only_with_three_trumps)
        for seat in (0, 1):
            counts = summarise_game(record, seat).counts
            for kind, z_scores in z_scores_by_kind.items():
                z_scores.append(
                    (counts[f"{kind}_dealt"] - counts[f"{kind}_expected"]) / counts[f"{kind}_variance"] ** 0.5
                )
    for z_scores in z_scores_by_kind.values():
        assert abs(sum(z_scores)) / len(z_scores) ** 0.5 < 3
        assert 0.7 < sum(z_score**2 for z_score in z_scores) / len(z_scores) < 1.3


def test_summary_matches_final_game_state():
    for seed in range(10):
        record, game = play_game(seed, sample_rules(Random(seed)))
        summary = summarise_game(record, 2)
        assert (summary.score, summary.winner, summary.counts["hands"]) == (
            game.score,
            game.winner,
            game.hands_scored,
        )
        assert (summary.counts["points_won"], summary.counts["points_lost"]) == game.score


def test_summary_credits_both_defenders():
    record = create_march_record("h alone, discard 9d", "pass, h alone", "pass, h, discard 9d")
    names = ("defences", "euchres_inflicted", "loners_faced", "loners_stopped")
    counts = [[summarise_game(record, seat).counts[name] for name in names] for seat in range(4)]
    assert counts == [[2, 2, 1, 1], [1, 0, 1, 0]] * 2
