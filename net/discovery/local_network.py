"""The real network, behind the interfaces that a participant and its transport use."""

import time

from net.discovery import addresses
from net.discovery.mdns import MdnsService
from net.protocol.address import Endpoint


class LocalNetwork:
    def __init__(self, interface: str | None, mdns: MdnsService) -> None:
        """`mdns` must be running."""
        self.interface = interface
        self._mdns = mdns

    def list_addresses(self) -> tuple[str, ...]:
        return addresses.list_own_addresses(self.interface)

    def has_route_to(self, address: str) -> bool:
        return addresses.has_route_to(address, self.interface)

    def is_local_address(self, address: str) -> bool:
        return addresses.is_local_address(address)

    def get_advertised_endpoints(self, room_id: str) -> list[Endpoint]:
        return self._mdns.get_endpoints(room_id)

    def get_wall_time(self) -> float:
        return time.time()

    def advertise_table(self, room_id: str, name: str, port: int) -> None:
        self._mdns.advertise_table(room_id, name, port)

    def remove_advertisement(self) -> None:
        self._mdns.remove_advertisement()
