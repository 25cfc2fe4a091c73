"""Stored data is not lost, and deleted data is not restored, by closing, rejoining or resuming."""

import os
import threading
import time
from unittest.mock import Mock

import pytest

from engine.rules import Rules
from euchre_qt.presenter.text.saved_rooms import format_resumable_table
from euchre_qt.session.config import HostConfig, JoinConfig, SoloConfig
from euchre_qt.storage import effect_handler, history_writer
from euchre_qt.storage.evenings import delete_evening, load_evenings
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.games import delete_game, list_games, load_game, save_game
from euchre_qt.storage.resume_states import list_recent_tables, load_resume_states
from euchre_qt.storage.tables import list_resumable_tables
from net.protocol import requests as ask
from net.protocol.options import TableOptions
from net.protocol.replies import Cause
from net.protocol.room import Stage
from tests.euchre_qt.session.support import (
    TIMEOUT_SECONDS,
    is_any_turn,
    is_game_over,
    is_mid_second_hand,
    play_until,
    take_over,
    wait_for_end_cause,
)

ONE_HAND_GAME = TableOptions(Rules(target=1))
LONG_GAME = TableOptions(Rules(target=21))
DAY_SECONDS = 86_400


def play_game(host, *guests, until=is_game_over):
    """Start a game, and return the host's update at the point where `until` holds."""
    previous_id = host.wait_for().table.game_id
    host.send_request(ask.Start())
    for player in (host, *guests):
        player.wait_for(predicate=lambda update: update.table.game_id != previous_id)
    return play_until([host, *guests], until)[0]


def start_long_game(host, *guests):
    host.send_request(ask.SetOptions(LONG_GAME))
    return play_game(host, *guests, until=is_mid_second_hand)


def get_game_counts(data_dir):
    return [evening.game_count for evening in load_evenings(data_dir).evenings]


def get_summaries(data_dir):
    return [format_resumable_table(table) for table in list_resumable_tables(data_dir)]


def test_resume_continues_scoresheet_after_closing_between_games(sessions):
    host = sessions.start_host(options=ONE_HAND_GAME)
    before = play_game(host, sessions.start_guest("Ann", host))
    host.session.close()
    sessions.close()
    assert get_summaries(sessions.directory / "Host") == ["Host's table: between games"]
    host = sessions.start_session("Host", HostConfig(resume=True))
    assert (host.wait_for().table.stage, host.wait_for().evening) == (Stage.LOBBY, before.evening)
    guest = sessions.start_guest("Ann", host)
    assert play_game(host, guest).evening.tallies[guest.get_last().member_id].games == 2


def test_closing_after_evening_ended_leaves_nothing_to_resume(sessions):
    host = sessions.start_host(options=ONE_HAND_GAME)
    play_game(host)
    host.send_request(ask.EndEvening())
    host.wait_for(predicate=lambda update: update.evening.is_ended)
    sessions.close()
    assert get_summaries(sessions.directory / "Host") == []


def test_closed_table_is_kept_until_another_hosted_game_finishes(sessions):
    play_game(sessions.start_host(options=ONE_HAND_GAME))
    sessions.close()
    sessions.start_host().wait_for()
    sessions.close()
    assert get_summaries(sessions.directory / "Host") == ["Host's table: between games"]
    host = sessions.start_host(options=ONE_HAND_GAME)
    play_game(host)
    host.send_request(ask.EndEvening())
    host.wait_for(predicate=lambda update: update.evening.is_ended)
    sessions.close()
    assert get_summaries(sessions.directory / "Host") == []
    assert get_game_counts(sessions.directory / "Host") == [1, 1]


