from dataclasses import replace
from random import Random

import pytest

from engine.coach.lessons import LESSONS
from engine.practice.rating import GameRating, Rating
from engine.record import compute_final_board
from euchre_qt.presenter.practice.lessons import LessonGuide, create_lesson_config
from euchre_qt.presenter.practice.ratings import describe_game_rating, describe_loss_rate
from euchre_qt.presenter.view_models.line_comparison import compare_lines
from euchre_qt.storage.settings import Settings
from net.protocol.pace import Pace
from tests.engine.support import sample_rules
from tools.drivers.games import play_game
from tools.drivers.presenter import SoloGame


@pytest.mark.parametrize("pace", [Pace.INSTANT, Pace.NORMAL])
def test_lessons_explain_wrong_moves_and_accept_correct_ones(pace):
    settings = Settings(pace=pace, play_forced_cards=True)
    config = create_lesson_config()
    game = SoloGame(settings=settings, script=config.lessons, max_deals=config.max_deals, guide=LessonGuide())
    game.run_until_idle()
    game.press_control("Next")
    for lesson, button_label in zip(LESSONS, ("Deal", *["Next lesson"] * 3), strict=True):
        game.press_control(button_label)
        for step in (step for step in lesson.steps if step.text):
            game.run_until_idle()
            assert game.page.lesson.text == step.text.format(left="Mabel", partner="Otto", right="June")
            sent = game.actions
            for move, reason in step.rejections.items():
                game.choose_action(move)
                assert game.page.lesson.text == f"{reason} Try again." and game.actions == sent
                assert game.page.prompt.note != reason
            game.choose_action(
                [move for move in game.update.own_view.legal_actions if move not in step.rejections][-1]
            )
        game.run_until_idle()
        assert game.page.lesson.text == lesson.closing.format(left="Mabel")
    assert [button.label for button in game.page.panel.buttons] == ["Try the drills", "Play a game"]
    assert len(game.table.state.tables[0].record.deals) == len(LESSONS)


def test_game_rating_parts_sum_to_margin():
    luck_text, grade_text = describe_game_rating(
        GameRating(Rating(10, 0.1, (0.1, 0, 0, 0.6, 0)), margin=-3, play_advantage=0.25)
    )
    assert luck_text == "The cards were worth −3.2 points to your side, and the play +0.2."
    assert (
        grade_text
        == "Your grade is Solid: you gave away about a point every 14 hands. You lose most in leading."
    )
    assert describe_game_rating(GameRating(Rating(10, 0.1, (0.05, 0, 0, 0, 0))))[1].endswith(
        "next to nothing."
    )
    assert "not rated" in describe_game_rating(GameRating(margin=2, play_advantage=-0.01))[1]


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        (0, "next to nothing"),
        (0.15, "about a point every 7 hands"),
        (0.7, "about 1 point a hand"),
        (2.4, "about 2 points a hand"),
    ],
)
def test_describe_loss_rate_rounds_points_and_hands(points, expected):
    assert describe_loss_rate(Rating(10, 0.1, (10 * points, 0, 0, 0, 0))) == expected


@pytest.mark.parametrize("seed", range(30))
def test_compare_lines_handles_any_two_plays(seed):
    rules = replace(sample_rules(Random(seed)), stick_the_dealer=True)
    first = play_game(seed, rules, max_deals=1)[0]
    second = play_game(seed, rules, lambda view: view.legal_actions[-1], max_deals=1)[0]
    comparison = compare_lines({"One": first, "Other": second}, seed % 4)
    assert comparison.divergence_text.startswith("The first difference: on the left ")
    for line, record in zip(comparison.lines, (first, second), strict=True):
        displayed_cards = {card.face for row in line.tricks.rows for card in row}
        assert displayed_cards == {card for _, card in compute_final_board(rules, record.deals[0]).plays}
    assert compare_lines({"One": first, "Other": first}, 0).divergence_text == "Every move was the same."
