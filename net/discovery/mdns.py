"""mDNS advertising and browsing. An advertisement is unverified until a TCP probe confirms it."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from zeroconf import Error, InterfaceChoice, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from engine.text import sanitize_text
from net.discovery.addresses import is_local_address, list_own_addresses
from net.protocol.address import Endpoint
from net.protocol.bounds import HEX_ID
from net.protocol.limits import MAX_ADDRESSES, MAX_TABLE_NAME_LENGTH

SERVICE_TYPE = "_euchre-qt._tcp.local."
MAX_ADVERTISEMENTS = 64
_POLL_SECONDS = 1.0
# A zeroconf browser queries after 0, 1, 5 and 14 seconds only, so it is restarted to query again.
_BROWSER_RESTART_SECONDS = 6

# It reports each unusable interface, which is normal on a PC with a VPN or no network.
logging.getLogger("zeroconf").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Advertisement:
    table_id: str
    name: str
    addresses: tuple[str, ...]
    port: int

    @property
    def endpoints(self) -> list[Endpoint]:
        return [(address, self.port) for address in self.addresses]


def parse_advertisement(info: AsyncServiceInfo) -> Advertisement | None:
    """Return the advertisement in `info`, or None if it is invalid. Public addresses are dropped."""
    table_id = (info.properties.get(b"id") or b"").decode("ascii", "replace")
    name = sanitize_text(
        (info.properties.get(b"name") or b"").decode("utf-8", "replace"), MAX_TABLE_NAME_LENGTH
    )
    addresses = tuple(filter(is_local_address, info.parsed_addresses()[: 2 * MAX_ADDRESSES]))[:MAX_ADDRESSES]
    return (
        Advertisement(table_id, name, addresses, info.port)
        if HEX_ID.is_satisfied_by(table_id) and addresses and info.port
        else None
    )


def _open_zeroconf(interface: str | None) -> AsyncZeroconf:
    version = IPVersion.V6Only if interface and ":" in interface else IPVersion.V4Only
    return AsyncZeroconf(interfaces=[interface] if interface else InterfaceChoice.All, ip_version=version)


class MdnsService:
    """Active while `run_forever` runs. If mDNS cannot start, it retries and play continues without it."""

    def __init__(self, interface: str | None, on_change: Callable[[], None] = lambda: None) -> None:
        self._interface = interface
        self._on_change = on_change
        self.advertisements: dict[str, Advertisement] = {}
        self.error_message: str | None = None  # why mDNS is not running
        self._own_table: tuple[str, str, int] | None = None
        self._own_table_changed = asyncio.Event()
        self._lookup_tasks: dict[str, asyncio.Task[None]] = {}
        self._instance_name = f"table-{secrets.token_hex(6)}"  # a table's own name may hold dots, or clash

    def advertise_table(self, table_id: str, name: str, port: int) -> None:
        self._own_table = table_id, name, port
        self._own_table_changed.set()

    def remove_advertisement(self) -> None:
        self._own_table = None
        self._own_table_changed.set()

    def get_endpoints(self, table_id: str) -> list[Endpoint]:
        return [
            endpoint
            for advertisement in self.advertisements.values()
            if advertisement.table_id == table_id
            for endpoint in advertisement.endpoints
        ]

    async def run_forever(self) -> None:
        while True:
            try:
                async with _open_zeroconf(self._interface) as zeroconf:
                    self.error_message = None
                    await self._serve_until_change(zeroconf)
            except (OSError, RuntimeError, Error) as error:
                self.error_message = str(error)
                await asyncio.sleep(_POLL_SECONDS)

    async def _serve_until_change(self, zeroconf: AsyncZeroconf) -> None:
        """Advertise and browse until this PC's addresses or table change, since zeroconf detects neither."""
        addresses = list_own_addresses(self._interface)
        self._own_table_changed.clear()
        if self._own_table:
            # The instance name is random, so there is no conflict worth 1.7 s of probing.
            await zeroconf.async_register_service(
                self._build_service_info(*self._own_table, addresses), cooperating_responders=True
            )
        try:
            while True:
                async with AsyncServiceBrowser(
                    zeroconf.zeroconf, SERVICE_TYPE, handlers=[self._on_service_change]
                ):
                    for _ in range(_BROWSER_RESTART_SECONDS):
                        await self._wait_poll_interval()
                        if (
                            self._own_table_changed.is_set()
                            or list_own_addresses(self._interface) != addresses
                        ):
                            return
        finally:
            for lookup in self._lookup_tasks.values():
                lookup.cancel()

    async def _wait_poll_interval(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_POLL_SECONDS):
                await self._own_table_changed.wait()

    def _build_service_info(
        self, table_id: str, name: str, port: int, addresses: tuple[str, ...]
    ) -> AsyncServiceInfo:
        return AsyncServiceInfo(
            SERVICE_TYPE,
            f"{self._instance_name}.{SERVICE_TYPE}",
            port,
            properties={"id": table_id, "name": name},
            server=f"{self._instance_name}.local.",
            parsed_addresses=list(addresses),
        )

    def _on_service_change(
        self, zeroconf: Any, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if name.startswith(self._instance_name):
            return
        if lookup := self._lookup_tasks.pop(name, None):
            lookup.cancel()
        if state_change is ServiceStateChange.Removed:
            if self.advertisements.pop(name, None):
                self._on_change()
            return
        self._lookup_tasks[name] = asyncio.create_task(self._resolve_service(zeroconf, name))
        if len(self._lookup_tasks) > MAX_ADVERTISEMENTS:
            self._on_service_change(
                zeroconf, service_type, next(iter(self._lookup_tasks)), ServiceStateChange.Removed
            )

    async def _resolve_service(self, zeroconf: Any, name: str) -> None:
        try:
            info = AsyncServiceInfo(SERVICE_TYPE, name)
            advertisement = parse_advertisement(info) if await info.async_request(zeroconf, 3000) else None
        except Error:  # not a legal service name
            return
        if advertisement and advertisement != self.advertisements.get(name):
            self.advertisements[name] = advertisement
            self._on_change()
