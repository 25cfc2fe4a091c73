"""The Normal bot: it calls by a linear model of its hand, and plays by a club player's heuristics."""

from collections.abc import Sequence

from engine.actions import Action, CardAction
from engine.board import Phase
from engine.bots.filters import filter_actions
from engine.bots.normal import calling, playing
from engine.card_tracker import CardTracker
from engine.view import View


def choose_action(view: View, candidates: Sequence[Action] | None = None) -> Action:
    """Return one of `candidates`, which defaults to the legal actions."""
    options = filter_actions(view, candidates)
    if len(options) == 1 or view.board.phase is Phase.GIVE:
        return options[0]
    actions_by_card = {action.card: action for action in options if isinstance(action, CardAction)}
    if not actions_by_card:
        return calling.choose_call(view, options)
    choose_card = playing.choose_play if view.board.phase is Phase.PLAY else playing.choose_discard
    return actions_by_card[choose_card(CardTracker(view), list(actions_by_card))]
