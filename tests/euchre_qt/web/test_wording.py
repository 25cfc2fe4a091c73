"""The page's text and settings fit the device that shows them."""

import json
import re

import pytest

from net.protocol.requests import InvitePhones
from net.server.peers import LOCAL
from tests.euchre_qt.presenter.room_harness import RoomHarness
from tests.euchre_qt.web.page_states import TABLE_STATES, UNJOINED_STATES, build_message_after
from tools.scripted_page import wait_until

PC_ONLY_PATTERN = re.compile(r"\b(?:click|mouse|new PIN|programs)", re.IGNORECASE)


def test_page_states_use_no_pc_only_terms():
    messages = [*map(build_message_after, TABLE_STATES.values()), *UNJOINED_STATES.values()]
    assert PC_ONLY_PATTERN.findall(json.dumps(messages)) == []


@pytest.mark.parametrize(
    ("name", "expected_start"), [("Bea", "The PIN and the invite link"), ("Cy", "The phones’ code")]
)
def test_remove_confirmation_names_secret_of_members_device(name, expected_start):
    harness = RoomHarness("Bea")
    harness.send_request(LOCAL, InvitePhones(True))
    harness.join_by_phone("Cy")
    harness["Ann"].press_controls(f"More for {name}", "Remove…")
    assert harness["Ann"].display.dialog.text.startswith(expected_start)


def test_tv_settings_omit_rows_that_need_a_hand(table):
    tv = table.open_page(url=table.info.watch_url, screen="")
    tv.press_button("Settings")
    titles = [row["title"] for row in wait_until(lambda: tv.display["dialog"])["settings"]]
    assert titles == ["Pace", "Sound", "Volume", "Reduced motion", "Four-colour suits", "Large indices"]
