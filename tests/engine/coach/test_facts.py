"""Verify every fact that the coach can state against the actual locations of the cards."""

import re
from collections import Counter
from functools import cache
from random import Random

from engine.actions import Call
from engine.board import (
    HAND_SIZE,
    SEATS,
    SeatCard,
    determine_outcome,
    find_winning_play,
    get_partner_seat,
    get_side,
)
from engine.cards import JOKER, Suit, get_effective_suit, get_strength
from engine.coach.facts import describe_fact
from engine.game import apply_action
from engine.record import iter_record_steps
from engine.view import create_view
from tests.engine.support import deal_game, get_turn_view, sample_rules
from tools.drivers.games import play_game

NUMBER_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


class MoveOracle:
    """One move, with access to every hidden card."""

    def __init__(self, game, action, alternative):
        self.game = game
        self.action = action
        self.board = game.hand.board
        self.alternative_card = getattr(alternative, "card", None)
        self.seat = game.to_act
        self.trump = self.board.trump
        self.cards_by_seat = game.hand.cards_by_seat
        self.own_cards = self.cards_by_seat[self.seat]
        self.card = getattr(action, "card", None)
        self.retained_cards = [card for card in self.own_cards if card != self.card]
        self.other_seats_cards = [
            card for seat in SEATS if seat != self.seat for card in self.cards_by_seat[seat]
        ]
        self.winning_play = find_winning_play(self.board.trick, self.trump) if self.board.trick else None

    def filter_by_suit_name(self, noun, cards):
        suit = self.trump if noun == "trump" else Suit[noun.rstrip("s").upper() + "S"]
        return [card for card in cards if get_effective_suit(card, self.trump) is suit]

    def get_strength(self, card):
        return get_strength(card, self.trump)

    def list_higher_cards(self, noun, reference_card):
        assert self.filter_by_suit_name(noun, [reference_card])
        return [
            card
            for card in self.filter_by_suit_name(noun, self.other_seats_cards)
            if self.get_strength(card) > self.get_strength(reference_card)
        ]

    def list_unseen_cards(self, card):
        """Return the cards of the same suit as `card` that the seat has not seen."""
        view = get_turn_view(self.game)
        seen_cards = {
            *self.own_cards,
            *view.discards,
            *view.swapped,
            *(play.card for play in self.board.plays),
        }
        seen_cards |= set() if self.board.upcard_taken else {self.board.upcard}
        suit = get_effective_suit(card, self.trump)
        return [
            candidate
            for candidate in set(self.board.rules.cards) - seen_cards
            if get_effective_suit(candidate, self.trump) is suit
        ]

    def count_higher_unseen(self, card):
        return sum(
            self.get_strength(candidate) > self.get_strength(card)
            for candidate in self.list_unseen_cards(card)
        )

    def is_retained(self, label):
        return self.alternative_card in self.retained_cards and self.alternative_card.label == label

    def list_opponents(self):
        return [seat for seat in SEATS if (seat - self.seat) % 2 and seat not in self.board.sitting_out]

    def has_opponent_to_play(self):
        return bool(set(self.list_opponents()) - {play.seat for play in self.board.trick})

    def list_singletons(self):
        suits = Counter(get_effective_suit(card, self.trump) for card in self.own_cards)
        return [
            card
            for card in self.own_cards
            if suits[card.suit] == 1 and not self.filter_by_suit_name("trump", [card])
        ]

    @property
    def is_making(self):
        return get_side(self.board.maker) == get_side(self.seat)

    def can_beat_trick(self, card):
        return find_winning_play((*self.board.trick, SeatCard(self.seat, card)), self.trump).seat == self.seat

    def is_unbeatable(self, label):
        return self.winning_play.card.label == label and not any(
            self.can_beat_trick(play.card) for play in self.game.hand.legal_actions
        )

    def find_possible_winners(self):
        """Return every seat that can win this trick, over all legal continuations."""

        def search_trick(game, action):
            game = apply_action(game, game.to_act, action)[0]
            if not game.hand.board.trick:
                return {find_winning_play(game.hand.board.tricks[-1], self.trump).seat}
            return set().union(*(search_trick(game, reply) for reply in game.hand.legal_actions))

        return search_trick(self.game, self.action)

    def is_won_by_own_side(self):
        return self.find_possible_winners() <= {self.seat, get_partner_seat(self.seat)}

    def find_possible_outcomes(self):
        board = self.board
        maker_tricks = board.tricks_by_side[get_side(board.maker)]
        remaining_tricks = HAND_SIZE - len(board.tricks)
        alone = board.alone, board.lone_defender is not None
        return {
            determine_outcome(board.rules, maker_tricks + extra_tricks, *alone)
            for extra_tricks in range(remaining_tricks + 1)
        }

    def matches_holding(self, holding_text, cards, trump):
        trumps = [card for card in cards if get_effective_suit(card, trump) is trump]
        has_right_bower = "J" + trump in trumps
        has_left_bower = "J" + trump.next in trumps
        numbers = [NUMBER_WORDS.index(word) for word in holding_text.split() if word in NUMBER_WORDS]
        aces = sum(card.rank == "A" for card in cards if card not in trumps)
        return (
            numbers == ([aces] if trump is Suit.NONE else [len(trumps), aces] if aces else [len(trumps)])
            and ("both bowers" in holding_text, "joker" in holding_text)
            == (has_right_bower and has_left_bower, JOKER in trumps)
            and ("right bower" in holding_text, "left bower" in holding_text)
            == (has_right_bower and not has_left_bower, has_left_bower and not has_right_bower)
        )

    def matches_holding_sentence(self, opening, holding_text):
        suit = self.action.suit if isinstance(self.action, Call) else self.board.upcard.suit
        picks_up = self.seat == self.board.dealer and not self.board.upcard_turned_down
        cards = (*self.own_cards, self.board.upcard) if picks_up else self.own_cards
        if opening != ("With the upcard you would hold" if picks_up else f"In {suit.label} you hold"):
            return False
        if isinstance(self.action, Call):
            return self.matches_holding(holding_text, cards, suit)
        trumps = sum(get_effective_suit(card, suit) is suit for card in cards)
        return trumps < 3 and NUMBER_WORDS[trumps] in holding_text.split()

    @property
    def next_board(self):
        return apply_action(self.game, self.seat, self.action)[0].hand.board

    @property
    def callable_suits(self):
        return [action.suit for action in self.game.hand.legal_actions if isinstance(action, Call)]


