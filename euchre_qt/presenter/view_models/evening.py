"""The view models of an evening: the next teams, and the scoresheet."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class TeamMember:
    name: str
    portrait: str
    caption: str = ""


@dataclass(frozen=True)
class Lineup:
    title: str
    teams: tuple[tuple[TeamMember, ...], ...]  # two of two
    note: str
    accessible_text: str
    note_lines: tuple[str, ...] = field(default=(), metadata={"private": True})  # `note`, for a column


@dataclass(frozen=True)
class ScoreLine:
    name: str
    portrait: str
    cells: tuple[str, ...]  # one for each heading
    is_me: bool
    accessible_text: str


@dataclass(frozen=True)
class Scoresheet:
    title: str
    headings: tuple[str, ...]
    lines: tuple[ScoreLine, ...]  # with the leader first
