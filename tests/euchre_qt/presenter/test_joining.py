"""Joining under a name that is taken, claims on a person, and renaming."""

import pytest

from euchre_qt.presenter.text.names import BLANK_NAME
from euchre_qt.presenter.view_models.controls import ChangeSetting, Destination
from euchre_qt.session.reports import OtherProfiles
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.replies import ConnectionState
from net.protocol.requests import InvitePhones, Rename
from net.server.peers import LOCAL
from tests.euchre_qt.presenter.room_harness import RoomHarness
from tests.net.protocol.test_names import CASES
from tests.net.support import make_key

WAITING_TEXT = "Waiting for the host to say that it is you."


def join_as_namesake():
    harness = RoomHarness("Bea")
    harness.admit_guest("Laptop", hello_fields={"name": "bea"})
    assert harness["Laptop"].display.dialog.title == "Are you Bea?"
    return harness


def submit_name(harness, member_name, text):
    driver = harness[member_name]
    driver.press_controls("Edit your name or portrait", "Rename…")
    driver.call_presenter(driver.presenter.submit_text, text)
    return harness[member_name]


def test_name_conflict_admits_someone_else_under_numbered_name():
    harness = join_as_namesake()
    harness["Laptop"].press_controls("No, someone else")
    assert harness["Laptop"].display.dialog is None
    assert [member.name for member in harness.room.members] == ["Ann", "Bea", "bea 2"]


def test_name_conflict_moves_same_person_after_approval():
    harness = join_as_namesake()
    harness["Laptop"].press_controls("Yes, that’s me")
    assert harness["Laptop"].display.dialog is None
    assert harness["Laptop"].display.chat.lines[-1].text == WAITING_TEXT
    assert harness["Ann"].display.alert.text == (
        "A PC at 127.0.0.1 says that it is Bea’s. It would see their cards. "
        "Their other PC is in use, and would lose the cards."
    )
    harness["Ann"].press_controls("Let in Bea")
    assert harness["Laptop"].update.member_id == make_key("Bea")
    assert harness["Laptop"].display.alert is None
    assert "no longer has your cards" in harness["Bea"].display.dialog.text


def test_host_can_decline_claim_by_pc_in_lobby():
    harness = join_as_namesake()
    harness["Laptop"].press_controls("Yes, that’s me")
    harness["Ann"].press_controls("No")
    assert harness["Laptop"].display.dialog.text == "The host did not let you in."


def test_name_conflict_cancel_leaves():
    laptop = join_as_namesake()["Laptop"]
    laptop.press_control(laptop.display.dialog.cancel)
    assert Destination.LEAVE in laptop.outputs


def test_name_conflict_closes_when_connection_drops():
    laptop = join_as_namesake()["Laptop"]
    laptop.call_presenter(laptop.presenter.receive_report, ConnectionState.RECONNECTING)
    assert laptop.display.dialog is None


def test_returning_pc_shows_approval_wait_over_stored_room():
    bea = RoomHarness("Bea").start_game()["Bea"]
    for report in (ConnectionState.RECONNECTING, Notification(NotificationKind.AWAITING_CLAIM_APPROVAL)):
        bea.call_presenter(bea.presenter.receive_report, report)
    assert bea.display.alert.text == WAITING_TEXT
    bea.call_presenter(bea.presenter.receive_report, ConnectionState.CONNECTED)
    assert bea.display.alert is None


def test_join_request_names_sender_who_claims_another_name():
    harness = RoomHarness("Bea").start_game()
    harness.join_guest("Cy", person_id=make_key("Bea"))
    assert harness["Ann"].display.alert.text.startswith("Cy’s PC at 127.0.0.1 says that it is Bea’s.")


def test_qr_code_dialog_says_that_claim_revokes_other_device():
    harness = RoomHarness("Bea")
    harness.send_request(LOCAL, InvitePhones(True))
    harness["Ann"].press_controls("Show the phones’ code")
    harness.join_by_phone("", person_id=make_key("Bea"))
    (row,) = harness["Ann"].display.dialog.people
    assert row.name == "Bea" and row.detail.endswith("Their PC is in use, and would lose the cards.")


@pytest.mark.parametrize("name", CASES["blank"])
def test_rename_refuses_blank_name_with_message(name):
    bea = submit_name(RoomHarness("Bea"), "Bea", name)
    assert bea.display.dialog.text.endswith(BLANK_NAME)
    assert not bea.get_outputs(Rename | ChangeSetting)


def test_rename_to_taken_name_saves_name_that_room_gave():
    bea = submit_name(RoomHarness("Bea", "Cy"), "Bea", "Cy")
    assert bea.get_outputs(ChangeSetting) == [ChangeSetting("player", "Cy 2")]


def test_rename_numbered_to_name_of_other_profile_keeps_setting():
    harness = RoomHarness("Bea", "Cy")
    harness["Bea"].call_presenter(harness["Bea"].presenter.receive_report, OtherProfiles(("cy 2",)))
    bea = submit_name(harness, "Bea", "Cy")
    assert (bea.update.me.name, bea.get_outputs(ChangeSetting)) == ("Cy 2", [])


def test_rename_from_another_device_keeps_setting():
    harness = RoomHarness("Bea")
    harness.send_request(harness["Bea"].peer, Rename("Beatrice"))
    assert not harness["Bea"].get_outputs(ChangeSetting)
