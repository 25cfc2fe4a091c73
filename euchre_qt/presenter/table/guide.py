"""Hooks for practice tables: a note above the table, pauses between hands, and a custom ending."""

from collections.abc import Collection, Mapping

from engine.actions import Action
from engine.view import View
from euchre_qt.presenter.table.turn import Turn
from euchre_qt.presenter.view_models.controls import Control, TableCommand
from euchre_qt.presenter.view_models.display import Dialog, LessonNote
from euchre_qt.presenter.view_models.frames import Frame
from euchre_qt.presenter.view_models.table_builder import Viewpoint
from euchre_qt.session.reports import Report
from net.protocol.replies import Update


class Guide:
    """The no-op base class. The guides in the `practice` package each override some hooks."""

    has_tools = True  # for play, such as Hint and Last hand
    excluded_tools: Collection[str] = ()
    allows_coach = True
    confirms_leaving = True
    shows_rejections = False  # in its note, so that the prompt need not

    def receive_report(self, report: Report) -> None:
        pass

    def get_pre_deal_frames(self, previous: Frame, hands_scored: int) -> tuple[Frame, ...]:
        """Return the frames to show before a deal. Each waits for the player to continue."""
        return ()

    def get_objections(self, view: View) -> Mapping[Action, str]:
        """Return the legal actions that the guide rejects, each with its reason."""
        return {}

    def build_note(
        self, frame: Frame, viewpoint: Viewpoint, is_waiting: bool, turn: Turn | None
    ) -> LessonNote | None:
        """Build the note for `frame`. `is_waiting`: playback is paused there. `turn`: the open turn."""
        return None

    def build_ending_dialog(self, update: Update) -> Dialog | None:
        """Return the closing dialog once the last hand has been played, or else None."""
        return None


def build_continue_button(label: str) -> Control:
    return Control("lesson", label, (TableCommand.CONTINUE,), "primary")
