"""The controls of each screen that a phone may use. None exports, deletes, merges or starts a session."""

import re
from dataclasses import fields, is_dataclass, replace
from typing import Any

from euchre_qt.presenter.screens.presenter import Choice
from euchre_qt.presenter.view_models.controls import Control

_ALLOWED_ID_PATTERNS = {
    "history": "game|older|earlier|evening/.+|close",
    "review": "seat|toggle|hand/.+|mistake/.+",
    "replay": "seat|previous-hand|next-hand|first|previous|next|last|idea",
    "rating": "backfill|drills",
    "drills": r"\d+/.+|alone|swapping|next|idea",
}


def is_control_allowed(screen_name: str, control_id: str) -> bool:
    return re.fullmatch(_ALLOWED_ID_PATTERNS[screen_name], control_id) is not None


def filter_controls(node: Any, screen_name: str, id_prefix: str) -> Any:
    """Return `node` with `id_prefix` on each allowed control and choice, and None for the others."""
    if isinstance(node, Control | Choice):
        return replace(node, id=id_prefix + node.id) if is_control_allowed(screen_name, node.id) else None
    if isinstance(node, tuple):
        return tuple(filter_controls(child, screen_name, id_prefix) for child in node)
    if is_dataclass(node) and not isinstance(node, type):
        children = {field.name: getattr(node, field.name) for field in fields(node)}
        return replace(
            node, **{name: filter_controls(child, screen_name, id_prefix) for name, child in children.items()}
        )
    return node
