from dataclasses import replace
from random import Random

import pytest

from engine.record import Participation
from net.protocol import limits
from net.protocol import requests as ask
from net.protocol.codec import encode_request
from net.protocol.invite import parse_target
from net.protocol.keys import create_vouchers, sign_as_guest
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.people import Presence
from net.protocol.pin import GuestExchange
from net.protocol.replies import Cause, ChatMessage, Ended, PinChallenge, Status
from net.server.effects import SetPcTrust
from net.server.peers import LOCAL
from tests.net.support import FINGERPRINT, LINK_PASS, PIN, TableHarness, make_hello, make_key, make_token


def create_rate_limited_harness():
    harness = TableHarness()
    for attempt in range(limits.PIN_ATTEMPT_BURST):
        assert harness.get_end_cause(harness.join_guest("Eve", f"000{attempt}")) is Cause.WRONG_PIN
    return harness


def begin_pin_exchange(harness, name, pin=PIN, fingerprint=FINGERPRINT):
    peer = harness.connect_peer()
    exchange = GuestExchange(pin, make_key(name), fingerprint, Random(1))
    harness.send_request(peer, ask.Probe())
    harness.send_request(peer, make_hello(name, pin_opening=exchange.opening))
    return peer, exchange


def list_trust_changes(harness):
    return [(effect.key, effect.is_trusted) for effect in harness.effects if isinstance(effect, SetPcTrust)]


def test_refusals_have_distinct_causes_and_notify_host():
    harness = TableHarness()
    mismatched_peer = harness.connect_peer("10.0.0.9")
    harness.send_request(mismatched_peer, ask.Probe(limits.PROTOCOL_VERSION + 1))
    harness.send_request(mismatched_peer, make_hello("Ann"))
    refused = [mismatched_peer, harness.join_guest("Ann", None), harness.join_guest("Ann", "9999")]
    assert not any(
        harness.get_end_cause(harness.join_guest(f"Guest {number}"))
        for number in range(limits.MAX_PRESENT - 1)
    )
    endings = [harness.get_last_reply(peer, Ended) for peer in (*refused, harness.join_guest("Di"))]
    assert [ended.cause for ended in endings] == ["version", "needs_pin", "wrong_pin", "full"]
    assert len({(ended.text, ended.detail) for ended in endings}) == 4
    assert [
        entry for entry in harness.list_notifications(LOCAL) if entry.kind is not NotificationKind.JOINED
    ] == [
        Notification(NotificationKind.REFUSED_VERSION, "", "10.0.0.9"),
        Notification(NotificationKind.REFUSED_WRONG_PIN, "Ann", "127.0.0.1"),
        Notification(NotificationKind.REFUSED_ROOM_FULL, "Di", "127.0.0.1"),
    ]


def test_unauthenticated_peer_receives_only_status():
    harness = TableHarness()
    unauthenticated_peer = harness.connect_peer()
    harness.send_request(unauthenticated_peer, ask.Probe())
    harness.join_guest("Ann")
    harness.start_game()
    harness.send_request(LOCAL, ask.Say("hello"))
    assert [type(reply) for reply in harness.replies[unauthenticated_peer]] == [Status]


@pytest.mark.parametrize("request_", [ask.Start(), ask.Say("hi"), make_hello("Ann"), ask.PinProof(b"")])
def test_admission_rejects_out_of_order_request(request_):
    harness = TableHarness()
    unauthenticated_peer = harness.connect_peer()
    harness.send_request(unauthenticated_peer, request_)
    assert harness.get_end_cause(unauthenticated_peer) is Cause.PROTOCOL_VIOLATION


def test_handshake_times_out_despite_pings():
    harness = TableHarness()
    unauthenticated_peer = harness.connect_peer()
    harness.advance_time(limits.HANDSHAKE_TIMEOUT_SECONDS)
    assert unauthenticated_peer not in harness.connected_peers


def test_open_table_needs_no_pin():
    harness = TableHarness()
    harness.send_request(LOCAL, ask.SetOpen(True))
    assert harness.get_last_reply(harness.join_guest("Ann", None)).seat == 2


def test_names_are_sanitized_and_unique():
    harness = TableHarness()
    for name in (" host ", "\x00", "A\nB"):
        harness.join_guest(name)
    assert {seat.name for seat in harness.seats} == {"Host", "host 2", "A B", "June"}


def test_bot_is_renamed_on_name_collision():
    harness = TableHarness()
    mabel = harness.join_guest("MABEL")
    assert [seat.name for seat in harness.seats] == ["Host", "Mabel the bot", "MABEL", "June"]
    harness.send_request(LOCAL, ask.Rename("Mabel the bot"))
    harness.send_request(mabel, ask.Rename("June"))
    assert [seat.name for seat in harness.seats] == ["Mabel the bot 2", "Mabel", "June", "June the bot"]


@pytest.mark.parametrize("field_name", ["device", "pc"])
def test_admission_rejects_signature_for_another_host(field_name):
    harness = TableHarness()
    ann = harness.join_guest("Ann")
    impostor = harness.connect_peer()
    harness.send_request(impostor, ask.Probe())
    harness.send_request(
        impostor, replace(make_hello("Ann"), **{field_name: sign_as_guest(make_token("Ann"), "e" * 64)})
    )
    assert (harness.get_end_cause(impostor), harness.get_end_cause(ann)) == (Cause.PROTOCOL_VIOLATION, None)


