from collections import Counter
from dataclasses import replace
from datetime import date
from hashlib import sha256
from random import Random

import pytest

from engine.bots import Level
from engine.bots.hard.batch_evaluation import evaluate_moves
from engine.bots.hard.position import Position
from engine.bots.levels import choose_action
from engine.coach.advice import judge_action
from engine.coach.review import list_decisions
from engine.practice.daily import DAILY_RULES, compute_par_line, generate_daily_deals
from engine.practice.puzzles import create_puzzle, load_stock_lines, parse_stock_puzzle, permute_suits
from engine.practice.rating import Skill
from engine.record import Record, compute_final_board, iter_played_hands
from tests.engine.support import sample_rules
from tools.drivers.games import PLAYERS, play_game

STOCK = [parse_stock_puzzle(line, "abcd") for line in load_stock_lines()]


def test_daily_deals_match_snapshot():
    deals = generate_daily_deals(date(2027, 1, 2))
    assert (
        " ".join(deals[0].deck) == "Jh 9c Qh Qs Kc Kh Qc Ts Tc 9d Js Ac Ks Jd 9h Th Kd Qd Ad Jc 9s Td As Ah"
    )
    assert [deal.dealer for deal in deals] == [3, 0, 1, 2] * 2
    text = " ".join(card for deal in deals for card in deal.deck)
    assert sha256(text.encode()).hexdigest()[:16] == "b65e613c9430551a"
    assert not {deal.deck for deal in deals} & {deal.deck for deal in generate_daily_deals(date(2027, 1, 3))}


def test_par_line_matches_hard_at_any_score():
    line = compute_par_line(generate_daily_deals(date(2027, 1, 2))[0])
    for decision in list_decisions(Record(DAILY_RULES, PLAYERS, (line,))):
        view = replace(decision.view, score=(7, 3), hands_scored=5)
        assert choose_action(Level.STEADY if view.seat else Level.HARD, view) == decision.played_action


@pytest.mark.parametrize("seed", range(20))
def test_permute_suits_preserves_position(seed):
    rng = Random(seed)
    record = play_game(seed, sample_rules(rng), max_deals=3)[0]
    decision = rng.choice(list_decisions(record))
    puzzle = create_puzzle(record, *decision.record_index, Skill.CALLING)
    permuted = permute_suits(puzzle, rng)
    assert (puzzle.view.cards, puzzle.view.score) == (decision.view.cards, decision.view.score)
    assert Position(puzzle.view).payoffs == pytest.approx(Position(decision.view).payoffs)
    (before,) = puzzle.record.deals
    (after,) = permuted.record.deals
    assert all(old != new or old == "Bn" for old, new in zip(before.deck, after.deck, strict=True))
    assert len(permuted.view.legal_actions) == len(puzzle.view.legal_actions)
    assert compute_final_board(record.rules, after).result == compute_final_board(record.rules, before).result


def test_stock_has_100_clear_seat_0_puzzles_per_skill():
    assert Counter(puzzle.skill for puzzle in STOCK) == dict.fromkeys(Skill, 100)
    moves = evaluate_moves([hand for puzzle in STOCK for hand in iter_played_hands(puzzle.record)])
    puzzle_moves = [move for move in moves if move.action_index == STOCK[move.hand_index].action_index]
    assert len(puzzle_moves) == len(STOCK)
    assert all(move.seat == 0 and move.margin > 0.1 for move in puzzle_moves)


def test_stock_calling_puzzles_are_half_passes():
    puzzle_values = [
        Position(puzzle.view).network_values for puzzle in STOCK if puzzle.skill is Skill.CALLING
    ]
    assert sum(str(max(values, key=values.get)) == "pass" for values in puzzle_values) == 50


@pytest.mark.parametrize("number", range(0, 500, 100))
def test_judge_identifies_best_move_after_suit_permutation(number):
    view = permute_suits(STOCK[number], Random(number)).view
    values = Position(view).network_values
    best = max(values, key=values.get)
    next_best = max((move for move in values if values[move] < values[best]), key=values.get)
    assert judge_action(view, best, thorough=True).get_option(best).is_close
    assert not judge_action(view, next_best, thorough=True).get_option(next_best).is_close
