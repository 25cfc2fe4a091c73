"""One seat's view, encoded for the network, and the network's value for each action."""

import zlib
from contextlib import AbstractContextManager
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from engine.actions import Action
from engine.bots.filters import sort_for_tie_break
from engine.bots.hard import bits, equity, features, network
from engine.bots.hard.sampling import replay_samples, sample_deals
from engine.bots.hard.weights import load_bundled_weights
from engine.view import View


@cache
def _get_threadpool_controller() -> ThreadpoolController:
    return ThreadpoolController()


def limit_blas_threads() -> AbstractContextManager[object]:
    """Limit BLAS to one thread: the matrices are too small to benefit, and the UI needs the other cores."""
    limit: AbstractContextManager[object] = _get_threadpool_controller().limit(limits=1)
    return limit


class Position:
    def __init__(self, view: View, seed: int = 0) -> None:
        board = view.board
        self.view = view
        # Renaming anything in `repr(view)` changes the samples: see the comment on `View`.
        self.rng = np.random.default_rng([zlib.crc32(repr(view).encode()), seed])
        self.payoffs = equity.load_bundled_equity().compute_payoffs(
            board.rules, view.score, view.hands_scored, board.dealer
        )
        self.stakes = equity.encode_stakes(self.payoffs)
        # Any consistent deal suffices, since the network receives only what this seat knows.
        hands = replay_samples(sample_deals(view, self.stakes, 1, self.rng))
        distinct_moves = features.get_distinct_moves(hands)
        self.exact_moves = {
            action: bits.encode_action(action, board.trump)
            for action in sort_for_tie_break(view, view.legal_actions)
        }
        exact_moves = np.array(list(self.exact_moves.values()))
        canonical_moves = features.get_canonical_move(hands, distinct_moves, exact_moves)
        # Touching cards share one move. Swaps share one network output, but playouts distinguish them.
        self.canonical_moves = dict(
            zip(
                self.exact_moves,
                np.where(canonical_moves == bits.SWAP, exact_moves, canonical_moves).tolist(),
                strict=True,
            )
        )
        encoded = features.encode_hands(hands, distinct_moves)
        with limit_blas_threads():
            points = (
                network.compute_logits(load_bundled_weights().main, encoded.words)[0][0] * network.TEMPERATURE
            )
        self.network_values: dict[Action, float] = dict(
            zip(self.exact_moves, points[encoded.get_output_index(canonical_moves)].tolist(), strict=True)
        )


def opinions(view: View) -> dict[Action, float]:
    """Return the network's value of each legal action, in points, up to an additive constant."""
    return Position(view).network_values
