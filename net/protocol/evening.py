"""The results of one evening, and the scoresheet that they add up to."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from engine.board import get_partner_seat, get_side
from net.protocol.bounds import (
    LOCAL_ONLY,
    Bound,
    BoundedScore,
    Count,
    Name,
    OptionalShortId,
    ShortId,
    SmallCount,
    Timestamp,
    require_length,
    require_text,
)
from net.protocol.limits import MAX_GAMES_PER_EVENING, MAX_OTHER_PLAYERS, MAX_PAST_RESULTS, MAX_TABLES
from net.protocol.room import Room

FIGURES = ("games", "wins", "points", "loners", "euchres")  # of a `Tally`, in scoresheet order
_MAX_RESULTS = MAX_GAMES_PER_EVENING + MAX_TABLES - 1  # other tables finish the games that they have begun

# A person's id, or a bot's name.
_PlayerId = Annotated[str, require_text(64), Bound("ASCII", str.isascii)]


@dataclass(frozen=True, slots=True)
class PlayerResult:
    id: _PlayerId
    name: Name
    is_bot: bool
    was_present: bool  # connected when the game ended
    loners: SmallCount  # that took all five tricks, in hands that this player played
    euchres: SmallCount  # that their side inflicted, in hands that this player played


@dataclass(frozen=True, slots=True)
class GameResult:
    """A game that forked may have finished twice, and then has two results with one `game_id`."""

    id: ShortId
    game_id: ShortId
    # By seat: whoever is credited with the game.
    players: Annotated[tuple[PlayerResult, ...], require_length(4, 4)]
    score: BoundedScore
    # People who played too few hands to be credited.
    other_players: Annotated[tuple[PlayerResult, ...], require_length(0, MAX_OTHER_PLAYERS)] = ()
    finished_at: Timestamp = 0.0  # by the host's wall clock

    @property
    def winner(self) -> int:
        return int(self.score[1] > self.score[0])

    def has_player(self, person_id: str) -> bool:
        return any(player.id == person_id for player in (*self.players, *self.other_players))


class Credit(NamedTuple):
    """One player's share of one result."""

    result: GameResult
    player: PlayerResult
    seat: int | None  # None for one of `other_players`


@dataclass(frozen=True, slots=True)
class Tally:
    """One line of the scoresheet."""

    id: _PlayerId
    name: Name
    is_bot: bool = False
    games: Count = 0
    wins: Count = 0
    points: Count = 0  # that their side scored
    loners: Count = 0
    euchres: Count = 0
    partners: Annotated[tuple[str, ...], LOCAL_ONLY] = ()  # a name for each game

    def add_credit(self, credit: Credit) -> "Tally":
        result, player, seat = credit
        tally = replace(
            self, name=player.name, loners=self.loners + player.loners, euchres=self.euchres + player.euchres
        )
        if seat is None:
            return tally
        return replace(
            tally,
            games=self.games + 1,
            wins=self.wins + int(result.winner == get_side(seat)),
            points=self.points + result.score[get_side(seat)],
            partners=(*self.partners, result.players[get_partner_seat(seat)].name),
        )


def iter_credits(results: Iterable[GameResult]) -> Iterator[Credit]:
    """Yield one credit for each player of each game.

    Of a game that finished twice, a player gets an ending that credits them with a seat, then one at which
    they were present, then the earlier.
    """
    candidates: dict[tuple[str, str], list[Credit]] = defaultdict(list)
    for result in results:
        for index, player in enumerate((*result.players, *result.other_players)):
            seat = index if index < len(result.players) else None
            candidates[result.game_id, player.id].append(Credit(result, player, seat))
    for credits in candidates.values():
        yield min(credits, key=_rank_credit)


def _rank_credit(credit: Credit) -> tuple[bool, bool, float, str]:
    return credit.seat is None, not credit.player.was_present, credit.result.finished_at, credit.result.id


@dataclass(frozen=True)
class Evening:
    """A run of games in one room, at any of its tables."""

    id: OptionalShortId = ""
    results: Annotated[tuple[GameResult, ...], require_length(0, _MAX_RESULTS)] = ()
    is_ended: bool = False  # its summary is displayed, and the next game begins a new evening
    # Wins from format 1, which stored no results.
    opening_tallies: Annotated[tuple[Tally, ...], require_length(0, 4)] = ()

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        """By `PlayerResult.id`, bots included."""
        tallies = {tally.id: tally for tally in self.opening_tallies}
        for credit in iter_credits(self.results):
            player = credit.player
            tally = tallies.get(player.id) or Tally(player.id, player.name, player.is_bot)
            tallies[player.id] = tally.add_credit(credit)
        return tallies

    @property
    def game_count(self) -> int:
        return len({result.game_id for result in self.results})

    def get_win_count(self, player_id: str) -> int:
        tally = self.tallies.get(player_id)
        return tally.wins if tally else 0

    def is_missing(self, result: GameResult) -> bool:
        return result.id not in self._result_ids

    @cached_property
    def _result_ids(self) -> frozenset[str]:
        return frozenset(result.id for result in self.results)

    def with_results(self, results: Iterable[GameResult]) -> "Evening":
        new_results = tuple(filter(self.is_missing, results))
        return replace(self, results=self.results + new_results) if new_results else self

    def create_next(self, used_ids: Collection[str] = ()) -> "Evening":
        """Return the following evening. Its id is derived, so that both copies of a forked room agree."""
        following = Evening(hashlib.sha256(self.id.encode()).hexdigest()[:16])
        return following.create_next(used_ids) if following.id in used_ids else following


PastEvenings = Annotated[tuple[Evening, ...], require_length(0, MAX_PAST_RESULTS)]


def merge_evening(
    current: Evening, past: tuple[Evening, ...], other: Evening
) -> tuple[Evening, tuple[Evening, ...]]:
    """Add the results of `other` to `current` if the ids are equal, and otherwise to `past`.

    `current` keeps room for the game in play. `past` keeps the latest `MAX_PAST_RESULTS`. A value that gains
    nothing is returned as the same object.
    """
    if other.id == current.id:
        free_count = max(0, MAX_GAMES_PER_EVENING - 1 - len(current.results))
        return current.with_results(list(filter(current.is_missing, other.results))[:free_count]), past
    evenings = {evening.id: evening for evening in past}
    earlier = evenings.get(other.id, Evening(other.id, is_ended=True))
    evenings[other.id] = earlier.with_results(other.results)
    if evenings[other.id] is earlier:
        return current, past
    kept = _keep_latest_results(evenings.values())
    return current, past if kept == past else kept


def _keep_latest_results(evenings: Collection[Evening]) -> tuple[Evening, ...]:
    """Keep the `MAX_PAST_RESULTS` that finished last, which are the same in any order of merging."""
    keys = [(result.finished_at, result.id, evening.id) for evening in evenings for result in evening.results]
    kept_ids = {(result_id, evening_id) for _, result_id, evening_id in sorted(keys)[-MAX_PAST_RESULTS:]}
    return tuple(
        replace(evening, results=results)
        for evening in evenings
        if (results := tuple(result for result in evening.results if (result.id, evening.id) in kept_ids))
    )


def build_scoresheet(room: Room, evening: Evening) -> list[Tally]:
    """Return a line for each person who has played or wants to, under their current name, best first."""
    tallies = {tally.id: tally for tally in evening.tallies.values() if not tally.is_bot}
    for member in room.members:
        if member.wants_seat or member.id in tallies:
            tallies[member.id] = replace(tallies.get(member.id) or Tally(member.id, ""), name=member.name)
    return sorted(tallies.values(), key=lambda tally: (-tally.wins, -tally.points))
