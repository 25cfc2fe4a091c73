"""Compares the product's scoresheets and stored data with the referee's account."""

from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.derived_data import query_results
from euchre_qt.storage.evenings import load_evenings
from euchre_qt.storage.games import list_games, load_game
from net.protocol.evening import build_scoresheet
from tests.net.simulator.referee.tally import Totals


def audit_final_state(world, host_pc):
    """Every human is connected to `host_pc`, and no upload is pending."""
    _check_stored_hands(world)
    _check_stored_results(world)
    _check_scoresheets(world, host_pc)
    _check_family_table(world, host_pc)


def _check_stored_hands(world):
    for pc, received_games in world.referee.received_hands.items():
        records = (load_game(pc.data_directory, entry.id).record for entry in list_games(pc.data_directory))
        stored_games = [tuple(deal.deck for deal in record.deals) for record in records]
        for decks in received_games:
            assert any(stored[: len(decks)] == decks for stored in stored_games), f"a hand was lost at {pc}"


def _load_result_ids(world, pc):
    with open_transaction(pc.data_directory) as db:
        evening_ids = {ending.evening_id for ending in world.referee.tally.endings.values()}
        results = [result for evening_id in evening_ids for _, result in query_results(db, evening_id)]
    for result in results:
        assert result == world.referee.results[result.id], f"stored result {result.id} changed at {pc}"
    return {result.id for result in results}


def _check_stored_results(world):
    """A guest need not store an earlier evening in which its user did not play."""
    endings = world.referee.tally.endings
    for (pc, user), result_ids in world.referee.received_result_ids.items():
        expected = {
            result_id for result_id in result_ids if user is None or user in endings[result_id].totals
        }
        assert expected <= _load_result_ids(world, pc), f"a stored result was lost at {pc}"


def _check_scoresheets(world, host_pc):
    referee = world.referee
    update = host_pc.player.update
    result_ids = set()
    for evening in (*update.past_evenings, update.evening):
        evening_result_ids = {result.id for result in evening.results}
        for result_id in evening_result_ids:
            assert referee.tally.endings[result_id].evening_id == evening.id, "a result changed its evening"
        lines = [
            (tally.id, Totals(*(getattr(tally, name) for name in Totals._fields)))
            for tally in build_scoresheet(update.room, evening)
        ]
        _compare_totals(referee, lines, evening_result_ids, "scoresheet")
        result_ids |= evening_result_ids
    # Only a PC that rejoins uploads its results. The others stay in its own record book.
    world.event_counts["result not uploaded"] += len(referee.results.keys() - result_ids)
    for pc in world.pcs:
        if pc.program:
            missing = referee.received_result_ids[pc, pc.program.user] - result_ids
            assert not missing, f"a result was lost: {pc} had {sorted(missing)}"


def _check_family_table(world, host_pc):
    lines = [
        (person.id, Totals(*(counts[name] for name in Totals._fields)))
        for person, counts in load_evenings(host_pc.data_directory).build_family_table()
    ]
    result_ids = _load_result_ids(world, host_pc)
    missing = world.referee.received_result_ids[host_pc, host_pc.program.user] - result_ids
    assert not missing, f"the host has not stored the results {sorted(missing)}"
    _compare_totals(world.referee, lines, result_ids, "family table")


def _compare_totals(referee, lines, result_ids, table_name):
    """`lines` holds a person id and `Totals` for each line of the product's table."""
    actual = {}
    for person_id, totals in lines:
        human = referee.find_human(person_id)
        if any(totals):
            assert actual.setdefault(human, totals) is totals, f"{human} has two lines on the {table_name}"
    expected = referee.tally.compute_totals(result_ids)
    assert actual == expected, f"the {table_name} has {actual}, expected {expected}"
