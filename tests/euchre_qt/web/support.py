import socket

import pytest

from tools import browsers


def open_browser_or_skip(kind):
    if reason := browsers.get_missing_browser_reason(kind):
        pytest.skip(reason)
    return browsers.open_phone(kind)


def wait_for_turn_cards(phone):
    phone.wait_until(lambda: phone.query_all(browsers.ACTION_SELECTOR) and phone.cards)
    return phone.cards


def open_raw_connection(page):
    """Open a socket to the server that the scripted `page` uses."""
    host, _, port = page.address.partition(":")
    return socket.create_connection((host, int(port)), timeout=10)
