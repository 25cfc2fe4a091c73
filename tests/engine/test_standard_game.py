from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from engine import events as ev
from engine.actions import parse_action
from engine.board import Phase
from engine.cards import Suit, build_deck, get_trick_rank, parse_cards, sort_for_display
from engine.errors import IllegalActionError
from engine.game import Game, apply_action, create_shuffled_deck, deal_next_hand
from engine.hand import deal_hand
from engine.record import filter_scored_deals, iter_record_steps, replay_record
from engine.rules import STANDARD, Rules
from tests.engine.examples import MARCH_HANDS, create_example_game, play_to_end
from tests.engine.support import apply_moves, get_legal_texts
from tools.drivers.games import play_game

SPLIT_HANDS = {0: "Jh Jd Ah 9c 9s", 1: "Th Qh Kh Ac As", 2: "Tc Jc Qc Ts Js", 3: "9d Td Qd Kd Ad"}
FOLLOW_SUIT_HANDS = {0: "Ad Ah 9c Tc Jc", 1: "Jd Ac As Ks Qs", 2: "9d Kd 9s Ts Js", 3: "Th Qh Kh Qc Kc"}


def test_deal_hand_deals_packets_then_upcard():
    deck = build_deck()
    hand = deal_hand(STANDARD, 1, deck)
    assert {card.rank for card in deck} == set("9TJQKA")
    assert set(hand.cards_by_seat[2]) == {*deck[:3], *deck[10:12]}
    assert set(hand.cards_by_seat[3]) == {*deck[3:5], *deck[12:15]}
    assert (hand.board.upcard, hand.kitty, hand.board.to_act) == (deck[20], deck[21:], 2)


def test_deal_hand_rejects_duplicate_card():
    with pytest.raises(IllegalActionError, match="each of the 24 cards once"):
        deal_hand(STANDARD, 0, ("9d", *build_deck()[1:]))


def test_trick_rank_orders_trump_then_led_suit():
    ranked = sorted(build_deck(), key=lambda card: -get_trick_rank(card, Suit.DIAMONDS, Suit.HEARTS))
    assert " ".join(ranked[:12]) == "Jh Jd Ah Kh Qh Th 9h Ad Kd Qd Td 9d"
    assert {get_trick_rank(card, Suit.DIAMONDS, Suit.HEARTS) for card in ranked[12:]} == {-1}
    assert (
        " ".join(sorted(build_deck()[:6], key=lambda card: -get_trick_rank(card, Suit.CLUBS, Suit.HEARTS)))
        == "Ac Kc Qc Jc Tc 9c"
    )


def test_sort_for_display_groups_left_bower_with_trumps():
    assert sort_for_display(parse_cards("Jd Ah Jh Ad 9s"), Suit.HEARTS) == parse_cards("9s Ad Ah Jd Jh")


def test_left_bower_does_not_follow_printed_suit():
    game = create_example_game(moves="h, discard 9h, Ad", hands=FOLLOW_SUIT_HANDS, kitty="9h")
    assert get_legal_texts(game) == set(FOLLOW_SUIT_HANDS[1].split())
    assert apply_moves(game, "Jd, 9d, Qc").to_act == 1


def test_left_bower_must_follow_trump():
    assert get_legal_texts(
        create_example_game(moves="h, discard 9h, Ah", hands=FOLLOW_SUIT_HANDS, kitty="9h")
    ) == {"Jd"}


def test_legal_calls_are_upcard_suit_then_other_suits():
    assert get_legal_texts(create_example_game()) == {"pass", "h", "h alone"}
    game = create_example_game(moves="pass," * 4)
    assert get_legal_texts(game) == {"pass", "c", "d", "s", "c alone", "d alone", "s alone"}
    assert apply_moves(game, "c").hand.board.phase is Phase.PLAY


def test_dealer_may_discard_upcard():
    assert create_example_game(moves="h, discard 9h").hand.cards_by_seat[3] == tuple(
        sorted(MARCH_HANDS[3].split())
    )


def test_first_lead_skips_seat_that_sits_out():
    assert create_example_game(moves="pass, pass, h, discard 9h").to_act == 0
    assert create_example_game(moves="pass, pass, h alone, discard 9h").to_act == 1


@pytest.mark.parametrize(
    ("moves", "hands", "tricks", "score"),
    [
        ("h", MARCH_HANDS, (5, 0), (2, 0)),
        ("h alone", MARCH_HANDS, (5, 0), (4, 0)),
        ("h, discard 9h", SPLIT_HANDS, (3, 2), (1, 0)),
        ("h alone, discard 9h", SPLIT_HANDS, (3, 2), (1, 0)),
        ("pass, h", MARCH_HANDS, (5, 0), (2, 0)),
        ("pass, h alone", MARCH_HANDS, (5, 0), (2, 0)),
        ("pass, h, discard 9h", SPLIT_HANDS, (3, 2), (2, 0)),
    ],
)
def test_hand_scores_expected_points(moves, hands, tricks, score):
    game = play_to_end(create_example_game(moves=moves, hands=hands, kitty="9h"))
    assert (game.hand.board.tricks_by_side, game.score, game.next_dealer) == (tricks, score, 0)


