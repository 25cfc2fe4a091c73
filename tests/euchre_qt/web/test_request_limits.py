"""Requests that the test's own server rejects, while a seated phone stays connected."""

import json
from contextlib import ExitStack
from http.client import HTTPConnection
from importlib.resources import files

import pytest

from euchre_qt.presenter.view_models.cues import Sound
from euchre_qt.web import assets, connections
from euchre_qt.web.requests import MAX_POST_BYTES
from net.protocol import limits
from tests.euchre_qt.web.support import open_raw_connection
from tools.scripted_page import wait_until

TOKEN = "ab" * 16


@pytest.fixture
def ann(table, capfd):
    """A seated page. Teardown asserts that it can still chat, and that the host printed nothing."""
    ann = table.join_page("Ann")
    yield ann
    assert ann.post_fields(say="Still here") == 204
    wait_until(lambda: "Still here" in ann.received_text)
    assert capfd.readouterr().err == ""


def send_request(page, path, body=None, **headers):
    connection = HTTPConnection(page.address)
    origin = {"Origin": f"http://{page.address}"} if body else {}
    headers = {name: value for name, value in (origin | headers).items() if value}
    connection.request("POST" if body else "GET", path, body, headers)
    return connection.getresponse()


def is_closed_by_host(connection):
    try:
        while connection.recv(4096):
            pass
    except ConnectionResetError:
        pass
    except TimeoutError:
        return False
    return True


def test_server_rejects_foreign_host_or_origin(ann):
    post_body = json.dumps({"token": ann.token, "say": "Forged"})
    statuses = [
        send_request(ann, "/", Host="elsewhere.example").status,
        send_request(ann, f"/events?token={ann.token}", Origin="http://elsewhere.example").status,
        send_request(ann, "/post", post_body, Origin="http://elsewhere.example").status,
        send_request(ann, "/post", post_body, Origin=None).status,
    ]
    assert (statuses, "Forged" in ann.received_text) == ([421, 403, 403, 403], False)


def test_bad_input_returns_status_without_traceback(ann):
    bodies = [
        "{",
        "[" * 2000,
        "[]",
        b"\xff",
        '{"token": 1}',
        '{"token": "short"}',
        f'{{"token": "{TOKEN}", "gesture": "x"}}',
    ]
    assert {send_request(ann, "/post", body).status for body in bodies} == {400}
    assert send_request(ann, "/post", json.dumps({"token": TOKEN})).status == 409
    assert send_request(ann, "/post", "x" * (MAX_POST_BYTES + 1)).status == 413
    assert send_request(ann, "/events?token=none").status == send_request(ann, "/" + "x" * 3000).status == 400
    assert send_request(ann, f"/{assets.get_version()}/../__init__.py").status == 404
    assert ann.post_fields(press="no such control") == ann.post_fields(say="\ud800\x1b[2J" + "x" * 999) == 204
    with open_raw_connection(ann) as invalid_connection:
        invalid_connection.sendall(b"\x16\x03\x01 not HTTP\r\n\r\n")
        assert is_closed_by_host(invalid_connection)


def test_server_accepts_foreign_cookies_up_to_header_limit(ann):
    statuses = [send_request(ann, "/", Cookie="other=" + "x" * size).status for size in (2100, 30000, 40000)]
    assert statuses == [200, 200, 400]


def test_router_serves_typed_tv_paths_and_guards_unknown_ones(ann):
    assert {send_request(ann, path).status for path in ("/tv", "/TV", "/tv/")} == {200}
    unknown = send_request(ann, "/unknown")
    assert (unknown.status, "Content-Security-Policy" in unknown.headers) == (404, True)
    assert send_request(ann, "/unknown", Host="elsewhere.example").status == 421
    assert send_request(ann, "/events", "{}").status == 405
    assert send_request(ann, f"/events?token={TOKEN}&visit=other").status == 400


def test_server_drops_slow_request(ann, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(connections, "IDLE_TIMEOUT_SECONDS", 0.3)
        start = f"POST /post HTTP/1.1\r\nHost: {ann.address}\r\nOrigin: http://{ann.address}\r\n"
        with open_raw_connection(ann) as head, open_raw_connection(ann) as body:
            head.sendall(start.encode())
            body.sendall(f"{start}Content-Length: 100\r\n\r\n{{".encode())
            assert is_closed_by_host(head) and is_closed_by_host(body)


def test_server_limits_idle_sockets(table):
    ann = table.join_page("Ann")
    with ExitStack() as stack:
        idle_sockets = [stack.enter_context(open_raw_connection(ann)) for _ in range(60)]
        assert is_closed_by_host(idle_sockets[0])
        assert (send_request(ann, "/").status, ann.has_closed) == (200, False)


def test_server_rate_limits_flood_and_serves_others(table, ann):
    flooder = table.join_page("Pest")
    assert 429 in (flooder.post_fields(press="nothing") for _ in range(5 * limits.MESSAGE_BURST))
    assert 429 in (send_request(flooder, f"/events?token={TOKEN}").status for _ in range(60))


def test_page_loads_only_own_assets_and_all_are_served(ann):
    response = send_request(ann, "/")
    policy = response.headers["Content-Security-Policy"]
    page = response.read().decode()
    assert "default-src 'none'" in policy and "unsafe" not in policy
    page_files = [
        entry.name
        for entry in (files("resources") / "page").iterdir()
        if entry.name.endswith((".js", ".css"))
    ]
    preloaded_files = [name for name in page_files if not name.startswith("records")]  # loaded on first use
    assert [name for name in preloaded_files if f'"/{assets.get_version()}/{name}"' not in page] == []
    names = [*page_files, *(f"sounds/{sound}.wav" for sound in Sound)]
    assert {send_request(ann, f"/{assets.get_version()}/{name}").status for name in names} == {200}
