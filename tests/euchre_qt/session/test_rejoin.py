"""Tests that a member regains their seat and wins without a PIN, by every way of joining."""

import secrets

import pytest

from engine.rules import Rules
from euchre_qt.session.config import HostConfig, JoinConfig, SoloConfig
from euchre_qt.session.memberships import build_resume_config
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.evenings import load_evenings
from euchre_qt.storage.games import delete_game, list_games
from euchre_qt.storage.tables import list_resumable_tables
from net.protocol import requests as ask
from net.protocol.options import DEFAULT_LEVELS, TableOptions
from net.protocol.replies import Cause
from net.protocol.room import Stage
from tests.euchre_qt.session.support import (
    is_any_turn,
    is_game_over,
    is_mid_second_hand,
    play_until,
    take_over,
    wait_for_end_cause,
)
from tools.drivers.stored_data import store_game


def start_second_game(sessions, *names):
    """Finish one game and start the next. No guest's PC is known to another host."""
    config = HostConfig(f"Table {secrets.token_hex(3)}", TableOptions(Rules(target=1)), port=0, pin="1234")
    host = sessions.start_session("Host", config)
    guests = [sessions.start_guest(name, host) for name in names]
    host.send_request(ask.Start())
    play_until([host, *guests], is_game_over)
    host.send_request(ask.SetOptions(TableOptions(Rules(target=21))))
    host.send_request(ask.Start())
    for driver in (host, *guests):
        driver.wait_for(predicate=lambda update: update.table.stage is Stage.PLAYING)
    play_until([host, *guests], is_any_turn)
    return host, *guests


def delete_known_pcs(directory):
    with open_transaction(directory) as db:
        db.execute("DELETE FROM known_pcs")


def get_membership_summary(update):
    return update.member_id, update.seat, update.evening.tallies[update.member_id], len(update.room.members)


REJOIN_CONFIGS = {
    "Resume": lambda before, now: HostConfig(resume=True),
    "the name": lambda before, now: JoinConfig(now.room.name),
    "the new address": lambda before, now: JoinConfig(now.join_info.addresses[0]),
    "the old link": lambda before, now: JoinConfig(before.join_info.link),
    "no target": lambda before, now: JoinConfig(),
}


@pytest.mark.parametrize("method", REJOIN_CONFIGS)
def test_former_host_rejoins_after_takeover(sessions, method):
    host, ann, bob = start_second_game(sessions, "Ann", "Bob")
    before = host.get_last()
    host.session.close()
    after = take_over(ann)
    bob.wait_for(predicate=lambda update: update.room.generation == 1)
    rejoined = sessions.start_session("Host", REJOIN_CONFIGS[method](before, after))
    assert get_membership_summary(
        rejoined.wait_for(predicate=lambda update: update.view and not update.is_host)
    ) == get_membership_summary(before)
    rejoined.session.close()
    assert list_resumable_tables(sessions.directory / "Host") == []


def test_guest_rejoins_after_abandoned_takeover(sessions):
    host, ann = start_second_game(sessions, "Ann")
    before = ann.get_last()
    host.session.close()
    take_over(ann)
    ann.session.close()
    delete_known_pcs(sessions.directory / "Host")
    host = sessions.start_session("Host", HostConfig(resume=True))
    assert get_membership_summary(
        sessions.start_session("Ann", JoinConfig(host.address)).wait_for()
    ) == get_membership_summary(before)


def test_unseated_member_follows_takeover(sessions):
    host, ann = start_second_game(sessions, "Ann")
    late_guest = sessions.start_guest("Bob", host)
    assert late_guest.get_last().seat is None
    ann.wait_for(predicate=lambda update: len(update.room.members) == 3)
    host.session.close()
    take_over(ann)
    assert late_guest.wait_for(predicate=lambda update: update.room.generation == 1).seat == 1


def test_host_that_resumes_older_game_joins_later_game(sessions):
    host, ann, bob = start_second_game(sessions, "Ann", "Bob")
    before = host.get_last()
    host.session.close()
    take_over(ann)
    bob.wait_for(predicate=lambda report: report.room.generation == 1)
    later, _ = play_until([bob, ann], is_mid_second_hand)
    bob.session.close()
    ann.session.close()
    host = sessions.start_session("Host", HostConfig(resume=True))
    bob = sessions.start_session("Bob", JoinConfig(host.address))
    joined = host.wait_for(predicate=lambda update: update.view and not update.is_host)
    assert get_membership_summary(joined) == get_membership_summary(before)
    # Bots finish the redealt hand by themselves if Bob's partner goes alone in it.
    expected_deals = later.record.deals
    assert (joined.room.host.name, joined.record.deals[: len(expected_deals)]) == ("Bob", expected_deals)
    sessions.close()
    stored_scores = [game.score for game in list_games(sessions.directory / "Bob")[:-1]]
    assert stored_scores == [bob.get_last().view.score]


