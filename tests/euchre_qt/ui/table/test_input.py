from random import Random

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QVBoxLayout, QWidget

from engine.bots import normal
from engine.coach.advice import compute_advice
from euchre_qt.graphics.colours import HINT
from euchre_qt.presenter.view_models.controls import AdviceRequest
from euchre_qt.ui.theme import FOCUS
from tests.engine.support import apply_moves, get_turn_view
from tests.euchre_qt.presenter.deals import CALLING, FOLLOWING, LEADING
from tools.drivers.table_view import (
    LEFT_BUTTON,
    click_widget,
    drag_widget,
    find_button,
    get_centre,
    get_window_handle,
    has_prompt,
    press_key,
    tap_widget,
)

Key = Qt.Key


def send_double_click(fake_host, widget, on_output):
    """Double-click `widget`, running `on_output` between the two clicks."""
    fake_host.runner.output_emitted.connect(on_output, Qt.ConnectionType.QueuedConnection)
    QTest.mouseDClick(get_window_handle(widget), LEFT_BUTTON, pos=get_centre(widget))


def test_card_double_click_submits_one_move(show_game):
    fake_host = show_game(LEADING)
    send_double_click(
        fake_host, fake_host.get_card_button("Ah"), on_output=lambda _: fake_host.apply_moves("Ah,9h,Th,Kh")
    )
    assert has_prompt(fake_host.table), "the test requires a prompt for the next lead"
    assert fake_host.actions == ["Ah"]


def test_button_double_click_submits_one_move(show_game):
    fake_host = show_game(CALLING)

    def prompt_again(request):
        fake_host.turn += 1
        fake_host.send_update()

    send_double_click(fake_host, find_button(fake_host.table, "Pass"), on_output=prompt_again)
    assert has_prompt(fake_host.table)
    assert fake_host.actions == ["pass"]


def test_double_tap_requires_same_position(show_game):
    fake_host = show_game(CALLING)
    tap_widget(find_button(fake_host.table, "Alone"), jitter=False)
    for label in ("Order it up, alone", "Order it up"):
        tap_widget(find_button(fake_host.table, label), jitter=False)
        fake_host.turn += 1
        fake_host.send_update()
    assert fake_host.actions == ["h alone"]


def test_second_click_is_ignored_while_move_is_pending(show_game):
    fake_host = show_game(LEADING)
    click_widget(fake_host.get_card_button("Ah"))
    click_widget(fake_host.get_card_button("9s"))
    assert fake_host.actions == ["Ah"]


def test_key_auto_repeat_submits_one_move(show_game):
    fake_host = show_game(LEADING)
    press_key(fake_host.table, Key.Key_3)
    press_key(fake_host.table, Key.Key_Return)
    fake_host.apply_moves("Ah,9h,Th,Kh")
    repeat = QKeyEvent(QEvent.Type.KeyPress, Key.Key_Return, Qt.KeyboardModifier.NoModifier, autorep=True)
    QApplication.sendEvent(QApplication.focusWidget(), repeat)
    assert fake_host.actions == ["Ah"]


def test_illegal_card_is_dimmed_and_shows_reason(show_game):
    fake_host = show_game(FOLLOWING)
    assert [fake_host.get_sprite(card).appearance.dimmed for card in ("9s", "Jd")] == [True, False]
    click_widget(fake_host.get_card_button("9s"))
    assert fake_host.table.prompt.note.text() == "Hearts were led, and your jack of diamonds is a heart."
    assert not fake_host.requests


def test_tap_raises_card_and_second_tap_plays_it(show_game):
    fake_host = show_game(LEADING)
    resting = fake_host.get_sprite("Ah").target.y
    tap_widget(fake_host.get_card_button("Ah"))
    assert fake_host.get_sprite("Ah").target.y < resting
    tap_widget(fake_host.get_card_button("9s"))
    assert fake_host.get_sprite("Ah").target.y == resting
    assert not fake_host.requests
    tap_widget(fake_host.get_card_button("9s"))
    assert fake_host.actions == ["9s"]


@pytest.mark.parametrize(("game", "offset"), [(LEADING, QPoint(90, 0)), (FOLLOWING, QPoint(0, -200))])
def test_sideways_or_illegal_drag_returns_card(show_game, game, offset):
    fake_host = show_game(game)
    resting = fake_host.get_sprite("9s").target
    drag_widget(fake_host.get_card_button("9s"), offset)
    assert not fake_host.requests
    assert fake_host.get_sprite("9s").target.x == resting.x


