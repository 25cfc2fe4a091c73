"""Each evening's results and scoresheet, and the family table that aggregates them."""

import json
import sqlite3
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.derived_data import query_results, recount_scoresheet
from euchre_qt.storage.people import Person, query_people, resolve_person
from net.protocol.convert import to_plain
from net.protocol.evening import FIGURES, Evening, GameResult, iter_credits

ScoreCounts = dict[str, int]  # by the names in `FIGURES`
_EARLIEST_TIMESTAMP = 2**20  # `datetime` rejects some values outside this range on Windows
_LATEST_TIMESTAMP = 2**34


class PersonTotals(NamedTuple):
    person: Person
    counts: ScoreCounts


class StoredEvening(NamedTuple):
    id: str
    table_name: str
    date: datetime  # when its first game ended
    game_count: int
    scoresheet: list[PersonTotals]  # with the most wins first


@dataclass(frozen=True)
class EveningHistory:
    evenings: list[StoredEvening]  # newest first
    people: dict[str, Person]  # by id, including those who have been merged into others

    def build_family_table(self) -> list[PersonTotals]:
        """Return each person's totals in rank order, with an extra "evenings" count."""
        by_person: dict[Person, list[ScoreCounts]] = defaultdict(list)
        for evening in self.evenings:
            for person, counts in evening.scoresheet:
                by_person[person].append(counts)
        return _rank_totals(
            {
                person: {"evenings": len(evening_counts), **_sum_counts(evening_counts)}
                for person, evening_counts in by_person.items()
            }
        )


def _sum_counts(all_counts: list[ScoreCounts]) -> ScoreCounts:
    return {name: sum(counts[name] for counts in all_counts) for name in FIGURES}


def _rank_totals(totals: dict[Person, ScoreCounts]) -> list[PersonTotals]:
    rows = (PersonTotals(*row) for row in totals.items())
    return sorted(rows, key=lambda row: (-row.counts["wins"], -row.counts["points"], row.person.name))


def get_finish_time(result: GameResult) -> float:
    """Return `result.finished_at`, or the current time if the host gave no usable one."""
    return result.finished_at if _EARLIEST_TIMESTAMP < result.finished_at < _LATEST_TIMESTAMP else time.time()


def save_evening(db: sqlite3.Connection, room_name: str, evening: Evening) -> None:
    """Add the results that are new and were never deleted, inside the caller's transaction."""
    db.executemany(
        "INSERT INTO results SELECT :id, :evening_id, :table_name, :finished, :result, :game_id "
        "WHERE :id NOT IN deleted_results ON CONFLICT (id) DO UPDATE SET result = excluded.result",
        [
            {
                "id": result.id,
                "evening_id": evening.id,
                "table_name": room_name,
                "finished": get_finish_time(result),
                "result": json.dumps(to_plain(result)),
                "game_id": result.game_id,
            }
            for result in evening.results
        ],
    )
    recount_scoresheet(db, evening.id)


def is_evening_stored(db: sqlite3.Connection, evening_id: str) -> bool:
    return db.execute("SELECT 1 FROM results WHERE evening_id = ?", (evening_id,)).fetchone() is not None


def is_result_deleted(db: sqlite3.Connection, result_id: str) -> bool:
    return db.execute("SELECT 1 FROM deleted_results WHERE id = ?", (result_id,)).fetchone() is not None


def drop_deleted_results(db: sqlite3.Connection, evening: Evening) -> Evening:
    results = tuple(result for result in evening.results if not is_result_deleted(db, result.id))
    return replace(evening, results=results)


def load_results(data_dir: Path, evening_id: str) -> list[tuple[datetime, GameResult]]:
    """Return (end time, result) pairs in playing order, without the endings that count for nobody."""
    with open_transaction(data_dir) as db:
        dated_results = query_results(db, evening_id)
    counted_ids = {credit.result.id for credit in iter_credits(result for _, result in dated_results)}
    return [(ended, result) for ended, result in dated_results if result.id in counted_ids]


def load_evenings(data_dir: Path) -> EveningHistory:
    with open_transaction(data_dir) as db:
        db.execute("BEGIN")  # another process may be adding a game
        people = query_people(db)
        scoresheets: dict[str, dict[Person, ScoreCounts]] = defaultdict(dict)
        for evening_id, person_id, *numbers in db.execute("SELECT * FROM scoresheets"):
            scoresheet = scoresheets[evening_id]
            person = resolve_person(people, person_id)
            counts = dict(zip(FIGURES, numbers, strict=True))
            scoresheet[person] = _sum_counts([scoresheet[person], counts]) if person in scoresheet else counts
        rows = db.execute(
            "SELECT evening_id, table_name, min(finished), count(DISTINCT game_id) FROM results "
            "GROUP BY evening_id ORDER BY 3 DESC"
        )
        evenings = [
            StoredEvening(
                evening_id,
                name,
                datetime.fromtimestamp(first_end_time),
                game_count,
                _rank_totals(scoresheets[evening_id]),
            )
            for evening_id, name, first_end_time, game_count in rows
            if evening_id in scoresheets
        ]
    return EveningHistory(evenings, people)


def delete_evening(data_dir: Path, evening_id: str) -> None:
    """Delete its results, leaving tombstones, and any table that was kept only for its scoresheet."""
    with open_transaction(data_dir) as db:
        db.execute(
            "INSERT OR IGNORE INTO deleted_results SELECT id FROM results WHERE evening_id = ?", (evening_id,)
        )
        db.execute("DELETE FROM tables WHERE closed_evening_id = ?", (evening_id,))
        db.execute("DELETE FROM results WHERE evening_id = ?", (evening_id,))
        db.execute("DELETE FROM scoresheets WHERE evening_id = ?", (evening_id,))
