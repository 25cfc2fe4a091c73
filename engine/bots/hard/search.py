"""Hard's decisions: the network's values, refined by playouts of the close moves on sampled deals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.actions import Action, CardAction
from engine.board import SEATS, Phase, get_side
from engine.bots import normal
from engine.bots.estimate import Analysis, Estimate, HandOutcome
from engine.bots.filters import filter_actions, sort_for_tie_break
from engine.bots.hard import belief, bits, equity, rollout, simulator
from engine.bots.hard.bits import Array
from engine.bots.hard.position import Position, limit_blas_threads
from engine.cards import Card
from engine.endings import is_settled
from engine.view import View


class SearchStage(NamedTuple):
    """Search parameters for one stage of a hand, in the units of `equity.normalize_payoffs`."""

    search_margin: float  # moves further than this behind the network's best are not searched
    network_error: float  # the network's typical error on a close choice
    samples_per_deal: float  # samples become cheaper as more of them are duplicates


# Indexed by completed tricks. The network matches a short search early in a hand, but not in endgames.
STAGES = (
    SearchStage(0.006, 0.04, 1.5),
    SearchStage(0.25, 0.07, 3),
    SearchStage(0.5, 0.08, 4),
    SearchStage(1, 0.1, 3),
    SearchStage(0, 1, 1),
)
PLAYOUT_BUDGET = 4000  # per decision, divided among the searched moves
FILTERED_CARD_PENALTY = 0.01  # the gain required to play a card that `filter_actions` excludes


class PlayoutBatch:
    """Playouts of several actions on the same sampled deals. Arrays are indexed by action, then by deal."""

    def __init__(self, position: Position, actions: Sequence[Action], effort: float) -> None:
        view = position.view
        self.side = get_side(position.view.seat)
        self.stage = STAGES[len(view.board.tricks)]
        moves = list(dict.fromkeys(position.canonical_moves[action] for action in actions))
        deal_count = max(round(effort * PLAYOUT_BUDGET / max(len(moves), 2)), 8)
        sample_count = round(deal_count * self.stage.samples_per_deal)
        with limit_blas_threads():
            self.belief = belief.infer_belief(view, position.stakes, sample_count, deal_count, position.rng)
            playouts = rollout.play_out_moves(self.belief.hands, moves)
        rows = [moves.index(position.canonical_moves[action]) for action in actions]
        sign = -1 if self.side else 1
        self.net_points = sign * playouts.net_points[rows]
        self.makers = playouts.makers[rows]
        normalized_payoffs = sign * equity.normalize_payoffs(position.payoffs)
        self.payoffs = normalized_payoffs[np.searchsorted(equity.NET_POINTS, playouts.net_points[rows])]
        self.values = self.payoffs @ self.belief.weights

    def compute_standard_errors(self, baseline_index: int) -> Array:
        differences = self.payoffs - self.payoffs[baseline_index]
        deviations = differences - (differences @ self.belief.weights)[:, None]
        return np.sqrt(deviations**2 @ (self.belief.weights**2 / self.belief.effective_sample_counts))

    def compute_advantages(self, network_values: Array) -> Array:
        """Return each action's advantage over the network's best, blending estimates by inverse variance."""
        best_index = int(network_values.argmax())
        playout_advantages = self.values - self.values[best_index]
        network_advantages = network_values - network_values[best_index]
        # The network's error grows with a move's disadvantage, since training seldom visits bad moves.
        network_variance = self.stage.network_error**2 + np.maximum(-network_advantages - 0.1, 0) ** 2
        playout_weight = network_variance / (network_variance + self.compute_standard_errors(best_index) ** 2)
        return playout_weight * playout_advantages + (1 - playout_weight) * network_advantages

    def compute_outcome_probabilities(self, index: int) -> dict[HandOutcome, float]:
        makers = self.makers[index]
        called = (makers != simulator.NO_SEAT) & (makers % 2 == self.side)
        codes, inverse_indices = np.unique(2 * self.net_points[index] + called, return_inverse=True)
        probabilities = np.bincount(inverse_indices, self.belief.weights).tolist()
        outcomes = [HandOutcome(code // 2, code % 2 == 1) for code in codes.tolist()]
        return dict(zip(outcomes, probabilities, strict=True))

    def compute_holder_probabilities(self, view: View) -> dict[Card, tuple[float, ...]]:
        hands = self.belief.hands
        cards = view.board.rules.cards
        card_bits = np.array([[bits.encode_card(card, view.board.trump)] for card in cards])
        by_seat = [
            (hands.held_cards & hands.get_ownership_mask(seat) & card_bits != 0) @ self.belief.weights
            for seat in SEATS
        ]
        return dict(zip(cards, map(tuple, np.transpose(by_seat).tolist()), strict=True))


def _compute_penalties(position: Position, candidates: Sequence[Action]) -> dict[Action, float]:
    """Map one action for each canonical move, in tie-break order, to its penalty for failing the filters."""
    filtered_moves = {
        position.canonical_moves[action] for action in filter_actions(position.view, candidates)
    }
    actions_by_move: dict[int, Action] = {}
    for action in sort_for_tie_break(position.view, candidates):
        move = position.canonical_moves[action]
        if move not in actions_by_move or position.exact_moves[action] == move:
            actions_by_move[move] = action
    return {
        action: 0 if move in filtered_moves else FILTERED_CARD_PENALTY
        for move, action in actions_by_move.items()
        if move in filtered_moves or isinstance(action, CardAction)
    }


def choose(view: View, effort: float = 1.0, candidates: Sequence[Action] | None = None) -> Action:
    """Return one of `candidates`, which defaults to the legal actions. If `effort` is 0, skip the search."""
    candidates = candidates or view.legal_actions
    if len(candidates) == 1 or is_settled(view.board):
        return normal.choose_action(view, candidates)
    position = Position(view)
    if view.board.phase is Phase.NAME_BLIND:
        return candidates[int(position.rng.integers(len(candidates)))]
    penalties = _compute_penalties(position, candidates)
    # Only playouts can justify a penalized move, so cap its network value.
    best_filtered_value = max(
        position.network_values[action] for action, penalty in penalties.items() if not penalty
    )
    network_values = {
        action: min(position.network_values[action], best_filtered_value) for action in penalties
    }
    scores = {action: network_values[action] - penalty for action, penalty in penalties.items()}
    search_margin = STAGES[len(view.board.tricks)].search_margin
    close_actions = [action for action in scores if scores[action] > max(scores.values()) - search_margin]
    if len(close_actions) <= 1 or not effort:
        return max(scores, key=scores.__getitem__)
    playouts = PlayoutBatch(position, close_actions, effort)
    advantages = playouts.compute_advantages(np.array([network_values[action] for action in close_actions]))
    best_index = int(np.argmax(advantages - [penalties[action] for action in close_actions]))
    tied_actions = [
        action
        for action, row in zip(close_actions, playouts.payoffs, strict=True)
        if (row == playouts.payoffs[best_index]).all()
    ]
    return min(tied_actions, key=penalties.__getitem__)


def analyse_position(
    position: Position, effort: float, candidates: Sequence[Action] | None = None
) -> Analysis:
    """Analyse `candidates` (default: the legal actions). Each call on `position` samples new deals."""
    view = position.view
    actions = [action for action in position.network_values if not candidates or action in candidates]
    network_values = np.array([position.network_values[action] for action in actions])
    playouts = PlayoutBatch(position, actions, effort)
    normalized_values = playouts.values[network_values.argmax()] + playouts.compute_advantages(network_values)
    point_value = equity.compute_point_value(position.payoffs)
    mean_payoff = position.payoffs.mean()
    values = mean_payoff + point_value * normalized_values
    payoffs = position.payoffs
    if playouts.side:  # payoffs are for the other side
        payoff_sum = 0 if view.board.rules.is_open_ended else 1
        values = payoff_sum - mean_payoff + point_value * normalized_values
        payoffs = payoff_sum - payoffs[::-1]
    # Clamp each value to the range of that move's playout payoffs.
    playout_payoffs = payoffs[np.searchsorted(equity.NET_POINTS, playouts.net_points)]
    values = np.clip(values, playout_payoffs.min(1), playout_payoffs.max(1))
    errors = point_value * playouts.compute_standard_errors(int(normalized_values.argmax()))
    estimates = {
        action: Estimate(
            float(values[index]), float(errors[index]), playouts.compute_outcome_probabilities(index)
        )
        for index, action in enumerate(actions)
    }
    return Analysis(
        estimates,
        playouts.compute_holder_probabilities(view),
        dict(zip(equity.NET_POINTS, payoffs.tolist(), strict=True)),
        point_value,
    )


def evaluate(
    view: View, effort: float = 1.0, candidates: Sequence[Action] | None = None, seed: int = 0
) -> dict[Action, Estimate]:
    """Return an estimate for each of `candidates` (default: the legal actions), in tie-break order.

    Running time is proportional to `effort`. A different `seed` samples independent deals.
    """
    return analyse_position(Position(view, seed), effort, candidates).estimates
