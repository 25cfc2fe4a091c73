"""The house rules: the `Rules` record, and the `OPTIONS` table that describes each field."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from engine.cards import Card, build_deck
from engine.errors import RuleConflictError, RuleError


class FarmersHand(StrEnum):
    OFF = "off"
    ALL_LOW = "all_low"
    THREE_ALIKE = "three_alike"
    THREE_LOW = "three_low"


class LonerLead(StrEnum):
    LEFT_OF_DEALER = "left_of_dealer"
    LEFT_OF_LONER = "left_of_loner"


# Its names seed Hard's search: see the comment on `View`.
@dataclass(frozen=True, slots=True)
class Rules:
    """House rules. If `target` and `deals` are both None, play is for points and has no winner."""

    target: int | None = 10
    deals: int | None = None
    stick_the_dealer: bool = True
    defend_alone: bool = False
    farmers_hand: FarmersHand = FarmersHand.OFF
    joker: bool = False
    canadian_loner: bool = False
    loner_lead: LonerLead = LonerLead.LEFT_OF_DEALER
    must_hold_trump: bool = False
    deck: int = 24
    no_trump: bool = False
    partners_best: bool = False
    super_euchre: bool = False

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            if value not in option.values.values() and (name, value) != ("target", None):
                raise option.create_value_error(name, value)
        if self.joker and self.no_trump:
            reason = "the joker is the highest trump, so it needs a trump suit. Turn one of them off."
            raise RuleConflictError("joker", "no_trump", reason)
        if self.target is not None and self.deals is not None:
            reason = "a game ends either after a number of hands or at a score. Give only one of them."
            raise RuleConflictError("deals", "target", reason)

    @property
    def is_open_ended(self) -> bool:
        return self.target is None and self.deals is None

    @property
    def cards(self) -> tuple[Card, ...]:
        return build_deck(self.deck, self.joker)


@dataclass(frozen=True)
class RuleOption:
    title: str
    summary: str
    values: Mapping[str, Any]  # keyed by the text that `--rule` accepts
    allowed: str = ""  # a summary of `values`, where the full list is too long

    def create_value_error(self, name: str, value: object) -> RuleError:
        return RuleError(f"{name} cannot be {value!r}. Allowed: {self.allowed or ', '.join(self.values)}.")


def _map_numbers_by_text(numbers: Iterable[int]) -> dict[str, Any]:
    return {str(number): number for number in numbers}


_BOOLEAN_VALUES = {"on": True, "off": False}
_SYNONYMS = {"yes": "on", "true": "on", "no": "off", "false": "off"}

# Common options come first, because editors display them in this order.
OPTIONS: Mapping[str, RuleOption] = {
    "target": RuleOption(
        "Points to win", "The first side to this score wins.", _map_numbers_by_text(range(1, 22)), "1 to 21"
    ),
    "stick_the_dealer": RuleOption(
        "Stick the dealer", "If everyone passes, the dealer must name trump.", _BOOLEAN_VALUES
    ),
    "defend_alone": RuleOption(
        "Defend alone", "A defender may take on a loner alone, for 4 points.", _BOOLEAN_VALUES
    ),
    "farmers_hand": RuleOption(
        "Farmer's hand",
        "A poor hand may swap three low cards with the kitty.",
        {kind.value: kind for kind in FarmersHand},
    ),
    "joker": RuleOption("Joker", "One joker joins the deck as the highest trump.", _BOOLEAN_VALUES),
    "canadian_loner": RuleOption(
        "Canadian loner", "The dealer's partner may order up only alone.", _BOOLEAN_VALUES
    ),
    "deals": RuleOption(
        "Fixed number of hands",
        "Play this many hands instead of to a score, and one more if level.",
        {"off": None} | _map_numbers_by_text(range(1, 41)),
        "off, or 1 to 40",
    ),
    "loner_lead": RuleOption(
        "Lead against a loner",
        "Who leads the first trick when the maker goes alone.",
        {lead.value: lead for lead in LonerLead},
    ),
    "must_hold_trump": RuleOption(
        "Must hold trump", "You may call only a suit that you already hold.", _BOOLEAN_VALUES
    ),
    "deck": RuleOption(
        "Cards in the deck", "28 adds the eights; 32 adds the sevens too.", _map_numbers_by_text((24, 28, 32))
    ),
    "no_trump": RuleOption(
        "No trump", "In round two you may call no trump, with no bowers.", _BOOLEAN_VALUES
    ),
    "partners_best": RuleOption(
        "Partner's best", "A loner's partner hands over one card first.", _BOOLEAN_VALUES
    ),
    "super_euchre": RuleOption(
        "Super euchre", "Makers who take no trick give away 4 points.", _BOOLEAN_VALUES
    ),
}

STANDARD = Rules()
PRESETS: Mapping[str, Rules] = {
    "Standard": STANDARD,
    "Quick": Rules(target=5),
    "British": Rules(target=11, joker=True, defend_alone=True),
    "Canadian": Rules(canadian_loner=True),
}


def _normalize_identifier(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").split())


def parse_rules(settings: Iterable[str]) -> Rules:
    """Parse `NAME=VALUE` strings as overrides of the standard rules."""
    overrides: dict[str, Any] = {}
    for setting in settings:
        raw_name, separator, raw_value = setting.partition("=")
        name = _normalize_identifier(raw_name)
        text = raw_value.strip().lower()
        if name not in OPTIONS:
            raise RuleError(f"There is no rule {raw_name.strip()!r}. The rules are: {', '.join(OPTIONS)}.")
        option = OPTIONS[name]
        # Normalize only words, so that a number retains its minus sign.
        text = _SYNONYMS.get(text, _normalize_identifier(text) if text[:1].isalpha() else text)
        if not separator or text not in option.values:
            raise option.create_value_error(name, raw_value.strip())
        if overrides.setdefault(name, option.values[text]) != option.values[text]:
            raise RuleError(f"{name} is given twice with different values. Give it once.")
    if overrides.get("deals") is not None:
        overrides.setdefault("target", None)
    return Rules(**overrides)


def format_rules(rules: Rules) -> tuple[str, ...]:
    """Return the `NAME=VALUE` strings that `parse_rules` parses back into `rules`."""
    return tuple(
        f"{name}={text}"
        for name, option in OPTIONS.items()
        for text, value in option.values.items()
        if value == getattr(rules, name) != getattr(STANDARD, name)
    )


FARMERS_HAND_DESCRIPTIONS = {
    FarmersHand.ALL_LOW: "With five cards of ten or lower, you may swap three with the kitty.",
    FarmersHand.THREE_ALIKE: "With three cards of one rank, ten or lower, you may swap three with the kitty.",
    FarmersHand.THREE_LOW: "With any three cards of ten or lower, you may swap three with the kitty.",
}


def _format_with_title(name: str, sentence: str) -> str:
    return f"{OPTIONS[name].title}: {sentence[0].lower()}{sentence[1:]}"


def describe_rules(rules: Rules) -> tuple[str, ...]:
    """Return one plain-English sentence for each rule in force."""
    lines = []
    if rules.target is not None:
        lines.append(f"The first side to {rules.target} wins.")
    if rules.deals == 1:
        lines.append("The game is 1 hand, and one more if level.")
    elif rules.deals is not None:
        lines.append(f"The game is {rules.deals} hands, and one more if level.")
    if not rules.stick_the_dealer:
        lines.append("If everyone passes twice, the hand is thrown in.")
    lines += [
        _format_with_title(name, option.summary)
        for name, option in OPTIONS.items()
        if getattr(rules, name) is True
    ]
    if rules.farmers_hand in FARMERS_HAND_DESCRIPTIONS:
        lines.append(_format_with_title("farmers_hand", FARMERS_HAND_DESCRIPTIONS[rules.farmers_hand]))
    if rules.loner_lead is LonerLead.LEFT_OF_LONER:
        lines.append("The player left of a loner leads first.")
    if rules.deck != STANDARD.deck:
        lines.append(f"The deck has {rules.deck} cards, from the {rules.cards[0].rank}s up.")
    return tuple(lines)
