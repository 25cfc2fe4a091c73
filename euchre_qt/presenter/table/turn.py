"""The input state of one decision by the player, and the controls that answer it."""

from dataclasses import dataclass, replace

from engine.actions import Action, Call, CardAction, DefendAlone, NameTrump, Pass, Play, Swap
from engine.board import Phase, get_left_seat
from engine.cards import Card, Suit, get_effective_suit
from engine.coach.formatting import format_move
from engine.legal import explain_illegal_action
from engine.view import View
from euchre_qt.presenter.text.formatting import Narrator, format_trump
from euchre_qt.presenter.view_models.controls import Control, TableCommand, UseCard
from euchre_qt.presenter.view_models.display import CardViewModel, Controls, Prompt
from net.protocol.requests import Act

SWAP_SIZE = 3
_MUST_HOLD_NOTE = "At this table you may call only a suit that you hold."


@dataclass
class Turn:
    number: int
    view: View
    hint: Action | None = None
    wants_alone: bool = False
    swap_selection: set[Card] | None = None  # while choosing a farmer's three cards
    raised_card: Card | None = None  # awaiting confirmation
    rejection_reason: str = ""  # of the last attempt

    @property
    def card_actions(self) -> dict[Card, CardAction]:
        return {action.card: action for action in self.view.legal_actions if isinstance(action, CardAction)}

    @property
    def expects_card(self) -> bool:
        return self.swap_selection is not None or bool(self.card_actions)

    @property
    def forced_play(self) -> Play | None:
        first, *others = self.view.legal_actions
        return first if isinstance(first, Play) and not others else None

    @property
    def _swaps(self) -> list[Swap]:
        return [action for action in self.view.legal_actions if isinstance(action, Swap)]

    @property
    def _calls(self) -> list[Call]:
        return [action for action in self.view.legal_actions if isinstance(action, Call)]

    def apply_toggle(self, command: TableCommand) -> None:
        """Apply `command`, which is TOGGLE_ALONE or TOGGLE_SWAPPING."""
        if command is TableCommand.TOGGLE_ALONE:
            self.wants_alone = not self.wants_alone
        elif self.swap_selection is not None:
            self.swap_selection = None
        else:
            self.swap_selection = set(self._swaps[0].cards) if len(self._swaps) == 1 else set()

    def use_card(self, card: Card, needs_confirmation: bool = False) -> Act | None:
        """Return the move that `card` makes, or None if the press only selects or raises it."""
        if self.swap_selection is not None:
            self.swap_selection ^= {card}
        elif needs_confirmation and self.raised_card != card:
            self.raised_card = card
        else:
            return Act(self.number, self.card_actions[card])
        return None

    def _get_rejection_reason(self, action: Action) -> str:
        if isinstance(action, Swap) and len(action.cards) != SWAP_SIZE:
            return "Choose three cards to swap."
        if action not in self.view.legal_actions:
            return explain_illegal_action(self.view.board, self.view.cards, action)
        return ""

    def _get_selection_rejection_reason(self, card: Card, swap_selection: set[Card]) -> str:
        if not any(card in swap.cards for swap in self._swaps):
            return f"The {card.label} cannot be swapped."
        if card not in swap_selection and len(swap_selection) == SWAP_SIZE:
            return "You have chosen three. Put one back first."
        return ""

    def attach_card_button(self, card_model: CardViewModel, card: Card) -> CardViewModel:
        """Return `card_model` with the button that `card` has in this turn."""
        hint = self.hint
        hinted_cards = hint.cards if isinstance(hint, Swap) else ()
        hinted = card in hinted_cards or (isinstance(hint, CardAction) and hint.card == card)
        if not self.expects_card:
            return attach_disabled_button(card_model, card, self.view.board.trump, hinted)
        action = self.card_actions.get(card, Play(card))
        rejection_reason = (
            self._get_rejection_reason(action)
            if self.swap_selection is None
            else self._get_selection_rejection_reason(card, self.swap_selection)
        )
        is_selected = card == self.raised_card or card in (self.swap_selection or ())
        states = {"not allowed": bool(rejection_reason), "chosen": is_selected, "hinted": hinted}
        button = Control(
            f"{self.number}/{card}",
            card.label,
            (UseCard(card),),
            "card",
            accessible_text=_describe_card(card, self.view.board.trump, states),
            action=str(action) if self.swap_selection is None else "",
            enabled=not rejection_reason,
            rejection_reason=rejection_reason,
            active=is_selected,
            hinted=hinted,
        )
        return replace(card_model, dimmed=bool(rejection_reason), button=button)

    def _build_buttons(self) -> Controls:
        if self.swap_selection is not None:
            swap = replace(
                self._build_action_button(Swap(tuple(self.swap_selection))), label="Swap", accessible_text=""
            )
            return swap, Control("swapping", "Keep my hand", (TableCommand.TOGGLE_SWAPPING,), key="K")
        # With the joker up, going alone is the whole question, so it has two buttons and no switch.
        has_switch = bool(self._calls) and self.view.board.phase is not Phase.CHOOSE_ALONE
        alone = self.wants_alone or all(call.alone for call in self._calls)
        buttons = [
            self._build_action_button(action)
            for action in self.view.legal_actions
            if not isinstance(action, CardAction | Swap)
            and not (has_switch and isinstance(action, Call) and action.alone != alone)
        ]
        hint = self.hint
        if has_switch:
            hinted = isinstance(hint, Call) and hint.alone != alone
            buttons.append(
                Control(
                    "alone", "Alone", (TableCommand.TOGGLE_ALONE,), "switch", "A", active=alone, hinted=hinted
                )
            )
        if self._swaps:
            commands = (TableCommand.TOGGLE_SWAPPING,)
            hinted = isinstance(hint, Swap)
            buttons.append(Control("swapping", "Farmer’s hand", commands, key="F", hinted=hinted))
        return tuple(buttons)

    def _build_action_button(self, action: Action) -> Control:
        board = self.view.board
        rejection_reason = self._get_rejection_reason(action)
        name = format_move(action, board) if not isinstance(action, Swap) else ""
        button = Control(
            f"{self.number}/{action}",
            name,
            (Act(self.number, action),),
            "primary",
            accessible_text=name,
            action=str(action),
            enabled=not rejection_reason,
            rejection_reason=rejection_reason,
            hinted=action == self.hint,
        )
        match action:
            case Call(_, alone) if board.phase is Phase.CHOOSE_ALONE:
                return replace(button, key="A" if alone else "O", style="primary" if alone else "plain")
            case Call(suit) if board.phase is Phase.ROUND_ONE:
                return replace(button, key="O", suit=suit)
            case Call(suit) | NameTrump(suit):
                suffix = " alone" if isinstance(action, Call) and action.alone else ""
                label = suit.label.capitalize() + suffix
                return replace(button, label=label, key=suit.upper(), suit=suit, style="suit")
            case Pass():
                return replace(button, key="P", style="plain")
            case DefendAlone():
                return replace(button, key="A")
        return replace(button, key="S")

    def build_prompt(self, narrator: Narrator, shows_rejection: bool = True) -> Prompt:
        """Return the prompt. With `shows_rejection`, `rejection_reason` replaces its note."""
        title, note = self._format_prompt(narrator)
        if self.raised_card:
            note = "Press it again to confirm."
        id = f"{self.number}" if self.swap_selection is None else f"{self.number}/swapping"
        reason = self.rejection_reason if shows_rejection else ""
        return Prompt(id, title, reason or note, bool(reason), self._build_buttons(), self.expects_card)

    def _format_prompt(self, narrator: Narrator) -> tuple[str, str]:
        """Return the prompt's title, and a note that explains any missing choice."""
        board = self.view.board
        calls = self._calls
        suit = board.upcard.suit.label
        if self.swap_selection is not None:
            return "Farmer’s hand", "Choose three low cards to swap for three from the kitty."
        match board.phase:
            case Phase.NAME_BLIND:
                return "The joker is up", "Name trump before you see your cards."
            case Phase.CHOOSE_ALONE:
                return format_trump(calls[0].suit), "The joker is yours. Will you go alone?"
            case Phase.ROUND_ONE if not calls:
                return f"You hold no {suit}", _MUST_HOLD_NOTE
            case Phase.ROUND_ONE if all(call.alone for call in calls):
                return f"Make {suit} trump?", "As the dealer’s partner, you may order it up only alone."
            case Phase.ROUND_ONE:
                return f"Make {suit} trump?", ""
            case Phase.ROUND_TWO if self.wants_alone:  # the longer labels need the note's space
                return "Name trump, or pass" if Pass() in self.view.legal_actions else "Name trump", ""
            case Phase.ROUND_TWO if Pass() not in self.view.legal_actions:
                return "Name trump", "Everyone has passed. The dealer is stuck, and cannot pass."
            case Phase.ROUND_TWO if len({call.suit for call in calls} - {Suit.NONE}) < 3:
                return "Name trump, or pass", _MUST_HOLD_NOTE
            case Phase.ROUND_TWO:
                return "Name trump, or pass", ""
            case Phase.DEALER_DISCARD:
                return "Choose a card to discard", ""
            case Phase.LONER_DISCARD:
                return "Choose a card to discard", "Your partner has handed you their best."
            case Phase.DEFEND:
                assert board.maker is not None
                title = f"{narrator.get_name(board.maker)} goes alone"
                if board.to_act == get_left_seat(board.maker):
                    return title, "Defend alone, and a euchre scores 4. If not, your partner is asked."
                return title, "Defend alone, and a euchre scores 4."
            case Phase.GIVE:
                return "Hand over your best card", "Your partner is going alone."
        return "Your turn" if board.trick else "Your lead", ""


def attach_disabled_button(
    card_model: CardViewModel, card: Card, trump: Suit | None, hinted: bool = False
) -> CardViewModel:
    """Return `card_model` with a disabled button, so that a screen reader can still reach it."""
    accessible_text = _describe_card(card, trump, {"hinted": hinted})
    button = Control(
        card,
        card.label,
        style="card",
        accessible_text=accessible_text,
        action=card,
        enabled=False,
        hinted=hinted,
    )
    return replace(card_model, button=button)


def _describe_card(card: Card, trump: Suit | None, states: dict[str, bool]) -> str:
    states = {"trump": get_effective_suit(card, trump) == trump, **states}
    return ", ".join([card.label, *(state for state, applies in states.items() if applies)])
