from random import Random

import pytest

from engine.errors import RuleError
from engine.rules import (
    OPTIONS,
    PRESETS,
    STANDARD,
    LonerLead,
    Rules,
    describe_rules,
    format_rules,
    parse_rules,
)
from tests.engine.support import sample_rules


@pytest.mark.parametrize("text", ["joker=on", "joker=ON", "Joker=Yes", " JOKER = true ", "joker=on\r"])
def test_parse_rules_accepts_boolean_synonyms(text):
    assert parse_rules([text]) == Rules(joker=True)


def test_parse_rules_treats_hyphens_and_spaces_as_underscores():
    rules = parse_rules(["Stick-the-dealer=No", "loner lead=Left of loner"])
    assert rules == Rules(stick_the_dealer=False, loner_lead=LonerLead.LEFT_OF_LONER)


def test_parse_rules_deals_replaces_default_target():
    assert parse_rules(["deals=8"]) == Rules(target=None, deals=8)
    assert parse_rules(["deals=off", "target=5"]) == Rules(target=5)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("benny=on", "no rule 'benny'. The rules are: target, stick_the_dealer, .*super_euchre"),
        ("target=0", "target cannot be '0'. Allowed: 1 to 21"),
        ("target=22", "1 to 21"),
        ("target=-5", "1 to 21"),
        ("deals=41", "off, or 1 to 40"),
        ("deck=36", "Allowed: 24, 28, 32"),
        ("joker", "Allowed: on, off"),
        ("joker=maybe", "Allowed: on, off"),
        ("farmers_hand=on", "Allowed: off, all_low, three_alike, three_low"),
        ("joker=on no_trump=on", "joker cannot be played with no_trump"),
        ("deals=8 target=10", "deals cannot be played with target"),
        ("target=5 target=7", "given twice"),
    ],
)
def test_parse_rules_error_lists_allowed_values(settings, message):
    with pytest.raises(RuleError, match=message):
        parse_rules(settings.split())


def test_rules_constructor_validates_values():
    with pytest.raises(RuleError, match="1 to 21"):
        Rules(target=99)


def test_format_rules_round_trips():
    for seed in range(200):
        rules = sample_rules(Random(seed))
        assert parse_rules(format_rules(rules)) == rules


def test_describe_rules_is_unique_per_variant():
    variants = {parse_rules([f"{name}={text}"]) for name, option in OPTIONS.items() for text in option.values}
    assert len({describe_rules(rules) for rules in variants}) == len(variants)


def test_presets_have_expected_rules():
    assert PRESETS["Standard"] == STANDARD
    assert {name: set(format_rules(rules)) for name, rules in PRESETS.items() if rules != STANDARD} == {
        "Quick": {"target=5"},
        "British": {"target=11", "joker=on", "defend_alone=on"},
        "Canadian": {"canadian_loner=on"},
    }
