"""The Settings page. Each change takes effect, and is saved, at once."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QPixmap

from engine.cards import parse_cards
from engine.text import sanitize_text
from euchre_qt.graphics.canvas import (
    adjust_lightness,
    create_pixmap,
    make_radial_gradient,
    make_rect,
    open_canvas,
)
from euchre_qt.graphics.cards import render_card
from euchre_qt.graphics.felt import get_felt_colour
from euchre_qt.graphics.style import CardBack, DeckStyle, Felt
from euchre_qt.presenter.room.profile import build_portrait_choices
from euchre_qt.presenter.settings.rows import (
    build_coaching_row,
    build_deck_rows,
    build_play_rows,
    build_sound_and_motion_rows,
    build_text_size_row,
)
from euchre_qt.presenter.text.names import BLANK_NAME
from euchre_qt.presenter.view_models.controls import ChangeSetting, iter_controls
from euchre_qt.storage.settings import Settings
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import PORTRAITS_PER_ROW, ControlRow, SettingList
from euchre_qt.ui.preferences import Preferences
from euchre_qt.ui.settings.prompts import create_name_box
from euchre_qt.ui.widgets import Label, Page, Panel, Picker, add_items, create_row, create_setting_row
from euchre_qt.ui.widgets.card_row import CardRow
from net.protocol.names import is_blank_name

_SWATCH_SIZE = QSize(46, 64)
_TEXT_SIZE_SUMMARY = "On top of your system’s text size, as far as the window has room."


def _create_swatch_picker(name: str, pixmaps: dict[Any, QPixmap], value: object) -> Picker:
    picker = Picker(name, {key: key.title() for key in pixmaps}, value)
    for key, button in picker.buttons.items():
        button.setToolTip(button.text())
        button.setText("")
        button.setProperty("kind", "swatch")
        button.setIcon(pixmaps[key])
        button.set_icon_size(_SWATCH_SIZE)
    return picker


def _render_felt_swatch(felt: Felt, pixel_ratio: float) -> QPixmap:
    pixmap = create_pixmap(_SWATCH_SIZE.width(), _SWATCH_SIZE.height(), pixel_ratio)
    with open_canvas(pixmap, 46, 64) as canvas:
        colour = get_felt_colour(felt)
        canvas.fill_path(
            make_rect(-23, -32, 46, 64, 4),
            make_radial_gradient(0, -4, 48, adjust_lightness(colour, 135), adjust_lightness(colour, 85)),
        )
    return pixmap


class SettingsPage(Page):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Settings", 760)
        self._preferences = preferences
        self._lists = [SettingList(self._handle_press) for _ in range(4)]
        text_list, play_list, sound_list, self._deck_list = self._lists
        self._preview = CardRow([*parse_cards("Jc Td Qh As"), None], preferences.settings.deck)
        name_input = create_name_box()
        name_input.setText(preferences.settings.player)
        theme.follow_text_scale(self, lambda: name_input.setFixedWidth(theme.scale_length(270)))
        name_input.textEdited.connect(self._save_name)
        self._name_error = Label(BLANK_NAME, "accent", wrap=True)
        self._name_error.hide()
        self._initial_name = preferences.settings.player
        summary = (
            "From your next table. Another name is another person; to keep your wins, rename at a table."
        )
        name_row = create_setting_row("Your name", summary, name_input)
        self._portraits = ControlRow(self._handle_press, spacing=6, column_count=PORTRAITS_PER_ROW)
        profile_panel = Panel("You", name_row, self._name_error, create_row(self._portraits, None), margin=20)
        play_panel = Panel("Play", play_list, margin=20)
        sound_panel = Panel("Sound and motion", sound_list, margin=20)
        add_items(
            self.body,
            Panel("", text_list, margin=20),
            profile_panel,
            play_panel,
            sound_panel,
            self._create_appearance_panel(),
            None,
        )
        preferences.changed.connect(self._show_settings)
        self._show_settings(preferences.settings)

    def _save_name(self, text: str) -> None:
        """Save `text`. If it is blank, restore the initial name, as deleting it has saved each prefix."""
        is_blank = is_blank_name(text)
        self._name_error.setVisible(is_blank)
        self._preferences.update_settings(player=self._initial_name if is_blank else sanitize_text(text))

    def _create_appearance_panel(self) -> Panel:
        preferences = self._preferences
        pixel_ratio = self.devicePixelRatioF() * theme.get_text_scale()
        backs = {
            back: render_card(None, _SWATCH_SIZE.width(), pixel_ratio, DeckStyle(back=back))
            for back in CardBack
        }
        back = _create_swatch_picker("Card back", backs, preferences.settings.deck.back)
        back.value_selected.connect(
            lambda value: preferences.update_settings(deck=replace(preferences.settings.deck, back=value))
        )
        felt = _create_swatch_picker(
            "Felt", {felt: _render_felt_swatch(felt, pixel_ratio) for felt in Felt}, preferences.settings.felt
        )
        felt.value_selected.connect(lambda value: preferences.update_settings(felt=value))
        return Panel(
            "Cards and table",
            self._preview,
            self._deck_list,
            create_setting_row("Card back", "Only you see your choice.", back),
            create_setting_row("Felt", "The cloth on your table.", felt),
            margin=20,
        )

    def _show_settings(self, settings: Settings) -> None:
        self._rows = (
            (build_text_size_row(settings, _TEXT_SIZE_SUMMARY),),
            (*build_play_rows(settings), build_coaching_row(settings)),
            build_sound_and_motion_rows(settings),
            build_deck_rows(settings),
        )
        for view, rows in zip(self._lists, self._rows, strict=True):
            view.show_rows(rows)
        self._portrait_controls = build_portrait_choices(settings.player, settings.portrait)
        self._portraits.show_controls(self._portrait_controls)
        self._preview.set_deck(settings.deck)

    def _handle_press(self, id: str) -> None:
        change = next(
            control.commands[0]
            for control in iter_controls((self._rows, self._portrait_controls))
            if control.id == id
        )
        assert isinstance(change, ChangeSetting)
        self._preferences.update_settings(**{change.name: change.value})
