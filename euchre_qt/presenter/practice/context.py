"""The dependencies that the practice presenters pass to each other."""

from collections.abc import Callable
from dataclasses import dataclass

from euchre_qt.environment import Environment
from euchre_qt.presenter.practice.repository import PracticeRepository
from euchre_qt.storage.settings import Settings


@dataclass(frozen=True)
class PracticeContext:
    repository: PracticeRepository
    environment: Environment
    get_settings: Callable[[], Settings]  # they can change at a table that a practice screen has opened
