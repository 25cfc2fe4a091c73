"""Automatic requests: play this seat by bot, start when enough guests join, play again, take over."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from euchre_qt.session.bot_moves import compute_bot_move
from euchre_qt.session.config import DailyConfig, HostConfig, JoinConfig, PracticeConfig, SessionConfig
from euchre_qt.session.context import SessionContext
from euchre_qt.session.reports import ConnectionState, Report
from net.protocol.people import Presence
from net.protocol.replies import Update
from net.protocol.requests import Act, BackToLobby, InvitePhones, MemberRequest, Start
from net.protocol.room import Stage
from net.protocol.timing import SOLO_THINK_SECONDS, sum_animation_seconds

_BETWEEN_GAMES_SECONDS = 8.0
_DEFAULT_GUEST_COUNT = 3


class Autopilot:
    def __init__(self, context: SessionContext, config: SessionConfig) -> None:
        self._context = context
        self._setup = context.setup
        self._auto_start_count = (
            1 if isinstance(config, PracticeConfig | DailyConfig) else config.auto_start_count
        )
        self._should_take_over = isinstance(config, JoinConfig) and config.take_over
        self._should_invite_phones = isinstance(config, HostConfig | JoinConfig) and config.phones
        self._required_guest_count = None
        if isinstance(config, HostConfig):
            self._required_guest_count = (
                _DEFAULT_GUEST_COUNT if config.wait_for is None and self._setup.headless else config.wait_for
            )
        self._finished_game_ids: set[str] = set()
        self._handled_turn: int | None = None
        self._pending_task: asyncio.Task[None] | None = None

    def handle_report(self, report: Report) -> None:
        if self._should_invite_phones and isinstance(report, Update) and report.is_allowed(InvitePhones):
            self._should_invite_phones = False
            asyncio.get_running_loop().call_soon(self._context.send, InvitePhones(True))
        if report is ConnectionState.HOST_GONE and self._should_take_over:
            asyncio.get_running_loop().call_soon(self._context.take_over)
        elif isinstance(report, Update) and report.table.stage is Stage.PLAYING:
            self._handle_play_update(report)
        elif isinstance(report, Update):
            self._handle_idle_update(report)

    def _handle_play_update(self, update: Update) -> None:
        if not update.is_allowed(Act):
            self._handled_turn = None
            self._replace_pending_task(None)
        elif self._setup.autoplay and update.turn != self._handled_turn:
            self._handled_turn = update.turn
            self._replace_pending_task(self._play_move(update))

    def _handle_idle_update(self, update: Update) -> None:
        if update.table.stage is Stage.OVER:
            self._finished_game_ids.add(update.table.game_id)
        if update.is_host:
            request = self._choose_idle_request(update)
            delay_seconds = _BETWEEN_GAMES_SECONDS if update.table.stage is Stage.OVER else 0
            self._replace_pending_task(self._send_after_delay(request, delay_seconds) if request else None)

    def _choose_idle_request(self, update: Update) -> Start | BackToLobby | None:
        room = update.room
        required_count = self._required_guest_count
        guest_count = sum(
            member.wants_seat and member.is_connected and member.presence is Presence.HERE
            for member in room.members
            if member is not room.host
        )
        # A game started now would exclude a guest who is reconnecting.
        if any(occupant.presence is Presence.AWAY for occupant in update.seats):
            return None
        if update.table.stage is Stage.LOBBY:
            is_ready = required_count is not None and guest_count >= required_count
            return Start() if is_ready and (room.is_unattended or not self._finished_game_ids) else None
        if self._auto_start_count is not None and len(self._finished_game_ids) >= self._auto_start_count:
            return None
        needs_guests = required_count and (self._auto_start_count is None or not room.host.is_person)
        return BackToLobby() if needs_guests and not guest_count else Start()

    def _replace_pending_task(self, coroutine: Coroutine[Any, Any, None] | None) -> None:
        if self._pending_task:
            self._pending_task.cancel()
        self._pending_task = asyncio.create_task(coroutine) if coroutine else None

    async def _send_after_delay(self, request: MemberRequest, delay_seconds: float) -> None:
        await asyncio.sleep(delay_seconds * self._setup.pace.scale)
        self._context.send(request)

    async def _play_move(self, update: Update) -> None:
        assert self._setup.autoplay and update.own_view
        delay_seconds = (sum_animation_seconds(update.events) + SOLO_THINK_SECONDS) * self._setup.pace.scale
        action, _ = await asyncio.gather(
            compute_bot_move(self._setup.autoplay, update.own_view), asyncio.sleep(delay_seconds)
        )
        self._context.send(Act(update.turn, action))
