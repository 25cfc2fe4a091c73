"""Bounds that message types declare on their fields, with `typing.Annotated`.

`validation` enforces them on the wire and in seat files. Constructing or storing a value checks nothing.
"""

import math
import re
from collections.abc import Callable
from typing import Annotated, Any

from engine.board import SEATS
from engine.text import is_printable
from net.protocol import limits
from net.protocol.address import parse_ip


class Bound:
    """`description` completes the sentence "The field must be ..."."""

    def __init__(self, description: str, is_satisfied_by: Callable[[Any], object]) -> None:
        self.description = description
        self.is_satisfied_by = is_satisfied_by


def require_range(allowed: range) -> Bound:
    return Bound(f"an integer from {allowed[0]} to {allowed[-1]}", allowed.__contains__)


def require_length(minimum: int, maximum: int) -> Bound:
    lengths = minimum if minimum == maximum else f"{minimum} to {maximum}"
    return Bound(f"of length {lengths}", lambda value: minimum <= len(value) <= maximum)


def require_text(max_length: int) -> Bound:
    return Bound(
        f"printable text of at most {max_length} characters",
        lambda text: len(text) <= max_length and is_printable(text),
    )


def require_hex(digit_count: int, may_be_empty: bool = False) -> Bound:
    return Bound(
        f"{digit_count} lowercase hex digits{' or empty' if may_be_empty else ''}",
        re.compile(f"[0-9a-f]{{{digit_count}}}{'|' if may_be_empty else ''}").fullmatch,
    )


HEX_KEY = require_hex(64)
HEX_ID = require_hex(16)
LOCAL_ONLY = Bound("unset outside the PC that made it", lambda value: not value)
_MAX_TIMESTAMP = 2**34  # the year 2514. On Windows, `datetime` rejects negative and much larger timestamps

Count = Annotated[int, Bound("a non-negative integer", (0).__le__), require_range(range(2**48))]
SmallCount = Annotated[int, require_range(range(200))]  # of points or hands in one game
BoundedScore = tuple[SmallCount, SmallCount]
SeatIndex = Annotated[int, require_range(SEATS)]
Portrait = Annotated[int, require_range(limits.PORTRAITS)]
Port = Annotated[int, require_range(range(1, 65536))]
Seconds = Annotated[float, Bound("a finite, non-negative number", lambda seconds: 0 <= seconds < math.inf)]
Timestamp = Annotated[float, Bound("a Unix time", lambda seconds: 0 <= seconds <= _MAX_TIMESTAMP)]

Key = Annotated[str, HEX_KEY]  # a public or private key, a SHA-256 digest, or a member's id
ShortId = Annotated[str, HEX_ID]  # of a room, an evening, a game or a result
OptionalShortId = Annotated[str, require_hex(16, may_be_empty=True)]
Name = Annotated[str, require_text(limits.MAX_NAME_LENGTH)]
UnsanitizedName = Annotated[str, require_length(0, limits.MAX_NAME_LENGTH)]  # the server sanitizes it
RoomName = Annotated[str, require_text(limits.MAX_TABLE_NAME_LENGTH)]
Sentence = Annotated[str, require_text(400)]
PinMessage = Annotated[bytes, require_length(33, 33)]  # one step of SPAKE2
PinConfirmation = Annotated[bytes, require_length(0, 32)]
IpAddress = Annotated[  # an IPv6 zone may be any text, which a socket might not accept
    str, require_text(64), Bound("an ASCII IP address", lambda text: text.isascii() and parse_ip(text))
]
