"""A front end with no Qt: it drives a screen presenter, and runs its tasks on demand."""

from collections import deque

from euchre_qt.presenter.screens.driver import ScreenDriver
from euchre_qt.presenter.view_models.controls import iter_controls
from euchre_qt.presenter.view_models.cues import Announce


class ManualTaskRunner:
    """A `TaskRunner` that runs each task in the test's thread, when the test asks."""

    def __init__(self):
        self.pending = deque()

    def start_task(self, task, on_result, on_failure):
        self.pending.append((task, on_result, on_failure))

    def cancel_tasks(self):
        self.pending.clear()

    def run_next_task(self):
        task, on_result, _ = self.pending.popleft()
        on_result(task.function(*task.arguments))

    def run_all_tasks(self):
        while self.pending:
            self.run_next_task()

    def fail_all_tasks(self):
        while self.pending:
            self.pending.popleft()[2]()


class ScreenHarness:
    def __init__(self, presenter):
        self.presenter = presenter
        self.tasks = ManualTaskRunner()
        self.display = None
        self.outputs = []
        self.announcements = []
        self.driver = ScreenDriver(presenter, self.tasks, self._store_display, self._store_output)
        self.driver.update_screen()

    def press_button(self, label):
        (control,) = (control for control in iter_controls(self.display) if control.label == label)
        self.driver.press_control(control.id)

    def _store_display(self, display):
        self.display = display

    def _store_output(self, output):
        if isinstance(output, Announce):
            self.announcements.append(output.text)
        else:
            self.outputs.append(output)
