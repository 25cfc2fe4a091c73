"""Positions for seat 0, which sits left of the dealer unless a test overrides that."""

from engine.record import Deal
from engine.rules import STANDARD
from tests.engine.support import apply_moves, deal_game, stack_partial_deck

HANDS = {0: "Jh Jd Ah 9s Kc", 1: "9h As Ks Tc 9c", 2: "Qh Th Ad Kd Qs", 3: "Ts Js Jc Qc Ac"}


def deal_hearts_upcard(rules=STANDARD, **position):
    return deal_game(HANDS, "Kh", rules=rules, **position)


CALLING = deal_hearts_upcard()
LEADING = apply_moves(CALLING, "h,discard Ts")
# Hearts are trump and were led, and the left bower is the only one held.
FOLLOWING = apply_moves(deal_game({0: "Jd 9s Kc Ad Qs", 3: "Ah"}, "Kh", dealer=2), "h,discard Kh,Ah")
MARCH_PLAYS = "Jh,9h,Th,Kh,Kc,9c,Qh,Jc,Ad,Qc,9s,Tc,Kd,Ac,Ah,Ks,Jd,As,Qs,Js"
WON = apply_moves(deal_hearts_upcard(score=(8, 3)), f"h,discard Ts,{MARCH_PLAYS}")
LONER_STOPPED = apply_moves(CALLING, "h alone,discard Ts,Jh,9h,Kh,Kc,9c,Ac,Js,9s,As,Ks,Jc,Jd,Ah,Tc,Qc")
TOP_HEARTS = {0: "Jh Jd Ah Kh Qh"}
UNBEATABLE = Deal(3, stack_partial_deck(TOP_HEARTS, "9h"))
