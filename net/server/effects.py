"""Effects that a server returns. They are executed in order, so a save precedes its broadcast."""

from dataclasses import dataclass

from engine.bots import Level
from engine.game import Score
from engine.record import Record
from engine.view import View
from net.protocol.replies import Reply
from net.protocol.room import TableId
from net.server.state import RoomState


@dataclass(frozen=True)
class GameSnapshot:
    table_id: TableId
    score: Score
    scored_record: Record  # the hands that anyone may see
    has_begun: bool  # a person has moved in this game, or a hand is scored


@dataclass(frozen=True)
class Save:
    """Commit `state`. If that fails, no later effect may be executed."""

    state: RoomState
    games: tuple[GameSnapshot, ...] = ()  # one for each table that is not in the lobby


@dataclass(frozen=True)
class SetPcTrust:
    """Store whether the PC with `key` needs no PIN at this host's later rooms."""

    key: str
    is_trusted: bool


@dataclass(frozen=True)
class Send:
    peer: int
    reply: Reply


@dataclass(frozen=True)
class CloseConnection:
    peer: int


@dataclass(frozen=True)
class ComputeBotMove:
    """Compute a move, and pass it to `RoomServer.apply_bot_move`."""

    table_id: TableId
    turn: int
    level: Level
    view: View


ServerEffect = Save | SetPcTrust | Send | CloseConnection | ComputeBotMove
