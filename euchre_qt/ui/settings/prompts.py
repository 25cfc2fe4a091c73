"""The sheets that ask for the player's name and for a table's PIN."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.text import normalize_digits
from euchre_qt.presenter.text.names import BLANK_NAME
from euchre_qt.ui.preferences import Preferences
from euchre_qt.ui.widgets import Sheet, TextBox, show_text_prompt
from net.protocol.limits import MAX_NAME_LENGTH
from net.protocol.names import is_blank_name


def create_name_box() -> TextBox:
    return TextBox("Your name", "Your name", MAX_NAME_LENGTH)


def show_name_prompt(parent: QWidget, preferences: Preferences, on_submit: Callable[[], object]) -> Sheet:
    def save_name(name: str) -> None:
        preferences.update_settings(player=name)
        on_submit()

    text = "The others at the table will see it. You can change it at the table."
    return show_text_prompt(
        parent,
        "What is your name?",
        text,
        create_name_box(),
        "Continue",
        save_name,
        lambda name: not is_blank_name(name),
        BLANK_NAME,
    )


def show_pin_prompt(parent: QWidget, text: str, on_submit: Callable[[str], object]) -> Sheet:
    def is_pin(input_text: str) -> bool:
        return len(pin := normalize_digits(input_text)) == 4 and pin.isdecimal()

    text_box = TextBox("PIN", "Four digits", 12)
    return show_text_prompt(
        parent,
        "The table's PIN",
        text,
        text_box,
        "Join",
        lambda input_text: on_submit(normalize_digits(input_text)),
        is_pin,
    )
