"""The text of connection errors and of the network diagnostics."""

import pytest

from euchre_qt.presenter.text.diagnostics import format_advice, format_finding, get_firewall_advice
from euchre_qt.presenter.text.notifications import format_ending
from net.discovery.findings import Finding, FindingKind
from net.protocol.errors import IMPOSTOR
from net.protocol.replies import Cause, Ended


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_firewall_advice_uses_app_display_name(system):
    advice = get_firewall_advice(system)
    assert "Euchre" in advice
    assert "euchre-qt" not in advice


@pytest.mark.parametrize(
    ("system", "expected_text"), [("win32", "Public"), ("darwin", "Local Network"), ("linux", "ufw")]
)
def test_firewall_advice_matches_platform(system, expected_text):
    assert expected_text in get_firewall_advice(system)


@pytest.mark.parametrize("kind", FindingKind)
def test_finding_has_text_and_only_a_problem_has_advice(kind):
    finding = Finding(kind, "10.0.0.2", "Kitchen", ("10.0.0.3",), IMPOSTOR, "no device")
    assert format_finding(finding).endswith(".")
    assert bool(format_advice(finding)) != finding.is_ok


def test_format_ending_lists_matching_rooms():
    ended = Ended(Cause.BAD_ADDRESS, matching_rooms=(("Den", "10.0.0.2:1"), ("{den}", "10.0.0.3:2")))
    expected = "More than one table fits: Den at 10.0.0.2:1, {den} at 10.0.0.3:2. Join by its address."
    assert format_ending(ended) == expected


@pytest.mark.parametrize("cause", ["VPN Public", "Smart App Control", "Not Secure Connection Warning"])
def test_windows_firewall_advice_names_cause(cause):
    assert cause in get_firewall_advice("win32")
