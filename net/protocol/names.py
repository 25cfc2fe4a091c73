"""Comparison of people's names."""

import re
import unicodedata
from functools import lru_cache

# Invisible characters outside category Cf: the grapheme joiner, Hangul fillers, Khmer inherent vowels,
# variation selectors and the blank Braille pattern.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


@lru_cache(maxsize=512)
def to_name_key(name: str) -> str:
    """Return a key that is equal for names which differ only in case, spacing, width or invisible marks."""
    visible = "".join(
        char
        for char in _INVISIBLE.sub("", name)
        if char.isspace() or unicodedata.category(char) not in ("Cc", "Cf")
    )
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.replace("’", "'").split())


def is_blank_name(name: str) -> bool:
    return not to_name_key(name)
