"""Computes bot moves without blocking the event loop."""

from engine.actions import Action
from engine.bots import Level
from engine.bots.levels import choose_action
from engine.view import View
from euchre_qt.tasks.runner import Task, run_task


async def compute_bot_move(level: Level, view: View) -> Action:
    if level not in (Level.STEADY, Level.HARD):
        return choose_action(level, view)
    # Steady is fast, but its first move loads the weights.
    action = await run_task(Task(choose_action, (level, view), use_thread=level is Level.STEADY))
    return await compute_bot_move(Level.STEADY, view) if action is None else action
