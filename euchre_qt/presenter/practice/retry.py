"""Play it from here: resumes a recorded hand part way, and compares the result with the original."""

from engine.record import Deal, Record, compute_final_board, get_net_points
from euchre_qt.presenter.table.guide import Guide
from euchre_qt.presenter.text.formatting import format_count, format_signed
from euchre_qt.presenter.view_models.controls import Control, Destination, OpenComparison, SwitchSession
from euchre_qt.presenter.view_models.display import Dialog
from euchre_qt.session.config import PracticeConfig
from net.protocol.replies import Update


def _format_title(gain: int) -> str:
    if gain == 0:
        return "The same result"
    return f"{format_count(gain, 'point')} better" if gain > 0 else f"{format_count(-gain, 'point')} worse"


class RetryGuide(Guide):
    confirms_leaving = False

    def __init__(self, config: PracticeConfig, original_deal: Deal) -> None:
        self._config = config
        self._original_deal = original_deal

    def build_ending_dialog(self, update: Update) -> Dialog | None:
        if not (update.view and update.view.board.is_over and update.record):
            return None
        config = self._config
        board = update.view.board
        original_board = compute_final_board(config.record.rules, self._original_deal)
        new_points = get_net_points(board, config.seat)
        original_points = get_net_points(original_board, config.seat)
        buttons = [
            Control("again", "Try it again", (SwitchSession(config),)),
            Control("then-leave", "Done", (Destination.LEAVE,), "primary", active=True),
        ]
        was_bot = config.record.players[config.seat].bot is not None
        heading = "When a bot had your seat" if was_bot else "The first time"
        if board.result and original_board.result:
            first, second, third, fourth = (seat.player for seat in update.seats)
            lines = {
                "This time": Record(board.rules, (first, second, third, fourth), update.record.deals[-1:]),
                heading: Record(board.rules, config.record.players, (self._original_deal,)),
            }
            buttons.insert(
                0, Control("compare", "Side by side", (OpenComparison(tuple(lines.items()), config.seat),))
            )
        if not original_board.is_over:
            text = (
                f"Your side scored {format_signed(new_points)}. The first time, this hand was not finished."
            )
            return Dialog("retry-over", "The hand is over", text=text, buttons=tuple(buttons))
        return Dialog(
            "retry-over",
            _format_title(new_points - original_points),
            text=f"This time your side scored {format_signed(new_points)}. "
            f"{heading}, it scored {format_signed(original_points)}.",
            note="One hand proves little: the better move does not always score more.",
            buttons=tuple(buttons),
        )
