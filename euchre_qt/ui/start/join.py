"""The start screen's join panel: discovered tables, recent tables and an address box."""

from functools import partial
from typing import TYPE_CHECKING

from euchre_qt.session.config import JoinConfig
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.widgets import (
    Button,
    Label,
    Panel,
    ScrollArea,
    TextBox,
    add_items,
    clear_layout,
    create_column,
    create_row,
    update_tab_order,
)
from euchre_qt.ui.widgets.entry_button import EntryButton

if TYPE_CHECKING:
    from euchre_qt.storage.resume_states import RecentTable
    from euchre_qt.ui.start.discovery import DiscoveryBridge
    from net.discovery.listing import TableListing


_OPEN_SEAT_TEXTS = {0: "Watch and wait for a seat", 1: "1 seat free"}
_NOT_LISTED_TEXT = "Not listed? Paste the host's invite link, or type their address."


def _format_listing_detail(listing: "TableListing", listings: "list[TableListing]") -> str:
    if listing.has_membership:
        detail = "Your seat is waiting"
    else:
        seats = _OPEN_SEAT_TEXTS.get(listing.open_seats, f"{listing.open_seats} seats free")
        detail = f"{seats}, needs a PIN" if listing.needs_pin else f"{seats}, no PIN"
    if sum(other.name == listing.name for other in listings) > 1:
        return f"{detail}\nAt address {listing.addresses[0]}"  # disambiguates equal names
    return detail


class JoinPanel(Panel):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__("Join a table", margin=20)
        self._navigator = navigator
        self.discovery: DiscoveryBridge | None = None
        self._recent_tables: list[RecentTable] = []
        self._discovered_layout = create_column(spacing=6)
        self._recent_layout = create_column(spacing=6)
        self._searching_label = Label("Looking for tables on your network…", "strong", wrap=True, centre=True)
        self._advice_label = Label(
            "When someone presses Host a table, it shows up here.", "muted", wrap=True, centre=True
        )
        self._address_box = TextBox("Table name, address or invite link", "Link or address")
        join_button = Button("Join", lambda: self._join_table(self._address_box.sanitized_text))
        join_button.setEnabled(False)
        self._address_box.textChanged.connect(
            lambda: join_button.setEnabled(bool(self._address_box.sanitized_text))
        )
        self._address_box.returnPressed.connect(join_button.click)
        table_list = ScrollArea(
            create_column(
                self._discovered_layout,
                None,
                self._searching_label,
                self._advice_label,
                None,
                self._recent_layout,
                spacing=4,
            )
        )
        self.body.addWidget(table_list, 1)
        diagnostics_button = Button("Can't see the table?", self._open_diagnostics, "link")
        add_items(
            self.body,
            Label(_NOT_LISTED_TEXT, "muted", wrap=True),
            create_row(self._address_box, join_button),
            create_row(diagnostics_button, None),
        )

    def start_discovery(self, discovery: "DiscoveryBridge") -> None:
        if discovery is not self.discovery:
            self.discovery = discovery
            discovery.changed.connect(self._show_discovered_tables)
        discovery.start_browsing()

    def set_recent_tables(self, tables: "list[RecentTable]") -> None:
        self._recent_tables = tables
        self._show_discovered_tables([])

    def stop_discovery(self) -> None:
        if self.discovery:
            self.discovery.stop_browsing()

    def _show_discovered_tables(self, listings: "list[TableListing]") -> None:
        entries = self.findChildren(EntryButton)
        focused_name = next((entry.accessibleName() for entry in entries if entry.hasFocus()), None)
        clear_layout(self._discovered_layout)
        for listing in listings:
            action_label = "Rejoin" if listing.has_membership else "Join"
            self._discovered_layout.addWidget(
                EntryButton(
                    listing.name,
                    _format_listing_detail(listing, listings),
                    action_label,
                    partial(self._join_table, listing.link),
                )
            )
        for label in (self._searching_label, self._advice_label):
            label.setVisible(not listings)
        discovered_names = {listing.name for listing in listings}
        self._show_recent_tables(
            [table for table in self._recent_tables if table.name not in discovered_names]
        )
        update_tab_order(self)
        # Restore the keyboard focus, which rebuilding the list has moved.
        for entry in self.findChildren(EntryButton) if focused_name else ():
            if entry.accessibleName() == focused_name:
                entry.setFocus()

    def _show_recent_tables(self, tables: "list[RecentTable]") -> None:
        clear_layout(self._recent_layout)
        if tables:
            self._recent_layout.addWidget(Label("Recent tables", "muted"))
        for table in tables:
            detail = "Game unfinished" if table.unfinished else "Played here before"
            action_label = "Rejoin" if table.unfinished else "Join"
            self._recent_layout.addWidget(
                EntryButton(table.name, detail, action_label, partial(self._join_table, table.link))
            )

    def _join_table(self, target: str) -> None:
        self._navigator.start_session(JoinConfig(target))

    def _open_diagnostics(self) -> None:
        self._navigator.show_diagnostics(self._address_box.sanitized_text)
