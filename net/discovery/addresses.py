"""This PC's addresses, and the classification of other addresses as local or public."""

import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_interface, ip_network

import ifaddr

from net.protocol.address import Address, parse_ip
from net.protocol.limits import DEFAULT_PORT, MAX_ADDRESSES

Interface = IPv4Interface | IPv6Interface

# In the order most likely to be the home network. Mesh VPNs use 100.64/10.
_PRIVATE_RANGES = tuple(
    map(
        ip_network,
        (
            *("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10", "169.254.0.0/16"),
            *("fc00::/7", "fe80::/10", "127.0.0.0/8", "::1/128"),
        ),
    )
)
# Adapters by their names on Linux and macOS, then by their descriptions on Windows.
_VIRTUAL_SWITCH_PATTERN = re.compile(
    r"^(docker|podman|cni|br-|virbr|lx[cd]br|incusbr|vboxnet|vmnet|vnic|bridge1\d\d)"
    r"|hyper-v virtual|virtualbox|vmware virtual|loopback",
    re.IGNORECASE,
)
_TUNNEL_PATTERN = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec)|vpn|tunnel|wireguard|tailscale|zerotier|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)
_DEFAULT_ROUTE_PROBE_ADDRESS = "192.0.2.1"  # reserved for documentation, so only a default route matches


@dataclass(frozen=True)
class _AdapterAddress:
    """One address of one adapter."""

    interface: Interface
    description: str
    is_up: bool


def _get_range_index(address: Address) -> int:
    return next(
        (index for index, network in enumerate(_PRIVATE_RANGES) if address in network), len(_PRIVATE_RANGES)
    )


def _to_interface(ip: ifaddr.IP) -> Interface:
    address = ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
    # Windows gives 255 for a prefix length that it does not know.
    return ip_interface(f"{address}/{min(ip.network_prefix, address.max_prefixlen)}")


_latest_adapter_addresses: list[_AdapterAddress] = []


def _list_adapter_addresses() -> list[_AdapterAddress]:
    """Return the last successful listing, since listing can fail while an adapter appears or disappears."""
    global _latest_adapter_addresses
    with suppress(OSError, RuntimeError):  # on Windows, ifaddr and psutil raise either
        _latest_adapter_addresses = _query_adapter_addresses()
    return _latest_adapter_addresses


def _query_adapter_addresses() -> list[_AdapterAddress]:
    import psutil  # solo play never needs it

    # An unplugged adapter keeps its address temporarily, and on Windows permanently.
    down_adapters = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    return [
        _AdapterAddress(_to_interface(ip), adapter.nice_name, ip.nice_name not in down_adapters)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]


def _find_source_address(address: str, interface: str | None = None) -> Address | None:
    """Return the local address that the OS would use to reach `address`, or None. No packet is sent."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, socket.SOCK_DGRAM) as probe:
            if interface:
                probe.bind((interface, 0))
            probe.connect((address, DEFAULT_PORT))
            return parse_ip(probe.getsockname()[0].partition("%")[0])
    except OSError:
        return None


def list_interfaces() -> list[Interface]:
    """Return the interfaces of every adapter that is up."""
    return [entry.interface for entry in _list_adapter_addresses() if entry.is_up]


def list_own_addresses(interface: str | None) -> tuple[str, ...]:
    """Return the addresses at which peers can reach this PC, the most likely home-network address first."""
    if interface:
        return (interface,)
    default_route_source = _find_source_address(_DEFAULT_ROUTE_PROBE_ADDRESS)

    def is_reachable(entry: _AdapterAddress) -> bool:
        address = entry.interface.ip
        # An IPv6 link-local address means nothing without its zone, which differs from PC to PC.
        if not entry.is_up or address.is_loopback or (address.version == 6 and address.is_link_local):
            return False
        # A virtual switch that has taken over the real adapter has its route too.
        return address == default_route_source or not _VIRTUAL_SWITCH_PATTERN.search(entry.description)

    def get_sort_key(entry: _AdapterAddress) -> tuple[bool, int, bool, int]:
        address = entry.interface.ip
        is_tunnel = bool(_TUNNEL_PATTERN.search(entry.description))  # a work VPN takes the default route
        return is_tunnel, address.version, address != default_route_source, _get_range_index(address)

    addresses = [
        entry.interface.ip
        for entry in sorted(filter(is_reachable, _list_adapter_addresses()), key=get_sort_key)
    ]
    # A self-assigned link-local address is useful only on a network without a router.
    assigned_addresses = [address for address in addresses if not address.is_link_local]
    return tuple(map(str, assigned_addresses or addresses))[:MAX_ADDRESSES] or ("127.0.0.1",)


def is_local_address(text: str) -> bool:
    """Return True if `text` is a private address or is on one of this PC's subnets."""
    address = parse_ip(text)
    if address is None:
        return False
    return _get_range_index(address) < len(_PRIVATE_RANGES) or any(
        address in interface.network for interface in list_interfaces()
    )


def has_route_to(address: str, interface: str | None) -> bool:
    """Return True if this PC can reach `address` through an adapter that is up."""
    source = _find_source_address(address, interface)
    return source is not None and all(
        entry.is_up for entry in _list_adapter_addresses() if entry.interface.ip == source
    )
