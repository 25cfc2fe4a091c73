"""Supervised examples from Normal's self-play: encoded positions, labelled with Normal's move."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from engine.board import Phase
from engine.bots import normal
from engine.bots.hard import bits, equity, features, simulator
from engine.bots.hard.bits import Array
from engine.game import Game, apply_action, create_shuffled_deck, deal_next_hand
from engine.rules import STANDARD
from engine.view import create_view
from tools.training.scenarios import HOUSE_RULES_FRACTION, sample_ending_and_score, sample_house_rules

RANDOM_MOVE_PROBABILITY = 0.04  # so that the examples cover positions that other players reach


class Examples(NamedTuple):
    words: Array  # by position
    labels: Array  # the network output index of Normal's move


def _play_hand(rng: Random) -> tuple[list[int], list[tuple[int, int]]]:
    """Return the arguments of `simulator.deal_batch`, and each turn's (Normal's move, played move)."""
    rules = sample_house_rules(rng) if rng.random() < HOUSE_RULES_FRACTION else STANDARD
    ending_rules, score = sample_ending_and_score(rng)
    rules = replace(rules, target=ending_rules.target, deals=ending_rules.deals)
    game = deal_next_hand(Game(rules, 0, score), create_shuffled_deck(rules, rng))[0]
    stakes = equity.encode_stakes(equity.load_bundled_equity().compute_payoffs(rules, score, 0, 0))
    piles = (rules.cards, *game.hand.cards_by_seat, [game.hand.board.upcard], game.hand.kitty[:3])
    deal_arguments = [simulator.encode_rules(rules), *stakes, *map(bits.encode_cards, piles)]
    turns = []
    while game.to_act is not None and len(game.hand.board.tricks) < 4:
        legal_actions = game.hand.legal_actions
        board = game.hand.board
        normal_move = (
            normal.choose_action(create_view(game, game.to_act))
            if len(legal_actions) > 1
            else legal_actions[0]
        )
        played_move = (
            rng.choice(legal_actions)
            if rng.random() < RANDOM_MOVE_PROBABILITY or board.phase is Phase.NAME_BLIND
            else normal_move
        )
        turns.append(
            (bits.encode_action(normal_move, board.trump), bits.encode_action(played_move, board.trump))
        )
        game = apply_action(game, game.to_act, played_move)[0]
    return deal_arguments, turns


def collect_examples(hand_count: int, rng: Random) -> Examples:
    """Play `hand_count` hands in the engine, then replay them in the simulator to encode each position."""
    deal_arguments, turns = zip(*(_play_hand(rng) for _ in range(hand_count)), strict=True)
    rules, even_stakes, odd_stakes, deck, *held, upcard, swap_draw = np.array(deal_arguments).T
    hands = simulator.deal_batch(rules, (even_stakes, odd_stakes), deck, deck * 0, held, upcard, swap_draw)
    words = []
    labels = []
    for turn in range(max(map(len, turns))):
        active_rows = [row for row, hand_turns in enumerate(turns) if turn < len(hand_turns)]
        hands = hands.select_rows(np.array(active_rows))
        turns = [turns[row] for row in active_rows]
        normal_move, played_move = np.array([hand_turns[turn] for hand_turns in turns]).T
        distinct_moves = features.get_distinct_moves(hands)
        encoded = features.encode_hands(hands, distinct_moves)
        is_choice = bits.has_multiple_bits(distinct_moves) & ~simulator.is_settled(hands)
        words.append(encoded.words.T[is_choice])
        labels.append(
            encoded.get_output_index(features.get_canonical_move(hands, distinct_moves, normal_move))[
                is_choice
            ]
        )
        hands = simulator.apply_moves(hands, played_move)
    return Examples(np.concatenate(words), np.concatenate(labels))
