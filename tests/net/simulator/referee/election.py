"""Which of two copies of a room may be demoted, judged in true time.

Hosts share no clock, so a human who was heard near the start of a fork, or at both copies at nearly the same
time, may be counted either way. A demotion is an error only if it is wrong however those are counted.
"""

from typing import NamedTuple

_FORK_TOLERANCE_SECONDS = 6.0
_LATENCY_TOLERANCE_SECONDS = 2.5


class _Contact(NamedTuple):
    timestamp: float
    hand_count: int
    stop_count: int


class Candidacy(NamedTuple):
    """One copy's history since its fork from another."""

    progress: tuple
    was_stopped: bool  # it was suspended or restarted, and has scored no hand but the one then in play
    certain_voters: set
    possible_voters: set
    heard_at: dict  # by human


class RoomCopy:
    def __init__(self, now):
        self.progress = (0, 0)
        self.hand_count = 0  # scored at this copy
        self.stop_count = 0
        self.heard_at = {}  # by human
        self._opening = _Contact(now - _FORK_TOLERANCE_SECONDS - 1, 0, 0)
        self._contacts = {}  # by PC and user

    def record_contact(self, guest_program, now):
        self._contacts[guest_program.pc, guest_program.user] = _Contact(now, self.hand_count, self.stop_count)

    def build_candidacy(self, other_program, connected):
        fork = self._contacts.get((other_program.pc, other_program.user), self._opening)
        voters = {human for human, timestamp in self.heard_at.items() if timestamp > fork.timestamp}
        threshold = fork.timestamp + _FORK_TOLERANCE_SECONDS
        return Candidacy(
            self.progress,
            self.stop_count > fork.stop_count and self.hand_count - fork.hand_count <= 1,
            {human for human in voters & connected if self.heard_at[human] > threshold},
            voters,
            dict(self.heard_at),
        )


def check_demotion(loser, winner):
    if loser.was_stopped and loser.progress <= winner.progress:
        return
    assert not (winner.was_stopped and winner.progress <= loser.progress), (
        f"play went backwards: a copy at {loser.progress} yielded to a stopped copy at {winner.progress}"
    )
    loser_voters = {
        human
        for human in loser.certain_voters
        if loser.heard_at[human] > winner.heard_at.get(human, float("-inf")) + _LATENCY_TOLERANCE_SECONDS
    }
    winner_voters = winner.possible_voters - loser_voters
    assert (len(loser_voters), loser.progress) <= (len(winner_voters), winner.progress), (
        f"the wrong copy was elected: {loser_voters} at {loser.progress} "
        f"yielded to {winner_voters} at {winner.progress}"
    )
