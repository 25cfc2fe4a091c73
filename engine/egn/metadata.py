"""Read and write a game's rules, players and flags. Values with no EGN field go in the description."""

import re
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from engine.board import SEATS
from engine.bots import Level
from engine.egn.document import EgnError, JsonObject, quote_value, require_type, validate_list
from engine.egn.source_metadata import MAX_DESCRIPTION_LENGTH, PlayerIds, SourceMetadata
from engine.errors import RuleError
from engine.record import Player, Record
from engine.rules import OPTIONS, STANDARD, FarmersHand, LonerLead, Rules, format_rules, parse_rules
from engine.text import sanitize_text

MAX_NAME_LENGTH = 64
MAX_SCORE = 999
_BOOLEAN_RULE_KEYS = {
    "std": "stick_the_dealer",
    "canadian": "canadian_loner",
    "defend_alone": "defend_alone",
    "partners_best": "partners_best",
    "joker": "joker",
    "allow_no_trump": "no_trump",
}
_FARMERS_HAND_KEYS = ("farmers", "go_under")
_DECK_SIZES = {9: 24, 8: 28, 7: 32}  # by lowest rank
_SUPPORTED_KEYS = {
    *_BOOLEAN_RULE_KEYS,
    *_FARMERS_HAND_KEYS,
    "min_rank",
    "winning_score",
    "num_deals",
    "loner_lead",
}
# Any other key is an unsupported variant, unless it is false or has its default value.
_DEFAULT_VALUES = {"loner_march_score": 4, "loner_euchred_score": 2, "num_players": 4}

_DESCRIPTION_ONLY_RULES = ("must_hold_trump", "super_euchre", "farmers_hand")
_NO_TARGET_SENTENCE = "Played with no target score."
_FLAG_SENTENCES = {"hinted": "Hints were used.", "undone": "Moves were undone."}


def _normalize_description(description: str) -> str:
    return " ".join(description.lower().split())


def _parse_described_rules(description: str) -> list[str]:
    matches = re.findall(rf"\b({'|'.join(_DESCRIPTION_ONLY_RULES)}) ?= ?(\w+)", description)
    return [f"{name}={value}" for name, value in matches]


def _create_variant_error(key: str, value: object) -> EgnError:
    return EgnError(
        f"This game is a variant that is not played here: {quote_value(key)} is {quote_value(value)}."
    )


def _read_rules(ruleset: JsonObject, description: str) -> Rules:
    for key, value in ruleset.items():
        if key not in _SUPPORTED_KEYS and value not in (None, _DEFAULT_VALUES.get(key, False)):
            raise _create_variant_error(key, value)
    min_rank = ruleset.read_field("min_rank", int, 9)
    lead = ruleset.read_field("loner_lead", str, "left_of_dealer")
    if min_rank not in _DECK_SIZES:
        raise _create_variant_error("min_rank", min_rank)
    if lead.strip().lower() not in tuple(LonerLead):
        raise _create_variant_error("loner_lead", lead)
    deals = ruleset.read_field("num_deals", int, 0)
    target = ruleset.read_field("winning_score", int, 0 if deals else 10)
    overrides: dict[str, Any] = {
        name: ruleset.read_field(key, bool, getattr(STANDARD, name))
        for key, name in _BOOLEAN_RULE_KEYS.items()
    }
    # An out-of-range limit affects no hand, so such a game is treated as open-ended.
    is_open_ended = _NO_TARGET_SENTENCE.lower() in description
    overrides["target"] = None if is_open_ended else OPTIONS["target"].values.get(str(target))
    overrides["deals"] = None if target else OPTIONS["deals"].values.get(str(deals))
    rules = parse_rules(_parse_described_rules(description))
    if rules.farmers_hand is FarmersHand.OFF and any(
        ruleset.read_field(key, bool, False) for key in _FARMERS_HAND_KEYS
    ):
        overrides["farmers_hand"] = FarmersHand.THREE_LOW  # it allows every swap that the others do
    return replace(rules, deck=_DECK_SIZES[min_rank], loner_lead=LonerLead(lead.strip().lower()), **overrides)


