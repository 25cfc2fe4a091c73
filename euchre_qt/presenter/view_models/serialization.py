"""Converts a display to JSON types. A control's commands are private, and never leave the presenter."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any


def _get_public_fields(data_type: type) -> tuple[str, ...] | None:
    """Return the public field names of `data_type`, or None if it is not a dataclass."""
    if not is_dataclass(data_type):
        return None
    return tuple(field.name for field in fields(data_type) if not field.metadata.get("private"))


get_public_fields: Callable[[type], tuple[str, ...] | None] = cache(_get_public_fields)


def to_json_value(node: object) -> Any:
    """Convert a display, a part of one, or a cue to the types that `json.dumps` accepts."""
    if isinstance(node, tuple):
        return [to_json_value(item) for item in node]
    names = get_public_fields(type(node))
    return node if names is None else {name: to_json_value(getattr(node, name)) for name in names}