@pytest.mark.parametrize("later_game_count", [0, 1])
def test_guest_stores_missed_games_once_disk_recovers(sessions, monkeypatch, later_game_count):
    host = sessions.start_host(options=ONE_HAND_GAME)
    host.wait_for(predicate=lambda update: update.join_info)  # its database is open by now
    with monkeypatch.context() as patch:
        for function_name in ("open_database", "save_resume_state"):
            patch.setattr(effect_handler, function_name, Mock(side_effect=StorageError("The disk is full.")))
        guest = sessions.start_guest("Ann", host)
        play_game(host, guest)
        play_game(host, guest)
        host.send_request(ask.EndEvening())
        guest.wait_for(predicate=lambda update: update.evening.is_ended)
    for _ in range(later_game_count):
        play_game(host, guest)
    sessions.close()
    host_games, guest_games = (
        [(game.game_id, game.score) for game in list_games(sessions.directory / name)]
        for name in ("Host", "Ann")
    )
    assert guest_games == host_games
    assert get_game_counts(sessions.directory / "Ann") == [1] * later_game_count + [2]
    assert len(load_resume_states(sessions.directory / "Ann")) == 1


def test_guest_fetches_games_missed_in_earlier_session(sessions, monkeypatch):
    host = sessions.start_host(options=ONE_HAND_GAME)
    host.wait_for(predicate=lambda update: update.join_info)
    with monkeypatch.context() as patch:
        for function_name in ("open_database", "save_resume_state"):
            patch.setattr(effect_handler, function_name, Mock(side_effect=StorageError("The disk is full.")))
        guest = sessions.start_guest("Ann", host)
        played = play_game(host, guest)
        host.send_request(ask.EndEvening())
        guest.wait_for(predicate=lambda update: update.evening.is_ended)
        guest.session.close()
    host.wait_for(predicate=lambda update: not update.room.members[1].is_connected)
    for _ in range(2):
        play_game(host)
        host.send_request(ask.EndEvening())
    data_dir = sessions.directory / "Ann"
    assert list_games(data_dir) == []
    is_saved = threading.Event()
    monkeypatch.setattr(
        history_writer, "save_game", Mock(side_effect=lambda *args: (save_game(*args), is_saved.set()))
    )
    sessions.start_guest("Ann", host)
    assert is_saved.wait(TIMEOUT_SECONDS)
    sessions.close()
    (game,) = list_games(data_dir)
    assert (game.seat, game.is_credited, load_game(data_dir, game.id).record) == (2, True, played.record)
    # Her own evening and the current one, but not the one between them.
    assert [evening.id for evening in load_evenings(data_dir).evenings] == [
        host.get_last().evening.id,
        played.evening.id,
    ]


def test_deleted_evening_is_not_restored_by_resume_or_rejoin(sessions):
    host = sessions.start_host(options=ONE_HAND_GAME)
    guest = sessions.start_guest("Ann", host)
    play_game(host, guest)
    evening_id = start_long_game(host, guest).evening.id
    sessions.close()
    for name in ("Host", "Ann"):
        delete_evening(sessions.directory / name, evening_id)
    host = sessions.start_session("Host", HostConfig(resume=True))
    guest = sessions.start_guest("Ann", host)
    host.send_request(ask.GiveUp())
    host.send_request(ask.SetOptions(ONE_HAND_GAME))
    guest.wait_for(predicate=lambda update: update.room.options == ONE_HAND_GAME)
    assert [get_game_counts(sessions.directory / name) for name in ("Host", "Ann")] == [[], []]
    play_game(host, guest)
    sessions.close()
    assert [get_game_counts(sessions.directory / name) for name in ("Host", "Ann")] == [[1], [1]]


def test_resumed_scoresheet_omits_deleted_evening_that_guest_still_has(sessions):
    host = sessions.start_host(options=ONE_HAND_GAME)
    guest = sessions.start_guest("Ann", host)
    play_game(host, guest)
    evening_id = start_long_game(host, guest).evening.id
    host.session.close()
    guest.session.close()
    delete_evening(sessions.directory / "Host", evening_id)
    host = sessions.start_session("Host", HostConfig(resume=True))
    assert host.wait_for().evening.results == ()
    guest = sessions.start_guest("Ann", host)
    guest.send_request(ask.SetPortrait(1))  # handled after the result that the guest uploads on joining
    assert guest.wait_for(predicate=lambda update: update.me.portrait == 1).evening.results == ()
    assert get_game_counts(sessions.directory / "Ann") == [1]


