from random import Random

import pytest

from engine.bots import easy, normal
from engine.card_tracker import CardTracker
from engine.endings import is_settled
from engine.rules import Rules
from tests.engine.support import apply_moves, deal_game, get_turn_view, sample_rules
from tools.drivers.games import play_game, sample_action


@pytest.mark.parametrize("bot", [easy, normal])
def test_bot_actions_are_legal_and_deterministic(bot):
    rng = Random(1)

    def check_and_choose(view):
        action = bot.choose_action(view)
        assert action in view.legal_actions
        assert action == bot.choose_action(view)
        candidates = rng.sample(view.legal_actions, rng.randint(1, len(view.legal_actions)))
        assert bot.choose_action(view, candidates) in candidates
        return action if rng.random() < 0.5 else sample_action(view, rng)

    for seed in range(60):
        play_game(seed, sample_rules(rng), check_and_choose, max_deals=4)


def choose_normal_move(hands, kitty, moves="", **rules):
    """Return Normal's move as text. Seat 3 deals, so seat 0 calls and leads first."""
    return str(
        normal.choose_action(get_turn_view(apply_moves(deal_game(hands, kitty, rules=Rules(**rules)), moves)))
    )


ALL_PASS = "pass,pass,pass,pass"
DEALER_CALLS = "pass,pass,pass,h,discard 9s"
DEALERS_HAND = {3: "Jh Ah Kh 9s Ts"}


@pytest.mark.parametrize(
    ("hand", "call"), [("9c Tc 9d Qs Ks", "pass"), ("Kh Qh Th Kc 9s", "h"), ("Jh Jd Ah Kh As", "h alone")]
)
def test_normal_passes_calls_or_goes_alone_by_strength(hand, call):
    assert choose_normal_move({1: hand}, "9h", "pass") == call


@pytest.mark.parametrize("hand", ["Jh Jd Th 9c 9s", "Jh Jd Ah Ad Kd", "Ah Kh Qh Th Js", "Jd Kh Th Ac As"])
@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("score", [(0, 0), (8, 8)])
def test_normal_never_passes_strong_hand(hand, seat, score):
    view = get_turn_view(apply_moves(deal_game({seat: hand}, "9h", score=score), "pass," * seat))
    assert str(normal.choose_action(view)) in ("h", "h alone")


def test_normal_call_depends_on_upcard_recipient():
    hand = "Kh Qh 9h Tc 9s"
    assert choose_normal_move({1: hand}, "Jh", "pass") == "h"
    assert choose_normal_move({0: hand}, "Jh") == "pass"


def test_normal_prefers_turned_down_colour():
    hand = "Ad Kd Ac Kc 9s"
    assert choose_normal_move({0: hand}, "9h", ALL_PASS) == "d"
    assert choose_normal_move({0: hand}, "Ts", ALL_PASS) == "c"


def test_normal_draws_trump_when_its_side_called():
    assert choose_normal_move({0: "Jh Qh Th Ac 9d", 3: "9s"}, "9h", "h,discard 9s") == "Jh"
    assert choose_normal_move({0: "Jd Th Ac 9d 9c", 3: "9s"}, "9h", "pass,pass,h,discard 9s") == "Jd"


def test_normal_leads_side_ace_in_defence():
    assert choose_normal_move({0: "Jd Th Ac 9d Qs"} | DEALERS_HAND, "9h", DEALER_CALLS) == "Ac"


def test_normal_trumps_opponents_ace_but_not_partners():
    void_hand = "Qh Th 9d Td Qs"
    hands = {0: "Ac", 1: "9c Tc Jc Qc Kc", 2: void_hand} | DEALERS_HAND
    assert choose_normal_move(hands, "9h", f"{DEALER_CALLS},Ac,9c") in ("9d", "Qs")
    assert choose_normal_move({0: "Ac", 1: void_hand} | DEALERS_HAND, "9h", f"{DEALER_CALLS},Ac") == "Th"


def test_normal_plays_lowest_card_when_settled():
    views = []
    for seed in range(30):
        play_game(seed, bot=lambda view: views.append(view) or normal.choose_action(view))
    trackers = [CardTracker(view) for view in views if view.board.trick and len(view.legal_actions) > 1]
    losing_trackers = [
        tracker
        for tracker in trackers
        if is_settled(tracker.board) and not any(map(tracker.can_beat_trick, tracker.view.cards))
    ]
    assert len(losing_trackers) > 3
    for tracker in losing_trackers:
        assert tracker.get_strength(normal.choose_action(tracker.view).card) == min(
            map(tracker.get_strength, tracker.view.cards)
        )


@pytest.mark.parametrize(
    ("hand", "move"),
    [("9c Tc 9d Th Ks", "swap 9c 9d Tc"), ("Jh Jd Ah 9c As", "h alone"), ("Jh Jd Th 9h 9c", "h")],
)
def test_normal_swaps_farmers_hand_except_callable_trumps(hand, move):
    assert choose_normal_move({3: hand}, "Qh", "pass,pass,pass", farmers_hand="three_low").startswith(move)


@pytest.mark.parametrize(("hand", "move"), [("Jd Ah Qh Ac As", "defend"), ("Qh Th Ac As Ad", "pass")])
def test_normal_defends_alone_only_on_good_trumps(hand, move):
    assert choose_normal_move({1: hand, 3: "9s"}, "9h", "h alone,discard 9s", defend_alone=True) == move


def test_normal_gives_highest_card():
    hands = {0: "Jh Ah Kh Qh 9c", 2: "Jd Th Ac As Ad", 3: "9s"}
    assert choose_normal_move(hands, "9h", "h alone,discard 9s", partners_best=True) == "give Jd"


def test_normal_calls_no_trump_on_aces_and_kings():
    assert choose_normal_move({0: "Ac Kc Ad As Ah"}, "9h", ALL_PASS, no_trump=True).startswith("n")


def test_easy_passes_hand_that_normal_calls():
    view = get_turn_view(apply_moves(deal_game({3: "Kh Qh Ac 9s Ts"}, "9h"), "pass,pass,pass"))
    assert (str(easy.choose_action(view)), str(normal.choose_action(view))) == ("pass", "h")
