"""The format's card notation, which may leave the rank or the suit unspecified."""

from dataclasses import dataclass

from engine.cards import JOKER, RANKS, SUITS, Card, Suit
from engine.egn.document import EgnError, quote_value
from engine.rules import Rules

UNKNOWN = "Xx"
_SYMBOLS = str.maketrans("♣♦♥♠", "cdhs", "\ufe0f ")


@dataclass(frozen=True)
class CardPattern:
    """A card's text in the file, and the set of cards that match it."""

    text: str
    cards: frozenset[Card]

    @property
    def card(self) -> Card | None:
        return next(iter(self.cards)) if len(self.cards) == 1 else None

    @property
    def partial_text(self) -> str | None:
        """Text such as `Xh` or `Jx` if only the suit or only the rank is known, or else None."""
        ranks = {card.rank for card in self.cards}
        suits = {card.suit.value for card in self.cards}
        if (len(ranks) == 1) == (len(suits) == 1):
            return None
        return f"{ranks.pop()}x" if len(ranks) == 1 else f"X{suits.pop()}"

    def __str__(self) -> str:
        return f"{self.text} (the {self.card.label})" if self.card else f"{self.text} (an unknown card)"


def normalize_card_text(text: str) -> str:
    """Return the canonical lower-case form of `text`. Version 1.0 writes an unknown card as a blank."""
    return text.strip().lower().translate(_SYMBOLS).replace("10", "t") or UNKNOWN.lower()


def has_relative_suit(text: str) -> bool:
    """Return whether the suit in `text` is `t` (trump), `n` (next) or `g` (a suit of the other colour)."""
    return normalize_card_text(text)[1:] in ("t", "n", "g")


def parse_printed_suit(text: str) -> Suit | None:
    return next((suit for suit in SUITS if suit == normalize_card_text(text)[1:]), None)


def read_card(text: str, rules: Rules, trump: Suit | None) -> CardPattern:
    name = normalize_card_text(text)
    if name in ("r", "l") or has_relative_suit(text):
        name = _resolve_relative_suit(text, trump)
    rank = name[0].upper().replace("N", "9")
    suit = name[1:]
    if name == "b":
        cards = {JOKER} & set(rules.cards)
    elif rank in RANKS + "X" and suit in (*SUITS, "x"):
        cards = {card for card in rules.cards if rank in ("X", card.rank) and suit in ("x", card.suit)}
    else:
        raise EgnError(f"{quote_value(text)} is not a card. Cards are written like Th, 9s or Jd.")
    if not cards:
        raise EgnError(f"{quote_value(text)} is not in this game's deck of {len(rules.cards)} cards.")
    return CardPattern(text.strip() or UNKNOWN, frozenset(cards))


def _resolve_relative_suit(text: str, trump: Suit | None) -> str:
    if trump is None or trump is Suit.NONE:
        raise EgnError(f"{quote_value(text)} needs a trump suit, and this deal has none.")
    name = {"r": "jt", "l": "jn"}.get(normalize_card_text(text), normalize_card_text(text))
    rank = name[0]
    role = name[1]
    if role == "g" and trump in (Suit.HEARTS, Suit.DIAMONDS):
        raise EgnError(f"{quote_value(text)} could be a club or a spade. Write its suit as c or s.")
    # Against a black trump, the format's second green suit, `h`, can simply be hearts.
    return rank + {"t": trump, "n": trump.next, "g": Suit.DIAMONDS}[role]


def write_card(card: Card) -> str:
    return "B" if card == JOKER else str(card)
