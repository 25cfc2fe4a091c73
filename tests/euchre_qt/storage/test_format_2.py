"""Tests on a data directory in format 2. The fixture never changes; every later version must open it."""

import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from engine.bots import Level
from engine.record import replay_record
from engine.rules import Rules
from euchre_qt.session.config import HostConfig, JoinConfig, SoloConfig
from euchre_qt.storage.daily import load_attempt, load_day_summaries
from euchre_qt.storage.database import get_database_path, open_database
from euchre_qt.storage.drills import count_due_drills
from euchre_qt.storage.evenings import load_evenings, load_results
from euchre_qt.storage.games import list_games, load_game
from euchre_qt.storage.identity import load_identity
from euchre_qt.storage.profiles import find_profile, load_profiles
from euchre_qt.storage.ratings import load_rating_history
from euchre_qt.storage.resume_states import load_resume_states
from euchre_qt.storage.settings import load_settings
from euchre_qt.storage.statistics import load_statistics
from euchre_qt.storage.tables import list_resumable_tables, list_saved_row_ids, load_table
from euchre_qt.storage.tokens import derive_pc_token, derive_player_token
from net.protocol.keys import derive_public_key
from net.protocol.options import RotationMode
from net.protocol.replies import ChatMessage
from tests.euchre_qt.session.support import SessionFactory
from tests.euchre_qt.storage.samples import copy_sample_directory
from tools.drivers.stored_data import store_game


@pytest.fixture
def sample_dir(tmp_path):
    return copy_sample_directory(2, tmp_path / "pc")


def test_upgraded_schema_matches_new_schema(sample_dir, data_dir):
    def read_schema(db: sqlite3.Connection):
        query = "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c ORDER BY 1, 2"
        with closing(db):
            return db.execute(query).fetchall()

    assert read_schema(open_database(sample_dir)) == read_schema(open_database(data_dir))


def test_format_2_settings_and_renamed_player_load(sample_dir):
    settings = load_settings(sample_dir)
    assert (settings.player, settings.portrait, settings.levels) == ("Ann", 3, (None, Level.HARD, None))
    assert (settings.options.turns, settings.options.shortcuts.claim) == (RotationMode.WINNERS_STAY, False)
    assert settings.saved_rules == {"Sunday": Rules(target=11, joker=True)}
    assert find_profile(load_profiles(sample_dir), "Bob").token == load_resume_states(sample_dir)[0].token


def test_format_2_history_and_evening_load(sample_dir):
    scores = [replay_record(load_game(sample_dir, entry.id).record).score for entry in list_games(sample_dir)]
    assert scores == [(0, 1), (0, 1), (0, 1), (0, 1), (1, 0)]
    (evening,) = load_evenings(sample_dir).evenings
    assert [(row.person.name, row.counts["games"]) for row in evening.scoresheet] == [
        ("Ann", 1),
        ("Bob", 1),
    ]
    assert [result.score for _, result in load_results(sample_dir, evening.id)] == [(0, 1)]


def test_format_2_rating_daily_deals_and_drill_load(sample_dir):
    day = date(2027, 1, 1)
    assert load_rating_history(sample_dir).overall.hands == 5
    assert (load_day_summaries(sample_dir)[day].played_count, load_attempt(sample_dir, day).day) == (8, day)
    assert count_due_drills(sample_dir, date(2027, 2, 1)) == 1


def test_format_2_games_resume_with_guest_seated(sample_dir):
    with closing(SessionFactory(sample_dir.parent)) as sessions:
        solo = sessions.start_session("Ann", SoloConfig(resume=True), directory_name="pc").wait_for().view
        host = sessions.start_session("Ann", HostConfig(resume=True, port=0), directory_name="pc")
        hosted = host.wait_for().view
        chat_message = host.wait_for(ChatMessage)
        guest = sessions.start_session("Bob", JoinConfig(host.address), directory_name="pc").wait_for()
    assert (solo.score, " ".join(solo.cards)) == ((1, 0), "9c Jc Tc Td Th")
    assert (hosted.score, " ".join(hosted.cards), chat_message.text) == (
        (0, 1),
        "9d 9h Ad Qs Td",
        "Good luck",
    )
    assert (guest.seat, guest.evening.tallies[guest.member_id].games) == (2, 1)


@pytest.mark.parametrize("solo", [True, False])
def test_migration_orders_tables_by_last_save_and_not_by_clock(sample_dir, solo):
    with closing(sqlite3.connect(get_database_path(sample_dir))) as db, db:
        query = "REPLACE INTO tables SELECT id, solo, 1.0, summary, state, game_id FROM tables WHERE solo = ?"
        db.execute(query, (solo,))
    assert [table.solo for table in list_resumable_tables(sample_dir)] == [solo, not solo]


def execute_in_old_database(data_dir, statement, *parameters):
    with closing(sqlite3.connect(get_database_path(data_dir))) as db, db:
        return db.execute(statement, parameters).fetchall()


def load_person_ids(data_dir):
    return {person.name: person.id for person in load_evenings(data_dir).people.values()}


