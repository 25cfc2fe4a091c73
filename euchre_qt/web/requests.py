"""Parses and validates a page's requests. All of their content is untrusted."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from euchre_qt.presenter.view_models.controls import Gesture
from euchre_qt.presenter.view_models.double_press import PointerPress
from euchre_qt.storage.settings import Settings
from net.protocol.convert import ConversionError, from_plain, to_plain
from net.protocol.people import DeviceKind
from net.protocol.requests import BrowserHello

MAX_POST_BYTES = 4096
_MAX_OTHER_TOKENS = 2  # one from storage, and one from the URL
_TOKEN_PATTERN = re.compile("[0-9a-f]{32}")
_BROWSER_SETTINGS = (
    "portrait",
    "pace",
    "reduced_motion",
    "muted",
    "volume",
    "sort_order",
    "confirm_cards",
    "wait_after_trick",
    "play_forced_cards",
    "text_scale",
    "deck",
)


class InvalidRequestError(Exception):
    """A malformed request. The message is sent to the browser."""


class Visit(StrEnum):
    """What a page has displayed so far. A reload keeps RETURNING."""

    NEW = auto()  # nothing
    CHOOSING = auto()  # the join form or an ending, which only a press may leave
    RETURNING = auto()  # the table, or the player has made a choice


@dataclass(frozen=True)
class StreamRequest:
    hello: BrowserHello
    settings: Settings
    has_chosen: bool  # the player has just submitted a name or a claim. A reconnection has neither
    visit: Visit
    page_id: str  # differs between tabs, and survives a reload
    other_keys: tuple[str, ...]  # of tokens that the browser holds, but may use only after a press
    last_person_id: str | None  # who last used this browser
    opened_at: int  # by the browser's clock


@dataclass(frozen=True)
class PostRequest:
    """A page's input. With only `token`, it is a heartbeat reply."""

    token: str
    press: str | None = None
    gesture: Gesture = Gesture.CLICK
    pointer: PointerPress | None = None  # None for a key
    say: str | None = None
    enter: str | None = None


def derive_browser_key(token: str) -> str:
    """Return the SHA-256 of `token`. Device keys are public, so the token itself cannot be one."""
    if not _TOKEN_PATTERN.fullmatch(token):
        raise InvalidRequestError("token must be 32 lowercase hex digits")
    return hashlib.sha256(token.encode()).hexdigest()


def parse_stream_request(query: Mapping[str, str], defaults: Settings) -> StreamRequest:
    settings = _merge_browser_settings(defaults, query.get("settings", "{}"))
    device = DeviceKind.SCREEN if "screen" in query else DeviceKind.PHONE
    hello = BrowserHello(
        derive_browser_key(query.get("token", "")),
        "TV" if device is DeviceKind.SCREEN else query.get("name", ""),
        device,
        phone_pass=query.get("pass"),
        person_id=query.get("claims") or None,
        is_new_person="new_person" in query,
        watch="watch" in query,
        pace=settings.pace,
    )
    opened_at = query.get("opened", "0")
    if not opened_at.isdecimal():
        raise InvalidRequestError(f"opened must be a non-negative integer, got {opened_at!r}")
    visit = query.get("visit", Visit.RETURNING)
    if visit not in tuple(Visit):
        raise InvalidRequestError(f"visit must be one of {', '.join(Visit)}, got {visit!r}")
    return StreamRequest(
        hello,
        settings,
        has_chosen="name" in query or hello.person_id is not None,
        visit=Visit(visit),
        page_id=query.get("page", ""),
        other_keys=tuple(map(derive_browser_key, query.get("other_tokens", "").split()[:_MAX_OTHER_TOKENS])),
        last_person_id=query.get("last_person"),
        opened_at=int(opened_at),
    )


def parse_post_request(body: bytes) -> PostRequest:
    try:
        return from_plain(json.loads(body), PostRequest)
    except (ValueError, RecursionError, ConversionError):
        raise InvalidRequestError("The request body is not a valid JSON PostRequest") from None


def serialize_browser_setting(name: str, value: object) -> dict[str, Any]:
    """Return what the page should store for the setting `name`, and send when it next connects."""
    return {name: to_plain(value)} if name in _BROWSER_SETTINGS else {}


def _merge_browser_settings(defaults: Settings, text: str) -> Settings:
    """Merge the JSON `text` into `defaults`. Invalid settings are ignored, and never block a join."""
    try:
        stored = json.loads(text)
        allowed = {name: stored[name] for name in _BROWSER_SETTINGS if name in stored}
        parsed = from_plain(allowed, Settings)
    except (ValueError, TypeError, RecursionError, ConversionError):
        return defaults
    settings = replace(defaults, **{name: getattr(parsed, name) for name in allowed})
    return settings if 0 <= settings.volume <= 100 and 100 <= settings.text_scale <= 200 else defaults
