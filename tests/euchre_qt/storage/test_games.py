from dataclasses import replace

import pytest

from engine.record import Participation, Player, replay_record
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.effect_handler import StorageEffectHandler
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.games import delete_game, list_games, load_game, save_game
from euchre_qt.storage.statistics import MAX_PERIODS, PlayerRecord, load_statistics
from net.protocol import requests as ask
from net.server.peers import LOCAL
from tests.net.support import TableHarness
from tools.drivers.stored_data import SAMPLE_PLAYERS, get_finished_game, store_game


def list_game_ids(data_dir, **page):
    return [game.id for game in list_games(data_dir, **page)]


@pytest.mark.parametrize("seat", [0, 3, None])
def test_save_game_keeps_number_as_hands_are_added(data_dir, seat):
    for hand_count in (1, 2, 3, None):
        record = store_game(data_dir, "a", seat, hand_count=hand_count, hinted=hand_count == 2)
        (entry,) = list_games(data_dir)
        game = replay_record(record)
        assert (entry.id, entry.seat, entry.score, entry.winner) == (1, seat, game.score, game.winner)
        assert (entry.hand_count, entry.hinted, entry.bots) == (
            len(record.deals),
            hand_count == 2,
            (False, True, True, True),
        )
        assert load_game(data_dir, 1).record == record
    store_game(data_dir, "b", seat)
    assert list_game_ids(data_dir) == [2, 1]


def test_save_game_ignores_prefix_of_stored_game(data_dir):
    full_record = store_game(data_dir, "a")
    store_game(data_dir, "a", hand_count=1)
    assert [load_game(data_dir, number).record for number in list_game_ids(data_dir)] == [full_record]


def test_save_game_stores_each_fork_separately(data_dir):
    for seed, hand_count in ((1, 2), (2, 1), (1, 3), (3, 1), (2, 4)):
        store_game(data_dir, "a", seed=seed, hand_count=hand_count)
    assert [(game.id, game.hand_count) for game in list_games(data_dir)] == [(3, 1), (2, 4), (1, 3)]


def test_save_game_stores_each_seat_separately(data_dir):
    store_game(data_dir, "a", 0, hand_count=2)
    store_game(data_dir, "a", 1, hand_count=4)
    assert [(game.seat, game.hand_count) for game in list_games(data_dir)] == [(1, 4), (0, 2)]


def test_save_game_rolls_back_with_caller_transaction(data_dir):
    with pytest.raises(RuntimeError), open_transaction(data_dir) as db:
        save_game(db, "a", 0, get_finished_game()[0])
        raise RuntimeError
    assert list_game_ids(data_dir) == []


def test_delete_game_removes_rows_and_does_not_reuse_number(data_dir):
    store_game(data_dir, "a")
    delete_game(data_dir, 1)
    with open_transaction(data_dir) as db:
        assert db.execute("SELECT count(*) FROM records").fetchone() == (0,)
    assert load_statistics(data_dir).counts["hands"] == 0
    store_game(data_dir, "b")
    assert list_game_ids(data_dir) == [2]
    with pytest.raises(StorageError, match="no game 1"):
        load_game(data_dir, 1)


def test_list_games_paginates(data_dir):
    for name in "abcde":
        store_game(data_dir, name, hand_count=1)
    assert (list_game_ids(data_dir, limit=2), list_game_ids(data_dir, before=4, limit=2)) == ([5, 4], [3, 2])


@pytest.mark.parametrize(
    "damage",
    ["'{'", "'[]'", """replace(record, '"dealer":', '"dealer":"x","y":')""", "replace(record, 'Jh', 'Jd')"],
)
def test_load_game_names_corrupt_record(data_dir, damage):
    store_game(data_dir, "a")
    with open_transaction(data_dir) as db:
        db.execute(f"UPDATE records SET record = {damage}")
    with pytest.raises(StorageError, match=r"Game 1 in .* is damaged"):
        load_game(data_dir, 1)


def test_statistics_count_wins_from_own_seat_in_finished_games(data_dir):
    assert get_finished_game()[1].winner == 0
    sql_injection_player = Player("x'); DROP TABLE games; --")
    store_game(data_dir, "won", 0)
    store_game(
        data_dir,
        "lost",
        3,
        players=(sql_injection_player, Player("Otto", "hard"), Player("Otto"), SAMPLE_PLAYERS[0]),
    )
    store_game(data_dir, "unfinished", 0, hand_count=2)
    store_game(data_dir, "headless", None)
    statistics = load_statistics(data_dir)
    assert (statistics.finished_count, statistics.wins) == (2, 1)
    assert statistics.counts["hands"] == 2 * get_finished_game()[1].hands_scored + 2
    assert set(statistics.partners) == {
        PlayerRecord("Otto", 1, 1, "normal"),
        PlayerRecord("Otto", 1, 0, "hard"),
    }
    assert set(statistics.opponents) == {
        PlayerRecord("June", 1, 1, "normal"),
        PlayerRecord("Mabel", 1, 1, "normal"),
        PlayerRecord("Otto", 1, 0),
        PlayerRecord(sql_injection_player.name, 1, 0),
    }
    assert [period.points_lost for period in statistics.periods[:2]] == list(
        get_finished_game()[1].score[::-1]
    )


def test_save_game_stores_each_person_of_one_seat_and_never_changes_finished_game(data_dir):
    record = get_finished_game()[0]
    later_hands = tuple(range(1, len(record.deals)))
    participations = (Participation("a", "Ann", 0, (0,)), Participation("b", "Bob", 0, later_hands))
    with open_transaction(data_dir) as db:
        for person_id in "ab":
            save_game(db, "game", 0, replace(record, participations=participations), person_id)
        save_game(db, "game", 0, replace(record, participations=participations[:1]), "b")
    assert [(game.person_id, game.is_credited) for game in list_games(data_dir)] == [
        ("b", True),
        ("a", False),
    ]
    statistics = load_statistics(data_dir)
    assert (statistics.finished_count, statistics.counts["hands"]) == (1, len(record.deals))


def test_periods_cover_every_game_once(data_dir):
    with open_transaction(data_dir) as db:
        for number in range(MAX_PERIODS + 17):
            save_game(db, str(number), number % 4, get_finished_game()[0])
    statistics = load_statistics(data_dir)
    assert len(statistics.periods) == MAX_PERIODS
    assert sum(period.games for period in statistics.periods) == MAX_PERIODS + 17
    assert sum(period.points_lost for period in statistics.periods) == statistics.counts["points_lost"]


@pytest.mark.parametrize("join", [TableHarness.join_by_phone, TableHarness.join_guest])
def test_unseated_host_records_game(data_dir, join):
    harness = TableHarness()
    for request in (ask.InvitePhones(True), ask.Watch(True)):
        harness.send_request(LOCAL, request)
    ann = join(harness, "Ann")
    harness.start_game()
    harness.play_until(lambda: harness.get_last_reply(ann).view.hands_scored)
    with StorageEffectHandler(data_dir, on_warning=pytest.fail) as storage_handler:
        storage_handler.handle_effect(harness.saves[-1])
    assert [(game.seat, game.hand_count) for game in list_games(data_dir)] == [(None, 1)]
