"""The take-back button, and the prompt for the opponents' vote."""

from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.display import Prompt
from net.protocol.replies import Update
from net.protocol.requests import AnswerTakeBack, AskTakeBack

TAKE_BACK_BUTTON = Control(
    "take-back", "Take back", (AskTakeBack(),), "small", "T", accessible_text="Take back your card"
)
_VOTE_BUTTONS = (
    Control("take-back/yes", "Allow", (AnswerTakeBack(True),), "primary", "Y"),
    Control("take-back/no", "Refuse", (AnswerTakeBack(False),), key="N"),
)


def build_take_back_prompt(update: Update) -> Prompt | None:
    take_back = update.take_back
    if take_back is None:
        return None
    id = f"{update.turn}/take-back"
    name = update.seats[take_back.seat].name
    card = take_back.card.label
    if take_back.seat == update.seat:
        return Prompt(id, f"You asked for the {card} back", one_line=True)
    buttons = _VOTE_BUTTONS if update.is_allowed(AnswerTakeBack) else ()
    return Prompt(id, f"{name} asks for the {card} back", buttons=buttons, one_line=True)
