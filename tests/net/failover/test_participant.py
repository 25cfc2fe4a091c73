"""Scripted connection-loss scenarios, on the simulator's PCs with random faults disabled."""

from dataclasses import replace

import pytest

from euchre_qt.session.memberships import load_memberships
from net.client.effects import ProbeResult
from net.failover.takeover import build_host_resume_state
from net.protocol import requests
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.people import Presence
from net.protocol.replies import ConnectionState
from tests.net.failover.scenario import get_person_id, list_chat_messages, list_notifications


def test_takeover_keeps_seats_score_and_dealer_and_redeals(create_scenario):
    scenario, host, ann, bob = create_scenario("Ann", "Bob")
    scenario.play_hands(host, hand_count=1)
    scenario.advance_time(1)
    before = bob.player.update
    host.program.stop_program()
    scenario.take_over(ann)
    after = bob.player.update
    assert (after.seat, after.view.score, after.view.board.dealer) == (
        before.seat,
        before.view.score,
        before.view.board.dealer,
    )
    assert after.view.cards != before.view.cards
    assert (after.room.host.name, after.seats[0].presence) == ("Ann", Presence.STAND_IN)
    assert Notification(NotificationKind.TAKEN_OVER_WITH_REDEAL, "Ann") in list_notifications(bob)


def test_isolated_guest_host_is_demoted_and_notified(create_scenario):
    scenario, host, ann, _ = create_scenario("Ann", "Bob")
    scenario.isolate_devices(ann)
    scenario.take_over(ann)
    scenario.play_hands(ann, hand_count=1)
    scenario.network.end_partition()
    scenario.advance_time(10)
    assert (scenario.list_host_names(), ann.player.update.seat) == (["Host"], 2)
    assert list_notifications(ann)[-1] == Notification(NotificationKind.MERGED_BY_VOTES, "Host")
    assert {entry.kind for entry in list_notifications(host)}.isdisjoint(
        (NotificationKind.MERGED_BY_VOTES, NotificationKind.MERGED_BY_PROGRESS)
    )


@pytest.mark.parametrize("leader_name", ["Host", "Ann"])
def test_election_tie_is_won_by_greater_progress(create_scenario, leader_name):
    scenario, host, ann = create_scenario("Ann")
    scenario.isolate_devices(ann)
    scenario.take_over(ann)
    scenario.play_hands(host if leader_name == "Host" else ann, hand_count=1)
    scenario.network.end_partition()
    scenario.advance_time(10)
    assert scenario.list_host_names() == [leader_name]


def test_election_keeps_both_hosts_when_each_ranks_other_higher(create_scenario):
    scenario, host, ann = create_scenario("Ann")
    scenario.isolate_devices(ann)
    scenario.take_over(ann)
    host_pairs = [(host, ann), (ann, host)]

    def build_inflated_status(pc):
        status = pc.server.build_status(scenario.now)
        return replace(status, standing=replace(status.standing, progress=(9, 0)))

    probe_results = [
        ProbeResult((other.address, 5000), other.fingerprint, build_inflated_status(other))
        for _, other in host_pairs
    ]
    for (pc, _), probe_result in zip(host_pairs, probe_results, strict=True):
        pc.program.participant.handle_probe_result(probe_result, scenario.now)
    second_statuses = [build_inflated_status(other) for _, other in host_pairs]
    for (pc, _), probe_result, status in zip(host_pairs, probe_results, second_statuses, strict=True):
        pc.program.participant.receive_reply(probe_result, status, scenario.now)
    assert scenario.list_host_names() == ["Host", "Ann"]


def test_offline_pc_reports_no_network_and_cannot_take_over(create_scenario):
    scenario, _, ann = create_scenario("Ann")
    scenario.isolate_devices(ann)
    scenario.network.offline_devices = {ann}
    scenario.advance_time(60)
    ann.program.run_step(ann.program.participant.take_over)
    assert (ann.player.connection_state, scenario.list_host_names()) == (
        ConnectionState.NO_NETWORK,
        ["Host"],
    )
    scenario.network.offline_devices = set()
    scenario.advance_time(5)
    assert ann.player.connection_state is ConnectionState.RECONNECTING


def test_move_made_while_disconnected_is_sent_on_reconnect(create_scenario):
    scenario, host, ann, *_ = create_scenario("Ann", "Bob", "Cy")
    while not (update := ann.player.update).is_allowed(requests.Act):
        mover = next(pc for pc in scenario.pcs if pc.player.update.is_allowed(requests.Act))
        scenario.play_move(mover, mover.player.update)
    scenario.isolate_devices(ann)
    scenario.advance_time(6)
    scenario.play_move(ann, update)
    scenario.send_request(
        ann, requests.Act(update.turn - 1, update.view.legal_actions[0])
    )  # a late click does not displace it
    scenario.network.end_partition()
    scenario.advance_time(2)
    assert host.server.state.tables[0].turn == update.turn + 1


def test_rejected_move_is_not_resent_on_reconnect(create_scenario):
    scenario, host, ann, *_ = create_scenario("Ann", "Bob", "Cy")
    while not (update := ann.player.update).is_allowed(requests.Act):
        mover = next(pc for pc in scenario.pcs if pc.player.update.is_allowed(requests.Act))
        scenario.play_move(mover, mover.player.update)
    scenario.send_request(host, requests.Pause(True))
    scenario.play_move(ann, update)
    scenario.send_request(host, requests.Pause(False))
    scenario.isolate_devices(ann)
    scenario.advance_time(6)
    scenario.network.end_partition()
    scenario.advance_time(2)
    assert (ann.player.update.me.is_connected, host.server.state.tables[0].turn) == (True, update.turn)


