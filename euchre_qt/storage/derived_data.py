"""Stored values that are computed from records and results. Some are recomputed after a migration."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from engine.attribution import find_credited, list_hand_indices
from engine.errors import EuchreError
from engine.game import Score
from engine.record import Record, replay_record
from engine.stats import COUNT_NAMES, summarise_game
from net.protocol.convert import from_plain, to_plain
from net.protocol.evening import FIGURES, Evening, GameResult, iter_credits
from net.protocol.room import Stage, TableId
from net.server.state import RoomState
from net.server.table.result import compute_result_id


@dataclass(frozen=True)
class SavedGame:
    game_id: str
    score: Score
    host_seat: int | None


@dataclass(frozen=True)
class RoomSummary:
    """What can be listed about a saved room without loading its state."""

    name: str = ""  # empty if the room is corrupt
    games: tuple[SavedGame, ...] = ()  # one for each table that is not in the lobby
    has_results: bool = False
    player_name: str = ""  # of the host; empty if it is only a screen


def encode_summary(state: RoomState, scores: Mapping[TableId, Score] | None = None) -> str:
    """Return the JSON of a `RoomSummary`. Without `scores`, each table's record is replayed."""
    room = state.room
    if scores is None:
        records = enumerate(table.record for table in state.tables)
        scores = {table_id: replay_record(record).score for table_id, record in records if record}
    games = tuple(
        SavedGame(table.game_id, scores[table.id], table.find_seat(room.host_id))
        for table in room.tables
        if table.id in scores
    )
    player_name = room.host.name if room.host.is_person else ""
    return json.dumps(to_plain(RoomSummary(room.name, games, bool(state.evening.results), player_name)))


def compute_game_columns(record: Record, seat: int | None, person_id: str | None) -> dict[str, object]:
    """Return the columns of `games`. The counts cover only the hands that `person_id` played in `seat`."""
    summary = summarise_game(record, None)
    own_indices = () if seat is None else list_hand_indices(record, seat, person_id)
    own_deals = tuple(deal for index, deal in enumerate(record.deals) if index in own_indices)
    return {
        **{f"name_{index}": player.name for index, player in enumerate(record.players)},
        **{f"level_{index}": player.bot or "" for index, player in enumerate(record.players)},
        "bots": sum(1 << index for index, player in enumerate(record.players) if player.bot),
        "score_0": summary.score[0],
        "score_1": summary.score[1],
        "winner": summary.winner,
        "hinted": record.hinted,
        "undone": record.undone,
        "hands_scored": summary.counts["hands"],
        **summarise_game(replace(record, deals=own_deals), seat).counts,
    }


def update_game(db: sqlite3.Connection, game_number: int, columns: Mapping[str, object]) -> None:
    assignments = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE games SET {assignments} WHERE id = ?", (*columns.values(), game_number))


def query_results(db: sqlite3.Connection, evening_id: str) -> list[tuple[datetime, GameResult]]:
    """Return (end time, result) pairs. Corrupt rows are skipped, so that they cannot block saving a game."""
    results = []
    query = "SELECT finished, result FROM results WHERE evening_id = ? ORDER BY finished, rowid"
    for finished, text in db.execute(query, (evening_id,)):
        with suppress(ValueError, EuchreError):
            results.append((datetime.fromtimestamp(finished), from_plain(json.loads(text), GameResult)))
    return results


def recount_scoresheet(db: sqlite3.Connection, evening_id: str) -> None:
    """Tally the stored results, which may come from several copies of a forked room."""
    results = tuple(result for _, result in query_results(db, evening_id))
    for tally in Evening(evening_id, results).tallies.values():
        if not tally.is_bot:
            db.execute("INSERT OR IGNORE INTO people (id, name) VALUES (?, ?)", (tally.id, tally.name))
            db.execute(
                "INSERT OR REPLACE INTO scoresheets VALUES (?, ?, ?, ?, ?, ?, ?)",
                (evening_id, tally.id, *(getattr(tally, count_name) for count_name in FIGURES)),
            )
    for game_id in {result.game_id for result in results}:
        count_one_branch(db, game_id)


class _BranchRow(NamedTuple):
    game_number: int
    seat: int
    record: Record
    result_id: str | None  # None if the branch is unfinished
    is_creditable: bool  # the row's person gets the win or loss if this branch counts
    has_counts: bool


def _query_branch_rows(db: sqlite3.Connection, game_id: str) -> dict[str | None, list[_BranchRow]]:
    """Return by person id the rows that are one of several, or have no counts. Corrupt rows are skipped."""
    query = (
        "SELECT id, person_id, seat, winner IS NOT NULL, hands > 0, record, (SELECT is_credited "
        "FROM game_players AS player WHERE (game, player.seat, player.person_id) = "
        "(games.id, games.seat, games.person_id)) FROM games JOIN records ON game = id "
        "WHERE game_id = ? AND seat IS NOT NULL AND hands_scored > 0 AND (hands = 0 OR EXISTS ("
        "SELECT 1 FROM games AS other WHERE other.game_id = games.game_id "
        "AND other.person_id IS games.person_id AND other.id != games.id))"
    )
    rows = defaultdict(list)
    for number, person_id, seat, is_finished, has_counts, text, is_credited in db.execute(query, (game_id,)):
        with suppress(ValueError, LookupError, EuchreError):
            record = from_plain(json.loads(text), Record)
            entry = find_credited(record.participations, len(record.deals)).get(seat)
            is_creditable = bool(is_credited or (is_finished and entry and entry.person_id == person_id))
            result_id = compute_result_id(game_id, record) if is_finished else None
            rows[person_id].append(_BranchRow(number, seat, record, result_id, is_creditable, has_counts))
    return rows


