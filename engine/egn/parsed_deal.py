"""One deal as the file states it, parsed but not yet validated against the rules."""

from dataclasses import dataclass, field

from engine.board import HAND_SIZE, SEATS, get_partner_seat
from engine.cards import JOKER, Card, Suit
from engine.egn.document import EgnError, JsonObject, quote_value, validate_list
from engine.egn.notation import (
    UNKNOWN,
    CardPattern,
    has_relative_suit,
    normalize_card_text,
    parse_printed_suit,
    read_card,
)
from engine.rules import Rules

BIDDING = "EUCHRE_BIDDING"
PLAY = "TRICK_PLAY"
MAX_LIST_LENGTH = 12  # cards in any one list: the largest kitty
Comments = dict[int, tuple[str, ...]]  # by the index of a call, or of a card played


@dataclass
class ParsedDeal:
    rules: Rules
    dealer: int
    upcard: CardPattern
    hands: list[list[Card]]  # may be incomplete, as may `kitty` and `calls`
    kitty: list[Card]
    calls: list[Suit | None]  # None is a pass
    alone: bool
    defender: int
    discard: CardPattern | None
    tricks: list[list[CardPattern]]
    first_lead: int  # only version 1.0 states it; otherwise -1
    call_comments: Comments
    play_comments: Comments
    has_relative_suits: bool  # the file names no absolute trump suit, so spades are used
    swapper: int | None = None
    drawn: list[Card] = field(default_factory=list)
    swapped: list[CardPattern] = field(default_factory=list)
    partners_best: tuple[int, CardPattern] | None = None  # the loner who gets it, and the card
    loner_discard: CardPattern | None = None

    @property
    def unknown_card(self) -> CardPattern:
        return read_card(UNKNOWN, self.rules, None)


def _read_seat(fields: JsonObject, key: str) -> int:
    seat = fields.read_field(key, int)
    if seat not in SEATS:
        raise EgnError(f"{quote_value(key)} is {quote_value(seat)}, but the seats are 0 to 3.")
    return seat


def _read_phases(deal: JsonObject) -> tuple[JsonObject, JsonObject]:
    phases_by_type: dict[str, JsonObject] = {}
    for phase in deal.read_list("phases", JsonObject, 2):
        phase_type = phase.read_field("type", str)
        if phase_type.strip().upper() not in (BIDDING, PLAY):
            raise EgnError(
                f"The phase {quote_value(phase_type)} belongs to a variant that is not played here."
            )
        if phases_by_type.setdefault(phase_type.strip().upper(), phase) is not phase:
            raise EgnError(f"The phase {quote_value(phase_type)} is given twice.")
    return phases_by_type.get(BIDDING, JsonObject([])), phases_by_type.get(PLAY, JsonObject([]))


def _read_comments(phase: JsonObject, key: str) -> Comments:
    comments = {}
    for index, texts in phase.read_field(key, JsonObject, JsonObject([])).items():
        if not (index.isdecimal() and len(index) < 10):
            raise EgnError(f"{quote_value(key)} has the key {quote_value(index)} where a number belongs.")
        comments[int(index)] = tuple(
            validate_list(texts if isinstance(texts, list) else [texts], str, key, 50)
        )
    return comments


def _read_card_lists(fields: JsonObject, key: str) -> list[list[str]]:
    return [validate_list(cards, str, key, MAX_LIST_LENGTH) for cards in fields.read_list(key, list, 10)]


def _read_call(text: str, upcard_suit: Suit | None, default_trump: Suit | None) -> Suit | None:
    word = text.strip().lower()
    if word == "pass":
        return None
    if word in tuple(Suit):
        return Suit(word)
    if word not in ("order", "x"):
        raise EgnError(f"{quote_value(text)} is not a call. The calls are Pass, Order, c, d, h, s and n.")
    suit = (upcard_suit if word == "order" else None) or default_trump
    if suit is None:
        raise EgnError(f"The call {quote_value(text)} does not say which suit is trump.")
    return suit