def test_hello_does_not_contain_pin():
    opening = GuestExchange(PIN, make_key("Ann"), FINGERPRINT, Random(1)).opening
    assert PIN.encode() not in encode_request(make_hello("Ann", pin_opening=opening))


def test_pin_exchange_fails_at_both_ends_for_another_certificate():
    harness = TableHarness()
    peer, exchange = begin_pin_exchange(harness, "Ann", fingerprint="e" * 64)
    challenge = harness.get_last_reply(peer, PinChallenge)
    assert exchange.confirm_challenge(challenge) is None
    harness.send_request(peer, ask.PinProof(challenge.confirmation))
    assert harness.get_end_cause(peer) is Cause.WRONG_PIN


@pytest.mark.parametrize(
    "opening", [b"A" + bytes(32), b"B" + b"\x05" * 32, b"A\x01" + bytes(31), b"\xff" * 33]
)
def test_admission_rejects_malformed_pin_opening(opening):
    harness = TableHarness()
    peer = harness.connect_peer()
    harness.send_request(peer, ask.Probe())
    harness.send_request(peer, make_hello("Eve", pin_opening=opening))
    assert harness.get_end_cause(peer) is Cause.PROTOCOL_VIOLATION


def test_pin_limiter_counts_abandoned_but_not_successful_exchanges():
    harness = TableHarness()
    assert not any(harness.get_end_cause(harness.join_guest(f"Guest {number}", PIN)) for number in range(7))
    for _ in range(limits.PIN_ATTEMPT_BURST):
        harness.disconnect_peer(begin_pin_exchange(harness, "Eve", "0000")[0])
    assert harness.get_last_reply(begin_pin_exchange(harness, "Eve")[0], PinChallenge) is None


def test_pin_limiter_allows_one_attempt_per_minute_across_addresses():
    harness = create_rate_limited_harness()
    attempt_count = 0
    opening = GuestExchange("0000", make_key("Eve"), FINGERPRINT, Random(1)).opening
    for second in range(600):
        peer = harness.connect_peer(f"10.0.{second // 250}.{second % 250}")
        harness.send_request(peer, ask.Probe())
        harness.send_request(peer, make_hello("Eve", pin_opening=opening))
        harness.advance_time(1, step=1)
        attempt_count += harness.get_last_reply(peer, PinChallenge) is not None
        harness.disconnect_peer(peer)
    assert attempt_count == 10
    assert 10_000 / 2 * limits.PIN_ATTEMPT_INTERVAL_SECONDS > 3 * 24 * 3600


def test_rate_limited_peer_with_correct_pin_joins_after_delay():
    harness = create_rate_limited_harness()
    ann = harness.join_guest("Ann", PIN)
    harness.advance_time(limits.PIN_ATTEMPT_INTERVAL_SECONDS - 1)
    assert harness.get_last_reply(ann) is None
    harness.advance_time(1)
    assert harness.get_last_reply(ann).seat == 2


def test_host_admits_or_refuses_rate_limited_peer():
    harness = create_rate_limited_harness()
    ann = harness.join_guest("Ann", PIN)
    bob = harness.join_guest("Bob", PIN)
    first, second = harness.get_last_reply(LOCAL).join_requests
    harness.send_request(LOCAL, ask.Admit(first.id))
    harness.send_request(LOCAL, ask.Admit(second.id, is_approved=False))
    assert (first.name, harness.get_last_reply(ann).seat, harness.get_end_cause(bob)) == (
        "Ann",
        2,
        Cause.REFUSED,
    )
    assert harness.get_last_reply(LOCAL).join_requests == ()


def test_pin_limiter_exempts_invite_link_and_members():
    harness = create_rate_limited_harness()
    harness.disconnect_peer(
        harness.join_guest("Ann", parse_target(harness.get_last_reply(LOCAL).join_info.link).invite.pass_)
    )
    assert harness.get_last_reply(harness.join_guest("Ann", None)).seat == 2


def test_join_requests_from_one_address_do_not_evict_others():
    harness = create_rate_limited_harness()
    harness.join_guest("Ann", PIN, "10.0.0.2")
    for _ in range(8):
        harness.join_guest("Eve", "0000", "10.0.0.9")
    join_requests = harness.get_last_reply(LOCAL).join_requests
    assert (len(join_requests), join_requests[0].name) == (limits.MAX_JOIN_REQUESTS, "Ann")


def test_trusted_pc_needs_no_pin_until_removed():
    first_harness = TableHarness()
    first_harness.join_guest("Ann")
    assert list_trust_changes(first_harness) == [(make_key("Ann's PC"), True)]
    second_harness = TableHarness(known_pcs=[make_key("Ann's PC")])
    assert second_harness.get_end_cause(second_harness.join_guest("Bob", None)) is Cause.NEEDS_PIN
    assert (
        second_harness.get_last_reply(second_harness.join_guest("Her brother", None, pc="Ann's PC")).seat == 2
    )
    second_harness.send_request(LOCAL, ask.Remove(make_key("Her brother")))
    assert list_trust_changes(second_harness) == [(make_key("Ann's PC"), False)]
    assert second_harness.get_end_cause(second_harness.join_guest("Ann", None)) is Cause.NEEDS_PIN


