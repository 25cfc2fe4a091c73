"""Names and people in real windows: blank names, a name that is taken, and a change of player."""

import pytest

from euchre_qt.presenter.text.names import BLANK_NAME
from euchre_qt.session.config import HostConfig, JoinConfig
from euchre_qt.storage.settings import Settings, load_settings, save_settings
from tests.euchre_qt.ui.clipping import save_screenshot
from tests.euchre_qt.ui.window_driver import start_game
from tests.net.protocol.test_names import CASES

BLANK_NAMES = ["", *CASES["blank"]]
EDIT_PROFILE_LABEL = "Edit your name or portrait"


@pytest.fixture
def join_as_namesake(launch_window, host, tmp_path):
    """Return a function that joins from another PC, under Bea's name, as far as the question."""

    def join_guest():
        guest = launch_window("BEA", JoinConfig(host.update.join_info.link), tmp_path / "namesake")
        guest.wait_for_text("Are you Bea?")
        return guest

    return join_guest


@pytest.mark.parametrize("name", BLANK_NAMES, ids=ascii)
def test_name_prompt_refuses_blank_name(clipping_detector, launch_window, data_dir, name):
    player = launch_window(config=HostConfig(port=0))
    assert BLANK_NAME not in player.text
    player.enter_text("Your name", name)
    assert BLANK_NAME in player.text and player.session_screen is None
    assert load_settings(data_dir).player == ""
    assert not clipping_detector.find_faults(player.window)
    save_screenshot(player.window, "blank name at first start")


def test_name_prompt_opens_for_stored_blank_name(launch_window, data_dir):
    save_settings(data_dir, Settings(player="\u3164"))
    assert "What is your name?" in launch_window(config=HostConfig(port=0)).text


@pytest.mark.parametrize("name", BLANK_NAMES, ids=ascii)
def test_settings_refuse_blank_name(launch_window, data_dir, name):
    save_settings(data_dir, Settings(player="Ann"))
    player = launch_window().run_steps(["Settings"])
    player.enter_text("Your name", "A")
    assert BLANK_NAME not in player.text
    player.enter_text("Your name", name)
    assert BLANK_NAME in player.text
    assert load_settings(data_dir).player == "Ann"
    save_screenshot(player.window, "blank name in settings")


def test_rename_refuses_empty_name(host):
    host.run_steps([EDIT_PROFILE_LABEL, "Rename…"]).enter_text("Your name", "")
    assert BLANK_NAME in host.text


def test_namesake_joins_as_someone_else(host, add_guest, join_as_namesake):
    add_guest()
    namesake = join_as_namesake().run_steps(["No, someone else"])
    namesake.wait_for_text("Waiting for the host to start")
    assert [member.name for member in namesake.update.room.members] == ["Ann", "Bea", "BEA 2"]


def test_same_person_takes_cards_from_first_pc_after_approval(host, add_guest, join_as_namesake):
    first_pc = add_guest()
    start_game(host, first_pc)
    host.click_button("Pause")
    first_pc.wait_until(lambda: first_pc.update.table.paused_by)
    expected = (first_pc.update.member_id, first_pc.update.view.cards)
    second_pc = join_as_namesake().run_steps(["Yes, that’s me"])
    second_pc.wait_for_text("Waiting for the host to say that it is you.")
    save_screenshot(second_pc.window, "waiting for approval")
    host.wait_for_text("Their other PC is in use, and would lose the cards.")
    host.click_button("Let in Bea")
    second_pc.wait_until(lambda: second_pc.update)
    assert (second_pc.update.member_id, second_pc.update.view.cards) == expected
    first_pc.wait_for_text("this one no longer has your cards")
    assert first_pc.session_screen is None
    save_screenshot(first_pc.window, "revoked")


def test_another_name_in_settings_joins_as_another_person(launch_window, host, tmp_path):
    link = host.update.join_info.link
    guest = launch_window(config=JoinConfig(link), directory=tmp_path / "guest")
    guest.enter_text("Your name", "Bea")
    guest.run_steps([EDIT_PROFILE_LABEL, "Rename…"]).enter_text("Your name", "Beatrice")
    guest.wait_until(lambda: guest.update.me.name == "Beatrice")
    first_id = guest.update.member_id

    def rejoin_as(name):
        guest.run_steps(["Leave", "Settings"]).enter_text("Your name", name)
        guest.click_button("Back")
        guest.enter_text("Table name, address or invite link", link)
        guest.wait_until(lambda: guest.update and guest.update.allowed)
        return guest.update.me

    guest.click_button("Done")
    other_person = rejoin_as("Cy")
    assert other_person.name == "Cy" and other_person.id != first_id
    assert rejoin_as("Beatrice").id == first_id
