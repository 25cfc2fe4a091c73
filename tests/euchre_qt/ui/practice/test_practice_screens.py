import re
from dataclasses import replace
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from engine.actions import parse_action
from engine.bots import Level
from engine.bots.hard.position import opinions
from engine.record import get_net_points
from euchre_qt.environment import get_default_environment, set_default_environment
from euchre_qt.presenter.practice.rating_screen import RatingPresenter
from euchre_qt.presenter.view_models.controls import Destination, iter_controls
from euchre_qt.session.config import DailyConfig
from euchre_qt.storage.daily import load_attempt, load_day_summaries
from euchre_qt.storage.database import get_database_path
from euchre_qt.storage.drills import count_due_drills
from euchre_qt.storage.ratings import count_unrated_games, rate_next_batch
from euchre_qt.storage.settings import Coaching
from euchre_qt.storage.tables import list_resumable_tables
from euchre_qt.ui.practice.context import create_context
from euchre_qt.ui.practice.drills import DrillScreen
from tests.euchre_qt.ui.practice.routes import (
    HOME,
    LEARN,
    ROUTES,
    play_until_button,
    save_games,
    submit_drill_answer,
    submit_move,
    wait_for_backfill,
    wait_for_table,
)
from tests.seeded_program import create_seeded_environment
from tests.seeding import get_today
from tools.drivers.table_view import activate_by_keyboard, submit_action


def has_hint_marker(table):
    return any(control.hinted for control in iter_controls(table.page))


def test_lesson_explains_wrong_move_and_works_by_keyboard(launch_window):
    player = launch_window("Ann").run_steps(LEARN)
    player.wait_for_text("24 cards")
    table = wait_for_table(player)
    assert len({card.face for pile in table.page.view_model.piles for card in pile.cards}) == 24
    player.press_key(Qt.Key.Key_Return)
    player.wait_for_text("A trick is")
    player.press_key(Qt.Key.Key_Return)
    player.wait_for_text("or pass?")
    assert not has_hint_marker(table) and all(button.enabled for button in table.page.prompt.buttons)
    submit_action(table, parse_action("s"))
    player.wait_for_text("you hold one low spade. Try again.")
    submit_action(table, parse_action("pass"), activate_by_keyboard)
    player.wait_for_text("Which heart")
    player.click_button("Leave")
    assert player.find_button("Begin Learn to play")


def test_last_lesson_offers_drills(launch_window):
    player = launch_window("Ann").run_steps([*ROUTES["learn: the end"], "Try the drills"])
    assert isinstance(player.top_screen, DrillScreen) and not player.session_screen


def test_game_after_lessons_is_saved(launch_window, data_dir):
    player = launch_window("Ann").run_steps([*ROUTES["learn: the end"], "Play a game"])
    player.wait_until(lambda: wait_for_table(player).page.prompt)
    submit_action(wait_for_table(player), player.update.own_view.legal_actions[0])
    player.wait_until(lambda: list_resumable_tables(data_dir))
    assert player.update.seats[1].bot is Level.EASY


def test_daily_deals_resume_without_hints_and_can_be_shared(launch_window, data_dir):
    player = launch_window("Ann")
    player.window.preferences.update_settings(coaching=Coaching.HINTS)
    player.wait_for_text("Today’s eight deals are waiting.")
    player.run_steps([HOME, "Play today’s deals", play_until_button("Next deal")])
    assert not (player.find_button("Hint") or player.find_button("Undo") or wait_for_table(player).page.hint)
    player.wait_for_text(", and Hard ")
    player.run_steps(
        ["Leave", "Go on with today’s", play_until_button("Compare and share"), "Compare and share"]
    )
    attempt = load_attempt(data_dir, get_today())
    assert attempt.is_complete and not attempt.has_bot_moves
    player.wait_for_text("Hard’s play")
    player.click_button("Copy to share")
    shared = QGuiApplication.clipboard().text()
    assert re.fullmatch(r"Euchre daily deals, \d+ \w+ \d+: [\w ]+ Hard [▲●▼]{8}", shared)
    player.run_steps(["Deal 3", "Step through"])
    player.wait_for_text("Hand 3 of 8")
    player.run_steps(["Back", "Back", "Back"])
    player.wait_for_text("Today’s deals are done")
    player.wait_for_text("Streak: 1 day.")


def test_game_is_rated_when_it_ends(launch_window):
    player = launch_window("Ann").run_steps(ROUTES["rating after a game"])
    player.wait_for_text("The cards were worth")
    loss_match = re.search(r"you gave away [^.]+", player.text)
    player.click_button("Your rating")
    player.wait_for_text(loss_match[0] if loss_match else "No rating yet")
    assert "±" not in player.text


