"""The Family tab: the totals across evenings, the evenings, and merging, separating, deleting and export."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from engine.errors import EuchreError
from euchre_qt.presenter.history.display import (
    EveningDialog,
    FamilyTab,
    FamilyTable,
    MergedPerson,
    PersonEntry,
    PersonPicker,
)
from euchre_qt.presenter.history.repository import HistoryRepository
from euchre_qt.presenter.room.scores import SCORESHEET_LEGEND, build_score_line
from euchre_qt.presenter.screens.errors import EmitOutput
from euchre_qt.presenter.screens.outputs import AskConfirmation, ChooseSavePath, ShowMessage
from euchre_qt.presenter.screens.presenter import BindControl
from euchre_qt.presenter.text.formatting import format_count, format_date, format_names
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.empty_state import EmptyState
from euchre_qt.presenter.view_models.evening import Scoresheet
from euchre_qt.presenter.view_models.portraits import get_portrait_by_index
from euchre_qt.storage.csv_export import (
    EVENING_COLUMNS,
    FAMILY_COLUMNS,
    Rows,
    build_evening_rows,
    build_family_rows,
)
from euchre_qt.storage.evenings import EveningHistory, PersonTotals, StoredEvening
from euchre_qt.storage.people import Person
from euchre_qt.tasks.runner import Callback
from net.protocol.evening import FIGURES, GameResult

_SPREADSHEET_FILTER = "Excel workbook (*.xlsx);;Comma-separated text (*.csv)"
EVENINGS_PER_PAGE = 15
_EMPTY_STATE = EmptyState(
    "No evenings yet",
    "Finish a game at a table that you host or join, and everyone’s wins are added up here.",
)


@dataclass(frozen=True)
class _ViewingEvening:
    evening: StoredEvening
    results: tuple[str, ...]


@dataclass(frozen=True)
class _Merging:
    duplicate: Person | None = None  # None until it has been chosen


def _build_scoresheet(columns: Sequence[str], totals: Sequence[PersonTotals]) -> Scoresheet:
    lines = tuple(
        build_score_line(
            person.name, get_portrait_by_index(person.portrait), {name: counts[name] for name in columns}
        )
        for person, counts in totals
    )
    return Scoresheet("", tuple(map(str.title, columns)), lines)


def _build_entry(person: Person, detail: str, button: Control) -> PersonEntry:
    return PersonEntry(person.name, get_portrait_by_index(person.portrait), detail, button)


def _format_evening_title(evening: StoredEvening) -> str:
    return f"{format_date(evening.date)}  ·  {evening.table_name}"


def _format_evening_detail(evening: StoredEvening) -> str:
    parts = [format_count(evening.game_count, "game"), format_count(len(evening.scoresheet), "player")]
    if max_wins := evening.scoresheet[0].counts["wins"]:
        leaders = [person.name for person, counts in evening.scoresheet if counts["wins"] == max_wins]
        parts.append(f"most wins: {format_names(leaders, limit=3)}")
    return "  ·  ".join(parts)


def _format_result(end_time: datetime, result: GameResult) -> str:
    winners, losers = (
        " and ".join(player.name for player in result.players[side::2])
        for side in (result.winner, 1 - result.winner)
    )
    return f"{end_time:%H:%M}   {winners} beat {losers}, {max(result.score)}–{min(result.score)}."


class FamilyPresenter:
    def __init__(self, repository: HistoryRepository, emit_output: EmitOutput, reload_tab: Callback) -> None:
        """Load the evenings. Raise StorageError if they cannot be read."""
        self._repository = repository
        self._emit_output = emit_output
        self._reload_tab = reload_tab
        self._history = repository.load_evenings()
        self._totals = self._history.build_family_table()
        self._visible_count = EVENINGS_PER_PAGE
        self._dialog_state: _ViewingEvening | _Merging | None = None

    def build_tab(self, bind_control: BindControl) -> FamilyTab | EmptyState:
        evenings = self._history.evenings
        if not evenings:
            return _EMPTY_STATE
        entries = tuple(
            _build_entry(
                evening.scoresheet[0].person,
                _format_evening_detail(evening),
                bind_control(
                    Control(f"evening/{evening.id}", _format_evening_title(evening)),
                    partial(self._open_evening, evening),
                ),
            )
            for evening in evenings[: self._visible_count]
        )
        load_more = None
        if len(entries) < len(evenings):
            load_more = bind_control(Control("earlier", "Earlier evenings"), self._show_more_evenings)
        export_button = self._bind_export(bind_control, "evenings", EVENING_COLUMNS, build_evening_rows)
        return FamilyTab(self._build_table(bind_control), "Evenings", export_button, entries, load_more)

    def build_dialog(self, bind_control: BindControl) -> EveningDialog | PersonPicker | None:
        match self._dialog_state:
            case _ViewingEvening(evening, results):
                return EveningDialog(
                    _format_evening_title(evening),
                    _build_scoresheet(FIGURES, evening.scoresheet),
                    "Games",
                    results,
                    bind_control(
                        Control("delete-evening", "Delete…"), partial(self._confirm_delete, evening)
                    ),
                    bind_control(Control("close", "Done", style="primary"), self._close_dialog),
                )
            case _Merging(duplicate):
                return self._build_person_picker(bind_control, duplicate)
        return None

    def _build_table(self, bind_control: BindControl) -> FamilyTable:
        people = self._history.people

        def build_merged_person(duplicate: Person, target: Person) -> MergedPerson:
            accessible_text = f"Separate {duplicate.name} from {target.name}"
            button = bind_control(
                Control(
                    f"separate/{duplicate.id}", "Separate", style="small", accessible_text=accessible_text
                ),
                partial(self._apply_change, self._repository.separate_person, duplicate.id),
            )
            return MergedPerson(f"Another entry, {duplicate.name}, is counted as {target.name}.", button)

        merge_button = Control("merge", "Merge two entries…", enabled=len(self._totals) > 1)
        return FamilyTable(
            "Family table",
            bind_control(merge_button, self._start_merge),
            self._bind_export(bind_control, "family table", FAMILY_COLUMNS, build_family_rows),
            _build_scoresheet(FAMILY_COLUMNS[1:], self._totals),
            SCORESHEET_LEGEND,
            tuple(
                build_merged_person(person, people[person.merged_into])
                for person in people.values()
                if person.merged_into
            ),
        )

    def _build_person_picker(self, bind_control: BindControl, duplicate: Person | None) -> PersonPicker:
        last_dates = {
            line.person: evening.date
            for evening in reversed(self._history.evenings)
            for line in evening.scoresheet
        }
        entries = tuple(
            _build_entry(
                person,
                f"{format_count(counts['games'], 'game')}, the last on {format_date(last_dates[person])}",
                bind_control(
                    Control(f"{'target' if duplicate else 'duplicate'}/{person.id}", person.name),
                    partial(self._select_person, duplicate, person),
                ),
            )
            for person, counts in sorted(self._totals, key=lambda line: line.person.name.casefold())
            if person != duplicate
        )
        cancel_button = bind_control(Control("close", "Cancel"), self._close_dialog)
        if duplicate:
            text = "Its games are added to the entry that you choose. You can separate them again."
            return PersonPicker(f"Who is {duplicate.name}?", text, entries, cancel_button)
        text = "Someone who has joined as a new person appears twice. Choose the entry that should go."
        return PersonPicker("Merge two entries", text, entries, cancel_button)

    def _bind_export(
        self,
        bind_control: BindControl,
        subject: str,
        columns: tuple[str, ...],
        build_rows: Callable[[EveningHistory], Rows],
    ) -> Control:
        def save_file(path: Path) -> None:
            try:
                self._repository.save_spreadsheet(path, columns, build_rows(self._history))
            except EuchreError as error:
                self._emit_output(ShowMessage("Nothing was exported", str(error)))
            else:
                self._emit_output(ShowMessage("Exported", f"It is saved as {path}."))

        title = f"Export the {subject}"
        request = ChooseSavePath(title, _SPREADSHEET_FILTER, f"euchre {subject}.xlsx", save_file)
        button = Control(f"export/{subject}", "Export…", accessible_text=title)
        return bind_control(button, partial(self._emit_output, request))

    def _show_more_evenings(self) -> None:
        self._visible_count += EVENINGS_PER_PAGE

    def _close_dialog(self) -> None:
        self._dialog_state = None

    def _open_evening(self, evening: StoredEvening) -> None:
        try:
            results = self._repository.load_results(evening.id)
        except EuchreError as error:
            self._emit_output(ShowMessage("This evening cannot be read", str(error)))
        else:
            self._dialog_state = _ViewingEvening(evening, tuple(_format_result(*game) for game in results))

    def _confirm_delete(self, evening: StoredEvening) -> None:
        self._close_dialog()
        self._emit_output(
            AskConfirmation(
                f"Delete the evening of {format_date(evening.date)}?",
                "It will leave the family table too, and cannot be brought back. "
                "Your own games stay in History.",
                "Delete",
                partial(self._apply_change, self._repository.delete_evening, evening.id),
                "Keep it",
            )
        )

    def _start_merge(self) -> None:
        self._dialog_state = _Merging()

    def _select_person(self, duplicate: Person | None, person: Person) -> None:
        if duplicate is None:
            self._dialog_state = _Merging(person)
        else:
            self._close_dialog()
            self._apply_change(self._repository.merge_people, duplicate.id, person.id)

    def _apply_change(self, change: Callable[..., None], *arguments: str) -> None:
        try:
            change(*arguments)
        except EuchreError as error:
            self._emit_output(ShowMessage("The record book was not changed", str(error)))
        else:
            self._reload_tab()
