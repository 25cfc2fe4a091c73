"""Routes to each Learn and practise screen. A step is a button name or a function of the driver."""

from dataclasses import replace
from datetime import timedelta
from functools import cache, partial

from engine.actions import parse_action
from engine.bots import Level
from engine.bots.levels import choose_action
from engine.coach.lessons import LESSONS
from engine.practice.puzzles import load_stock_lines
from engine.record import Player
from engine.rules import Rules
from euchre_qt.session.config import SoloConfig
from euchre_qt.storage.daily import save_attempt
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.games import save_game
from euchre_qt.ui.table.view import TableView
from net.protocol.options import TableOptions
from tests.euchre_qt.ui.clipping import LONG_NAMES
from tests.euchre_qt.ui.window_driver import expect_text
from tests.seeding import get_today
from tools.drivers.games import play_game
from tools.drivers.stored_data import get_sample_attempt
from tools.drivers.table_view import submit_action

HOME = "Open Learn and practise"


@cache
def get_easy_game(seed):
    record = play_game(seed, bot=lambda view: choose_action(Level.NORMAL if view.seat else Level.EASY, view))[
        0
    ]
    return replace(record, players=(Player("Ann"), *(Player(name, "normal") for name in LONG_NAMES[1:])))


def save_games(player, game_count=6):
    with open_transaction(player.window.setup.data_dir) as db:
        for index in range(game_count):
            save_game(db, str(index), 0, get_easy_game(index % 6))


def save_daily_attempts(player, days_ago=(0, 1, 2)):
    for day in (get_today() - timedelta(day_offset) for day_offset in days_ago):
        save_attempt(player.window.setup.data_dir, replace(get_sample_attempt(), day=day), day)


def wait_for_backfill(player):
    player.wait_until(lambda: not player.top_screen.presenter.backfill.is_busy)


def wait_for_table(player):
    player.wait_until(lambda: player.top_screen.findChild(TableView))
    return player.top_screen.findChild(TableView)


def resume_with(button_name):
    """Return a step that clicks `button_name` once the table has paused, as a user would."""

    def run_step(player):
        player.wait_until(lambda: player.update and player.update.table.paused_by)
        player.click_button(button_name)

    return run_step


def submit_move(text):
    def run_step(player):
        table = wait_for_table(player)
        player.wait_until(lambda: table.page.prompt)
        submit_action(table, parse_action(text))

    return run_step


def play_until_button(button_name, level=Level.EASY):
    """Return a step that plays as a bot of `level` until `button_name` is available."""

    def run_step(player):
        table = wait_for_table(player)
        while True:
            player.wait_until(
                lambda: (
                    table.page.prompt or player.find_button(button_name) or player.find_button("Next deal")
                )
            )
            if player.find_button(button_name):
                return
            if table.page.prompt:
                submit_action(table, choose_action(level, player.update.own_view))
            else:
                resume_with("Next deal")(player)

    return run_step


def submit_drill_answer(level=Level.EASY):
    def run_step(player):
        submit_action(player.top_screen.table, choose_action(level, player.top_screen.presenter.puzzle.view))
        player.wait_until(lambda: player.find_button("Next puzzle"))

    return run_step


def schedule_deepest_stock_puzzle(player):
    """Make the stock puzzle that starts three tricks into a hand the only due drill."""
    line = max(load_stock_lines(), key=lambda line: int(line.rpartition("/")[2]))
    with open_transaction(player.window.setup.data_dir) as db:
        db.execute(
            "INSERT INTO drills (stock, skill, is_examined, due) VALUES (?, 'following', 1, '2000')", (line,)
        )


def complete_lessons(player):
    for lesson, button_name in zip(LESSONS, ("Deal", *["Next lesson"] * 3), strict=True):
        resume_with(button_name)(player)
        for step in (step for step in lesson.steps if step.text):
            submit_move(str(step.action))(player)
    player.wait_for_text("You are ready")


def start_short_game(player):
    player.window.start_session(SoloConfig(TableOptions(Rules(target=3))))


LEARN = [HOME, "Begin Learn to play"]
DRILL = [schedule_deepest_stock_puzzle, HOME, "Start the drills"]
RETRY = [*DRILL, submit_drill_answer(), "Play it from here", play_until_button("Side by side")]
ROUTES = {
    "practice": [HOME],
    "practice, with a history": [save_games, save_daily_attempts, HOME, expect_text("waiting.")],
    "rating, with none": [HOME, "See Your rating"],
    "rating": [save_games, HOME, "See Your rating", expect_text("Over time")],
    "rating, stopped": [
        partial(save_games, game_count=120),
        HOME,
        "See Your rating",
        expect_text("Over time"),
        "Stop",
    ],
    "rating after a game": [start_short_game, play_until_button("Your rating")],
    "daily deal": [HOME, "Play today’s deals", play_until_button("Next deal"), expect_text("and Hard")],
    "daily deals over": [HOME, "Play today’s deals", play_until_button("Compare and share")],
    "daily result": [save_daily_attempts, HOME, "Compare and share"],
    "drill": DRILL,
    "drill on calling": [HOME, "Drills on calling"],
    "drill, answered": [*DRILL, submit_drill_answer()],
    "played from here": RETRY,
    "side by side": [*RETRY, "Side by side"],
    "learn: the deck": [*LEARN, expect_text("whole deck")],
    "learn: a trick": [*LEARN, "Next"],
    "learn: a wrong call": [
        *LEARN,
        "Next",
        resume_with("Deal"),
        submit_move("s"),
        expect_text("one low spade"),
    ],
    "learn: a wrong card": [
        *LEARN,
        "Next",
        resume_with("Deal"),
        submit_move("pass"),
        submit_move("Qh"),
        expect_text("Keep it"),
    ],
    "learn: the end": [*LEARN, "Next", complete_lessons],
}
