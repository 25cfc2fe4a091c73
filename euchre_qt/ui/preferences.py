"""The active settings. An unusable settings file never prevents play.

Importing the settings module takes a tenth of the launch time, so it is deferred until first use.
"""

import json
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from PySide6.QtCore import QObject, QTimer, Signal

from engine.errors import EuchreError
from euchre_qt.graphics.style import Felt

if TYPE_CHECKING:
    from euchre_qt.storage.settings import Settings, SettingsChanges
    from euchre_qt.ui.settings_file import SettingsFile


def read_launch_settings(data_dir: Path) -> tuple[Felt, str, int]:
    """Return the felt, geometry and text scale for the first paint. The full load reports any error."""
    try:
        data = json.loads((data_dir / "settings.json").read_bytes())
        return Felt(data["felt"]), str(data["window"]), int(data.get("text_scale", 100))
    except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return Felt.GREEN, "", 100


class Preferences(QObject):
    changed = Signal(object)  # Settings
    failed = Signal(object)  # EuchreError

    def __init__(self, data_dir: Path, overrides: "SettingsChanges", parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._data_dir = data_dir
        self._overrides = overrides

    @cached_property
    def _file(self) -> "SettingsFile":
        from euchre_qt.ui.settings_file import SettingsFile  # noqa: PLC0415

        return SettingsFile(self._data_dir)

    @cached_property
    def settings(self) -> "Settings":
        stored, error = self._file.load_or_default()
        if error:
            self._report_error(error)
        return replace(stored, **self._overrides)

    def update_settings(self, **fields: "Unpack[SettingsChanges]") -> None:
        """Apply and save `fields`, together with any earlier changes that failed to save."""
        self.settings = replace(self.settings, **fields)
        try:
            self._file.save_fields(fields)
        except EuchreError as error:
            self._report_error(error)
        self.changed.emit(self.settings)

    def _report_error(self, error: EuchreError) -> None:
        QTimer.singleShot(0, self, lambda: self.failed.emit(error))
