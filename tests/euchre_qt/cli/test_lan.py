"""End-to-end tests with real processes, each in its own network namespace."""

import shlex
import time

import pytest

from net.client.reconnect import HOST_GONE_SECONDS
from tests.seeding import build_program_command
from tools.lan import VirtualLan, get_unavailable_reason


class LanHarness:
    def __init__(self, lan, directory):
        self.lan = lan
        self._directory = directory

    def run_command(self, pc, arguments):
        options = ["--json", "--data-dir", str(self._directory / str(pc))]
        return self.lan.start_program(pc, [*build_program_command(), *shlex.split(arguments), *options])

    def start_host(self, arguments="", guest_count=1):
        options = (
            f"--name 'St. Ives 🃏' --pin 1234 --wait-for {guest_count} --games 1 --pace instant {arguments}"
        )
        host = self.run_command(1, f"host --headless {options}")
        host.expect_event("listening")
        return host

    def get_history(self, pc):
        return [
            (game["score"], game["finished"]) for game in self.run_command(pc, "history").wait_for_exit()[0]
        ]

    def start_guest(self, pc, target="'st. ives 🃏' --pin 1234", pace="instant"):
        return self.run_command(
            pc, f"join {target} --headless --autoplay normal --games 1 --pace {pace} --player P{pc}"
        )

    def list_tables(self, pc):
        return self.run_command(pc, "tables").wait_for_exit()[0]


@pytest.fixture
def harness(tmp_path):
    if reason := get_unavailable_reason():
        pytest.skip(reason)
    with VirtualLan() as lan:
        lan.add_pc(1)
        lan.add_pc(2)
        yield LanHarness(lan, tmp_path)


def wait_for_agreed_score(*programs):
    scores = [
        [event["score"] for event in program.wait_for_exit() if event["event"] == "game_over"]
        for program in programs
    ]
    assert all(score == scores[0] for score in scores)
    return scores[0][0]


def test_four_pcs_discover_table_by_mdns_and_agree_on_score(harness):
    harness.lan.add_pc(3)
    harness.lan.add_pc(4)
    host = harness.start_host(guest_count=3)
    (table,) = harness.list_tables(2)
    assert (table["name"], table["addresses"], table["open_seats"]) == ("St. Ives 🃏", ["10.77.0.1"], 4)
    guests = [harness.start_guest(pc) for pc in (2, 3, 4)]
    assert sorted(guest.expect_event("seated")["seat"] for guest in guests) == [1, 2, 3]
    assert max(wait_for_agreed_score(host, *guests)) >= 10


def test_guest_follows_host_resumed_at_new_endpoint(harness):
    host = harness.start_host("--rule deals=3")
    guest = harness.start_guest(2, pace="fast")
    first_hand = guest.expect_event("hand")
    host.kill()
    assert harness.list_tables(2) == []
    harness.lan.run_ip(1, "address flush dev eth0")
    harness.lan.run_ip(1, "address add 10.77.0.9/24 dev eth0")
    host = harness.run_command(1, "host --headless --resume --port 5555 --games 1 --pace instant")
    assert host.expect_event("listening") == {"event": "listening", "port": 5555, "pin": "1234"}
    wait_for_agreed_score(host, guest)
    hands = [event for event in guest.events if event["event"] == "hand"]
    assert [hand["number"] for hand in hands[:3]] == [1, 2, 3]
    assert hands[0] == first_hand


def test_killed_guest_rejoins_seat_without_pin(harness):
    host = harness.start_host("--rule deals=3")
    guest = harness.start_guest(2, pace="fast")
    seat = guest.expect_event("seated")
    guest.expect_event("hand")
    guest.kill()
    guest = harness.start_guest(2, target="")
    assert guest.expect_event("seated") == seat
    wait_for_agreed_score(host, guest)


def test_guest_detects_lost_link_and_reconnects(harness):
    host = harness.start_host("--rule deals=2")
    guest = harness.start_guest(2, pace="fast")
    seat = guest.expect_event("seated")
    harness.lan.disconnect_pc(2)
    guest.expect_event("reconnecting")
    harness.lan.reconnect_pc(2)
    assert guest.expect_event("seated") == seat
    wait_for_agreed_score(host, guest)


def test_partitioned_guest_takeover_loses_no_game(harness):
    harness.lan.add_pc(3)
    harness.lan.add_pc(4)
    host = harness.run_command(1, "host --headless --open --wait-for 3 --pace instant --rule deals=3")
    host.expect_event("listening")
    partitioned_guest = harness.run_command(
        2, "join 10.77.0.1 --headless --autoplay normal --pace instant --take-over --player P2"
    )
    others = [
        harness.run_command(pc, "join 10.77.0.1 --headless --autoplay normal --pace fast") for pc in (3, 4)
    ]
    partitioned_guest.expect_event("hand")
    harness.lan.disconnect_pc(2)
    partitioned_guest.expect_event("listening")
    partition_score = partitioned_guest.expect_event("game_over")["score"]
    majority_score = others[0].expect_event("game_over")["score"]
    harness.lan.reconnect_pc(2)
    partitioned_guest.expect_event("reconnecting")
    partitioned_guest.expect_event("hand")
    assert [event["event"] for event in host.events + others[0].events].count("reconnecting") == 0
    assert [table["addresses"] for table in harness.list_tables(4)] == [["10.77.0.1"]]
    for program in (host, partitioned_guest, *others):
        program.kill()
    assert [harness.get_history(pc)[0] for pc in (1, 3, 4, 2)] == [(majority_score, True)] * 3 + [
        (partition_score, True)
    ]


