"""Builds an evening's scoresheet, the next teams, the list of unseated members, and the summary."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum, auto

from engine.board import get_partner_seat
from euchre_qt.presenter.text.formatting import Narrator, format_count, format_names
from euchre_qt.presenter.view_models.evening import Lineup, ScoreLine, Scoresheet, TeamMember
from euchre_qt.presenter.view_models.portraits import get_member_portrait, get_occupant_portrait
from net.protocol.evening import FIGURES, Evening, GameResult, Tally, build_scoresheet, iter_credits
from net.protocol.people import Member, Presence
from net.protocol.replies import Update
from net.protocol.room import Room, Stage

SEAT_NAMES = ("South", "West", "North", "East")
_MAX_NAMES_LENGTH = 40  # characters, in the audience line
_GROUP_SEPARATOR = "   ·   "
SCORESHEET_LEGEND = "Points and euchres are your side’s. A loner counts when it takes all five tricks."


class UnseatedStatus(Enum):
    """Why a person has no seat, in the order of display."""

    WAITING = auto()
    LEFT_OUT = auto()  # of the next game, because they are disconnected
    DISCONNECTED = auto()  # during a game
    WATCHING = auto()
    AWAY = auto()


STATUS_LABELS = {
    UnseatedStatus.WAITING: "Waiting for a seat",
    UnseatedStatus.LEFT_OUT: "Not connected, so left out",
    UnseatedStatus.DISCONNECTED: "Not connected",
    UnseatedStatus.WATCHING: "Watching",
    UnseatedStatus.AWAY: "Away",
}
_QUEUE_STATUSES = (UnseatedStatus.WAITING, UnseatedStatus.LEFT_OUT)


def build_score_line(
    name: str, portrait: str, statistics: Mapping[str, int], is_me: bool = False
) -> ScoreLine:
    accessible_text = ", ".join(f"{column} {value}" for column, value in statistics.items())
    cells = tuple(f"{value:,}" for value in statistics.values())
    return ScoreLine(name, portrait, cells, is_me, f"{name}: {accessible_text}")


def build_scoresheet_view_model(update: Update) -> Scoresheet | None:
    """Return the scoresheet, or None until a game has finished."""
    room = update.room
    evening = update.evening
    if not (evening.results or evening.opening_tallies):
        return None

    def build_line(tally: Tally) -> ScoreLine:
        member = room.get_member(tally.id)
        statistics = {column: getattr(tally, column) for column in FIGURES}
        is_me = tally.id == update.member_id and not update.is_screen
        return build_score_line(tally.name, get_member_portrait(member) if member else "", statistics, is_me)

    headings = tuple(column.title() for column in FIGURES)
    return Scoresheet("Tonight", headings, tuple(map(build_line, build_scoresheet(room, evening))))


def find_credited_seat(update: Update) -> int | None:
    """Return the seat with which the finished game is credited to the reader, or None."""
    result = update.result
    if result is None:  # a room that was stored in format 1 has no results
        return update.seat
    seats = (seat for seat, player in enumerate(result.players) if player.id == update.member_id)
    return None if update.is_screen else next(seats, None)


def build_result_narrator(update: Update) -> Narrator:
    """Return a narrator for a finished game. It names the credited players, not the occupants."""
    players = update.result.players if update.result else update.seats
    return Narrator([player.name for player in players], find_credited_seat(update))


def list_unseated_members(update: Update) -> list[Member]:
    """Return the members with no seat in the current game or in the next one, with the next to play first."""
    room = update.room
    table = update.table
    seats = (*table.seating, *table.next_seating) if table.stage is Stage.PLAYING else table.next_seating
    seated_ids = {seat.member_id for seat in seats}
    members = (
        *room.waiting_members,
        *(other for other in room.present_members if other.id not in room.queue),
    )
    return [member for member in members if member.id not in seated_ids]


def get_unseated_status(update: Update, member: Member) -> UnseatedStatus:
    if member.is_watching and member.presence is not Presence.GONE:
        return UnseatedStatus.WATCHING
    if member.presence in (Presence.GONE, Presence.STEPPED_AWAY):
        return UnseatedStatus.AWAY
    if not member.is_connected:
        is_playing = update.table.stage is Stage.PLAYING
        return UnseatedStatus.DISCONNECTED if is_playing else UnseatedStatus.LEFT_OUT
    return UnseatedStatus.WAITING if member.is_waited_for else UnseatedStatus.AWAY


def list_audience_lines(update: Update) -> tuple[str, ...]:
    """Return a line for each group of unseated people. The queue is never shortened."""
    groups: dict[UnseatedStatus, list[str]] = {status: [] for status in UnseatedStatus}
    people = [member for member in list_unseated_members(update) if member.is_person]
    for member in people:
        status = get_unseated_status(update, member)
        names = groups[status]
        if member.id == update.member_id and not update.is_screen:
            names.insert(len(names) if status is UnseatedStatus.WAITING else 0, "you")
        else:
            names.append(member.name)
    limit = 4 if sum(len(member.name) for member in people) < _MAX_NAMES_LENGTH else 2
    return tuple(
        f"{STATUS_LABELS[status]}: {format_names(names, len(names) if status in _QUEUE_STATUSES else limit)}"
        for status, names in groups.items()
        if names
    )


def format_audience(update: Update) -> str:
    return _GROUP_SEPARATOR.join(list_audience_lines(update))


def build_next_lineup(update: Update, with_seats: bool = False) -> Lineup:
    seats = update.next_seats
    own_seat = None if update.is_screen else update.table.find_next_seat(update.member_id)

    def build_team_member(seat: int) -> TeamMember:
        caption = SEAT_NAMES[seat] if with_seats else "You" if seat == own_seat else ""
        return TeamMember(seats[seat].name, get_occupant_portrait(seats[seat]), caption)

    first_seat = 0 if own_seat is None or with_seats else own_seat
    teams = tuple(
        (build_team_member(seat), build_team_member(get_partner_seat(seat)))
        for seat in (first_seat, (first_seat + 1) % len(seats))
    )
    sides = " against ".join(f"{player.name} and {partner.name}" for player, partner in teams)
    note = format_audience(update)
    return Lineup(
        "Next game", teams, note, f"Next game: {sides}. {note}".strip(), list_audience_lines(update)
    )


def format_evening_result(update: Update) -> tuple[str, str]:
    """Return a title and a sentence. Points break a tie on wins."""
    lines = build_scoresheet(update.room, update.evening)
    games = format_count(update.evening.game_count, "game")
    if not (lines and lines[0].wins):
        return "The bots win the evening", f"Nobody beat them in {games}."
    leader = lines[0]
    wins = format_count(lines[0].wins, "win")
    tied_lines = [line for line in lines if line.wins == leader.wins]
    leaders = [line.name for line in tied_lines if line.points == leader.points]
    if len(leaders) > 1:
        return (
            f"{format_names(leaders, limit=4)} share the evening",
            f"With {wins} each, in an evening of {games}.",
        )
    if len(tied_lines) > 1:
        return f"{leader.name} wins the evening", f"With {wins} and more points, in an evening of {games}."
    return f"{leader.name} wins the evening", f"With {wins}, in an evening of {games}."


def _list_counted_results(evening: Evening) -> list[GameResult]:
    """Return the results that count for their winners. A game that forked may have one that does not."""
    credits = {(credit.result.id, credit.player.id) for credit in iter_credits(evening.results)}

    def is_counted(result: GameResult) -> bool:
        winners = result.players[result.winner :: 2]
        people = [player for player in winners if not player.is_bot]
        return all((result.id, player.id) in credits for player in people or winners)

    return list(filter(is_counted, evening.results))


def iter_highlights(room: Room, evening: Evening) -> Iterator[str]:
    lines = [line for line in build_scoresheet(room, evening) if line.id in evening.tallies]
    for column in ("loners", "euchres"):
        values = [getattr(line, column) for line in lines]
        if (maximum := max(values, default=0)) > min(values, default=0):
            names = [line.name for line in lines if getattr(line, column) == maximum]
            yield f"Most {column}: {format_names(names, limit=4)}, with {maximum}."
    names_by_id = {tally.id: tally.name for tally in (*evening.tallies.values(), *lines)}

    def format_pair(player_ids: frozenset[str]) -> str:
        return format_names(sorted(names_by_id[player_id] for player_id in player_ids))

    results = _list_counted_results(evening)
    winners = [frozenset(player.id for player in result.players[result.winner :: 2]) for result in results]
    for pair, win_count in Counter(winners).most_common(1):
        if win_count > 1:
            yield f"Best partners: {format_pair(pair)}, with {win_count} wins together."
    margins = [max(result.score) - min(result.score) for result in results]
    if len(margins) > 1 and margins.count(max(margins)) == 1:
        index = margins.index(max(margins))
        score = results[index].score
        yield f"Biggest win: {format_pair(winners[index])}, by {max(score)} to {min(score)}."
