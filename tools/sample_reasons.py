"""Print the coach's reasons for fresh decisions, to be read and labelled: python -m tools.sample_reasons

They are spread evenly over calling, discarding, leading and following, from games among Normal and Steady.
Label each as sound, hollow (true, but no help in choosing) or misleading (false, or for another move).
"""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from engine.actions import Action
from engine.board import Phase, get_side
from engine.bots import Level
from engine.bots.levels import choose_action
from engine.cards import sort_for_display
from engine.coach.advice import compute_advice
from engine.coach.review import Decision, list_decisions
from engine.endings import is_settled
from engine.view import View
from tools.drivers.games import play_game

KINDS = ("calling", "discarding", "leading", "following")
# Low rates spread the samples over many hands.
SAMPLING_RATES = {"calling": 0.2, "discarding": 1, "leading": 0.25, "following": 0.15}


def classify_decision(view: View) -> str:
    board = view.board
    if board.phase is Phase.PLAY:
        return "following" if board.trick else "leading"
    return "discarding" if board.phase is Phase.DEALER_DISCARD else "calling"


def _choose_bot_action(view: View) -> Action:
    return choose_action(Level.NORMAL if view.seat % 2 else Level.STEADY, view)


def iter_sampled_decisions(kind: str, seed: int) -> Iterator[Decision]:
    """Yield decisions of `kind`, excluding settled hands, whose reason is constant."""
    rng = Random(f"{seed} {kind}")
    for game_index in count():
        for decision in list_decisions(play_game(f"{seed} {game_index}", bot=_choose_bot_action)[0]):
            view = decision.view
            if (
                classify_decision(view) == kind
                and not is_settled(view.board)
                and rng.random() < SAMPLING_RATES[kind]
            ):
                yield decision


def describe_view(view: View) -> str:
    """Format `view` on one line, with seats relative to the viewer: Me, Left, Partner and Right."""
    board = view.board
    side = get_side(view.seat)

    def format_seat(seat: int) -> str:
        return "MLPR"[(seat - view.seat) % 4]

    parts = [
        f"{view.score[side]}-{view.score[1 - side]}",
        f"dealer {format_seat(board.dealer)} up {board.upcard}",
    ]
    if board.maker is None:
        parts.append(f"{board.passes} passes")
    else:
        parts.append(f"{format_seat(board.maker)} called {board.trump}{' alone' if board.alone else ''}")
    tricks = [
        " ".join(format_seat(seat) + card for seat, card in trick) for trick in (*board.tricks, board.trick)
    ]
    cards_text = " ".join(sort_for_display(view.cards, board.trump))
    return f"{', '.join(parts)} [{cards_text}] {' / '.join(tricks)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=75, dest="decision_count", help="decisions of each kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for kind in KINDS:
        for number, decision in enumerate(
            islice(iter_sampled_decisions(kind, options.seed), options.decision_count), start=1
        ):
            advice = compute_advice(decision.view)
            gaps = " ".join(
                f"{move.action}:{100 * (move.value - advice.value):.1f}" for move in advice.options
            )
            print(
                f"{kind} {number}: {describe_view(decision.view)} | {gaps}\n  {advice.explanation}",
                flush=True,
            )


if __name__ == "__main__":
    main()
