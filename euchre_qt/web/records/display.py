"""The view model of a phone's records."""

from dataclasses import dataclass

from euchre_qt.presenter.analysis.replay import ReplayDisplay
from euchre_qt.presenter.analysis.review import ReviewDisplay
from euchre_qt.presenter.history.display import EveningDialog, FamilyTab, GamesTab
from euchre_qt.presenter.practice.display import DrillsDisplay, RatingDisplay
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.empty_state import EmptyState


@dataclass(frozen=True)
class RecordsDisplay:
    """At most one of the fields from `empty_state` onwards is set. A control that a phone lacks is None."""

    key: str  # changes with the screen
    title: str
    back: Control | None  # None on a tab's first screen
    tabs: tuple[Control, ...]  # empty on any other screen
    shows_tonight: bool = False  # the live scoresheet comes first
    hand_texts: tuple[str, ...] = ()  # for a screen reader: the face-up cards of each position
    error_text: str = ""
    busy_text: str = ""
    empty_state: EmptyState | None = None
    games: GamesTab | None = None
    review: ReviewDisplay | None = None
    replay: ReplayDisplay | None = None
    rating: RatingDisplay | None = None
    drills: DrillsDisplay | None = None
    family: FamilyTab | None = None
    evening: EveningDialog | None = None
