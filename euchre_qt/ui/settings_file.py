"""The window's access to the stored settings."""

from dataclasses import replace
from pathlib import Path

from engine.errors import EuchreError
from euchre_qt.storage.settings import Settings, SettingsChanges, load_settings, save_settings


class SettingsFile:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._unsaved_fields: SettingsChanges = {}

    def load_or_default(self) -> tuple[Settings, EuchreError | None]:
        """Return the stored settings, or else the defaults and the error."""
        try:
            return load_settings(self._data_dir), None
        except EuchreError as error:
            return Settings(), error

    def save_fields(self, fields: SettingsChanges) -> None:
        """Save `fields`, together with any earlier changes that failed to save."""
        self._unsaved_fields |= fields
        # Loading first protects a corrupt or newer file, and preserves another instance's changes.
        save_settings(self._data_dir, replace(load_settings(self._data_dir), **self._unsaved_fields))
        self._unsaved_fields = {}
