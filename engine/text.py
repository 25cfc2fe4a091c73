"""Normalize and sanitize user-entered text."""

import re
import unicodedata

# Control characters, line breaks, lone surrogates and bidirectional overrides.
_UNSAFE_PATTERN = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def is_printable(text: str) -> bool:
    return not _UNSAFE_PATTERN.search(text)


def sanitize_text(text: str, max_length: int | None = None) -> str:
    """Return `text` as one NFC line of at most `max_length` characters, with no control characters."""
    return " ".join(unicodedata.normalize("NFC", _UNSAFE_PATTERN.sub(" ", text)).split())[
        :max_length
    ].rstrip()


def sanitize_multiline(text: str) -> str:
    """Apply `sanitize_text` to each line of `text`, and join the lines with line feeds."""
    return "\n".join(map(sanitize_text, text.splitlines())).strip()


def normalize_digits(text: str) -> str:
    """Return `text` without whitespace or hyphens, and with its decimal digits converted to ASCII."""
    compact_text = "".join(text.replace("-", " ").split())
    return "".join(str(unicodedata.decimal(char, char)) for char in compact_text)
