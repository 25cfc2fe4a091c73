import pytest

from euchre_qt.presenter.screens.navigation import NavigationStack
from euchre_qt.presenter.screens.outputs import CloseScreen, RunTask, ShowMessage
from euchre_qt.presenter.screens.presenter import BasePresenter, TaskSlot
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.tasks.runner import Task
from tests.euchre_qt.presenter.screen_harness import ScreenHarness


class CounterPresenter(BasePresenter):
    def __init__(self):
        super().__init__()
        self.count = 0
        self.task_slot = TaskSlot(self._emit_output)

    def set_count(self, count):
        self.count = count

    def start_task(self, result):
        self.task_slot.start_task(Task(int, (result,)), self.set_count)

    def _close_with_outputs(self):
        for output in (CloseScreen(), RunTask(Task(int)), ShowMessage("Done", "")):
            self._emit_output(output)

    def _build_display(self):
        increment = Control("increment", "More", enabled=self.count < 2)
        return (
            self._bind_control(increment, lambda: self.set_count(self.count + 1)),
            self._bind_choice("count", "Count", {0: "None", 1: "One"}, self.count, self.set_count),
            self._bind_control(Control("close", "Close"), self._close_with_outputs),
        )


@pytest.fixture
def screen():
    return ScreenHarness(CounterPresenter())


def test_presenter_ignores_unknown_and_disabled_controls(screen):
    for id in ("increment", "unknown", "increment", "increment"):
        screen.driver.press_control(id)
    assert screen.presenter.count == 2 and not screen.display[0].enabled


def test_presenter_ignores_values_that_are_not_offered(screen):
    for id, value in (("count", 1), ("count", 7), ("unknown", 0)):
        screen.driver.select_value(id, value)
    assert screen.presenter.count == 1


def test_task_slot_drops_superseded_result(screen):
    screen.driver.call_presenter(screen.presenter.start_task, 5)
    screen.driver.call_presenter(screen.presenter.start_task, 6)
    screen.tasks.run_next_task()
    assert screen.presenter.count == 0 and screen.presenter.task_slot.is_busy
    screen.tasks.run_next_task()
    assert screen.display[1].value == 6 and not screen.presenter.task_slot.is_busy


def test_task_slot_runs_only_latest_of_waiting_tasks(screen):
    for result in range(1, 10):
        screen.driver.call_presenter(screen.presenter.start_task, result)
    assert len(screen.tasks.pending) == 1
    screen.tasks.run_next_task()
    assert [task.arguments for task, *_ in screen.tasks.pending] == [(9,)]


def test_task_slot_cancellation_drops_running_and_waiting_tasks(screen):
    for result in (5, 6):
        screen.driver.call_presenter(screen.presenter.start_task, result)
    screen.presenter.task_slot.cancel_task()
    assert not screen.presenter.task_slot.is_busy
    screen.tasks.run_next_task()
    assert screen.presenter.count == 0 and not screen.tasks.pending


def test_closed_screen_finishes_outputs_but_takes_no_input_or_task(screen):
    screen.driver.call_presenter(screen.presenter.start_task, 5)
    screen.press_button("Close")
    screen.press_button("More")
    assert screen.outputs == [CloseScreen(), ShowMessage("Done", "")]
    assert screen.presenter.count == 0 and not screen.tasks.pending


def test_navigation_stack_closes_screens_from_top():
    closed = []
    shown = []
    stack = NavigationStack(closed.append, lambda: shown.append(stack.top_screen))
    for name in "abcde":
        stack.push_screen(name)
    stack.remove_screen("d")
    stack.pop_until(lambda name: name == "a")
    assert (stack.screens, "".join(closed), "".join(shown)) == (["a"], "edcb", "abcdecba")
