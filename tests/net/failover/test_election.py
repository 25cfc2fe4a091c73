"""Which copy of a forked room continues. Play must never go backwards for a copy that was stopped."""

import pytest

from net.protocol import requests
from net.protocol.notifications import NotificationKind
from tests.net.failover.scenario import list_notifications


def get_hand_counts(*devices):
    return [device.player.update.view.hands_scored for device in devices]


@pytest.mark.parametrize("is_clock_frozen", [False, True])
@pytest.mark.parametrize("page_state", ["no phone", "closed", "open"])
def test_suspended_host_yields_to_copy_that_played_on(create_scenario, page_state, is_clock_frozen):
    phone_names = [] if page_state == "no phone" else ["Cy"]
    scenario, host, ann, *phones = create_scenario("Ann", phone_names=phone_names)
    if page_state == "closed":
        phones[0].close_page()
        scenario.advance_time(1)
    wake_at = scenario.now + 300
    host.suspend_system(300, is_clock_frozen)
    scenario.take_over(ann)
    scenario.play_hands(ann, hand_count=2)
    scenario.advance_time(wake_at - scenario.now)
    (expected_count,) = get_hand_counts(ann)
    if page_state == "open":
        phones[0].reopen_page()
    scenario.advance_time(5)
    assert scenario.list_host_names() == ["Ann"]
    assert min(get_hand_counts(host, ann)) >= expected_count >= 2


def test_election_is_won_by_more_people_even_if_paused(create_scenario):
    scenario, host, ann, _ = create_scenario("Ann", phone_names=["Cy"])
    scenario.send_request(host, requests.Pause(True))
    scenario.isolate_devices(ann)
    scenario.take_over(ann)
    scenario.play_hands(ann, hand_count=2)
    scenario.network.end_partition()
    scenario.advance_time(5)
    assert scenario.list_host_names() == ["Host"]


def test_election_ignores_page_closed_before_fork(create_scenario):
    scenario, _, ann, phone = create_scenario("Ann", phone_names=["Cy"])
    phone.close_page()
    scenario.isolate_devices(ann)
    scenario.take_over(ann)
    scenario.play_hands(ann, hand_count=2)
    scenario.network.end_partition()
    scenario.advance_time(5)
    assert scenario.list_host_names() == ["Ann"]


def test_resumed_host_joins_later_game_held_by_searching_guest(create_scenario):
    scenario, host, ann, bob = create_scenario("Ann", "Bob")
    host.program.stop_program()
    scenario.take_over(ann)
    scenario.play_hands(ann, hand_count=1)
    scenario.advance_time(0.2)
    ann.program.stop_program()
    host.user.resume_room()
    scenario.advance_time(12)
    assert scenario.list_host_names() == ["Bob"]
    assert get_hand_counts(host, bob) == [1, 1]


@pytest.mark.parametrize("entry", ["resume", "join"])
def test_resumed_host_joins_later_game_saved_on_other_pc(create_scenario, entry):
    scenario, host, ann = create_scenario("Ann")
    host.program.stop_program()
    scenario.take_over(ann)
    scenario.play_hands(ann, hand_count=2)
    ann.program.leave_room()
    host.user.resume_room()
    scenario.advance_time(30)
    if entry == "resume":
        ann.user.resume_room()
    else:
        ann.user.join_room(host)
    scenario.advance_time(10)
    assert scenario.list_host_names() == ["Ann"]
    assert get_hand_counts(host, ann) == [2, 2]
    assert list_notifications(host)[-1].kind is NotificationKind.MERGED_BY_PROGRESS


def test_resumed_host_yields_after_hand_in_play_ends_its_game(create_scenario):
    scenario, host, ann, phone = create_scenario("Ann", phone_names=["Cy"], target=1)
    host.program.stop_program()
    scenario.take_over(ann)
    scenario.play_games(ann, 2)
    scenario.isolate_devices(ann)
    host.user.resume_room()
    scenario.join_by_phone(phone.user, host)
    scenario.play_games(host, 1)
    scenario.network.end_partition()
    scenario.advance_time(5)
    assert scenario.list_host_names() == ["Ann"]
