"""Messages as frames: a four-byte big-endian length, then one msgpack map.

An update's map leaves out each field that is the same as in the one before it on that connection. So a
move costs the same however many members, scored hands and results there are.
"""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from typing import Any, Generic, TypeVar

import msgpack

from engine.events import Event
from engine.view import PublicView, View
from net.protocol import limits
from net.protocol.convert import ConversionError, from_plain, register_tagged_union, to_plain
from net.protocol.errors import WireError
from net.protocol.replies import Reply, Update
from net.protocol.requests import Request
from net.protocol.validation import validate_reply, validate_value

_ANY_VIEW = View | PublicView
for _union in (Event, _ANY_VIEW, Request, Reply):
    register_tagged_union(_union)

Message = TypeVar("Message")
_PREFIX_BYTES = 4
_CONTAINERS = frozenset((dict, list))
_UPDATE_FIELDS: dict[str, Any] = {field.name: field.type for field in fields(Update)} | {"view": _ANY_VIEW}


def encode_frame(data: object) -> bytes:
    body: bytes = msgpack.packb(data)
    return len(body).to_bytes(_PREFIX_BYTES) + body


def encode_request(request: Request) -> bytes:
    return encode_frame(to_plain(request, Request))


class ReplyWriter:
    """Delta-encodes the updates of one connection."""

    def __init__(self) -> None:
        self._last: Update | None = None

    def encode_reply(self, reply: Reply) -> bytes:
        if not isinstance(reply, Update):
            return encode_frame(to_plain(reply, Reply))
        last = self._last
        self._last = reply
        data: dict[str, Any] = {"type": "Update"}
        for name, value_type in _UPDATE_FIELDS.items():
            value = getattr(reply, name)
            if last is None or (value is not getattr(last, name) and value != getattr(last, name)):
                data[name] = None if value is None else to_plain(value, value_type)
        return encode_frame(data)


class _ReplyParser:
    def __init__(self) -> None:
        self._last: Update | None = None

    def parse_reply(self, data: Any) -> Reply:
        previous_update = self._last
        if type(data) is dict and data.get("type") == "Update":
            self._last = self._parse_update(data)
            reply: Reply = self._last
        else:
            reply = from_plain(data, Reply)
        validate_reply(reply, previous_update)
        return reply

    def _parse_update(self, data: dict[str, Any]) -> Update:
        changed: dict[str, Any] = {
            name: None if name == "view" and data[name] is None else from_plain(data[name], value_type)
            for name, value_type in _UPDATE_FIELDS.items()
            if name in data
        }
        if self._last:
            return replace(self._last, **changed)
        if len(changed) < len(_UPDATE_FIELDS):
            raise ConversionError("the first Update on a connection must have every field")
        return Update(**changed)


def _parse_request(data: Any) -> Request:
    request: Request = from_plain(data, Request)
    validate_value(request)
    return request


def _is_too_deep(data: object) -> bool:
    level: list[Any] = [[data]]
    for _ in range(limits.MAX_NESTING_DEPTH):
        level = [
            child
            for item in level
            for child in (item.values() if type(item) is dict else item)
            if type(child) in _CONTAINERS
        ]
        if not level:
            return False
    return True


class FrameReader(Generic[Message]):
    """Incremental decoder from bytes to validated messages. Raises only WireError."""

    def __init__(self, max_bytes: int, parse: Callable[[Any], Message]) -> None:
        self._max_bytes = max_bytes
        self._parse = parse
        self._buffer = bytearray()

    def feed_data(self, data: bytes | memoryview = b"") -> Iterator[Message]:
        """Buffer `data` and return a lazy iterator of messages. Unread messages stay in the buffer."""
        self._buffer += data
        return iter(self._read_message, None)

    def _read_message(self) -> Message | None:
        if len(self._buffer) < _PREFIX_BYTES:
            return None
        size = int.from_bytes(self._buffer[:_PREFIX_BYTES])
        if size > self._max_bytes:
            raise WireError(f"A message of {size} bytes is over the limit of {self._max_bytes}.")
        if len(self._buffer) < _PREFIX_BYTES + size:
            return None
        body = bytes(self._buffer[_PREFIX_BYTES : _PREFIX_BYTES + size])
        del self._buffer[: _PREFIX_BYTES + size]
        return self._decode_body(body)

    def _decode_body(self, body: bytes) -> Message:
        try:
            data = msgpack.unpackb(body)
        except (ValueError, TypeError) as error:
            raise WireError("A message is not msgpack.") from error
        if _is_too_deep(data):
            raise WireError(f"A message is nested more than {limits.MAX_NESTING_DEPTH} deep.")
        try:
            return self._parse(data)
        except ConversionError as error:
            raise WireError("A message is not one that euchre-qt knows.") from error


def create_request_reader() -> FrameReader[Request]:
    return FrameReader(limits.MAX_REQUEST_BYTES, _parse_request)


def create_reply_reader() -> FrameReader[Reply]:
    return FrameReader(limits.MAX_REPLY_BYTES, _ReplyParser().parse_reply)
