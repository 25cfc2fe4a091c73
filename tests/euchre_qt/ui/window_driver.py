"""Drives a window as a user does: finds widgets by their text, and clicks or types."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QTextEdit

from engine.bots import normal
from euchre_qt.tasks import worker
from euchre_qt.ui.room.session import SessionScreen
from euchre_qt.ui.widgets import list_open_sheets
from net.protocol.requests import Act
from net.protocol.room import Stage

TIMEOUT_MS = 15_000


class WindowDriver:
    def __init__(self, window, qtbot):
        self.window = window
        self._qtbot = qtbot

    @property
    def top_screen(self):
        """The widget that receives input: the topmost sheet, or else the top screen."""
        return (list_open_sheets(self.window) or self.window.screens)[-1]

    @property
    def session_screen(self):
        return next((screen for screen in self.window.screens if isinstance(screen, SessionScreen)), None)

    @property
    def update(self):
        return self.session_screen and self.session_screen.latest_update

    @property
    def text(self):
        labels = [label.text() for label in self._find_visible(QLabel)]
        return "\n".join(labels + [log.toPlainText() for log in self._find_visible(QTextEdit)])

    def _find_visible(self, widget_type):
        return [widget for widget in self.top_screen.findChildren(widget_type) if widget.isVisible()]

    def wait_until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=TIMEOUT_MS)

    def wait_for_text(self, text):
        def assert_text_visible():
            assert text in self.text

        self._qtbot.waitUntil(assert_text_visible, timeout=TIMEOUT_MS)

    def find_button(self, name):
        buttons = self._find_visible(QAbstractButton)
        return next((item for item in buttons if name in (item.accessibleName(), item.text())), None)

    def click_button(self, name):
        self.wait_until(lambda: self.find_button(name) and self.find_button(name).isEnabled())
        QTest.mouseClick(self.find_button(name), Qt.MouseButton.LeftButton)

    def run_steps(self, steps):
        """Run `steps`, each a button name or a function that takes this driver."""
        for step in steps:
            self.click_button(step) if isinstance(step, str) else step(self)
        return self

    def press_key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(self.window.focusWidget(), key, modifier)

    def enter_text(self, box_name, text):
        def find_box():
            return next(
                (box for box in self._find_visible(QLineEdit) if box.accessibleName() == box_name),
                None,
            )

        self.wait_until(find_box)
        find_box().clear()
        find_box().insert(text)
        QTest.keyClick(find_box(), Qt.Key.Key_Return)


def expect_text(text):
    """Return a step that waits for `text`."""
    return lambda driver: driver.wait_for_text(text)


def wait_for_worker_jobs():
    """Wait until every submitted job has delivered its result. The worker runs jobs in order."""
    worker.submit_task(int).result(TIMEOUT_MS / 1000)
    QApplication.processEvents()


def choose_file(window, path):
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.reject()


def start_game(host, *guests, button="Start the game"):
    drivers = (host, *guests)
    host.click_button(button)
    host.wait_until(lambda: all(item.update for item in drivers))  # the host may see a guest first
    host.wait_until(
        lambda: all(item.update.table.stage is Stage.PLAYING and item.update.view for item in drivers)
    )


def play_until(condition, *drivers):
    answered_turns = set()

    def play_turns():
        for driver in drivers:
            update = driver.update
            if update and update.is_allowed(Act) and update.turn not in answered_turns and not condition():
                answered_turns.add(update.turn)
                driver.session_screen.send_request(Act(update.turn, normal.choose_action(update.view)))
        return condition()

    drivers[0].wait_until(play_turns)
