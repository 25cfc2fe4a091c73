"""Tests with real loopback sockets that violate the protocol."""

import socket
import ssl
import threading
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

import pytest

from euchre_qt.session.config import JoinConfig
from euchre_qt.session.reports import Listening
from euchre_qt.storage.identity import load_identity
from net.protocol import limits
from net.protocol import requests as ask
from net.protocol.codec import (
    ReplyWriter,
    create_reply_reader,
    create_request_reader,
    encode_frame,
    encode_request,
)
from net.protocol.keys import sign_as_guest, sign_as_host
from net.protocol.people import Presence
from net.protocol.replies import Cause, Status
from net.transport.tls import compute_fingerprint, get_client_context
from tests.euchre_qt.session.support import play_until, wait_for_end_cause
from tests.net.support import make_hello, make_key, make_token


def connect_to_host(host):
    return socket.create_connection(("127.0.0.1", host.wait_for(Listening).port), timeout=20)


def read_to_end(connection):
    data = b""
    with suppress(ConnectionError, ssl.SSLError):
        while chunk := connection.recv(65536):
            data += chunk
    return data


def test_server_accepts_only_tls_1_3(sessions):
    host = sessions.start_host()
    tls_1_2_context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls_1_2_context.check_hostname = False
    tls_1_2_context.verify_mode = ssl.CERT_NONE
    tls_1_2_context.maximum_version = ssl.TLSVersion.TLSv1_2
    with connect_to_host(host) as tcp_socket, pytest.raises(OSError):
        tls_1_2_context.wrap_socket(tcp_socket)
    with get_client_context().wrap_socket(connect_to_host(host)) as tls_socket:
        assert tls_socket.version() == "TLSv1.3"


def test_server_rejects_invalid_first_message(sessions):
    with get_client_context().wrap_socket(connect_to_host(sessions.start_host())) as tls_socket:
        tls_socket.sendall(b"\xff" * 50)
        assert [reply.cause for reply in create_reply_reader().feed_data(read_to_end(tls_socket))] == [
            Cause.PROTOCOL_VIOLATION
        ]


@pytest.mark.parametrize(("version", "newer"), [(1, "The host's is newer"), (4, "Yours is newer")])
def test_server_sends_status_then_version_error_to_other_version(sessions, version, newer):
    with get_client_context().wrap_socket(connect_to_host(sessions.start_host(headless=True))) as tls_socket:
        tls_socket.sendall(
            encode_frame({"type": "Probe", "version": version})
            + encode_frame({"type": "Hello", "name": "Ann"})
        )
        status, ended = create_reply_reader().feed_data(read_to_end(tls_socket))
    assert (status.open_seats, ended.cause, newer in ended.text) == (4, Cause.VERSION, True)


def test_server_admits_guest_during_connection_flood(sessions):
    host = sessions.start_host(wait_for=1)
    with ExitStack() as stack:
        connections = [stack.enter_context(connect_to_host(host)) for _ in range(200)]
        for connection in connections[1::2]:
            with suppress(OSError):
                connection.sendall(b"GET / HTTP/1.1\r\n\r\n")
        ann = sessions.start_guest("Ann", host)
        play_until([ann, host], lambda view: view.hands_scored)
        assert read_to_end(connections[0]) == b""


def test_server_drops_stalled_reader_and_reserves_seat(sessions, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_TIMEOUT_SECONDS", 600)
    host = sessions.start_host(open=True)
    tcp_socket = socket.socket()
    tcp_socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    tcp_socket.connect(("127.0.0.1", host.wait_for(Listening).port))
    with get_client_context().wrap_socket(tcp_socket) as tls_socket:
        hello_request = make_hello(
            "Ann", fingerprint=compute_fingerprint(tls_socket.getpeercert(binary_form=True))
        )
        tls_socket.sendall(encode_request(ask.Probe()) + encode_request(hello_request))
        host.wait_for(predicate=lambda update: update.seats[2].name == "Ann")
        for _ in range(limits.MAX_UNSENT_BYTES // (3 * limits.MAX_CHAT_LENGTH)):  # 4 bytes a character
            host.send_request(ask.Say("🃏" * limits.MAX_CHAT_LENGTH))
        assert (
            host.wait_for(predicate=lambda update: update.seats[2].presence is Presence.AWAY).seats[2].name
            == "Ann"
        )


@contextmanager
def run_fake_host(directory, handle_connection):
    """Serve one TLS connection with a separate certificate, and yield the server's address."""
    certificate = load_identity(directory).certificate

    def serve_once(listener):
        with (
            suppress(OSError),
            certificate.context.wrap_socket(listener.accept()[0], server_side=True) as tls_socket,
        ):
            handle_connection(tls_socket, certificate.fingerprint)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve_once, args=(listener,), daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"


def sign_status_as_attacker(status, fingerprint):
    return replace(
        status, host_key=make_key("Eve"), proof=sign_as_host(make_token("Eve"), status.table_id, fingerprint)
    )


@pytest.mark.parametrize(
    "garbage", [b"\xff" * 9, encode_frame({"type": "Update", "room": 7}), b"\0\0\0\1\xc1"]
)
def test_guest_survives_invalid_data_from_host(sessions, tmp_path, garbage):
    def handle_connection(tls_socket, fingerprint):
        status = sign_status_as_attacker(Status("0" * 16, 0, "", "Odd", 3, False), fingerprint)
        tls_socket.sendall(ReplyWriter().encode_reply(status) + garbage)
        read_to_end(tls_socket)

    with run_fake_host(tmp_path / "odd host", handle_connection) as address:
        assert (
            wait_for_end_cause(sessions.start_session("Ann", JoinConfig(address))) is Cause.PROTOCOL_VIOLATION
        )


@pytest.mark.parametrize(("signs_as_itself", "cause"), [(False, Cause.IMPOSTOR), (True, Cause.WRONG_PIN)])
def test_relay_with_own_certificate_gets_neither_pin_nor_seat(sessions, tmp_path, signs_as_itself, cause):
    host = sessions.start_host(pin="7319")
    intercepted = []

    def relay_messages(guest, own_fingerprint):
        with get_client_context().wrap_socket(connect_to_host(host)) as host_socket:
            fingerprint = compute_fingerprint(host_socket.getpeercert(binary_form=True))
            requests = create_request_reader()
            replies = create_reply_reader()
            while data := guest.recv(65536):
                intercepted.append(data)
                for request in requests.feed_data(data):
                    if isinstance(request, ask.Ping):
                        continue
                    if isinstance(request, ask.Hello):
                        signed = sign_as_guest(make_token("Eve"), fingerprint)
                        request = replace(request, device=signed, pc=signed)
                    host_socket.sendall(encode_request(request))
                    for reply in replies.feed_data(host_socket.recv(65536)):
                        if signs_as_itself and isinstance(reply, Status):
                            reply = sign_status_as_attacker(reply, own_fingerprint)
                        guest.sendall(ReplyWriter().encode_reply(reply))

    with run_fake_host(tmp_path / "relay", relay_messages) as address:
        assert wait_for_end_cause(sessions.start_session("Ann", JoinConfig(address, "7319"))) is cause
    assert intercepted and b"\xa47319" not in b"".join(intercepted)
    assert [member.name for member in host.get_last().room.members] == ["Host"]
    assert sessions.start_session("Ann", JoinConfig(host.address, "7319")).wait_for().seat == 2
