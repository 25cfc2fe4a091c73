import re
from ipaddress import ip_network
from pathlib import Path

from net.discovery.addresses import _PRIVATE_RANGES

INSTALLER_SCRIPT = Path(__file__).parents[2] / "packaging" / "windows" / "installer.nsi"


def test_firewall_rule_allows_exactly_the_served_ranges_on_every_profile():
    script = INSTALLER_SCRIPT.read_text("utf-8")
    (ranges,) = re.findall(r'!define PRIVATE_RANGES "(.*)"', script)
    (rule,) = re.findall(r"Firewall '\$\{RULE\} (.*)'", script)
    assert rule == "profile=any remoteip=localsubnet,${PRIVATE_RANGES}"
    assert set(map(ip_network, ranges.split(","))) == {
        network for network in _PRIVATE_RANGES if not network.is_loopback
    }
