"""Map a rating to a named grade, relative to the bots."""

import math
from typing import NamedTuple

from engine.bots import Level

# Mean loss in points per hand, in one seat among three Normals: `python -m tools.benchmark rating`.
BOT_RATINGS = {Level.EASY: 0.23, Level.NORMAL: 0.07, Level.STEADY: 0.011}


class Grade(NamedTuple):
    name: str
    bot_comparison: str
    max_loss: float  # in points per hand


GRADES = (
    Grade("Expert", "So far you have played about as well as the Steady and Hard bots.", 0.03),
    Grade("Strong", "So far you have played better than the Normal bot.", 0.055),
    Grade("Solid", "So far you have played about as well as the Normal bot.", 0.1),
    Grade("Fair", "So far you are between the Easy and Normal bots.", 0.18),
    Grade("Casual", "So far you have played about as well as the Easy bot.", 0.3),
    Grade("Beginner", "So far you have played less well than the Easy bot.", math.inf),
)


def get_grade(loss_per_hand: float) -> Grade:
    return next(grade for grade in GRADES if loss_per_hand <= grade.max_loss)
