"""What a field's own bound cannot say: relations between fields, and bounds for the engine's types."""

from collections.abc import Callable, Hashable, Iterable
from typing import Annotated, Any

from engine.actions import Action
from engine.board import HAND_SIZE, Board, Phase, SeatCard
from engine.bots import Level
from engine.cards import Card
from engine.errors import IllegalActionError
from engine.game import add_result, find_winning_side
from engine.record import Deal, MoveMark, Participation, Record, iter_played_hands
from engine.rules import Rules
from engine.view import View
from net.protocol import limits, requests
from net.protocol.bounds import (
    HEX_KEY,
    LOCAL_ONLY,
    Bound,
    BoundedScore,
    Key,
    Name,
    SeatIndex,
    SmallCount,
    require_length,
    require_range,
)
from net.protocol.errors import WireError
from net.protocol.evening import Evening, GameResult, PlayerResult, Tally
from net.protocol.options import TableOptions
from net.protocol.people import Member
from net.protocol.replies import Checkpoint, Update
from net.protocol.room import Room, Stage, TableInfo

_MAX_HANDS = 41  # in a game to 21 points, or of 40 hands and a decider
_MAX_ACTIONS = 40  # in one hand
_BEFORE_TRUMP = (Phase.NAME_BLIND, Phase.ROUND_ONE, Phase.ROUND_TWO, Phase.THROWN_IN)
_HeldCards = Annotated[tuple[Card, ...], require_length(0, HAND_SIZE + 1)]

# The engine declares no bounds. In its classes, a field with one of these names is checked as this type.
ENGINE_FIELD_TYPES: dict[str, Any] = {
    **dict.fromkeys(("seat", "dealer", "to_act", "swapper", "maker", "lone_defender"), SeatIndex | None),
    **dict.fromkeys(("cards", "discards", "swapped"), _HeldCards),
    **dict.fromkeys(("score", "starting_score"), BoundedScore),
    **dict.fromkeys(("unknown", "untraced"), Annotated[tuple[Card, ...], LOCAL_ONLY]),
    "side": Annotated[int, require_range(range(2))],
    "passes": Annotated[int, require_range(range(9))],
    "maker_tricks": Annotated[int, require_range(range(HAND_SIZE + 1))],
    "trick": Annotated[tuple[SeatCard, ...], require_length(0, 3)],
    "tricks": Annotated[
        tuple[Annotated[tuple[SeatCard, ...], require_length(2, 4)], ...], require_length(0, HAND_SIZE)
    ],
    "card_counts": Annotated[
        tuple[Annotated[int, require_range(range(HAND_SIZE + 2))], ...], require_length(4, 4)
    ],
    "hands_scored": SmallCount,
    "deals": Annotated[tuple[Deal, ...], require_length(0, _MAX_HANDS)],
    "deck": Annotated[tuple[Card, ...], require_length(24, 33)],
    "actions": Annotated[tuple[Action, ...], require_length(0, _MAX_ACTIONS)],
    "marks": Annotated[
        tuple[tuple[SmallCount, MoveMark], ...], require_length(0, _MAX_ACTIONS * len(MoveMark))
    ],
    "name": Name,
    "bot": Annotated[str, Bound("a bot's level", frozenset(Level).__contains__)] | None,
    "participations": Annotated[tuple[Participation, ...], require_length(0, 4 * _MAX_HANDS)],
    "person_id": Key,
    "hand_indices": Annotated[tuple[SmallCount, ...], require_length(1, _MAX_HANDS)],
}


def require_invariant(condition: object, description: str) -> None:
    if not condition:
        raise WireError(description)


def _require_unique(values: Iterable[Hashable], path: str) -> None:
    listed = list(values)
    require_invariant(len(set(listed)) == len(listed), f"{path} must have no duplicates")


def _check_rules(rules: Rules) -> None:
    require_invariant(not rules.is_open_ended, "Rules must have a target or a number of deals")


