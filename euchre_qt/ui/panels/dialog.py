"""Renders one of the presenter's dialogs in an overlay."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.view_models.display import Dialog, TextEntry
from euchre_qt.ui.panels.controls import (
    PORTRAITS_PER_ROW,
    ControlButton,
    ControlRow,
    PressHandler,
    SettingList,
)
from euchre_qt.ui.panels.explanation import ExplanationView
from euchre_qt.ui.panels.hand_grid import HandGrid, PileRow
from euchre_qt.ui.panels.invitation import InvitationView
from euchre_qt.ui.panels.lineup import LineupView
from euchre_qt.ui.panels.people import PeopleList
from euchre_qt.ui.panels.qr_code import QrCode, get_preferred_qr_size
from euchre_qt.ui.panels.scoresheet import ScoresheetView, get_row_height
from euchre_qt.ui.widgets import (
    Button,
    Label,
    Overlay,
    TextBox,
    add_items,
    clear_layout,
    create_column,
    create_row,
    update_tab_order,
)

_PILE_CARD_WIDTH = 54
_QR_TEXT_WIDTH = 500
_SCORES_CHROME_HEIGHT = 390  # the title, text and buttons of the game-over dialog
_LINEUP_HEIGHT = 200
_TEAMS_CHROME_HEIGHT = 310
_PERSON_HEIGHT = 62


def _get_dialog_width(dialog: Dialog, window: QWidget) -> int:
    if dialog.hand:
        return HandGrid.get_preferred_width(window.size()) + 46
    if dialog.qr_code:
        return get_preferred_qr_size(window.window()) + _QR_TEXT_WIDTH
    if dialog.piles or dialog.explanation:
        return 700
    if dialog.lineup:
        return 800 if dialog.scoresheet else 700
    return 640 if dialog.people or dialog.settings or dialog.scoresheet else 460


def _get_dialog_height(dialog: Dialog) -> int | None:
    """Return the height of a between-games dialog, which is read from afar and must not scroll, or None."""
    if dialog.lineup and dialog.people:
        return _TEAMS_CHROME_HEIGHT + _PERSON_HEIGHT * len(dialog.people)
    if dialog.scoresheet is None or dialog.settings:
        return None
    scoresheet_height = (len(dialog.scoresheet.lines) + 1) * get_row_height(dialog.scoresheet)
    return _SCORES_CHROME_HEIGHT + max(scoresheet_height, _LINEUP_HEIGHT)


class BulletList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[str] = ()
        self._layout = create_column(spacing=5)
        self.setLayout(self._layout)

    def show_lines(self, lines: Sequence[str]) -> None:
        self.setVisible(bool(lines))
        if lines == self._lines:
            return
        self._lines = lines
        clear_layout(self._layout)
        for text in lines:
            bullet = Label("•", "accent")
            bullet.setAlignment(Qt.AlignmentFlag.AlignTop)
            layout = create_row(bullet, Label(text, wrap=True))
            layout.setStretch(1, 1)
            self._layout.addLayout(layout)


class TextEntryView(QWidget):
    def __init__(self, on_submit: Callable[[str], object]) -> None:
        super().__init__()
        self._entry: TextEntry | None = None
        self._text_box = TextBox("")
        self._button = Button("", lambda: on_submit(self._text_box.text()), "primary")
        self._text_box.returnPressed.connect(self._button.click)
        self.setLayout(create_row(self._text_box, self._button))
        self.setFocusProxy(self._text_box)

    def show_entry(self, entry: TextEntry | None) -> None:
        self.setVisible(entry is not None)
        if entry and entry != self._entry:
            self._text_box.setAccessibleName(entry.label)
            self._text_box.setMaxLength(entry.length)
            self._text_box.setText(entry.text)
            self._text_box.selectAll()
            self._button.setText(entry.submit_label)
        self._entry = entry


class DialogView:
    def __init__(
        self,
        overlay: Overlay,
        on_press: PressHandler,
        on_submit: Callable[[str], object] | None = None,
        centred: bool = False,
    ) -> None:
        self.overlay = overlay
        self.dialog: Dialog | None = None
        self._figure_label = Label(role="figure", centre=centred)
        self._text_label = Label(wrap=True, centre=centred)
        self._note_label = Label("", "muted", True, centred)
        self._bullets = BulletList()
        self.hand_grid = HandGrid(overlay.window().size(), on_press)
        self._piles = PileRow()
        self._explanation = ExplanationView(on_press, wide=True)
        self._piles.set_card_width(_PILE_CARD_WIDTH)
        self._people = PeopleList(on_press)
        self._settings = SettingList(on_press)
        self._invitation = InvitationView(on_press)
        self._buttons = ControlRow(on_press)
        self._links = ControlRow(on_press)
        self._entry = TextEntryView(on_submit) if on_submit else None
        self._portraits = ControlRow(on_press, spacing=6, column_count=PORTRAITS_PER_ROW)
        self._lineup = LineupView()
        self._scoresheet = ScoresheetView()
        evening_layout = create_row(self._lineup, self._scoresheet, spacing=18)
        evening_layout.setStretch(0, 2)
        evening_layout.setStretch(1, 3)
        evening_layout.addStretch(0)  # otherwise, with both hidden, it limits the column to zero width
        sections = (
            self._bullets,
            self.hand_grid,
            self._portraits,
            evening_layout,
            self._people,
            self._invitation,
            self._settings,
        )
        self.qr_code = QrCode()
        content_layout = create_column(
            self._figure_label, self._text_label, self._piles, self._explanation, *sections
        )
        add_items(content_layout, *([self._entry] if self._entry else []), self._note_label)
        add_items(overlay.body, create_row(self.qr_code, content_layout, spacing=18))
        add_items(
            overlay.buttons,
            create_column(create_row(None, self._buttons, None), create_row(None, self._links, None)),
        )
        if centred:
            overlay.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
            add_items(overlay.buttons, None)

    @property
    def default_button(self) -> ControlButton | None:
        buttons = (*self._buttons.buttons, *self._links.buttons)
        return max(buttons, key=lambda button: button.control.active, default=None)

    @property
    def initial_focus_widget(self) -> QWidget | None:
        return self._entry if self.dialog and self.dialog.entry else self.default_button

    def show_dialog(self, dialog: Dialog, deck: DeckStyle) -> None:
        if dialog == self.dialog:
            return
        self.dialog = dialog
        self.overlay.title.setText(dialog.title)
        self.overlay.setAccessibleName(dialog.title)
        for label, text in (
            (self._figure_label, dialog.figure),
            (self._text_label, dialog.text),
            (self._note_label, dialog.note),
        ):
            label.setText(text)
            label.setVisible(bool(text))
        self.qr_code.show_code(dialog.qr_code)
        self._bullets.show_lines(dialog.bullets)
        self.hand_grid.show_hand(dialog.hand, deck)
        self._piles.show_piles(dialog.piles, deck)
        self._piles.setVisible(bool(dialog.piles))
        self._explanation.show_explanation(dialog.explanation, deck)
        if self._entry:
            self._entry.show_entry(dialog.entry)
        self._portraits.show_controls(dialog.portraits)
        self._lineup.show_lineup(dialog.lineup, stacked=dialog.scoresheet is not None)
        self._scoresheet.show_scoresheet(dialog.scoresheet)
        self._people.show_people(dialog.people)
        self._invitation.setVisible(dialog.invitation is not None)
        if dialog.invitation:
            self._invitation.show_invitation(dialog.invitation)
        self._settings.show_rows(dialog.settings)
        self._buttons.show_controls(dialog.buttons)
        self._links.show_controls(dialog.links)
        self.overlay.set_size(_get_dialog_width(dialog, self.overlay.window()), _get_dialog_height(dialog))
        update_tab_order(self.overlay.panel)
