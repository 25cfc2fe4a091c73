from dataclasses import replace
from datetime import datetime

import pytest

from euchre_qt.storage.csv_export import escape_cell
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.effect_handler import StorageEffectHandler
from euchre_qt.storage.evenings import (
    delete_evening,
    load_evenings,
    load_results,
    save_evening,
)
from euchre_qt.storage.people import merge_people, separate_person
from net.protocol.evening import FIGURES, Evening, build_scoresheet
from net.protocol.people import Member
from tests.euchre_qt.presenter.room_harness import RoomHarness
from tools.drivers.stored_data import store_evening

GAME = ("Ann", "Bea", "Cy", "Otto")


def load_family_column(data_dir, count_name="wins"):
    return {person.id: counts[count_name] for person, counts in load_evenings(data_dir).build_family_table()}


def test_stored_scoresheet_matches_displayed_scoresheet(data_dir):
    party = RoomHarness("Bea", "Cy", "Di", "Eve").play_games(3)
    with StorageEffectHandler(data_dir, print) as storage_handler:
        for save in party.saves:
            if not save.state.room.is_playing:
                storage_handler.handle_effect(save)
    (evening,) = load_evenings(data_dir).evenings
    displayed = build_scoresheet(party.room, party.server.state.evening)
    assert {person.name: dict(counts) for person, counts in evening.scoresheet} == {
        row.name: {count_name: getattr(row, count_name) for count_name in FIGURES} for row in displayed
    }
    assert (evening.table_name, evening.game_count) == ("Kitchen", 3)


def test_family_table_sums_by_key_with_latest_names_and_no_bots(data_dir):
    store_evening(data_dir, "a", GAME)
    store_evening(data_dir, "a", GAME, GAME)
    store_evening(
        data_dir,
        "b",
        ("Bea/2", "Ann", "Bea", "Cy"),
        members=[Member("Ann", "Gran", is_connected=True, portrait=8)],
    )
    assert load_family_column(data_dir, "games") == {"Ann": 3, "Cy": 3, "Bea": 3, "Bea/2": 1}
    leader, counts = next(
        row for row in load_evenings(data_dir).build_family_table() if row.person.id == "Ann"
    )
    assert (leader.name, leader.portrait) == ("Gran", 8)
    assert counts == {"evenings": 2, "games": 3, "wins": 2, "points": 24, "loners": 3, "euchres": 6}


def test_merge_covers_later_games_and_is_reversible_in_any_order(data_dir):
    store_evening(data_dir, "a", ("Bea", "Ann", "Cy", "Di"), ("Bea/2", "Ann", "Cy", "Di"))
    store_evening(data_dir, "b", ("Bea/3", "Ann", "Cy", "Di"))
    before = load_family_column(data_dir)
    merge_people(data_dir, "Bea/3", "Bea/2")
    merge_people(data_dir, "Bea/2", "Bea")
    merge_people(data_dir, "Bea", "Bea/3")  # they are one already
    assert (load_family_column(data_dir)["Bea"], load_family_column(data_dir, "evenings")["Bea"]) == (3, 2)
    store_evening(data_dir, "c", ("Bea/3", "Ann", "Cy", "Di"))
    assert load_family_column(data_dir)["Bea"] == 4
    delete_evening(data_dir, "c")
    separate_person(data_dir, "Bea/2")
    assert load_family_column(data_dir)["Bea/2"] == 2
    separate_person(data_dir, "Bea/3")
    assert load_family_column(data_dir) == before


def test_game_that_finished_twice_counts_once_at_its_finish_time(data_dir):
    store_evening(data_dir, "template", GAME)
    ((_, template),) = load_results(data_dir, "template")
    delete_evening(data_dir, "template")
    first = replace(template, id="first", finished_at=1_700_000_000.0)
    second = replace(template, id="second", score=(4, 10), finished_at=1_700_000_600.0)
    for result in (second, first):
        with open_transaction(data_dir) as db:
            save_evening(db, "Kitchen", Evening("a", (result,)))
    (evening,) = load_evenings(data_dir).evenings
    assert (evening.game_count, load_results(data_dir, "a")) == (1, [(evening.date, first)])
    assert evening.date == datetime.fromtimestamp(first.finished_at)
    assert load_family_column(data_dir) == {"Ann": 1, "Cy": 1, "Bea": 0}


def test_save_evening_survives_corrupt_result(data_dir):
    store_evening(data_dir, "a", GAME)
    with open_transaction(data_dir) as db:
        db.execute("UPDATE results SET result = '{'")
    store_evening(data_dir, "a", GAME, GAME)
    assert len(load_results(data_dir, "a")) == 2


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-2", "@SUM(A1)", "007", "1/2", "June 2", "true", "＝A1", "#N/A"]
)
def test_escape_cell_quotes_formulas_numbers_and_dates(name):
    assert escape_cell(name) == f"'{name}"


@pytest.mark.parametrize(
    ("name", "cell"), [("Zoë", "Zoë"), ("山田", "山田"), ("A; B", "A; B"), ("x;=A", "x;'=A")]
)
def test_escape_cell_changes_plain_names_only_after_semicolon(name, cell):
    assert escape_cell(name) == cell
