"""`euchre-qt review`: the coach's verdicts on a game in Euchre Game Notation."""

from argparse import ArgumentParser, Namespace

from engine.coach.review import review_game
from engine.record import Record
from euchre_qt.cli.replay import add_file_arguments, print_json, show_in_window


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser, "print a verdict on every decision, with no window")


def _to_json(record: Record) -> dict[str, object]:
    verdicts = [
        {
            "hand": verdict.decision.deal_index + 1,
            "seat": verdict.decision.view.seat,
            "played": str(verdict.decision.played_action),
            "best": str(verdict.advice.best_action),
            "loss": round(verdict.loss, 4),
            "reason": verdict.advice.explanation,
            "idea": verdict.advice.reason.idea,
        }
        for verdict in review_game(record)
    ]
    return {"decisions": verdicts}


def run_command(args: Namespace) -> int:
    return print_json(args.file, _to_json) if args.json else show_in_window(args, open_replay=False)
