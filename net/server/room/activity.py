"""When a running copy of a room last heard from each PC and person, for host election."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from net.protocol.standing import VOTE_MARGIN_SECONDS, Absence, Progress, Standing, to_tag


class _Sighting(NamedTuple):
    timestamp: float
    hand_count: int  # that this copy had scored
    precedes_stop: bool = False  # the copy has been suspended or restarted since

    def to_absence(self, hand_count: int, now: float) -> Absence:
        return Absence(now - self.timestamp, self.precedes_stop and hand_count <= self.hand_count + 1)


class ActivityLog:
    def __init__(self, get_hand_count: Callable[[], int], now: float) -> None:
        """`get_hand_count` returns the number of hands scored since this copy opened."""
        self._get_hand_count = get_hand_count
        self._opening = _Sighting(now - VOTE_MARGIN_SECONDS - 1, 0)  # so every arrival has a vote
        self._pcs: dict[str, _Sighting] = {}  # by key
        self._people: dict[str, float] = {}  # by person id

    def record_pc(self, key: str, now: float) -> None:
        self._pcs[key] = _Sighting(now, self._get_hand_count())

    def record_person(self, person_id: str, now: float) -> None:
        self._people[person_id] = now

    def record_stop(self, uncounted_seconds: float) -> None:
        """Note a suspend or restart, of which the monotonic clock missed `uncounted_seconds`."""

        def age_sighting(sighting: _Sighting) -> _Sighting:
            return _Sighting(sighting.timestamp - uncounted_seconds, sighting.hand_count, precedes_stop=True)

        self._opening = age_sighting(self._opening)
        self._pcs = {key: age_sighting(sighting) for key, sighting in self._pcs.items()}
        self._people = {
            person_id: heard_at - uncounted_seconds for person_id, heard_at in self._people.items()
        }

    def build_standing(
        self,
        progress: Progress,
        move_count: int,
        pc_keys: Iterable[str],
        voter_ids: Iterable[str],
        now: float,
    ) -> Standing:
        """Report on `pc_keys`, and on those `voter_ids` who have been heard from at this copy."""
        hand_count = self._get_hand_count()
        return Standing(
            progress,
            move_count,
            {to_tag(voter): now - self._people[voter] for voter in voter_ids if voter in self._people},
            {to_tag(key): self._pcs[key].to_absence(hand_count, now) for key in pc_keys if key in self._pcs},
            self._opening.to_absence(hand_count, now),
        )
