"""The error dialog, which offers to quarantine a corrupt file."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.errors import EuchreError
from euchre_qt.storage.files import CorruptDataError
from euchre_qt.ui.widgets import Label, Sheet, show_message


def show_error(parent: QWidget, title: str, error: EuchreError, retry: Callable[[], object]) -> Sheet:
    """Show `error`. For corrupt data, offer to quarantine the file and then call `retry`."""
    if not isinstance(error, CorruptDataError):
        return show_message(parent, title, str(error))

    def quarantine_and_retry() -> None:
        try:
            error.quarantine()
        except EuchreError as failure:
            show_message(parent, "It could not be set aside", str(failure))
        else:
            retry()

    sheet = Sheet(parent, title, 540)
    text = (
        f"{error.subject} is damaged.\n\nIt can be kept under another name, "
        "out of the way. Nothing is deleted."
    )
    sheet.body.addWidget(Label(text, wrap=True))
    sheet.open_sheet(sheet.add_button("Set it aside and carry on", quarantine_and_retry, "primary"))
    return sheet
