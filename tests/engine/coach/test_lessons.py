"""Verify that each lesson's text holds on every line of play that it accepts."""

from functools import cache

import pytest

from engine.actions import parse_action
from engine.board import Outcome, find_winning_play
from engine.bots import Level
from engine.bots.hard.position import opinions
from engine.bots.levels import choose_action
from engine.cards import get_effective_suit
from engine.coach.lessons import LEARNER_SEAT, LESSONS
from engine.game import Game, apply_action, deal_next_hand
from engine.rules import STANDARD
from engine.view import create_view

parametrize_lessons = pytest.mark.parametrize("lesson", LESSONS, ids=[lesson.title for lesson in LESSONS])
TRICKS_LESSON, BOWERS_LESSON, DEFENDING_LESSON, ALONE_LESSON = LESSONS


@cache
def explore_lesson(title):
    """Return every (view, step) at which the learner is prompted, and every final board."""
    lesson = next(candidate for candidate in LESSONS if candidate.title == title)
    prompts = []
    final_boards = []

    def walk_game_tree(game, step_index):
        if game.to_act is None:
            final_boards.append(game.hand.board)
            return
        step = lesson.steps[step_index]
        view = create_view(game, game.to_act)
        assert bool(step.text) == (view.seat == LEARNER_SEAT)
        if step.text:
            prompts.append((view, step))
            moves = [move for move in view.legal_actions if move not in step.rejections]
        else:
            moves = [step.action if step.action in view.legal_actions else choose_action(Level.EASY, view)]
        assert moves
        for move in moves:
            walk_game_tree(apply_action(game, view.seat, move)[0], step_index + 1)

    walk_game_tree(deal_next_hand(Game(STANDARD, lesson.dealer), lesson.deck)[0], 0)
    return prompts, final_boards


def find_prompt_view(lesson, move):
    return next(view for view, step in explore_lesson(lesson.title)[0] if step.action == parse_action(move))


@pytest.mark.parametrize(
    ("lesson", "outcome", "trick_winners"),
    [
        (TRICKS_LESSON, Outcome.MADE, [3, 0, 0, 2]),
        (BOWERS_LESSON, Outcome.MARCH, [2, 0, 0, 0]),
        (DEFENDING_LESSON, Outcome.EUCHRE, [1, 1, 0, 2]),
        (ALONE_LESSON, Outcome.LONE_MARCH, [0] * 4),
    ],
)
def test_lesson_has_same_outcome_on_every_accepted_line(lesson, outcome, trick_winners):
    for board in explore_lesson(lesson.title)[1]:
        assert (board.result.outcome, board.result.side) == (outcome, 0)
        assert [find_winning_play(trick, board.trump).seat for trick in board.tricks][:4] == trick_winners


def test_lessons_offer_choices_and_stay_below_target():
    assert all(len(explore_lesson(lesson.title)[1]) > 1 for lesson in LESSONS)
    assert sum(explore_lesson(lesson.title)[1][0].result.points for lesson in LESSONS) < STANDARD.target


@parametrize_lessons
def test_rejected_moves_have_lower_network_values(lesson):
    for view, step in explore_lesson(lesson.title)[0]:
        values = opinions(view)
        best_value = max(value for move, value in values.items() if move not in step.rejections)
        assert set(step.rejections) <= set(values)
        assert all(values[move] < best_value for move in step.rejections), (step.text, values)


@pytest.mark.parametrize(("lesson", "bower"), [(BOWERS_LESSON, "Jd"), (DEFENDING_LESSON, "Js")])
def test_lesson_shows_left_bower_following_trump(lesson, bower):
    board = find_prompt_view(lesson, bower).board
    assert (
        board.led_suit == board.trump == get_effective_suit(parse_action(bower).card, board.trump) != bower[1]
    )


def test_lesson_shows_left_bower_not_following_printed_suit():
    view = find_prompt_view(BOWERS_LESSON, "Tc")
    assert view.board.led_suit == "d" and "Jd" in view.cards and len(view.legal_actions) == 5


def test_defending_lesson_has_stuck_dealer():
    board = find_prompt_view(DEFENDING_LESSON, "Td").board
    assert (board.passes, board.maker) == (7, board.dealer)