def _read_players(metadata: JsonObject, description: str) -> list[Player]:
    entries = metadata.read_field("players", list, [])
    if len(entries) > len(SEATS):
        raise EgnError(f"This game is a variant that is not played here: it has {len(entries)} players.")
    levels = {int(seat): level for seat, level in re.findall(r"seat ([0-3]) is the (\w+) bot", description)}
    players = []
    for seat in SEATS:
        entry = entries[seat] if seat < len(entries) else ""
        name = (
            entry.read_field("name", str, "")
            if isinstance(entry, JsonObject)
            else require_type(entry, str, "players")
        )
        bot = levels[seat] if levels.get(seat) in tuple(Level) else None
        players.append(Player(sanitize_text(name[:MAX_NAME_LENGTH]) or f"Player {seat + 1}", bot))
    return players


def read_score(metadata: JsonObject, key: str) -> tuple[int, int]:
    first, second, *_ = [*validate_list(metadata.read_field(key, list, []), int, key, 2), 0, 0]
    if max(abs(first), abs(second)) > MAX_SCORE:
        raise EgnError(f"{quote_value(key)} is beyond {MAX_SCORE} points.")
    return first, second


def read_metadata(metadata: JsonObject) -> Record:
    """Return a record with no deals."""
    description = _normalize_description(metadata.read_field("description", str, ""))
    try:
        rules = _read_rules(metadata.read_field("ruleset", JsonObject, JsonObject([])), description)
    except RuleError as error:
        raise EgnError(f"This game is a variant that is not played here: {error}") from None
    south, west, north, east = _read_players(metadata, description)
    hinted, undone = (sentence.lower() in description for sentence in _FLAG_SENTENCES.values())
    return Record(rules, (south, west, north, east), (), read_score(metadata, "initialScore"), hinted, undone)


def _write_ruleset(rules: Rules) -> dict[str, Any]:
    ruleset: dict[str, Any] = {key: getattr(rules, name) for key, name in _BOOLEAN_RULE_KEYS.items()}
    ruleset |= dict.fromkeys(_FARMERS_HAND_KEYS, rules.farmers_hand is not FarmersHand.OFF)
    ruleset["min_rank"] = next(rank for rank, size in _DECK_SIZES.items() if size == rules.deck)
    ruleset["loner_lead"] = rules.loner_lead.upper()
    limits = {"winning_score": rules.target, "num_deals": rules.deals}
    return ruleset | {key: limit for key, limit in limits.items() if limit is not None}


def _describe_record(record: Record) -> list[str]:
    """Return one sentence for each fact of `record` that the format has no field for."""
    rules = record.rules
    described_rules = [
        text for text in format_rules(rules) if text.partition("=")[0] in _DESCRIPTION_ONLY_RULES
    ]
    sentences = [f"House rules: {', '.join(described_rules)}."] if described_rules else []
    if rules.is_open_ended:
        sentences.append(_NO_TARGET_SENTENCE)
    sentences += [
        f"Seat {seat} is the {player.bot} bot." for seat, player in enumerate(record.players) if player.bot
    ]
    return sentences + [sentence for name, sentence in _FLAG_SENTENCES.items() if getattr(record, name)]


def _write_description(record: Record, source_description: str) -> str:
    """Append the sentences that `source_description` lacks, truncating it if the result is too long."""
    sentences = _describe_record(record)
    normalized = _normalize_description(source_description)
    missing = [sentence for sentence in sentences if sentence.lower() not in normalized]
    description = " ".join([source_description, *missing]).strip()
    if len(description) <= MAX_DESCRIPTION_LENGTH:
        return description
    # At a word boundary, since a partial `name=value` would be refused on import.
    truncated = " ".join([*sentences, source_description])[: MAX_DESCRIPTION_LENGTH + 1]
    return re.sub(r"\s*\w{0,32}\Z", "", truncated)[:MAX_DESCRIPTION_LENGTH]


def _write_player(player: Player, ids: PlayerIds | None) -> str | dict[str, Any]:
    name = player.name[:MAX_NAME_LENGTH]
    fields: dict[str, Any] = {}
    if ids and ids.id:
        fields["id"] = ids.id
    if ids and ids.external_ids:
        fields["playerIds"] = [{"id": id, "source": source} for id, source in ids.external_ids]
    return {"name": name, **fields} if fields else name


def write_metadata(record: Record, source: SourceMetadata) -> dict[str, Any]:
    optional_fields = {"gameId": source.game_id, "date": source.date}
    return {
        **{key: value for key, value in optional_fields.items() if value},
        "description": _write_description(record, source.description),
        "players": [_write_player(*pair) for pair in zip_longest(record.players, source.player_ids)],
        "initialScore": list(record.starting_score),
        "ruleset": _write_ruleset(record.rules),
    }
