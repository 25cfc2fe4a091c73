"""The daily deals: a local table with fixed deals, and background computation of Hard's par lines."""

import asyncio
from dataclasses import replace

from engine.practice.daily import (
    DAILY_BOT_LEVEL,
    DAILY_RULES,
    DAILY_SEAT,
    DEALS_PER_DAY,
    DailyAttempt,
    compute_par_line,
    generate_daily_deals,
)
from engine.record import Record
from euchre_qt.session.background import run_in_background
from euchre_qt.session.config import DailyConfig
from euchre_qt.session.context import SessionContext
from euchre_qt.session.local_table import (
    UNSAVED_PERSON_ID,
    create_solo_state,
    load_own_game,
    run_table,
)
from euchre_qt.session.reports import DailyStatus
from euchre_qt.storage.daily import load_attempt, save_attempt
from euchre_qt.tasks.runner import Task, run_task
from net.protocol.errors import NetError
from net.protocol.notifications import NotificationKind
from net.protocol.options import TableOptions
from net.protocol.replies import Cause, create_ending
from net.server.effects import Save
from net.server.table.table import DealScript


class _DailyAttemptTracker:
    """Tracks the current attempt. Attempts after the first complete one are reported but not saved."""

    def __init__(self, context: SessionContext, stored_attempt: DailyAttempt) -> None:
        self._context = context
        self._first_attempt = stored_attempt if stored_attempt.is_complete else None
        self.attempt = replace(stored_attempt, deals=()) if stored_attempt.is_complete else stored_attempt

    def handle_effect(self, effect: object) -> None:
        if isinstance(effect, Save) and (record := effect.state.tables[0].record):
            self._update_attempt(replace(self.attempt, deals=record.deals))

    async def compute_par(self) -> None:
        self._report_status()
        for deal in generate_daily_deals(self.attempt.day)[len(self.attempt.par_lines) :]:
            line = await run_task(Task(compute_par_line, (deal,)))
            if line is None:
                line = await asyncio.to_thread(compute_par_line, deal)
            self._update_attempt(replace(self.attempt, par_lines=(*self.attempt.par_lines, line)))

    def _update_attempt(self, attempt: DailyAttempt) -> None:
        previous = self.attempt
        self.attempt = attempt
        if self._first_attempt is None and attempt != previous:
            setup = self._context.setup
            save_attempt(setup.data_dir, attempt, setup.environment.get_today())
        if (attempt.points, attempt.par_lines) != (previous.points, previous.par_lines):
            self._report_status()

    def _report_status(self) -> None:
        self._context.report(DailyStatus(self.attempt, self._first_attempt))


async def play_daily(context: SessionContext, config: DailyConfig) -> None:
    if not context.lock.try_acquire(f"daily-{config.day}"):
        raise NetError(create_ending(Cause.CANNOT_HOST, NotificationKind.DAILY_DEALS_LOCKED))
    tracker = _DailyAttemptTracker(context, load_attempt(context.setup.data_dir, config.day))
    options = TableOptions(DAILY_RULES, config.clock, shortcuts=config.shortcuts)
    levels = (DAILY_BOT_LEVEL, DAILY_BOT_LEVEL, DAILY_BOT_LEVEL)
    state = create_solo_state(context, "Daily deals", UNSAVED_PERSON_ID, options, levels, DAILY_SEAT)
    if tracker.attempt.deals:
        occupants = state.room.get_occupants(state.room.tables[0].seating)
        first, second, third, fourth = (occupant.player for occupant in occupants)
        record = Record(DAILY_RULES, (first, second, third, fourth), tracker.attempt.deals)
        load_own_game(state, record, DAILY_SEAT)
    script = DealScript(generate_daily_deals(config.day), DEALS_PER_DAY)
    table_coroutine = run_table(context, state, tracker.handle_effect, script)
    async with (
        run_in_background(tracker.compute_par()) as par_task,
        run_in_background(table_coroutine) as table_task,
    ):
        await asyncio.gather(par_task, table_task)
