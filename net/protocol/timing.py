"""Animation durations. Clients animate within these times, and the server waits for them."""

from collections.abc import Iterable

from engine import events as ev
from engine.board import Outcome

_EVENT_SECONDS: dict[type[ev.Event], float] = {
    ev.Dealt: 1.7,
    ev.Passed: 0.25,
    ev.TurnedDown: 0.45,
    ev.Swapped: 1.1,
    ev.NamedBlind: 0.8,
    ev.Called: 0.7,
    ev.PickedUp: 0.5,
    ev.Discarded: 0.45,
    ev.DefenceChosen: 0.5,
    ev.Gave: 0.6,
    ev.Played: 0.28,
    ev.TrickWon: 1.15,
    ev.HandScored: 2.0,
    ev.ThrownIn: 1.6,
    ev.GameWon: 0.6,
}
_CELEBRATION_SECONDS = 0.8
CLAIM_SECONDS = 1.8  # to look at the cards that were shown

# The same whatever a bot holds, so that a pause tells nothing.
SOLO_THINK_SECONDS = 0.45
NETWORK_THINK_SECONDS = 0.8


def _get_event_seconds(event: ev.Event) -> float:
    if isinstance(event, ev.HandScored) and event.result.outcome != Outcome.MADE:
        return _EVENT_SECONDS[ev.HandScored] + _CELEBRATION_SECONDS
    return _EVENT_SECONDS[type(event)]


def sum_animation_seconds(events: Iterable[ev.Event]) -> float:
    """Return the duration of the animations of `events` at normal pace."""
    return sum(map(_get_event_seconds, events))
