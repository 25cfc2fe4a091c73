"""A match distributed across processes. Each pair has its own seed, so the job count changes no result."""

import atexit
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cache, partial
from multiprocessing import get_context
from statistics import fmean, stdev

from engine.bots import Level, levels
from engine.bots.levels import Bot
from engine.errors import EuchreError
from engine.rules import STANDARD, Rules, format_rules
from euchre_qt.arena.duplicate import MatchMode, play_pair
from euchre_qt.arena.external_bot import ExternalBot

HAND_PAIRS_PER_TASK = 10


def start_bot(side: Level | str, timeout: int, stack: ExitStack) -> Bot:
    """Return the bot for a level, or start the command `side`, which runs until `stack` closes."""
    if isinstance(side, Level):
        return partial(levels.choose_action, side)
    return stack.enter_context(closing(ExternalBot(side, timeout)))


@dataclass(frozen=True)
class DuplicateMatch:
    side_a: Level | str  # a level, or a command
    side_b: Level | str
    mode: MatchMode
    rules: Rules
    seed: int
    timeout: int

    def __post_init__(self) -> None:
        unsupported_rules = format_rules(replace(self.rules, target=self.rules.target and STANDARD.target))
        for side in (self.side_a, self.side_b):
            if unsupported_rules and not isinstance(side, Level):
                raise EuchreError(
                    f'The bot protocol has only the standard rules, so "{side}" cannot play '
                    f"{', '.join(unsupported_rules)}. House rules are for: {', '.join(Level)}."
                )

    def start_bots(self, stack: ExitStack) -> list[Bot]:
        return [start_bot(side, self.timeout, stack) for side in (self.side_a, self.side_b)]

    def play_pair(self, bots: list[Bot], pair_index: int) -> float:
        return play_pair(self.mode, self.rules, bots[0], bots[1], f"{self.seed}/{pair_index}")


def iter_results(match: DuplicateMatch, pair_count: int, job_count: int) -> Iterator[float]:
    """Yield side A's result for each pair, in order."""
    if job_count == 1:
        with ExitStack() as stack:
            yield from map(partial(match.play_pair, match.start_bots(stack)), range(pair_count))
        return
    # Workers ignore SIGINT; this process handles it and shuts the pool down.
    pool = ProcessPoolExecutor(
        job_count, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        chunk_size = 1 if match.mode is MatchMode.GAMES else HAND_PAIRS_PER_TASK
        yield from pool.map(partial(_play_in_worker, match), range(pair_count), chunksize=chunk_size)
    finally:
        pool.shutdown(cancel_futures=True)


def compute_mean_and_error(pair_results: Sequence[float]) -> tuple[float, float]:
    return fmean(pair_results), stdev(pair_results) / len(pair_results) ** 0.5


@cache
def _get_worker_bots(match: DuplicateMatch) -> list[Bot]:
    stack = ExitStack()
    atexit.register(stack.close)
    return match.start_bots(stack)


def _play_in_worker(match: DuplicateMatch, pair_index: int) -> float:
    return match.play_pair(_get_worker_bots(match), pair_index)
