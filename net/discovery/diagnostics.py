"""Network diagnostics: why this PC may not discover, or be reachable by, other PCs."""

import asyncio

from net.discovery.addresses import list_interfaces, list_own_addresses
from net.discovery.browser import TableBrowser
from net.discovery.findings import Finding, FindingKind
from net.discovery.resolver import resolve_target
from net.protocol.address import format_endpoint, parse_ip
from net.protocol.errors import NetError
from net.protocol.invite import parse_target
from net.protocol.limits import DEFAULT_PORT
from net.transport.server import open_listener

_BROWSE_SECONDS = 1.5


def run_diagnostics(interface: str | None, target: str = "") -> list[Finding]:
    """Run all checks, which takes a few seconds. Connects only to advertised tables and `target`."""
    return [
        _check_addresses(interface),
        _check_port(interface),
        *asyncio.run(_check_network(interface, target)),
    ]


def _check_addresses(interface: str | None) -> Finding:
    own_addresses = list_own_addresses(interface)
    address = parse_ip(own_addresses[0])
    assert address
    if address.is_loopback:
        return Finding(FindingKind.LOOPBACK_CHOSEN if interface else FindingKind.LOOPBACK_ONLY, str(address))
    if all(local_interface.ip != address for local_interface in list_interfaces()):
        return Finding(FindingKind.INTERFACE_UNKNOWN, str(address), own_addresses=list_own_addresses(None))
    if address.is_link_local:
        return Finding(FindingKind.ADDRESS_SELF_ASSIGNED, str(address))
    return Finding(FindingKind.ON_NETWORK, own_addresses=own_addresses)


def _check_port(interface: str | None) -> Finding:
    try:
        with open_listener(interface, DEFAULT_PORT) as listener:
            port = listener.getsockname()[1]
    except NetError as error:
        return Finding(FindingKind.LISTEN_FAILED, error=error.ended)
    return Finding(FindingKind.DEFAULT_PORT_FREE if port == DEFAULT_PORT else FindingKind.DEFAULT_PORT_IN_USE)


async def _check_network(interface: str | None, target: str) -> list[Finding]:
    browser = TableBrowser(interface)
    browser_task = asyncio.create_task(browser.run_forever())
    await asyncio.sleep(_BROWSE_SECONDS)
    findings = _check_advertisements(browser)
    if target.strip():
        findings.append(await _check_target(browser, interface, target))
    browser_task.cancel()
    await asyncio.wait([browser_task])
    return findings


def _check_advertisements(browser: TableBrowser) -> list[Finding]:
    if error_message := browser.discovery.error_message:
        return [Finding(FindingKind.MDNS_FAILED, system_message=error_message)]
    findings = [Finding(FindingKind.MDNS_OPEN)]
    findings += (
        Finding(FindingKind.TABLE_RESPONDS, listing.address, listing.name) for listing in browser.listings
    )
    live_table_ids = {listing.table_id for listing in browser.listings}
    findings += (
        Finding(FindingKind.TABLE_UNRESPONSIVE, format_endpoint(*advertisement.endpoints[0]))
        for advertisement in browser.discovery.advertisements.values()
        if advertisement.table_id not in live_table_ids
    )
    if not browser.discovery.advertisements:
        findings.append(Finding(FindingKind.NO_ADVERTISEMENTS))
    return findings


async def _check_target(browser: TableBrowser, interface: str | None, target: str) -> Finding:
    try:
        connection = await resolve_target(parse_target(target), browser, interface)
    except NetError as error:
        return Finding(FindingKind.TARGET_UNREACHABLE, error=error.ended)
    connection.channel.abort()
    return Finding(
        FindingKind.TARGET_REACHABLE, format_endpoint(*connection.endpoint), connection.status.name
    )
