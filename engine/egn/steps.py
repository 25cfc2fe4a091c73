"""Convert a parsed deal into engine actions, and use the engine to assign each action to a seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.actions import Action, Call, DefendAlone, Discard, Give, NameTrump, Pass, Play, Swap
from engine.board import SEATS, Board, Phase, get_left_seat, get_side
from engine.cards import JOKER, Suit, get_effective_suit, get_trick_rank, parse_cards
from engine.egn.document import EgnError
from engine.egn.notation import CardPattern
from engine.egn.parsed_deal import Comments, ParsedDeal
from engine.errors import IllegalActionError
from engine.hand import UPCARD_INDEX, Hand, apply_hand_action, deal_hand
from engine.rules import FarmersHand

_ANY_SWAP = Swap(parse_cards("9c 9d 9h"))  # allowed under every farmer's hand


@dataclass(frozen=True)
class DealStep:
    seat: int
    action: Action  # its cards are placeholders for `cards`
    cards: tuple[CardPattern, ...]
    before: Board
    after: Board
    is_stated: bool  # False if the rules require a step that the file omits
    comments: tuple[str, ...] = ()


class StepFinder:
    """Computes the steps of one deal. `stop_reason` is non-empty if they end early."""

    def __init__(self, deal: ParsedDeal, names: Sequence[str]) -> None:
        self._deal = deal
        self._names = names
        self.steps: list[DealStep] = []
        self.stop_reason = ""
        called_suit = next(filter(None, deal.calls), None)
        is_ordered_up = called_suit is not None and deal.calls.index(called_suit) < 4
        matching_cards = [
            card for card in sorted(deal.upcard.cards) if (card.suit == called_suit) == is_ordered_up
        ]
        upcard = (matching_cards or sorted(deal.upcard.cards))[0]
        deck = [card for card in deal.rules.cards if card != upcard]
        deck.insert(UPCARD_INDEX, upcard)
        self._board = deal_hand(deal.rules, deal.dealer, deck).board
        self._add_calling_steps()
        self._add_steps_before_play()
        self._add_play_steps()
        while self.steps and not self.steps[-1].is_stated:
            self.steps.pop()

    def _add_step(self, action: Action, *cards: CardPattern, is_stated: bool = True) -> None:
        """Apply `action`. The hands are not known yet, so assume that the seat holds the required cards."""
        board = self._board
        seat = self._board.to_act
        action_text = f"plays {cards[0]}" if isinstance(action, Play) else "calls"
        if seat is None:
            raise EgnError(f"The hand is over, yet somebody {action_text}.")
        assumed_cards = board.rules.cards
        if isinstance(action, Play | Swap):
            assumed_cards = (action.card,) if isinstance(action, Play) else action.cards
        try:
            self._board = apply_hand_action(Hand(board, (assumed_cards,) * 4, ()), seat, action)[0].board
        except IllegalActionError as error:
            if isinstance(action, Play):
                raise EgnError(f"{cards[0]} is played before trump is called.") from None
            raise EgnError(f"{self._names[seat]} cannot make the call '{action}'. {error}") from None
        self.steps.append(DealStep(seat, action, cards, board, self._board, is_stated))

    def _attach_comments(self, comments: Comments, step_indices: list[int]) -> None:
        """Attach `comments` to the steps at `step_indices`. An index past the end maps to the last step."""
        for index, texts in sorted(comments.items()) if step_indices else ():
            step_index = step_indices[min(index, len(step_indices) - 1)]
            self.steps[step_index] = replace(
                self.steps[step_index], comments=self.steps[step_index].comments + texts
            )

    def _add_calling_steps(self) -> None:
        deal = self._deal
        call_indices = []
        calls = deal.calls
        if self._board.upcard == JOKER:
            calls = self._add_blind_naming(calls)
        for suit in calls:
            if self._board.maker is not None:
                raise EgnError("The calls go on after trump is named.")
            self._swap_if_due()
            self._add_step(Pass() if suit is None else Call(suit, deal.alone))
            call_indices.append(len(self.steps) - 1)
        self._swap_if_due()
        self._attach_comments(deal.call_comments, call_indices)
        if deal.swapper != self._board.swapper:
            raise EgnError("A swap with the kitty outside a first-round turn is a variant not played here.")

    def _add_blind_naming(self, calls: list[Suit | None]) -> list[Suit | None]:
        named_suit = calls[-1] if calls else None
        if named_suit is None and len(calls) < 4:
            return []
        if named_suit is None or calls[:-1] not in ([], [None] * 3):
            raise EgnError("The joker is turned up, so the dealer must name trump, and nobody else calls.")
        self._add_step(NameTrump(named_suit))
        return [named_suit]

    def _swap_if_due(self) -> None:
        deal = self._deal
        board = self._board
        if board.phase is Phase.ROUND_ONE and board.to_act == deal.swapper and board.swapper is None:
            if deal.rules.farmers_hand is FarmersHand.OFF:
                raise EgnError("Cards are swapped with the kitty, but the ruleset has no farmer's hand.")
            self._add_step(_ANY_SWAP, *deal.swapped or [deal.unknown_card] * 3)

    def _add_hidden_move(self, action_type: type[Discard | Give], card_pattern: CardPattern | None) -> None:
        card = card_pattern or self._deal.unknown_card
        self._add_step(action_type(min(card.cards)), card, is_stated=card_pattern is not None)

    def _add_steps_before_play(self) -> None:
        deal = self._deal
        maker = self._board.maker
        if maker is None:
            return
        if self._board.phase is Phase.DEALER_DISCARD:
            self._add_hidden_move(Discard, deal.discard)
        if self._board.phase is Phase.DEFEND and deal.defender != -1:
            if deal.defender not in SEATS or get_side(deal.defender) == get_side(maker):
                raise EgnError(f'"aloneDefender" is {deal.defender}, which is not a defender\'s seat.')
            if deal.defender != get_left_seat(maker):
                self._add_step(Pass())
            self._add_step(DefendAlone())
        while self._board.phase is Phase.DEFEND:
            self._add_step(Pass(), is_stated=False)
        if deal.partners_best and (self._board.phase is not Phase.GIVE or deal.partners_best[0] != maker):
            raise EgnError(f"{deal.partners_best[1]} is handed over, but only a loner gets partner's best.")
        if self._board.phase is Phase.GIVE:
            self._add_hidden_move(Give, deal.partners_best[1] if deal.partners_best else None)
            only_discard = None if self._board.upcard_taken else deal.discard
            self._add_hidden_move(Discard, deal.loner_discard or only_discard)

    def _add_play_steps(self) -> None:
        tricks = self._deal.tricks
        first_index = len(self.steps)
        trick_size = len(SEATS) - len(self._board.sitting_out)
        known_cards = {card_pattern.card for trick in tricks for card_pattern in trick}
        if not self._board.upcard_taken:
            known_cards.add(self._deal.upcard.card)
        for number, listed_trick in enumerate(tricks, 1):
            trick = [
                CardPattern(pattern.text, pattern.cards - known_cards or pattern.cards)
                if not pattern.card
                else pattern
                for pattern in listed_trick
            ]
            if len(trick) > trick_size or (len(trick) < trick_size and number < len(tricks)):
                cards = " ".join(card_pattern.text for card_pattern in trick)
                raise EgnError(
                    f"Trick {number} ({cards}) has {len(trick)} cards, but {trick_size} people play."
                )
            ambiguous_card = next((card_pattern for card_pattern in trick if not card_pattern.card), None)
            if (
                ambiguous_card
                and len(trick) == trick_size
                and not _is_winner_certain(trick, self._board.trump)
            ):
                self.stop_reason = f"Who takes trick {number} depends on {ambiguous_card}"
                break
            for card_pattern in trick:
                self._add_step(Play(min(card_pattern.cards)), card_pattern)
        self._attach_comments(self._deal.play_comments, list(range(first_index, len(self.steps))))


def _is_winner_certain(trick: list[CardPattern], trump: Suit | None) -> bool:
    winners = set()
    for lead in trick[0].cards:
        led_suit = get_effective_suit(lead, trump)
        candidate_sets = [{lead}, *(card_pattern.cards for card_pattern in trick[1:])]
        trick_ranks = [[get_trick_rank(card, led_suit, trump) for card in cards] for cards in candidate_sets]
        guaranteed_rank = max(map(min, trick_ranks))
        winners |= {
            index
            for index, possible_ranks in enumerate(trick_ranks)
            if max(possible_ranks) >= guaranteed_rank
        }
    return len(winners) == 1
