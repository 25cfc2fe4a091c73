import json

import pytest
from jsonschema import Draft7Validator

from engine.egn import write_egn
from tests.engine.egn.files import (
    SAMPLES_DIRECTORY,
    build_deal,
    build_document,
    import_document,
    requires_samples,
)

PLAYERS = [
    {"name": "Ann", "id": "7"},
    "Bo",
    {"name": "Cy", "playerIds": [{"id": "cy99", "source": "League"}]},
    "Dee",
]
METADATA = {
    "gameId": "final-2026",
    "date": "2026-05-30T03:51:07+02:00",
    "description": "The final.\n\nSeat 1 is the hard bot. House rules: super_euchre=on.",
    "players": PLAYERS,
}


def round_trip(source_document):
    game = import_document(source_document)
    return json.loads(write_egn(game.record, game.notes, source_metadata=game.source_metadata))


def test_export_preserves_date_description_and_ids():
    metadata = round_trip(build_document(build_deal(), metadata=METADATA))["metadata"]
    assert {key: metadata[key] for key in METADATA} == METADATA


def test_export_preserves_line_breaks_and_removes_control_codes():
    exported = round_trip(build_document(build_deal(callAnnotations={"0": ["One\r\n\r\nTwo\x1b[2J\nThree"]})))
    assert exported["deals"][0]["phases"][0]["callAnnotations"] == {"0": ["One\n\nTwo [2J\nThree"]}


@pytest.mark.parametrize(
    ("date", "expected_date", "expected_description"),
    [
        ("2026-05-30 03:51", "2026-05-30 03:51", ""),
        ("2026-05-30", "2026-05-30T00:00:00", ""),
        ("Last Friday", None, "Date: Last Friday"),
        (["2026"], None, ""),
    ],
)
def test_export_writes_date_in_schema_format(date, expected_date, expected_description):
    metadata = round_trip(build_document(build_deal(), metadata={"date": date}))["metadata"]
    assert (metadata.get("date"), metadata["description"]) == (expected_date, expected_description)


@pytest.mark.parametrize("padding", [0, *range(960, 1010, 3), 3000])
def test_export_keeps_rules_within_description_limit(padding):
    source = build_document(
        build_deal(), metadata={"description": f"{'x' * padding} super_euchre=on"}, farmers=True
    )
    exported = round_trip(source)
    assert len(exported["metadata"]["description"]) <= 1024
    assert import_document(exported).record.rules == import_document(source).record.rules
    assert padding or round_trip(exported) == exported


@requires_samples
@pytest.mark.parametrize(
    "metadata", [METADATA, {"gameId": 7, "players": [{"name": "Ann", "id": "i" * 99, "playerIds": [1, {}]}]}]
)
def test_export_with_source_metadata_validates_against_schema(metadata):
    validator = Draft7Validator(json.loads((SAMPLES_DIRECTORY / "schema.json").read_text(encoding="utf-8")))
    assert not list(validator.iter_errors(round_trip(build_document(build_deal(), metadata=metadata))))
