"""Assigns members to seats.

A change is made to a table's `planned_seating`, from which `next_seating` is derived. In the lobby it takes
effect at once. Otherwise it waits for the next deal, as a hand in play would reveal the bot's cards.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations

from engine.board import SEATS
from engine.bots import Level
from net.protocol.evening import GameResult
from net.protocol.options import RotationMode
from net.protocol.people import Member
from net.protocol.room import Seat, Seats, Stage, TableId, TableInfo, find_seat_index
from net.server.room.rotation import Teams, choose_rotation_teams, choose_winners_stay_teams, sort_queue
from net.server.state import RoomState
from net.server.table.result import compute_result_id

_FILL_ORDER = (2, 1, 3, 0)  # from the host's seat: a first guest most likely came to partner them


class Seating:
    def __init__(self, state: RoomState) -> None:
        self._state = state
        self._last_inputs: object = None

    @property
    def open_seat_count(self) -> int:
        return sum(seat.member_id is None for table in self._state.room.tables for seat in table.next_seating)

    def assign_seats(self) -> bool:
        """Give free seats to connected people who wait. Return True if the room changed."""
        state = self._state
        room = state.room
        if self._last_inputs == (room, state.evening):
            return False
        for table in room.tables:
            self._assign_table(table)
        next_ids = {seat.member_id for table in state.room.tables for seat in table.next_seating}
        waiting = [member for member in room.members if member.wants_seat and member.id not in next_ids]
        queue = self._sort_queue([member.id for member in waiting])
        queue.sort(key=lambda member_id: not _is_ready(state.get_member(member_id)))
        state.set_room(replace(state.room, queue=tuple(queue)))
        self._last_inputs = state.room, state.evening
        return state.room is not room

    def put_in_seat(self, table_id: TableId, member_id: str, index: int) -> None:
        """Move `member_id` to seat `index`. Its occupant takes their previous seat, if they had one."""
        table = self._state.room.tables[table_id]
        seats = list(table.planned_seating)
        previous = find_seat_index(table.planned_seating, member_id)
        if previous is None:
            seats[index] = replace(seats[index], member_id=member_id)
        elif table.stage is Stage.PLAYING:  # the bots keep their hands
            seats[previous] = replace(seats[previous], member_id=seats[index].member_id)
            seats[index] = replace(seats[index], member_id=member_id)
        else:
            seats[previous], seats[index] = seats[index], seats[previous]
        self._state.set_watching(member_id, False)
        self._pick_teams(table, seats)

    def rotate_partners(self, table_id: TableId) -> None:
        """Move everyone but the host one seat on. Three calls give each player each partner."""
        table = self._state.room.tables[table_id]
        seats = list(table.planned_seating)
        left, across, right = ((self._get_host_seat(table) + step) % 4 for step in (1, 2, 3))
        seats[left], seats[across], seats[right] = seats[right], seats[left], seats[across]
        self._pick_teams(table, seats)

    def vacate_seat(self, member_id: str) -> None:
        """Take the seat from `member_id` at once, even during a hand."""
        table = self._state.room.get_table_of(member_id)
        self._map_seats(table, lambda seat: _clear_seat(seat) if seat.member_id == member_id else seat)

    def set_level(self, table_id: TableId, index: int, level: Level | None) -> None:
        """Set the level of the bot that now belongs to seat `index`, wherever it sits next."""
        table = self._state.room.tables[table_id]
        bot_name = table.seating[index].bot_name
        self._map_seats(table, lambda seat: replace(seat, level=level) if seat.bot_name == bot_name else seat)

    def _pick_teams(self, table: TableInfo, seats: list[Seat]) -> None:
        picked = replace(table, planned_seating=tuple(seats), has_picked_teams=table.stage is Stage.OVER)
        self._assign_table(picked)

    def _map_seats(self, table: TableInfo, change: Callable[[Seat], Seat]) -> None:
        self._state.set_table_info(
            replace(
                table,
                seating=tuple(map(change, table.seating)),
                next_seating=tuple(map(change, table.next_seating)),
                planned_seating=tuple(map(change, table.planned_seating)),
            )
        )

    def _assign_table(self, table: TableInfo) -> None:
        room = self._state.room
        candidates = [
            member
            for member in room.members
            if member.wants_seat
            and not any(other.has_seat_for(member.id) for other in room.tables if other.id != table.id)
        ]
        ready_ids = [member.id for member in candidates if _is_ready(member)]
        if table.stage is Stage.OVER and not table.has_picked_teams:
            planned = self._plan_next_game(table, len(candidates), ready_ids)
        else:
            planned = [self._release_if_unwanted(table, seat) for seat in table.planned_seating]
        self._fill_seats(table, planned, ready_ids)
        next_seating = self._replace_disconnected(table, tuple(planned), ready_ids)
        seating = next_seating if table.stage is Stage.LOBBY else table.seating
        self._state.set_table_info(
            replace(
                table,
                seating=seating,
                next_seating=next_seating,
                planned_seating=tuple(planned),
                has_picked_teams=table.has_picked_teams and table.stage is Stage.OVER,
            )
        )

    def _release_if_unwanted(self, table: TableInfo, seat: Seat) -> Seat:
        member = self._state.room.get_member(seat.member_id)
        if member is None or member.wants_seat:
            return seat
        if table.stage is Stage.PLAYING and table.find_seat(member.id) is not None:
            return seat  # held to the end of the game
        return self._release_seat(table, seat, member)

    def _release_seat(self, table: TableInfo, seat: Seat, member: Member) -> Seat:
        if (index := table.find_seat(member.id)) is not None:
            self._state.set_member(replace(member, last_seat=index))
        return _clear_seat(seat)

    def _fill_seats(self, table: TableInfo, seats: list[Seat], ready_ids: list[str]) -> None:
        fill_order = [(self._get_host_seat(table) + step) % 4 for step in _FILL_ORDER]
        for member_id in self._sort_queue(ready_ids):
            if all(seat.member_id != member_id for seat in seats):
                indices = (self._state.get_member(member_id).last_seat, *fill_order)
                free = next(
                    (index for index in indices if index is not None and not seats[index].member_id), None
                )
                if free is not None:
                    seats[free] = replace(seats[free], member_id=member_id)

    def _replace_disconnected(self, table: TableInfo, planned: Seats, ready_ids: list[str]) -> Seats:
        """Give a disconnected person's seat to someone who waits, or else to its bot.

        Before the table's first game the bot never takes it, so that a phone may lock in the lobby.
        """
        if table.stage is Stage.PLAYING:
            return planned
        queue = [
            member_id
            for member_id in self._sort_queue(ready_ids)
            if find_seat_index(planned, member_id) is None
        ]
        seats = list(planned)
        for index, seat in enumerate(planned):
            member = self._state.room.get_member(seat.member_id)
            if member and not member.is_connected and (queue or table.game_id):
                self._state.set_member(replace(member, last_seat=index))
                seats[index] = replace(seat, member_id=queue.pop(0) if queue else None)
        return tuple(seats)

    def _plan_next_game(self, table: TableInfo, candidate_count: int, ready_ids: list[str]) -> list[Seat]:
        seats = [self._release_if_unwanted(table, seat) for seat in table.seating]
        if self._state.room.options.turns is RotationMode.BY_HAND or candidate_count <= 4:
            return seats
        if len(ready_ids) <= 4:
            return [seat if seat.member_id in ready_ids else _clear_seat(seat) for seat in seats]
        teams = self._choose_teams(table, ready_ids)
        player_ids = [member_id for member_id in ready_ids if member_id in teams[0] | teams[1]]
        orders = (order for order in permutations(player_ids) if frozenset(order[::2]) in teams)
        fewest_moves = max(
            orders, key=lambda order: sum(seats[index].member_id == order[index] for index in SEATS)
        )
        return [
            replace(seat, member_id=member_id) for seat, member_id in zip(seats, fewest_moves, strict=True)
        ]

    def _choose_teams(self, table: TableInfo, ready_ids: list[str]) -> Teams:
        played = self._list_played_teams()
        is_winners_stay = self._state.room.options.turns is RotationMode.WINNERS_STAY
        if is_winners_stay and (result := self._find_result(table)):
            winners = frozenset(player.id for player in result.players[result.winner :: 2])
            return choose_winners_stay_teams(ready_ids, played, winners)
        return choose_rotation_teams(ready_ids, played)

    def _find_result(self, table: TableInfo) -> GameResult | None:
        """Return the result of the game at `table`. If it finished twice, prefer this copy's ending."""
        record = self._state.tables[table.id].record
        assert record
        own_id = compute_result_id(table.game_id, record)
        results = (result for result in self._state.evening.results if result.game_id == table.game_id)
        return max(results, key=lambda result: result.id == own_id, default=None)

    def _list_played_teams(self) -> list[Teams]:
        games = {
            result.game_id: [player.id for player in result.players] for result in self._state.evening.results
        }
        return [(frozenset(player_ids[::2]), frozenset(player_ids[1::2])) for player_ids in games.values()]

    def _sort_queue(self, member_ids: Sequence[str]) -> list[str]:
        is_by_waiting_time = self._state.room.options.turns is RotationMode.WINNERS_STAY
        return sort_queue(member_ids, self._list_played_teams(), is_by_waiting_time)

    def _get_host_seat(self, table: TableInfo) -> int:
        return find_seat_index(table.planned_seating, self._state.room.host_id) or 0


def _is_ready(member: Member) -> bool:
    return member.is_connected and member.is_waited_for


def _clear_seat(seat: Seat) -> Seat:
    return replace(seat, member_id=None)
