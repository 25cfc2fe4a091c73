"""The memberships of this PC's players in network rooms, as a guest or as a former host."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from euchre_qt.session.config import HostConfig, JoinConfig, SessionConfig, SoloConfig
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.games import load_game
from euchre_qt.storage.resume_states import format_invite_link, load_resume_states
from euchre_qt.storage.tables import format_membership_id, list_saved_row_ids, load_table
from net.client.resume_state import ResumeState
from net.failover.takeover import build_host_resume_state
from net.protocol.evening import merge_evening
from net.protocol.options import Levels
from net.server.room_server import RoomServer


@dataclass(frozen=True)
class Membership:
    resume_state: ResumeState
    saved_table: RoomServer | None = None  # not running: the state that this PC saved as host

    @property
    def lock_name(self) -> str:
        return format_membership_id(self.resume_state.room_id, self.resume_state.key)

    @property
    def is_headless_host(self) -> bool:
        return self.saved_table is not None and not self.saved_table.state.room.host.is_person


def _iter_hosted_memberships(data_dir: Path) -> Iterator[Membership]:
    with suppress(StorageError):  # a guest plays on without the database
        for row_id in list_saved_row_ids(data_dir, solo=False):
            with suppress(StorageError):
                table = RoomServer(load_table(data_dir, row_id), Random(), 0.0)
                yield Membership(build_host_resume_state(table), table)


def _add_results(membership: Membership, other: ResumeState) -> Membership:
    state = membership.resume_state
    evening = state.evening
    past_evenings = state.past_evenings
    for other_evening in (*other.past_evenings, other.evening):
        evening, past_evenings = merge_evening(evening, past_evenings, other_evening)
    return replace(membership, resume_state=replace(state, evening=evening, past_evenings=past_evenings))


def load_memberships(data_dir: Path, resume_states: list[ResumeState] | None = None) -> list[Membership]:
    """Return the memberships from `resume_states`, then those of hosted tables, each newest first."""
    hosted_by_name = {membership.lock_name: membership for membership in _iter_hosted_memberships(data_dir)}
    memberships = []
    for membership in map(
        Membership, load_resume_states(data_dir) if resume_states is None else resume_states
    ):
        hosted = hosted_by_name.pop(membership.lock_name, None)
        memberships.append(_add_results(hosted, membership.resume_state) if hosted else membership)
    return [*memberships, *hosted_by_name.values()]


def build_resume_config(data_dir: Path, game_number: int, levels: Levels) -> SessionConfig:
    """Return the config that resumes a stored game: at its table if that still exists, or else with bots."""
    game = load_game(data_dir, game_number)
    expected = (game.entry.game_id, game.record.deals)
    for membership in load_memberships(data_dir):
        state = membership.resume_state
        if state.room and any(
            (state.room.tables[checkpoint.table_id].game_id, checkpoint.record.deals) == expected
            for checkpoint in state.checkpoints
        ):
            if membership.saved_table:
                return HostConfig(resume=True, game_id=game.entry.game_id)
            return JoinConfig(format_invite_link(state))
    return SoloConfig(levels=levels, game_number=game_number)
