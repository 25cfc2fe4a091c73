"""`euchre-qt advise`: answer each bot-protocol request on standard input with the coach's advice."""

import json
from argparse import ArgumentParser, Namespace

from engine.bots.protocol import BotRequest
from engine.coach.advice import compute_advice
from euchre_qt.cli.bot import read_requests


def add_arguments(parser: ArgumentParser) -> None:
    """Add nothing: the command has no options."""


def _to_json(request: BotRequest) -> dict[str, object]:
    advice = compute_advice(request.view, candidates=list(request.offered_actions))
    action_words = request.offered_actions
    options = [
        {
            "action": action_words[option.action],
            "value": round(option.value, 4),
            "points": {
                str(net_points): round(probability, 4)
                for net_points, probability in option.points_distribution.items()
            },
        }
        for option in advice.options
    ]
    return {
        "best": action_words[advice.best_action],
        "reason": advice.explanation,
        "idea": advice.reason.idea,
        "options": options,
    }


def run_command(args: Namespace) -> int:
    for request in read_requests():
        print(json.dumps(_to_json(request)), flush=True)
    return 0
