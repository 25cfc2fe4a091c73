"""One file of resume state for each membership at a table hosted elsewhere."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from euchre_qt.storage.files import (
    CorruptDataError,
    StorageError,
    make_corrupt_file_error,
    read_json,
    write_json,
)
from euchre_qt.storage.migrations import migrate_seat_file
from net.client.resume_state import ResumeState, validate_resume_state
from net.protocol.errors import WireError
from net.protocol.invite import Invite
from net.protocol.room import Stage

_MAX_STORED_STATES = 20
_MAX_RECENT_TABLES = 5
_MTIME_RESOLUTION_SECONDS = 2  # on FAT, the coarsest file system


@dataclass(frozen=True)
class RecentTable:
    name: str
    link: str
    unfinished: bool


def _get_path(data_dir: Path, resume_state: ResumeState) -> Path:
    token_hash = hashlib.sha256(resume_state.token.encode()).hexdigest()[:12]
    return data_dir / "seats" / f"{resume_state.room_id}-{token_hash}.json"


def save_resume_state(data_dir: Path, resume_state: ResumeState) -> None:
    path = _get_path(data_dir, resume_state)
    write_json(path, resume_state, indent=None)
    with suppress(OSError):  # the file is saved, and only its order is affected
        _mark_newest(path)


def _mark_newest(path: Path) -> None:
    """Make `path` the newest by modification time, which orders the files, even if the clock was set back."""
    other_times = [other.stat().st_mtime for other in path.parent.glob("*.json") if other != path]
    if other_times and path.stat().st_mtime <= max(other_times):
        timestamp = max(other_times) + _MTIME_RESOLUTION_SECONDS
        os.utime(path, (timestamp, timestamp))


def delete_resume_state(data_dir: Path, resume_state: ResumeState) -> None:
    with suppress(OSError):
        _get_path(data_dir, resume_state).unlink()


def _read_resume_state(path: Path) -> ResumeState | None:
    resume_state = read_json(path, ResumeState, migrate_seat_file)
    if resume_state is None:
        return None
    try:
        validate_resume_state(resume_state)
    except WireError as error:
        raise make_corrupt_file_error(path) from error
    return resume_state


def load_resume_states(data_dir: Path) -> list[ResumeState]:
    """Return all resume states, newest first. Corrupt files are quarantined; the key alone can rejoin."""
    entries = []
    for path in (data_dir / "seats").glob("*.json"):
        with suppress(StorageError, FileNotFoundError):
            try:
                entries.append((path.stat().st_mtime, _read_resume_state(path)))
            except CorruptDataError as error:
                error.quarantine()
    return [resume_state for _, resume_state in sorted(entries, key=lambda entry: -entry[0]) if resume_state]


def clear_checkpoints(data_dir: Path, game_id: str, person_id: str | None) -> None:
    """Remove a game in play from that person's resume states, so that no takeover restores it."""
    for state in load_resume_states(data_dir):
        if state.room is None or state.person_id != person_id:
            continue
        tables = tuple(
            replace(table, stage=Stage.LOBBY, paused_by=None)
            if (table.game_id, table.stage) == (game_id, Stage.PLAYING)
            else table
            for table in state.room.tables
        )
        if tables != state.room.tables:
            checkpoints = tuple(
                checkpoint
                for checkpoint in state.checkpoints
                if tables[checkpoint.table_id].stage is not Stage.LOBBY
            )
            room = replace(state.room, tables=tables)
            save_resume_state(data_dir, replace(state, room=room, checkpoints=checkpoints))


def prune_resume_states(data_dir: Path, resume_states: list[ResumeState]) -> None:
    for resume_state in resume_states[_MAX_STORED_STATES:]:
        delete_resume_state(data_dir, resume_state)


def format_invite_link(resume_state: ResumeState) -> str:
    contact = resume_state.host.contact
    return str(Invite(contact.addresses, contact.port, contact.fingerprint))


def list_recent_tables(data_dir: Path) -> list[RecentTable]:
    """Return the last table joined at each host, newest first."""
    by_host: dict[str, RecentTable] = {}
    for resume_state in load_resume_states(data_dir):
        if resume_state.room:
            recent = RecentTable(
                resume_state.room.name, format_invite_link(resume_state), resume_state.is_unfinished
            )
            by_host.setdefault(resume_state.host.contact.fingerprint, recent)
    return list(by_host.values())[:_MAX_RECENT_TABLES]
