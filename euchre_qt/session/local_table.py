"""An in-process table that the local player reaches over the in-memory connection. Used for solo play."""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.attribution import assign_scored_hands
from engine.record import Record, replay_record
from euchre_qt.session.bot_moves import compute_bot_move
from euchre_qt.session.config import PracticeConfig, SoloConfig
from euchre_qt.session.context import SessionContext
from euchre_qt.storage.games import find_solo_row_ids, load_game
from euchre_qt.storage.profiles import PlayerProfile, ensure_profile
from euchre_qt.storage.tables import get_row_id, list_saved_row_ids, load_table
from net.protocol.errors import NetError
from net.protocol.names import to_name_key
from net.protocol.notifications import NotificationKind
from net.protocol.options import Levels, TableOptions
from net.protocol.people import Member, Presence
from net.protocol.replies import Cause, create_ending
from net.protocol.room import Stage
from net.server.peers import LOCAL
from net.server.room_server import RoomServer
from net.server.state import RoomState, create_room_state, generate_hex
from net.server.table.table import DealScript
from net.transport.table_runner import TableRunner

UNSAVED_PERSON_ID = "0" * 64  # of the player at a table whose game is not stored


def create_local_member(context: SessionContext, person_id: str) -> Member:
    return Member(person_id, context.setup.sanitized_name, autoplay=context.setup.autoplay)


def acquire_saved_table(context: SessionContext, row_ids: list[str], solo: bool) -> RoomState:
    """Lock and load the first of `row_ids` that no other process holds. Raise NetError if there is none."""
    acquired_row_id = next(filter(context.lock.try_acquire, row_ids), None)
    if acquired_row_id is None:
        kind = NotificationKind.NO_SOLO_GAME_SAVED if solo else NotificationKind.NO_HOSTED_GAME_SAVED
        raise NetError(create_ending(Cause.NOTHING_TO_RESUME, kind))
    state = load_table(context.setup.data_dir, acquired_row_id)
    state.set_member(replace(state.room.host, autoplay=context.setup.autoplay, presence=Presence.HERE))
    for table in state.room.tables:
        state.set_paused_by(table.id, None)
    return state


async def play_solo(context: SessionContext, config: SoloConfig) -> None:
    with context.create_storage_handler() as storage_handler:
        if config.game_number is not None:
            state = _resume_from_history(context, config.game_number, config.levels)
        elif config.resume:
            row_ids = list_saved_row_ids(context.setup.data_dir, solo=True)
            state = acquire_saved_table(context, row_ids, solo=True)
        else:
            state = create_solo_state(
                context, "Solo", _load_person_id(context), config.options, config.levels
            )
        context.lock.try_acquire(get_row_id(state))
        await run_table(context, state, storage_handler.handle_effect)


async def play_practice(context: SessionContext, config: PracticeConfig) -> None:
    options = TableOptions(config.record.rules, shortcuts=config.shortcuts)
    state = create_solo_state(context, "Practice", UNSAVED_PERSON_ID, options, config.levels, config.seat)
    load_own_game(state, config.record, config.seat)
    await run_table(context, state, lambda _: None, DealScript(config.lessons, config.max_deals))


def _load_person_id(context: SessionContext) -> str:
    setup = context.setup
    # Not from `context.rng`, so that creating a profile does not change a seeded game's deals.
    return ensure_profile(
        setup.data_dir, PlayerProfile(setup.sanitized_name, secrets.token_hex(32))
    ).person_id


def _resume_from_history(context: SessionContext, game_number: int, levels: Levels) -> RoomState:
    """Resume a solo game at its last card, or any other game from its score with bots in the other seats."""
    game = load_game(context.setup.data_dir, game_number)
    if row_ids := find_solo_row_ids(context.setup.data_dir, game_number):
        return acquire_saved_table(context, row_ids, solo=True)
    entry = game.entry
    seat = entry.seat or 0
    # The profile's id may have changed since this player began the game.
    is_same_name = to_name_key(entry.names[seat]) == to_name_key(context.setup.sanitized_name)
    person_id = (is_same_name and entry.seat is not None and entry.person_id) or _load_person_id(context)
    state = create_solo_state(context, "Solo", person_id, TableOptions(game.record.rules), levels, seat)
    if game.record.participations:
        _load_game(state, game.record)
    else:
        load_own_game(state, game.record, seat)
    # Each bot takes the name of the player that it replaces, so the history keeps the original names.
    table = state.room.tables[0]
    seat_players = zip(table.seating, game.record.players, strict=True)
    seating = tuple(replace(old_seat, bot_name=player.name) for old_seat, player in seat_players)
    state.set_table_info(
        replace(table, game_id=entry.game_id, seating=seating, next_seating=seating, planned_seating=seating)
    )
    return state


def create_solo_state(
    context: SessionContext, name: str, person_id: str, options: TableOptions, levels: Levels, seat: int = 0
) -> RoomState:
    member = create_local_member(context, person_id)
    return create_room_state(generate_hex(context.rng, 8), name, member, options, levels, seat, is_solo=True)


def load_own_game(state: RoomState, record: Record, seat: int) -> None:
    """Put `record` on a solo table, and count its scored hands in `seat` as the player's."""
    player = state.room.host
    _load_game(state, assign_scored_hands(record, player.id, player.name, seat))


def _load_game(state: RoomState, record: Record) -> None:
    state.load_game(0, record, Stage.PLAYING if replay_record(record).winner is None else Stage.OVER)


async def run_table(
    context: SessionContext,
    state: RoomState,
    handle_storage_effect: Callable[[object], None],
    script: DealScript | None = None,
) -> None:
    now = asyncio.get_running_loop().time()
    server = RoomServer(state, context.rng, now, script=script, get_wall_time=time.time)
    runner = TableRunner(server, handle_storage_effect, compute_bot_move, context.report)
    context.send = lambda request: runner.run_step(partial(server.receive_request, LOCAL, request))
    try:
        runner.run_step(partial(server.open_room, context.setup.pace))
        await runner.wait_for_failure()
    finally:
        runner.stop()