def _query_counted_result_ids(db: sqlite3.Connection, game_id: str, person_id: str | None) -> set[str]:
    evening_ids = db.execute("SELECT DISTINCT evening_id FROM results WHERE game_id = ?", (game_id,))
    results = [result for (evening_id,) in evening_ids for _, result in query_results(db, evening_id)]
    return {credit.result.id for credit in iter_credits(results) if credit.player.id == person_id}


def _select_counted_branch(rows: list[_BranchRow], counted_result_ids: Collection[str]) -> Record:
    """Prefer an ending that credits the person, the scoresheet's, any ending, then the longest branch.

    In a tie, the branch that counts already is selected, and then the one that was stored first.
    """
    return max(
        rows,
        key=lambda row: (
            row.is_creditable,
            row.result_id in counted_result_ids,
            row.result_id is not None,
            0 if row.result_id else len(row.record.deals),
            row.has_counts,
            -row.game_number,
        ),
    ).record


def _is_prefix(record: Record, other: Record) -> bool:
    hands, other_hands = (
        [(deal.dealer, deal.deck, deal.actions) for deal in deals] for deals in (record.deals, other.deals)
    )
    return hands == other_hands[: len(hands)]


def count_one_branch(
    db: sqlite3.Connection, game_id: str, results_db: sqlite3.Connection | None = None
) -> None:
    """Count one branch of `game_id` for each person. Their other branches get zero counts and no credit.

    `results_db` holds the scoresheet's results, and defaults to `db`.
    """
    for person_id, rows in _query_branch_rows(db, game_id).items():
        result_ids = _query_counted_result_ids(results_db or db, game_id, person_id)
        counted_record = _select_counted_branch(rows, result_ids)
        for row in rows:
            is_counted = _is_prefix(row.record, counted_record)  # a branch has a row for each seat played
            if not is_counted:
                update_game(db, row.game_number, dict.fromkeys(COUNT_NAMES, 0))
            elif not row.has_counts:
                with suppress(EuchreError):  # the record is corrupt
                    update_game(db, row.game_number, compute_game_columns(row.record, row.seat, person_id))
            db.execute(
                "UPDATE game_players SET is_credited = ? WHERE (game, person_id, seat) = (?, ?, ?)",
                (is_counted and row.is_creditable, row.game_number, person_id, row.seat),
            )


def list_multi_row_game_ids(db: sqlite3.Connection) -> list[str]:
    """Return the ids of the games that have several rows in `games`, as every forked game does."""
    return [row[0] for row in db.execute("SELECT game_id FROM games GROUP BY game_id HAVING count(*) > 1")]


def complete_migration(db: sqlite3.Connection, version: int) -> None:
    """Compute what a migration from format `version` could not. Corrupt rows are left unchanged."""
    _complete_saved_rooms(db)
    _recount_games(db, is_every_game_stale=version == 1)  # format 1 stored fewer statistics
    forked = "SELECT evening_id FROM results GROUP BY evening_id HAVING count(DISTINCT game_id) < count(*)"
    for (evening_id,) in db.execute(forked).fetchall():
        recount_scoresheet(db, evening_id)
    for game_id in list_multi_row_game_ids(db):
        count_one_branch(db, game_id)


def _recount_games(db: sqlite3.Connection, is_every_game_stale: bool) -> None:
    query = (
        "SELECT id, seat, person_id FROM games WHERE ? OR NOT EXISTS (SELECT 1 FROM game_players AS player "
        "WHERE (game, player.seat, player.hands) = (id, games.seat, games.hands))"
    )
    for game_number, seat, person_id in db.execute(query, (is_every_game_stale,)).fetchall():
        row = db.execute("SELECT record FROM records WHERE game = ?", (game_number,)).fetchone()
        with suppress(ValueError, EuchreError):
            record = from_plain(json.loads(row[0] if row else ""), Record)
            update_game(db, game_number, compute_game_columns(record, seat, person_id))


def _complete_saved_rooms(db: sqlite3.Connection) -> None:
    for row_id, text in db.execute("SELECT id, state FROM tables").fetchall():
        with suppress(ValueError, LookupError, EuchreError):
            state = from_plain(json.loads(text), RoomState)
            for table_id, table in enumerate(state.tables):
                if table.record:
                    game = replay_record(table.record)
                    stage = Stage.PLAYING if game.winner is None else Stage.OVER
                    state.load_game(table_id, _trim_participations(table.record, game.hands_scored), stage)
            db.execute(
                "UPDATE tables SET state = ?, summary = ? WHERE id = ?",
                (json.dumps(to_plain(state)), encode_summary(state), row_id),
            )


def _trim_participations(record: Record, hands_scored: int) -> Record:
    """Drop the indices of unscored deals, which a migration cannot tell from scored ones."""
    trimmed = (
        replace(entry, hand_indices=tuple(index for index in entry.hand_indices if index < hands_scored))
        for entry in record.participations
    )
    return replace(record, participations=tuple(entry for entry in trimmed if entry.hand_indices))
