"""The named strategies of euchre, and the order in which they are matched."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from engine.coach import calling_ideas, play_ideas
from engine.coach.context import ExplanationContext


class Idea(StrEnum):
    """Each value is the heading of its page in How to play."""

    DONATING = "Donating"
    PLAYING_TO_THE_SCORE = "Playing to the score"
    NEXT = "Next"
    REVERSE_NEXT = "Reverse next"
    WAITING = "Waiting in first seat"
    ASSISTING = "Assisting"
    LEADING_AGAINST_A_LONER = "Leading against a loner"
    KEEPING_AGAINST_A_LONER = "What to keep against a loner"
    DUCKING = "Ducking for a euchre"
    GUARDING_THE_LEFT = "Guarding the left bower"
    SECOND_HAND_LOW = "Second hand low"
    DRAWING_TRUMP = "Drawing trump"
    SHORT_SUITING = "Short-suiting"


class IdeaMatch(NamedTuple):
    idea: Idea
    sentence: str


# In priority order: the first match is used.
_MATCHERS: dict[Idea, Callable[[ExplanationContext], str | None]] = {
    Idea.DONATING: calling_ideas.match_donating,
    Idea.PLAYING_TO_THE_SCORE: calling_ideas.match_playing_to_score,
    Idea.NEXT: calling_ideas.match_next,
    Idea.REVERSE_NEXT: calling_ideas.match_reverse_next,
    Idea.WAITING: calling_ideas.match_waiting,
    Idea.ASSISTING: calling_ideas.match_assisting,
    Idea.LEADING_AGAINST_A_LONER: play_ideas.match_leading_against_loner,
    Idea.KEEPING_AGAINST_A_LONER: play_ideas.match_keeping_against_loner,
    Idea.DUCKING: play_ideas.match_ducking,
    Idea.GUARDING_THE_LEFT: play_ideas.match_guarding_left_bower,
    Idea.SECOND_HAND_LOW: play_ideas.match_second_hand_low,
    Idea.DRAWING_TRUMP: play_ideas.match_drawing_trump,
    Idea.SHORT_SUITING: play_ideas.match_short_suiting,
}


def match_idea(context: ExplanationContext) -> IdeaMatch | None:
    for idea, matcher in _MATCHERS.items():
        if sentence := matcher(context):
            return IdeaMatch(idea, f"{idea}: {sentence}")
    return None
