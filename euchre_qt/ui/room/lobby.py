"""The lobby of a network game: seats, rules, the invitation and the Start button."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from euchre_qt.presenter.view_models.display import Display
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import ControlButton, ControlRow, PressHandler, SettingList
from euchre_qt.ui.panels.dialog import BulletList
from euchre_qt.ui.panels.invitation import InvitationView
from euchre_qt.ui.panels.people import PeopleList, SeatRing
from euchre_qt.ui.panels.scoresheet import ScoresheetView
from euchre_qt.ui.room.chat import ChatHandler, ChatPanel
from euchre_qt.ui.widgets import (
    Label,
    Page,
    Panel,
    ScrollArea,
    add_items,
    create_column,
    create_row,
    update_tab_order,
)

_MAX_CHAT_HEIGHT = 280
_PAGE_TOOL_IDS = ("help", "settings")


class LobbyView(Page):
    def __init__(self, on_press: PressHandler, on_send: ChatHandler) -> None:
        super().__init__("Lobby", 1240, scrollable=False)
        self.back.connect(lambda: on_press("leave"))
        self.back_button.setText("‹  Leave")
        self.back_button.setAccessibleName("Leave")
        self._status_label = Label(role="accent")
        self._buttons = ControlRow(on_press)
        add_items(self.header, self._status_label, self._buttons)

        self._seat_ring = SeatRing(on_press)
        self.chat = ChatPanel(on_press, on_send)
        self._audience_label = Label(wrap=True, centre=True)
        self._links = ControlRow(on_press, spacing=4, column_count=2)
        table_layout = create_column(self._seat_ring, self._audience_label, self.chat, spacing=8)
        table_layout.setStretch(0, 3)
        table_layout.setStretch(2, 1)

        self._invitation = InvitationView(on_press)
        self._others = PeopleList(on_press)
        self._advice_label = Label(wrap=True)
        self._page_buttons = ControlRow(on_press)
        self._invitation_panel = Panel("Invite players", self._invitation, margin=12)
        self._advice_panel = Panel("While you wait", self._advice_label, self._page_buttons, margin=12)
        self._others_panel = Panel("Also here", self._others, margin=12)
        self._scoresheet = ScoresheetView()
        self._scores_panel = Panel("", self._scoresheet, margin=12)
        panels = create_column(
            self._links,
            self._invitation_panel,
            self._advice_panel,
            self._scores_panel,
            self._others_panel,
            spacing=12,
        )
        self._rules = BulletList()
        self._change_rules_button = ControlButton(on_press)
        self._options = SettingList(on_press)
        rules_panel = Panel(
            "",
            create_row(Label("Rules", "heading"), None, self._change_rules_button),
            self._rules,
            None,
            self._options,
        )
        panels.addWidget(rules_panel, 1)
        side_area = ScrollArea(panels)
        theme.follow_text_scale(self, lambda: side_area.setMinimumWidth(theme.scale_length(316)))
        theme.follow_text_scale(
            self, lambda: self.chat.setMaximumHeight(theme.scale_length(_MAX_CHAT_HEIGHT))
        )

        main_layout = create_row(ScrollArea(table_layout), side_area, spacing=12)
        main_layout.setStretch(0, 2)
        main_layout.setStretch(1, 1)
        self.body.addLayout(main_layout)

    def show_display(self, display: Display) -> None:
        page = display.lobby
        assert page
        self.title.setText(page.title)
        self._status_label.setText(page.status)
        self._buttons.show_controls(page.buttons)
        self._links.show_controls(page.links)
        self._seat_ring.show_seats(page.seats)
        self._audience_label.setText("\n".join(page.audience_lines))
        self._audience_label.setVisible(bool(page.audience))
        self._scores_panel.setVisible(page.scoresheet is not None)
        self._scoresheet.show_scoresheet(page.scoresheet)
        self._invitation_panel.setVisible(page.invitation is not None)
        if page.invitation:
            self._invitation.show_invitation(page.invitation)
        self._advice_panel.setVisible(bool(page.advice))
        self._advice_label.setText(page.advice)
        self._page_buttons.show_controls([tool for tool in display.tools if tool.id in _PAGE_TOOL_IDS])
        self._others_panel.setVisible(bool(page.others))
        self._others.show_people(page.others)
        self._rules.show_lines(page.rules)
        self._change_rules_button.show_control(page.change_rules)
        self._options.show_rows(page.settings)
        if display.chat:
            self.chat.show_chat(display.chat)
        update_tab_order(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:  # an accidental Escape must not vacate the seat
            super().keyPressEvent(event)
