from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import get_args

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.rules import Rules
from net.protocol import limits
from net.protocol import requests as ask
from net.protocol.codec import (
    ReplyWriter,
    create_reply_reader,
    create_request_reader,
    encode_frame,
    encode_request,
)
from net.protocol.errors import WireError
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.replies import Cause, Ended, Reply, Update
from net.protocol.room import Stage
from tests.net.protocol import largest_messages
from tests.net.support import LINK_PASS, TableHarness, make_contact, make_hello


@cache
def record_game_replies():
    harness = TableHarness(rules=Rules(target=3))
    guest = harness.join_guest("Ann")
    harness.start_game()
    harness.play_until(lambda: harness.get_last_reply(guest).view.winner is not None)
    return harness.replies[guest]


REQUESTS = [
    ask.Probe(),
    make_hello("Ann", link_pass=LINK_PASS),
    make_hello("Ann", pin_opening=b"A" + bytes(range(32))),
    ask.Rename("Bo"),
    ask.SetPortrait(1),
    ask.AddResult("0" * 16, record_game_replies()[-1].evening.results[0]),
    ask.Say("héllo 🃏"),
    ask.TakeSeat(1),
    ask.SetOptions(record_game_replies()[1].room.options),
]
INVALID_CONTACT = replace(make_contact("Ann"), addresses=("fe80::1%é..",))  # a socket raises TypeError for it
MSGPACK_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.integers(-2, 9)
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(["Js", "Bn", "n", "play", "scored", "pass", "Update"])
    | st.binary(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)


def mutate_payload(payload, data):
    if isinstance(payload, dict | list) and payload and data.draw(st.integers(0, 7)):
        key = data.draw(st.sampled_from(list(payload) if isinstance(payload, dict) else range(len(payload))))
        payload[key] = mutate_payload(payload[key], data)
        return payload
    return data.draw(MSGPACK_VALUES)


@pytest.mark.parametrize("chunk_size", [1, 7, 1 << 20])
def test_reader_decodes_messages_at_any_chunk_size(chunk_size):
    for messages, encode, reader in (
        (record_game_replies(), ReplyWriter().encode_reply, create_reply_reader()),
        (REQUESTS, encode_request, create_request_reader()),
    ):
        data = b"".join(map(encode, messages))
        chunks = (data[start : start + chunk_size] for start in range(0, len(data), chunk_size))
        assert [message for chunk in chunks for message in reader.feed_data(chunk)] == messages


def test_reader_decodes_largest_message_of_every_type():
    for union, messages, encode, reader in (
        (Reply, largest_messages.REPLIES, ReplyWriter().encode_reply, create_reply_reader()),
        (ask.Request, largest_messages.REQUESTS, encode_request, create_request_reader()),
    ):
        assert set(map(type, messages)) == set(get_args(union))
        assert list(reader.feed_data(b"".join(map(encode, messages)))) == messages


def test_move_update_omits_room_and_record():
    writer = ReplyWriter()
    updates = [reply for reply in record_game_replies() if isinstance(reply, Update)]
    sent_keys = [msgpack.unpackb(writer.encode_reply(update)[4:]).keys() for update in updates]
    moves = [
        keys
        for update, keys in zip(updates, sent_keys, strict=True)
        if len(update.events) == 1 and update.view.board.trick
    ]
    assert set().union(*moves) <= {
        "type",
        "turn",
        "view",
        "events",
        "allowed",
        "is_hurried",
        "has_begun",
        "run_out",
    }


def test_probe_encodes_as_map_with_version():
    assert msgpack.unpackb(encode_request(ask.Probe())[4:]) == {"type": "Probe", "version": 3}


