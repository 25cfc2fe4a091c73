"""No update that passes validation makes a guest's presenter, storage or takeover raise."""

from collections import defaultdict
from copy import deepcopy
from functools import cache
from itertools import pairwise
from random import Random
from typing import get_args

import msgpack
import pytest

from engine.rules import Rules
from euchre_qt.presenter.view_models.controls import DialogTopic
from euchre_qt.storage.effect_handler import StorageEffectHandler
from euchre_qt.storage.resume_states import load_resume_states
from euchre_qt.storage.settings import Settings
from net.client.effects import SaveResumeState
from net.client.resume_state import ResumeState
from net.failover.takeover import build_takeover_state
from net.protocol import requests
from net.protocol.codec import ReplyWriter, create_reply_reader, encode_frame
from net.protocol.errors import WireError
from net.protocol.pace import Pace
from net.protocol.replies import HostAddress
from net.server.peers import LOCAL
from net.server.room_server import RoomServer
from tests.net.support import TableHarness, make_contact, make_key, make_token
from tools.drivers.presenter import PresenterDriver

EDGE_VALUES = {
    int: [0, 1, 2, 3, 4, 5, 199, 2**48 - 1],
    float: [0.0, 2.0**34],
    bool: [False, True],
    str: ["", " ", "{name}", "<b>", "f" * 16, "f" * 64],
}
REQUEST_NAMES = [request_type.__name__ for request_type in get_args(requests.MemberRequest)]


@cache
def record_updates():
    """Return a guest's updates over two evenings, with a watcher, a pause and a take-back."""
    harness = TableHarness(rules=Rules(target=3), clock=30, hints=True)
    ann = harness.join_guest("Ann")
    harness.join_guest("Bob")
    harness.join_guest("Cy", watch=True)
    harness.start_game().play_until(lambda: harness.get_last_reply(ann).is_allowed(requests.AskTakeBack))
    for request in (requests.AskTakeBack(), requests.Pause(True), requests.Pause(False)):
        harness.send_request(ann, request)
    harness.advance_time(31)
    harness.finish_game().send_request(LOCAL, requests.EndEvening())
    harness.send_request(ann, requests.Watch(True))
    harness.start_game().finish_game()
    return harness.list_updates(ann)


def to_payload(update):
    return msgpack.unpackb(ReplyWriter().encode_reply(update)[4:])


def iter_nodes(container, field_name=""):
    """Yield (container, key, field name) for each node, but not for the cards and actions of a record."""
    for key, child in container.items() if isinstance(container, dict) else enumerate(container):
        child_name = key if isinstance(key, str) else f"{field_name}[]"
        yield container, key, child_name
        if isinstance(child, dict | list) and key not in ("deck", "actions", "rules", "allowed"):
            yield from iter_nodes(child, child_name)


@cache
def collect_values_by_field():
    values = defaultdict(dict)
    for update in record_updates():
        for container, key, field_name in iter_nodes(to_payload(update)):
            values[field_name][repr(container[key])] = container[key]
    return {field_name: list(unique.values()) for field_name, unique in values.items()}


def mutate_update(update, rng):
    """Return a frame in which one node has an edge value, or a value that its field has in another update."""
    payload = to_payload(update)
    nodes = defaultdict(list)
    for container, key, field_name in iter_nodes(payload):
        nodes[field_name].append((container, key))
    field_name = rng.choice(list(nodes))
    container, key = rng.choice(nodes[field_name])
    value = container[key]
    edge_values = [[], value[1:], value * 2] if isinstance(value, list) else EDGE_VALUES.get(type(value), [])
    if field_name == "allowed":
        edge_values = [[*value, name] for name in REQUEST_NAMES]
    candidates = rng.choice([[None, *edge_values], collect_values_by_field()[field_name]])
    container[key] = deepcopy(rng.choice(candidates))
    return encode_frame(payload)


def present_updates(updates):
    driver = PresenterDriver(Settings())
    for update in updates:
        driver.call_presenter(driver.presenter.receive_report, update)
        for _ in range(3):
            driver.now = max(driver.now, driver.presenter.wake_at or 0)
            driver.call_presenter(driver.presenter.handle_tick)
    driver.now += 60
    for topic in DialogTopic:
        driver.call_presenter(driver.presenter.open_dialog, topic)


def store_resume_state(data_dir, resume_state):
    warnings = []
    with StorageEffectHandler(data_dir, warnings.append) as handler:
        handler.handle_effect(SaveResumeState(resume_state))
    assert (warnings, load_resume_states(data_dir)) == ([], [resume_state])


def take_over_room(resume_state):
    server = RoomServer(build_takeover_state(resume_state, Random(0)), Random(0), 0.0)
    server.open_room(Pace.INSTANT, 0.0, resume_state.checkpoints)
    server.build_status(1.0)
    for request in (requests.ChangePartners(), requests.Start()):
        server.receive_request(LOCAL, request, 100.0)


@pytest.mark.parametrize("seed", range(3))
def test_accepted_update_never_raises_at_guest(seed, tmp_path):
    rng = Random(seed)
    accepted_count = 0
    for previous_update, original in rng.choices(list(pairwise(record_updates())), k=60):
        try:
            (update,) = create_reply_reader().feed_data(mutate_update(original, rng))
        except WireError:
            continue
        if update.room.id != original.room.id:  # the client rejects it
            continue
        accepted_count += 1
        present_updates([previous_update, update])
        host = HostAddress(make_key("Host"), make_contact("Host"))
        resume_state = ResumeState(make_token("Ann"), make_key("Ann"), "Ann", update.room.id, host, 5000)
        resume_state = resume_state.with_update(previous_update).with_update(update)
        store_resume_state(tmp_path / str(accepted_count), resume_state)
        if resume_state.can_take_over:
            take_over_room(resume_state)
    assert accepted_count >= 10