def test_later_game_stays_resumable_after_older_game_is_resumed_and_closed(sessions):
    host, ann = start_second_game(sessions, "Ann")
    host.session.close()
    take_over(ann)
    (later,) = play_until([ann], is_mid_second_hand)
    ann.session.close()
    host = sessions.start_session("Host", HostConfig(resume=True))
    sessions.start_session("Ann", JoinConfig(host.address))
    assert (
        host.wait_for(predicate=lambda update: update.view and not update.is_host).view.score
        == later.view.score
    )
    sessions.close()
    assert sessions.start_session("Ann", HostConfig(resume=True)).wait_for().view == later.view


def finish_game_alone(driver, absent_id):
    driver.send_request(ask.StandIn(absent_id))
    return play_until([driver], is_game_over)[0]


def test_game_finished_after_takeover_and_after_resume_counts_once_in_history(sessions):
    host = sessions.start_host(wait_for=1, options=TableOptions(Rules(target=None, deals=2)))
    ann = sessions.start_guest("Ann", host)
    updates = play_until([host, ann], lambda view: view.hands_scored == 1)
    host_id, ann_id = (update.member_id for update in updates)
    host.session.close()
    take_over(ann)
    own_ending = finish_game_alone(ann, host_id)
    ann.session.close()
    host = sessions.start_session("Host", HostConfig(resume=True))
    host.wait_for()
    finish_game_alone(host, ann_id)
    sessions.start_guest("Ann", host).wait_for(predicate=lambda update: len(update.evening.results) == 2)
    sessions.close()
    directory = sessions.directory / "Ann"
    games = [game for game in list_games(directory) if game.finished]
    assert [game.is_credited for game in games] == [False, True]
    family_table = {person.id: counts for person, counts in load_evenings(directory).build_family_table()}
    assert (family_table[ann_id]["games"], family_table[ann_id]["points"]) == (1, games[1].score[0])
    assert games[1].score == own_ending.view.score


def list_resume_configs(directory):
    return [
        build_resume_config(directory, game.id, DEFAULT_LEVELS)
        for game in list_games(directory)
        if not game.finished
    ]


def test_solo_saves_every_unfinished_game_that_has_moves(sessions):
    views = []
    for is_reached in (is_mid_second_hand, lambda view: view.board.plays and view.hands_scored, is_any_turn):
        driver = sessions.start_session("Me", SoloConfig(TableOptions(Rules(target=21))))
        views += [play_until([driver], is_reached)[0].view]
        driver.session.close()
    saved_views = views[:2] if views[2].hands_scored == 0 else views
    assert [
        sessions.start_session("Me", config).wait_for().view
        for config in list_resume_configs(sessions.directory / "Me")
    ] == saved_views[::-1]
    sessions.close()
    for game in list_games(sessions.directory / "Me"):
        delete_game(sessions.directory / "Me", game.id)
    assert list_resumable_tables(sessions.directory / "Me") == []


def test_history_resumes_game_at_its_table_or_with_bots(sessions):
    host, ann = start_second_game(sessions, "Ann")
    before, _ = play_until([ann, host], is_mid_second_hand)
    host.session.close()
    ann.session.close()
    host, ann = (
        sessions.start_session(name, *list_resume_configs(sessions.directory / name))
        for name in ("Host", "Ann")
    )
    assert (host.wait_for().is_host, ann.wait_for(predicate=lambda update: update.view).view) == (
        True,
        before.view,
    )
    host.send_request(ask.GiveUp())
    ann.wait_for(predicate=lambda update: update.table.stage is Stage.LOBBY)
    ann.session.close()
    solo = sessions.start_session("Ann", *list_resume_configs(sessions.directory / "Ann"))
    assert (solo.wait_for().room.is_solo, solo.wait_for().seat, solo.wait_for().view.score) == (
        True,
        2,
        before.view.score,
    )
    (end,) = play_until([solo], is_game_over)
    assert list_games(sessions.directory / "Ann")[0].names[::2] == ("Host", "Ann")
    assert [game.score for game in list_games(sessions.directory / "Ann")][0::2] == [end.view.score]


def test_forked_game_branches_resume_and_delete_independently(sessions):
    directory = sessions.directory / "Me"
    branches = [store_game(directory, "f" * 16, seed=seed, hand_count=2) for seed in (1, 2)]
    numbers = [game.id for game in list_games(directory)][::-1]
    for number, record in zip(numbers, branches, strict=True):
        driver = sessions.start_session("Me", SoloConfig(game_number=number))
        assert driver.wait_for().record.deals == record.deals
        driver.session.close()
    delete_game(directory, numbers[0])
    assert sessions.start_session("Me", SoloConfig(resume=True)).wait_for().record.deals == branches[1].deals


def test_former_host_resumes_as_guest_unless_headless(sessions):
    host = sessions.start_host(wait_for=1)
    ann = sessions.start_guest("Ann", host)
    play_until([ann, host], is_any_turn)
    host.session.close()
    take_over(ann)
    rejoined = sessions.start_session("Host", JoinConfig(ann.address))
    rejoined.wait_for(predicate=lambda update: update.view)
    rejoined.session.close()
    assert (
        wait_for_end_cause(sessions.start_session("Host", HostConfig(resume=True), headless=True))
        is Cause.NOTHING_TO_RESUME
    )
    assert (
        sessions.start_session("Host", HostConfig(resume=True))
        .wait_for(predicate=lambda update: update.view)
        .seat
        == 0
    )
