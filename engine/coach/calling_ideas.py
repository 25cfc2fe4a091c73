"""Matchers for the ideas in calling. Each returns its explanation or None."""

from engine.actions import Call, Pass
from engine.board import Phase, get_side
from engine.bots.filters import get_points_to_win
from engine.cards import SUITS, Suit, get_effective_suit
from engine.coach.comparison import find_deciding_threshold
from engine.coach.context import ExplanationContext
from engine.coach.facts import describe_holding, is_strong_holding

_MIN_EUCHRE_PROBABILITY = 0.5
_MIN_LONER_PROBABILITY = 0.05  # a less probable loner does not justify donating
_MIN_POINTS_SACRIFICED = 0.02


def _get_call_in_phase(context: ExplanationContext, phase: Phase) -> Call | None:
    action = context.move.action
    return action if isinstance(action, Call) and context.view.board.phase is phase else None


def match_donating(context: ExplanationContext) -> str | None:
    view = context.view
    call = _get_call_in_phase(context, Phase.ROUND_ONE)
    pass_move = context.options.get(Pass())
    if not call or call.alone or not pass_move or get_side(view.board.dealer) == get_side(view.seat):
        return None
    if (
        context.move.euchred_probability < _MIN_EUCHRE_PROBABILITY
        or pass_move.opposing_loner_probability < _MIN_LONER_PROBABILITY
    ):
        return None
    target = view.board.rules.target
    opponent_score = view.score[1 - get_side(view.seat)]
    if target is not None and opponent_score + 2 < target <= opponent_score + 4:
        return "a loner would win them the game and a euchre would not, so order it up although you are weak."
    return "a euchre costs you 2 and their loner would cost 4, so order it up although you are weak."


def match_playing_to_score(context: ExplanationContext) -> str | None:
    view = context.view
    move = context.move
    alternative = context.alternative
    own_score = view.score[get_side(view.seat)]
    opponent_score = view.score[1 - get_side(view.seat)]
    points_needed = get_points_to_win(view)
    call = move.action
    could_go_alone = isinstance(call, Call) and not call.alone and Call(call.suit, True) in view.legal_actions
    if (
        could_go_alone
        and points_needed is not None
        and points_needed <= 2
        and move.points_distribution.get(2, 0) > 0.4
    ):
        return "a march with your partner already wins the game, so there is no need to go alone."
    if (
        not alternative
        or alternative.is_close
        or alternative.mean_points < move.mean_points + _MIN_POINTS_SACRIFICED
    ):
        return None
    threshold = find_deciding_threshold(context)
    if threshold is None:
        return None
    if (
        threshold.above >= 2
        and own_score < opponent_score
        and move.points_variance > alternative.points_variance
    ):
        return f"at {own_score}–{opponent_score} you need a big hand, so the risk is worth taking."
    if threshold.above > 0 and points_needed is not None and points_needed <= threshold.above:
        return (
            f"at {own_score}–{opponent_score} this hand can win you the game, "
            "and extra points are worth nothing."
        )
    target = view.board.rules.target
    if threshold.below < 0 and target is not None and opponent_score - threshold.below >= target:
        return (
            f"at {own_score}–{opponent_score} what counts most is that they do not win the game on this hand."
        )
    return None


def _append_holding(context: ExplanationContext, suit: Suit, sentence: str) -> str:
    if is_strong_holding(context.view.cards, suit):
        return f"{sentence} You hold {describe_holding(context.view.cards, suit)}."
    return sentence


def match_next(context: ExplanationContext) -> str | None:
    call = _get_call_in_phase(context, Phase.ROUND_TWO)
    turned_down_suit = context.view.board.upcard.suit
    if not call or context.calling_position != 0 or call.suit is not turned_down_suit.next:
        return None
    reason = (
        f"{call.suit.label} have the same bowers as {turned_down_suit.label}, "
        "which the dealer’s side did not want."
    )
    return _append_holding(context, call.suit, reason)


def match_reverse_next(context: ExplanationContext) -> str | None:
    call = _get_call_in_phase(context, Phase.ROUND_TWO)
    turned_down_suit = context.view.board.upcard.suit
    if not call or context.calling_position != 1 or call.suit in (turned_down_suit.next, Suit.NONE):
        return None
    reason = (
        f"your partner did not want {turned_down_suit.label}, so is more likely to help in the other colour."
    )
    return _append_holding(context, call.suit, reason)


def match_waiting(context: ExplanationContext) -> str | None:
    view = context.view
    upcard_suit = context.view.board.upcard.suit
    if (
        context.move.action != Pass()
        or view.board.phase is not Phase.ROUND_ONE
        or context.calling_position != 0
    ):
        return None

    def count_suit_cards(suit: Suit) -> int:
        return sum(get_effective_suit(card, suit) is suit for card in view.cards)

    def is_worth_calling(suit: Suit) -> bool:
        has_bower = any(jack in view.cards for jack in ("J" + suit, "J" + suit.next))
        return count_suit_cards(suit) > 3 or (
            count_suit_cards(suit) == 3 and (has_bower or suit is upcard_suit.next)
        )

    callable_suits = [suit for suit in SUITS if suit is not upcard_suit and is_worth_calling(suit)]
    if not callable_suits:
        return None
    suit = max(callable_suits, key=lambda suit: (count_suit_cards(suit), suit is upcard_suit.next))
    sentence = (
        "if it is turned down you speak first, "
        f"and in {suit.label} you hold {describe_holding(view.cards, suit)}."
    )
    if is_strong_holding(view.cards, upcard_suit):
        return f"{sentence} If they take it, you may euchre them."
    return sentence


def match_assisting(context: ExplanationContext) -> str | None:
    call = _get_call_in_phase(context, Phase.ROUND_ONE)
    view = context.view
    if not call or call.alone or context.calling_position != 1:
        return None
    reason = f"your partner takes the {view.board.upcard.label}, so your side starts with an extra trump."
    return _append_holding(context, call.suit, reason)
