"""Each name on a PC is one person, in solo play, as a host and as a guest."""

import subprocess
import sys

from engine.rules import Rules
from euchre_qt.session.config import HostConfig, JoinConfig, SoloConfig
from euchre_qt.storage.evenings import load_evenings
from euchre_qt.storage.settings import Settings, save_settings
from net.protocol import requests as ask
from net.protocol.options import TableOptions
from net.protocol.replies import NameConflict
from tests.euchre_qt.session.support import is_any_turn, is_game_over, play_until

ONE_HAND_GAME = TableOptions(Rules(target=1))


def rename_player(driver, name):
    """Return the member under the name that the host confirmed."""
    previous_name = driver.wait_for().me.name
    driver.send_request(ask.Rename(name))
    return driver.wait_for(predicate=lambda update: update.me.name != previous_name).me


def join_new_room(sessions, name, host_name="Host"):
    """Close every session, and join a new room from the directory "pc"."""
    sessions.close()
    return sessions.start_guest(name, sessions.start_host(host_name), directory_name="pc")


def test_other_name_in_settings_joins_as_other_person(sessions):
    host = sessions.start_host(wait_for=1)
    save_settings(sessions.directory / "pc", Settings(player="Ann"))
    ann = sessions.start_guest("Ann", host, directory_name="pc")
    before, _ = play_until([ann, host], is_any_turn)
    ann.session.close()
    save_settings(sessions.directory / "pc", Settings(player="Bob"))
    bob = sessions.start_guest("Bob", host, directory_name="pc").get_last()
    assert (bob.me.name, bob.seat, bob.room.get_member(before.member_id).name) == ("Bob", None, "Ann")
    assert sessions.start_guest("ＡＮＮ", host, directory_name="pc").get_last().seat == before.seat


def test_rename_and_back_leaves_other_name_free(sessions):
    ann = join_new_room(sessions, "Ann")
    rename_player(ann, "Bea")
    ann_id = rename_player(ann, "Ann").id
    bea_id = join_new_room(sessions, "Bea").get_last().member_id
    assert bea_id != ann_id == join_new_room(sessions, "Ann").get_last().member_id
    people = load_evenings(sessions.directory / "Host").people
    assert (people[ann_id].name, people[bea_id].name) == ("Ann", "Bea")


def test_rename_moves_profile_and_frees_old_name(sessions):
    renamed = rename_player(join_new_room(sessions, "Ann"), "Annie")
    new_member = join_new_room(sessions, "Ann").get_last().me
    assert new_member.id != renamed.id and new_member.device_key != renamed.device_key
    assert join_new_room(sessions, "Annie", "Other").get_last().member_id == renamed.id


def test_rename_moves_profile_to_name_that_host_confirmed(sessions):
    renamed = rename_player(join_new_room(sessions, "Ann"), "Host")
    assert renamed.name == "Host 2"
    assert join_new_room(sessions, "Host 2", "Other").get_last().member_id == renamed.id


def test_rename_does_not_replace_existing_local_player(sessions):
    bea_id = join_new_room(sessions, "Bea").get_last().member_id
    renamed = rename_player(join_new_room(sessions, "Ann", "Other"), "Bea")
    assert renamed.name == "Bea"
    assert [join_new_room(sessions, name).get_last().member_id for name in ("Bea", "Ann")] == [
        bea_id,
        renamed.id,
    ]


def test_guest_remembers_id_confirmed_after_name_conflict(sessions):
    first_id = join_new_room(sessions, "Ann", "Other").get_last().member_id
    known_id = (
        sessions.start_guest("Ann", sessions.start_host(), directory_name="laptop").get_last().member_id
    )
    sessions.close()
    ann = sessions.start_session("Ann", JoinConfig(sessions.start_host().address, "1234"), "pc")
    assert ann.wait_for(NameConflict).person.id == known_id
    ann.send_request(ask.ResolveName(True))
    assert ann.wait_for().member_id == known_id
    assert join_new_room(sessions, "Ann", "Third").get_last().member_id == known_id
    assert load_evenings(sessions.directory / "pc").people[first_id].merged_into == known_id


def test_host_and_solo_adopt_only_person_of_that_name(sessions):
    host = sessions.start_host(directory_name="pc")
    guest_ids = [sessions.start_guest(name, host).get_last().member_id for name in ("Ann", "Bob")]
    sessions.close()
    drivers = (sessions.start_host("ann", "pc"), sessions.start_session("Bob", SoloConfig(), "pc"))
    assert [driver.wait_for().member_id for driver in drivers] == guest_ids


def test_solo_player_keeps_id_as_guest_and_host(sessions):
    solo_id = sessions.start_session("Ann", SoloConfig(), "pc").wait_for().member_id
    assert join_new_room(sessions, "Ann").get_last().member_id == solo_id
    assert sessions.start_host("Ann", "pc").wait_for().member_id == solo_id


def test_second_process_is_new_person_and_leaves_profile_unchanged(sessions):
    host = sessions.start_host()
    first, second = (sessions.start_guest("Ann", host, directory_name="pc").get_last().me for _ in range(2))
    assert (first.name, second.name) == ("Ann", "Ann 2")
    assert join_new_room(sessions, "Ann").get_last().member_id == first.id


def test_headless_room_resumed_in_window_is_hosted_by_profile(sessions):
    ann_id = sessions.start_session("Ann", SoloConfig(), "pc").wait_for().member_id
    host = sessions.start_host("Ann", "pc", headless=True, wait_for=1, options=ONE_HAND_GAME)
    play_until([sessions.start_guest("Bob", host)], is_game_over)
    sessions.close()
    host = sessions.start_session("Ann", HostConfig(resume=True), "pc")
    assert sessions.start_guest("Bob", host).get_last().room.host_id == ann_id


def test_solo_does_not_import_cryptography(sessions):
    sessions.start_host("Ann", "pc").wait_for()
    sessions.close()
    script = """if True:
        import pathlib, queue, sys
        from euchre_qt.session.config import PlayerSetup, SoloConfig
        from euchre_qt.session.runner import Session
        reports = queue.SimpleQueue()
        Session(PlayerSetup(pathlib.Path(sys.argv[1]), "Bob"), SoloConfig(), reports.put)
        print(reports.get(timeout=30).me.name, "cryptography" in sys.modules)
    """
    output = subprocess.check_output([sys.executable, "-c", script, sessions.directory / "pc"], text=True)
    assert output.split() == ["Bob", "False"]
