from dataclasses import replace
from functools import cache, partial
from random import Random

import pytest

from engine.actions import parse_action
from engine.bots import Level
from engine.bots.hard.batch_evaluation import evaluate_moves
from engine.bots.hard.position import opinions
from engine.bots.levels import choose_action
from engine.coach.review import list_decisions
from engine.endings import is_settled
from engine.practice.grades import BOT_RATINGS, get_grade
from engine.practice.rating import Rating, SeatInGame, Skill, combine_ratings, rate_game, rate_games
from engine.record import Deal, MoveMark, Participation, Record, iter_played_hands, replay_record
from engine.rules import STANDARD
from engine.view import create_view
from tests.engine.support import sample_rules, stack_partial_deck
from tools.drivers.games import PLAYERS, play_game


@cache
def play_against_normals(level, seed):
    return play_game(seed, bot=lambda view: choose_action(Level.NORMAL if view.seat else level, view))[0]


play_easy_game = partial(play_against_normals, Level.EASY, 3)


def add_marks(record, mark, predicate):
    def build_marks(deal):
        return tuple((index, mark) for index in range(len(deal.actions)) if predicate(index))

    return replace(record, deals=tuple(replace(deal, marks=build_marks(deal)) for deal in record.deals))


def play_one_hand(cards, moves):
    """Return a one-hand record in which seat 0 calls first, with 9h up. Steady plays after `moves`."""
    record = Record(
        STANDARD, PLAYERS, (Deal(3, stack_partial_deck({0: cards}, "9h"), tuple(map(parse_action, moves))),)
    )
    while (game := replay_record(record)).to_act is not None:
        record = record.with_action(choose_action(Level.STEADY, create_view(game, game.to_act)))
    return record


@pytest.mark.parametrize("seed", range(25))
def test_batch_evaluation_matches_single_view_values(seed):
    record = play_game(seed, sample_rules(Random(seed)), max_deals=3)[0]
    evaluated_moves = {
        (move.hand_index, move.action_index): move for move in evaluate_moves(list(iter_played_hands(record)))
    }
    for decision in list_decisions(record):
        values = opinions(decision.view)
        move = evaluated_moves.pop(decision.record_index, None)
        if move:
            assert move.seat == decision.view.seat
            assert move.loss == pytest.approx(max(values.values()) - values[decision.played_action], abs=1e-4)
        else:
            assert is_settled(decision.view.board) or len(set(values.values())) == 1
    assert not evaluated_moves


def test_rating_orders_levels_and_grades_each_bot():
    levels = (Level.EASY, Level.NORMAL, Level.STEADY)
    ratings = [
        combine_ratings(rate_game(play_against_normals(level, seed), 0).own for seed in range(5))
        for level in levels
    ]
    assert ratings[0].loss_per_hand > ratings[1].loss_per_hand > ratings[2].loss_per_hand
    for level, rating in zip(levels, ratings, strict=True):
        assert abs(rating.loss_per_hand - BOT_RATINGS[level]) < 3 * rating.standard_error
        assert level.title() in get_grade(BOT_RATINGS[level]).bot_comparison


@pytest.mark.parametrize(
    ("cards", "call", "skill"),
    [
        ("Jh Jd Ah Kh As", "h", Skill.GOING_ALONE),
        ("9c Tc 9s Ts 9d", "h", Skill.CALLING),
    ],
)
def test_bad_call_is_attributed_to_skill_and_becomes_drill_candidate(cards, call, skill):
    game_rating = rate_game(play_one_hand(cards, [call]), 0)
    assert game_rating.own.weakest_skill is skill and game_rating.own.loss_by_skill[skill] > 0.3
    assert (0, 0, skill) in game_rating.drill_candidates


@pytest.mark.parametrize("mark", MoveMark)
def test_rating_excludes_marked_moves_except_bot_moves_in_with_bots(mark):
    unassisted = rate_game(play_easy_game(), 0)
    assisted = rate_game(add_marks(play_easy_game(), mark, lambda index: True), 0)
    assert unassisted.own.hands == len(play_easy_game().deals) and unassisted.drill_candidates
    assert (assisted.own, assisted.drill_candidates) == (Rating(), ())
    assert assisted.with_bots == (unassisted.own if mark is MoveMark.BY_BOT else Rating())


def test_rating_excludes_rest_of_hand_after_undo_but_one_move_after_hint():
    undone, hinted = (
        rate_game(add_marks(play_easy_game(), mark, lambda index: index == 0), 0).own
        for mark in (MoveMark.UNDONE, MoveMark.HINTED)
    )
    assert undone.hands == 0 < hinted.hands < len(play_easy_game().deals)


def test_rating_reduces_hand_count_for_hinted_calls():
    rating = rate_game(add_marks(play_easy_game(), MoveMark.HINTED, lambda index: index < 8), 0).own
    assert rating.loss_by_skill[Skill.CALLING] == 0
    assert rating.hands < 0.7 * len(play_easy_game().deals)


def test_rating_covers_only_hands_that_person_played():
    later_hands = tuple(range(4, len(play_easy_game().deals)))
    participations = (Participation("a", "Ann", 0, (0, 1, 2)), Participation("b", "Bob", 0, later_hands))
    record = replace(play_easy_game(), participations=participations)
    assert [rate_game(record, 0, person_id).own.hands for person_id in "ac"] == [3, 0]
    game_rating = rate_game(record, 0)
    assert game_rating.own.hands == len(record.deals) - 4
    assert all(candidate.deal_index >= 4 for candidate in game_rating.drill_candidates)


@pytest.mark.parametrize("flag", ["hinted", "undone"])
def test_rating_excludes_assisted_game_without_marks(flag):
    assisted_record = replace(play_easy_game(), **{flag: True})
    unmarked_assisted, unmarked_unassisted = rate_games(
        [SeatInGame(assisted_record, 0, False), SeatInGame(play_easy_game(), 0, False)]
    )
    assert unmarked_assisted.own == unmarked_assisted.with_bots == Rating()
    assert unmarked_unassisted.own.loss_per_hand == pytest.approx(
        rate_game(assisted_record, 0).own.loss_per_hand, abs=1e-5
    )


def test_play_advantage_is_difference_of_side_losses():
    game_ratings = [rate_game(play_easy_game(), seat) for seat in range(4)]
    losses = [sum(game_rating.own.losses) for game_rating in game_ratings]
    even_score, odd_score = replay_record(play_easy_game()).score
    assert (
        game_ratings[0].play_advantage
        == pytest.approx(losses[1] + losses[3] - losses[0] - losses[2])
        == -game_ratings[1].play_advantage
    )
    assert game_ratings[0].margin == even_score - odd_score == -game_ratings[1].margin


def test_rating_has_error_for_small_sample_and_is_empty_without_hands():
    assert Rating(3).standard_error > 0.1 > Rating(30).standard_error
    assert rate_game(Record(STANDARD, PLAYERS), 0).own == Rating()
