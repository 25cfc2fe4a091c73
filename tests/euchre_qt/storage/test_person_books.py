import pytest

from euchre_qt.session.backfill import run_backfill_step
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.games import delete_game, list_games, load_game
from euchre_qt.storage.people import merge_people, separate_person
from euchre_qt.storage.person_books import get_person_directory, sync_person_book
from euchre_qt.storage.ratings import load_rating_history
from tools.drivers.stored_data import store_evening, store_guest_game


def list_synced_games(data_dir, person_id):
    sync_person_book(data_dir, person_id)
    return list_games(get_person_directory(data_dir, person_id))


def count_drills(directory):
    with open_transaction(directory) as db:
        return db.execute("SELECT count(*) FROM drills").fetchone()[0]


def test_sync_copies_only_own_games_with_seat_and_date(data_dir):
    record = store_guest_game(data_dir, "own", "Ann", seat=2)
    store_guest_game(data_dir, "other", "Bob", seed=2)
    (entry,) = list_synced_games(data_dir, "Ann")
    assert (entry.game_id, entry.seat, entry.is_credited) == ("own", 2, True)
    assert entry.started == list_games(data_dir)[-1].started
    assert load_game(get_person_directory(data_dir, "Ann"), entry.id).record == record


def test_sync_extends_unfinished_game(data_dir):
    store_guest_game(data_dir, "game", "Ann", hand_count=1)
    (first,) = list_synced_games(data_dir, "Ann")
    store_guest_game(data_dir, "game", "Ann")
    (second,) = list_synced_games(data_dir, "Ann")
    assert second.id == first.id and second.finished and not first.finished


def test_sync_deletes_copy_of_deleted_game(data_dir):
    store_guest_game(data_dir, "game", "Ann")
    assert list_synced_games(data_dir, "Ann")
    delete_game(data_dir, 1)
    assert not list_synced_games(data_dir, "Ann")


def test_sync_follows_merge_and_separation(data_dir):
    store_evening(data_dir, "evening", ("Ann", "Ann2", "Otto", "June"))
    store_guest_game(data_dir, "game", "Ann2")
    merge_people(data_dir, "Ann2", "Ann")
    assert len(list_synced_games(data_dir, "Ann")) == 1
    separate_person(data_dir, "Ann2")
    assert not list_synced_games(data_dir, "Ann")


def test_sync_skips_corrupt_game(data_dir):
    store_guest_game(data_dir, "corrupt", "Ann")
    store_guest_game(data_dir, "sound", "Ann", seed=2)
    with open_transaction(data_dir) as db:
        db.execute("UPDATE records SET record = '{' WHERE game = 1")
    assert [entry.game_id for entry in list_synced_games(data_dir, "Ann")] == ["sound"]


@pytest.mark.parametrize("seat", [0, 3])
def test_backfill_rates_person_without_rating_host(data_dir, seat):
    store_guest_game(data_dir, "game", "Ann", seat=seat)
    sync_person_book(data_dir, "Ann")
    person_directory = get_person_directory(data_dir, "Ann")
    for directory in (person_directory, data_dir):
        run_backfill_step(directory)
    assert load_rating_history(person_directory).game_count == 1 and count_drills(person_directory) > 0
    assert load_rating_history(data_dir).game_count == 0 and count_drills(data_dir) == 0