@pytest.mark.parametrize("secret", [None, PIN, LINK_PASS])
def test_member_removed_while_away_is_notified_with_any_secret(secret):
    harness = TableHarness()
    harness.disconnect_peer(harness.join_guest("Ann"))
    harness.send_request(LOCAL, ask.Remove(make_key("Ann")))
    assert harness.get_end_cause(harness.join_guest("Ann", secret)) is Cause.REMOVED
    assert harness.get_last_reply(harness.join_guest("Ann", harness.server.state.pin)).seat == 2


def test_removal_renews_pin_and_link_and_closes_open_table():
    harness = TableHarness()
    harness.send_request(LOCAL, ask.SetOpen(True))
    ann = harness.join_guest("Ann", None)
    harness.send_request(LOCAL, ask.Remove(make_key("Ann")))
    assert harness.get_end_cause(ann) is Cause.REMOVED
    causes = [harness.get_end_cause(harness.join_guest("Eve", secret)) for secret in (None, PIN, LINK_PASS)]
    assert causes == [Cause.NEEDS_PIN, Cause.WRONG_PIN, Cause.NEEDS_PIN]


def test_voucher_replaces_pin_unless_signer_was_removed():
    harness = TableHarness()
    harness.join_guest("Ann")

    def join_with_voucher(name, signer, table_id=harness.room.id, for_name=None):
        vouchers = create_vouchers(make_token(signer), (), table_id, make_key(for_name or name))
        return harness.get_end_cause(harness.join_guest(name, None, vouchers=vouchers))

    assert join_with_voucher("Bob", "Ann") is None
    assert {
        join_with_voucher("Eve", "Eve"),
        join_with_voucher("Eve", "Ann", "1" * 16),
        join_with_voucher("Eve", "Ann", for_name="Bob"),
    } == {"needs_pin"}
    harness.send_request(LOCAL, ask.Remove(make_key("Ann")))
    assert join_with_voucher("Cy", "Ann") is Cause.NEEDS_PIN


def test_late_joiner_watches_until_next_deal():
    harness = TableHarness()
    harness.start_game()
    late_peer = harness.join_guest("Ann")
    spectator_update = harness.get_last_reply(late_peer)
    assert (spectator_update.seat, spectator_update.own_view, spectator_update.view.board) == (
        None,
        None,
        harness.get_last_reply(LOCAL).view.board,
    )
    harness.play_until(lambda: harness.get_last_reply(late_peer).own_view)
    first_seated_update = next(update for update in harness.list_updates(late_peer) if update.own_view)
    assert (
        first_seated_update.view.hands_scored,
        first_seated_update.view.board.passes,
        first_seated_update.seats[2].name,
    ) == (1, 0, "Ann")
    assert first_seated_update.record.participations == (Participation(make_key("Host"), "Host", 0, (0,)),)


def test_held_seat_is_reserved_until_game_ends():
    harness = TableHarness()
    ann, *_ = [harness.join_guest(name) for name in ("Ann", "Bob", "Cy")]
    harness.start_game()
    harness.send_request(ann, ask.Leave())
    assert harness.seats[2].presence is Presence.STAND_IN
    di = harness.join_guest("Di")
    harness.finish_game()
    assert {update.seat for update in harness.list_updates(di)} == {None}
    assert (harness.seats[2].name, harness.next_seats[2].name) == ("Ann", "Di")


@pytest.mark.parametrize("sends_leave", [False, True])
def test_freed_lobby_seat_is_restored_without_pin(sends_leave):
    harness = TableHarness()
    ann = harness.join_guest("Ann")
    harness.send_request(ann, ask.TakeSeat(3))
    harness.leave_or_disconnect(ann, sends_leave)
    harness.advance_time(limits.STAND_IN_SECONDS)
    assert harness.seats[3].bot
    assert harness.get_last_reply(harness.join_guest("Ann", None, pc="another")).seat == 3


def test_departed_members_are_evicted_at_member_limit():
    harness = TableHarness()
    for number in range(limits.MAX_MEMBERS + 5):
        harness.send_request(harness.join_guest(f"Guest {number}"), ask.Leave())
    assert len(harness.room.members) == limits.MAX_MEMBERS
    assert harness.get_last_reply(harness.join_guest("Ann")).seat == 2


def test_chat_backfill_omits_messages_before_first_join():
    harness = TableHarness()
    harness.send_request(LOCAL, ask.Say("before"))
    harness.disconnect_peer(harness.join_guest("Ann"))
    harness.send_request(LOCAL, ask.Say("meanwhile"))
    resumed = TableHarness(harness.saves[-1].state)
    assert [
        reply.text for reply in resumed.replies[resumed.join_guest("Ann")] if isinstance(reply, ChatMessage)
    ] == ["meanwhile"]
