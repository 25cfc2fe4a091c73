"""The bot levels and rules for solo games. Play solo uses the most recent choices."""

from functools import partial

from PySide6.QtCore import Signal

from engine.bots import Level
from euchre_qt.presenter.room.members import LEVEL_NAMES
from euchre_qt.ui.panels.people import Avatar
from euchre_qt.ui.preferences import Preferences
from euchre_qt.ui.settings.rules_editor import RulesEditor
from euchre_qt.ui.widgets import Button, Page, Panel, Picker, add_items, create_column, create_setting_row
from net.protocol.room import BOT_NAMES, get_default_level

_PARTNER_LABEL = "Your partner"
_SEAT_LABELS = ("On your left", _PARTNER_LABEL, "On your right")


class SoloSetupPage(Page):
    deal_requested = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Solo rules and bots", 860)
        self._preferences = preferences
        self.header.addWidget(Button("Deal the cards", self.deal_requested.emit, "primary"))
        bots_layout = create_column(spacing=4)
        for index, (name, seat_label) in enumerate(zip(BOT_NAMES[1:], _SEAT_LABELS, strict=True)):
            current_level = preferences.settings.levels[index] or get_default_level(
                has_human_partner=seat_label == _PARTNER_LABEL
            )
            level_picker = Picker(f"{name}'s level", LEVEL_NAMES, current_level)
            level_picker.value_selected.connect(partial(self._set_level, index))
            setting_row = create_setting_row(name, seat_label, level_picker)
            setting_row.insertWidget(0, Avatar(42, name, portrait=name))
            bots_layout.addWidget(Panel("", setting_row, variant="row", margin=10))
        editor = RulesEditor(preferences, preferences.settings.options)
        editor.changed.connect(lambda options: preferences.update_settings(options=options))
        add_items(self.body, Panel("Bots", bots_layout), Panel("House rules", editor), None)

    def _set_level(self, index: int, level: Level) -> None:
        levels = list(self._preferences.settings.levels)
        levels[index] = level
        left, partner, right = levels
        self._preferences.update_settings(levels=(left, partner, right))
