"""`euchre-qt rating`: the player's mean loss in points per hand, from the game history."""

import json
from argparse import ArgumentParser, Namespace

from tqdm import tqdm

from engine.practice.grades import get_grade
from engine.practice.rating import Rating
from euchre_qt.presenter.practice.ratings import describe_weakest_skill, format_rating
from euchre_qt.presenter.text.formatting import format_count
from euchre_qt.storage.ratings import (
    RECENT_GAME_COUNT,
    RatingHistory,
    count_unrated_games,
    load_rating_history,
    rate_next_batch,
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="also count moves that a bot made for you")
    parser.add_argument("--json", action="store_true", help="print the rating as JSON")


def _to_json(rating: Rating) -> dict[str, object]:
    if not rating.hands:
        return {"hands": 0, **dict.fromkeys(("given_away", "error", "grade", "skills", "weakest"))}
    return {
        "hands": rating.rounded_hand_count,
        "given_away": round(rating.loss_per_hand, 4),
        "error": round(rating.standard_error, 4),
        "grade": get_grade(rating.loss_per_hand).name,
        "skills": {skill: round(loss, 4) for skill, loss in rating.loss_by_skill.items()},
        "weakest": rating.weakest_skill,
    }


def _format_lines(history: RatingHistory) -> list[str]:
    overall = history.overall
    if not history.game_count:
        return ["No choices of yours are stored yet. Play a game, without hints."]
    grade = get_grade(overall.loss_per_hand)
    lines = [
        f"You give away {format_rating(overall)} points a hand, "
        f"over {format_count(overall.rounded_hand_count, 'hand')}.",
        f"{grade.name}. {grade.bot_comparison}",
        *(f"  {skill.label:<12} {loss:.3f}" for skill, loss in overall.loss_by_skill.items()),
        describe_weakest_skill(overall),
    ]
    if history.game_count > RECENT_GAME_COUNT:
        lines.append(f"In your last {RECENT_GAME_COUNT} games: {format_rating(history.recent)}.")
    return lines


def run_command(args: Namespace) -> int:
    with tqdm(
        total=count_unrated_games(args.data_dir), unit="game", leave=False, disable=None, delay=1
    ) as progress_bar:
        while rated_count := rate_next_batch(args.data_dir):
            progress_bar.update(rated_count)
    history = load_rating_history(args.data_dir, with_bots=args.all)
    if args.json:
        print(json.dumps(_to_json(history.overall) | {"recent": _to_json(history.recent)}))
    else:
        print("\n".join(_format_lines(history)))
    return 0
