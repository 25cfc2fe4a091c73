"""Who plays next, and with whom, when more than four want to. People are named by their ids."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

Pair = frozenset[str]
Teams = tuple[Pair, Pair]
_MAX_LINEUPS = 3000  # lineups looked at when planning ahead; seven people need a few dozen


@dataclass(frozen=True)
class _RotationHistory:
    people: Sequence[str]  # those who want to play, in the order that they came
    played: tuple[Teams, ...]

    def get_last_games(self) -> dict[str, int]:
        """Return the index of each person's latest game, or -1."""
        latest = {
            person: index for index, teams in enumerate(self.played) for pair in teams for person in pair
        }
        return {person: latest.get(person, -1) for person in self.people}

    def build_queue(self) -> list[tuple[int, str]]:
        """Return (game count, person) pairs: fewest games first, then the longest wait."""
        games = Counter(person for teams in self.played for pair in teams for person in pair)
        last = self.get_last_games()
        order = sorted(self.people, key=lambda person: (games[person], last[person]))
        return [(games[person], person) for person in order]

    def iter_fair_teams(self) -> Iterator[tuple[int, Teams]]:
        """Yield each lineup of the four with the fewest games, after its count of repeated partnerships."""
        queue = self.build_queue()
        pair_counts = Counter(pair for teams in self.played for pair in teams)
        required = [person for games, person in queue if games < queue[3][0]]
        optional = [person for games, person in queue if games == queue[3][0]]
        for others in combinations(optional, 4 - len(required)):
            first, *rest = players = (*required, *others)
            for partner in rest:
                first_pair = frozenset((first, partner))
                second_pair = frozenset(players) - first_pair
                yield pair_counts[first_pair] + pair_counts[second_pair], (first_pair, second_pair)


def choose_rotation_teams(people: Sequence[str], played: Sequence[Teams]) -> Teams:
    """The four with the fewest games play, with new partners if there are any.

    Taking the first new partners that fit can leave none for later, so it looks ahead to the end of a round
    of as many games as there are people.
    """
    lineup_count = 0

    def can_continue(history: _RotationHistory, games: int) -> bool:
        return games == 0 or find_first_teams(history, games) is not None

    def find_first_teams(history: _RotationHistory, games: int) -> Teams | None:
        nonlocal lineup_count
        for repeats, teams in history.iter_fair_teams():
            lineup_count += 1
            if lineup_count > _MAX_LINEUPS:
                return None
            if not repeats and can_continue(_RotationHistory(people, (*history.played, teams)), games - 1):
                return teams
        return None

    history = _RotationHistory(people, tuple(played))
    planned = find_first_teams(history, len(people) - len(played) % len(people))
    return planned or min(history.iter_fair_teams(), key=lambda option: option[0])[1]


def choose_winners_stay_teams(people: Sequence[str], played: Sequence[Teams], winners: Pair) -> Teams:
    """Those who have waited longest take on the winners, and fill in for a winner who has left."""
    queue = sorted(
        sort_queue(people, played, is_by_waiting_time=True), key=lambda person: person not in winners
    )
    return frozenset(queue[:2]), frozenset(queue[2:4])


def sort_queue(people: Sequence[str], played: Sequence[Teams], is_by_waiting_time: bool) -> list[str]:
    """Return `people` with the next to play first: by fewest games, or by the time since their last."""
    history = _RotationHistory(people, tuple(played))
    by_game_count = [person for _, person in history.build_queue()]
    return (
        sorted(by_game_count, key=history.get_last_games().__getitem__)
        if is_by_waiting_time
        else by_game_count
    )
