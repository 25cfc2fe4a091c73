"""Resolves a table name, address or invite link to an open connection."""

import asyncio
import sys
from collections.abc import Awaitable, Iterator

from net.client.resume_state import ResumeState
from net.discovery.addresses import is_local_address
from net.discovery.browser import TableBrowser
from net.discovery.listing import TableListing
from net.protocol.address import Endpoint
from net.protocol.errors import IMPOSTOR, NetError
from net.protocol.invite import Invite, Target, normalize_name, parse_target
from net.protocol.notifications import NotificationKind
from net.protocol.replies import Cause, Ended, create_ending
from net.transport.dial import OpenConnection, await_first_connection, dial_endpoint

LOOKUP_TIMEOUT_SECONDS = 5.0
_SETTLE_SECONDS = 0.4  # for a second table of the same name to answer
_POLL_SECONDS = 0.05
_FALLBACK_DELAY_SECONDS = 1.0
# macOS may refuse a connection while its Local Network prompt is open, and Apple advises trying again.
_RETRY_WINDOW_SECONDS = 15.0 if sys.platform == "darwin" else 0.0


async def resolve_target(
    target: Target, browser: TableBrowser, interface: str | None, resume_state: ResumeState | None = None
) -> OpenConnection:
    """Connect to `target`, or to the only table on the network if it is empty. `browser` must be running.

    The table of `resume_state` is found even if it has moved to another PC.
    """
    deadline = asyncio.get_running_loop().time() + _RETRY_WINDOW_SECONDS
    while True:
        try:
            return await await_first_connection(
                _iter_connection_attempts(target, browser, interface, resume_state)
            )
        except NetError as error:
            if error.ended.cause is not Cause.UNREACHABLE or asyncio.get_running_loop().time() >= deadline:
                raise
        await asyncio.sleep(_FALLBACK_DELAY_SECONDS)


def _iter_connection_attempts(
    target: Target, browser: TableBrowser, interface: str | None, resume_state: ResumeState | None
) -> Iterator[Awaitable[OpenConnection]]:
    if target.invite and not target.name:
        yield connect_to_invite(target.invite, interface)
    else:
        yield _connect_by_table_name(
            target.name, browser, interface, resume_state.room_id if resume_state else None
        )
        if target.invite:
            yield _connect_by_host_name(target.invite, interface)
    if resume_state:
        yield _connect_to_moved_table(resume_state, browser, interface)


async def _connect_by_host_name(invite: Invite, interface: str | None) -> OpenConnection:
    await asyncio.sleep(_FALLBACK_DELAY_SECONDS)  # prefer a table of that name, which needs no DNS
    return await connect_to_invite(invite, interface)


async def _connect_to_moved_table(
    resume_state: ResumeState, browser: TableBrowser, interface: str | None
) -> OpenConnection:
    async def connect_if_trusted(endpoint: Endpoint) -> OpenConnection:
        connection = await dial_endpoint(endpoint, interface)
        if not resume_state.is_trusted_host(connection.fingerprint, connection.status):
            connection.channel.abort()
            raise closed_error
        return connection

    closed_error = NetError(create_ending(Cause.UNREACHABLE, NotificationKind.ROOM_NO_LONGER_OPEN))
    await asyncio.sleep(_FALLBACK_DELAY_SECONDS)  # prefer a table at the given target
    endpoints = {*resume_state.endpoints, *browser.discovery.get_endpoints(resume_state.room_id)}
    if local_endpoints := [endpoint for endpoint in endpoints if is_local_address(endpoint[0])]:
        return await await_first_connection(map(connect_if_trusted, local_endpoints))
    raise closed_error


async def connect_to_invite(invite: Invite, interface: str | None) -> OpenConnection:
    async def connect_pinned(host: str) -> OpenConnection:
        connection = await dial_endpoint((host, invite.port), interface)
        if invite.fingerprint not in (None, connection.fingerprint):
            connection.channel.abort()
            raise NetError(IMPOSTOR)
        return connection

    return await await_first_connection(map(connect_pinned, invite.hosts))


async def _connect_by_table_name(
    name: str | None, browser: TableBrowser, interface: str | None, own_room_id: str | None
) -> OpenConnection:
    def find_matches() -> list[TableListing]:
        matches = [listing for listing in browser.listings if name in (None, normalize_name(listing.name))]
        return [listing for listing in matches if listing.table_id == own_room_id] or matches

    def is_found() -> bool:
        """Without a name, wait for the player's own table: another table may respond first."""
        return any(name or own_room_id in (None, listing.table_id) for listing in find_matches())

    loop = asyncio.get_running_loop()
    deadline = loop.time() + LOOKUP_TIMEOUT_SECONDS
    while not is_found() and loop.time() < deadline:
        await asyncio.sleep(_POLL_SECONDS)
    await asyncio.sleep(_SETTLE_SECONDS)
    match find_matches():
        case [listing]:
            invite = parse_target(listing.link).invite
            assert invite
            return await connect_to_invite(invite, interface)
        case []:
            kind = NotificationKind.ROOM_NAME_UNKNOWN if name else NotificationKind.NO_ROOM_FOUND
            raise NetError(create_ending(Cause.UNREACHABLE, kind, value=name or ""))
        case listings:
            matching_rooms = tuple((listing.name, listing.address) for listing in listings)
            raise NetError(Ended(Cause.BAD_ADDRESS, matching_rooms=matching_rooms))
