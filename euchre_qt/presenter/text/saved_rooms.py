"""Describes a saved room on the start screen."""

from engine.board import get_side
from euchre_qt.presenter.text.formatting import UNNAMED
from euchre_qt.storage.tables import ResumableTable
from net.protocol.names import to_name_key


def format_resumable_title(table: ResumableTable, player_name: str) -> str:
    """Name the room's player unless that is `player_name`, since Resume continues as that person."""
    kind = "solo game" if table.solo else "hosted game"
    owner_name = table.summary.player_name
    is_own = owner_name in ("", UNNAMED) or to_name_key(owner_name) == to_name_key(player_name)
    return f"Your {kind}" if is_own else f"{owner_name}’s {kind}"


def format_resumable_table(table: ResumableTable) -> str:
    summary = table.summary
    if not summary.name:
        return "Unfinished"
    if not summary.games:
        return f"{summary.name}: {'between games' if summary.has_results else 'in the lobby'}"
    game = next((game for game in summary.games if game.host_seat is not None), summary.games[0])
    host_side = get_side(game.host_seat or 0)
    score_text = f"us {game.score[host_side]}, them {game.score[1 - host_side]}"
    return score_text.capitalize() if table.solo else f"{summary.name}: {score_text}"
