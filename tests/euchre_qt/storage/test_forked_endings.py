"""A game that finished twice counts once in the history, with the ending that the scoresheet counts."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest

from engine.attribution import assign_scored_hands
from engine.record import Participation
from euchre_qt.storage.database import get_database_path, open_transaction
from euchre_qt.storage.drills import confirm_next_candidate, count_due_drills
from euchre_qt.storage.evenings import delete_evening, save_evening
from euchre_qt.storage.games import delete_game, list_games, load_game, save_game
from euchre_qt.storage.person_books import get_person_directory, sync_person_book
from euchre_qt.storage.ratings import load_rating_history, rate_next_batch
from euchre_qt.storage.statistics import load_statistics
from net.protocol.evening import Evening, GameResult, PlayerResult
from net.server.table.result import compute_result_id
from tests.euchre_qt.storage.samples import copy_sample_directory
from tools.drivers.stored_data import get_finished_game

GAME_ID = "f" * 16


def build_ending(seed, was_present):
    record, game = get_finished_game(seed)
    record = assign_scored_hands(record, "sam", "Sam", 0)
    bots = (PlayerResult(player.name, player.name, True, True, 0, 0) for player in record.players[1:])
    players = (PlayerResult("sam", "Sam", False, was_present, 0, 0), *bots)
    return record, GameResult(compute_result_id(GAME_ID, record), GAME_ID, players, game.score)


@pytest.mark.parametrize("write_order", list(permutations(("absent", "present", "results"))), ids="-".join)
def test_history_credits_ending_at_which_player_was_present(data_dir, write_order):
    endings = {"absent": build_ending(1, False), "present": build_ending(2, True)}
    with open_transaction(data_dir) as db:
        for name in write_order:
            if name in endings:
                save_game(db, GAME_ID, 0, endings[name][0], "sam")
            else:
                save_evening(db, "Kitchen", Evening("id", tuple(result for _, result in endings.values())))
    games = list_games(data_dir)
    expected_score = endings["present"][1].score
    assert expected_score != endings["absent"][1].score
    assert [game.score for game in games if game.is_credited] == [expected_score]
    assert (len(games), load_statistics(data_dir).finished_count) == (2, 1)


def save_records(data_dir, *records, seat=0, person_id="sam"):
    with open_transaction(data_dir) as db:
        for record in records:
            save_game(db, GAME_ID, seat, record, person_id)


def save_results(data_dir, *results):
    with open_transaction(data_dir) as db:
        save_evening(db, "Kitchen", Evening("id", results))


def load_figures(data_dir):
    """Return the hand counts, the number of finished games and the rating."""
    rate_next_batch(data_dir)
    statistics = load_statistics(data_dir)
    rating = load_rating_history(data_dir).overall
    rating_sums = dict(enumerate((rating.hands, *rating.losses)))
    return {**statistics.counts, "finished_count": statistics.finished_count, **rating_sums}


def assert_only_record_counts(data_dir, record):
    reference_directory = data_dir / "reference"
    save_records(reference_directory, record)
    assert load_figures(data_dir) == pytest.approx(load_figures(reference_directory), abs=1e-4)


def load_credited_records(data_dir):
    return [load_game(data_dir, game.id).record for game in list_games(data_dir) if game.is_credited]


def build_unfinished_branch(*deals):
    return assign_scored_hands(replace(get_finished_game(1)[0], deals=deals), "sam", "Sam", 0)


@pytest.mark.parametrize("write_order", list(permutations(("absent", "present", "results"))), ids="-".join)
def test_statistics_and_rating_count_only_scoresheet_ending(data_dir, write_order):
    endings = {"absent": build_ending(1, False), "present": build_ending(2, True)}
    for name in write_order:
        if name in endings:
            save_records(data_dir, endings[name][0])
            rate_next_batch(data_dir)
        else:
            save_results(data_dir, *(result for _, result in endings.values()))
    assert_only_record_counts(data_dir, endings["present"][0])


def test_statistics_count_scoresheet_ending_of_uncredited_player(data_dir):
    records, results = [], []
    for seed, was_present in ((1, False), (2, True)):
        record, result = build_ending(seed, was_present)
        records.append(replace(record, participations=(Participation("sam", "Sam", 0, tuple(range(seed))),)))
        sam, *bots = result.players
        results.append(replace(result, players=(replace(bots[0], id="Bot"), *bots), other_players=(sam,)))
    save_records(data_dir, *records)
    save_results(data_dir, *results)
    assert_only_record_counts(data_dir, records[1])


def test_statistics_count_longest_unfinished_branch_until_one_finishes(data_dir):
    finished, _ = build_ending(1, True)
    deals = finished.deals
    save_records(
        data_dir, build_unfinished_branch(*deals[:2]), build_unfinished_branch(deals[0], *deals[2:4])
    )
    assert load_statistics(data_dir).counts["hands"] == 3
    save_records(data_dir, finished)
    assert_only_record_counts(data_dir, finished)


def test_statistics_count_both_seats_of_one_branch(data_dir):
    record = get_finished_game(1)[0]
    indices = tuple(range(len(record.deals)))
    entries = (Participation("sam", "Sam", 0, indices[:2]), Participation("sam", "Sam", 1, indices[2:]))
    for seat in (0, 1):
        save_records(data_dir, replace(record, participations=entries), seat=seat)
    statistics = load_statistics(data_dir)
    assert (statistics.counts["hands"], statistics.finished_count) == (len(indices), 1)


def test_delete_game_makes_remaining_ending_count(data_dir):
    records = [build_ending(seed, True)[0] for seed in (1, 2)]
    save_records(data_dir, *records)
    delete_game(data_dir, 1)
    assert_only_record_counts(data_dir, records[1])


def test_drills_exclude_uncounted_ending(data_dir):
    absent, absent_result = build_ending(1, False)
    present, present_result = build_ending(2, True)
    save_records(data_dir, absent)
    rate_next_batch(data_dir)
    with open_transaction(data_dir) as db:
        db.execute("UPDATE drills SET is_examined = 1, due = ? WHERE id = 1", (date.min.isoformat(),))
        assert db.execute("SELECT count(*) FROM drills WHERE NOT is_examined").fetchone() > (0,)
    assert count_due_drills(data_dir, date.max) == 1
    save_records(data_dir, present)
    save_results(data_dir, absent_result, present_result)
    assert (count_due_drills(data_dir, date.max), confirm_next_candidate(data_dir)) == (0, False)


@pytest.mark.parametrize("is_synced_before_results", [False, True])
def test_person_book_counts_scoresheet_ending(data_dir, is_synced_before_results):
    records, results = zip(build_ending(1, False), build_ending(2, True), strict=True)
    save_records(data_dir, *records, seat=None, person_id="host")
    if is_synced_before_results:
        sync_person_book(data_dir, "sam")
    save_results(data_dir, *results)
    sync_person_book(data_dir, "sam")
    person_directory = get_person_directory(data_dir, "sam")
    assert load_credited_records(person_directory) == [records[1]]
    assert_only_record_counts(person_directory, records[1])
    delete_evening(data_dir, "id")
    sync_person_book(data_dir, "sam")
    assert load_credited_records(person_directory) == [records[1]]


@pytest.mark.parametrize("counted_index", [0, 1])
def test_person_book_distinguishes_endings_with_equal_scores(data_dir, counted_index):
    first, result = build_ending(1, True)
    *shared_deals, last_deal = first.deals
    *dealt_cards, second_last_card, last_card = last_deal.deck  # these two are never dealt
    last_deal = replace(last_deal, deck=(*dealt_cards, last_card, second_last_card))
    records = (first, replace(first, deals=(*shared_deals, last_deal)))
    for index, record in enumerate(records):
        save_records(data_dir, record, seat=None, person_id="host")
        finished_at = 1e9 + (index != counted_index)
        save_results(
            data_dir, replace(result, id=compute_result_id(GAME_ID, record), finished_at=finished_at)
        )
        sync_person_book(data_dir, "sam")
    assert load_credited_records(get_person_directory(data_dir, "sam")) == [records[counted_index]]


def test_person_book_drops_deleted_ending(data_dir):
    records = [build_ending(seed, True)[0] for seed in (1, 2)]
    save_records(data_dir, *records, seat=None, person_id="host")
    sync_person_book(data_dir, "sam")
    delete_game(data_dir, 1)
    sync_person_book(data_dir, "sam")
    person_directory = get_person_directory(data_dir, "sam")
    assert (len(list_games(person_directory)), load_credited_records(person_directory)) == (1, [records[1]])


def test_migration_counts_one_branch_of_format_2_fork(tmp_path):
    forked, reference = (copy_sample_directory(2, tmp_path / name) for name in ("forked", "reference"))
    with closing(sqlite3.connect(get_database_path(forked))) as db, db:
        _, game_id, *columns = db.execute("SELECT * FROM games WHERE id = 1").fetchone()
        db.execute(f"INSERT INTO games VALUES (6, ?{', ?' * len(columns)})", (f"{game_id}/1", *columns))
        record = json.loads(db.execute("SELECT record FROM records WHERE game = 1").fetchone()[0])
        deck = record["deals"][0]["deck"]
        deck[-2:] = reversed(deck[-2:])  # these two are never dealt
        db.execute("INSERT INTO records VALUES (6, ?)", (json.dumps(record),))
    assert len(list_games(forked)) == len(list_games(reference)) + 1
    assert load_statistics(forked).counts == load_statistics(reference).counts
