"""Server-side handling of phones and screens."""

from copy import copy

from engine.view import PublicView
from net.protocol import limits
from net.protocol import requests as ask
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.people import DeviceKind, Presence
from net.protocol.replies import Cause
from net.server.peers import LOCAL
from tests.net.support import TableHarness, make_key


def create_phone_harness():
    harness = TableHarness()
    harness.send_request(LOCAL, ask.InvitePhones(True))
    return harness


def admit_join_request(harness):
    (join_request,) = harness.get_last_reply(LOCAL).join_requests
    harness.send_request(LOCAL, ask.Admit(join_request.id))
    return join_request


def test_phone_needs_current_pass_which_removal_renews():
    harness = create_phone_harness()
    old_pass = harness.get_last_reply(LOCAL).join_info.phone_pass
    ann = harness.join_by_phone("Ann")
    bob = harness.join_by_phone("Bob")
    assert (harness.get_last_reply(ann).seat, harness.get_last_reply(ann).join_info) == (2, None)
    harness.send_request(LOCAL, ask.Remove(harness.get_member_id("Ann")))
    harness.disconnect_peer(bob)
    causes = [
        harness.get_end_cause(harness.join_by_phone(name, phone_pass=old_pass))
        for name in ("Ann", "Cy", "Bob")
    ]
    assert causes == [Cause.REMOVED, Cause.REFUSED, None]


def test_disabling_phones_disconnects_and_rejects_them():
    harness = create_phone_harness()
    ann = harness.join_by_phone("Ann")
    pc = harness.join_guest("Bob")
    harness.send_request(LOCAL, ask.InvitePhones(False))
    assert [harness.get_end_cause(peer) for peer in (ann, harness.join_by_phone("Ann"), pc)] == [
        "closed",
        "closed",
        None,
    ]


def test_sleeping_phone_counts_only_at_original_host():
    harness = create_phone_harness()
    harness.disconnect_peer(harness.join_by_phone("Ann"))
    replica = TableHarness(copy(harness.server.state))
    assert [len(harness.server.build_status(0.0).standing.voters) for harness in (harness, replica)] == [
        2,
        1,
    ]


def test_sleeping_phone_is_away_only_on_its_turn_until_stand_in():
    harness = create_phone_harness()
    ann = harness.join_by_phone("Ann")
    harness.disconnect_peer(ann)
    harness.advance_time(300, step=1)
    assert (harness.list_notifications(LOCAL), harness.seats[2].presence) == (
        [Notification(NotificationKind.JOINED, "Ann")],
        Presence.HERE,
    )
    harness.start_game()
    harness.play_until(lambda: harness.get_last_reply(LOCAL).view.board.to_act == 2)
    turn = harness.get_last_reply(LOCAL).turn
    harness.advance_time(limits.PHONE_STAND_IN_SECONDS - 1)
    assert (harness.seats[2].presence, harness.get_last_reply(LOCAL).turn) == (Presence.AWAY, turn)
    harness.advance_time(2)
    assert (harness.seats[2].presence, harness.get_last_reply(LOCAL).turn > turn) == (
        Presence.STAND_IN,
        True,
    )
    assert harness.get_last_reply(harness.join_by_phone("Ann")).me.presence is Presence.HERE


def test_phone_reconnect_posts_no_notice():
    harness = create_phone_harness()
    ann = harness.join_by_phone("Ann")
    harness.start_game()
    harness.play_until_turn(ann)
    harness.disconnect_peer(ann)
    harness.join_by_phone("Ann")
    assert Notification(NotificationKind.RETURNED, "Ann") not in harness.list_notifications(LOCAL)


def test_claim_of_unknown_member_is_refused_without_join_request():
    harness = create_phone_harness()
    eve = harness.join_by_phone("Eve", person_id=make_key("Nobody"))
    assert (harness.get_end_cause(eve), harness.get_last_reply(LOCAL).join_requests) == (Cause.REFUSED, ())


def test_phone_reclaims_seat_after_host_approval():
    harness = create_phone_harness()
    ann = harness.join_by_phone("Ann")
    harness.start_game()
    before = harness.play_until_turn(ann)
    harness.disconnect_peer(ann)
    new_peer = harness.join_by_phone("Ann again", person_id=before.member_id)
    assert harness.get_last_reply(new_peer) is None
    assert admit_join_request(harness).person_id == before.member_id
    assert harness.get_last_reply(new_peer).view == before.view
    harness.disconnect_peer(new_peer)
    assert (
        harness.get_last_reply(
            harness.join_by_phone("", browser="Ann again's phone", phone_pass=None)
        ).member_id
        == before.member_id
    )


def test_claim_revokes_first_phone():
    harness = create_phone_harness()
    harness.disconnect_peer(harness.join_by_phone("Ann", browser="borrowed"))
    harness.start_game()
    own = harness.join_by_phone("Ann", browser="own", person_id=harness.get_member_id("Ann"))
    admit_join_request(harness)
    assert harness.room.find_device_owner(make_key("borrowed")) is None
    borrowed = harness.join_by_phone("Bob", browser="borrowed")
    assert (harness.get_last_reply(borrowed).me.name, harness.get_last_reply(borrowed).own_view) == (
        "Bob",
        None,
    )
    assert harness.get_end_cause(own) is None


def test_claim_of_connected_member_needs_approval_and_revokes_their_pc():
    harness = create_phone_harness()
    ann = harness.join_guest("Ann")
    phone = harness.join_by_phone("", person_id=make_key("Ann"))
    assert (harness.get_last_reply(phone), harness.get_end_cause(ann)) == (None, None)
    admit_join_request(harness)
    assert (harness.get_last_reply(phone).me.name, harness.get_end_cause(ann)) == ("Ann", Cause.REPLACED)


def test_screen_gets_public_view_after_admission():
    harness = create_phone_harness()
    tv = harness.join_by_phone("TV", device=DeviceKind.SCREEN, phone_pass=None)
    harness.start_game()
    assert harness.get_last_reply(tv) is None
    admit_join_request(harness)
    update = harness.get_last_reply(tv)
    assert (type(update.view), update.is_screen, set(update.allowed)) == (
        PublicView,
        True,
        {"SetPace", "Leave"},
    )


def test_screen_with_new_key_replaces_disconnected_screen():
    harness = create_phone_harness()
    first, second = (
        harness.join_by_phone("TV", device=DeviceKind.SCREEN, browser=browser)
        for browser in ("den", "kitchen")
    )
    harness.disconnect_peer(first)
    new_peer = harness.join_by_phone("TV", device=DeviceKind.SCREEN, browser="den, at a new address")
    assert [harness.get_last_reply(tv).me.name for tv in (new_peer, second)] == ["TV", "TV 2"]
    assert [member.name for member in harness.room.members] == ["Host", "TV 2", "TV"]


def test_host_plays_from_phone_while_pc_is_screen():
    harness = create_phone_harness()
    harness.send_request(LOCAL, ask.UseAsScreen(True))
    phone = harness.join_by_phone("Host", person_id=make_key("Host"))
    admit_join_request(harness)
    harness.send_request(phone, ask.Start())
    update = harness.play_until_turn(phone)
    assert (update.is_host, update.seat, update.join_info) == (True, 0, None)
    assert (type(harness.get_last_reply(LOCAL).view), harness.get_last_reply(LOCAL).is_allowed(ask.Act)) == (
        PublicView,
        False,
    )
    harness.send_request(LOCAL, ask.UseAsScreen(False))
    assert (harness.get_end_cause(phone), harness.get_last_reply(LOCAL).view) == (Cause.REPLACED, update.view)