def test_delete_evening_removes_table_closed_between_games(sessions):
    evening_id = play_game(sessions.start_host(options=ONE_HAND_GAME)).evening.id
    sessions.close()
    delete_evening(sessions.directory / "Host", evening_id)
    assert get_summaries(sessions.directory / "Host") == []


def test_deleted_hosted_game_cannot_be_resumed(sessions):
    start_long_game(sessions.start_host())
    sessions.close()
    delete_game(sessions.directory / "Host", 1)
    assert (
        wait_for_end_cause(sessions.start_session("Host", HostConfig(resume=True))) is Cause.NOTHING_TO_RESUME
    )


def test_deleting_hosted_game_keeps_running_scoresheet(sessions):
    host = sessions.start_host(options=ONE_HAND_GAME)
    play_game(host)
    before = start_long_game(host)
    sessions.close()
    delete_game(sessions.directory / "Host", 2)
    resumed = sessions.start_session("Host", HostConfig(resume=True)).wait_for()
    assert (resumed.table.stage, resumed.record, resumed.evening) == (Stage.LOBBY, None, before.evening)
    assert [game.id for game in list_games(sessions.directory / "Host")] == [1]


@pytest.mark.parametrize("has_taken_over", [False, True])
def test_deleted_game_is_not_offered_for_takeover(sessions, has_taken_over):
    host = sessions.start_host()
    guest = sessions.start_guest("Ann", host)
    start_long_game(host, guest)
    host.session.close()
    if has_taken_over:
        take_over(guest)
    guest.session.close()
    data_dir = sessions.directory / "Ann"
    assert [table.unfinished for table in list_recent_tables(data_dir)] == [True]
    delete_game(data_dir, 1)
    (table,) = list_recent_tables(data_dir)
    assert not table.unfinished
    assert wait_for_end_cause(sessions.start_session("Ann", JoinConfig(table.link))) is Cause.UNREACHABLE


def test_deleted_game_is_not_restored_by_rejoin(sessions):
    host = sessions.start_host()
    guest = sessions.start_guest("Ann", host)
    start_long_game(host, guest)
    guest.session.close()
    delete_game(sessions.directory / "Ann", 1)
    play_until([sessions.start_guest("Ann", host), host], lambda view: view.hands_scored > 1)
    sessions.close()
    assert list_games(sessions.directory / "Ann") == []


@pytest.mark.parametrize("solo", [True, False])
def test_resume_opens_latest_table_after_clock_is_set_back(sessions, monkeypatch, solo):
    for offset_seconds in (DAY_SECONDS, 0):
        monkeypatch.setattr(time, "time", Mock(return_value=1_800_000_000 + offset_seconds))
        config = SoloConfig(LONG_GAME) if solo else HostConfig(options=LONG_GAME, port=0, wait_for=0)
        (latest,) = play_until([sessions.start_session("Me", config)], is_mid_second_hand)
        sessions.close()
    config = SoloConfig(resume=True) if solo else HostConfig(resume=True)
    assert sessions.start_session("Me", config).wait_for().room.id == latest.room.id


def test_load_resume_states_lists_latest_first_after_clock_is_set_back(sessions):
    for _ in range(2):
        for path in (sessions.directory / "Ann" / "seats").glob("*.json"):
            os.utime(path, (time.time() + DAY_SECONDS,) * 2)
        host = sessions.start_host(wait_for=1)
        latest, _ = play_until([sessions.start_guest("Ann", host), host], is_any_turn)
        sessions.close()
    assert load_resume_states(sessions.directory / "Ann")[0].room_id == latest.room.id
