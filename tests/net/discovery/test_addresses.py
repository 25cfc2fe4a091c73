"""Selection and ordering of this PC's addresses, with mocked adapter listings."""

from types import SimpleNamespace
from unittest.mock import Mock

import ifaddr
import psutil
import pytest

from net.discovery import addresses
from net.discovery.addresses import has_route_to, is_local_address, list_own_addresses
from net.protocol.address import parse_ip

WIFI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23/24")
WSL = ("Hyper-V Virtual Ethernet Adapter", "172.22.16.1/20")
VIRTUALBOX = ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24")
BLUETOOTH = ("Bluetooth Device (Personal Area Network)", "169.254.7.7/16")
CABLE = ("Realtek PCIe GbE Family Controller", "192.168.1.5/24")


@pytest.fixture
def mock_adapters(monkeypatch):
    def patch_adapters(*adapters, down=(), default_route_source=None):
        adapter_list = []
        stats = {}
        for index, (description, text) in enumerate([("lo", "127.0.0.1/8"), *down, *adapters]):
            name = f"Connection {index}"
            address, prefix = text.split("/")
            ip = ifaddr.IP((address, 0, 0) if ":" in address else address, int(prefix), name)
            adapter_list.append(ifaddr.Adapter(f"{{{index}}}", description, [ip]))
            stats[name] = SimpleNamespace(isup=(description, text) not in down)
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapter_list)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
        monkeypatch.setattr(
            addresses,
            "_find_source_address",
            lambda *_: default_route_source and parse_ip(default_route_source),
        )

    return patch_adapters


@pytest.mark.parametrize("default_route_source", ["10.0.0.23", None])
def test_own_addresses_lists_only_wifi_on_windows_laptop(mock_adapters, default_route_source):
    mock_adapters(WSL, VIRTUALBOX, BLUETOOTH, WIFI, down=[CABLE], default_route_source=default_route_source)
    assert list_own_addresses(None) == ("10.0.0.23",)


@pytest.mark.parametrize("bridge", ["docker0", "br-3f2a", "virbr0", "lxdbr0", "vmnet8", "bridge100"])
def test_own_addresses_excludes_virtual_machine_bridges(mock_adapters, bridge):
    mock_adapters((bridge, "192.168.64.1/24"), ("en0", "10.0.0.23/24"))
    assert list_own_addresses(None) == ("10.0.0.23",)


def test_own_addresses_includes_virtual_switch_with_default_route(mock_adapters):
    mock_adapters(
        WSL, ("Hyper-V Virtual Ethernet Adapter #2", "192.168.1.5/24"), default_route_source="192.168.1.5"
    )
    assert list_own_addresses(None) == ("192.168.1.5",)


def test_own_addresses_lists_default_route_adapter_first(mock_adapters):
    mock_adapters(CABLE, WIFI, default_route_source="10.0.0.23")
    assert list_own_addresses(None) == ("10.0.0.23", "192.168.1.5")


@pytest.mark.parametrize("vpn", ["utun4", "wg0", "TAP-Windows Adapter V9", "Tailscale Tunnel"])
def test_own_addresses_lists_vpn_after_home_network(mock_adapters, vpn):
    mock_adapters((vpn, "192.168.200.6/24"), WIFI, default_route_source="192.168.200.6")
    assert list_own_addresses(None) == ("10.0.0.23", "192.168.200.6")


def test_own_addresses_lists_ipv6_last_without_link_local(mock_adapters):
    mock_adapters(("en0", "fe80::1/64"), ("en0", "fd00::5/64"), ("en0", "10.0.0.23/24"))
    assert list_own_addresses(None) == ("10.0.0.23", "fd00::5")


def test_own_addresses_uses_link_local_ipv4_without_router(mock_adapters):
    mock_adapters(WSL, (CABLE[0], "169.254.1.2/16"), down=[BLUETOOTH])
    assert list_own_addresses(None) == ("169.254.1.2",)


def test_own_addresses_returns_loopback_when_adapters_are_down(mock_adapters):
    mock_adapters(WSL, VIRTUALBOX, down=[CABLE, BLUETOOTH], default_route_source="192.168.1.5")
    assert list_own_addresses(None) == ("127.0.0.1",)
    assert not has_route_to("192.168.1.20", None)


def test_prefix_length_255_matches_single_address(mock_adapters):
    mock_adapters((WIFI[0], "203.0.113.5/255"), (WIFI[0], "2001:db8::5/255"))
    assert list_own_addresses(None) == ("203.0.113.5", "2001:db8::5")
    assert not is_local_address("203.0.113.6")


def test_list_interfaces_includes_real_loopback():
    assert parse_ip("127.0.0.1") in [interface.ip for interface in addresses.list_interfaces()]
    assert has_route_to("127.0.0.1", None)


@pytest.mark.parametrize("error_type", [OSError, RuntimeError])
@pytest.mark.parametrize(("library", "function"), [(ifaddr, "get_adapters"), (psutil, "net_if_stats")])
def test_own_addresses_returns_previous_listing_on_failure(
    mock_adapters, monkeypatch, library, function, error_type
):
    mock_adapters(WIFI, default_route_source="10.0.0.23")
    assert list_own_addresses(None) == ("10.0.0.23",)
    monkeypatch.setattr(library, function, Mock(side_effect=error_type))
    assert list_own_addresses(None) == ("10.0.0.23",)
    assert has_route_to("10.0.0.1", None)
    assert not is_local_address("203.0.113.6")
    mock_adapters(CABLE)
    assert list_own_addresses(None) == ("192.168.1.5",)