def test_migration_gives_games_their_people_and_resuming_adds_no_row(sample_dir):
    ids = load_person_ids(sample_dir)
    games = list_games(sample_dir)
    assert [game.person_id for game in games] == [ids[name] for name in ("Bob", "Ann", "Bob", "Ann", "Ann")]
    assert (load_statistics(sample_dir).finished_count, load_statistics(sample_dir).counts["hands"]) == (2, 5)
    with closing(SessionFactory(sample_dir.parent)) as sessions:
        solo = sessions.start_session("Ann", SoloConfig(resume=True), "pc").wait_for()
        sessions.start_guest(
            "Bob", sessions.start_session("Ann", HostConfig(resume=True, port=0), "pc"), "pc"
        )
    assert [(entry.person_id, entry.hand_indices) for entry in solo.record.participations] == [
        (ids["Ann"], (0,))
    ]
    assert list_games(sample_dir) == games


def test_migration_counts_only_hands_from_first_hand_and_keeps_result(sample_dir):
    statement = "UPDATE records SET record = replace(record, ?, ?) WHERE game = 1"
    execute_in_old_database(sample_dir, statement, '"first_hand":0', '"first_hand":1')
    assert (load_statistics(sample_dir).counts["hands"], list_games(sample_dir)[-1].hand_count) == (4, 1)


def test_migration_keeps_merges_result_ids_and_deleted_game_numbers(sample_dir):
    execute_in_old_database(sample_dir, "UPDATE sqlite_sequence SET seq = 9")
    statement = (
        "UPDATE people SET merged_into = (SELECT key FROM people WHERE name = 'Ann') WHERE name = 'Bob'"
    )
    execute_in_old_database(sample_dir, statement)
    (evening,) = load_evenings(sample_dir).evenings
    assert [(row.person.name, row.counts["games"]) for row in evening.scoresheet] == [("Ann", 2)]
    assert [result.id for _, result in load_results(sample_dir, evening.id)] == ["6b68a8f18582dac0"]
    store_game(sample_dir, "new")
    assert list_games(sample_dir)[0].id == 10


def test_evening_deleted_in_format_2_is_not_restored_by_resume(sample_dir):
    for table in ("results", "scoresheets"):
        execute_in_old_database(sample_dir, f"DELETE FROM {table}")
    with closing(SessionFactory(sample_dir.parent)) as sessions:
        sessions.start_session("Ann", HostConfig(resume=True, port=0), "pc").wait_for()
    assert load_evenings(sample_dir).evenings == []


def test_migration_counts_game_that_finished_twice_once(sample_dir):
    statement = (
        "INSERT INTO results "
        "SELECT 'b', evening_id, table_name, finished, replace(result, id, 'b') FROM results"
    )
    execute_in_old_database(sample_dir, statement)
    execute_in_old_database(sample_dir, "UPDATE scoresheets SET games = 2")
    (evening,) = load_evenings(sample_dir).evenings
    assert [evening.game_count, *(row.counts["games"] for row in evening.scoresheet)] == [1, 1, 1]


def test_migration_binds_only_the_phone_that_claimed_a_seat(sample_dir):
    ((text,),) = execute_in_old_database(sample_dir, "SELECT state FROM tables WHERE NOT solo")
    old = json.loads(text)
    members = old["room"]["members"]
    members[1]["device"] = "phone"
    phone = {**members[1], "contact": None, "pc_key": None}
    members += [{**phone, "key": digit * 64, "name": digit} for digit in "123"]
    old["aliases"] = [["a" * 64, members[1]["key"]], ["3" * 64, "1" * 64]]
    execute_in_old_database(sample_dir, "UPDATE tables SET state = ? WHERE NOT solo", json.dumps(old))
    room = load_table(sample_dir, list_saved_row_ids(sample_dir, solo=False)[0]).room
    assert [(member.device_key, member.signing_key) for member in room.members] == [
        (members[0]["key"], members[0]["key"]),
        ("a" * 64, members[1]["key"]),
        ("3" * 64, None),
        ("2" * 64, None),
        (None, None),
    ]


def test_token_derivation_keeps_the_bytes_of_format_2():
    assert (
        derive_player_token(b"secret", " ＺOË’s  Straße", 1)
        == "c7be8dc7ee97ab5390461b1930ae24b67864fa578061efa50c589da2439e3d83"
    )
    assert derive_pc_token(b"secret") == "cdaa4cb9eaeef06702b12968c6a36def537e61492a7476f7d29b7583c739c10c"


@pytest.mark.parametrize(
    ("renamed_names", "stored_name", "settings_name", "expected_names"),
    [
        (["zoe"], "Cy", "Cy", ["Cy"]),  # there and back
        (["zoe", "cy"], "Cy", "Cy", ["Cy"]),  # the same, before any result
        (["zoe"], "Zoe", "Zoe", ["Zoe"]),
        (["zoe"], "Cy", "Zoe", ["Cy", "Zoe"]),  # either a recent rename, or another player's name in Settings
    ],
)
def test_migration_keeps_id_of_renamed_player_and_frees_former_name(
    sample_dir, renamed_names, stored_name, settings_name, expected_names
):
    token = derive_player_token(load_identity(sample_dir).secret, "Cy")
    person_id = derive_public_key(token)
    execute_in_old_database(
        sample_dir, "INSERT INTO people VALUES (?, ?, NULL, NULL)", person_id, stored_name
    )
    (sample_dir / "names.json").write_text(
        json.dumps({"format": 2, "tokens": dict.fromkeys(renamed_names, token)}), "utf-8"
    )
    (sample_dir / "settings.json").write_text(json.dumps({"format": 2, "player": settings_name}), "utf-8")
    with closing(SessionFactory(sample_dir.parent)) as sessions:
        ids = {name: sessions.start_host(name, "pc").wait_for().member_id for name in ("Cy", "Zoe")}
    assert [name for name in ids if ids[name] == person_id] == expected_names
