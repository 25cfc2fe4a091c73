"""Creates the dependencies of the practice presenters from the window's."""

from PySide6.QtCore import QLocale

from euchre_qt.presenter.practice.context import PracticeContext
from euchre_qt.presenter.practice.home_screen import PracticeHomePresenter
from euchre_qt.presenter.practice.repository import PracticeRepository
from euchre_qt.ui.navigation import Navigator


def create_context(navigator: Navigator) -> PracticeContext:
    setup = navigator.setup
    return PracticeContext(
        PracticeRepository(setup.data_dir), setup.environment, lambda: navigator.preferences.settings
    )


def create_home_presenter(navigator: Navigator) -> PracticeHomePresenter:
    return PracticeHomePresenter(create_context(navigator), QLocale().firstDayOfWeek().value - 1)
