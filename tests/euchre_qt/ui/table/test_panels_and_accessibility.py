"""The table's panels, and what it exposes to screen readers."""

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from euchre_qt.presenter.view_models.controls import Destination
from net.protocol.pace import Pace
from net.protocol.people import Member
from net.protocol.requests import BackToLobby, ChangePartners, Hurry, Pause, Start
from tests.engine.support import apply_moves
from tests.euchre_qt.presenter.deals import CALLING, FOLLOWING, LEADING, WON
from tools.drivers.table_view import click_widget, find_button, has_prompt


def list_accessible_names(widget):
    """Return the names of the visible accessible objects under `widget`."""
    names = []
    queue = [QAccessible.queryAccessibleInterface(widget)]
    for interface in queue:
        if not interface.state().invisible:
            names.append(interface.text(QAccessible.Text.Name))
            queue += [interface.child(index) for index in range(interface.childCount())]
    return names


@pytest.fixture
def announcements(monkeypatch):
    messages = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: messages.append(event.message()))
    return messages


def test_screen_reader_gets_hand_choices_and_score(qtbot, show_game):
    assert {"Pass", "Order it up", "Alone", "king of clubs"} <= set(
        list_accessible_names(show_game(CALLING).table)
    )
    fake_host = show_game(FOLLOWING)
    assert {
        "jack of diamonds, trump",
        "nine of spades, not allowed",
        "Score: us 0, them 0. Game to 10.",
        "Hearts are trump, called by June. Tricks: us 0, them 0.",
        "Otto, Normal bot, dealer, 0 tricks",
    } <= set(list_accessible_names(fake_host.table))
    QAccessible.queryAccessibleInterface(fake_host.get_card_button("Jd")).actionInterface().doAction("Press")
    qtbot.waitUntil(lambda: fake_host.actions == ["Jd"])


@pytest.mark.parametrize("pace", [Pace.INSTANT, Pace.FAST])
def test_each_play_is_announced(qtbot, show_game, announcements, pace):
    fake_host = show_game(LEADING, pace=pace)
    fake_host.apply_moves("Jh,9h,Th,Kh")
    qtbot.waitUntil(lambda: fake_host.table.page.settled)
    assert announcements == [
        "Your lead",
        "You play the jack of hearts.",
        "Mabel plays the nine of hearts.",
        "Otto plays the ten of hearts.",
        "June plays the king of hearts.",
        "You take the trick.",
        "Your lead",
    ]


def test_pause_blocks_play_until_resumed(show_game):
    fake_host = show_game(LEADING)
    fake_host.send_update(table={"paused_by": "<b>Bo</b>"})
    assert not has_prompt(fake_host.table)
    assert "<b>Bo</b> paused the game." in list_accessible_names(fake_host.table)
    click_widget(find_button(fake_host.table, "Resume"))
    assert fake_host.requests == [Pause(False)]
    fake_host.send_update()
    assert has_prompt(fake_host.table) and not find_button(fake_host.table, "Resume")


def test_speed_up_button_follows_permission(show_game):
    fake_host = show_game(apply_moves(CALLING, "pass,pass,h alone,discard Ts"))
    assert not find_button(fake_host.table, "Speed up")
    fake_host.send_update(may=[Hurry])
    click_widget(find_button(fake_host.table, "Speed up"))
    assert fake_host.requests == [Hurry()]


def test_game_over_buttons_are_shown_to_host_only(show_game):
    fake_host = show_game(WON)
    people = {1: Member("bo", "Bo & Jo")}
    table = fake_host.table
    fake_host.send_update(people=people, may=[BackToLobby])
    QApplication.processEvents()
    assert {"You win!", "10 – 3"} <= set(list_accessible_names(table))
    buttons = ("Play again", "Play with new partners")
    for text in (*buttons, "Back to lobby", "Review the game", "Leave the table"):
        click_widget(find_button(table, text))
    assert fake_host.requests == [
        Start(),
        ChangePartners(),
        Start(),
        BackToLobby(),
        Destination.REVIEW,
        Destination.LEAVE,
    ]
    fake_host.send_update(people=people, room={"host_id": "bo"})
    assert "Waiting for Bo & Jo to start the next game." in list_accessible_names(table)
    assert not find_button(table, "Play again")


def test_taskbar_flashes_once_for_turn_in_inactive_window(show_game, open_table, monkeypatch):
    flashed = []
    monkeypatch.setattr(QApplication, "alert", flashed.append)
    fake_host = show_game(CALLING)
    assert not flashed
    open_table()
    fake_host.apply_moves("pass,pass,pass,pass")
    fake_host.send_update()
    assert flashed == [fake_host.table]
