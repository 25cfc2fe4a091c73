"""Exports a game to a file, after the coach has commented on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from engine.coach.review import Verdict
from engine.errors import EuchreError
from euchre_qt.presenter.analysis.opened_game import OpenedGame, export_game
from euchre_qt.presenter.analysis.review_queue import ReviewProgress, ReviewQueue
from euchre_qt.presenter.screens.outputs import (
    ChooseSavePath,
    CloseScreen,
    OpenScreen,
    ScreenOutput,
    ShowMessage,
)
from euchre_qt.presenter.screens.presenter import BasePresenter
from euchre_qt.presenter.text.formatting import COACH_STOPPED
from euchre_qt.presenter.view_models.controls import Control

GAME_FILE_FILTER = "Euchre Game Notation (*.egn *.EGN)"

VerdictsByIndex = Mapping[tuple[int, int], Verdict]


@dataclass(frozen=True)
class ExportDisplay:
    title: str
    text: str
    progress: ReviewProgress
    cancel: Control


def request_export(
    emit_output: Callable[[ScreenOutput], object],
    game: OpenedGame,
    file_name: str,
    verdicts: VerdictsByIndex | None = None,
) -> None:
    """Ask for a path, with `file_name` as the default, and then export `game` to it."""

    def open_export(path: Path) -> None:
        emit_output(OpenScreen(ExportPresenter(game, path, verdicts)))

    emit_output(ChooseSavePath("Export the game", GAME_FILE_FILTER, file_name, open_export))


class ExportPresenter(BasePresenter[ExportDisplay]):
    """A dialog that closes when `path` has been written. `verdicts` are not computed again."""

    screen_name = "export"

    def __init__(self, game: OpenedGame, path: Path, verdicts: VerdictsByIndex | None = None) -> None:
        super().__init__()
        self._game = game
        self._path = path
        self._review_queue = ReviewQueue(
            game.record, self._emit_output, lambda: self._report_failure(COACH_STOPPED)
        )
        self._review_queue.verdicts.update(verdicts or {})
        self._review_queue.listeners.append(self._save_if_complete)
        self._review_queue.start_review(game.commented_seats)

    def _build_display(self) -> ExportDisplay:
        return ExportDisplay(
            "Exporting",
            "The coach is adding comments.",
            self._review_queue.get_progress(self._game.commented_seats),
            self._bind_control(Control("cancel", "Cancel"), lambda: self._emit_output(CloseScreen())),
        )

    def _save_if_complete(self) -> None:
        seats = self._game.commented_seats
        if not self._review_queue.get_progress(seats).is_complete:
            return
        try:
            export_game(self._game, self._review_queue.list_verdicts(seats), self._path)
        except EuchreError as error:
            self._report_failure(str(error))
        else:
            self._close_with_message("Exported", f"The game is saved as {self._path}.")

    def _report_failure(self, reason: str) -> None:
        self._close_with_message("The game was not exported", reason)

    def _close_with_message(self, title: str, text: str) -> None:
        self._emit_output(CloseScreen())
        self._emit_output(ShowMessage(title, text))
