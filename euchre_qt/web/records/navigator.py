"""One person's tabs, and the stack of screens above the selected tab."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any

from engine.coach.formatting import format_card_list
from engine.errors import EuchreError
from euchre_qt.environment import get_default_environment
from euchre_qt.presenter.analysis.replay import ReplayDisplay
from euchre_qt.presenter.analysis.review import ReviewDisplay
from euchre_qt.presenter.history.display import EveningDialog, FamilyTab, GamesTab, HistoryDisplay
from euchre_qt.presenter.history.repository import HistoryRepository
from euchre_qt.presenter.history.screen import HistoryPresenter, HistoryTab
from euchre_qt.presenter.practice.context import PracticeContext
from euchre_qt.presenter.practice.display import DrillsDisplay, RatingDisplay
from euchre_qt.presenter.practice.drills_screen import DrillsPresenter
from euchre_qt.presenter.practice.rating_screen import RatingPresenter
from euchre_qt.presenter.practice.repository import PracticeRepository
from euchre_qt.presenter.screens.driver import ScreenDriver
from euchre_qt.presenter.screens.errors import READ_ERROR_TITLE
from euchre_qt.presenter.screens.navigation import NavigationStack
from euchre_qt.presenter.screens.outputs import (
    FrontEndOutput,
    OpenScreen,
    ReportStorageError,
    ScreenPresenter,
    ShowError,
    ShowMessage,
)
from euchre_qt.presenter.view_models.controls import Control, OpenHelpTopic
from euchre_qt.presenter.view_models.cues import Announce
from euchre_qt.presenter.view_models.display import PileKind, TablePage
from euchre_qt.presenter.view_models.empty_state import EmptyState
from euchre_qt.session.backfill import BackfillResult
from euchre_qt.storage import evenings
from euchre_qt.storage.person_books import get_person_directory, sync_person_book
from euchre_qt.storage.settings import Settings
from euchre_qt.tasks.runner import TaskRunner
from euchre_qt.web.records.controls import filter_controls, is_control_allowed
from euchre_qt.web.records.display import RecordsDisplay
from euchre_qt.web.records.messages import CONTROL_PREFIX, RecordsOutput
from net.protocol.evening import GameResult

_BACK_BUTTON = Control(f"{CONTROL_PREFIX}/back", "Back", icon="previous")
_NO_GAMES = EmptyState(
    "No games yet", "Each hand that you play with this host appears here once it is scored."
)
_SEARCHING_TEXT = "The coach is looking through your games"


class Tab(StrEnum):
    GAMES = "Games"
    RATING = "Rating"
    DRILLS = "Drills"
    SCORES = "Scores"


_TABS_BY_ID = {f"{CONTROL_PREFIX}/tab/{tab}": tab for tab in Tab}


@dataclass(frozen=True)
class _PersonHistoryRepository(HistoryRepository):
    """The games of one person's record book, with the host's evenings, which it only reads."""

    host_data_dir: Path

    def load_evenings(self) -> evenings.EveningHistory:
        return evenings.load_evenings(self.host_data_dir)

    def load_results(self, evening_id: str) -> list[tuple[datetime, GameResult]]:
        return evenings.load_results(self.host_data_dir, evening_id)


def _describe_hands(page: TablePage) -> tuple[str, ...]:
    texts = [""] * len(page.view_model.plates)
    for pile in page.view_model.piles:
        faces = [card.face for card in pile.cards if card.face and not card.button]
        if pile.kind is PileKind.HAND and faces:
            texts[pile.position] = f"Holds {format_card_list(faces)}."
    return tuple(texts)


class _Screen:
    def __init__(
        self,
        presenter: ScreenPresenter[Any],
        id_prefix: str,
        task_runner: TaskRunner,
        execute_output: Callable[[FrontEndOutput], object],
    ) -> None:
        self.name = presenter.screen_name
        self.id_prefix = id_prefix
        self.display: object = None
        self.driver = ScreenDriver(presenter, task_runner, self._store_display, execute_output)

    def _store_display(self, display: object) -> None:
        self.display = filter_controls(display, self.name, self.id_prefix)


class RecordsNavigator:
    """After any call, and after any task's result, render `display` and execute `pop_outputs()`."""

    def __init__(self, data_dir: Path, person_id: str, create_task_runner: Callable[[], TaskRunner]) -> None:
        person_directory = get_person_directory(data_dir, person_id)
        self._sync_book = partial(sync_person_book, data_dir, person_id)
        self._create_task_runner = create_task_runner
        self._settings = Settings()
        self._history = _PersonHistoryRepository(person_directory, data_dir)
        self._practice = PracticeContext(
            PracticeRepository(person_directory), get_default_environment(), lambda: self._settings
        )
        self._backfill_runner = create_task_runner()
        self._stack = NavigationStack[_Screen](lambda screen: screen.driver.close_screen(), lambda: None)
        self._tab = Tab.GAMES
        self._opened_count = 0
        self._error_text = ""
        self._outputs: list[RecordsOutput] = []

    @property
    def display(self) -> RecordsDisplay:
        screens = self._stack.screens
        tabs = tuple(
            Control(id, tab, style="choice", active=tab is self._tab) for id, tab in _TABS_BY_ID.items()
        )
        frame = RecordsDisplay(str(self._opened_count), self._tab, None, tabs, error_text=self._error_text)
        if not screens:
            return replace(frame, busy_text="" if self._error_text else _SEARCHING_TEXT)
        if len(screens) > 1:
            frame = replace(frame, back=_BACK_BUTTON, tabs=())
        return self._add_content(replace(frame, key=screens[-1].id_prefix), screens[-1].display)

    def pop_outputs(self) -> list[RecordsOutput]:
        outputs = self._outputs
        self._outputs = []
        return outputs

    def show_records(self, settings: Settings) -> None:
        """Resume an open review or drill. Reload any other tab, since hands may have been scored."""
        self._settings = settings
        screens = self._stack.screens
        if len(screens) > 1 or (screens and self._tab is Tab.DRILLS):
            self._set_top_visible(True)
        else:
            self._select_tab(self._tab)

    def hide_records(self) -> None:
        self._backfill_runner.cancel_tasks()
        self._set_top_visible(False)

    def close_screens(self) -> None:
        self._backfill_runner.cancel_tasks()
        if self._stack.screens:
            self._stack.remove_screen(self._stack.screens[0])

    def press_control(self, id: str) -> None:
        """Press a control, or set a choice if `id` is `CHOICE_ID=VALUE`. Any other id is ignored."""
        screens = self._stack.screens
        if id in _TABS_BY_ID:
            self._select_tab(_TABS_BY_ID[id])
        elif id == _BACK_BUTTON.id and len(screens) > 1:
            self._error_text = ""
            self._stack.remove_screen(screens[-1])
            self._set_top_visible(True)
        elif screens and id.startswith(screens[-1].id_prefix):
            self._error_text = ""
            self._press_screen_control(screens[-1], id.removeprefix(screens[-1].id_prefix))

    def _press_screen_control(self, screen: _Screen, id: str) -> None:
        control_id, separator, value = id.partition("=")
        if not is_control_allowed(screen.name, control_id):
            return
        if not separator:
            screen.driver.press_control(control_id)
        elif value.isdecimal():
            screen.driver.select_value(control_id, int(value))
            if control_id == "game":  # a phone has no selection: one tap opens the game
                screen.driver.press_control("open")

    def _add_content(self, frame: RecordsDisplay, content: object) -> RecordsDisplay:
        match content:
            case HistoryDisplay(content=GamesTab() as games):
                return replace(frame, title="Your games", games=games)
            case HistoryDisplay(dialog=EveningDialog() as evening):
                back = replace(_BACK_BUTTON, id=evening.close_button.id)
                return replace(frame, key="evening", title="Evening", back=back, tabs=(), evening=evening)
            case HistoryDisplay(content=FamilyTab() as family):
                return replace(frame, shows_tonight=True, family=family)
            case HistoryDisplay(content=EmptyState() as empty_state) if self._tab is Tab.SCORES:
                return replace(frame, shows_tonight=True, empty_state=empty_state)
            case HistoryDisplay():
                return replace(frame, title="Your games", empty_state=_NO_GAMES)
            case ReviewDisplay():
                return replace(frame, title=content.title, review=content)
            case ReplayDisplay():
                return replace(
                    frame, title=content.title, replay=content, hand_texts=_describe_hands(content.table)
                )
            case RatingDisplay():
                return replace(frame, title=content.title, rating=content)
            case DrillsDisplay():
                return replace(
                    frame, title=content.title, drills=content, hand_texts=_describe_hands(content.table)
                )
        raise TypeError(f"content must be the display of a phone's screen, got {type(content).__name__}")

    def _select_tab(self, tab: Tab) -> None:
        self.close_screens()
        self._tab = tab
        self._error_text = ""
        try:
            self._sync_book()
            if tab is Tab.DRILLS:
                self._start_backfill_step()
            elif tab is Tab.RATING:
                self._open_screen(RatingPresenter(self._practice))
            else:
                history = HistoryPresenter(self._history, self._practice.get_settings)
                history.select_value("tab", HistoryTab.FAMILY if tab is Tab.SCORES else HistoryTab.GAMES)
                self._open_screen(history)
        except EuchreError:
            self._show_error(READ_ERROR_TITLE)

    def _start_backfill_step(self) -> None:
        task = self._practice.repository.create_backfill_task()
        self._backfill_runner.start_task(task, self._handle_backfill_result, lambda: None)

    def _handle_backfill_result(self, result: BackfillResult) -> None:
        """Open the drills once one is due or the search has ended, so that own mistakes come first."""
        has_more_work = bool(result.rated_game_count or result.has_examined_move)
        if has_more_work:
            self._start_backfill_step()
        if self._stack.screens:
            return
        try:
            today = self._practice.environment.get_today()
            if not has_more_work or self._practice.repository.count_due_drills(today):
                self._open_screen(DrillsPresenter(self._practice))
        except EuchreError:
            self._show_error(READ_ERROR_TITLE)

    def _open_screen(self, presenter: ScreenPresenter[Any]) -> None:
        self._set_top_visible(False)
        self._opened_count += 1
        id_prefix = f"{CONTROL_PREFIX}/{self._opened_count}/"
        self._stack.push_screen(
            _Screen(presenter, id_prefix, self._create_task_runner(), self._execute_output)
        )
        self._set_top_visible(True)

    def _set_top_visible(self, is_visible: bool) -> None:
        if self._stack.screens:
            self._stack.top_screen.driver.set_visible(is_visible)

    def _execute_output(self, output: FrontEndOutput) -> None:
        match output:
            case OpenScreen(presenter):
                self._open_screen(presenter)
            case Announce() | OpenHelpTopic():
                self._outputs.append(output)
            case ShowError(title) | ShowMessage(title):  # their details name the host's files
                self._show_error(title)
            case ReportStorageError():
                self._show_error("Your answer was not saved")
            case _:
                raise TypeError(f"output must be one that a phone executes, got {type(output).__name__}")

    def _show_error(self, title: str) -> None:
        self._error_text = f"{title}."
        self._outputs.append(Announce(self._error_text))
