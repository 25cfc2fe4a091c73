"""Session configuration: what to play, and who plays it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from engine.bots import Level
from engine.text import sanitize_text
from euchre_qt.environment import Environment, get_default_environment
from net.protocol.limits import MAX_NAME_LENGTH
from net.protocol.options import DEFAULT_LEVELS, Levels, Shortcuts, TableOptions
from net.protocol.pace import Pace

if TYPE_CHECKING:  # the start screen needs these classes, but not yet the engine
    from datetime import date

    from engine.record import Deal, Record


@dataclass(frozen=True)
class PlayerSetup:
    """The local player and the options of this PC."""

    data_dir: Path
    player: str
    pace: Pace = Pace.NORMAL
    interface: str | None = None
    autoplay: Level | None = None
    headless: bool = False
    environment: Environment = field(default_factory=get_default_environment)

    @property
    def sanitized_name(self) -> str:
        return sanitize_text(self.player, MAX_NAME_LENGTH)


@dataclass(frozen=True)
class SoloConfig:
    options: TableOptions = field(default_factory=TableOptions)
    levels: Levels = DEFAULT_LEVELS
    resume: bool = False
    auto_start_count: int | None = 1  # games started automatically; None for no limit
    game_number: int | None = None  # history number of the game to resume; None for the latest


@dataclass(frozen=True)
class PracticeConfig:
    """Solo play from a given position. Nothing is saved."""

    record: "Record"  # play continues from its last action
    seat: int = 0
    levels: Levels = DEFAULT_LEVELS
    lessons: tuple["Deal", ...] = ()  # the only hands to deal; bots make each one's moves where they can
    original_deal: "Deal | None" = None  # the last hand as first played; play ends with that hand
    shortcuts: Shortcuts = field(default_factory=Shortcuts)

    @property
    def max_deals(self) -> int | None:
        return len(self.record.deals) if self.original_deal else len(self.lessons) or None


@dataclass(frozen=True)
class DailyConfig:
    """Resumes the day's first attempt. Later attempts are not saved."""

    day: "date"
    clock: int | None = None
    shortcuts: Shortcuts = field(default_factory=Shortcuts)


@dataclass(frozen=True)
class HostConfig:
    name: str = ""  # empty: derived from the player's name
    options: TableOptions = field(default_factory=TableOptions)
    levels: Levels = DEFAULT_LEVELS
    port: int | None = None  # None: the default port, or any free port
    pin: str | None = None  # None: a random one
    open: bool = False
    wait_for: int | None = None
    resume: bool = False
    auto_start_count: int | None = 1
    game_id: str | None = None  # of the game to resume; None for the latest table
    phones: bool = False


@dataclass(frozen=True)
class JoinConfig:
    target: str = ""  # a table's name, an address or a link. Empty: the last table, or the only one
    pin: str | None = None
    watch: bool = False
    take_over: bool = False  # as soon as that is offered
    auto_start_count: int | None = 1  # games started automatically, if this PC becomes the host
    phones: bool = False  # invite phones, if this PC becomes the host


SessionConfig = SoloConfig | PracticeConfig | DailyConfig | HostConfig | JoinConfig
