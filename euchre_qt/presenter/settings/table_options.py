"""The table's options as rows of controls, for the host. Changes are saved as the host's defaults."""

from collections.abc import Callable
from dataclasses import replace

from euchre_qt.presenter.settings.rows import build_choice_row, build_switch_row
from euchre_qt.presenter.view_models.controls import ChangeSetting, Command
from euchre_qt.presenter.view_models.display import SettingRow
from euchre_qt.storage.settings import Settings
from net.protocol.options import RotationMode, TableOptions
from net.protocol.replies import Update
from net.protocol.requests import SetOptions

CLOCK_CHOICES = (30, 45, 60, 90, 120)
_ROTATION_LABELS = {
    RotationMode.ROTATE: "Rotate",
    RotationMode.WINNERS_STAY: "Winners stay",
    RotationMode.BY_HAND: "By hand",
}
_SHORTCUTS = {
    "last_trick": ("Play the last trick", "Everyone’s last card plays itself."),
    "claim": ("Offer Claim", "When you are certain to take the rest."),
    "run_out": ("Run out settled hands", "Once the hand’s points cannot change."),
    "skip": ("Offer Skip", "In solo, for a hand that you sit out."),
}


def _build_change_commands(
    update: Update, settings: Settings, change: Callable[[TableOptions], TableOptions]
) -> tuple[Command, ...]:
    """Apply `change` to the room's options and, separately, to the host's defaults."""
    return SetOptions(change(update.room.options)), ChangeSetting("options", change(settings.options))


def build_clock_labels(current_seconds: int | None) -> dict[int | None, str]:
    """Label `CLOCK_CHOICES` and `current_seconds`, which the command line may set to any value."""
    return {None: "Off"} | {
        seconds: f"{seconds} s" for seconds in sorted({*CLOCK_CHOICES, current_seconds or CLOCK_CHOICES[0]})
    }


def build_rotation_rows(update: Update, settings: Settings) -> tuple[SettingRow, ...]:
    if not update.is_allowed(SetOptions) or update.room.is_solo:
        return ()
    row = build_choice_row(
        "turns",
        "Who plays next",
        "When more than four want to.",
        _ROTATION_LABELS,
        update.room.options.turns,
        lambda turns: _build_change_commands(update, settings, lambda options: replace(options, turns=turns)),
    )
    return (row,)


def build_clock_rows(update: Update, settings: Settings) -> tuple[SettingRow, ...]:
    if not update.is_allowed(SetOptions):
        return ()
    clock = update.room.options.clock
    row = build_choice_row(
        "clock",
        "Turn clock",
        "A bot plays when time is up.",
        build_clock_labels(clock),
        clock,
        lambda seconds: _build_change_commands(
            update, settings, lambda options: replace(options, clock=seconds)
        ),
    )
    return (row,)


def build_hint_rows(update: Update, settings: Settings) -> tuple[SettingRow, ...]:
    if not update.is_allowed(SetOptions) or update.room.is_solo:
        return ()
    hints = update.room.options.hints
    commands = _build_change_commands(update, settings, lambda options: replace(options, hints=not hints))
    return (build_switch_row("hints", "Allow hints", "Anyone may ask the coach.", hints, *commands),)


def build_shortcut_rows(update: Update, settings: Settings) -> tuple[SettingRow, ...]:
    if not update.is_allowed(SetOptions):
        return ()
    shortcuts = update.room.options.shortcuts

    def build_row(name: str, title: str, summary: str) -> SettingRow:
        active = getattr(shortcuts, name)
        toggled = replace(shortcuts, **{name: not active})
        commands = _build_change_commands(
            update, settings, lambda options: replace(options, shortcuts=toggled)
        )
        return build_switch_row(name, title, summary, active, *commands)

    return tuple(
        build_row(name, *texts) for name, texts in _SHORTCUTS.items() if update.room.is_solo or name != "skip"
    )
