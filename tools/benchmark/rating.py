"""The rating of each bot level, in one seat among three Normals, against the arena's seat matches."""

import os
from functools import partial
from random import Random
from statistics import fmean

from engine.actions import Action
from engine.bots import Level
from engine.bots.levels import choose_action
from engine.practice.rating import GameRating, Rating, combine_ratings, rate_game
from engine.rules import STANDARD
from engine.view import View
from euchre_qt.arena.duplicate import MatchMode
from euchre_qt.arena.match import DuplicateMatch, compute_mean_and_error, iter_results
from tools.benchmark.metric import Metric
from tools.drivers.games import play_game

SAMPLE_FRACTION = float(os.environ.get("EUCHRE_QT_SHARE", "1"))
GAME_COUNTS = {Level.EASY: 500, Level.NORMAL: 500, Level.STEADY: 500, Level.HARD: 100}
SEAT_MATCH_SEEDS = {Level.EASY: 1703, Level.STEADY: 1704}  # the scale was fitted on other deals
PAIR_COUNT = 20_000
GAMES_PER_TRIAL = 5
TRIAL_COUNT = 20_000


def _choose_among_normals(level: Level, view: View) -> Action:
    return choose_action(Level.NORMAL if view.seat else level, view)


def play_rated_games(level: Level) -> list[GameRating]:
    """Return the ratings of games played by `level`. Each level has its own deals, as people would."""
    seeds = (
        f"check/{level}/{index}"
        for index in range(max(round(GAME_COUNTS[level] * SAMPLE_FRACTION), GAMES_PER_TRIAL))
    )
    return [rate_game(play_game(seed, bot=partial(_choose_among_normals, level))[0], 0) for seed in seeds]


def _estimate_ordering_rate(games: dict[Level, list[GameRating]], game_count: int) -> float:
    rng = Random(1)

    def sample_loss(level: Level) -> float:
        return combine_ratings(game.own for game in rng.sample(games[level], game_count)).loss_per_hand

    return fmean(
        sample_loss(Level.EASY) > sample_loss(Level.NORMAL) > sample_loss(Level.STEADY)
        for _ in range(TRIAL_COUNT)
    )


def _estimate_coverage(games: list[GameRating], true_loss: float) -> float:
    ratings = [
        combine_ratings(game.own for game in games[start : start + GAMES_PER_TRIAL])
        for start in range(0, len(games), GAMES_PER_TRIAL)
    ]
    return fmean(abs(rating.loss_per_hand - true_loss) <= 2 * rating.standard_error for rating in ratings)


def _format_rating(rating: Rating) -> str:
    skills = ", ".join(f"{skill.label} {loss:.3f}" for skill, loss in rating.loss_by_skill.items())
    return f"± {rating.standard_error:.4f} over {rating.hands:,.0f} hands: {skills}"


def build_rating_metrics(games: dict[Level, list[GameRating]]) -> list[Metric]:
    totals = {
        level: combine_ratings(game.own for game in level_games) for level, level_games in games.items()
    }
    metrics = [
        Metric(f"{level} gives away", total.loss_per_hand, "a hand", baseline=_format_rating(total))
        for level, total in totals.items()
    ]
    metrics.append(
        Metric(
            "five games put Easy, Normal and Steady in order",
            100 * _estimate_ordering_rate(games, GAMES_PER_TRIAL),
            "%",
            minimum=95,
            baseline=f"one game: {_estimate_ordering_rate(games, 1):.1%}",
        )
    )
    metrics += [
        Metric(
            f"five games of {level} are within two errors of its rating",
            100 * _estimate_coverage(games[level], totals[level].loss_per_hand),
            "%",
        )
        for level in (Level.EASY, Level.NORMAL)
    ]
    return metrics


def _measure_gap_to_normal(level: Level, games: dict[Level, list[GameRating]]) -> Metric:
    level_rating, normal_rating = (
        combine_ratings(game.own for game in games[rated_level]) for rated_level in (level, Level.NORMAL)
    )
    match = DuplicateMatch(level, Level.NORMAL, MatchMode.SEAT, STANDARD, SEAT_MATCH_SEEDS[level], timeout=10)
    outcomes = list(iter_results(match, max(round(PAIR_COUNT * SAMPLE_FRACTION), 2), job_count=1))
    baseline = "seat match: {:+.3f} ± {:.3f}".format(*compute_mean_and_error(outcomes))
    return Metric(
        f"{level} over Normal, by rating",
        normal_rating.loss_per_hand - level_rating.loss_per_hand,
        "a hand",
        baseline=baseline,
    )


def measure_metrics() -> list[Metric]:
    games = {level: play_rated_games(level) for level in Level}
    return [
        *build_rating_metrics(games),
        *(_measure_gap_to_normal(level, games) for level in SEAT_MATCH_SEEDS),
    ]
