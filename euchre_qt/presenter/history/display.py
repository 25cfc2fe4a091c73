"""The view models of the record book. Those of its Statistics tab are in statistics_display.py."""

from dataclasses import dataclass

from euchre_qt.presenter.history.statistics_display import StatisticsTab, Tone
from euchre_qt.presenter.screens.presenter import Choice
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.empty_state import EmptyState
from euchre_qt.presenter.view_models.evening import Scoresheet, TeamMember


@dataclass(frozen=True)
class GameRow:
    id: int
    outcome: str
    tone: Tone
    score: str
    players_text: str
    details: str
    players: tuple[TeamMember, ...]  # the player's team first
    accessible_text: str


@dataclass(frozen=True)
class GamesTab:
    """The four buttons act on the selected row."""

    open_button: Control
    resume_button: Control | None
    export_button: Control
    delete_button: Control
    load_more: Control | None  # to press when the end of the list comes into view
    selection: Choice  # its values are the ids of `rows`
    rows: tuple[GameRow, ...]


@dataclass(frozen=True)
class PersonEntry:
    """A button with a person's avatar."""

    name: str
    portrait: str
    detail: str
    button: Control


@dataclass(frozen=True)
class MergedPerson:
    text: str
    separate_button: Control


@dataclass(frozen=True)
class FamilyTable:
    heading: str
    merge_button: Control
    export_button: Control
    scoresheet: Scoresheet
    legend: str
    merged_people: tuple[MergedPerson, ...]


@dataclass(frozen=True)
class FamilyTab:
    table: FamilyTable
    evenings_heading: str
    export_button: Control
    evenings: tuple[PersonEntry, ...]  # each with its leader's avatar
    load_more: Control | None


@dataclass(frozen=True)
class EveningDialog:
    title: str
    scoresheet: Scoresheet
    games_heading: str
    results: tuple[str, ...]
    delete_button: Control
    close_button: Control


@dataclass(frozen=True)
class PersonPicker:
    title: str
    text: str
    people: tuple[PersonEntry, ...]
    close_button: Control


HistoryContent = GamesTab | StatisticsTab | FamilyTab | EmptyState


@dataclass(frozen=True)
class HistoryDisplay:
    title: str
    tabs: Choice
    dialog: EveningDialog | PersonPicker | None
    content: HistoryContent
