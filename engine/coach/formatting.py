"""Format moves and losses as text."""

from collections.abc import Iterable

from engine.actions import Action, Call, DefendAlone, Discard, Give, NameTrump, Pass, Play, Swap
from engine.board import Board, Phase
from engine.cards import Card


def format_card_list(cards: Iterable[Card | None]) -> str:
    *leading_labels, last_label = (f"the {card.label}" if card else "an unknown card" for card in cards)
    return f"{', '.join(leading_labels)} and {last_label}" if leading_labels else last_label


def format_move(action: Action, board: Board) -> str:
    """Return `action` as an imperative, such as 'Lead the ace of spades'."""
    match action:
        case Pass():
            return "Defend together" if board.phase is Phase.DEFEND else "Pass"
        case Call(_, alone) if board.phase is Phase.CHOOSE_ALONE:
            return "Go alone" if alone else "Play with your partner"
        case Call(suit, alone):
            order_text = "Pick it up" if board.to_act == board.dealer else "Order it up"
            call = order_text if board.phase is Phase.ROUND_ONE else f"Call {suit.label}"
            return f"{call}, alone" if alone else call
        case NameTrump(suit):
            return f"Name {suit.label}"
        case DefendAlone():
            return "Defend alone"
        case Swap(cards):
            return f"Swap {format_card_list(cards)}"
        case Discard(card):
            return f"Discard the {card.label}"
        case Give(card):
            return f"Hand over the {card.label}"
        case Play(card):
            return f"{'Play' if board.trick else 'Lead'} the {card.label}"


def format_loss(loss: float, in_points: bool) -> str:
    return f"{loss:.2f}" if in_points else f"{loss:.1%}"


def format_loss_with_unit(loss: float, in_points: bool) -> str:
    return f"{format_loss(loss, in_points)} {'points' if in_points else 'of winning chance'}"


def format_move_phrase(action: Action, board: Board) -> str:
    """Return `action` as a lower-case phrase, such as 'order it up alone'."""
    text = format_move(action, board).replace(", alone", " alone")
    return text[0].lower() + text[1:]
