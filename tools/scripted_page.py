"""An HTTP client that behaves like the phone page, without a browser. For tests and the benchmark."""

import json
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

_TIMEOUT_SECONDS = 30
message_condition = threading.Condition()


def apply_change(document: Any, path: list[Any], value: Any) -> Any:
    if not path:
        return value
    key, *rest = path
    if isinstance(document, dict):
        return document | {key: apply_change(document[key], rest, value)}
    if key == "length":
        return document[:value]
    return [*document[:key], apply_change(document[key] if rest else None, rest, value), *document[key + 1 :]]


def iter_controls(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict) and "rejection_reason" in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from iter_controls(child)


def wait_until(predicate: Callable[[], Any]) -> Any:
    with message_condition:
        result = message_condition.wait_for(predicate, _TIMEOUT_SECONDS)
    assert result, f"predicate was still false after {_TIMEOUT_SECONDS} s"
    return result


class ScriptedPage:
    def __init__(self, url: str, token: str | None = None, **query_fields: str) -> None:
        parts = urlsplit(url)
        self.address = parts.netloc
        self.token = token or secrets.token_hex(16)
        self.is_awake = True
        self.messages: list[Any] = []
        self._lines: list[str] = []
        self.display: Any = None
        self.records: Any = None  # the open records' panel
        self.member_id: str | None = None
        self.changed_at = 0.0
        self.has_closed = False
        self._post_connection = HTTPConnection(self.address, timeout=_TIMEOUT_SECONDS)
        self._post_lock = threading.Lock()
        query = dict(parse_qsl(parts.query)) | {"token": self.token} | query_fields
        stream = HTTPConnection(self.address, timeout=_TIMEOUT_SECONDS)
        stream.request("GET", f"/events?{urlencode(query)}")
        self._socket = stream.sock
        threading.Thread(target=self._read_events, args=(stream.getresponse(),), daemon=True).start()

    def _read_events(self, response: Any) -> None:
        state: Any = None
        with suppress(OSError, HTTPException), response:
            for line in filter(bytes.strip, response):
                received_at = time.perf_counter()
                message = json.loads(line.removeprefix(b"data:"))
                for path, value in message.get("changes", ()):
                    state = apply_change(state, path, value)
                with message_condition:
                    self._lines.append(line.decode())
                    self.messages.append(message)
                    if "changes" in message:
                        self.display = state["display"]
                        self.records = state["records"]
                        self.member_id = state["member_id"]
                        self.changed_at = received_at
                    message_condition.notify_all()
                if "heartbeat" in message and self.is_awake:
                    self.post_fields()
        with message_condition:
            self.has_closed = True
            message_condition.notify_all()

    def post_fields(self, **fields: object) -> int:
        body = json.dumps({"token": self.token, **fields}).encode()
        with self._post_lock:
            try:
                return self._send_post(body)
            except ConnectionError:  # the host closes an idle connection, and a browser opens another
                self._post_connection.close()
                return self._send_post(body)

    def _send_post(self, body: bytes) -> int:
        self._post_connection.request("POST", "/post", body, {"Origin": f"http://{self.address}"})
        response = self._post_connection.getresponse()
        response.read()
        return response.status

    def wait_for_field(self, key: str) -> Any:
        """Wait for a message that has `key`, such as `welcome` or `ended`, and return its value."""
        return wait_until(lambda: next((message[key] for message in self.messages if key in message), None))

    def press_button(self, label: str) -> None:
        def find_control() -> Any:
            return next(
                (
                    control
                    for control in iter_controls([self.records, self.display])
                    if label in (control["label"], control["accessible_text"])
                ),
                None,
            )

        self.post_fields(press=wait_until(find_control)["id"])

    def wait_for_records(self, field_name: str) -> Any:
        """Wait until the open records show `field_name`, such as `games` or `review`, and return it."""
        return wait_until(lambda: self.records and (self.records["content"] or {}).get(field_name))

    def open_newest_game(self) -> Any:
        """Open the first game in the records' list, and return its review."""
        games = self.wait_for_records("games")
        self.post_fields(press=f"{games['selection']['id']}={games['rows'][0]['id']}")
        return self.wait_for_records("review")

    @property
    def received_text(self) -> str:
        """The whole text of the event stream."""
        return "".join(self._lines)

    @property
    def action_controls(self) -> list[dict[str, Any]]:
        table = self.display and self.display["table"]
        return [control for control in iter_controls(table) if control["action"] and control["enabled"]]

    @property
    def cards(self) -> list[str]:
        piles = self.display["table"]["view_model"]["piles"] if self.display and self.display["table"] else ()
        return [card["face"] for pile in piles for card in pile["cards"] if card["button"]]

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._post_connection.close()
