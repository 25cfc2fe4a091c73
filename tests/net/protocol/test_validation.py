from dataclasses import dataclass, replace
from math import inf, nan
from typing import get_args

import pytest

from engine.actions import Pass, Play
from engine.cards import JOKER
from engine.record import MoveMark
from engine.rules import Rules
from net.client.resume_state import ResumeState, validate_resume_state
from net.protocol import bounds, limits, requests
from net.protocol.errors import WireError
from net.protocol.options import TableOptions
from net.protocol.people import Binding
from net.protocol.replies import GameRecord, HostAddress, JoinInfo, Reply
from net.protocol.room import Stage
from net.protocol.validation import validate_reply, validate_value
from tests.net.protocol.largest_messages import (
    CONTACT,
    KEYS,
    RECORD,
    REPLIES,
    REQUESTS,
    RESULT,
    UPDATE,
    make_id,
)

STATUS = REPLIES[0]
UNPLAYED_DEAL = replace(RECORD.deals[0], actions=(), marks=())
HELLO = next(request for request in REQUESTS if isinstance(request, requests.Hello))
SHORT_UPDATE = replace(
    UPDATE, evening=replace(UPDATE.evening, results=(RESULT,)), past_evenings=UPDATE.past_evenings[:2]
)
RESUME_STATE = ResumeState(
    KEYS[0], KEYS[1], "Ann", make_id(0), HostAddress(KEYS[0], CONTACT), 4000
).with_update(SHORT_UPDATE)


def replace_at(value, path, new_value):
    """Return `value` with `new_value` at `path`, a dotted list of field names and indices."""
    if not path:
        return new_value
    step, _, rest = path.partition(".")
    if step.isdigit():
        index = int(step)
        return (*value[:index], replace_at(value[index], rest, new_value), *value[index + 1 :])
    return replace(value, **{step: replace_at(getattr(value, step), rest, new_value)})


def test_validate_value_names_field_bound_and_number():
    with pytest.raises(WireError, match=r"^Act\.turn must be a non-negative integer, got -3$"):
        validate_value(requests.Act(-3, Pass()))


def test_validate_value_never_quotes_string():
    with pytest.raises(WireError) as raised:
        validate_value(replace(HELLO, link_pass="secret\x1b"))
    assert str(raised.value) == "Hello.link_pass must be 32 lowercase hex digits, got a str of length 7"


@pytest.mark.parametrize("hint", [int, float, str | None, bytes, tuple[bool, ...], tuple[bool, int]])
def test_validate_value_refuses_class_with_unbounded_field(hint):
    @dataclass
    class Message:
        field: hint

    with pytest.raises(TypeError, match=r"Message\.field\S* must declare a Bound"):
        validate_value(Message(None))


def test_every_message_type_declares_its_bounds():
    assert {type(message) for message in (*REPLIES, *REQUESTS)} == set(get_args(Reply | requests.Request))
    for message in (*REPLIES, *REQUESTS):
        validate_value(message)


@pytest.mark.parametrize("number", [nan, inf, -inf, -1.0])
@pytest.mark.parametrize(
    ("message", "path"),
    [
        (SHORT_UPDATE, "clock"),
        (requests.AddResult(make_id(0), RESULT), "result.finished_at"),
        (STATUS, "standing.default_absence.seconds"),
    ],
    ids=["clock", "finished_at", "seconds"],
)
def test_validate_value_rejects_non_finite_or_negative_time(message, path, number):
    with pytest.raises(WireError, match=f"{path.split('.')[-1]} must be .*, got {number}"):
        validate_value(replace_at(message, path, number))