def _read_exchange(parsed_deal: ParsedDeal, exchange: JsonObject, cards: list[CardPattern]) -> None:
    """Cards with no sender come from the kitty. Cards whose sender is the receiver are discarded."""
    receiver = _read_seat(exchange, "receiver")
    sender = None if exchange.get("sender") is None else _read_seat(exchange, "sender")
    if len(cards) == 1 and sender == receiver and not parsed_deal.loner_discard:
        parsed_deal.loner_discard = cards[0]
    elif len(cards) <= 1 and sender == get_partner_seat(receiver) and not parsed_deal.partners_best:
        parsed_deal.partners_best = receiver, cards[0] if cards else parsed_deal.unknown_card
    elif len(cards) == 1 and sender is None and not parsed_deal.partners_best:
        parsed_deal.partners_best = receiver, cards[0]
    elif len(cards) in (0, 3) and sender in (None, receiver) and parsed_deal.swapper in (None, receiver):
        parsed_deal.swapper = receiver
        if sender is None:
            parsed_deal.drawn = _filter_exact_cards(cards)
        else:
            parsed_deal.swapped = cards
    else:
        raise EgnError(
            "This exchange of cards is a variant that is not played here. Only partner's best and one "
            "swap of three cards with the kitty are read."
        )


def _filter_exact_cards(cards: list[CardPattern]) -> list[Card]:
    return [card_pattern.card for card_pattern in cards if card_pattern.card]


def parse_deal(deal: JsonObject, rules: Rules) -> ParsedDeal:
    state = deal.read_field("initialState", JsonObject)
    bidding, play = _read_phases(deal)
    dealer = _read_seat(state, "dealer")
    upcard = state.read_field("upCard", str)
    hands = _read_card_lists(state, "playerCards") or _read_card_lists(state, "player_cards")
    tricks = _read_card_lists(play, "tricks")
    if any(hands[len(SEATS) :]):
        raise EgnError("More than four hands are listed, which is a variant that is not played here.")

    is_relative = normalize_card_text(upcard) == "r" or any(
        map(has_relative_suit, sum(hands + tricks, [upcard]))
    )
    default_trump = Suit.SPADES if is_relative else None
    call_texts = bidding.read_list("calls", str, 16)
    calls = [_read_call(call_text, parse_printed_suit(upcard), default_trump) for call_text in call_texts]
    called_suit = next(filter(None, calls), None)
    trump = called_suit or parse_printed_suit(upcard) or default_trump

    def read_cards(texts: list[str]) -> list[CardPattern]:
        return [read_card(text, rules, trump) for text in texts]

    discard = bidding.read_field("discard", str, "")
    parsed_deal = ParsedDeal(
        rules=rules,
        dealer=dealer,
        upcard=read_cards([upcard])[0],
        hands=[_filter_exact_cards(read_cards(hands[seat])) if seat < len(hands) else [] for seat in SEATS],
        kitty=_filter_exact_cards(read_cards(state.read_list("kitty", str, MAX_LIST_LENGTH))),
        calls=calls,
        alone=bidding.read_field("isAlone", bool, False) or play.read_field("isAlone", bool, False),
        defender=bidding.read_field("aloneDefender", int, -1),
        discard=read_cards([discard])[0] if discard.strip() else None,
        tricks=[read_cards(trick) for trick in tricks],
        first_lead=play.read_field("initialLead", int, -1),
        call_comments=_read_comments(bidding, "callAnnotations"),
        play_comments=_read_comments(play, "playAnnotations"),
        has_relative_suits=is_relative
        and not parse_printed_suit(upcard)
        and called_suit not in [call_text.lower() for call_text in call_texts],
    )
    for exchange in bidding.read_list("cardExchanges", JsonObject, 4):
        _read_exchange(parsed_deal, exchange, read_cards(exchange.read_list("cards", str, MAX_LIST_LENGTH)))
    _normalize_deal(parsed_deal)
    return parsed_deal


def _normalize_deal(parsed_deal: ParsedDeal) -> None:
    """Normalize `parsed_deal` in place. Some files list the dealer's hand and the kitty after the pick-up."""
    upcard = parsed_deal.upcard.card
    discard = parsed_deal.discard and parsed_deal.discard.card
    parsed_deal.hands[parsed_deal.dealer] = [
        card for card in parsed_deal.hands[parsed_deal.dealer] if card != upcard
    ]
    parsed_deal.kitty = [card for card in parsed_deal.kitty if card not in (upcard, discard)]
    while parsed_deal.tricks and not parsed_deal.tricks[-1]:
        parsed_deal.tricks.pop()
    if not upcard:  # a turned joker changes the calling, so it would have been named
        parsed_deal.upcard = CardPattern(parsed_deal.upcard.text, parsed_deal.upcard.cards - {JOKER})
    for cards in parsed_deal.hands:
        if len(cards) > HAND_SIZE:
            raise EgnError(f"A hand lists {len(cards)} cards: {' '.join(cards)}.")
