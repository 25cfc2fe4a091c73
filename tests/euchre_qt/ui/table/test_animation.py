"""However an animation is interrupted, the table settles on the current view."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from euchre_qt.graphics import cards
from net.protocol.pace import Pace
from tests.engine.support import apply_moves
from tests.euchre_qt.presenter.deals import CALLING, LEADING, MARCH_PLAYS
from tools.drivers.table_view import click_widget, grab_settled_image, has_prompt, press_key


def wait_until_settled(qtbot, table):
    qtbot.waitUntil(lambda: table.page.settled and not table.canvas.animator.is_busy, timeout=10_000)


def wait_for_next_frame(qtbot, table):
    """Let the running animation, if any, advance by one frame."""
    animator = table.canvas.animator
    if animator.is_busy:
        qtbot.waitSignal(animator.findChild(QTimer).timeout, timeout=10_000).wait()


@pytest.mark.parametrize("interruption", ["falling behind", "resizing", "rejoining"])
def test_interrupted_animation_settles_on_current_view(qtbot, show_game, interruption):
    cards._get_face_cache.cache_clear()  # or another test's larger renders would be downscaled for one table
    fake_host = show_game(LEADING, pace=Pace.FAST)
    for move in MARCH_PLAYS.split(",")[: 16 if interruption == "falling behind" else 4]:
        wait_for_next_frame(qtbot, fake_host.table)
        fake_host.apply_moves(move)
    assert not fake_host.table.page.settled
    if interruption == "resizing":
        fake_host.table.resize(1100, 600)
    elif interruption == "rejoining":
        fake_host.game = apply_moves(LEADING, "Ah")
        fake_host.turn = 99
        fake_host.send_update()
        assert fake_host.table.page.settled
    wait_until_settled(qtbot, fake_host.table)
    reference = show_game(fake_host.game, size=fake_host.table.size().toTuple())
    assert grab_settled_image(fake_host.table) == grab_settled_image(reference.table)


def test_click_during_trick_collection_leads_immediately(show_game):
    fake_host = show_game(apply_moves(LEADING, "Jh,9h,Th"), pace=Pace.SLOW)
    fake_host.apply_moves("Kh")
    click_widget(fake_host.get_card_button("Ah"))
    assert fake_host.actions == ["Ah"]


def test_escape_skips_animation(show_game):
    fake_host = show_game(apply_moves(LEADING, "Jh,9h,Th"), pace=Pace.SLOW)
    fake_host.apply_moves("Kh")
    press_key(fake_host.table, Qt.Key.Key_Escape)
    assert has_prompt(fake_host.table)


def test_card_starts_moving_on_click(show_game):
    fake_host = show_game(LEADING, pace=Pace.FAST)
    fake_host.table.resize(810, 560)  # finishes every animation
    sprite = fake_host.get_sprite("Ah")
    resting = sprite.pose
    click_widget(fake_host.get_card_button("Ah"))
    assert sprite.target.y < sprite.pose.y < resting.y


@pytest.mark.parametrize("settings", [{}, {"pace": Pace.NORMAL, "reduced_motion": True}])
def test_instant_pace_and_reduced_motion_disable_animation(show_game, settings):
    fake_host = show_game(apply_moves(LEADING, "Jh,9h,Th"), **settings)
    fake_host.apply_moves("Kh")
    assert not fake_host.table.canvas.animator.is_busy
    assert fake_host.table.page.settled == (not settings), "reduced motion still leaves time to see the trick"


def test_idle_table_runs_no_timer_and_does_not_repaint(qtbot, show_game):
    table = show_game(CALLING, pace=Pace.NORMAL).table
    paint_events = []

    class PaintRecorder(QObject):
        def eventFilter(self, watched, event):
            paint_events.extend([event] * (event.type() == QEvent.Type.Paint))
            return False

    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in table.findChildren(QTimer)), timeout=10_000)
    QApplication.processEvents()  # the last frame's paint
    table.canvas.viewport().installEventFilter(PaintRecorder(table))
    qtbot.wait(150)  # the idle interval under test
    assert not paint_events
