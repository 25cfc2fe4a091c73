"""Dispatch to the bot for each level."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.actions import Action
from engine.bots import Level, easy, lazy, normal
from engine.view import View

Bot = Callable[[View], Action]


def choose_action(level: Level, view: View, candidates: Sequence[Action] | None = None) -> Action:
    """Return one of `candidates`, which defaults to the legal actions. The result is deterministic."""
    if view.board.rules.is_open_ended:  # the score is irrelevant, so it must not affect the search's seed
        view = replace(view, score=(0, 0), hands_scored=0)
    if level is Level.EASY:
        return easy.choose_action(view, candidates)
    if level is Level.NORMAL:
        return normal.choose_action(view, candidates)
    if level is Level.STEADY:
        return lazy.steady.choose_action(view, candidates)
    return lazy.search.choose(view, candidates=candidates)
