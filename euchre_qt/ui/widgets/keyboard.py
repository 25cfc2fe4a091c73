"""Resolves letter and digit shortcuts on any keyboard layout.

`QKeyEvent.key` is the character that the layout types: the P key gives З in Russian, and 1 gives & in French.
"""

import sys
import unicodedata
from string import ascii_uppercase, digits

from PySide6.QtGui import QKeyEvent

# The character of each physical key on a US keyboard, by native code.
_WINDOWS_VIRTUAL_KEYS = {ord(character): character for character in ascii_uppercase + digits}
_MACOS_VIRTUAL_KEYS = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM"))
_XKB_SCAN_CODES = {
    code: character
    for first_code, row in ((10, "1234567890"), (24, "QWERTYUIOP"), (38, "ASDFGHJKL"), (52, "ZXCVBNM"))
    for code, character in enumerate(row, first_code)
}


def _get_us_character(event: QKeyEvent) -> str:
    if sys.platform == "win32":
        return _WINDOWS_VIRTUAL_KEYS.get(event.nativeVirtualKey(), "")
    if sys.platform == "darwin":
        return _MACOS_VIRTUAL_KEYS.get(event.nativeVirtualKey(), "").strip()
    return _XKB_SCAN_CODES.get(event.nativeScanCode(), "")


def _is_non_latin_letter(key: int) -> bool:
    return key <= sys.maxunicode and chr(key).isalpha() and "LATIN" not in unicodedata.name(chr(key), "")


def get_shortcut_key(event: QKeyEvent) -> int:
    """Return the `Qt.Key` of `event`. The digit row and non-Latin letters are read as on a US keyboard."""
    character = _get_us_character(event)
    if character.isdigit() or (character and _is_non_latin_letter(event.key())):
        return ord(character)
    return event.key()
