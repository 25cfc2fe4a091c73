"""How fast a player likes the game to move."""

from enum import StrEnum

HURRIED_SCALE = 0.25  # of any pace, once only bots are left in a hand and a player asks


class Pace(StrEnum):
    INSTANT = "instant"
    FAST = "fast"
    NORMAL = "normal"
    SLOW = "slow"

    @property
    def scale(self) -> float:
        return {"instant": 0.0, "fast": 0.55, "normal": 1.0, "slow": 1.6}[self]
