"""The puzzles that this player has attempted, and when each is due again.

A row of `drills` is one of the player's own moves, or a stock puzzle that they have attempted. An own move
starts as a candidate from the rating, and becomes due only once the coach's search has confirmed it.
"""

import sqlite3
from contextlib import suppress
from datetime import date
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.practice.puzzles import (
    Puzzle,
    create_puzzle,
    get_repeat_interval,
    is_clear_mistake,
    load_stock_lines,
    parse_stock_puzzle,
    permute_suits,
)
from engine.practice.rating import Skill
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.games import load_game
from net.protocol.room import BOT_NAMES

_MAX_PENDING = 10  # confirmation pauses while a topic has this many unattempted drills
# False for a drill from a branch of a forked game that does not count. True for a stock puzzle.
_COUNTED_CONDITION = "NOT EXISTS (SELECT 1 FROM games WHERE games.id = drills.game AND hands = 0)"
_DUE_CONDITION = f"due <= :today AND skill = coalesce(:topic, skill) AND {_COUNTED_CONDITION}"
_DUE_IMMEDIATELY = date.min.isoformat()


class Drill(NamedTuple):
    key: int | str  # the row of an own mistake, or a line of the stock
    puzzle: Puzzle  # with its suits changed
    game_date: date | None = None  # the day of the game, if the mistake was the player's own
    is_repeat: bool = False


def confirm_next_candidate(data_dir: Path) -> bool:
    """Run the coach's search on the newest drill candidate. Return False if none needs examining."""
    query = (
        "SELECT id, game, deal_index, action_index, skill FROM drills "
        f"WHERE NOT is_examined AND {_COUNTED_CONDITION} AND skill NOT IN (SELECT skill FROM drills "
        f"WHERE due = ? AND {_COUNTED_CONDITION} GROUP BY skill HAVING count(*) >= {_MAX_PENDING}) "
        "ORDER BY game DESC LIMIT 1"
    )
    with open_transaction(data_dir) as db:
        row = db.execute(query, (_DUE_IMMEDIATELY,)).fetchone()
    if row is None:
        return False
    row_id, game_number, deal_index, action_index, skill = row
    due = None
    with suppress(StorageError):  # the game is deleted or corrupt
        puzzle = create_puzzle(
            load_game(data_dir, game_number).record, deal_index, action_index, Skill(skill)
        )
        due = _DUE_IMMEDIATELY if is_clear_mistake(puzzle) else None
    with open_transaction(data_dir) as db:
        db.execute("UPDATE drills SET is_examined = 1, due = ? WHERE id = ?", (due, row_id))
    return True


def count_due_drills(data_dir: Path, today: date, topic: Skill | None = None) -> int:
    with open_transaction(data_dir) as db:
        query = f"SELECT count(*) FROM drills WHERE {_DUE_CONDITION}"
        return int(db.execute(query, {"today": today.isoformat(), "topic": topic}).fetchone()[0])


def _pick_least_recent_puzzle(db: sqlite3.Connection, topic: Skill | None, rng: Random) -> tuple[str, bool]:
    """Return the least recently attempted stock line, and whether it has been attempted."""
    last_attempt_dates = dict(db.execute("SELECT stock, tried FROM drills WHERE stock IS NOT NULL"))
    lines = [line for line in load_stock_lines() if topic is None or line.startswith(topic)]
    rng.shuffle(lines)
    line = min(lines, key=lambda line: last_attempt_dates.get(line, ""))
    return line, line in last_attempt_dates


def select_next_drill(data_dir: Path, topic: Skill | None, today: date, rng: Random) -> Drill:
    """Return the drill due longest, preferring the player's newest mistakes, or else a stock puzzle."""
    query = (
        f"SELECT id, stock, game, deal_index, action_index, skill, tried FROM drills WHERE {_DUE_CONDITION} "
        "ORDER BY due, game DESC LIMIT 1"
    )
    with open_transaction(data_dir) as db:
        row = db.execute(query, {"today": today.isoformat(), "topic": topic}).fetchone()
        line, is_repeat = (row[1], bool(row[-1])) if row else _pick_least_recent_puzzle(db, topic, rng)
    if line:
        puzzle = parse_stock_puzzle(line, BOT_NAMES)
        return Drill(line, permute_suits(puzzle, rng), None, is_repeat)
    row_id, _, game_number, deal_index, action_index, skill, _ = row
    try:
        stored_game = load_game(data_dir, game_number)
    except StorageError:  # a corrupt game must not block the other drills
        with open_transaction(data_dir) as db:
            db.execute("UPDATE drills SET due = NULL WHERE game = ?", (game_number,))
        return select_next_drill(data_dir, topic, today, rng)
    puzzle = create_puzzle(stored_game.record, deal_index, action_index, Skill(skill))
    return Drill(row_id, permute_suits(puzzle, rng), stored_game.entry.started.date(), is_repeat)


def record_answer(data_dir: Path, drill: Drill, is_correct: bool, today: date) -> date | None:
    """Store the outcome of `drill`, and return its next due date, or None if it does not repeat."""
    column = "stock" if isinstance(drill.key, str) else "id"
    with open_transaction(data_dir) as db:
        if column == "stock":
            insert = "INSERT OR IGNORE INTO drills (stock, skill, is_examined) VALUES (?, ?, 1)"
            db.execute(insert, (drill.key, drill.puzzle.skill))
        row = db.execute(f"SELECT solved, due FROM drills WHERE {column} = ?", (drill.key,)).fetchone()
        if row is None:  # its game has been deleted
            return None
        solved_count = row[0] + 1 if is_correct else 0
        # A stock puzzle repeats only after a wrong answer.
        interval = None if is_correct and row[1] is None else get_repeat_interval(solved_count)
        due = today + interval if interval else None
        db.execute(
            f"UPDATE drills SET solved = ?, tried = ?, due = ? WHERE {column} = ?",
            (solved_count, today.isoformat(), due and due.isoformat(), drill.key),
        )
    return due
