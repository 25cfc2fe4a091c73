import json
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from engine.bots.hard.position import opinions
from engine.practice.rating import Skill
from euchre_qt.environment import Environment
from euchre_qt.graphics.style import Felt
from euchre_qt.presenter.practice.context import PracticeContext
from euchre_qt.presenter.practice.day_screen import DayPresenter
from euchre_qt.presenter.practice.drills_screen import DrillsPresenter
from euchre_qt.presenter.practice.home_screen import PracticeHomePresenter
from euchre_qt.presenter.practice.rating_screen import RatingPresenter
from euchre_qt.presenter.practice.repository import PracticeRepository
from euchre_qt.presenter.screens.outputs import CopyText, ReportStorageError, StartSession
from euchre_qt.presenter.text.formatting import COACH_STOPPED
from euchre_qt.presenter.view_models.controls import iter_controls
from euchre_qt.presenter.view_models.serialization import to_json_value
from euchre_qt.session.config import DailyConfig
from euchre_qt.storage.daily import save_attempt
from euchre_qt.storage.database import get_database_path
from euchre_qt.storage.drills import count_due_drills
from euchre_qt.storage.ratings import count_unrated_games
from euchre_qt.storage.settings import Settings
from tests.euchre_qt.presenter.screen_harness import ScreenHarness
from tools.drivers.stored_data import get_sample_attempt, store_game

TODAY = date(2030, 3, 2)  # a Saturday
YESTERDAY = date(2030, 3, 1)


@pytest.fixture
def open_screen(data_dir):
    context = PracticeContext(
        PracticeRepository(data_dir), Environment(lambda: Random(1), lambda: TODAY), Settings
    )

    def create_harness(presenter_class, *arguments):
        screen = ScreenHarness(presenter_class(context, *arguments))
        screen.driver.set_visible(True)
        return screen

    return create_harness


def store_attempt(data_dir, day):
    save_attempt(data_dir, replace(get_sample_attempt(), day=day), day)


def store_games(data_dir, game_count):
    for index in range(game_count):
        store_game(data_dir, str(index), hand_count=2)


def corrupt_database(data_dir):
    get_database_path(data_dir).write_text("not a database " * 99, "utf-8")


def answer_puzzle(screen, selector):
    """Press the move whose value `selector`, which is min or max, selects."""
    values = opinions(screen.presenter.puzzle.view)
    action = str(selector(values, key=values.get))
    (control,) = (control for control in iter_controls(screen.display.table) if control.action == action)
    screen.driver.press_control(control.id)


@pytest.mark.parametrize(("first_weekday", "heading", "padding"), [(0, "Mo", 4), (6, "Su", 5)])
def test_calendar_starts_on_first_weekday(open_screen, first_weekday, heading, padding):
    month = open_screen(PracticeHomePresenter, first_weekday).display.daily.month
    assert (month.title, month.weekdays[0], month.weeks[0].count(None)) == ("March 2030", heading, padding)


def test_calendar_stops_at_current_month(open_screen):
    screen = open_screen(PracticeHomePresenter, 0)
    titles = []
    for label in ("Later month", "Earlier month", "Earlier month", "Later month"):
        screen.press_button(label)
        titles.append(screen.display.daily.month.title)
    assert titles == ["March 2030", "February 2030", "January 2030", "February 2030"]


def test_calendar_day_opens_result_or_session_unless_in_future(open_screen, data_dir):
    store_attempt(data_dir, YESTERDAY)
    screen = open_screen(PracticeHomePresenter, 0)
    for label in "123":
        screen.press_button(label)
    result, session = screen.outputs
    assert result.presenter.display.title == "The deals of 1 Mar 2030"
    assert session == StartSession(DailyConfig(TODAY))


def test_home_reloads_when_shown_again(open_screen, data_dir):
    screen = open_screen(PracticeHomePresenter, 0)
    assert screen.display.daily.play_button.label == "Play today’s deals"
    screen.driver.set_visible(False)
    store_attempt(data_dir, TODAY)
    store_games(data_dir, 1)
    screen.driver.set_visible(True)
    screen.tasks.run_all_tasks()
    assert screen.display.daily.play_button.label == "Compare and share"
    assert "you give away" in screen.display.rating.detail


def test_home_opens_drills_on_retry_after_quarantine(open_screen, data_dir):
    screen = open_screen(PracticeHomePresenter, 0)
    corrupt_database(data_dir)
    screen.press_button("Leading")
    output = screen.outputs.pop()
    output.error.quarantine()
    screen.driver.call_presenter(output.retry)
    assert screen.outputs.pop().presenter.display.title == "Drills: leading"