def test_first_key_press_only_reveals_focus(show_game):
    fake_host = show_game(FOLLOWING)
    assert fake_host.get_sprite("Jd").appearance.outline_colour is None
    press_key(fake_host.table, Key.Key_Return)
    assert (fake_host.get_sprite("Jd").appearance.outline_colour, fake_host.requests) == (FOCUS, [])
    press_key(fake_host.table, Key.Key_Return)
    assert fake_host.actions == ["Jd"]


@pytest.mark.parametrize(
    ("moves", "keys", "expected"),
    [
        ("", "p", "pass"),
        ("", "o", "h"),
        ("", "ao", "h alone"),
        ("pass," * 4, "s", "s"),
        ("pass," * 4, "ad", "d alone"),
    ],
)
def test_letter_shortcuts_submit_calls(show_game, moves, keys, expected):
    fake_host = show_game(apply_moves(CALLING, moves))
    for key in keys:
        press_key(fake_host.table, key)
    assert fake_host.actions == [expected]


def test_table_does_not_steal_focus(qtbot, show_game):
    fake_host = show_game(LEADING, is_top_level=False)
    window = QWidget()
    chat = QLineEdit()
    column = QVBoxLayout(window)
    column.addWidget(fake_host.table)
    column.addWidget(chat)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    fake_host.get_card_button("Jh").setFocus()
    fake_host.submit_move("Jh")
    assert not chat.hasFocus()
    chat.setFocus()
    fake_host.apply_moves("9h,Th,Kh")
    assert has_prompt(fake_host.table)
    assert chat.hasFocus()
    fake_host.table.setParent(None)


@pytest.mark.parametrize("game", [CALLING, LEADING])
def test_hint_highlights_control_until_move(show_game, game):
    fake_host = show_game(game)

    def list_highlighted():
        buttons = [
            candidate for candidate in fake_host.table.prompt.controls.buttons if candidate.isVisible()
        ]
        rings = [
            sprite
            for sprite in fake_host.table.canvas.cards.sprites
            if sprite.appearance.outline_colour == HINT
        ]
        return rings + [button for button in buttons if button.property("hinted")]

    fake_host.runner.press_control("hint")
    (request,) = fake_host.requests
    assert isinstance(request, AdviceRequest) and not list_highlighted()
    advice = compute_advice(request.view)
    fake_host.runner.call_presenter(fake_host.runner.presenter.receive_advice, request, advice)
    assert list_highlighted()
    fake_host.submit_move(str(advice.best_action))
    assert not list_highlighted()


def test_double_click_plays_card_with_confirmation_enabled(show_game):
    fake_host = show_game(LEADING, confirm_cards=True)
    click_widget(fake_host.get_card_button("9s"))
    assert not fake_host.requests
    QTest.mouseDClick(
        get_window_handle(fake_host.table), LEFT_BUTTON, pos=get_centre(fake_host.get_card_button("Ah"))
    )
    assert fake_host.actions == ["Ah"]


def test_hidden_card_button_ignores_keys_in_inactive_window(show_game, open_table):
    """Qt moves the focus off a hidden button only in the active window."""
    fake_host = show_game(LEADING)
    open_table()
    press_key(fake_host.table, Key.Key_5)
    press_key(fake_host.table, Key.Key_Return)
    assert not fake_host.table.focusWidget().isVisible()
    press_key(fake_host.table, Key.Key_Return)
    assert fake_host.actions == ["Jh"]


@pytest.mark.parametrize("active", [True, False])
def test_random_keys_submit_only_legal_moves(show_game, open_table, active):
    fake_host = show_game(CALLING)
    rng = Random(0)
    if not active:
        open_table()
    special_keys = [
        Key.Key_Return,
        Key.Key_Space,
        Key.Key_Left,
        Key.Key_Right,
        Key.Key_Down,
        Key.Key_Tab,
        Key.Key_Escape,
    ]
    while fake_host.game.to_act is not None:
        if fake_host.requests:
            fake_host.apply_moves(str(fake_host.requests.pop().action))
        elif fake_host.game.to_act:
            fake_host.apply_moves(str(normal.choose_action(get_turn_view(fake_host.game))))
        for _ in range(5):
            press_key(fake_host.table, rng.choice([*special_keys, *"123456pcdsl"]))
    assert not fake_host.requests
