"""Presents one puzzle, from the prompt to the verdict."""

from dataclasses import replace
from datetime import date

from engine.actions import Action, CardAction
from engine.coach.advice import Advice
from engine.coach.formatting import format_loss_with_unit, format_move_phrase
from euchre_qt.presenter.table.page import with_card_buttons
from euchre_qt.presenter.table.state import QUICK_MOVE_SECONDS
from euchre_qt.presenter.table.turn import Turn
from euchre_qt.presenter.text.formatting import UNNAMED, format_count, format_date
from euchre_qt.presenter.view_models.controls import TableCommand, UseCard, iter_controls
from euchre_qt.presenter.view_models.display import TablePage
from euchre_qt.presenter.view_models.frames import build_frame
from euchre_qt.presenter.view_models.line_comparison import TrickGrid, build_trick_grid, describe_calling
from euchre_qt.presenter.view_models.portraits import get_bot_portrait
from euchre_qt.presenter.view_models.table_builder import SeatedPlayer, Viewpoint, build_table_view_model
from euchre_qt.storage.drills import Drill
from euchre_qt.storage.settings import Settings
from net.protocol.requests import Act


class PuzzlePresenter:
    """It never receives the solution, so it cannot reveal it before the verdict."""

    def __init__(self, drill: Drill, settings: Settings, turn_number: int) -> None:
        self.drill = drill
        self._settings = settings
        self.view = drill.puzzle.view
        self.answer: Action | None = None
        self._turn = Turn(turn_number, self.view)
        players = [
            SeatedPlayer(player.name, get_bot_portrait(player.name) if player.bot else "")
            for player in drill.puzzle.record.players
        ]
        players[self.view.seat] = SeatedPlayer(settings.player or UNNAMED)
        self._viewpoint = Viewpoint(players, self.view.seat, settings.sort_order)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._viewpoint.narrator.names)

    @property
    def source_text(self) -> str:
        if self.drill.game_date:
            return f"From your game of {format_date(self.drill.game_date)}, with the suits changed."
        return "You have met this one before, in other suits." if self.drill.is_repeat else "A fresh puzzle."

    @property
    def calling_text(self) -> str:
        return describe_calling(self.drill.puzzle.truncated_record, self._viewpoint.narrator)

    @property
    def tricks(self) -> TrickGrid | None:
        board = self.view.board
        return build_trick_grid(board, self._viewpoint.narrator, self.view.seat) if board.tricks else None

    @property
    def page(self) -> TablePage:
        frame = build_frame(self.view)
        turn = self._turn
        if isinstance(self.answer, CardAction):
            frame = frame.with_action_applied(self.view.seat, self.answer)
        view_model = with_card_buttons(
            build_table_view_model(frame, self._viewpoint), None if self.answer else turn
        )
        if self.view.board.rules.is_open_ended:
            view_model = replace(view_model, scoreboard=None)
        if self.answer:
            return TablePage(view_model, QUICK_MOVE_SECONDS if self._settings.is_animated else 0)
        return TablePage(view_model, prompt=turn.build_prompt(self._viewpoint.narrator))

    def press_control(self, id: str) -> None:
        turn = self._turn
        control = next((candidate for candidate in iter_controls(self.page) if candidate.id == id), None)
        if control is None or self.answer:
            return
        turn.rejection_reason = control.rejection_reason
        match control.commands if control.enabled else ():
            case (TableCommand() as command,):
                turn.apply_toggle(command)
            case (UseCard(card),):
                if move := turn.use_card(card):
                    self.answer = move.action
            case (Act(_, action),):
                self.answer = action

    def is_correct(self, advice: Advice) -> bool:
        assert self.answer
        return advice.get_option(self.answer).is_close

    def format_verdict(self, advice: Advice) -> tuple[str, str]:
        """Return a heading, and the text that precedes the coach's reason."""
        assert self.answer
        board = self.view.board
        loss = advice.get_loss(self.answer)
        chosen_text = format_move_phrase(self.answer, board)
        best_text = format_move_phrase(advice.best_action, board)
        played_action = self.drill.puzzle.played_action
        original_move_text = ""
        if self.drill.game_date and played_action == self.answer:
            original_move_text = "You made the same choice in the game."
        elif self.drill.game_date:
            original_move_text = f"In the game you chose to {format_move_phrase(played_action, board)}."
        if self.is_correct(advice):
            heading = "Right"
            sentences = [f"You chose to {chosen_text}.", original_move_text]
        elif loss:
            cost_text = f"To {chosen_text} costs {format_loss_with_unit(loss, advice.in_points)}."
            heading = "Not that one"
            sentences = [cost_text, original_move_text, f"Better: {best_text}."]
        else:
            heading = "Probably not"
            sentences = [original_move_text, f"The coach would rather {best_text}."]
        return heading, " ".join(filter(None, sentences))


def format_due_date(due: date | None, today: date) -> str:
    if due is None:
        return ""
    day_count = (due - today).days
    return (
        "It comes back tomorrow." if day_count == 1 else f"It comes back in {format_count(day_count, 'day')}."
    )
