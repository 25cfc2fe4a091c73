"""The text and tone of every typed message."""

from dataclasses import replace

import pytest

from engine.actions import parse_action
from engine.legal import explain_illegal_action
from euchre_qt.presenter.text.notifications import format_ending, format_notification, format_rejection
from net.protocol.notifications import Notification, NotificationKind, Rejection, RejectionReason
from net.protocol.people import Presence
from net.protocol.replies import Cause, Ended, create_ending
from net.protocol.requests import StepAway
from tests.euchre_qt.presenter.deals import FOLLOWING, LEADING
from tools.drivers.presenter import ANN, ScriptedDriver

NETWORK_ROOM = {"is_solo": False}
STOOD_IN_ANN = replace(ANN, presence=Presence.STAND_IN)


def assert_is_sentence(text):
    assert text.lstrip("“")[0].isupper() and text.endswith(".") and "{" not in text, text


@pytest.mark.parametrize("kind", NotificationKind)
def test_format_notification_has_sentence_for_kind(kind):
    assert_is_sentence(format_notification(Notification(kind, "Ann", "Bea.")))


@pytest.mark.parametrize("reason", RejectionReason)
def test_format_rejection_has_sentence_for_reason(reason):
    assert_is_sentence(format_rejection(Rejection(reason)))


@pytest.mark.parametrize(
    ("notification", "expected"),
    [
        (Notification(NotificationKind.RENAMED, "{value}", "{0}"), "{value} is now called {0}."),
        (Notification(NotificationKind.PASSED_ON, "Bea", "Ann"), "Ann has passed the table to Bea's PC."),
        (Notification(NotificationKind.MERGED_BY_VOTES), "moved to another PC, where more people"),
        (Notification(NotificationKind.REFUSED_VERSION, "", "10.0.0.7"), "Someone at 10.0.0.7 was turned"),
        (Notification(NotificationKind.REFUSED_WRONG_PIN, "Bea", "10.0.0.7"), "Bea was turned away"),
    ],
)
def test_format_notification_fills_fields(notification, expected):
    assert expected in format_notification(notification)


def test_format_ending_uses_detail_or_else_text():
    assert format_ending(create_ending(Cause.CLOSED, NotificationKind.ROOM_CLOSED)).endswith("the table.")
    assert format_ending(Ended(Cause.VERSION, "Yours is newer.")) == "Yours is newer."


def test_illegal_move_is_explained_from_view():
    player = ScriptedDriver(FOLLOWING)
    view = player.update.own_view
    action = next(move for card in view.cards if (move := parse_action(card)) not in view.legal_actions)
    player.call_presenter(player.presenter.receive_report, Rejection(RejectionReason.ILLEGAL_MOVE, action))
    assert player.page.notice == explain_illegal_action(view.board, view.cards, action)


@pytest.mark.parametrize(
    ("kind", "is_logged"), [(NotificationKind.JOINED, True), (NotificationKind.TURN_TIMED_OUT, False)]
)
def test_notification_is_logged_in_chat_by_kind(kind, is_logged):
    player = ScriptedDriver(LEADING, room=NETWORK_ROOM)
    player.call_presenter(player.presenter.receive_report, Notification(kind, "Bea"))
    assert "Bea" in player.page.notice
    assert bool(player.display.chat.lines) is is_logged


def test_alert_does_not_suppress_notification_with_same_opening_words():
    player = ScriptedDriver(LEADING, people={0: STOOD_IN_ANN}, room=NETWORK_ROOM, may=[StepAway])
    assert player.display.alert.text == "A bot is playing for you."
    notification = Notification(NotificationKind.JOINED, "A bot plays for Ann until")
    player.call_presenter(player.presenter.receive_report, notification)
    assert player.page.notice == "A bot plays for Ann until has joined."
