"""Conversions between a host's state and a guest's."""

from dataclasses import replace
from random import Random

from net.client.resume_state import ResumeState
from net.protocol.keys import derive_public_key
from net.protocol.people import Presence
from net.protocol.replies import HostAddress
from net.server.room_server import RoomServer
from net.server.state import RoomState, TableState

_TURN_BITS = 24


def build_takeover_state(resume_state: ResumeState, rng: Random, was_passed: bool = False) -> RoomState:
    """Return the next generation of the room, built from public state alone."""
    room = resume_state.room
    assert room
    records = {checkpoint.table_id: checkpoint.record for checkpoint in resume_state.checkpoints}
    state = RoomState(
        replace(
            room,
            host_id=resume_state.person_id,
            generation=room.generation + 1,
            passing_to=None,
            tables=tuple(replace(table, paused_by=None) for table in room.tables),
        ),
        resume_state.evening,
        # Random turn numbers, so that no move meant for another host is accepted.
        tuple(TableState(records.get(table.id), rng.getrandbits(20) << _TURN_BITS) for table in room.tables),
        past_evenings=resume_state.past_evenings,
        chat=resume_state.chat,
        host_token=resume_state.token,
        vouchers=resume_state.vouchers,
    )
    for binding in resume_state.newer_bindings:
        state.set_member(replace(state.get_member(binding.person_id), binding=binding))
    if not was_passed and room.host_id != resume_state.person_id:  # the table has already waited for them
        state.set_presence(room.host_id, Presence.STAND_IN)
    state.renew_secrets(rng)
    return state


def build_host_resume_state(server: RoomServer) -> ResumeState:
    """Return the state with which a host authenticates another copy of its room, and joins it."""
    state = server.state
    host = state.room.host
    assert host.contact
    return ResumeState(
        state.host_token,
        host.id,
        host.name,
        state.room.id,
        HostAddress(derive_public_key(state.host_token), host.contact),
        host.contact.port,
        was_host=True,
        room=state.room,
        checkpoints=server.checkpoints,
        evening=state.evening,
        past_evenings=state.past_evenings,
        chat=state.chat,
        vouchers=state.vouchers,
    )
