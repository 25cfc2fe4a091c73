"""Rewrite the stock of puzzles from self-play: python -m tools.make_puzzles"""

import argparse
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from engine.actions import Pass
from engine.bots.filters import filter_actions
from engine.bots.hard.batch_evaluation import EvaluatedMove, evaluate_moves
from engine.bots.hard.position import opinions
from engine.coach.advice import compute_advice
from engine.game import create_shuffled_deck
from engine.practice.daily import DAILY_RULES, play_deal_with_bots
from engine.practice.puzzles import STOCK_BOT_LEVEL, STOCK_FILE, Puzzle, format_stock_line
from engine.practice.rating import Skill, classify_skill
from engine.record import Deal, Player, Record, iter_played_hands

MIN_MARGIN = 0.12  # points over the next best move, by the network and again by search
MAX_CALL_MARGIN = 0.6  # a call with a larger margin is trivial
MAX_PASS_MARGIN = 0.22
_PLAYERS = (Player("a"), Player("b"), Player("c"), Player("d"))
_HANDS_PER_BATCH = 100
_STOCK_PATH = Path(__file__).parent.parent / "resources" / STOCK_FILE


def _iter_candidates(seed: int) -> Iterator[tuple[Deal, EvaluatedMove]]:
    """Yield choices from Normal's self-play with a margin of at least MIN_MARGIN, rotated to seat 0."""
    for batch in count():
        rng = Random(f"puzzles/{seed}/{batch}")
        unplayed_deals = (
            Deal(rng.randrange(4), create_shuffled_deck(DAILY_RULES, rng)) for _ in range(_HANDS_PER_BATCH)
        )
        deals = tuple(play_deal_with_bots([STOCK_BOT_LEVEL] * 4, deal) for deal in unplayed_deals)
        for move in evaluate_moves(list(iter_played_hands(Record(DAILY_RULES, _PLAYERS, deals)))):
            deal = deals[move.hand_index]
            if move.margin >= MIN_MARGIN:
                yield Deal((deal.dealer - move.seat) % 4, deal.deck, deal.actions), move


def _is_pass_best(puzzle: Puzzle) -> bool:
    values = opinions(puzzle.view)
    return max(values, key=values.__getitem__) == Pass()


def _is_nontrivial(puzzle: Puzzle, margin: float, is_pass: bool) -> bool:
    """Return whether `puzzle` has a plausible wrong answer."""
    if puzzle.skill in (Skill.CALLING, Skill.GOING_ALONE):
        return margin < (MAX_PASS_MARGIN if is_pass else MAX_CALL_MARGIN)
    return len(filter_actions(puzzle.view)) > 1


def _is_confirmed_by_search(puzzle: Puzzle) -> bool:
    best, *other_moves = compute_advice(puzzle.view).options
    # Touching cards have equal outcomes, and count as one move.
    worse_moves = [move for move in other_moves if move.outcomes != best.outcomes]
    return bool(worse_moves) and all(move.loss >= MIN_MARGIN for move in worse_moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=100, dest="puzzle_count", help="puzzles per skill")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    lines: dict[Skill, list[str]] = {skill: [] for skill in Skill}
    used_decks = set()
    for deal, move in _iter_candidates(args.seed):
        puzzle = Puzzle(classify_skill(move), Record(DAILY_RULES, _PLAYERS, (deal,)), move.action_index)
        skill_lines = lines[puzzle.skill]
        if len(skill_lines) == args.puzzle_count or deal.deck in used_decks:
            continue
        # Most clear calling choices are passes, so alternate passes and calls.
        is_pass = puzzle.skill is Skill.CALLING and _is_pass_best(puzzle)
        matches_alternation = puzzle.skill is not Skill.CALLING or is_pass == (len(skill_lines) % 2 == 0)
        if (
            matches_alternation
            and _is_nontrivial(puzzle, move.margin, is_pass)
            and _is_confirmed_by_search(puzzle)
        ):
            used_decks.add(deal.deck)
            skill_lines.append(format_stock_line(puzzle.skill, deal, move.action_index))
        if all(len(group) == args.puzzle_count for group in lines.values()):
            break
    _STOCK_PATH.write_text("".join(f"{line}\n" for group in lines.values() for line in group), "utf-8")


if __name__ == "__main__":
    main()
