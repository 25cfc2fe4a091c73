"""Makes moves on a TableView as a user would. Events are sent to the window, which routes them."""

from functools import cache
from itertools import cycle

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from engine.actions import CardAction, parse_action
from engine.cards import Card
from engine.game import apply_action
from euchre_qt.presenter.presenter import Presenter
from euchre_qt.presenter.view_models.controls import Destination
from euchre_qt.presenter.view_models.cues import Celebrate, ShakeCard
from euchre_qt.ui.panels.controls import ControlButton
from euchre_qt.ui.table.runner import PresenterRunner
from euchre_qt.ui.table.view import TableView
from net.protocol.requests import Act
from tools.drivers.presenter import build_update, iter_controls_for_action

LEFT_BUTTON = Qt.MouseButton.LeftButton


def has_prompt(table):
    return table.page.prompt is not None


def create_table_with_runner(settings):
    """Return a table and its presenter's runner, without an enclosing screen."""
    presenter = Presenter(settings, set(Destination))
    table = TableView(presenter.display.appearance)
    runner = PresenterRunner(presenter, table)
    table.pressed.connect(runner.press_control)
    runner.display_changed.connect(lambda display: table.show_page(display.table, display.appearance))
    runner.output_emitted.connect(lambda cue: isinstance(cue, ShakeCard | Celebrate) and table.show_cue(cue))
    return table, runner


def get_centre(widget):
    assert widget.isVisible(), f"{widget.accessibleName() or widget.text()} is not visible"
    return widget.mapTo(widget.window(), widget.rect().center())


def get_window_handle(widget):
    return widget.window().windowHandle()


def click_widget(widget):
    QTest.mouseClick(get_window_handle(widget), LEFT_BUTTON, pos=get_centre(widget))


def drag_widget(widget, offset=None):
    start = get_centre(widget)
    offset = offset or QPoint(0, -widget.height())
    QTest.mousePress(get_window_handle(widget), LEFT_BUTTON, pos=start)
    for fraction in (0.3, 0.6, 1):
        QTest.mouseMove(get_window_handle(widget), start + offset * fraction)
    QTest.mouseRelease(get_window_handle(widget), LEFT_BUTTON, pos=start + offset)


@cache
def _get_touch_device():
    return QTest.createTouchDevice()


_JITTER_OFFSETS = cycle((QPoint(0, -14), QPoint(0, 14)))  # two quick taps at one point would be a double tap


def tap_widget(widget, jitter=True):
    window = get_window_handle(widget)
    position = get_centre(widget) + (next(_JITTER_OFFSETS) if jitter else QPoint())
    QTest.touchEvent(window, _get_touch_device(), False).press(0, position, window).commit()
    QTest.touchEvent(window, _get_touch_device(), False).release(0, position, window).commit()


def press_key(widget, key):
    QTest.keyClick(get_window_handle(widget), key)


def activate_by_keyboard(widget):
    """Move the focus to `widget` with the arrow keys, and press Enter."""
    for key in [Qt.Key.Key_Right] * 7 + ([Qt.Key.Key_Down] + [Qt.Key.Key_Right] * 6) * 3:
        press_key(widget, key)
        if widget.hasFocus():
            press_key(widget, Qt.Key.Key_Return)
            return
    raise AssertionError(f"the arrow keys never focus {widget.accessibleName() or widget.text()}")


def submit_action(table, action, activate_button=click_widget, activate_card=None):
    """Submit `action`, using `activate_card` on cards, if given, and `activate_button` on other controls."""
    assert has_prompt(table), "the table has no prompt"
    activate = activate_card if activate_card and isinstance(action, CardAction) else activate_button
    for control in iter_controls_for_action(action, lambda: table.page):
        activate(
            next(
                candidate for candidate in _list_visible_buttons(table) if candidate.control.id == control.id
            )
        )


def _list_visible_buttons(table):
    return [candidate for candidate in table.findChildren(ControlButton) if candidate.isVisible()]


def find_button(table, text):
    return next(
        (candidate for candidate in _list_visible_buttons(table) if candidate.control.label == text), None
    )


class FakeHost:
    """Replaces the host. It records the table's outputs, and applies moves only on request."""

    def __init__(self, table, runner, game):
        self.table = table
        self.runner = runner
        self.game = game
        self.turn = 0
        self.requests = []
        runner.output_emitted.connect(
            lambda output: isinstance(output, ShakeCard) or self.requests.append(output)
        )
        self.send_update()

    @property
    def actions(self):
        return [str(request.action) for request in self.requests]

    def deliver_report(self, report):
        self.runner.call_presenter(self.runner.presenter.receive_report, report)

    def send_update(self, events=(), **fields):
        self.deliver_report(build_update(self.game, events, self.turn, **fields))

    def apply_moves(self, moves):
        """Apply `moves`, comma-separated actions, each for the seat to act."""
        for text in moves.split(","):
            self.game, events = apply_action(self.game, self.game.to_act, parse_action(text))
            self.turn += 1
            self.send_update(events)

    def submit_move(self, text, **options):
        """Submit the action `text` through the table's widgets, and then apply it."""
        submit_action(self.table, parse_action(text), **options)
        assert self.requests[-1] == Act(self.turn, parse_action(text))
        self.apply_moves(text)

    def get_card_button(self, text):
        hand = self.table.hand
        return hand.buttons[list(hand.controls).index(Card(text))]

    def get_sprite(self, text):
        return next(sprite for sprite in self.table.canvas.cards.sprites if sprite.appearance.face == text)


def grab_settled_image(table):
    """Return an image of `table`, which must have no running animation."""
    assert table.page.settled and not table.canvas.animator.is_busy
    return table.grab().toImage()