def _check_board(board: Board) -> None:
    phase = board.phase
    require_invariant((board.trump is None) == (phase in _BEFORE_TRUMP), "Board.trump must match its phase")
    require_invariant(
        (board.maker is None) == (phase in (*_BEFORE_TRUMP, Phase.CHOOSE_ALONE)),
        "Board.maker must match its phase",
    )
    require_invariant(
        board.is_over == (phase in (Phase.SCORED, Phase.THROWN_IN)), "Board.to_act must match its phase"
    )


def _check_view(view: View) -> None:
    require_invariant(
        view.board.to_act != view.seat or view.legal_actions, "View must have a legal action on its turn"
    )


def _check_deal(deal: Deal) -> None:
    require_invariant(
        all(index <= len(deal.actions) for index, _ in deal.marks), "Deal.marks must index its actions"
    )


def _check_record(record: Record) -> None:
    try:
        hands = list(iter_played_hands(record))
    except IllegalActionError:  # its message may name a card
        raise WireError("Record.deals must follow Record.rules") from None
    for hand in hands:
        require_invariant(hand.final_board.result, "Record.deals must all be scored")
        require_invariant(
            find_winning_side(record.rules, hand.score, hand.hands_scored) is None,
            "Record.deals must end when the game is won",
        )
    entries = record.participations
    played = [(entry.seat, index) for entry in entries for index in entry.hand_indices]
    require_invariant(
        all(index < len(hands) for _, index in played), "Participation.hand_indices must index Record.deals"
    )
    _require_unique(played, "Participation.hand_indices of one seat")
    _require_unique(((entry.person_id, entry.seat) for entry in entries), "Record.participations")


def _is_won(record: Record) -> bool:
    score = record.starting_score
    for hand in iter_played_hands(record):
        assert hand.final_board.result
        score = add_result(hand.score, hand.final_board.result)
    return find_winning_side(record.rules, score, len(record.deals)) is not None


def _check_player_id(player: PlayerResult | Tally) -> None:
    require_invariant(
        player.is_bot or HEX_KEY.is_satisfied_by(player.id),
        f"{type(player).__name__}.id of a person must be {HEX_KEY.description}",
    )


def _check_tally(tally: Tally) -> None:
    _check_player_id(tally)
    require_invariant(tally.wins <= tally.games, "Tally.wins must not exceed Tally.games")


def _check_result(result: GameResult) -> None:
    _require_unique((player.id for player in (*result.players, *result.other_players)), "GameResult.players")
    require_invariant(result.score[0] != result.score[1], "GameResult.score must have a winner")


def _check_evening(evening: Evening) -> None:
    _require_unique((result.id for result in evening.results), "Evening.results")
    _require_unique((tally.id for tally in evening.opening_tallies), "Evening.opening_tallies")
    require_invariant(evening.id or not evening.results, "Evening.id must be set if it has results")


def _check_member(member: Member) -> None:
    require_invariant(
        member.binding is None or member.binding.person_id == member.id, "Member.binding must be their own"
    )


def _check_table(table: TableInfo) -> None:
    require_invariant(table.game_id or table.stage is Stage.LOBBY, "TableInfo.game_id must be set in a game")
    for seating in (table.seating, table.next_seating, table.planned_seating):
        _require_unique((seat.member_id for seat in seating if seat.member_id), "Seat.member_id")
        _require_unique((seat.bot_name for seat in seating), "Seat.bot_name")


def _check_room(room: Room) -> None:
    member_ids = [member.id for member in room.members]
    _require_unique(member_ids, "Room.members")
    _require_unique(room.queue, "Room.queue")
    referenced_ids = {room.host_id, room.passing_to, *room.queue}
    for index, table in enumerate(room.tables):
        require_invariant(table.id == index, f"TableInfo.id must be its index {index}, got {table.id}")
        referenced_ids.update(
            seat.member_id for seat in (*table.seating, *table.next_seating, *table.planned_seating)
        )
    require_invariant(
        referenced_ids <= {None, *member_ids}, "Room's host, successor, queue and seats must be its members"
    )
    require_invariant(room.host.contact, "Room.host must have a contact")