def test_day_selects_largest_difference_and_copies_share_line(open_screen, data_dir):
    for day in (YESTERDAY, TODAY):
        store_attempt(data_dir, day)
    screen = open_screen(DayPresenter, TODAY)
    (selected,) = (deal for deal in screen.display.deals if deal.button.active)
    assert abs(selected.lead) == max(map(abs, get_sample_attempt().points_over_par))
    screen.press_button("Deal 3")
    assert screen.display.comparison.lines[0].points == get_sample_attempt().points[2]
    assert screen.announcements[-1] == screen.display.comparison.divergence_text
    screen.press_button("Copy to share")
    assert screen.outputs == [CopyText(screen.display.share_text)]
    assert (
        screen.display.share_text.endswith("2 days running") and screen.display.copy_button.label == "Copied"
    )


def test_drills_grade_answers_and_schedule_wrong_one(open_screen, data_dir):
    screen = open_screen(DrillsPresenter, Skill.DISCARDING)
    for selector, heading, tally in ((max, "Right", "1 of 1 right"), (min, "Not that one", "1 of 2 right")):
        screen.driver.press_control("next")
        answer_puzzle(screen, selector)
        assert screen.display.side_panel.busy_text and screen.display.side_panel.explanation is None
        assert screen.display.next_button is None
        screen.tasks.run_all_tasks()
        assert (screen.display.side_panel.heading, screen.display.tally_text) == (heading, tally)
    assert screen.display.side_panel.due_text == "It comes back tomorrow."
    assert [count_due_drills(data_dir, day) for day in (TODAY, date(2030, 3, 3))] == [0, 1]


def test_next_drill_uses_changed_settings(data_dir):
    history = [Settings()]
    environment = Environment(lambda: Random(1), lambda: TODAY)
    context = PracticeContext(PracticeRepository(data_dir), environment, lambda: history[-1])
    screen = ScreenHarness(DrillsPresenter(context, Skill.DISCARDING))
    answer_puzzle(screen, max)
    screen.tasks.run_all_tasks()
    history.append(Settings(felt=Felt.BLUE))
    screen.press_button("Next puzzle")
    assert screen.display.appearance.felt is Felt.BLUE


def test_drill_is_not_counted_when_coach_fails(open_screen):
    screen = open_screen(DrillsPresenter, Skill.DISCARDING)
    answer_puzzle(screen, min)
    screen.tasks.fail_all_tasks()
    assert screen.display.side_panel.text == COACH_STOPPED and not screen.display.tally_text
    screen.press_button("Next puzzle")
    assert screen.display.table.prompt


def test_drill_verdict_is_shown_when_saving_fails(open_screen, data_dir):
    screen = open_screen(DrillsPresenter, Skill.DISCARDING)
    answer_puzzle(screen, max)
    corrupt_database(data_dir)
    screen.tasks.run_all_tasks()
    assert isinstance(screen.outputs.pop(), ReportStorageError)
    assert screen.display.side_panel.heading == "Right"


def test_backfill_stops_resumes_and_pauses_while_hidden(open_screen, data_dir):
    store_games(data_dir, 31)
    screen = open_screen(RatingPresenter)
    assert screen.display.content.heading == "Rating your games…"
    screen.press_button("Stop")
    screen.tasks.run_all_tasks()
    assert screen.display.progress.text == "Stopped, with 10 of 31 games rated."
    assert "In all 10 games" in screen.display.content.trend.note
    screen.press_button("Go on")
    screen.driver.set_visible(False)
    screen.tasks.run_all_tasks()
    assert count_unrated_games(data_dir) == 11
    screen.driver.set_visible(True)
    screen.tasks.run_all_tasks()
    assert screen.display.progress is None and "In all 31 games" in screen.display.content.trend.note


def test_backfill_failure_is_shown_and_can_be_retried(open_screen, data_dir):
    store_games(data_dir, 1)
    screen = open_screen(RatingPresenter)
    screen.tasks.fail_all_tasks()
    assert screen.display.progress.text == COACH_STOPPED
    screen.press_button("Go on")
    screen.tasks.run_all_tasks()
    assert screen.display.progress is None and count_unrated_games(data_dir) == 0


@pytest.mark.parametrize(
    ("presenter_class", "arguments"), [(PracticeHomePresenter, [0]), (RatingPresenter, [])]
)
def test_read_error_after_batch_is_reported(open_screen, data_dir, presenter_class, arguments):
    store_games(data_dir, 1)
    screen = open_screen(presenter_class, *arguments)
    task, on_result, _ = screen.tasks.pending.popleft()
    result = task.function(*task.arguments)
    corrupt_database(data_dir)
    on_result(result)
    assert screen.outputs.pop().title == "The record book cannot be read"


def test_displays_serialize_to_json(open_screen, data_dir):
    store_games(data_dir, 2)
    store_attempt(data_dir, TODAY)
    for arguments in (
        [PracticeHomePresenter, 0],
        [DayPresenter, TODAY],
        [DrillsPresenter],
        [RatingPresenter],
    ):
        screen = open_screen(*arguments)
        screen.tasks.run_all_tasks()
        assert json.loads(json.dumps(to_json_value(screen.display)))["title"] == screen.display.title