def test_offline_guest_reports_no_network_and_does_not_take_over(harness):
    host = harness.start_host("--rule deals=2")
    guest = harness.start_guest(2, "10.77.0.1 --pin 1234 --take-over", pace="fast")
    guest.expect_event("seated")
    harness.lan.run_ip("switch", "link set port2 down")
    guest.expect_event("no_network")
    time.sleep(HOST_GONE_SECONDS + 1)
    harness.lan.reconnect_pc(2)
    wait_for_agreed_score(host, guest)
    assert "listening" not in [event["event"] for event in guest.events]


def test_long_running_browser_lists_table_once_reachable(harness):
    harness.lan.disconnect_pc(2)
    harness.start_host()
    watcher = harness.run_command(2, "tables --watch")
    assert watcher.expect_event("tables")["tables"] == []
    time.sleep(17)  # past the last query that one mDNS browser sends
    harness.lan.reconnect_pc(2)
    assert [table["name"] for table in watcher.expect_event("tables")["tables"]] == ["St. Ives 🃏"]


def test_rotation_pairs_five_players_while_watcher_follows(harness):
    host = harness.start_host("--rule target=1 --turns rotate --games 5", guest_count=5)
    watcher = harness.run_command(2, "join 10.77.0.1 --pin 1234 --headless --watch --player W")
    options = "10.77.0.1 --pin 1234 --headless --autoplay normal --pace instant --games 5"
    guests = [harness.run_command(2, f"join {options} --player {name}") for name in "ABCDE"]
    people = [entry for entry in host.wait_for_exit() if entry["event"] == "scoresheet"][-1]["people"]
    assert {entry["name"]: "".join(sorted(entry["partners"])) for entry in people} == {
        name: "ABCDE".replace(name, "") for name in "ABCDE"
    }
    assert all(guest.wait_for_exit() for guest in guests)
    assert {entry["event"] for entry in watcher.wait_for_exit()} == {"hand", "game_over"}


def test_join_by_link_and_address_works_without_multicast(harness):
    harness.lan.add_pc(3)
    for pc in (1, 2, 3):
        harness.lan.block_multicast(pc)
    host = harness.start_host(guest_count=2)
    link = host.expect_event("invite")["link"]
    assert harness.list_tables(2) == []
    wait_for_agreed_score(
        host, harness.start_guest(2, shlex.quote(link)), harness.start_guest(3, "10.77.0.1 --pin 1234")
    )


def test_join_succeeds_when_first_address_is_unreachable(harness):
    harness.lan.run_ip(1, "link add eth1 up type veth peer name far-end")
    harness.lan.run_ip(1, "link set far-end up")
    harness.lan.run_ip(1, "address add 192.168.99.1/24 dev eth1")
    harness.lan.run_ip(2, "route add 192.168.99.0/24 via 10.77.0.200")  # nobody is there, so packets vanish
    host = harness.start_host()
    assert host.expect_event("invite")["link"].startswith("euchre://192.168.99.1:")
    wait_for_agreed_score(host, harness.start_guest(2))


def test_invite_omits_unusable_addresses_and_starts_with_default_route(harness):
    harness.lan.run_ip(1, "route add default via 10.77.0.254")
    for number, (name, peer_state) in enumerate([("eth1", "down"), ("virbr0", "up"), ("eth2", "up")]):
        harness.lan.run_ip(1, f"link add {name} up type veth peer name far{number}")
        harness.lan.run_ip(1, f"link set far{number} {peer_state}")
        harness.lan.run_ip(1, f"address add 192.168.{number}.1/24 dev {name}")
    link = harness.start_host().expect_event("invite")["link"]
    assert link.startswith("euchre://10.77.0.1:")
    assert [f"192.168.{number}.1" in link for number in range(3)] == [False, False, True]


def test_game_finishes_with_200_ms_latency(harness):
    harness.lan.add_pc(3, delay_seconds=0.2)
    host = harness.start_host("--rule deals=1")
    guest = harness.start_guest(3)
    wait_for_agreed_score(host, guest)
    assert "reconnecting" not in [event["event"] for event in guest.events]


def test_host_uses_interface_added_after_launch(harness):
    harness.lan.add_pc(3, is_online=False)
    host = harness.run_command(3, "host --headless --open --wait-for 1 --games 1 --pace instant")
    assert "127.0.0.1" in host.expect_event("invite")["link"]
    harness.lan.enable_interface(3)
    assert "10.77.0.3" in host.expect_event("invite")["link"]
    wait_for_agreed_score(host, harness.start_guest(2, target=""))


def test_host_rejects_public_peer_address(harness):
    harness.lan.run_ip(2, "address add 203.0.113.9/32 dev eth0")
    harness.lan.run_ip(1, "route add 203.0.113.9/32 dev eth0")
    host = harness.start_host()
    with pytest.raises(AssertionError, match="No table answered"):
        harness.start_guest(2, "10.77.0.1 --pin 1234 --interface 203.0.113.9").wait_for_exit()
    wait_for_agreed_score(host, harness.start_guest(2, "10.77.0.1 --pin 1234"))


def test_solo_runs_without_network(harness):
    harness.lan.add_pc(3, is_online=False)
    harness.lan.run_ip(3, "link set lo down")
    assert (
        max(wait_for_agreed_score(harness.run_command(3, "solo --headless --autoplay normal --pace instant")))
        >= 10
    )
