"""A person is not a device: claims, name conflicts and revocation."""

from dataclasses import replace

import pytest

from net.protocol import requests as ask
from net.protocol.keys import sign_binding
from net.protocol.notifications import NotificationKind, RejectionReason
from net.protocol.people import Binding, DeviceKind, Person
from net.protocol.replies import Cause, Ended, NameConflict
from net.server.peers import LOCAL
from net.server.record_book import KnownPerson
from tests.net.support import TableHarness, make_key, make_token

ANN = Person("a" * 64, "Ann", portrait=3)


def create_harness(*known_people):
    harness = TableHarness(known_people=[KnownPerson(person) for person in known_people])
    harness.send_request(LOCAL, ask.InvitePhones(True))
    return harness


def approve_join_request(harness):
    (join_request,) = harness.get_last_reply(LOCAL).join_requests
    harness.send_request(LOCAL, ask.Admit(join_request.id))


def list_names(harness):
    return [member.name for member in harness.room.members]


def test_claim_of_absent_person_needs_no_approval():
    harness = create_harness(ANN)
    member = harness.get_last_reply(harness.join_by_phone("", browser="tablet", person_id=ANN.id)).me
    assert Person(member.id, member.name, member.portrait) == ANN


def test_claim_needs_phone_pass_even_from_bound_browser():
    harness = create_harness(ANN)
    harness.join_by_phone("Bob", browser="tablet")
    peer = harness.join_by_phone("", browser="tablet", person_id=ANN.id, phone_pass=None)
    assert (harness.get_end_cause(peer), list_names(harness)) == (Cause.REFUSED, ["Host", "Bob"])


def test_claim_of_unseated_host_needs_approval():
    harness = create_harness()
    harness.send_request(LOCAL, ask.Watch(True))
    harness.send_request(LOCAL, ask.UseAsScreen(True))
    assert (
        harness.get_last_reply(harness.join_by_phone("", browser="any", person_id=make_key("Host"))) is None
    )


def test_approved_claim_of_host_turns_their_window_into_screen():
    harness = create_harness().start_game()
    view = harness.get_last_reply(LOCAL).view
    phone = harness.join_by_phone("", browser="own", person_id=make_key("Host"))
    approve_join_request(harness)
    assert (harness.get_last_reply(phone).view, harness.get_last_reply(LOCAL).own_view) == (view, None)


def test_shared_tablet_holds_one_person_at_a_time():
    harness = create_harness()
    ann = harness.get_last_reply(harness.join_by_phone("Ann", browser="tablet")).me
    bob = harness.get_last_reply(harness.join_by_phone("Bob", browser="tablet")).me
    assert ann.id != bob.id
    assert (harness.room.get_member(ann.id).device_key, bob.device_key) == (None, make_key("tablet"))


@pytest.mark.parametrize("is_by_phone", [False, True])
@pytest.mark.parametrize(("is_same_person", "expected_name"), [(True, "Ann"), (False, "ann\u200b 2")])
def test_taken_name_asks_whether_person_is_same(is_by_phone, is_same_person, expected_name):
    harness = create_harness(ANN)
    peer = (harness.join_by_phone if is_by_phone else harness.join_guest)("ann\u200b")
    assert (harness.get_last_reply(peer, NameConflict), harness.get_last_reply(peer)) == (
        NameConflict(ANN),
        None,
    )
    harness.advance_time(30)
    harness.send_request(peer, ask.ResolveName(is_same_person))
    member = harness.get_last_reply(peer).me
    assert (member.id == ANN.id, member.name) == (is_same_person, expected_name)


def test_repeated_request_for_new_person_adds_one_member():
    harness = create_harness(ANN)
    for _ in range(2):
        harness.join_by_phone("Ann", is_new_person=True)
    assert list_names(harness) == ["Host", "Ann 2"]


def test_merged_person_is_not_offered():
    harness = TableHarness(known_people=[KnownPerson(Person("b" * 64, "Annie"), True), KnownPerson(ANN)])
    assert [person.name for person in harness.server.registry.list_claimable()] == ["Host", "Ann"]


def test_rename_does_not_take_name_of_absent_person():
    harness = create_harness(ANN)
    harness.send_request(LOCAL, ask.Rename("ANN"))
    assert list_names(harness) == ["ANN 2"]


def test_blank_name_is_refused():
    harness = create_harness()
    peers = (harness.join_by_phone("\u3164"), harness.join_guest("\u2800"))
    assert {harness.get_last_reply(peer, Ended).detail.kind for peer in peers} == {
        NotificationKind.NAME_BLANK
    }
    harness.send_request(LOCAL, ask.Rename("\u200b"))
    assert (harness.list_rejections(LOCAL), list_names(harness)) == ([RejectionReason.NAME_BLANK], ["Host"])