def test_chat_is_backfilled_once_after_takeover(create_scenario):
    scenario, host, ann, bob = create_scenario("Ann", "Bob")
    scenario.send_request(host, requests.Say("one"))
    scenario.isolate_devices(bob)
    scenario.advance_time(5)
    scenario.send_request(host, requests.Say("two"))
    host.program.stop_program()
    scenario.take_over(ann)
    scenario.network.end_partition()
    scenario.advance_time(5)
    assert list_chat_messages(bob) == list_chat_messages(ann) == ["one", "two"]


def test_pass_table_does_not_repeat_chat(create_scenario):
    scenario, host, ann = create_scenario("Ann")
    scenario.send_request(host, requests.Say("one"))
    scenario.send_request(host, requests.GiveUp())
    scenario.send_request(host, requests.PassTable(get_person_id(ann)))
    scenario.advance_time(3)
    assert (scenario.list_host_names(), list_chat_messages(host), list_chat_messages(ann)) == (
        ["Ann"],
        ["one"],
        ["one"],
    )


def test_chat_is_backfilled_after_takeover_by_guest_without_history(create_scenario):
    scenario, host = create_scenario()
    scenario.send_request(host, requests.Say("before they came"))
    ann = scenario.add_guest("Ann")
    bob = scenario.add_guest("Bob")
    host.program.stop_program()
    scenario.isolate_devices(bob)
    scenario.take_over(ann)
    scenario.send_request(ann, requests.Say("where is Bob?"))
    scenario.network.end_partition()
    scenario.advance_time(5)
    assert list_chat_messages(bob) == ["where is Bob?"]


def test_spectator_reconnects_as_spectator(create_scenario):
    scenario, _ = create_scenario()
    ann = scenario.add_guest("Ann", is_spectator=True)
    scenario.isolate_devices(ann)
    scenario.advance_time(40)
    scenario.network.end_partition()
    scenario.advance_time(3)
    update = ann.player.update
    assert (update.me.presence, update.table.find_next_seat(get_person_id(ann))) == (Presence.HERE, None)


def test_pc_without_certificate_cannot_take_over(create_scenario):
    scenario, host, ann = create_scenario("Ann")
    host.program.stop_program()
    ann.program.stop_program()
    ann.fingerprint = None
    ann.user.rejoin_room()
    scenario.advance_time(15)
    ann.program.run_step(ann.program.participant.take_over)
    assert (ann.player.connection_state, scenario.list_host_names()) == (
        ConnectionState.RECONNECTING,
        [],
    )


def test_pass_table_waits_for_end_of_hand_without_redeal(create_scenario):
    scenario, host, ann, bob = create_scenario("Ann", "Bob")
    server = host.server
    scenario.send_request(host, requests.PassTable(get_person_id(ann)))
    assert scenario.list_host_names() == ["Host"]
    scenario.play_until(host, lambda update: update.record.deals)
    scenario.advance_time(2)
    assert scenario.list_host_names() == ["Ann"]
    assert len(server.state.tables[0].record.deals) == 1
    assert ann.server.state.tables[0].record.deals[0] == server.state.tables[0].record.deals[0]
    assert {member.presence for member in ann.server.state.room.members} == {Presence.HERE}
    assert all(
        Notification(NotificationKind.PASSED_ON, "Ann", "Host") in list_notifications(pc)
        for pc in (host, ann, bob)
    )
    assert NotificationKind.RETURNED not in [entry.kind for entry in list_notifications(ann)]
    scenario.isolate_devices(bob)
    scenario.advance_time(10)
    scenario.network.end_partition()
    scenario.advance_time(3)
    assert Notification(NotificationKind.RETURNED, "Bob") in list_notifications(ann)


def test_shared_screen_closes_on_demotion_without_leaking_cards(create_scenario):
    scenario, host, ann, _ = create_scenario("Ann", "Bob")
    scenario.send_request(host, requests.UseAsScreen(True))
    scenario.isolate_devices(host)
    scenario.take_over(ann)
    reports = host.player.reports = []
    scenario.network.end_partition()
    scenario.advance_time(10)
    assert (scenario.list_host_names(), reports[-1].cause) == (["Ann"], "closed")
    assert not any(getattr(report, "own_view", None) for report in reports)
    assert load_memberships(host.data_directory)[0].resume_state.host.key == ann.player.update.me.signing_key


def test_resume_state_trusts_only_members_with_matching_certificate(create_scenario):
    scenario, host, ann, bob = create_scenario("Ann", "Bob")
    scenario.isolate_devices(ann)
    scenario.take_over(ann)
    status = ann.server.build_status(scenario.now)
    resume_state = load_memberships(bob.data_directory)[0].resume_state
    assert resume_state.is_trusted_host(ann.fingerprint, status)
    assert not resume_state.is_trusted_host(bob.fingerprint, status)
    scenario.send_request(host, requests.Remove(get_person_id(ann)))
    assert not load_memberships(bob.data_directory)[0].resume_state.is_trusted_host(ann.fingerprint, status)
    assert not build_host_resume_state(host.server).is_trusted_host(ann.fingerprint, status)
