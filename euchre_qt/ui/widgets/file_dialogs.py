"""Non-blocking native file dialogs."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from euchre_qt.ui.widgets.sheet import show_confirmation


def create_file_dialog(parent: QWidget, title: str, name_filter: str) -> QFileDialog:
    directory = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, title, directory, name_filter)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog


def _list_suffixes(name_filter: str) -> list[str]:
    return re.findall(r"\*(\.\w+)", name_filter.lower())


def show_save_dialog(
    parent: QWidget, title: str, name_filter: str, file_name: str, on_selected: Callable[[Path], object]
) -> None:
    """Ask for a path. The one passed to `on_selected` always has a suffix from `name_filter`."""
    dialog = create_file_dialog(parent, title, name_filter)

    def get_selected_suffix() -> str:
        return _list_suffixes(dialog.selectedNameFilter() or name_filter)[0]

    def handle_selection(name: str) -> None:
        if Path(name).suffix.lower() in _list_suffixes(name_filter):
            on_selected(Path(name))
            return
        # Qt adds the default suffix only to a name without a dot, and has confirmed only `name`.
        path = Path(name.rstrip(".") + get_selected_suffix())
        if os.path.lexists(path):
            text = f"There is already a file named {path.name} there."
            show_confirmation(parent, "Replace the file?", text, "Replace", partial(on_selected, path))
        else:
            on_selected(path)

    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(get_selected_suffix())
    dialog.selectFile(file_name)
    dialog.filterSelected.connect(lambda: dialog.setDefaultSuffix(get_selected_suffix()))
    dialog.fileSelected.connect(handle_selection)
    dialog.open()
