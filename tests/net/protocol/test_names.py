import json
from pathlib import Path

import pytest

from engine.text import sanitize_text
from net.protocol.names import is_blank_name, to_name_key

CASES = json.loads(Path(__file__).with_name("names.json").read_bytes())


@pytest.mark.parametrize("pair", CASES["pairs"], ids=ascii)
def test_name_key_is_equal_only_for_same_name(pair):
    assert (to_name_key(pair["first"]) == to_name_key(pair["second"])) == (pair["are"] == "the same")


@pytest.mark.parametrize("name", CASES["blank"], ids=ascii)
def test_invisible_name_is_blank(name):
    assert is_blank_name(name)


@pytest.mark.parametrize("name", CASES["kept_whole"], ids=ascii)
def test_visible_name_is_kept_whole(name):
    assert (is_blank_name(name), sanitize_text(name)) == (False, name)
