import json
from contextlib import suppress
from ipaddress import ip_interface
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from zeroconf.asyncio import AsyncServiceInfo

from euchre_qt.presenter.text.notifications import format_ending
from net.discovery import addresses
from net.discovery.mdns import SERVICE_TYPE, parse_advertisement
from net.protocol.errors import NetError
from net.protocol.invite import Invite, Target, parse_pin, parse_target

INVITE = Invite(("192.168.1.20", "fd00::5", "10.8.0.2"), 4000, "ab" * 32, "cd" * 16)
PASTED_LINKS, PASTED_ADDRESSES = json.loads(Path(__file__).with_name("pasted.json").read_bytes()).values()


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        (" 192.168.1.20 ", "192.168.1.20", 42424),
        ("192. 168. 1. 20 : 5000", "192.168.1.20", 5000),
        ("\ufeff１９２.168.1.20\r\n", "192.168.1.20", 42424),
        ("FD00::5", "fd00::5", 42424),
        ("[FD00::5]:5000", "fd00::5", 5000),
        ("[fe80::1%3]", "fe80::1%3", 42424),
        ("Mums-PC.local:5000", "mums-pc.local", 5000),
        ("KITCHEN", "kitchen", 42424),
    ],
)
def test_parse_target_accepts_address_variants(typed, host, port):
    assert parse_target(typed).invite == Invite((host,), port)


@pytest.mark.parametrize("name", ["Mum’s  table", "St. Ives", "🃏 night", "Game 2: the return", "2026"])
def test_parse_target_does_not_treat_names_as_addresses(name):
    assert parse_target(name) == parse_target(name.upper().replace("’", "'"))
    assert parse_target(name).name
    assert not parse_target(name).invite


@pytest.mark.parametrize(
    ("typed", "expected_text"),
    [
        ("192.168.1", "four numbers"),
        ("192.168.1.300", "four numbers"),
        ("192,168,1,20", "four numbers"),
        ("192.168.1.20:99999", "port"),
        ("192.168.1.20:", "port"),
        ("kitchen:0", "port"),
        ("http://192.168.1.20", "starts with euchre://"),
        (str(INVITE)[:-5], "incomplete"),
        ("euchre://192.168.1.20", "incomplete"),
        (f"{INVITE} or {str(INVITE).replace('abab', 'cdcd')}", "two tables"),
        ("try 192.168.1.20 or 192.168.1.21", "more than one"),
        ("x" * 5000, "characters long"),
    ],
)
def test_parse_target_reports_cause_of_invalid_address(typed, expected_text):
    with pytest.raises(NetError) as raised:
        parse_target(typed)
    assert expected_text in format_ending(raised.value.ended)


@pytest.mark.parametrize(
    "wrap", [str, str.upper, "Join us: <{}>.".format, lambda link: f"{link[:50]}\r\n{link[50:]}"]
)
def test_parse_target_accepts_reformatted_link(wrap):
    assert parse_target(wrap(str(INVITE))) == Target(invite=INVITE)


@pytest.mark.parametrize("link", [INVITE, Invite(("192.168.1.20",), 4000, "ab" * 32)])
@pytest.mark.parametrize(
    "message",
    [
        *PASTED_LINKS,
        "LINK add 1",
        "Come!\n\nLINK\n\nDad",
        "[euchre://192.168.1…](LINK)",
        '<a href="LINK">Join</a>',
    ],
)
def test_parse_target_finds_link_in_message(message, link):
    assert parse_target(message.replace("LINK", str(link))) == Target(invite=link)


@pytest.mark.parametrize(
    "message", [*PASTED_ADDRESSES, "It's 192.168.1.20, PIN 1234", "(192.168.1.20:42424)!", "[192.168.1.20]"]
)
def test_parse_target_finds_address_in_message(message):
    assert parse_target(message).invite == Invite(("192.168.1.20",))


def test_parse_pin_normalizes_four_digits():
    assert parse_pin(" 12 ３4\n") == parse_pin("12-34") == parse_pin("١٢٣٤") == "1234"
    with pytest.raises(NetError) as raised:
        parse_pin("123")
    assert "four digits" in format_ending(raised.value.ended)


@given(
    st.integers(0, len(str(INVITE))), st.integers(0, 30), st.text() | st.text("[]:%@/?&=.0a"), st.booleans()
)
@settings(max_examples=600)
def test_parse_target_raises_only_net_error(start, length, insert, from_link):
    text = str(INVITE)[:start] + insert + str(INVITE)[start + length :] if from_link else insert
    with suppress(NetError):
        target = parse_target(text)
        assert target.invite is None or 0 < target.invite.port < 65536


def parse_service_info(properties, packed_addresses, port=4000):
    return parse_advertisement(
        AsyncServiceInfo(
            SERVICE_TYPE, f"x.{SERVICE_TYPE}", port, properties=properties, addresses=packed_addresses
        )
    )


@given(st.binary(max_size=80), st.lists(st.ip_addresses(), max_size=20), st.integers(0, 65535))
def test_parse_advertisement_returns_none_or_local_addresses(text, ips, port):
    for properties in (text, b"\x13id=0123456789abcdef"):
        advertisement = parse_service_info(properties, [ip.packed for ip in ips], port)
        assert advertisement is None or all(map(addresses.is_local_address, advertisement.addresses))


def test_parse_advertisement_drops_public_addresses():
    advertisement = parse_service_info(
        {"id": "0123456789abcdef"}, [bytes([203, 0, 113, 9]), bytes([192, 168, 1, 20])]
    )
    assert advertisement.addresses == ("192.168.1.20",)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        *(
            (address, True)
            for address in ("192.168.0.9", "100.101.2.3", "::ffff:10.0.0.1", "fe80::1%2", "2001:db8:1::9")
        ),
        *((address, False) for address in ("203.0.113.9", "::ffff:203.0.113.9", "2001:db8:2::9", "nonsense")),
    ],
)
def test_is_local_address_accepts_only_private_and_on_link(address, expected, monkeypatch):
    monkeypatch.setattr(addresses, "list_interfaces", lambda: [ip_interface("2001:db8:1::5/64")])
    assert addresses.is_local_address(address) == expected
