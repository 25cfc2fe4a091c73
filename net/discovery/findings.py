"""The typed results of the network diagnostics. Only the presenter turns them into text."""

from dataclasses import dataclass
from enum import StrEnum, auto

from net.protocol.replies import Ended


class FindingKind(StrEnum):
    ON_NETWORK = auto()
    LOOPBACK_ONLY = auto()
    LOOPBACK_CHOSEN = auto()  # by `--interface`
    INTERFACE_UNKNOWN = auto()
    ADDRESS_SELF_ASSIGNED = auto()
    DEFAULT_PORT_FREE = auto()
    DEFAULT_PORT_IN_USE = auto()
    LISTEN_FAILED = auto()
    MDNS_OPEN = auto()
    MDNS_FAILED = auto()
    TABLE_RESPONDS = auto()
    TABLE_UNRESPONSIVE = auto()
    NO_ADVERTISEMENTS = auto()
    TARGET_REACHABLE = auto()
    TARGET_UNREACHABLE = auto()


_OK_KINDS = (
    FindingKind.ON_NETWORK,
    FindingKind.DEFAULT_PORT_FREE,
    FindingKind.DEFAULT_PORT_IN_USE,
    FindingKind.MDNS_OPEN,
    FindingKind.TABLE_RESPONDS,
    FindingKind.TARGET_REACHABLE,
)


@dataclass(frozen=True)
class Finding:
    kind: FindingKind
    address: str = ""  # that was checked; a table's includes its port
    table_name: str = ""
    own_addresses: tuple[str, ...] = ()
    error: Ended | None = None  # for LISTEN_FAILED and TARGET_UNREACHABLE
    system_message: str = ""  # for MDNS_FAILED

    @property
    def is_ok(self) -> bool:
        return self.kind in _OK_KINDS
