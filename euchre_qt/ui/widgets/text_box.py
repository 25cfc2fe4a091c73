"""A single-line text input, and a sheet that prompts for one."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.text import sanitize_text
from euchre_qt.ui.widgets.labels import Label
from euchre_qt.ui.widgets.layouts import add_items
from euchre_qt.ui.widgets.sheet import Sheet


class TextBox(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", max_length: int = 4000) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(max_length)

    @property
    def sanitized_text(self) -> str:
        return sanitize_text(self.text())


def show_text_prompt(
    parent: QWidget,
    title: str,
    text: str,
    text_box: TextBox,
    submit_label: str,
    on_submit: Callable[[str], object],
    is_valid: Callable[[str], bool] = bool,
    invalid_text: str = "",
) -> Sheet:
    """Open a sheet that submits only valid input. `invalid_text` explains why other input is refused."""

    def handle_return() -> None:
        error_label.setVisible(bool(invalid_text) and not submit_button.isEnabled())
        submit_button.click()

    def handle_edit() -> None:
        submit_button.setEnabled(is_valid(text_box.sanitized_text))
        error_label.setVisible(bool(invalid_text and text_box.text()) and not submit_button.isEnabled())

    sheet = Sheet(parent, title)
    error_label = Label(invalid_text, "accent", wrap=True)
    add_items(sheet.body, Label(text, wrap=True), text_box, error_label)
    sheet.add_button("Cancel")
    submit_button = sheet.add_button(submit_label, lambda: on_submit(text_box.sanitized_text), "primary")
    handle_edit()
    text_box.textChanged.connect(handle_edit)
    text_box.returnPressed.connect(handle_return)
    sheet.open_sheet(text_box)
    return sheet