def test_revoked_pc_cannot_reconnect_but_can_ask_again():
    harness = create_harness()
    serial = harness.get_last_reply(harness.join_guest("Ann")).me.binding_serial
    harness.start_game()
    phone = harness.join_by_phone("", browser="own", person_id=make_key("Ann"))
    approve_join_request(harness)
    automatic = harness.join_guest("Ann", None, binding_serial=serial)
    assert (harness.get_end_cause(automatic), harness.get_last_reply(LOCAL).join_requests) == (
        Cause.REPLACED,
        (),
    )
    deliberate = harness.join_guest("Ann", None)
    assert (harness.get_last_reply(deliberate), harness.get_end_cause(phone)) == (None, None)
    approve_join_request(harness)
    assert (harness.get_last_reply(deliberate).seat, harness.get_end_cause(phone)) == (2, Cause.REPLACED)


def test_previous_key_moves_binding_without_approval():
    harness = create_harness()
    first_tab = harness.join_by_phone("Ann", browser="first")
    second_tab = harness.join_by_phone("", browser="second", previous_key=make_key("first"), phone_pass=None)
    assert (harness.get_end_cause(first_tab), harness.get_last_reply(second_tab).seat) == (Cause.REPLACED, 2)
    assert harness.room.find_device_owner(make_key("first")) is None


@pytest.mark.parametrize(("signer", "is_revoked"), [("Bob", True), ("Eve", False)])
def test_binding_from_other_copy_revokes_and_never_grants(signer, is_revoked):
    harness = create_harness()
    ann = harness.join_by_phone("Ann")
    bob = harness.join_guest("Bob")
    member = harness.get_last_reply(ann).me
    binding = Binding(member.id, make_key("Bob's browser"), member.binding_serial + 1)
    harness.send_request(bob, ask.AddBinding(sign_binding(make_token(signer), harness.room.id, binding)))
    assert harness.room.get_member(member.id).device_key == (None if is_revoked else member.device_key)
    assert (harness.get_end_cause(ann) is Cause.REPLACED) == is_revoked


def test_binding_with_serial_at_its_bound_is_ignored():
    harness = create_harness()
    member = harness.get_last_reply(harness.join_by_phone("Ann")).me
    binding = sign_binding(make_token("Bob"), harness.room.id, Binding(member.id, None, 2**48 - 1))
    harness.send_request(harness.join_guest("Bob"), ask.AddBinding(binding))
    assert harness.room.get_member(member.id).binding == member.binding


def test_altered_binding_is_ignored():
    harness = create_harness()
    ann = harness.join_by_phone("Ann")
    binding = harness.get_last_reply(ann).me.binding
    harness.send_request(
        harness.join_guest("Bob"), ask.AddBinding(replace(binding, device_key=None, serial=9))
    )
    assert harness.get_end_cause(ann) is None


def test_removal_refuses_peers_that_entered_with_old_pass():
    harness = create_harness(ANN)
    harness.join_by_phone("Eve")
    undecided = harness.join_by_phone("Ann", browser="Eve's tablet")
    harness.send_request(LOCAL, ask.Remove(harness.get_member_id("Eve")))
    harness.send_request(undecided, ask.ResolveName(True))
    assert list_names(harness) == ["Host"]


def test_previous_key_needs_no_approval_when_device_key_has_other_owner():
    harness = create_harness()
    ann_id = harness.get_last_reply(harness.join_by_phone("Ann", browser="first")).member_id
    harness.join_by_phone("Bob", browser="second")
    peer = harness.join_by_phone("", browser="second", person_id=ann_id, previous_key=make_key("first"))
    assert harness.get_last_reply(peer).member_id == ann_id


def test_approved_screen_does_not_become_person_bound_to_its_key():
    harness = create_harness()
    screen = harness.join_by_phone("TV", browser="tablet", device=DeviceKind.SCREEN, phone_pass=None)
    ann_id = harness.get_last_reply(harness.join_by_phone("Ann", browser="tablet")).member_id
    approve_join_request(harness)
    assert harness.get_last_reply(screen).member_id != ann_id
    assert harness.room.get_member(ann_id).is_person


def test_removed_person_cannot_return_from_earlier_pc():
    harness = create_harness()
    first = harness.get_last_reply(harness.join_guest("Ann", person_id=ANN.id))
    harness.join_guest("Ann's laptop", person_id=ANN.id)
    approve_join_request(harness)
    harness.send_request(LOCAL, ask.Remove(ANN.id))
    peer = harness.join_guest(
        "Ann", None, person_id=ANN.id, vouchers=first.vouchers, binding_serial=first.me.binding_serial
    )
    assert (harness.get_end_cause(peer), list_names(harness)) == (Cause.REMOVED, ["Host"])
    harness.join_guest("Ann", harness.server.state.link_pass, person_id=ANN.id)
    assert harness.get_last_reply(harness.join_guest("Ann", None, person_id=ANN.id)).me.name == "Ann"


def test_pc_that_shares_hosts_person_is_same_guest_in_each_room():
    first = create_harness()
    guest = first.get_last_reply(first.join_guest("Desktop", person_id=make_key("Host"))).me
    second = TableHarness(seed=1, known_people=[KnownPerson(Person(guest.id, guest.name))])
    second.join_guest("Desktop", person_id=make_key("Host"))
    assert [(member.id, member.name) for member in second.room.members[1:]] == [(guest.id, "Desktop")]
