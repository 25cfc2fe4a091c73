"""The automatic start of the next game, against the updates of a real server."""

import asyncio
from random import Random

import pytest

from engine.rules import Rules
from euchre_qt.session.autopilot import Autopilot
from euchre_qt.session.config import HostConfig, PlayerSetup
from euchre_qt.session.context import SessionContext
from net.protocol import limits
from net.protocol import requests as ask
from net.protocol.pace import Pace
from net.server.peers import LOCAL
from tests.net.support import TableHarness


def finish_game_with_guest(headless):
    harness = TableHarness(rules=Rules(target=1), unattended=headless)
    guest = harness.join_guest("Ann")
    harness.start_game().finish_game()
    return harness, guest


def list_automatic_requests(harness, data_dir):
    """Return what a host with `--games 2 --wait-for 1` sends in answer to its latest update."""
    requests = []
    setup = PlayerSetup(data_dir, "Host", Pace.INSTANT, headless=harness.room.is_unattended)
    context = SessionContext(setup, print, None, Random(), None, send=requests.append)

    async def deliver_update():
        Autopilot(context, HostConfig(wait_for=1, auto_start_count=2)).handle_report(
            harness.get_last_reply(LOCAL)
        )
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(deliver_update())
    return requests


@pytest.mark.parametrize(
    ("headless", "expected_after_timeout"), [(False, ask.Start()), (True, ask.BackToLobby())]
)
def test_autopilot_waits_for_disconnected_guest(data_dir, headless, expected_after_timeout):
    harness, guest = finish_game_with_guest(headless)
    assert list_automatic_requests(harness, data_dir) == [ask.Start()]
    harness.disconnect_peer(guest)
    assert list_automatic_requests(harness, data_dir) == []
    harness.advance_time(limits.STAND_IN_SECONDS + 1)
    assert list_automatic_requests(harness, data_dir) == [expected_after_timeout]