CARD_REGEX = r"(\w+ of \w+|joker)"
CLAIM_CHECKS = {
    "It is your last card": lambda oracle: len(oracle.own_cards) == 1,
    r"It is your only (\w+), and you must follow suit": lambda oracle, noun: (
        oracle.filter_by_suit_name(noun, oracle.own_cards) == [oracle.card]
        and oracle.filter_by_suit_name(noun, [oracle.board.trick[0].card])
    ),
    "However the last tricks fall, the hand scores the same": lambda oracle: (
        len(oracle.find_possible_outcomes()) == 1
    ),
    "(?:No opponent can beat it|It wins the trick)": lambda oracle: (
        oracle.can_beat_trick(oracle.card) and oracle.is_won_by_own_side()
    ),
    r"Nobody else holds a higher (\w+), so only a trump can beat it": lambda oracle, noun: (
        not oracle.list_higher_cards(noun, oracle.card)
    ),
    "With the trump first, the defenders must guess which card to keep for the last trick": lambda oracle: (
        oracle.is_making
        and oracle.filter_by_suit_name("trump", oracle.own_cards) == [oracle.card]
        and len(oracle.retained_cards) == 1
    ),
    "No opponent can beat it, and the makers must spend any trumps on it": lambda oracle: (
        oracle.is_won_by_own_side() and not oracle.is_making and oracle.next_board.led_suit is oracle.trump
    ),
    "Your partner can still pick it up, or go alone": lambda oracle: (
        oracle.board.dealer == get_partner_seat(oracle.seat) and not oracle.next_board.upcard_turned_down
    ),
    "It draws any trumps that the defenders have left": lambda oracle: (
        oracle.is_making and oracle.next_board.led_suit is oracle.trump
    ),
    "It makes the makers spend a trump, and saves your side cards for the end": lambda oracle: (
        not oracle.is_making
        and oracle.next_board.led_suit is oracle.trump
        and oracle.filter_by_suit_name("trump", oracle.retained_cards) != oracle.retained_cards
    ),
    "The other side called, and a trump lead would draw your own side’s trumps for them": lambda oracle: (
        not oracle.is_making
        and oracle.filter_by_suit_name("trump", [oracle.card, oracle.alternative_card])
        == [oracle.alternative_card]
    ),
    r"An opponent has no (\w+), and may trump that suit": lambda oracle, noun: (
        oracle.filter_by_suit_name(noun, [oracle.alternative_card])
        and any(
            not oracle.filter_by_suit_name(noun, oracle.cards_by_seat[seat])
            for seat in oracle.list_opponents()
        )
    ),
    r"Your partner has no (\w+), and may be able to trump it": lambda oracle, noun: (
        oracle.filter_by_suit_name(noun, [oracle.card])
        and not oracle.filter_by_suit_name(noun, oracle.cards_by_seat[get_partner_seat(oracle.seat)])
        and get_partner_seat(oracle.seat) not in oracle.board.sitting_out
    ),
    f"Fewer cards can beat it than your {CARD_REGEX}": lambda oracle, label: (
        oracle.is_retained(label)
        and oracle.count_higher_unseen(oracle.card) < oracle.count_higher_unseen(oracle.alternative_card)
    ),
    rf"This keeps your {CARD_REGEX}, and nobody else holds a higher (\w+)": lambda oracle, label, noun: (
        oracle.is_retained(label) and not oracle.list_higher_cards(noun, oracle.alternative_card)
    ),
    f"This keeps your {CARD_REGEX}, a trump, for a later trick": lambda oracle, label: (
        oracle.is_retained(label) and oracle.filter_by_suit_name("trump", [oracle.alternative_card])
    ),
    r"This keeps the higher (\w+)": lambda oracle, noun: (
        len(oracle.filter_by_suit_name(noun, [oracle.card, oracle.alternative_card])) == 2
        and oracle.get_strength(oracle.card) < oracle.get_strength(oracle.alternative_card)
    ),
    rf"This keeps a guard for your {CARD_REGEX}, which only one (\w+) can beat": lambda oracle, label, noun: (
        [
            oracle.count_higher_unseen(card)
            for card in oracle.filter_by_suit_name(noun, oracle.retained_cards)
            if card.label == label
        ]
        == [1]
        and len(oracle.filter_by_suit_name(noun, oracle.retained_cards)) == 2
    ),
    f"This keeps your {CARD_REGEX}, which fewer cards can beat": lambda oracle, label: (
        oracle.is_retained(label)
        and oracle.count_higher_unseen(oracle.alternative_card) < oracle.count_higher_unseen(oracle.card)
    ),
    f"This keeps your {CARD_REGEX}: more cards of its suit are out, "
    "so it is harder to trump": lambda oracle, label: (
        oracle.is_retained(label)
        and len(oracle.list_unseen_cards(oracle.alternative_card))
        > len(oracle.list_unseen_cards(oracle.card))
        and not oracle.filter_by_suit_name("trump", [oracle.alternative_card])
    ),
    f"It is enough to beat the {CARD_REGEX}, and it keeps your {CARD_REGEX}": lambda oracle, best, label: (
        oracle.can_beat_trick(oracle.card)
        and oracle.winning_play.card.label == best
        and oracle.is_retained(label)
    ),
    f"An opponent has still to play, and your {CARD_REGEX} would be easier to beat": lambda oracle, label: (
        oracle.has_opponent_to_play()
        and oracle.is_retained(label)
        and oracle.get_strength(oracle.alternative_card) < oracle.get_strength(oracle.card)
    ),
    f"An opponent has still to play, and might beat your partner’s {CARD_REGEX}": lambda oracle, label: (
        oracle.has_opponent_to_play()
        and oracle.winning_play.seat == get_partner_seat(oracle.seat)
        and oracle.winning_play.card.label == label
    ),
    "It takes the trick from your partner, so that you lead next": lambda oracle: (
        oracle.winning_play.seat == get_partner_seat(oracle.seat)
        and oracle.find_possible_winners() == {oracle.seat}
    ),
    f"It (trumps|overtrumps|beats) their {CARD_REGEX}": lambda oracle, verb, label: (
        oracle.can_beat_trick(oracle.card)
        and oracle.winning_play.card.label == label
        and oracle.winning_play.seat in oracle.list_opponents()
        and (verb == "beats") == (get_effective_suit(oracle.card, oracle.trump) is oracle.board.led_suit)
    ),
    "Your partner has already won this trick": lambda oracle: (
        oracle.find_possible_winners() == {get_partner_seat(oracle.seat)}
    ),
    "No opponent can beat your partner’s card": lambda oracle: (
        oracle.find_possible_winners() == {get_partner_seat(oracle.seat)}
    ),
    f"Your partner’s {CARD_REGEX} is winning so far": lambda oracle, label: (
        oracle.winning_play.seat == get_partner_seat(oracle.seat) and oracle.winning_play.card.label == label
    ),
    f"You cannot beat the {CARD_REGEX}": lambda oracle, label: oracle.is_unbeatable(label),
    r"(?:With no|It leaves you with no) (\w+)(?: left,|, so) you can trump that suit": lambda oracle, noun: (
        not oracle.filter_by_suit_name(noun, oracle.retained_cards)
        and oracle.filter_by_suit_name("trump", oracle.retained_cards)
    ),
    "No discard would empty a side suit, so let the lowest of one go": lambda oracle: (
        not oracle.list_singletons()
    ),
    "Only throwing an ace would empty a side suit, so let the lowest of another go": lambda oracle: (
        {card.rank for card in oracle.list_singletons()} == {"A"}
    ),
    "You hold no higher card": lambda oracle: (
        oracle.get_strength(oracle.card) == max(map(oracle.get_strength, oracle.own_cards))
    ),
    "It is your highest trump": lambda oracle: (
        oracle.card == max(oracle.filter_by_suit_name("trump", oracle.own_cards), key=oracle.get_strength)
    ),
    r"(With the upcard you would hold|In [\w ]+? you hold) (.+)": MoveOracle.matches_holding_sentence,
    "Alone you could not take all five tricks, "
    f"since the dealer gets the {CARD_REGEX}": lambda oracle, label: (
        oracle.board.dealer in oracle.list_opponents()
        and all(
            get_strength(card, oracle.action.suit) < get_strength(oracle.board.upcard, oracle.action.suit)
            for card in oracle.own_cards
        )
    ),
    "As the dealer, you cannot pass": lambda oracle: "pass" not in map(str, oracle.game.hand.legal_actions),
    f"You get the {CARD_REGEX} as a trump, and can throw away your worst card": lambda oracle, label: (
        oracle.next_board.upcard_taken
        and oracle.seat == oracle.board.dealer
        and oracle.board.upcard.label == label
    ),
    f"Ordering it up would hand the other side the {CARD_REGEX} as a trump": lambda oracle, label: (
        oracle.board.dealer in oracle.list_opponents()
        and not oracle.board.upcard_turned_down
        and oracle.board.upcard.label == label
    ),
    r"With (\w+) as trump you would hold neither bower": lambda oracle, name: (
        not any(
            card.rank == "J" and get_effective_suit(card, Suit[name.upper()]) is Suit[name.upper()]
            for card in oracle.own_cards
        )
    ),
    "If everyone passes, the dealer must call": lambda oracle: oracle.board.rules.stick_the_dealer,
    r"You may yet get to call (\w+), where you hold (.+)": lambda oracle, name, holding_text: (
        oracle.board.upcard.suit.label != name
        and not oracle.board.upcard_turned_down
        and oracle.matches_holding(holding_text, oracle.own_cards, Suit[name.upper()])
    ),
    "You hold no suit that you may call": lambda oracle: not oracle.callable_suits,
    r"No suit that you may call gives you more than (\w+) trumps?": lambda oracle, max_count_word: all(
        sum(get_effective_suit(card, suit) is suit for card in oracle.own_cards)
        <= NUMBER_WORDS.index(max_count_word)
        for suit in oracle.callable_suits
    ),
    "Defending alone would put your partner out of the hand": lambda oracle: (
        "defend" in map(str, oracle.game.hand.legal_actions)
    ),
    "You hold (.+), and a euchre on your own scores 4": lambda oracle, holding_text: (
        oracle.matches_holding(holding_text, oracle.own_cards, oracle.trump)
        and oracle.next_board.lone_defender == oracle.seat
    ),
    "It trades three low cards for three from the kitty": lambda oracle: all(
        card.rank in "789T" for card in oracle.action.cards
    ),
    "You cannot see your cards yet, so one suit is as good as another": lambda oracle: (
        not get_turn_view(oracle.game).cards
    ),
}


