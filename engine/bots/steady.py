"""The Steady bot: it plays Normal's move unless the network rates another clearly higher."""

from collections.abc import Sequence

import numpy as np

from engine.actions import Action, Play
from engine.bots import normal
from engine.bots.filters import filter_actions
from engine.bots.hard.position import Position
from engine.bots.hard.search import PlayoutBatch
from engine.card_tracker import CardTracker
from engine.endings import is_settled
from engine.view import View

# In points.
MIN_GAIN = 0.04
MIN_PLAYOUT_GAIN = 0.01
MIN_GAIN_TO_TRUMP_PARTNER = 0.15  # human partners object to a trump on their ace
ENDGAME_SEARCH_MARGIN = 0.15
ENDGAME_EFFORT = 0.15


def choose_action(view: View, candidates: Sequence[Action] | None = None) -> Action:
    """Return one of `candidates`, which defaults to the legal actions."""
    options = filter_actions(view, candidates)
    default_action = normal.choose_action(view, candidates)
    if len(options) == 1 or is_settled(view.board):
        return default_action
    position = Position(view)
    values = np.array([position.network_values[action] for action in options])
    min_gain = MIN_GAIN
    # The network often misjudges a close choice between the last two cards, so use playouts for it.
    if len(view.cards) == 2 and np.ptp(values) < ENDGAME_SEARCH_MARGIN:
        values = PlayoutBatch(position, options, ENDGAME_EFFORT).compute_advantages(values)
        min_gain = MIN_PLAYOUT_GAIN

    def get_gain_threshold(action: Action) -> float:
        if _is_trumping_partners_ace(view, action):
            return MIN_GAIN_TO_TRUMP_PARTNER
        return 0 if action == default_action else min_gain

    return options[int(np.argmax(values - [get_gain_threshold(action) for action in options]))]


def _is_trumping_partners_ace(view: View, action: Action) -> bool:
    if not isinstance(action, Play) or not view.board.trick:
        return False
    tracker = CardTracker(view)
    assert tracker.winning_play
    winning_card = tracker.winning_play.card
    is_side_ace = winning_card.rank == "A" and not tracker.is_trump(winning_card)
    return tracker.partner_is_winning and is_side_ace and tracker.is_trump(action.card)
