"""Action filters shared by all bots, which exclude dominated moves and needless loners."""

from collections.abc import Sequence

from engine.actions import Action, Call, CardAction, DefendAlone, Pass, Play
from engine.board import Phase, get_side
from engine.card_tracker import CardTracker
from engine.cards import Card, get_strength
from engine.view import View


def get_points_to_win(view: View) -> int | None:
    """Return the points that this seat's side needs from this hand to win the game, or None if it cannot."""
    rules = view.board.rules
    side = get_side(view.seat)
    if rules.target is not None:
        return rules.target - view.score[side]
    if rules.deals is not None and view.hands_scored + 1 >= rules.deals:
        return view.score[1 - side] - view.score[side] + 1
    return None


def sort_for_tie_break(view: View, actions: Sequence[Action]) -> tuple[Action, ...]:
    """Sort `actions` in tie-break order: lowest card first, passing before calling, and alone last."""

    def get_sort_key(action: Action) -> int:
        if isinstance(action, CardAction):
            rank = get_strength(action.card, view.board.trump)
            return -rank if view.board.phase is Phase.GIVE else rank
        return 0 if isinstance(action, Pass) else 1 + _is_alone(action)

    return tuple(sorted(actions, key=get_sort_key))


def filter_actions(view: View, candidates: Sequence[Action] | None = None) -> tuple[Action, ...]:
    """Return `candidates` (default: the legal actions) without blunders. Never empty; in tie-break order."""
    actions = sort_for_tie_break(view, view.legal_actions if candidates is None else candidates)
    actions_by_card = {action.card: action for action in actions if isinstance(action, CardAction)}
    if len(actions) < 2 or view.board.phase is Phase.GIVE:
        return actions
    if not actions_by_card:
        return _exclude_needless_loners(view, actions)
    filter_cards = filter_plays if isinstance(actions[0], Play) else filter_discards
    return tuple(actions_by_card[card] for card in filter_cards(CardTracker(view), list(actions_by_card)))


def _is_alone(action: Action) -> bool:
    return isinstance(action, DefendAlone) or (isinstance(action, Call) and action.alone)


def _exclude_needless_loners(view: View, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    points_needed = get_points_to_win(view)
    excluded: set[Action] = set()
    march_would_win = points_needed is not None and points_needed <= 2
    if march_would_win:
        excluded.add(DefendAlone())
    if march_would_win or is_upcard_unbeatable(view):
        excluded |= {
            Call(action.suit, True) for action in actions if isinstance(action, Call) and not action.alone
        }
    return tuple(action for action in actions if action not in excluded)


def is_upcard_unbeatable(view: View) -> bool:
    """Return whether ordering up alone gives an opponent a trump that this seat cannot beat."""
    board = view.board
    trump = view.board.upcard.suit
    if board.phase is not Phase.ROUND_ONE or get_side(board.dealer) == get_side(view.seat):
        return False
    available_cards = board.rules.cards if board.rules.partners_best else view.cards
    return all(get_strength(card, trump) <= get_strength(board.upcard, trump) for card in available_cards)


def filter_discards(tracker: CardTracker, cards: list[Card]) -> list[Card]:
    """From ascending `cards`, return the lowest of each side suit, and a trump only to retain aces."""
    lowest = _select_lowest_per_suit(tracker, cards)
    side_cards = [card for card in lowest if not tracker.is_trump(card)]
    return side_cards if any(card.rank != "A" for card in side_cards) else lowest


def filter_plays(tracker: CardTracker, cards: list[Card]) -> list[Card]:
    """From ascending `cards`, return the plays that are not dominated."""
    if tracker.winning_play is None:
        return _filter_leads(tracker, cards)
    winners = [card for card in cards if tracker.can_beat_trick(card)]
    losers = _select_lowest_per_suit(tracker, [card for card in cards if card not in winners])
    # A trump played under a higher card is wasted, and may have been the left bower's guard.
    losers = [card for card in losers if not tracker.is_trump(card)] or losers
    if losers and winners and tracker.partner_is_certain_to_win:
        return losers
    retained = losers + _drop_equivalent_cards(tracker, winners)
    return [card for card in cards if card in retained]


def _filter_leads(tracker: CardTracker, cards: list[Card]) -> list[Card]:
    # Lead the ace from ace and king, so that partner can see that it is a winner.
    highest = _drop_equivalent_cards(tracker, [card for card in reversed(cards) if tracker.is_highest(card)])
    retained = highest + _drop_equivalent_cards(
        tracker, [card for card in cards if not tracker.is_highest(card)]
    )
    return [
        card for card in cards if card in retained and not _is_unguarding_left_bower(tracker, card)
    ] or cards


def _is_unguarding_left_bower(tracker: CardTracker, lead: Card) -> bool:
    """Return whether `lead` is a defender's only guard for the left bower, with a side card available."""
    view = tracker.view
    left_bower = "J" + tracker.trump.next
    if left_bower not in view.cards or tracker.is_making:
        return False
    trumps = tracker.list_held_cards(tracker.trump)
    return trumps == [lead, left_bower] and len(view.cards) > 2 and not tracker.is_highest(trumps[1])


def _select_lowest_per_suit(tracker: CardTracker, cards: list[Card]) -> list[Card]:
    lowest = {tracker.get_suit(card): card for card in reversed(cards)}
    return [card for card in cards if card in lowest.values()]


def _drop_equivalent_cards(tracker: CardTracker, cards: list[Card]) -> list[Card]:
    """Return the first card of each group of equivalent `cards`."""
    representatives: list[Card] = []
    for card in cards:
        if not any(tracker.is_equivalent(card, other) for other in representatives):
            representatives.append(card)
    return representatives
