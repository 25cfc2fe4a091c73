"""Parse a file's bytes into JSON objects with type-checked, case-insensitive fields."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, TypeVar

from engine.errors import EuchreError
from engine.text import sanitize_text

FILE_TYPE = "Euchre Game Notation"
MAX_BYTES = 2_000_000
MAX_DEPTH = 20
MAX_DEALS = 100  # the format's own limit

Value = TypeVar("Value")
_REQUIRED: Any = object()
# Mail and web pages indent with no-break spaces. No JSON string spans lines, so none is altered.
_INDENT = re.compile(r"^[^\S\n]+", re.MULTILINE)
_TOO_DEEP_MESSAGE = f"The file is nested more than {MAX_DEPTH} levels deep, which no game needs."


class EgnError(EuchreError):
    """A game file is invalid or unsupported."""


def quote_value(value: object) -> str:
    """Return `value` as truncated, sanitized JSON for an error message."""
    return sanitize_text(json.dumps(value, ensure_ascii=False)[:60])


class JsonObject(dict[str, Any]):
    """A JSON object, with its keys in lower case."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        for key, value in pairs:
            if self.setdefault(key.strip().lower(), value) != value:
                raise EgnError(f"The file gives {quote_value(key)} twice, with different values.")

    def read_field(self, key: str, expected_type: type[Value], default: Value = _REQUIRED) -> Value:
        value = self.get(key.lower())
        if value is not None:
            return require_type(value, expected_type, key)
        if default is _REQUIRED:
            raise EgnError(f"{quote_value(key)} is missing.")
        return default

    def read_list(self, key: str, expected_type: type[Value], max_length: int) -> list[Value]:
        """Return the list at `key`, or an empty list if it is absent."""
        return validate_list(self.read_field(key, list, []), expected_type, key, max_length)


_TYPE_DESCRIPTIONS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    JsonObject: "an object",
}


def require_type(value: object, expected_type: type[Value], key: str) -> Value:
    if expected_type is int and type(value) is float and value.is_integer():
        value = int(value)  # JSON Schema counts 2.0 as an integer
    if not isinstance(value, expected_type) or (expected_type is int and isinstance(value, bool)):
        raise EgnError(
            f"{quote_value(key)} has {quote_value(value)} where {_TYPE_DESCRIPTIONS[expected_type]} belongs."
        )
    return value


def validate_list(values: list[Any], expected_type: type[Value], key: str, max_length: int) -> list[Value]:
    if len(values) > max_length:
        raise EgnError(f"{quote_value(key)} has {len(values)} entries, and the most allowed is {max_length}.")
    return [require_type(value, expected_type, key) for value in values]


def _iter_child_containers(containers: list[Any]) -> Iterator[Any]:
    for container in containers:
        values = container.values() if isinstance(container, dict) else container
        yield from (value for value in values if isinstance(value, dict | list))


def _parse_json(data: bytes) -> object:
    try:
        text = data.decode(json.detect_encoding(data), "surrogatepass")
        return json.loads(
            _INDENT.sub(lambda indent: " " * len(indent[0]), text), object_pairs_hook=JsonObject
        )
    except RecursionError:
        raise EgnError(_TOO_DEEP_MESSAGE) from None
    except ValueError as error:
        raise EgnError(_explain_parse_error(data, error)) from None


def _explain_parse_error(data: bytes, error: ValueError) -> str:
    if not data.strip():
        return "The file is empty."
    # The packed form starts with a byte of 0 or 1, but so does big-endian UTF-16.
    if data[:1] in (b"\0", b"\1") and data[1:2] not in (b"\0", b"{"):
        return (
            "The file is in the packed binary form (.egnb), which is not read. "
            "Convert it to plain .egn first."
        )
    if isinstance(error, json.JSONDecodeError):
        message = f"The file is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        character = error.doc[error.pos : error.pos + 1]
        if character.isascii():
            return message
        name = unicodedata.name(character, "unnamed").lower()
        return f"{message} The character there is U+{ord(character):04X} ({name})."
    if isinstance(error, UnicodeDecodeError):
        return "The file is not UTF-8 or UTF-16 text. Save it again as UTF-8."
    return "The file holds a number that is far too long."


def load_document(data: bytes) -> JsonObject:
    if len(data) > MAX_BYTES:
        raise EgnError(f"The file is larger than {MAX_BYTES // 10**6} MB, which no game needs.")
    document = _parse_json(data)
    containers = [[document]]
    for _ in range(MAX_DEPTH + 1):
        containers = list(_iter_child_containers(containers))
    if containers:
        raise EgnError(_TOO_DEEP_MESSAGE)
    if not isinstance(document, JsonObject) or "filetype" not in document:
        raise EgnError(f'This is not an {FILE_TYPE} file: it has no "fileType".')
    file_type = document.read_field("fileType", str)
    if file_type.lower().split() != FILE_TYPE.lower().split():
        raise EgnError(f"This file is {quote_value(file_type)}. Only {FILE_TYPE}, one game a file, is read.")
    version = str(document.get("version", "1")).strip()
    if version.partition(".")[0] != "1":
        raise EgnError(
            f"This file is version {quote_value(version)} of the format. Only versions 1.x are read."
        )
    return document
