from typing import get_type_hints

from euchre_qt.storage.settings import Settings, SettingsChanges


def test_settings_changes_match_settings_fields():
    assert get_type_hints(SettingsChanges) == get_type_hints(Settings)
