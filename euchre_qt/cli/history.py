"""`euchre-qt history`: list the stored games, oldest first."""

import json
from argparse import ArgumentParser, Namespace

from engine.text import sanitize_text
from euchre_qt.storage.games import GameEntry, list_games


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the list as JSON")


def _to_json(game: GameEntry) -> dict[str, object]:
    return {
        "id": game.id,
        "score": game.score,
        "finished": game.finished,
        "started": game.started.isoformat(timespec="seconds"),
        "players": game.names,
        "seat": game.seat,
        "hands": game.hand_count,
        "hinted": game.hinted,
        "undone": game.undone,
    }


def _format_line(game: GameEntry) -> str:
    flags = {"unfinished": not game.finished, "hints": game.hinted, "undo": game.undone}
    flag_text = ", ".join(flag for flag in flags if flags[flag])
    score_text = sanitize_text(
        f"{game.format_team(0)} {game.score[0]}, {game.format_team(1)} {game.score[1]}"
    )
    line = f"{game.id:>5}  {game.started:%Y-%m-%d %H:%M}  {score_text}"
    return f"{line}  ({flag_text})" if flag_text else line


def run_command(args: Namespace) -> int:
    games = list_games(args.data_dir)[::-1]
    if args.json:
        print(json.dumps([_to_json(game) for game in games]))
    else:
        print("\n".join(map(_format_line, games)) or "No games are stored yet.")
    return 0
