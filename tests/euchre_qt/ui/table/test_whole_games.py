"""Complete games against the real table and bots, each with a single input method."""

import pytest
from PySide6.QtWidgets import QApplication

from engine.actions import CardAction
from engine.bots import Level, normal
from engine.rules import FarmersHand, Rules
from euchre_qt.session.config import PlayerSetup, SoloConfig
from euchre_qt.ui.bridge import SessionBridge
from net.protocol.options import TableOptions
from net.protocol.pace import Pace
from net.protocol.requests import Act, MemberRequest
from net.protocol.room import Stage
from tools.drivers.table_view import (
    activate_by_keyboard,
    click_widget,
    drag_widget,
    find_button,
    has_prompt,
    submit_action,
    tap_widget,
)


def tap_twice(widget):
    tap_widget(widget.window())  # on the felt, or this would continue the previous card's double tap
    tap_widget(widget, jitter=False)
    tap_widget(widget, jitter=False)


INPUT_METHODS = {
    "clicks": (click_widget, click_widget, Rules()),
    "drag": (click_widget, drag_widget, Rules(target=5, joker=True, defend_alone=True)),
    "touch": (tap_widget, tap_twice, Rules(target=None, deals=3, stick_the_dealer=False, no_trump=True)),
    "keyboard": (
        activate_by_keyboard,
        activate_by_keyboard,
        Rules(target=5, farmers_hand=FarmersHand.THREE_LOW, partners_best=True),
    ),
}


@pytest.mark.parametrize("input_method", INPUT_METHODS)
def test_each_input_method_completes_game_and_rematch(qtbot, open_table, data_dir, input_method):
    activate_button, activate_card, rules = INPUT_METHODS[input_method]
    table, runner = open_table()
    sent = []
    presenter = runner.presenter
    setup = PlayerSetup(data_dir, "Ann", Pace.INSTANT, interface="127.0.0.1")
    connection = SessionBridge(setup, SoloConfig(TableOptions(rules), (Level.NORMAL,) * 3), table)

    def forward_request(output):
        if isinstance(output, MemberRequest):
            sent.append(output)
            connection.send_request(output)

    try:
        connection.report_received.connect(
            lambda report: runner.call_presenter(presenter.receive_report, report)
        )
        runner.output_emitted.connect(forward_request)
        expected = []
        while not table.page.panel:
            qtbot.waitUntil(lambda: bool(has_prompt(table) or table.page.panel), timeout=30_000)
            if has_prompt(table):
                expected.append(Act(presenter.update.turn, normal.choose_action(presenter.update.own_view)))
                submit_action(table, expected[-1].action, activate_button, activate_card)
                assert sent == expected
        assert presenter.update.view.winner is not None
        assert any(isinstance(act.action, CardAction) for act in expected)
        QApplication.sendPostedEvents()  # the panel's pending layout requests
        activate_button(find_button(table, "Play again"))
        qtbot.waitUntil(lambda: not find_button(table, "Play again"), timeout=30_000)
        assert presenter.update.table.stage is Stage.PLAYING
    finally:
        connection.close()
