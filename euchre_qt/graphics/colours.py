"""Semantic colours, the same on every screen. No Qt, so that the phone page can use them."""

import zlib

# Brass and blue, since colour-blind players cannot distinguish red from green.
US = "#e0b354"
THEM = "#8fc3ea"
HINT = "#4fe0c0"  # the coach's choice

_MONOGRAM_COLOURS = ("#b5483a", "#b06a1c", "#4f7f35", "#1f7f7a", "#2f6bb0", "#5a52ad", "#8c4399", "#ad3c6b")


def get_monogram_colour(name: str) -> str:
    return _MONOGRAM_COLOURS[zlib.crc32(name.encode()) % len(_MONOGRAM_COLOURS)]
