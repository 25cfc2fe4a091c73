"""Renders the Family tab and its dialogs."""

from functools import partial

from PySide6.QtWidgets import QWidget

from euchre_qt.presenter.history.display import (
    EveningDialog,
    FamilyTab,
    FamilyTable,
    PersonEntry,
    PersonPicker,
)
from euchre_qt.presenter.view_models.evening import Scoresheet
from euchre_qt.ui.panels.controls import ControlButton, PressHandler, create_control_button
from euchre_qt.ui.panels.people import Avatar
from euchre_qt.ui.panels.scoresheet import ScoresheetView
from euchre_qt.ui.widgets import (
    ElidedLabel,
    Label,
    Panel,
    RowButton,
    ScrollArea,
    Sheet,
    add_items,
    create_column,
    create_row,
)


def _create_scoresheet_view(scoresheet: Scoresheet) -> ScoresheetView:
    view = ScoresheetView()
    view.show_scoresheet(scoresheet)
    return view


def _create_person_button(entry: PersonEntry, on_press: PressHandler) -> RowButton:
    title = entry.button.label
    text_layout = create_column(
        ElidedLabel(title, "strong"), Label(entry.detail, "muted", wrap=True), spacing=0
    )
    layout = create_row(Avatar(36, entry.name, entry.portrait), text_layout, spacing=12)
    layout.setStretch(1, 1)
    return RowButton(f"{title}: {entry.detail}", partial(on_press, entry.button.id), layout)


def _create_table_panel(table: FamilyTable, on_press: PressHandler) -> Panel:
    buttons = (
        create_control_button(button, on_press) for button in (table.merge_button, table.export_button)
    )
    panel = Panel(
        "",
        create_row(Label(table.heading, "heading"), None, *buttons),
        _create_scoresheet_view(table.scoresheet),
        Label(table.legend, "muted", wrap=True),
    )
    for person in table.merged_people:
        row = create_row(
            Label(person.text, wrap=True), create_control_button(person.separate_button, on_press)
        )
        row.setStretch(0, 1)
        add_items(panel.body, Panel("", row, variant="row", margin=8))
    return panel


class FamilyView(ScrollArea):
    def __init__(self, tab: FamilyTab, on_press: PressHandler) -> None:
        self._tab = tab
        self._on_press = on_press
        self._evening_list = create_column(spacing=4)
        self._load_more_button = ControlButton(on_press)
        export_button = create_control_button(tab.export_button, on_press)
        evenings_panel = Panel(
            "",
            create_row(Label(tab.evenings_heading, "heading"), None, export_button),
            self._evening_list,
            self._load_more_button,
        )
        table_panel = _create_table_panel(tab.table, on_press)
        super().__init__(create_column(table_panel, evenings_panel, None, spacing=12))
        self.append_evenings(tab)

    def can_append(self, tab: FamilyTab) -> bool:
        """Return True if `tab` differs from the displayed tab only by further evenings."""
        evenings = self._tab.evenings
        return tab.table == self._tab.table and tab.evenings[: len(evenings)] == evenings

    def append_evenings(self, tab: FamilyTab) -> None:
        self._tab = tab
        for entry in tab.evenings[self._evening_list.count() :]:
            self._evening_list.addWidget(_create_person_button(entry, self._on_press))
        self._load_more_button.show_control(tab.load_more)


def open_dialog(parent: QWidget, dialog: EveningDialog | PersonPicker, on_press: PressHandler) -> Sheet:
    """Open `dialog` in a sheet. Its buttons only report presses, so the caller must close it."""
    if isinstance(dialog, EveningDialog):
        sheet = Sheet(parent, dialog.title, 680)
        add_items(
            sheet.body,
            _create_scoresheet_view(dialog.scoresheet),
            Label(dialog.games_heading, "accent"),
            *(Label(result, wrap=True) for result in dialog.results),
        )
        sheet.buttons.addWidget(create_control_button(dialog.delete_button, on_press))
    else:
        sheet = Sheet(parent, dialog.title, 560)
        people = create_column(
            *(_create_person_button(entry, on_press) for entry in dialog.people), spacing=4
        )
        add_items(sheet.body, Label(dialog.text, wrap=True), people)
    close_button = create_control_button(dialog.close_button, on_press)
    sheet.buttons.addWidget(close_button)
    sheet.open_sheet(close_button)
    return sheet
