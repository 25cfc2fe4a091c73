"""Table discovery on a background thread."""

from collections.abc import Callable
from dataclasses import replace

from euchre_qt.session.config import PlayerSetup
from euchre_qt.session.loop_thread import LoopThread
from net.discovery.listing import TableListing


class TableFinder:
    def __init__(self, setup: PlayerSetup, on_change: Callable[[list[TableListing]], None]) -> None:
        self._setup = setup
        self._on_change: Callable[[list[TableListing]], None] | None = on_change
        self._thread = LoopThread(self._browse_tables, "finder")
        self._thread.start()

    def close(self) -> None:
        self._on_change = None
        self._thread.stop(timeout=0)

    async def _browse_tables(self) -> None:
        # Imported here, off the UI thread.
        from euchre_qt.session.memberships import load_memberships
        from net.discovery.browser import TableBrowser

        def report_listings(listings: list[TableListing]) -> None:
            joined_table_ids = {
                membership.resume_state.room_id
                for membership in load_memberships(self._setup.data_dir)
                if membership.resume_state.room
            }
            if on_change := self._on_change:
                on_change(
                    [
                        replace(listing, has_membership=listing.table_id in joined_table_ids)
                        for listing in listings
                    ]
                )

        await TableBrowser(self._setup.interface, report_listings).run_forever()
