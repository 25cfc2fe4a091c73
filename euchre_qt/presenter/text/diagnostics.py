"""Formats the findings of the network diagnostics, and the advice for each."""

import sys

from euchre_qt.presenter.text.notifications import format_ending
from net.discovery.findings import Finding
from net.discovery.findings import FindingKind as Kind
from net.protocol.limits import DEFAULT_PHONE_PORT, DEFAULT_PORT

_SAME_NETWORK_ADVICE = (
    "Put both PCs on the same Wi-Fi. A guest Wi-Fi keeps its devices apart, and a work VPN may hide the "
    "home network."
)
_WINDOWS_ADVICE = (
    "In Windows Security > Firewall & network protection > Allow an app through firewall, tick both Private "
    "and Public for Euchre (or Python, if that runs it): Windows calls a new home network or VPN Public. "
    "An antivirus program may have a firewall of its own. If Smart App Control stops Euchre from starting "
    "on a PC, join from that PC's browser."
)
_MACOS_ADVICE = (
    "In System Settings > Privacy & Security > Local Network, switch on Euchre (or the terminal that "
    "runs it). If the firewall is on, let it accept incoming connections."
)
_LINUX_ADVICE = (
    f"If a firewall is on, open TCP ports {DEFAULT_PORT} and {DEFAULT_PHONE_PORT}, and UDP port 5353. "
    f"With ufw: sudo ufw allow {DEFAULT_PORT},{DEFAULT_PHONE_PORT}/tcp && sudo ufw allow 5353/udp"
)
_SAFARI_ADVICE = (
    "If Safari will not open the phones' page, switch off Not Secure Connection Warning in its settings."
)
_INVITE_LINK_ADVICE = "The host's invite link, or its address and PIN, works even where the list does not."
_LOOPBACK = "Only this PC's own address, {address}, is in use, so no other can reach it."

# `_fill_template` defines the fields of these templates.
_FINDING_TEMPLATES = {
    Kind.ON_NETWORK: "This PC is on the network as {own_addresses}.",
    Kind.LOOPBACK_ONLY: _LOOPBACK,
    Kind.LOOPBACK_CHOSEN: _LOOPBACK,
    Kind.INTERFACE_UNKNOWN: "This PC has no interface with the address {address}.",
    Kind.ADDRESS_SELF_ASSIGNED: "The router has given this PC no address (it made up {address}).",
    Kind.DEFAULT_PORT_FREE: f"A table can be hosted here on port {DEFAULT_PORT}.",
    Kind.DEFAULT_PORT_IN_USE: (
        f"Port {DEFAULT_PORT} is in use, so a new table here takes another, shown in its lobby."
    ),
    Kind.LISTEN_FAILED: "{error}",
    Kind.MDNS_OPEN: "The mDNS socket, which lists tables, is open.",
    Kind.MDNS_FAILED: "The mDNS socket, which lists tables, cannot be opened: {system_message}.",
    Kind.TABLE_RESPONDS: "“{table_name}” answers at {address}.",
    Kind.TABLE_UNRESPONSIVE: "A table is advertised at {address} but does not answer.",
    Kind.NO_ADVERTISEMENTS: "No table is being advertised to this PC.",
    Kind.TARGET_REACHABLE: "“{table_name}” can be joined at {address}.",
    Kind.TARGET_UNREACHABLE: "{error}",
}
_ADVICE_TEMPLATES = {
    Kind.LOOPBACK_ONLY: "Connect to the home Wi-Fi, or plug in a cable.",
    Kind.LOOPBACK_CHOSEN: "Leave out --interface.",
    Kind.INTERFACE_UNKNOWN: "Use one of: {own_addresses}.",
    Kind.ADDRESS_SELF_ASSIGNED: _SAME_NETWORK_ADVICE,
    Kind.LISTEN_FAILED: "{firewall_advice}",
    Kind.MDNS_FAILED: f"Another program may hold UDP port 5353. {_INVITE_LINK_ADVICE}",
    Kind.TABLE_UNRESPONSIVE: (
        "Its host has closed, has another version, or is behind a firewall. Run this check there."
    ),
    Kind.NO_ADVERTISEMENTS: f"{_INVITE_LINK_ADVICE} {_SAME_NETWORK_ADVICE} {{firewall_advice}}",
    Kind.TARGET_UNREACHABLE: f"{_SAME_NETWORK_ADVICE} Then run this check on the host's PC.",
}


def get_firewall_advice(platform: str = sys.platform) -> str:
    advice = {"win32": _WINDOWS_ADVICE, "darwin": _MACOS_ADVICE}.get(platform, _LINUX_ADVICE)
    return f"{advice} {_SAFARI_ADVICE}"


def format_finding(finding: Finding) -> str:
    return _fill_template(_FINDING_TEMPLATES[finding.kind], finding)


def format_advice(finding: Finding) -> str:
    """Return what to do about `finding`, or an empty string if it is not a problem."""
    return "" if finding.is_ok else _fill_template(_ADVICE_TEMPLATES[finding.kind], finding)


def _fill_template(template: str, finding: Finding) -> str:
    return template.format(
        address=finding.address,
        table_name=finding.table_name,
        own_addresses=", ".join(finding.own_addresses),
        error=format_ending(finding.error) if finding.error else "",
        system_message=finding.system_message,
        firewall_advice=get_firewall_advice(),
    )
