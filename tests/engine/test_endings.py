"""Verify claims and settled hands against every legal continuation."""

from dataclasses import replace
from random import Random

from engine.actions import Play
from engine.board import SEATS, Outcome, Phase
from engine.cards import get_effective_suit, parse_cards
from engine.endings import find_certain_outcome, find_claim_order, is_settled
from engine.hand import apply_hand_action
from engine.record import iter_record_steps
from engine.rules import Rules
from engine.view import create_view
from tests.engine.support import apply_moves, deal_game, get_turn_view, sample_rules
from tools.drivers.games import play_game


def iter_play_positions(seeds):
    for seed in seeds:
        record, _ = play_game(seed, sample_rules(Random(seed)), max_deals=2)
        yield from (
            step.after for step in iter_record_steps(record) if step.after.hand.board.phase is Phase.PLAY
        )


def iter_final_boards(hand, claiming_seat=None, order=()):
    """Yield the final board of every legal continuation in which `claiming_seat` plays `order`."""
    seat = hand.board.to_act
    if seat is None:
        yield hand.board
    elif seat == claiming_seat:
        yield from iter_final_boards(
            apply_hand_action(hand, seat, Play(order[0]))[0], claiming_seat, order[1:]
        )
    else:
        for action in hand.legal_actions:
            yield from iter_final_boards(apply_hand_action(hand, seat, action)[0], claiming_seat, order)


def sample_consistent_deals(hand, view, rng):
    """Yield `hand` with the cards unseen in `view` redealt, consistently with the known voids."""
    board = hand.board
    seen_cards = {
        *view.cards,
        *view.discards,
        *view.swapped,
        board.upcard,
        *(card for _, card in board.plays),
    }
    voids = {
        (seat, get_effective_suit(trick[0].card, board.trump))
        for trick in (*board.tricks, board.trick)
        for seat, card in trick
        if get_effective_suit(card, board.trump) != get_effective_suit(trick[0].card, board.trump)
    }
    for _ in range(10):
        unseen_cards = [card for card in board.rules.cards if card not in seen_cards]
        rng.shuffle(unseen_cards)
        cards_by_seat = tuple(
            tuple(card if card in seen_cards else unseen_cards.pop() for card in cards)
            for cards in hand.cards_by_seat
        )
        if not any(
            (seat, get_effective_suit(card, board.trump)) in voids
            for seat in SEATS
            for card in cards_by_seat[seat]
        ):
            yield replace(hand, cards_by_seat=cards_by_seat)


def test_claim_wins_every_trick_for_any_deal_and_play():
    rng = Random(0)
    claim_count = 0
    mid_trick_count = 0
    for game in iter_play_positions(range(800)):
        view = get_turn_view(game)
        if (order := find_claim_order(view)) is None:
            continue
        claim_count += 1
        mid_trick_count += bool(view.board.trick)
        assert sorted(order) == sorted(view.cards)
        expected = view.board.tricks_by_seat[view.seat] + len(order)
        other_hands = sample_consistent_deals(game.hand, view, rng) if len(order) < 4 else ()
        for hand in (game.hand, *other_hands):
            assert {
                board.tricks_by_seat[view.seat] for board in iter_final_boards(hand, view.seat, order)
            } == {expected}
    assert claim_count > 150 and mid_trick_count > 20


def test_certain_outcome_holds_for_every_continuation():
    settled_count = 0
    for game in iter_play_positions(range(200)):
        if outcome := find_certain_outcome(game.hand.board):
            settled_count += 1
            assert {board.result.outcome for board in iter_final_boards(game.hand)} == {outcome}
        else:
            assert not is_settled(game.hand.board)
    assert settled_count > 100


def test_claim_leads_top_trumps_before_side_ace():
    game = apply_moves(deal_game({0: "Js Jc As Ks Ah"}, "9s"), "pass,pass,pass,s,discard 9s")
    assert find_claim_order(get_turn_view(game)) == parse_cards("Js Jc As Ks Ah")
    assert find_claim_order(create_view(game, 1)) is None


def test_claim_is_none_while_unseen_card_could_win():
    game = apply_moves(deal_game({0: "Js As Ks Qs Ts"}, "9s Jc"), "pass,pass,pass,s,discard 9s")
    assert find_claim_order(get_turn_view(game)) is None


def test_is_settled_is_false_while_super_euchre_is_possible():
    hands = {0: "Js Jc As 9h Th", 1: "9c Tc Qc Kc Ac", 2: "9d Td Jd Qd Kd", 3: "Ts Qs Ks Ah Kh"}
    moves = "pass,pass,pass,s,discard 9s,Js,9c,9d,Ts,Jc,Tc,Td,Qs,As,Qc,Jd,Ks"
    assert is_settled(apply_moves(deal_game(hands, "9s"), moves).hand.board)
    assert not is_settled(
        apply_moves(deal_game(hands, "9s", rules=Rules(super_euchre=True)), moves).hand.board
    )


def test_certain_outcome_counts_unbeatable_current_trick():
    hands = {0: "Js Jc As 9h Th", 1: "9c Tc Qc Kc Ac", 2: "9d Td Jd Qd Kd", 3: "Ts Qs Ks Ah Kh"}
    after_two_tricks = apply_moves(
        deal_game(hands, "9s"), "pass,pass,pass,s,discard 9s,Js,9c,9d,Ts,Jc,Tc,Td,Qs"
    )
    assert find_certain_outcome(after_two_tricks.hand.board) is None
    assert find_certain_outcome(apply_moves(after_two_tricks, "As").hand.board) is Outcome.EUCHRE
    assert find_certain_outcome(apply_moves(after_two_tricks, "9h").hand.board) is None
