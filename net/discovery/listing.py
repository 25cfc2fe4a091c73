"""An entry in the list of live tables."""

from dataclasses import dataclass

from net.protocol.address import format_endpoint


@dataclass(frozen=True)
class TableListing:
    name: str
    addresses: tuple[str, ...]  # the address that responded is first
    port: int
    open_seats: int
    needs_pin: bool
    link: str  # joins exactly this table; it carries no PIN
    table_id: str
    has_membership: bool = False

    @property
    def address(self) -> str:
        return format_endpoint(self.addresses[0], self.port)
