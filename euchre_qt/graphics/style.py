"""The selectable deck and felt styles. The settings import this module, so it must not import Qt."""

from dataclasses import dataclass
from enum import StrEnum


class CardBack(StrEnum):
    RED = "red"
    BLUE = "blue"
    PLUM = "plum"
    BLACK = "black"


class Felt(StrEnum):
    GREEN = "green"
    BLUE = "blue"
    WINE = "wine"
    SLATE = "slate"


@dataclass(frozen=True)
class DeckStyle:
    four_colour: bool = False
    large_index: bool = False
    back: CardBack = CardBack.RED
