"""The History tab: the stored games, read one page at a time, and the actions on the selected game."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from engine.board import SEATS, get_partner_seat, get_side
from euchre_qt.presenter.analysis.export import request_export
from euchre_qt.presenter.analysis.opened_game import from_stored_game
from euchre_qt.presenter.analysis.review import ReviewPresenter
from euchre_qt.presenter.history.display import GameRow, GamesTab
from euchre_qt.presenter.history.repository import HistoryRepository
from euchre_qt.presenter.history.statistics_display import Tone
from euchre_qt.presenter.screens.errors import EmitOutput, report_errors
from euchre_qt.presenter.screens.outputs import AskConfirmation, CloseScreen, OpenScreen, StartSession
from euchre_qt.presenter.screens.presenter import BindChoice, BindControl
from euchre_qt.presenter.text.formatting import format_count, format_date
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.empty_state import EmptyState
from euchre_qt.presenter.view_models.evening import TeamMember
from euchre_qt.presenter.view_models.portraits import get_bot_portrait
from euchre_qt.storage.games import GameEntry
from euchre_qt.storage.settings import Settings
from euchre_qt.tasks.runner import Callback

PAGE_SIZE = 100
_EMPTY_STATE = EmptyState(
    "No games yet", "Every game that you play is kept here, to look through again or to share as a file."
)


def _get_outcome(game: GameEntry) -> tuple[str, Tone]:
    if not game.finished:
        return "Unfinished", "neutral"
    if game.seat is None:
        return "Hosted", "neutral"
    if not game.is_credited:
        return "Not counted", "neutral"
    return ("Won", "good") if game.winner == get_side(game.seat) else ("Lost", "bad")


def _format_details(game: GameEntry) -> str:
    parts = [
        f"Game {game.id}",
        f"{format_date(game.started)}, {game.started:%H:%M}",
        format_count(game.hand_count, "hand"),
    ]
    if game.hinted:
        parts.append("hints")
    if game.undone:
        parts.append("undo")
    return "  ·  ".join(parts)


def _build_row(game: GameEntry) -> GameRow:
    own_seat = game.seat or 0
    own_side = get_side(own_seat)
    outcome, tone = _get_outcome(game)
    score = f"{game.score[own_side]}–{game.score[1 - own_side]}"
    players_text = game.title
    if game.seat is not None:
        players_text = (
            f"With {game.names[get_partner_seat(own_seat)]} against {game.format_team(1 - own_side)}"
        )
    details = _format_details(game)
    seats = ((own_seat + offset) % len(SEATS) for offset in (0, 2, 1, 3))
    players = tuple(
        TeamMember(game.names[seat], get_bot_portrait(game.names[seat]) if game.bots[seat] else "")
        for seat in seats
    )
    accessible_text = ". ".join((outcome, score, players_text, details))
    return GameRow(game.id, outcome, tone, score, players_text, details, players, accessible_text)


class GamesPresenter:
    def __init__(
        self,
        repository: HistoryRepository,
        get_settings: Callable[[], Settings],
        emit_output: EmitOutput,
        reload_tab: Callback,
    ) -> None:
        """Load the first page. Raise StorageError if it cannot be read."""
        self._repository = repository
        self._get_settings = get_settings
        self._emit_output = emit_output
        self._reload_tab = reload_tab
        self._games: dict[int, GameEntry] = {}  # by id, newest first
        self._rows: dict[int, GameRow] = {}
        self._load_page()
        self._selected_id = max(self._games, default=0)

    def build_tab(self, bind_control: BindControl, bind_choice: BindChoice) -> GamesTab | EmptyState:
        if not self._games:
            return _EMPTY_STATE
        game = self._games[self._selected_id]
        has_hands = game.hand_count > 0
        options = {row.id: row.accessible_text for row in self._rows.values()}
        return GamesTab(
            bind_control(Control("open", "Open", style="primary", enabled=has_hands), self._open_game),
            None if game.finished else bind_control(Control("resume", "Resume"), self._resume_game),
            bind_control(Control("export", "Export…", enabled=has_hands), self._export_game),
            bind_control(Control("delete", "Delete…"), self._confirm_delete),
            bind_control(Control("older", "Older games"), self._load_older_games) if self._has_more else None,
            bind_choice("game", "Games", options, game.id, self._select_game),
            tuple(self._rows.values()),
        )

    def _report_errors(self, title: str) -> AbstractContextManager[None]:
        return report_errors(self._emit_output, self._reload_tab, title)

    def _load_page(self) -> None:
        self._has_more = False  # if the query fails, scrolling must not repeat it
        games = self._repository.list_games(min(self._games, default=None), PAGE_SIZE)
        self._has_more = len(games) == PAGE_SIZE
        for game in games:
            self._games[game.id] = game
            self._rows[game.id] = _build_row(game)

    def _load_older_games(self) -> None:
        with self._report_errors("Older games cannot be read"):
            self._load_page()

    def _select_game(self, game_number: int) -> None:
        self._selected_id = game_number

    def _resume_game(self) -> None:
        with self._report_errors("This game cannot be resumed"):
            config = self._repository.build_resume_config(self._selected_id, self._get_settings().levels)
            self._emit_output(CloseScreen())  # the list would be stale after the session
            self._emit_output(StartSession(config))

    def _open_game(self) -> None:
        with self._report_errors("This game cannot be opened"):
            game = from_stored_game(self._repository.load_game(self._selected_id))
            self._emit_output(OpenScreen(ReviewPresenter(game, self._get_settings)))

    def _export_game(self) -> None:
        with self._report_errors("The game was not exported"):
            stored_game = self._repository.load_game(self._selected_id)
            file_name = f"euchre-{stored_game.entry.started:%Y-%m-%d}-game-{self._selected_id}.egn"
            request_export(self._emit_output, from_stored_game(stored_game), file_name)

    def _confirm_delete(self) -> None:
        row = self._rows[self._selected_id]
        text = (
            f"{row.players_text}, {row.score}, on {format_date(self._games[row.id].started)}. "
            "It will leave your statistics too, and cannot be brought back."
        )
        on_confirm = partial(self._delete_game, row.id)
        self._emit_output(AskConfirmation(f"Delete game {row.id}?", text, "Delete", on_confirm, "Keep it"))

    def _delete_game(self, game_number: int) -> None:
        with self._report_errors("The game was not deleted"):
            self._repository.delete_game(game_number)
            row_index = list(self._games).index(game_number)
            del self._games[game_number], self._rows[game_number]
            if self._games:  # select the next row, or else the previous one
                self._selected_id = list(self._games)[min(row_index, len(self._games) - 1)]
            else:
                self._reload_tab()
