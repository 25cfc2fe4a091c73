"""Card counting: what a seat can deduce once trump is known."""

from functools import cached_property

from engine.board import SEATS, SeatCard, find_winning_play, get_partner_seat, get_side
from engine.cards import Card, Suit, get_effective_suit, get_strength, get_trick_rank
from engine.view import View


class CardTracker:
    """Deductions from one view. Nothing is inferred from how other seats choose to call or play."""

    def __init__(self, view: View) -> None:
        board = view.board
        assert board.trump is not None
        self.view = view
        self.board = board
        self.trump = board.trump
        self.winning_play: SeatCard | None = (
            find_winning_play(board.trick, self.trump) if board.trick else None
        )

    def get_suit(self, card: Card) -> Suit:
        return get_effective_suit(card, self.trump)

    def get_strength(self, card: Card) -> int:
        return get_strength(card, self.trump)

    def is_trump(self, card: Card) -> bool:
        return get_effective_suit(card, self.trump) is self.trump

    def list_held_cards(self, suit: Suit) -> list[Card]:
        """Return this seat's cards of `suit`, lowest first."""
        cards = [card for card in self.view.cards if get_effective_suit(card, self.trump) is suit]
        return sorted(cards, key=self.get_strength)

    @cached_property
    def unseen_cards(self) -> tuple[Card, ...]:
        return self.view.unseen_cards

    @cached_property
    def _unseen_by_suit(self) -> dict[Suit, list[Card]]:
        by_suit: dict[Suit, list[Card]] = {}
        for card in self.unseen_cards:
            by_suit.setdefault(get_effective_suit(card, self.trump), []).append(card)
        return by_suit

    def list_unseen_cards(self, suit: Suit) -> list[Card]:
        return self._unseen_by_suit.get(suit, [])

    @cached_property
    def voids(self) -> tuple[set[Suit], ...]:
        """By seat, the suits that it has failed to follow."""
        voids: tuple[set[Suit], ...] = tuple(set() for _ in SEATS)
        for trick in (*self.board.tricks, self.board.trick):
            for seat, card in trick[1:]:
                if get_effective_suit(card, self.trump) is not (
                    led_suit := get_effective_suit(trick[0].card, self.trump)
                ):
                    voids[seat].add(led_suit)
        return voids

    def list_possible_cards(self, seat: int, suit: Suit) -> list[Card]:
        """Return the unseen cards of `suit` that `seat`, another seat, could hold."""
        if suit in self.voids[seat]:
            return []
        board = self.board
        return [card for card in self.list_unseen_cards(suit) if card != board.upcard or seat == board.dealer]

    @cached_property
    def opponents(self) -> list[int]:
        """The opposing seats that are not sitting out."""
        inactive_seats = self.board.sitting_out
        return [
            seat
            for seat in SEATS
            if get_side(seat) != get_side(self.view.seat) and seat not in inactive_seats
        ]

    @cached_property
    def opponents_to_play(self) -> list[int]:
        played_seats = [seat for seat, _ in self.board.trick]
        return [seat for seat in self.opponents if seat not in played_seats]

    @property
    def is_making(self) -> bool:
        """Whether this seat's side called."""
        return self.board.maker in (self.view.seat, get_partner_seat(self.view.seat))

    @cached_property
    def tricks_lost(self) -> int:
        return self.board.tricks_by_side[1 - get_side(self.view.seat)]

    @property
    def partner_is_winning(self) -> bool:
        return self.winning_play is not None and self.winning_play.seat == get_partner_seat(self.view.seat)

    @property
    def partner_is_certain_to_win(self) -> bool:
        """Whether partner's card takes this trick whatever the opponents hold."""
        return (
            self.winning_play is not None
            and self.partner_is_winning
            and not self.find_threats(self.winning_play.card)
        )

    def count_higher_unseen(self, card: Card) -> int:
        """Return the number of unseen cards of the same suit that outrank `card`."""
        card_strength = get_strength(card, self.trump)
        return sum(
            [
                get_strength(other, self.trump) > card_strength
                for other in self.list_unseen_cards(self.get_suit(card))
            ]
        )

    def is_highest(self, card: Card) -> bool:
        """Return whether no unseen card of the same suit outranks `card`."""
        return not self.count_higher_unseen(card)

    def can_beat_trick(self, card: Card) -> bool:
        """Return whether `card` outranks every card in the current trick."""
        if self.winning_play is None:
            return True
        led_suit = self.get_suit(self.board.trick[0].card)
        return get_trick_rank(card, led_suit, self.trump) > get_trick_rank(
            self.winning_play.card, led_suit, self.trump
        )

    def find_threats(self, card: Card) -> set[Card]:
        """Return the cards with which an opponent still to play might beat `card`."""
        led_suit = self.board.led_suit or self.get_suit(card)
        trick_rank = get_trick_rank(card, led_suit, self.trump)
        return {
            other
            for seat in self.opponents_to_play
            for suit in {led_suit, self.trump}
            for other in self.list_possible_cards(seat, suit)
            if get_trick_rank(other, led_suit, self.trump) > trick_rank
        }

    def is_certain_winner(self, card: Card) -> bool:
        """Return whether playing `card` now wins the trick for this side, whatever the opponents hold."""
        return self.can_beat_trick(card) and not self.find_threats(card)

    def is_equivalent(self, card: Card, other: Card) -> bool:
        """Return whether `card` and `other` share a suit and no live card ranks between them."""
        if self.get_suit(card) is not self.get_suit(other) or self.can_beat_trick(
            card
        ) != self.can_beat_trick(other):
            return False
        return self.count_higher_unseen(card) == self.count_higher_unseen(other)