@pytest.mark.parametrize(
    ("message", "path", "value", "expected_text"),
    [
        (STATUS, "standing.voters", {"0" * 8: nan}, "Standing.voters"),
        (STATUS, "standing.voters", {"\n": 1.0}, "Standing.voters"),
        (HELLO, "person_id", "Ann", "Hello.person_id"),
        (HELLO, "contact.addresses", (), "Contact.addresses"),
        (requests.AddResult(make_id(0), RESULT), "result.finished_at", 1e300, "finished_at"),
        (requests.AddResult(make_id(0), RESULT), "result.players.0.id", "Walt", "id of a person"),
        (requests.AddResult(make_id(0), RESULT), "result.players.0.id", KEYS[1], "no duplicates"),
        (requests.AddResult(make_id(0), RESULT), "result.other_players", RESULT.players * 3, "length 0 to 8"),
        (requests.AddBinding(Binding(KEYS[0], None, 1)), "binding.serial", 2**63, "Binding.serial"),
        (requests.SetOptions(TableOptions()), "options.rules", Rules(target=None), "Rules"),
        (GameRecord(RESULT, RECORD), "record.participations.0.hand_indices", (39,), "index Record.deals"),
        (GameRecord(RESULT, RECORD), "record.participations.0.hand_indices", (1,), "no duplicates"),
        (GameRecord(RESULT, RECORD), "record.participations.0.seat", 4, "Participation.seat"),
        (GameRecord(RESULT, RECORD), "record.players.0.bot", "expert", "Player.bot"),
        (GameRecord(RESULT, RECORD), "record.deals.0.marks", ((99, MoveMark.HINTED),), "Deal.marks"),
        (GameRecord(RESULT, RECORD), "record.deals.0", UNPLAYED_DEAL, "must all be scored"),
        (GameRecord(RESULT, RECORD), "record.deals.0.actions.0", Play(JOKER), "^Record.deals must follow"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_validate_value_rejects_invalid_field(message, path, value, expected_text):
    with pytest.raises(WireError, match=expected_text):
        validate_value(replace_at(message, path, value))


@pytest.mark.parametrize(
    ("path", "value", "expected_text"),
    [
        ("member_id", KEYS[0], "a guest's"),
        ("join_info", JoinInfo("1234", (), ""), "Update.join_info must be unset"),
        ("room.is_solo", True, "Room.is_solo"),
        ("room.queue", ("f" * 64,), "its members"),
        ("room.tables", (), "Room.tables"),
        ("room.tables.1.id", 2, "its index 1, got 2"),
        ("room.tables.1.stage", Stage.LOBBY, "Table 1 must have the stage playing"),
        ("room.tables", UPDATE.room.tables[:2], "Table 2 must have the stage playing"),
        ("room.members.0.binding.person_id", KEYS[1], "Member.binding"),
        ("other_checkpoints.0.table_id", 0, "Checkpoint.table_id"),
        ("other_checkpoints.0.dealer", 4, "Checkpoint.dealer"),
        ("past_evenings.0.results", UPDATE.evening.results[: limits.MAX_PAST_RESULTS], "at most 60"),
        ("evening.results", (RESULT, RESULT), "Evening.results"),
        ("allowed", ("Act",), "out of turn"),
        ("view.hands_scored", 0, "follow from Update.record"),
        ("view.board.tricks.0", (), "Board.tricks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_validate_reply_rejects_invalid_first_or_later_update(path, value, expected_text):
    for previous_update in (None, SHORT_UPDATE):
        with pytest.raises(WireError, match=expected_text):
            validate_reply(replace_at(SHORT_UPDATE, path, value), previous_update)


def test_validate_reply_skips_parts_shared_with_previous_update(monkeypatch):
    checked_keys = []
    monkeypatch.setattr(bounds.HEX_KEY, "is_satisfied_by", lambda key: checked_keys.append(key) or True)
    validate_reply(replace(UPDATE, turn=1, view=replace(UPDATE.view)), UPDATE)
    assert not checked_keys
    validate_reply(SHORT_UPDATE, None)
    assert checked_keys


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("token", "xyz"),
        ("room_id", make_id(1)),
        ("room.tables", UPDATE.room.tables[:1]),
        ("newer_bindings", (Binding("f" * 64, None, 1),)),
    ],
)
def test_validate_resume_state_rejects_what_takeover_cannot_use(path, value):
    validate_resume_state(RESUME_STATE)
    with pytest.raises(WireError):
        validate_resume_state(replace_at(RESUME_STATE, path, value))
