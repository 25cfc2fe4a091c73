import os
import secrets
import socket
import sys
from dataclasses import replace
from unittest.mock import MagicMock

import pytest

from engine.bots import Level
from engine.record import Record
from engine.rules import STANDARD, Rules
from euchre_qt.presenter.text.notifications import format_ending
from euchre_qt.session import sleep_blocker
from euchre_qt.session.config import HostConfig, JoinConfig, PracticeConfig, SoloConfig
from euchre_qt.session.reports import ConnectionState, Listening
from euchre_qt.storage import tables
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.games import list_games, save_game
from euchre_qt.storage.resume_states import list_recent_tables
from net.protocol import limits
from net.protocol import requests as ask
from net.protocol.options import TableOptions
from net.protocol.people import Presence
from net.protocol.replies import Cause, Ended
from net.protocol.room import Stage
from tests.engine.support import stack_partial_deck
from tests.euchre_qt.session.support import (
    is_any_turn,
    is_game_over,
    is_mid_second_hand,
    play_until,
    take_over,
    wait_for_end_cause,
)
from tools.drivers.games import PLAYERS
from tools.drivers.stored_data import store_game


def list_stored_scores(directory):
    return [game.score for game in list_games(directory)]


def test_solo_resumes_at_same_card_without_network_socket(sessions, monkeypatch):
    monkeypatch.setattr(socket.socket, "bind", lambda *_: pytest.fail("solo bound a socket"))
    if sys.platform == "win32":
        monkeypatch.undo()  # its event loop wakes itself through a loopback pair
    first = sessions.start_session("Me", SoloConfig())
    (before,) = play_until([first], is_mid_second_hand)
    first.session.close()
    assert [table.solo for table in tables.list_resumable_tables(sessions.directory / "Me")] == [True]
    second = sessions.start_session("Me", SoloConfig(resume=True))
    assert second.wait_for().view == before.view
    assert (
        wait_for_end_cause(sessions.start_session("Me", SoloConfig(resume=True))) is Cause.NOTHING_TO_RESUME
    )
    (last,) = play_until([second], is_game_over)
    assert tables.list_resumable_tables(sessions.directory / "Me") == []
    assert list_stored_scores(sessions.directory / "Me") == [last.view.score]


def test_practice_continues_record_and_saves_nothing(sessions):
    deck = stack_partial_deck({1: "Js Jc As Ks Qs"}, "9s", dealer=0)
    update = sessions.start_session(
        "Me", PracticeConfig(Record(STANDARD, PLAYERS).with_deal(0, deck), 1)
    ).wait_for()
    assert (update.seat, set(update.view.cards)) == (1, {"Js", "Jc", "As", "Ks", "Qs"})
    assert not (sessions.directory / "Me").exists()


@pytest.mark.parametrize("is_practice", [False, True])
def test_game_continued_from_record_without_participations_credits_player(sessions, is_practice):
    record = store_game(sessions.directory / "Me", "f" * 16, hand_count=-1)
    record = replace(record, rules=Rules(target=None, deals=len(record.deals) + 1))
    with open_transaction(sessions.directory / "Me") as db:
        save_game(db, "f" * 16, 0, record)
    config = PracticeConfig(record) if is_practice else SoloConfig(game_number=1)
    (last,) = play_until([sessions.start_session("Me", config)], is_game_over)
    assert last.result.players[0].id == last.member_id
    assert [game.is_credited for game in list_games(sessions.directory / "Me")] == [not is_practice]


def test_takeover_moves_guests_and_former_host_rejoins_as_guest(sessions):
    host = sessions.start_host(wait_for=2)
    ann = sessions.start_guest("Ann", host)
    bob = sessions.start_guest("Bob", host)
    before, *_ = play_until([bob, ann, host], is_mid_second_hand)
    host.session.close()
    take_over(ann)
    after = bob.wait_for(predicate=lambda update: update.room.generation == 1)
    assert (after.seat, after.view.score) == (before.seat, before.view.score)
    assert after.view.board.dealer == before.view.board.dealer
    bob.wait_for_notification("Ann is hosting the table now. The hand in play was dealt again.")
    host = sessions.start_session("Host", HostConfig(resume=True))
    assert not host.wait_for(predicate=lambda update: update.room.generation == 1).is_host
    host.session.close()
    host = sessions.start_session("Host", HostConfig(resume=True))
    assert host.wait_for(predicate=lambda update: update.view).seat == 0
    scores = {update.view.score for update in play_until([ann, bob, host], is_game_over)}
    sessions.close()
    assert scores == {
        score for name in ("Host", "Ann", "Bob") for score in list_stored_scores(sessions.directory / name)
    }
    assert len(scores) == 1


def test_simultaneous_takeovers_converge_on_one_host(sessions):
    host = sessions.start_host(wait_for=2)
    guests = [sessions.start_guest(name, host) for name in ("Ann", "Bob")]
    play_until([*guests, host], is_any_turn)
    host.session.close()
    for guest in guests:
        guest.wait_for(ConnectionState, lambda link: link is ConnectionState.HOST_GONE)
    for guest in guests:
        guest.session.take_over()

    def is_converged(update):
        return update.room.generation and all(update.seats[seat].presence is Presence.HERE for seat in (1, 2))

    assert sorted(guest.wait_for(predicate=is_converged).is_host for guest in guests) == [False, True]