def test_rating_backfill_can_be_stopped_and_resumed(launch_window, data_dir):
    player = launch_window("Ann").run_steps([*ROUTES["rating, stopped"], wait_for_backfill])
    player.wait_for_text("Stopped, with")
    assert count_unrated_games(data_dir) > 0
    player.click_button("Go on")
    player.wait_for_text("In all 120 games")
    assert count_unrated_games(data_dir) == 0


def test_mistake_drill_hides_answer_and_compares_retry(launch_window, data_dir):
    player = launch_window("Ann")
    save_games(player, 2)
    player.run_steps([HOME, wait_for_backfill, "Start the drills"])
    player.wait_for_text("From your game of")
    screen = player.top_screen
    due_count = count_due_drills(data_dir, get_today())
    puzzle = screen.presenter.puzzle.drill.puzzle
    assert not has_hint_marker(screen.table) and not player.find_button("Play it from here")
    faces = {card.face for pile in screen.table.page.view_model.piles for card in pile.cards}
    board = puzzle.view.board
    assert faces <= {None, board.upcard, *puzzle.view.cards, *(card for _, card in board.trick)}
    submit_move(str(puzzle.played_action))(player)
    player.wait_for_text("You made the same choice in the game.")
    player.wait_for_text("It comes back")
    assert count_due_drills(data_dir, get_today()) == due_count - 1
    player.run_steps(["Play it from here", play_until_button("Side by side", Level.STEADY)])
    retry_points = get_net_points(player.update.view.board, 0)
    assert re.search(
        rf"This time your side scored .{abs(retry_points)}\. The first time, it scored .\d", player.text
    )
    assert len(player.update.record.deals) == 1
    player.run_steps(["Try it again", play_until_button("Done"), "Done"])
    assert player.top_screen is screen


def test_stock_puzzle_is_graded_with_explanation(launch_window):
    player = launch_window("Ann").run_steps([HOME, "Drills on discarding"])
    for selector, verdict, tally in ((max, "Right", "1 of 1 right"), (min, "Not that one", "1 of 2 right")):
        values = opinions(player.top_screen.presenter.puzzle.view)
        submit_action(player.top_screen.table, selector(values, key=values.get))
        player.wait_for_text(verdict)
        player.wait_for_text(tally)
        player.click_button("Next puzzle")
    submit_drill_answer()(player)
    player.press_key(Qt.Key.Key_Escape)
    assert player.find_button("Start the drills")


def test_drills_open_after_quarantining_corrupt_database(launch_window, data_dir):
    player = launch_window("Ann").run_steps([HOME, wait_for_backfill])
    get_database_path(data_dir).write_text("not a database " * 99, "utf-8")
    player.run_steps(["Start the drills", "Set it aside and carry on"])
    player.wait_for_text("A fresh puzzle.")


def test_rating_screen_shows_games_rated_concurrently(launch_window, data_dir):
    player = launch_window("Ann").run_steps([save_games])
    player.window.open_screen(RatingPresenter(create_context(player.window)))
    rate_next_batch(data_dir)
    player.wait_for_text("In all 6 games")


def test_drills_repeat_for_the_same_seed(launch_window, tmp_path):
    def open_drill(seed, directory_name):
        set_default_environment(create_seeded_environment(seed, date(2030, 1, 1)))
        player = launch_window("Ann", directory=tmp_path / directory_name).run_steps(
            [HOME, "Drills on discarding"]
        )
        return player.top_screen.presenter.puzzle.view

    assert open_drill(1, "original") == open_drill(1, "replayed") != open_drill(2, "other")


def test_daily_deals_keep_their_date_when_midnight_passes(launch_window, data_dir):
    dates = [date(2030, 1, 31)]
    set_default_environment(replace(get_default_environment(), get_today=lambda: dates[-1]))
    player = launch_window("Ann").run_steps([HOME, "Play today’s deals", play_until_button("Next deal")])
    dates.append(date(2030, 2, 1))
    player.run_steps(["Leave"])
    player.wait_for_text("Today’s eight deals are waiting.")
    assert list(load_day_summaries(data_dir)) == [date(2030, 1, 31)]


def test_daily_result_reuses_open_day_screen(launch_window):
    player = launch_window("Ann").run_steps(ROUTES["daily result"])
    screens = list(player.window.screens)
    player.click_button("Play again")
    player.window.open_from_table(player.session_screen, DailyConfig(get_today()), Destination.DAILY_RESULT)
    assert player.window.screens == screens
