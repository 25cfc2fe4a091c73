"""Tests with full, read-only, busy and corrupt files."""

import errno
import os
import sqlite3
import threading
from contextlib import closing
from unittest.mock import Mock

import pytest

from engine.bots import Level
from engine.rules import Rules
from euchre_qt.session.config import HostConfig, JoinConfig, SoloConfig
from euchre_qt.session.reports import EndedByCorruption
from euchre_qt.storage import effect_handler
from euchre_qt.storage.database import get_database_path, open_transaction, translate_errors
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.games import delete_game, list_games, load_game
from euchre_qt.storage.history_writer import HistoryWriter
from euchre_qt.storage.resume_states import load_resume_states
from net.protocol.options import TableOptions
from net.protocol.replies import Ended
from tests.euchre_qt.session.support import (
    TIMEOUT_SECONDS,
    is_any_turn,
    is_game_over,
    is_mid_second_hand,
    play_until,
)

CORRUPT_BYTES = b"junk" * 999


def test_full_disk_stops_table_at_last_published_move(sessions, monkeypatch):
    open_real_database = effect_handler.open_database

    def open_nearly_full_database(directory):
        db = open_real_database(directory)
        db.execute(f"PRAGMA max_page_count = {db.execute('PRAGMA page_count').fetchone()[0] + 1}")
        return db

    monkeypatch.setattr(effect_handler, "open_database", open_nearly_full_database)
    first = sessions.start_session(
        "Me", SoloConfig(TableOptions(Rules(target=None, deals=40))), autoplay=Level.NORMAL
    )
    assert "The disk is full" in first.wait_for(Ended).text
    monkeypatch.undo()
    second = sessions.start_session("Me", SoloConfig(resume=True))
    second.wait_for()
    assert second.reports[0].view == first.get_last().view


def test_translate_errors_names_full_disk_when_opening_fails(data_dir):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE  # as raised on a tmpfs with no free block
    with pytest.raises(StorageError, match="The disk is full"), translate_errors(data_dir):
        raise error


@pytest.mark.parametrize("is_deleted", [False, True])
def test_guest_fetches_missed_game_while_disk_is_still_full(sessions, monkeypatch, is_deleted):
    data_dir = sessions.directory / "Ann"
    host = sessions.start_host(options=TableOptions(Rules(target=1)), wait_for=1)
    host.wait_for(predicate=lambda update: update.join_info)  # its database is open by now
    open_real_database = effect_handler.open_database
    open_full_database = Mock(side_effect=StorageError("The disk is full."))
    if not is_deleted:
        monkeypatch.setattr(effect_handler, "open_database", open_full_database)
    guest = sessions.start_guest("Ann", host)
    play_until([host, guest], is_game_over)
    guest.session.close()
    delete_game(data_dir, 1)
    is_fetched = threading.Event()
    queue_game = HistoryWriter.queue_missed_game
    monkeypatch.setattr(
        HistoryWriter, "queue_missed_game", lambda *args: (queue_game(*args), is_fetched.set())
    )
    monkeypatch.setattr(effect_handler, "open_database", open_full_database)
    sessions.start_guest("Ann", host)
    assert is_fetched.wait(TIMEOUT_SECONDS)
    monkeypatch.setattr(effect_handler, "open_database", open_real_database)
    sessions.close()
    assert [game.finished for game in list_games(data_dir)] == ([] if is_deleted else [True])


def set_newer_version(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("corrupt", "expected_text"),
    [(set_newer_version, "newer euchre-qt"), (lambda path: path.write_bytes(CORRUPT_BYTES), "damaged")],
)
def test_newer_or_corrupt_database_is_rejected_unmodified(sessions, corrupt, expected_text):
    path = get_database_path(sessions.directory / "Me")
    path.parent.mkdir()
    corrupt(path)
    before = path.read_bytes()
    assert expected_text in sessions.start_session("Me", SoloConfig()).wait_for(Ended).text
    assert path.read_bytes() == before


def test_guest_with_corrupt_database_warns_once_and_continues(sessions):
    path = get_database_path(sessions.directory / "Ann")
    path.parent.mkdir()
    path.write_bytes(CORRUPT_BYTES)
    host = sessions.start_host(wait_for=1)
    ann = sessions.start_guest("Ann", host)
    play_until([ann, host], is_mid_second_hand)
    assert sum("damaged" in text for text in ann.list_notification_texts()) == 1
    assert path.read_bytes() == CORRUPT_BYTES