def test_two_processes_on_one_pc_keep_separate_seats(sessions):
    host = sessions.start_host(directory_name="pc", wait_for=2)
    first, second = (sessions.start_guest("Ann", host, directory_name="pc") for _ in range(2))
    _, before, _ = play_until([first, second, host], lambda view: view.seat == 2)
    second.session.close()
    rejoined = sessions.start_session("Ann", JoinConfig(host.address), directory_name="pc")
    assert rejoined.wait_for().view == before.view
    assert (first.get_last(Ended), first.get_last().seat) == (None, 2)
    assert [table.unfinished for table in list_recent_tables(sessions.directory / "pc")] == [True]


def test_join_failures_have_distinct_causes(sessions):
    host = sessions.start_host()
    link = host.wait_for().join_info.link
    other_cert = link.replace(link.split("cert=")[1][:64], "0" * 64)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        configs = {
            Cause.NEEDS_PIN: JoinConfig(host.address),
            Cause.WRONG_PIN: JoinConfig(host.address, "4321"),
            Cause.IMPOSTOR: JoinConfig(other_cert),
            Cause.BAD_ADDRESS: JoinConfig("127.0.0.300"),
            Cause.UNREACHABLE: JoinConfig(f"127.0.0.1:{unused.getsockname()[1]}"),
        }
        assert [
            wait_for_end_cause(sessions.start_session("Ann", config)) for config in configs.values()
        ] == list(configs)
    assert sessions.start_session("Ann", JoinConfig(link)).wait_for().seat == 2


def test_ambiguous_table_name_lists_both_addresses(sessions):
    name = f"Twin {secrets.token_hex(3)}"
    hosts = [sessions.start_session(player, HostConfig(name, port=0, open=True)) for player in ("A", "B")]
    addresses = [host.address for host in hosts]
    text = format_ending(sessions.start_session("Ann", JoinConfig(name)).wait_for(Ended))
    assert all(address in text for address in addresses)


def test_host_falls_back_from_busy_port_unless_required(sessions, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as occupying_socket:
        port = occupying_socket.getsockname()[1]
        monkeypatch.setattr(limits, "DEFAULT_PORT", port)
        assert sessions.start_host(port=None).wait_for(Listening).port != port
        assert "another program is using it" in format_ending(sessions.start_host(port=port).wait_for(Ended))


def test_closing_lobby_notifies_guests_and_saves_nothing(sessions):
    host = sessions.start_host()
    ann = sessions.start_guest("Ann", host)
    host.session.close()
    assert wait_for_end_cause(ann) is Cause.CLOSED
    assert tables.list_resumable_tables(sessions.directory / "Host") == []


def test_autoplay_is_published_and_plays_requested_games(sessions):
    host = sessions.start_host(
        autoplay=Level.EASY, wait_for=1, auto_start_count=2, options=TableOptions(Rules(target=2))
    )
    ann = sessions.start_guest("Ann", host, autoplay=Level.NORMAL)
    last = ann.wait_for(predicate=lambda update: update.room.game_count == 2)
    assert (last.table.stage, last.seats[0].member.autoplay, last.seats[2].member.autoplay) == (
        Stage.OVER,
        "easy",
        "normal",
    )


def test_host_blocks_sleep_from_lobby_until_evening_ends(sessions, monkeypatch):
    release_events = []
    monkeypatch.setattr(sleep_blocker, "_block_sleep_until", release_events.append)
    host = sessions.start_host(options=TableOptions(Rules(target=1)))
    host.wait_for()
    assert [release_event.is_set() for release_event in release_events] == [False]
    host.send_request(ask.Start())
    play_until([host], is_game_over)
    assert [release_event.is_set() for release_event in release_events] == [False]
    host.send_request(ask.EndEvening())
    assert release_events[0].wait(30)


def test_sleep_blocker_keeps_display_on(monkeypatch):
    keep = MagicMock()
    monkeypatch.setattr("wakepy.keep", keep)
    sleep_blocker._block_sleep_until(MagicMock())
    keep.presenting.return_value.__enter__.assert_called_once()


@pytest.mark.skipif(os.name != "posix", reason="Windows protects the user's directory with ACLs")
def test_secret_files_are_readable_only_by_owner(sessions):
    host = sessions.start_host()
    sessions.start_guest("Ann", host).session.close()
    secret_paths = [
        path for suffix in ("json", "pem", "sqlite") for path in sessions.directory.rglob(f"*.{suffix}")
    ]
    assert len(secret_paths) == 5
    assert {path.stat().st_mode & 0o077 for path in secret_paths} == {0}


def test_reconnecting_guest_is_notified_of_new_table(sessions):
    host = sessions.start_host(wait_for=1)
    ann = sessions.start_guest("Ann", host)
    play_until([ann, host], is_any_turn)
    host.session.close()
    sessions.start_host(port=host.get_last(Listening).port)
    assert ann.wait_for_notification("opened a new table")
    assert ann.get_last().room.id == host.get_last().room.id


def test_known_pc_needs_no_pin_and_renamed_player_keeps_key(sessions):
    host = sessions.start_host()
    ann = sessions.start_guest("Ann", host, directory_name="pc")
    ann.send_request(ask.Rename("Annie"))
    key = ann.wait_for(predicate=lambda update: update.me.name == "Annie").member_id
    sessions.close()
    host = sessions.start_host()
    annie = sessions.start_session("Annie", JoinConfig(host.address), directory_name="pc")
    assert annie.wait_for().member_id == key
    host.send_request(ask.Remove(key))
    assert wait_for_end_cause(annie) is Cause.REMOVED
    assert (
        wait_for_end_cause(sessions.start_session("Annie", JoinConfig(host.address), directory_name="pc"))
        is Cause.REMOVED
    )
    sessions.close()
    assert (
        wait_for_end_cause(
            sessions.start_session("Annie", JoinConfig(sessions.start_host().address), directory_name="pc")
        )
        is Cause.NEEDS_PIN
    )
