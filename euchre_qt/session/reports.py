"""The reports that a running session emits."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from euchre_qt.storage.files import CorruptDataError
from net.protocol.names import to_name_key
from net.protocol.replies import ConnectionState, Ended, PlayerMessage

if TYPE_CHECKING:
    from engine.practice.daily import DailyAttempt

__all__ = ["ConnectionState", "DailyStatus", "EndedByCorruption", "Listening", "OtherProfiles", "Report"]


@dataclass(frozen=True)
class Listening:
    port: int
    pin: str | None


@dataclass(frozen=True)
class OtherProfiles:
    """The names of this PC's other players. The host may not know them, so it cannot refuse them."""

    names: tuple[str, ...] = ()

    def has_name(self, name: str) -> bool:
        return to_name_key(name) in map(to_name_key, self.names)


@dataclass(frozen=True)
class DailyStatus:
    attempt: "DailyAttempt"
    first_attempt: "DailyAttempt | None"  # None if `attempt` is the first

    @property
    def counted_attempt(self) -> "DailyAttempt":
        return self.first_attempt or self.attempt


@dataclass(frozen=True, kw_only=True)
class EndedByCorruption(Ended):
    """The session ended on corrupt data. The same config can be retried once the data is quarantined."""

    error: CorruptDataError


# `Ended` is always the last report. A takeover or a demotion produces only further updates.
Report = PlayerMessage | ConnectionState | Listening | OtherProfiles | DailyStatus | Ended
