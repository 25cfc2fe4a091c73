import numpy as np
import pytest

from engine.actions import Swap
from engine.board import Phase
from engine.bots.hard import bits, features, simulator
from tests.engine.bots.hard.lockstep import play_in_lockstep


@pytest.mark.parametrize("seed", range(3))
def test_simulator_matches_engine_under_random_rules(seed):
    phases = set()
    for games, hands in play_in_lockstep(seed):
        legal_moves = simulator.get_legal_moves(hands)
        swappable = simulator.get_swappable_cards(hands)
        points = simulator.get_net_points(hands)
        for row, game in enumerate(games):
            board = game.hand.board
            phases.add(board.phase)
            assert list(Phase)[hands.phase[row]] is board.phase
            swaps = [action for action in game.hand.legal_actions if isinstance(action, Swap)]
            other_moves = [
                bits.encode_action(action, board.trump)
                for action in game.hand.legal_actions
                if action not in swaps
            ]
            assert legal_moves[row] == sum(other_moves) + bits.SWAP * bool(swaps)
            assert swappable[row] == bits.encode_cards({card for swap in swaps for card in swap.cards})
            if board.is_over:
                assert points[row] == game.score[0] - game.score[1]
            else:
                assert hands.seat[row] == board.to_act
    assert phases >= set(Phase) - {Phase.THROWN_IN}


def test_simulator_settled_points_never_change():
    settled_points = {}
    early_count = 0
    for games, hands in play_in_lockstep(3):
        for game, is_settled, points in zip(
            games, simulator.is_settled(hands), simulator.get_net_points(hands), strict=True
        ):
            assert is_settled or not game.hand.board.is_over
            if is_settled:
                assert settled_points.setdefault(id(game.rules), points) == points
                early_count += not game.hand.board.is_over
    assert early_count > 100


def test_encoding_sets_only_input_bits_and_round_trips_moves():
    input_masks = np.zeros(features.INPUT_INDICES[-1] // 64 + 1, np.int64)
    np.bitwise_or.at(input_masks, features.INPUT_INDICES // 64, 1 << features.INPUT_INDICES % 64)
    for _, hands in play_in_lockstep(4, 300):
        hands = hands.select_rows((hands.phase <= simulator.PLAY) & (hands.phase != simulator.NAME_BLIND))
        distinct_moves = features.get_distinct_moves(hands)
        encoded = features.encode_hands(hands, distinct_moves)
        assert not (encoded.words & ~input_masks[:, None]).any()
        move = bits.get_lowest_bit(distinct_moves)
        assert (encoded.words[0] >> encoded.get_output_index(move) & 1).all()
        assert (encoded.decode_move(encoded.get_output_index(move)) == move).all()
        assert (features.get_canonical_move(hands, distinct_moves, move) == move).all()
