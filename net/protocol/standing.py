"""The rule by which one of two copies of a forked room is elected.

Two hosts share no clock, so each reports ages: how long ago it last heard from each PC and each person. At
either copy, the fork began when it last heard from the other copy's host.
"""

from dataclasses import dataclass, field
from typing import Annotated

from net.protocol.bounds import (
    Count,
    Seconds,
    require_hex,
    require_length,
)
from net.protocol.limits import IDLE_TIMEOUT_SECONDS, MAX_MEMBERS

Progress = tuple[Count, Count]  # games ended, and hands scored in those being played

_TAG_LENGTH = 8
_Tag = Annotated[str, require_hex(_TAG_LENGTH)]
_ONE_PER_MEMBER = require_length(0, MAX_MEMBERS)
VOTE_MARGIN_SECONDS = IDLE_TIMEOUT_SECONDS + 1  # connections that fail together are last heard this far apart


def to_tag(identifier: str) -> str:
    """Return the prefix of a key or person id that a `Standing` shows to unauthenticated peers."""
    return identifier[:_TAG_LENGTH]


@dataclass(frozen=True, slots=True)
class Absence:
    """What a copy has done since it last heard from one PC."""

    seconds: Seconds = 0.0
    was_stopped: bool = False  # it was suspended or restarted, and has scored at most the hand then in play


@dataclass(frozen=True, slots=True)
class Standing:
    """One copy's claim to be the one that continues."""

    progress: Progress = (0, 0)
    move_count: Count = 0  # in the hands in play
    # By person tag: the seconds since they were last heard.
    voters: Annotated[dict[_Tag, Seconds], _ONE_PER_MEMBER] = field(default_factory=dict)
    absences: Annotated[dict[_Tag, Absence], _ONE_PER_MEMBER] = field(default_factory=dict)  # by PC tag
    default_absence: Absence = Absence()  # of a PC that this copy has not heard from

    def get_absence(self, pc_key: str) -> Absence:
        return self.absences.get(to_tag(pc_key), self.default_absence)

    def is_superseded(self, pc_key: str, progress: Progress) -> bool:
        """Return True if this copy stood still while that of `pc_key` reached `progress`."""
        return self.get_absence(pc_key).was_stopped and self.progress <= progress

    def list_voters(self, pc_key: str) -> dict[str, float]:
        """Return the people heard from since the fork with `pc_key` began."""
        fork_seconds = self.get_absence(pc_key).seconds
        return {
            tag: seconds
            for tag, seconds in self.voters.items()
            if seconds == 0 or seconds + VOTE_MARGIN_SECONDS < fork_seconds
        }


def count_votes(voters: dict[str, float], other_voters: dict[str, float]) -> int:
    """Count the `voters` whom the other copy has not heard from as recently."""
    return sum(seconds < other_voters.get(tag, float("inf")) for tag, seconds in voters.items())
