"""What a headless session prints for the reports of a real room."""

import json

import pytest

from euchre_qt.cli.progress import ProgressReporter
from net.protocol.requests import FreeSeat
from net.server.peers import LOCAL
from tests.euchre_qt.presenter.room_harness import EIGHT_HAND_RULES, RoomHarness
from tests.net.protocol.test_names import CASES
from tests.net.support import make_key


def print_reports(harness, peer, capsys, as_json):
    reporter = ProgressReporter(None, as_json=as_json, as_text=not as_json)
    for report in harness.replies[peer]:
        reporter.handle_report(report)
    lines = capsys.readouterr().out.splitlines()
    return list(map(json.loads, lines)) if as_json else lines


def test_console_explains_claim_on_connected_person(capsys):
    harness = RoomHarness("Bea")
    peer = harness.join_guest("Cy", person_id=make_key("Bea"))
    expected = (
        "Cy’s PC at 127.0.0.1 says that it is Bea’s. It would see their cards. "
        "Their other PC is in use, and would lose the cards."
    )
    lines = print_reports(harness, LOCAL, capsys, as_json=False)
    assert lines[-2:] == ["Bea has joined.", f"{expected} To agree, type {peer} and press Enter."]
    assert print_reports(harness, LOCAL, capsys, True)[-1] == {"event": "knock", "id": peer, "asks": expected}
    assert print_reports(harness, peer, capsys, False) == ["Waiting for the host to say that it is you."]


def test_scoresheet_event_credits_player_whose_seat_was_freed_late(capsys):
    harness = RoomHarness("Bea", "Cy", "Di", "Eve", rules=EIGHT_HAND_RULES).start_game()
    harness.play_until(lambda: len(harness.get_last_reply(LOCAL).record.deals) == 6)
    harness.send_request(LOCAL, FreeSeat(make_key("Bea")))
    event = print_reports(harness.finish_game(), LOCAL, capsys, as_json=True)[-1]
    game_counts = {person["name"]: person["games"] for person in event["people"]}
    assert game_counts == {"Ann": 1, "Bea": 1, "Cy": 1, "Di": 1, "Eve": 0}


@pytest.mark.parametrize("name", CASES["blank"], ids=ascii)
def test_player_option_refuses_blank_name(run_cli, name):
    status, _, error = run_cli("solo", "--headless", "--autoplay", "easy", "--player", name)
    assert status == 2 and "--player" in error and "cannot be blank" in error
