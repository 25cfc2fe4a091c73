"""The live table list: every advertisement whose table responds over TCP."""

import asyncio
from collections.abc import Callable

from net.discovery.listing import TableListing
from net.discovery.mdns import Advertisement, MdnsService
from net.protocol.address import format_endpoint
from net.protocol.errors import NetError
from net.protocol.invite import Invite
from net.protocol.replies import Cause
from net.transport.dial import await_first_connection, dial_endpoint

_PROBE_INTERVAL_SECONDS = 2.0  # a crashed host's advertisement stays cached for over an hour

_RankedListing = tuple[tuple[object, ...], TableListing]


class TableBrowser:
    def __init__(
        self, interface: str | None, on_change: Callable[[list[TableListing]], None] = lambda _: None
    ) -> None:
        self._interface = interface
        self._on_change = on_change
        self.discovery = MdnsService(interface, self._sync_probe_tasks)
        self._probe_tasks: dict[Advertisement, asyncio.Task[None]] = {}
        self._live_listings: dict[Advertisement, _RankedListing] = {}

    @property
    def listings(self) -> list[TableListing]:
        """One listing per table, for the host whose replica ranks highest."""
        by_rank = sorted(self._live_listings.values(), key=lambda entry: entry[0])
        best_by_table = {listing.table_id: listing for _, listing in by_rank}
        return sorted(best_by_table.values(), key=lambda listing: (listing.name.casefold(), listing.table_id))

    async def run_forever(self) -> None:
        try:
            await self.discovery.run_forever()
        finally:
            for task in self._probe_tasks.values():
                task.cancel()

    async def browse_for(self, seconds: float) -> list[TableListing]:
        task = asyncio.create_task(self.run_forever())
        await asyncio.wait([task], timeout=seconds)
        task.cancel()
        await asyncio.wait([task])
        return self.listings

    def _sync_probe_tasks(self) -> None:
        advertisements = set(self.discovery.advertisements.values())
        for removed in self._probe_tasks.keys() - advertisements:
            self._probe_tasks.pop(removed).cancel()
            self._update_listing(removed, None)
        for added in advertisements - self._probe_tasks.keys():
            self._probe_tasks[added] = asyncio.create_task(self._poll_table(added))

    async def _poll_table(self, advertisement: Advertisement) -> None:
        while True:
            self._update_listing(advertisement, await self._probe_table(advertisement))
            await asyncio.sleep(_PROBE_INTERVAL_SECONDS)

    async def _probe_table(self, advertisement: Advertisement) -> _RankedListing | None:
        try:
            connection = await await_first_connection(
                dial_endpoint(endpoint, self._interface) for endpoint in advertisement.endpoints
            )
        except NetError as error:
            if error.ended.cause is not Cause.VERSION:
                return None
            # Still listed, so that an attempt to join reports the version mismatch.
            address = format_endpoint(*advertisement.endpoints[0])
            return (), TableListing(
                advertisement.name,
                advertisement.addresses,
                advertisement.port,
                0,
                False,
                address,
                advertisement.table_id,
            )
        connection.channel.abort()
        status = connection.status
        addresses = tuple(dict.fromkeys((connection.endpoint[0], *advertisement.addresses)))
        link = str(Invite(addresses, advertisement.port, connection.fingerprint))
        listing = TableListing(
            status.name,
            addresses,
            advertisement.port,
            status.open_seats,
            status.needs_pin,
            link,
            status.table_id,
        )
        return (status.standing.progress, status.generation, status.host_key), listing

    def _update_listing(self, advertisement: Advertisement, entry: _RankedListing | None) -> None:
        previous_listings = self.listings
        if entry:
            self._live_listings[advertisement] = entry
        else:
            self._live_listings.pop(advertisement, None)
        if self.listings != previous_listings:
            self._on_change(self.listings)