@cache
def match_claim(sentence):
    matches = [
        (pattern, match) for pattern in CLAIM_CHECKS if (match := re.fullmatch(pattern + r"\.", sentence))
    ]
    assert len(matches) == 1, sentence
    return matches[0]


def test_facts_are_true_for_every_legal_move():
    claim_counts = Counter()
    rng = Random(0)
    for seed in range(130):
        record, _ = play_game(seed, sample_rules(Random(seed)), max_deals=5)
        for game in (step.before for step in iter_record_steps(record) if step.action):
            view = create_view(game, game.to_act)
            for action in view.legal_actions:
                alternative = rng.choice([None, *(other for other in view.legal_actions if other != action)])
                for sentence in re.findall(r"\w[^.]*\.", describe_fact(view, action, alternative)):
                    pattern, match = match_claim(sentence)
                    assert CLAIM_CHECKS[pattern](MoveOracle(game, action, alternative), *match.groups()), (
                        sentence,
                        action,
                        view,
                    )
                    claim_counts[pattern] += 1
    assert set(CLAIM_CHECKS) - set(claim_counts) == set()


def test_fact_omits_weak_holding_for_call():
    view = get_turn_view(deal_game({0: "9c Tc Qs 9s Td"}, "Jh"))
    assert describe_fact(view, Call(Suit.HEARTS)) == ""
    assert describe_fact(view, view.legal_actions[0]) == "In hearts you hold no trumps."
