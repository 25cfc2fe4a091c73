"""The effects that a participant adds to those of its client and server."""

from dataclasses import dataclass

from net.client.effects import ClientEffect
from net.server.effects import ServerEffect
from net.server.state import RoomState


@dataclass(frozen=True)
class Listen:
    """Serve and advertise a room, on `port` if it is free. Then call `Participant.handle_listening`."""

    room_id: str
    name: str
    port: int


@dataclass(frozen=True)
class StopListening:
    """Stop serving. The final messages are already queued."""


@dataclass(frozen=True)
class DeleteRoom:
    """Delete the saved room. The record book keeps its scored hands."""

    state: RoomState


@dataclass(frozen=True)
class CloseRoom:
    """The host has left between games. The room stays resumable only if its evening is still running."""

    state: RoomState


Effect = ClientEffect | ServerEffect | Listen | StopListening | DeleteRoom | CloseRoom
