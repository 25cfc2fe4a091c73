"""Tests on a data directory in format 1. The fixture never changes; every later version must open it."""

import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from engine.record import replay_record
from engine.rules import Rules
from euchre_qt.session.config import HostConfig, JoinConfig, SoloConfig
from euchre_qt.storage.database import get_database_path, needs_upgrade, open_transaction
from euchre_qt.storage.games import list_games, load_game, save_game
from euchre_qt.storage.ratings import load_rating_history, rate_next_batch
from euchre_qt.storage.resume_states import load_resume_states
from euchre_qt.storage.settings import load_settings
from euchre_qt.storage.statistics import load_statistics
from euchre_qt.storage.tables import list_saved_row_ids, load_table
from net.failover.takeover import build_takeover_state
from net.protocol.pace import Pace
from net.protocol.requests import Pause
from net.protocol.validation import validate_value
from net.server.room_server import RoomServer
from tests.euchre_qt.session.support import SessionFactory
from tests.euchre_qt.storage.samples import copy_sample_directory


@pytest.fixture
def sample_dir(tmp_path):
    return copy_sample_directory(1, tmp_path / "pc")


def test_needs_upgrade_detects_old_database_and_creates_no_file(sample_dir, data_dir):
    assert (needs_upgrade(sample_dir), needs_upgrade(data_dir), data_dir.exists()) == (True, False, False)
    list_games(sample_dir)
    assert not needs_upgrade(sample_dir)
    get_database_path(sample_dir).write_bytes(b"junk" * 999)
    assert not needs_upgrade(sample_dir)


def test_format_1_settings_load(sample_dir):
    settings = load_settings(sample_dir)
    assert (settings.player, settings.muted) == ("Ann", True)
    assert settings.saved_rules == {"Sunday": Rules(target=11, joker=True)}


def test_format_1_games_replay_to_their_scores(sample_dir):
    scores = [replay_record(load_game(sample_dir, entry.id).record).score for entry in list_games(sample_dir)]
    assert scores == [(0, 2), (0, 2), (1, 0), (2, 1)]


def test_migration_preserves_wins_unseated_member_and_headless_host(sample_dir):
    with closing(sqlite3.connect(get_database_path(sample_dir))) as db, db:
        old = json.loads(db.execute("SELECT state FROM tables WHERE NOT solo").fetchone()[0])
        host, _, bob, _ = old["seats"]
        old["seats"][1]["latecomer"] = {**bob["person"], "name": "Cy", "left": False}
        old["seats"][1]["latecomer"]["contact"] = {**bob["person"]["contact"], "key": "c" * 64}
        host["person"] = None
        bob["wins"] = 2
        old["games_played"] = 3
        db.execute("UPDATE tables SET state = ? WHERE NOT solo", (json.dumps(old),))
    state = load_table(sample_dir, list_saved_row_ids(sample_dir, solo=False)[0])
    validate_value(state.room)
    (table,) = state.room.tables
    assert [seat.name for seat in state.room.get_occupants(table.next_seating)] == [
        "Walt",
        "Cy",
        "Bob",
        "June",
    ]
    assert (
        state.room.host.is_person,
        state.evening.get_win_count(table.seating[2].member_id),
        state.pin,
    ) == (
        False,
        2,
        "1234",
    )


def test_format_1_resume_state_supports_takeover(sample_dir):
    (resume_state,) = load_resume_states(sample_dir)
    table = RoomServer(build_takeover_state(resume_state, Random(1)), Random(1), 0)
    update = table.open_room(Pace.NORMAL, 0, resume_state.checkpoints)[1].reply
    assert (update.seat, update.view.score, update.view.board.dealer) == (2, (0, 2), 2)


def test_format_1_games_resume_with_guest_seated(sample_dir):
    with closing(SessionFactory(sample_dir.parent)) as sessions:
        solo = sessions.start_session("Ann", SoloConfig(resume=True), directory_name="pc").wait_for().view
        host = sessions.start_session("Ann", HostConfig(resume=True, port=0), directory_name="pc")
        hosted = host.wait_for().view
        host.send_request(Pause(True))
        guest = sessions.start_session("Bob", JoinConfig(host.address), directory_name="pc").wait_for()
    assert (guest.seat, guest.view.score, len(guest.room.members)) == (2, (0, 2), 2)
    assert (solo.score, " ".join(solo.cards)) == ((1, 0), "9h Jc Kc Qc Ts")
    assert (hosted.score, " ".join(hosted.cards)) == ((0, 2), "Kc Kd Kh Qc Qh")
    (resume_state,) = load_resume_states(sample_dir)
    assert (resume_state.room.tables[0].find_seat(resume_state.person_id), resume_state.can_take_over) == (
        2,
        True,
    )


def test_migration_fills_new_columns_and_matches_new_schema(sample_dir, data_dir):
    for entry in list_games(sample_dir):
        with open_transaction(data_dir) as db:
            save_game(db, entry.game_id, entry.seat, load_game(sample_dir, entry.id).record, entry.person_id)
    old = load_statistics(sample_dir)
    new = load_statistics(data_dir)
    assert old.counts == pytest.approx(new.counts) and old.counts["defences"]
    assert [partner.title for partner in old.partners] == ["Otto (Normal)"]
    with open_transaction(sample_dir) as upgraded, open_transaction(data_dir) as fresh:
        query = "SELECT name, type FROM pragma_table_info('games')"
        assert upgraded.execute(query).fetchall() == fresh.execute(query).fetchall()


def test_format_1_game_with_hint_is_not_rated(sample_dir):
    with closing(sqlite3.connect(get_database_path(sample_dir))) as db, db:
        flags = ('"hinted":false', '"hinted":true')
        db.execute("UPDATE records SET record = replace(record, ?, ?) WHERE game = 1", flags)
    assert rate_next_batch(sample_dir) == 4
    assert load_rating_history(sample_dir).game_count == 3
