from dataclasses import replace
from random import Random

import pytest

from engine.actions import Pass, Play, parse_action
from engine.board import Phase
from engine.bots import normal
from engine.bots.estimate import Analysis, Estimate, HandOutcome
from engine.bots.hard import search
from engine.coach.advice import compute_advice, judge_action
from engine.coach.comments import AnnotationMark, build_annotations, split_mark
from engine.coach.formatting import format_move
from engine.coach.review import compute_standings, list_decisions, review_game
from engine.record import Deal, Record
from engine.rules import STANDARD, Rules
from tests.engine.egn.files import build_deal, build_document, create_partial_import, import_document
from tests.engine.support import apply_moves, deal_game, get_turn_view, sample_rules, stack_partial_deck
from tools.drivers.games import PLAYERS, play_game

UNBEATABLE_HANDS = {0: "Jh Jd Ah Kh Qh"}


def create_blunder_record(rules=STANDARD, other_hands=()):
    """Return a record in which South passes with the five best trumps."""
    return Record(
        rules, PLAYERS, (Deal(3, stack_partial_deck(UNBEATABLE_HANDS | dict(other_hands), "9h"), (Pass(),)),)
    )


def test_advice_covers_every_phase_under_random_rules():
    views = {}
    for seed in range(40):
        for decision in list_decisions(play_game(seed, sample_rules(Random(seed)), max_deals=3)[0]):
            views[decision.view.board.phase, seed % 2] = decision.view
    assert {phase for phase, _ in views} == set(Phase) - {Phase.SCORED, Phase.THROWN_IN}
    for view in views.values():
        advice = compute_advice(view)
        actions, losses = zip(*((option.action, option.loss) for option in advice.options), strict=True)
        assert sorted(map(str, actions)) == sorted(map(str, view.legal_actions))
        assert min(losses) == losses[0] == 0
        assert advice.in_points or 0 <= advice.value <= 1
        assert format_move(advice.best_action, view.board)
        assert view.board.phase is not Phase.NAME_BLIND or not any(losses)


def test_review_detects_and_annotates_blunder():
    (verdict,) = review_game(create_blunder_record())
    assert str(verdict.advice.best_action) == "h alone"
    assert 0.06 < verdict.loss < 0.45
    (comment,) = build_annotations([verdict])[0, 0]
    assert comment.startswith(f"[??] Costs {verdict.loss:.1%} of winning chance. Better: order it up alone.")


def test_review_is_independent_of_hidden_cards():
    assert review_game(create_blunder_record()) == review_game(
        create_blunder_record(other_hands={1: "As Ks Qs Js Th"})
    )


def test_review_measures_open_ended_loss_in_points():
    (verdict,) = review_game(create_blunder_record(Rules(target=None)))
    assert verdict.advice.in_points and verdict.loss > 1


@pytest.mark.parametrize("starting_score", [(-999, 0), (15, 15)])
def test_review_measures_unreachable_score_in_points(starting_score):
    record = replace(create_blunder_record(), starting_score=starting_score)
    assert review_game(record)[0].advice.in_points
    assert compute_standings(record) == [(starting_score, None)] * 2


def test_judge_gives_touching_cards_equal_loss():
    view = get_turn_view(apply_moves(deal_game({0: "Jh Jd 9s Ts 9c"}, "9h"), "h, discard 9h"))
    left_bower_loss, right_bower_loss = (
        judge_action(view, bower).get_loss(bower) for bower in map(parse_action, ("Jd", "Jh"))
    )
    assert left_bower_loss == right_bower_loss


@pytest.mark.parametrize(("second_gap", "error", "loss"), [(0.0, 0, 0), (0.05, 0.02, 0), (0.03, 0.001, 0.03)])
def test_review_loss_comes_from_confirmation_search(monkeypatch, second_gap, error, loss):
    def analyse_stub(position, effort, candidates):
        pass_estimate = Estimate(
            0.5 - second_gap, error, {HandOutcome(-1, False): 0.6, HandOutcome(2, False): 0.4}
        )
        call_estimate = Estimate(0.5, 0, {HandOutcome(-2, True): 0.3, HandOutcome(1, True): 0.7})
        payoffs = {net_points: 0.5 + net_points / 10 for net_points in range(-4, 5)}
        return Analysis(
            {action: pass_estimate if action == Pass() else call_estimate for action in candidates},
            {},
            payoffs,
            0.1,
        )

    monkeypatch.setattr(search, "analyse_position", analyse_stub)
    assert review_game(create_blunder_record())[0].loss == pytest.approx(loss)


def test_review_faults_random_play_but_rarely_hard():
    hard_verdicts = review_game(play_game(1, bot=search.choose, max_deals=2)[0])
    random_verdicts = review_game(play_game(1, max_deals=2)[0])
    assert sum(verdict.loss > 0 for verdict in hard_verdicts) <= len(hard_verdicts) / 10
    assert sum(verdict.loss for verdict in random_verdicts) > 0.1


def test_standings_run_from_even_to_result():
    record, game = play_game(2, bot=normal.choose_action)
    first, *between, last = compute_standings(record)
    assert len(between) == len(record.deals) - 1
    assert first.win_probability == pytest.approx(0.5, abs=0.08)
    assert last == (game.score, 1 - game.winner)


def test_decisions_exclude_dealer_with_unknown_discard():
    decisions = list_decisions(import_document(build_document(build_deal())).record)
    assert {(decision.view.seat, decision.is_known) for decision in decisions} == {
        (0, True),
        (1, True),
        (2, True),
        (3, False),
    }


def test_decisions_are_unknown_after_unknown_play():
    decisions = list_decisions(
        import_document(
            build_document(
                build_deal(tricks="Jh Xx Qh 9h, Jd 9c Kh Td, Ah Tc 9s Qd, As Ts Js Qs, 9d Ad Jc Kd")
            )
        ).record
    )
    assert decisions[0].is_known
    assert not any(
        decision.is_known
        for decision in decisions
        if isinstance(decision.played_action, Play) and decision.view.board.tricks
    )


@pytest.mark.parametrize("seed", range(25))
def test_known_decisions_match_original_record(seed):
    record, imported = create_partial_import(seed)
    original_decisions = {decision.record_index: decision for decision in list_decisions(record)}
    for decision in list_decisions(imported):
        assert not decision.is_known or decision == original_decisions[decision.record_index]


@pytest.mark.parametrize(
    ("comment", "mark", "rest"),
    [
        ("[?] Too thin.", AnnotationMark.MISTAKE, "Too thin."),
        (" [!!]", AnnotationMark.BRILLIANT, ""),
        ("[?!]Hm", AnnotationMark.DOUBTFUL, "Hm"),
        ("Why [?]", None, "Why [?]"),
    ],
)
def test_split_mark_parses_only_prefix(comment, mark, rest):
    assert split_mark(comment) == (mark, rest)
