"""What a host and its guests store from a real room server."""

from unittest.mock import Mock

import pytest

from engine.rules import Rules
from euchre_qt.storage import effect_handler
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.effect_handler import StorageEffectHandler
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.games import delete_game, list_games
from euchre_qt.storage.people import merge_people
from euchre_qt.storage.ratings import load_rating_history, rate_next_batch
from euchre_qt.storage.statistics import load_statistics
from euchre_qt.storage.tables import list_resumable_tables, list_saved_row_ids, load_table
from net.client.effects import SaveResumeState
from net.client.resume_state import ResumeState
from net.protocol import requests as ask
from net.protocol.replies import HostAddress
from net.server.peers import LOCAL
from tests.net.support import TableHarness, make_key, make_token

FIVE_HANDS = Rules(target=None, deals=5)


@pytest.fixture
def handler(data_dir):
    with StorageEffectHandler(data_dir, on_warning=pytest.fail) as storage_handler:
        yield storage_handler


def store_saves(handler, harness):
    for save in harness.saves:
        handler.handle_effect(save)
    harness.saves.clear()


def store_as_guest(data_dir, harness, peer, name):
    host = HostAddress(make_key("Host"), harness.room.host.contact)
    state = ResumeState(make_token(name), make_key(name), name, harness.room.id, host, 5000)
    with StorageEffectHandler(data_dir, on_warning=pytest.fail) as storage_handler:
        for update in harness.list_updates(peer):
            if (next_state := state.with_update(update)) != state:
                storage_handler.handle_effect(SaveResumeState(next_state))
            state = next_state


def play_hands(harness, hand_count):
    harness.play_until(lambda: len(harness.get_last_reply(LOCAL).record.deals) == hand_count)


def test_history_statistics_and_rating_agree_with_scoresheet_after_seat_changes_hands(tmp_path):
    harness = TableHarness(rules=FIVE_HANDS)
    peers = {"Bea": harness.join_guest("Bea")}
    play_hands(harness.start_game(), 3)
    harness.send_request(LOCAL, ask.FreeSeat(make_key("Bea")))
    peers["Cy"] = harness.join_guest("Cy")
    harness.finish_game()
    total = len(harness.get_last_reply(LOCAL).record.deals)
    own_hands = {entry.name: len(entry.hand_indices) for entry in harness.table_state.record.participations}
    assert own_hands["Bea"] == 3 and 0 < own_hands["Cy"] < 3
    for name, game_count in (("Bea", 1), ("Cy", 0)):
        data_dir = tmp_path / name
        store_as_guest(data_dir, harness, peers[name], name)
        rate_next_batch(data_dir)
        (game,) = list_games(data_dir)
        statistics = load_statistics(data_dir)
        tally = harness.server.state.evening.tallies[make_key(name)]
        assert (game.finished, game.hand_count, game.is_credited) == (True, total, bool(game_count))
        assert (statistics.finished_count, statistics.wins) == (game_count, tally.wins)
        assert tally.games == len(statistics.partners) == game_count
        assert statistics.counts["euchres_inflicted"] == tally.euchres
        assert statistics.counts["hands"] == load_rating_history(data_dir).overall.hands == own_hands[name]
        with open_transaction(data_dir) as db:
            assert db.execute("SELECT DISTINCT person_id FROM ratings").fetchall() == [(make_key(name),)]


def test_hands_of_stand_in_count_for_nobody(data_dir, handler):
    harness = TableHarness(rules=FIVE_HANDS).start_game()
    harness.send_request(LOCAL, ask.StepAway(True))
    store_saves(handler, harness.finish_game())
    statistics = load_statistics(data_dir)
    assert [(game.finished, game.is_credited) for game in list_games(data_dir)] == [(True, False)]
    assert (statistics.finished_count, statistics.counts["hands"]) == (0, 0)


def test_failed_save_leaves_no_unpublished_result_in_history(data_dir, monkeypatch):
    harness = TableHarness(rules=Rules(target=1)).start_game().finish_game()
    monkeypatch.setattr(effect_handler, "save_table", Mock(side_effect=StorageError("The disk is full.")))
    with pytest.raises(StorageError), StorageEffectHandler(data_dir, pytest.fail) as storage_handler:
        storage_handler.handle_effect(harness.saves[-1])
    assert list_games(data_dir) == []


def test_host_that_takes_seat_during_game_has_one_entry(data_dir, handler):
    harness = TableHarness(rules=FIVE_HANDS)
    harness.send_request(LOCAL, ask.Watch(True))
    harness.join_guest("Bea")
    play_hands(harness.start_game(), 1)
    harness.send_request(LOCAL, ask.Watch(False))
    store_saves(handler, harness.finish_game())
    assert [(game.id, game.seat, game.is_credited) for game in list_games(data_dir)] == [(1, 0, True)]


def test_host_stores_and_resumes_every_table(data_dir, handler):
    harness = TableHarness(rules=FIVE_HANDS, table_count=2, unattended=True)
    peers = [harness.join_guest(name) for name in ("Ann", "Bea", "Cy", "Di", "Eve")]
    for peer in (peers[0], peers[-1]):
        harness.send_request(peer, ask.Start())
    for peer in (peers[0], peers[-1]):
        harness.play_until(lambda peer=peer: harness.get_last_reply(peer).view.board.plays)
    store_saves(handler, harness)
    game_ids = [table.game_id for table in harness.room.tables]
    (row_id,) = list_saved_row_ids(data_dir, solo=False, game_id=game_ids[1])
    assert load_table(data_dir, row_id) == harness.server.state
    assert {game.game_id for game in list_games(data_dir)} == set(game_ids)
    delete_game(data_dir, next(game.id for game in list_games(data_dir) if game.game_id == game_ids[0]))
    assert [game.game_id for game in list_resumable_tables(data_dir)[0].summary.games] == game_ids[1:]


def test_list_people_has_phones_and_renames_most_recent_first(data_dir, handler):
    harness = TableHarness()
    harness.send_request(LOCAL, ask.InvitePhones(True))
    phone = harness.join_by_phone("Ann")
    harness.join_guest("Bea")
    harness.send_request(phone, ask.Rename("Annie"))
    store_saves(handler, harness)
    merge_people(data_dir, make_key("Bea"), make_key("Host"))
    people = [(person.name, is_merged) for person, is_merged in handler.record_book.list_people()]
    assert people == [("Annie", False), ("Bea", True), ("Host", False)]


def test_record_book_finds_finished_game_and_never_needs_deleted_one(data_dir, handler):
    harness = TableHarness(rules=Rules(target=1)).start_game().finish_game()
    update = harness.get_last_reply(LOCAL)
    book = handler.record_book
    assert (book.find_record(update.result), book.needs_game(update.result, update.member_id)) == (None, True)
    store_saves(handler, harness)
    assert book.find_record(update.result) == update.record
    assert [book.needs_game(update.result, make_key(name)) for name in ("Host", "Bea")] == [False, True]
    delete_game(data_dir, 1)
    assert not book.needs_game(update.result, update.member_id)
