"""The player's preferences, in a small JSON file."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TypedDict

from engine.rules import Rules
from euchre_qt.graphics.style import DeckStyle, Felt
from euchre_qt.storage.files import StorageError, read_json, write_json
from euchre_qt.storage.migrations import migrate_settings
from net.protocol.options import DEFAULT_LEVELS, Levels, TableOptions
from net.protocol.pace import Pace


class SortOrder(StrEnum):
    TRUMP_RIGHT = "trump_right"  # by suit, rising to the right
    TRUMP_LEFT = "trump_left"  # the reverse of TRUMP_RIGHT
    RANK = "rank"  # trumps at the right, and the rest by rank whatever their suit


class Coaching(StrEnum):
    OFF = "off"
    HINTS = "hints"  # always show the hint
    MISTAKES = "mistakes"  # stop after a clear mistake, and offer Undo


@dataclass(frozen=True)
class Settings:
    player: str = ""  # empty until the player enters a name
    portrait: int | None = None
    options: TableOptions = field(default_factory=TableOptions)  # the last used
    saved_rules: dict[str, Rules] = field(default_factory=dict)
    levels: Levels = DEFAULT_LEVELS
    pace: Pace = Pace.NORMAL
    reduced_motion: bool = False
    muted: bool = False
    volume: int = 100  # percent
    sort_order: SortOrder = SortOrder.TRUMP_RIGHT
    confirm_cards: bool = False
    wait_after_trick: bool = False
    play_forced_cards: bool = False
    coaching: Coaching = Coaching.OFF  # in solo
    text_scale: int = 100  # percent of the system's text size
    deck: DeckStyle = field(default_factory=DeckStyle)
    felt: Felt = Felt.GREEN
    window: str = ""  # Qt's saved geometry, in hex

    @property
    def is_animated(self) -> bool:
        return not self.reduced_motion and self.pace is not Pace.INSTANT


class SettingsChanges(TypedDict, total=False):
    """Any subset of the fields of `Settings`."""

    player: str
    portrait: int | None
    options: TableOptions
    saved_rules: dict[str, Rules]
    levels: Levels
    pace: Pace
    reduced_motion: bool
    muted: bool
    volume: int
    sort_order: SortOrder
    confirm_cards: bool
    wait_after_trick: bool
    play_forced_cards: bool
    coaching: Coaching
    text_scale: int
    deck: DeckStyle
    felt: Felt
    window: str


def load_settings(data_dir: Path) -> Settings:
    """Return the settings. Raise StorageError, naming the file, if it is corrupt or from a newer version."""
    return read_json(data_dir / "settings.json", Settings, migrate_settings) or Settings()


def save_settings(data_dir: Path, settings: Settings) -> None:
    write_json(data_dir / "settings.json", settings)


def load_settings_or_defaults(data_dir: Path) -> Settings:
    """Return the settings, or the defaults on any error. The window reloads them and reports the error."""
    try:
        return load_settings(data_dir)
    except StorageError:
        return Settings()