@pytest.mark.parametrize(
    ("data", "expected_text"),
    [
        ((limits.MAX_REQUEST_BYTES + 1).to_bytes(4), "over the limit"),
        (b"GET / HTTP/1.1", "over the limit"),
        (b"\0\0\0\1\xc1", "not msgpack"),
        ((1001).to_bytes(4) + b"\x91" * 1000 + b"\x01", "nested"),
        (encode_frame({"type": "Launch"}), "not one that"),
        (encode_frame({"type": "Act", "turn": "3", "action": "pass"}), "not one that"),
        (encode_frame({"type": "Act", "turn": True, "action": "pass"}), "not one that"),
        (encode_frame({"type": "Say", "text": ["x"]}), "not one that"),
        (encode_frame({"type": "TakeSeat", "seat": -1}), "seat"),
        (encode_request(replace(make_hello("Ann"), contact=INVALID_CONTACT)), "address"),
        (
            encode_frame({"type": "Say", "text": "x" * (limits.MAX_CHAT_LENGTH + 1)}),
            "Say.text must be of length 0 to 200",
        ),
    ],
)
def test_reader_rejects_bad_frame_with_cause(data, expected_text):
    with pytest.raises(WireError, match=expected_text):
        list(create_request_reader().feed_data(data))


def test_reader_rejects_terminal_escape_in_notification():
    with pytest.raises(WireError):
        list(
            create_reply_reader().feed_data(
                ReplyWriter().encode_reply(Notification(NotificationKind.JOINED, "\x1b[2J"))
            )
        )


@given(st.binary(max_size=60))
@settings(max_examples=300)
def test_reader_raises_only_wire_error_on_random_bytes(body):
    for reader in (create_request_reader(), create_reply_reader()):
        with suppress(WireError):
            assert all(
                isinstance(message, ask.Request | Reply)
                for message in reader.feed_data(len(body).to_bytes(4) + body)
            )


@given(st.data())
@settings(max_examples=600)
def test_mutated_reply_is_rejected_or_valid(data):
    payload = msgpack.unpackb(
        ReplyWriter().encode_reply(data.draw(st.sampled_from(record_game_replies())))[4:]
    )
    with suppress(WireError):
        (reply,) = create_reply_reader().feed_data(encode_frame(mutate_payload(payload, data)))
        if isinstance(reply, Update) and reply.view:
            assert reply.me.name is not None and len(reply.seats) == len(reply.next_seats) == 4
            assert reply.evening.get_win_count(reply.member_id) >= 0
            assert sum(reply.view.board.tricks_by_side) <= 5


@given(st.data())
@settings(max_examples=300)
def test_mutated_request_is_rejected_or_handled(data):
    payload = msgpack.unpackb(encode_request(data.draw(st.sampled_from(REQUESTS)))[4:])
    harness = TableHarness(unattended=True)
    unauthenticated_peer = harness.connect_peer()
    guest = harness.join_guest("Bob")
    harness.send_request(unauthenticated_peer, ask.Probe())
    with suppress(WireError):
        (request,) = create_request_reader().feed_data(encode_frame(mutate_payload(payload, data)))
        harness.send_request(unauthenticated_peer, request)
        harness.send_request(guest, request)
    assert (
        list(
            create_reply_reader().feed_data(b"".join(map(ReplyWriter().encode_reply, harness.replies[guest])))
        )
        == harness.replies[guest]
    )


def test_reader_rejects_won_game_in_playing_stage():
    final_update = record_game_replies()[-1]
    writer = ReplyWriter()
    reader = create_reply_reader()
    list(reader.feed_data(writer.encode_reply(final_update)))
    with pytest.raises(WireError, match="stage"):
        list(
            reader.feed_data(
                writer.encode_reply(
                    replace(
                        final_update,
                        room=replace(
                            final_update.room, tables=(replace(final_update.table, stage=Stage.PLAYING),)
                        ),
                    )
                )
            )
        )


def test_reader_decodes_status_and_refusal_of_protocol_2():
    status = {"table_id": "0" * 16, "generation": 1, "host_key": "a" * 64, "name": "Den", "open_seats": 2}
    other_fields = {
        "needs_pin": True,
        "proof": "b" * 128,
        "vouchers": [{"signer": "c" * 64, "signature": "d" * 128}],
        "people": 2,
        "progress": [1, 3],
        "moves": 7,
        "giving_way": False,
    }
    frames = encode_frame({"type": "Status", **status, **other_fields}) + encode_frame(
        {"type": "Ended", "cause": "version", "text": "Yours is newer.", "next_host": None}
    )
    decoded_status, ended = create_reply_reader().feed_data(frames)
    assert {name: getattr(decoded_status, name) for name in status} == status
    assert ended == Ended(Cause.VERSION, "Yours is newer.")