def check_checkpoints(room: Room, checkpoints: tuple[Checkpoint, ...]) -> None:
    _require_unique((checkpoint.table_id for checkpoint in checkpoints), "Checkpoint.table_id")
    stages = {table.id: table.stage for table in room.tables}
    for checkpoint in checkpoints:
        expected_stage = Stage.OVER if _is_won(checkpoint.record) else Stage.PLAYING
        require_invariant(
            stages.get(checkpoint.table_id) is expected_stage,
            f"Table {checkpoint.table_id} must have the stage {expected_stage}, to match its record",
        )


def check_past_evenings(evenings: tuple[Evening, ...]) -> None:
    _require_unique((evening.id for evening in evenings), "past_evenings")
    result_count = sum(len(evening.results) for evening in evenings)
    require_invariant(
        result_count <= limits.MAX_PAST_RESULTS,
        f"past_evenings must have at most {limits.MAX_PAST_RESULTS} results, got {result_count}",
    )
    require_invariant(
        all(evening.results and not evening.opening_tallies for evening in evenings),
        "past_evenings must each have results, and no opening_tallies",
    )


def check_update(update: Update, previous: Update | None) -> None:
    """Check `update` as a guest's PC receives it. What it shares with `previous` is not checked again."""

    def has_changed(*names: str) -> bool:
        return previous is None or any(getattr(update, name) is not getattr(previous, name) for name in names)

    require_invariant(
        update.room.get_member(update.member_id) and not update.is_host, "Update.member_id must be a guest's"
    )
    require_invariant(update.evening.id, "Update.evening must have an id")
    table = update.table
    require_invariant(update.seat == table.find_seat(update.member_id), "Update.seat must be its reader's")
    require_invariant(
        (update.view is None) == (update.record is None) == (table.stage is Stage.LOBBY),
        "Update.view and Update.record must be set in every stage but the lobby",
    )
    if has_changed("past_evenings"):
        check_past_evenings(update.past_evenings)
    if has_changed("room", "member_id", "record", "other_checkpoints"):
        check_checkpoints(update.room, update.checkpoints)
    _check_update_game(update, table)


def _check_update_game(update: Update, table: TableInfo) -> None:
    view = update.view
    record = update.record
    own_view = update.own_view
    if update.is_allowed(requests.Act) or update.is_allowed(requests.Claim):
        require_invariant(
            own_view and own_view.board.to_act == own_view.seat, "Update.allowed has a move out of turn"
        )
    if update.is_allowed(requests.AnswerTakeBack):
        require_invariant(update.take_back, "Update.allowed has AnswerTakeBack without Update.take_back")
    if view is None or record is None:
        require_invariant(
            not (update.events or update.run_out or update.take_back),
            "Update.events, run_out and take_back must be unset in the lobby",
        )
        return
    require_invariant(update.seat == (own_view and own_view.seat), "Update.view must be for Update.seat")
    require_invariant(
        view.board.rules == record.rules
        and view.hands_scored == len(record.deals)
        and (record.deals or view.board.phase is not Phase.SCORED),
        "Update.view must follow from Update.record",
    )
    require_invariant(
        (view.winner is not None) == (table.stage is Stage.OVER), "Update.view must match the table's stage"
    )


# Each is called once the fields of its argument are known to be within their bounds.
INVARIANTS: dict[type, Callable[[Any], None]] = {
    Rules: _check_rules,
    TableOptions: lambda options: _check_rules(options.rules),
    Board: _check_board,
    View: _check_view,
    Deal: _check_deal,
    Record: _check_record,
    PlayerResult: _check_player_id,
    Tally: _check_tally,
    GameResult: _check_result,
    Evening: _check_evening,
    Member: _check_member,
    TableInfo: _check_table,
    Room: _check_room,
}
