"""Selects the widget class of each screen presenter. Its module is imported when first opened."""

from collections.abc import Callable
from typing import Any

from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.widgets import Screen, Sheet


def load_screen_class(screen_name: str) -> Callable[[Navigator, Any], Screen | Sheet]:
    """Return the class that renders the presenters whose `screen_name` this is."""
    if screen_name == "review":
        from euchre_qt.ui.analysis.review import ReviewScreen

        return ReviewScreen
    if screen_name == "replay":
        from euchre_qt.ui.analysis.replay import ReplayScreen

        return ReplayScreen
    if screen_name == "export":
        from euchre_qt.ui.analysis.export import ExportSheet

        return ExportSheet
    if screen_name == "position_editor":
        from euchre_qt.ui.analysis.position_editor import PositionEditorScreen

        return PositionEditorScreen
    if screen_name == "practice":
        from euchre_qt.ui.practice.home import PracticeHomeScreen

        return PracticeHomeScreen
    if screen_name == "day":
        from euchre_qt.ui.practice.day import DayScreen

        return DayScreen
    if screen_name == "comparison":
        from euchre_qt.ui.practice.comparison import ComparisonScreen

        return ComparisonScreen
    if screen_name == "drills":
        from euchre_qt.ui.practice.drills import DrillScreen

        return DrillScreen
    if screen_name == "rating":
        from euchre_qt.ui.practice.rating import RatingScreen

        return RatingScreen
    if screen_name == "history":
        from euchre_qt.ui.history.screen import HistoryScreen

        return HistoryScreen
    raise ValueError(f"screen_name must name a screen, got {screen_name!r}")
