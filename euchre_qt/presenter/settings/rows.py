"""The player's preferences as rows of controls, for the window's page and for a phone's dialog."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from euchre_qt.presenter.view_models.controls import ChangeSetting, Command, Control
from euchre_qt.presenter.view_models.display import SettingRow
from euchre_qt.storage.settings import Coaching, Settings, SortOrder
from net.protocol.pace import Pace

_SORT_ORDER_LABELS = {
    SortOrder.TRUMP_LEFT: "Trump left",
    SortOrder.TRUMP_RIGHT: "Trump right",
    SortOrder.RANK: "By rank",
}
_VOLUME_LABELS = {volume: f"{volume}%" for volume in (25, 50, 75, 100)}
_TEXT_SCALE_LABELS = {percent: f"{percent}%" for percent in (100, 125, 150, 175, 200)}


def build_switch_row(id: str, title: str, summary: str, active: bool, *commands: Command) -> SettingRow:
    return SettingRow(
        title, summary, (Control(id, "", commands, "switch", accessible_text=title, active=active),)
    )


def _build_setting_switch(settings: Settings, name: str, title: str, summary: str) -> SettingRow:
    active = getattr(settings, name)
    return build_switch_row(name, title, summary, active, ChangeSetting(name, not active))


def build_button_row(id: str, title: str, summary: str, label: str, *commands: Command) -> SettingRow:
    return SettingRow(title, summary, (Control(id, label, commands),))


def build_choice_row(
    id: str,
    title: str,
    summary: str,
    labels: Mapping[Any, str],
    selected: object,
    get_commands: Callable[[Any], tuple[Command, ...]],
) -> SettingRow:
    controls = tuple(
        Control(
            f"{id}/{value}",
            label,
            get_commands(value),
            "choice",
            accessible_text=f"{title}: {label}",
            active=value == selected,
        )
        for value, label in labels.items()
    )
    return SettingRow(title, summary, controls)


def _build_setting_choices(
    settings: Settings, name: str, title: str, summary: str, labels: Mapping[Any, str]
) -> SettingRow:
    selected = getattr(settings, name)
    return build_choice_row(
        name, title, summary, labels, selected, lambda value: (ChangeSetting(name, value),)
    )


def build_pace_row(settings: Settings) -> SettingRow:
    paces = {pace: pace.title() for pace in reversed(Pace)}
    return _build_setting_choices(
        settings, "pace", "Pace", "How fast cards move. The host’s pace also sets the bots’.", paces
    )


def build_play_rows(settings: Settings) -> tuple[SettingRow, ...]:
    return (
        build_pace_row(settings),
        _build_setting_choices(
            settings, "sort_order", "Sort order", "How your hand is arranged.", _SORT_ORDER_LABELS
        ),
        _build_setting_switch(
            settings,
            "confirm_cards",
            "Confirm before playing",
            "One press lifts a card, and a second plays it.",
        ),
        _build_setting_switch(
            settings, "wait_after_trick", "Wait after each trick", "The trick stays until you press Go on."
        ),
        _build_setting_switch(
            settings, "play_forced_cards", "Play forced cards", "Your only legal card plays itself."
        ),
    )


def build_coaching_row(settings: Settings) -> SettingRow:
    labels = {Coaching.OFF: "Off", Coaching.HINTS: "Always hint", Coaching.MISTAKES: "Stop my mistakes"}
    summary = "In solo: a hint on every turn, or a chance to undo a clear mistake."
    return _build_setting_choices(settings, "coaching", "Coaching", summary, labels)


def build_text_size_row(settings: Settings, summary: str) -> SettingRow:
    return _build_setting_choices(settings, "text_scale", "Text size", summary, _TEXT_SCALE_LABELS)


def build_sound_and_motion_rows(settings: Settings) -> tuple[SettingRow, ...]:
    toggle_mute = ChangeSetting("muted", not settings.muted)
    return (
        build_switch_row(
            "sound", "Sound", "Cards, calls, and a chime on your turn.", not settings.muted, toggle_mute
        ),
        _build_setting_choices(
            settings, "volume", "Volume", "Beside this device’s other sounds.", _VOLUME_LABELS
        ),
        _build_setting_switch(
            settings, "reduced_motion", "Reduced motion", "Cards appear in place instead of flying."
        ),
    )


def build_deck_rows(settings: Settings) -> tuple[SettingRow, ...]:
    deck = settings.deck
    toggle_four_colour = ChangeSetting("deck", replace(deck, four_colour=not deck.four_colour))
    toggle_large_index = ChangeSetting("deck", replace(deck, large_index=not deck.large_index))
    return (
        build_switch_row(
            "four_colour",
            "Four-colour suits",
            "Green clubs and blue diamonds.",
            deck.four_colour,
            toggle_four_colour,
        ),
        build_switch_row(
            "large_index",
            "Large indices",
            "Bigger ranks and suits in the corners.",
            deck.large_index,
            toggle_large_index,
        ),
    )
