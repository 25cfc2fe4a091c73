"""Positions in which a player would notice a blunder. Seat 3 deals unless a test specifies otherwise."""

import pytest

from engine.bots import easy, normal
from engine.bots.filters import filter_actions
from engine.card_tracker import CardTracker
from engine.cards import Card, Suit
from engine.rules import Rules
from tests.engine.support import apply_moves, deal_game, get_turn_view

LAYDOWN = {0: "Jh Jd Ah Kh As"}
parametrize_bots = pytest.mark.parametrize("bot", [easy, normal])


def create_test_view(hands, kitty, moves="", **setup):
    return get_turn_view(apply_moves(deal_game(hands, kitty, **setup), moves))


def get_filtered_texts(view):
    return [str(action) for action in filter_actions(view)]


@parametrize_bots
@pytest.mark.parametrize(
    ("score", "call"), [((0, 0), "h alone"), ((7, 9), "h alone"), ((8, 0), "h"), ((9, 9), "h")]
)
def test_bot_avoids_loner_when_march_wins(bot, score, call):
    assert str(bot.choose_action(create_test_view(LAYDOWN, "9h", score=score))) == call


def test_filter_excludes_loner_when_march_wins_last_deal():
    rules = Rules(target=None, deals=1)
    assert get_filtered_texts(create_test_view(LAYDOWN, "9h", rules=rules, score=(3, 4))) == ["pass", "h"]
    assert "h alone" in get_filtered_texts(create_test_view(LAYDOWN, "9h", rules=rules, score=(3, 5)))


def test_filter_allows_canadian_loner_when_march_wins():
    view = create_test_view({1: LAYDOWN[0]}, "9h", "pass", rules=Rules(canadian_loner=True), score=(0, 9))
    assert str(normal.choose_action(view)) == "h alone"


LAST_TO_PLAY = {0: "9c Tc Qc 9d Td", 1: "Kc Jc Ks Qs Qd", 2: "9s Ts Js Kd Ad"}


def test_filter_excludes_trumping_partners_certain_winner():
    view = create_test_view(
        LAST_TO_PLAY | {3: "Jh Ah Kh As Th"}, "9h", "pass,pass,pass,h,discard 9h,9c,Kc,9s"
    )
    assert get_filtered_texts(view) == ["As"]


def test_filter_excludes_overtaking_partners_certain_winner():
    hands = LAST_TO_PLAY | {0: "9c Tc Qd 9d Td", 1: "Kc Jc Ks Qs As", 3: "Ac Qc Jh Ah Kh"}
    assert get_filtered_texts(create_test_view(hands, "9h", "pass,pass,pass,h,discard 9h,9c,Kc,9s")) == ["Qc"]


def test_filter_excludes_right_bower_on_partners_left():
    hands = {0: "Jd 9c Tc Qc Kc", 1: "Qh 9d Td Qd Kd", 2: "Jh Th 9s Ts Qs", 3: "Ah Kh Ac Ad As"}
    assert get_filtered_texts(create_test_view(hands, "9h", "pass,pass,h,discard 9h,Jd,Qh")) == ["Th"]


@parametrize_bots
def test_bot_discard_retains_left_bower_guard(bot):
    view = create_test_view({3: "Jd Kc Ks Qs Ad"}, "9h", "h")
    assert str(bot.choose_action(view)) in ("discard Kc", "discard Qs")


def test_filter_excludes_defender_leading_left_bower_guard():
    view = create_test_view({0: "Jd Th Kc Ks Qd", 3: "Jh Ah Kh 9s Ts"}, "9h", "pass,pass,pass,h,discard 9s")
    assert "Th" not in get_filtered_texts(view)


def test_filter_excludes_undertrumping_with_left_bower_guard():
    hands = {0: "Ac Kc Qc Jc Tc", 1: "Jh Ah Kh 9d Td", 2: "Jd Th As Ks Ad", 3: "9c 9s Ts Js Qs"}
    assert "Th" not in get_filtered_texts(create_test_view(hands, "9h", "pass,h,discard 9s,Ac,Jh"))


@parametrize_bots
@pytest.mark.parametrize(
    ("hand", "lead", "card"),
    [("Kc Qc 9c 9d Td", "Ac", "9c"), ("Jd Th 9d Td Qd", "Jh", "Th"), ("Kc Qc 9d Td Qd", "Jc", "Qc")],
)
def test_bot_breaks_tie_with_lowest_card(bot, hand, lead, card):
    view = create_test_view({0: "Ac Jc Jh Ah Kh", 1: hand, 3: "9s Ts Js Qs Ks"}, "9h", f"h,discard 9s,{lead}")
    assert str(bot.choose_action(view)) == card


def test_filter_leads_ace_from_ace_king():
    view = create_test_view({0: "Ac Kc 9s Ts 9d", 3: "Jh Jd Ah Kh Td"}, "9h", "pass,pass,pass,h,discard Td")
    assert get_filtered_texts(view) == ["9d", "9s", "Ac"]


def test_tracker_accounts_for_voids_upcard_and_own_discard():
    hands = LAST_TO_PLAY | {3: "Jh Ah Kh As Th"}
    game = apply_moves(deal_game(hands, "9h"), "pass,pass,pass,h,discard Th,9c,Kc,9s")
    dealer_tracker = CardTracker(get_turn_view(game))
    assert dealer_tracker.voids[2] == {Suit.CLUBS}
    assert set(dealer_tracker.list_unseen_cards(Suit.HEARTS)) == {"Jd", "Qh"}
    partner_tracker = CardTracker(get_turn_view(apply_moves(game, "As")))
    assert "9h" in partner_tracker.list_possible_cards(3, Suit.HEARTS)
    assert "9h" not in partner_tracker.list_possible_cards(2, Suit.HEARTS)
    assert partner_tracker.list_possible_cards(2, Suit.CLUBS) == []
    assert partner_tracker.is_highest(Card("Ks"))
    assert not partner_tracker.is_certain_winner(Card("Ks"))


def test_tracker_promotes_next_trump_after_turned_down_bower():
    tracker = CardTracker(create_test_view({0: "Jd Ad 9c Tc Qc"}, "Jh", "pass,pass,pass,pass,d"))
    assert tracker.is_certain_winner(Card("Ad"))