def test_game_ends_when_target_is_reached():
    assert play_to_end(create_example_game(moves="h", score=(7, 9))).winner is None
    game = play_to_end(create_example_game(moves="h alone", score=(8, 9)))
    assert (game.score, game.winner) == ((12, 9), 0)
    with pytest.raises(IllegalActionError, match="game is over"):
        deal_next_hand(game, build_deck())


def test_event_counts_are_consistent():
    record, game = play_game(2)
    events = [event for step in iter_record_steps(record) for event in step.events]
    event_counts = Counter(map(type, events))
    assert (
        event_counts[ev.Dealt]
        == event_counts[ev.Called]
        == event_counts[ev.HandScored]
        == event_counts[ev.TrickWon] / 5
    )
    assert event_counts[ev.PickedUp] == event_counts[ev.Discarded]
    assert events[-1] == ev.GameWon(game.winner)


@pytest.mark.parametrize(
    ("moves", "seat", "action", "reason"),
    [
        ("", 1, "pass", "not your turn"),
        ("", 0, "s", "only hearts"),
        ("", 0, "Ad", "not possible now"),
        ("", 0, "swap 9c Tc Jc", "cannot be swapped"),
        ("pass," * 4, 0, "n", "No trump is not played"),
        ("pass," * 7, 3, "pass", "stuck"),
        ("h", 3, "discard As", "do not hold the ace of spades"),
        ("h, discard 9h, Ah", 1, "As", "Hearts were led, and your jack of diamonds is a heart"),
        ("h, discard 9h, Ad, As", 2, "9s", "Diamonds were led, and you must follow suit"),
    ],
)
def test_apply_action_rejects_illegal_action_with_reason(moves, seat, action, reason):
    with pytest.raises(IllegalActionError, match=reason):
        apply_action(
            create_example_game(moves=moves, hands=FOLLOW_SUIT_HANDS, kitty="9h"), seat, parse_action(action)
        )


def test_apply_action_raises_before_deal_and_after_hand():
    for game in (Game(STANDARD, 3), play_to_end(create_example_game(moves="h"))):
        with pytest.raises(IllegalActionError):
            apply_action(game, 0, parse_action("pass"))


def test_filter_scored_deals_drops_unscored_hands():
    record, game = play_game(1, Rules(stick_the_dealer=False), max_deals=2)
    thrown_in_deal = replace(record.deals[0], actions=(parse_action("pass"),) * 8)
    incomplete_deal = replace(record.deals[0], actions=record.deals[0].actions[:9])
    extended_record = replace(
        record, deals=(thrown_in_deal, record.deals[0], incomplete_deal, record.deals[1], incomplete_deal)
    )
    assert filter_scored_deals(extended_record) == record
    assert replay_record(extended_record).score == game.score


def _compute_chi_square_z_score(counts, cell_count, degrees_of_freedom):
    expected = sum(counts.values()) / cell_count
    assert len(counts) == cell_count
    return (
        sum((observed - expected) ** 2 / expected for observed in counts.values()) - degrees_of_freedom
    ) / (2 * degrees_of_freedom) ** 0.5


def _shuffle_naively(rules, rng):
    """Return a biased shuffle, made by swapping each card with one at any index."""
    deck = list(rules.cards)
    for index in range(len(deck)):
        other_index = rng.randrange(len(deck))
        deck[index], deck[other_index] = deck[other_index], deck[index]
    return deck


@pytest.mark.parametrize(("shuffle", "uniform"), [(create_shuffled_deck, True), (_shuffle_naively, False)])
def test_shuffle_is_uniform_unlike_naive_shuffle(shuffle, uniform):
    rng = Random(1)
    position_counts = Counter()
    pair_counts = Counter()
    for _ in range(20_000):
        deck = shuffle(STANDARD, rng)
        position_counts.update(enumerate(deck))
        pair_counts[deck[0], deck[1]] += 1
    # Each deck fills every index once, which makes the first statistic average 24 × 23, not 23 × 23.
    z_scores = [
        _compute_chi_square_z_score(position_counts, 24 * 24, 24 * 23),
        _compute_chi_square_z_score(pair_counts, 552, 551),
    ]
    assert (max(map(abs, z_scores)) < 4) == uniform