@pytest.mark.parametrize(
    ("name", "config"), [("games.sqlite", SoloConfig()), ("identity.pem", HostConfig(port=0))]
)
def test_corrupt_file_is_quarantined_intact(sessions, name, config):
    (sessions.directory / "Me").mkdir()
    (sessions.directory / "Me" / name).write_bytes(CORRUPT_BYTES)
    quarantine_path = sessions.start_session("Me", config).wait_for(EndedByCorruption).error.quarantine()
    assert sessions.start_session("Me", config).wait_for().seat == 0
    assert quarantine_path.read_bytes() == CORRUPT_BYTES


def test_corrupt_table_is_quarantined_without_history(sessions):
    play_until([sessions.start_session("Me", SoloConfig())], is_mid_second_hand)
    sessions.close()
    with open_transaction(sessions.directory / "Me") as db:
        db.execute("UPDATE tables SET state = 'junk'")
    quarantine_path = (
        sessions.start_session("Me", SoloConfig(resume=True)).wait_for(EndedByCorruption).error.quarantine()
    )
    assert quarantine_path.read_text("utf-8") == "junk"
    (game,) = list_games(sessions.directory / "Me")
    assert sessions.start_session("Me", SoloConfig(game_number=game.id)).wait_for().view.score == game.score


@pytest.mark.parametrize("corrupt_json", ["{", "[]", '{"deals": [{}]}'])
def test_game_with_corrupt_history_row_resumes_as_new_row(sessions, corrupt_json):
    (before,) = play_until(
        [sessions.start_session("Me", SoloConfig(TableOptions(Rules(target=21))))], is_mid_second_hand
    )
    sessions.close()
    with open_transaction(sessions.directory / "Me") as db:
        db.execute("UPDATE records SET record = ?", (corrupt_json,))
    assert sessions.start_session("Me", SoloConfig(resume=True)).wait_for().view == before.view
    assert load_game(sessions.directory / "Me", 2).record == before.record
    with open_transaction(sessions.directory / "Me") as db:
        assert db.execute("SELECT record FROM records WHERE game = 1").fetchone() == (corrupt_json,)


def test_guest_trusts_host_with_new_certificate(sessions):
    host = sessions.start_host(wait_for=1)
    ann = sessions.start_guest("Ann", host)
    play_until([ann, host], is_any_turn)
    host.session.close()
    (sessions.directory / "Host" / "identity.pem").unlink()
    sessions.start_session("Host", HostConfig(resume=True)).wait_for(
        predicate=lambda report: report.seats[2].presence == "here"
    )


@pytest.mark.parametrize(
    "corrupt", [lambda text: text[:50], lambda text: text.replace('"token": "', '"token": "x')]
)
def test_corrupt_resume_state_is_quarantined_without_losing_seat(sessions, corrupt):
    host = sessions.start_host(wait_for=1)
    ann = sessions.start_guest("Ann", host)
    before, _ = play_until([ann, host], lambda view: view.seat == 0)
    ann.session.close()
    (path,) = (sessions.directory / "Ann" / "seats").iterdir()
    path.write_text(corrupt_text := corrupt(path.read_text("utf-8")), "utf-8")
    assert sessions.start_session("Ann", JoinConfig(host.address)).wait_for().view == before.view
    assert [quarantine_path.read_text("utf-8") for quarantine_path in path.parent.glob("*.damaged-*")] == [
        corrupt_text
    ]


def test_guest_with_full_disk_plays_and_leaves_no_temporary_file(sessions, monkeypatch):
    host = sessions.start_host(wait_for=1)
    host.wait_for()

    def raise_disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", raise_disk_full)
    ann = sessions.start_guest("Ann", host)
    play_until([ann, host], is_mid_second_hand)
    assert not list(sessions.directory.rglob("*.part"))
    monkeypatch.undo()
    play_until([ann, host], lambda view: view.hands_scored > 1)
    ann.session.close()
    assert load_resume_states(sessions.directory / "Ann")[0].checkpoints[0].record.deals


def test_guest_without_writable_directory_joins_and_warns_once(sessions):
    (sessions.directory / "a file").write_bytes(b"")
    host = sessions.start_host(wait_for=1)
    ann = sessions.start_guest("Ann", host, directory_name="a file/data")
    play_until([ann, host], is_mid_second_hand)
    assert sum("You can play on" in text for text in ann.list_notification_texts()) == 1
