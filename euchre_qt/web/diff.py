"""Computes the difference between two displays, so that only changes are sent."""

from collections.abc import Iterator
from typing import Any

from euchre_qt.presenter.view_models.serialization import get_public_fields, to_json_value

Path = tuple[str | int, ...]


def iter_changes(old: Any, new: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Yield each path at which the JSON forms of `old` and `new` differ, with the new value."""
    if type(old) is type(new) and (names := get_public_fields(type(new))):
        for name in names:
            if (old_value := getattr(old, name)) != (new_value := getattr(new, name)):
                yield from iter_changes(old_value, new_value, (*path, name))
    elif isinstance(old, tuple) and isinstance(new, tuple):
        for index, value in enumerate(new):
            if index >= len(old):
                yield (*path, index), to_json_value(value)
            elif old[index] != value:
                yield from iter_changes(old[index], value, (*path, index))
        if len(new) < len(old):
            yield (*path, "length"), len(new)  # which is how JavaScript shortens an array
    else:
        yield path, to_json_value(new)
