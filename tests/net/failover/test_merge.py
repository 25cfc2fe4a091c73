"""What the surviving copy of a forked room receives from the other: results and revocations."""

import pytest

from euchre_qt.storage.evenings import load_evenings
from net.protocol import requests
from net.protocol.evening import build_scoresheet
from net.server.room.people import DEVICE_REVOKED
from tests.net.simulator.audit import audit_final_state
from tests.net.simulator.human import Human
from tests.net.simulator.phone import Phone


def get_game_counts(pc):
    update = pc.player.update
    return {tally.name: tally.games for tally in build_scoresheet(update.room, update.evening)}


def load_game_counts(pc):
    family_table = load_evenings(pc.data_directory).build_family_table()
    return {person.name: counts["games"] for person, counts in family_table}


def fork_room(scenario, pc, *other_devices):
    scenario.isolate_devices(pc, *other_devices)
    scenario.take_over(pc)


def merge_room(scenario):
    scenario.network.end_partition()
    scenario.advance_time(10)


def test_scoresheet_counts_only_games_played_in_own_partition(create_scenario):
    scenario, host, ann = create_scenario("Ann", target=1)
    fork_room(scenario, ann)
    scenario.play_games(host, 3)
    scenario.play_games(ann, 3)
    merge_room(scenario)
    for pc in (host, ann):
        assert get_game_counts(pc) == load_game_counts(pc) == {"Host": 3, "Ann": 3}
        audit_final_state(scenario, pc)


def test_scoresheet_counts_game_finished_twice_once(create_scenario):
    scenario, host, ann = create_scenario("Ann", target=21)
    scenario.play_until(host, lambda update: max(update.view.score) >= 16)
    scenario.advance_time(0.2)
    host.program.stop_program()
    scenario.take_over(ann)
    scenario.play_games(ann, 1)
    scenario.isolate_devices(ann)
    host.user.resume_room()
    scenario.play_games(host, 1)
    merge_room(scenario)
    assert len(host.player.update.evening.results) == 2
    for pc in (host, ann):
        assert get_game_counts(pc) == load_game_counts(pc) == {"Host": 1, "Ann": 1}
        audit_final_state(scenario, pc)


@pytest.mark.parametrize("ending_name", ["Host", "Ann"])
def test_evening_ended_during_fork_keeps_both_partitions_results(create_scenario, ending_name):
    scenario, host, ann, _ = create_scenario("Ann", "Bob", target=1)
    fork_room(scenario, ann)
    for pc in (host, ann):
        scenario.play_games(pc, 2)
        if pc.name == ending_name:
            scenario.send_request(pc, requests.EndEvening())
        scenario.play_games(pc, 1)
    merge_room(scenario)
    assert scenario.list_host_names() == ["Host"]
    for pc in (host, ann):
        assert load_game_counts(pc) == {"Host": 3, "Ann": 3, "Bob": 3}
        audit_final_state(scenario, pc)


def move_to_new_phone(scenario, human, host):
    """A phone that is made after the partition began reaches both copies."""
    phone = Phone(scenario, f"Phone {len(scenario.phones)}")
    human.move_to(phone)
    scenario.join_by_phone(human, host)
    assert phone.player.update.own_view
    return phone


def test_revocation_in_losing_copy_applies_after_merge(create_scenario):
    scenario, host, ann, _, old_phone = create_scenario("Ann", "Bob", phone_names=["Cy"])
    scenario.add_guest("Di", is_spectator=True)
    cy = old_phone.user
    old_phone.lock_screen()
    fork_room(scenario, ann)
    new_phone = move_to_new_phone(scenario, cy, ann)
    new_phone.close_page()
    merge_room(scenario)
    assert scenario.list_host_names() == ["Host"]
    old_phone.last_reports.clear()
    old_phone.reopen_page()
    scenario.advance_time(1)
    assert not any(getattr(report, "own_view", None) for report in old_phone.last_reports)
    scenario.join_by_phone(cy, host)
    assert new_phone.player.update.own_view


def test_latest_device_change_wins_when_both_copies_made_one(create_scenario):
    scenario, host, ann, _, phone = create_scenario("Ann", "Bob", phone_names=["Cy"])
    scenario.add_guest("Di", is_spectator=True)
    cy = phone.user
    fork_room(scenario, ann)
    earlier_phone = move_to_new_phone(scenario, cy, host)
    scenario.advance_time(2)
    move_to_new_phone(scenario, cy, ann).close_page()
    merge_room(scenario)
    assert scenario.list_host_names() == ["Host"]
    assert earlier_phone.last_reports[-1] == DEVICE_REVOKED


def test_host_window_becomes_screen_if_host_moved_in_losing_copy(create_scenario):
    scenario, host, ann, *_ = create_scenario("Ann", "Bob", "Cy", "Di")
    fork_room(scenario, ann)
    move_to_new_phone(scenario, host.user, ann).close_page()
    merge_room(scenario)
    assert scenario.list_host_names() == ["Host"]
    assert (host.player.update.is_screen, host.player.update.own_view) == (True, None)


def test_person_who_joined_only_losing_copy_keeps_one_line(create_scenario):
    scenario, host, ann, *_ = create_scenario("Ann", "Bob", "Cy", target=1)
    fork_room(scenario, ann)
    scenario.play_games(ann, 1)
    di = Human(scenario, "Di", Phone(scenario, "Di"))
    scenario.join_by_phone(di, ann)
    scenario.play_games(ann, 1)
    merge_room(scenario)
    scenario.join_by_phone(di, host)
    assert host.player.update.evening.tallies[di.player.update.member_id].games == 1


def test_takeover_stores_past_evening_in_which_new_host_did_not_play(create_scenario):
    scenario, host = create_scenario(target=1)
    scenario.play_games(host, 1)
    scenario.send_request(host, requests.EndEvening())
    scenario.send_request(host, requests.Start())
    ann = scenario.add_guest("Ann")
    host.program.stop_program()
    scenario.take_over(ann)
    assert load_game_counts(ann) == {"Host": 1}


@pytest.mark.parametrize("is_phone_later", [False, True])
def test_searching_pc_claims_cards_only_if_rejoin_followed_move_to_phone(create_scenario, is_phone_later):
    scenario, host, pc = create_scenario("Ann")
    ann = pc.user
    pc.program.stop_program()
    scenario.isolate_devices(pc)
    if not is_phone_later:
        move_to_new_phone(scenario, ann, host)
        ann.move_to(pc)
    scenario.advance_time(2)
    ann.rejoin_room()
    scenario.advance_time(2)
    if is_phone_later:
        move_to_new_phone(scenario, ann, host)
    merge_room(scenario)
    assert bool(host.player.update.join_requests) is not is_phone_later
    assert (pc.last_reports[-1] == DEVICE_REVOKED) is is_phone_later
