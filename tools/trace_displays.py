"""Dump the records and displays of seeded games: python -m tools.trace_displays OUTPUT.json

The real table and presenters run under a virtual clock, and each member presses controls at random.
Dumps from before and after a refactoring show whether it changed what players see. Requests for the
coach and the rating are dumped, but not answered.

Equal values are stored once, in `nodes`. A node is `[TYPE, {FIELD: VALUE}]` for a dataclass,
`[TYPE, STRING]` for an enum member, or `[null, [VALUE, ...]]` for a sequence. A VALUE is a scalar,
or `[INDEX]` for another node.
"""

import argparse
import json
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from engine.bots import Level
from engine.bots.levels import choose_action
from engine.errors import RuleError
from engine.rules import OPTIONS, Rules
from euchre_qt.presenter.presenter import Presenter
from euchre_qt.presenter.view_models.controls import Control, Destination, iter_controls
from euchre_qt.storage.settings import Settings
from net.protocol.keys import derive_public_key, sign_as_guest
from net.protocol.options import TableOptions
from net.protocol.pace import Pace
from net.protocol.people import Contact, Member
from net.protocol.requests import (
    BrowserHello,
    EndEvening,
    GiveUp,
    Hello,
    InvitePhones,
    MemberRequest,
    PassTable,
    Ping,
    Probe,
    Remove,
    Start,
)
from net.protocol.room import Stage
from net.server.effects import ComputeBotMove, Send
from net.server.peers import LOCAL
from net.server.room_server import RoomServer
from net.server.state import create_room_state

PLAYER_NAMES = ("Ann", "Bea", "Cy", "Di", "Ed")
MEMBER_COUNTS = (1, 2, 1, 3, 1, 2, 1, 4, 1, 5)  # by seed, cyclically
MAX_VIRTUAL_SECONDS = 7200
FINAL_ANIMATION_SECONDS = 20
IGNORED_REQUESTS = (EndEvening, GiveUp, PassTable, Remove)  # each would cut the game short
FINGERPRINT = "f" * 64


@cache
def list_field_names(value_type: type) -> list[str]:
    return [field.name for field in fields(value_type) if not field.metadata.get("private")]


class NodeEncoder:
    """Encodes values into `nodes`, in the format that the module's docstring gives."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self._references: dict[object, tuple[int]] = {}

    def encode_value(self, value: Any) -> Any:
        value_type = type(value)
        if value is None or value_type in (str, int, bool, float):
            return value
        if isinstance(value, Enum):
            return self._intern_node(value_type, str(value.value))
        if isinstance(value, tuple | list):
            return self._intern_node(None, tuple(map(self.encode_value, value)))
        if is_dataclass(value):
            field_values = [self.encode_value(getattr(value, name)) for name in list_field_names(value_type)]
            return self._intern_node(value_type, tuple(field_values))
        if isinstance(value, str):
            return str(value)
        raise TypeError(f"Cannot encode a value of type {value_type.__name__}: {value!r}")

    def _intern_node(self, value_type: type | None, content: Any) -> tuple[int]:
        key = (value_type, content)
        if key not in self._references:
            self._references[key] = (len(self.nodes),)
            if value_type and is_dataclass(value_type):
                content = dict(zip(list_field_names(value_type), content, strict=True))
            self.nodes.append((value_type and value_type.__name__, content))
        return self._references[key]


@dataclass
class TracedClient:
    name: str
    presenter: Presenter
    rng: Random
    token: str
    peer_id: int | None = None  # None while disconnected
    next_input_time: float = 0.0
    last_display: object = None


def generate_rules(rng: Random) -> Rules:
    """Return random house rules for a short game."""
    while True:
        values = {name: rng.choice(list(OPTIONS[name].values.values())) for name in sorted(OPTIONS)}
        length = rng.choice([{"target": 3, "deals": None}, {"target": None, "deals": 2}])
        try:
            return Rules(**values | length)
        except RuleError:
            continue  # two of the rules are incompatible


def generate_settings(rng: Random) -> Settings:
    return Settings(
        pace=rng.choice(list(Pace)),
        confirm_cards=rng.random() < 0.2,
        wait_after_trick=rng.random() < 0.2,
        play_forced_cards=rng.random() < 0.5,
    )


def choose_control(presenter: Presenter, rng: Random) -> Control | None:
    """Return a control to press: usually a legal move or nothing, and sometimes any control."""
    display = presenter.display
    modal_dialog = display.dialog or (display.table and display.table.panel)
    if display.dialog and display.dialog.cancel and rng.random() < 0.5:
        return display.dialog.cancel
    controls = list(iter_controls(modal_dialog or display))
    if not modal_dialog and rng.random() > 0.06:
        moves = [control for control in controls if control.action and control.enabled]
        pass_moves = [control for control in moves if control.action == "pass"]
        continue_controls = [control for control in controls if control.label == "Go on"]
        controls = continue_controls or (pass_moves if pass_moves and rng.random() < 0.6 else moves)
    # Sorted by visible text, so that the choice does not depend on ids or the order of fields.
    controls.sort(key=lambda control: (control.label, control.accessible_text))
    return rng.choice(controls) if controls else None


class TracedGame:
    """One table and a presenter for each member. The host is a PC, and guests alternate phone and PC."""

    def __init__(self, seed: int, encoder: NodeEncoder) -> None:
        self._rng = Random(f"script {seed}")
        self._encoder = encoder
        self._current_time = 0.0
        self._effects: deque[object] = deque()
        self._peer_ids = count(1)
        self._steps: dict[str, list[Any]] = {}
        member_count = MEMBER_COUNTS[seed % len(MEMBER_COUNTS)]
        self._clients = [self._create_client(name, seed) for name in PLAYER_NAMES[:member_count]]
        host = self._clients[0]
        host.peer_id = LOCAL
        is_solo = member_count == 1
        contact = None if is_solo else Contact(FINGERPRINT, ("127.0.0.1",), 4000)
        member = Member(derive_public_key(host.token), host.name, contact=contact)
        rules = generate_rules(self._rng) if seed % 7 else Rules(target=5)
        options = TableOptions(rules, self._rng.choice([None, None, 10]))
        self._state = create_room_state(
            "0" * 16, "Kitchen", member, options, (None, None, None), is_solo=is_solo
        )
        self._state.host_token = host.token
        self._state.renew_secrets(self._rng)
        self._table = RoomServer(self._state, Random(f"deals {seed}"), self._current_time)

    def play_game(self) -> dict[str, Any]:
        """Return the record, and each member's steps as `[virtual time, display, outputs]`."""
        host, *guests = self._clients
        self._effects += self._table.open_room(host.presenter.settings.pace, self._current_time)
        if guests:
            self._send_request(host, InvitePhones(True))
            for guest in guests:
                self._connect_guest(guest)
            self._send_request(host, Start())
            self._run_until(self._rng.uniform(10, 40))
            self._disconnect_guest(guests[-1])
            self._run_until(self._current_time + self._rng.choice([5, 90]))
            self._connect_guest(guests[-1])
        while self._state.room.tables[0].stage is not Stage.OVER:
            if self._current_time > MAX_VIRTUAL_SECONDS:
                raise TimeoutError(f"The game did not end in {MAX_VIRTUAL_SECONDS} virtual seconds")
            self._run_until(self._current_time + 1)
        self._run_until(self._current_time + FINAL_ANIMATION_SECONDS)
        return {"record": self._encoder.encode_value(self._state.tables[0].record), "steps": self._steps}

    def _create_client(self, name: str, seed: int) -> TracedClient:
        presenter = Presenter(
            generate_settings(self._rng), set(Destination), rng=Random(f"presenter {seed} {name}")
        )
        self._steps[name] = []
        return TracedClient(name, presenter, Random(f"input {seed} {name}"), self._rng.randbytes(32).hex())

    def _connect_guest(self, guest: TracedClient) -> None:
        guest.peer_id = next(self._peer_ids)
        self._effects += self._table.add_peer(guest.peer_id, "127.0.0.1", self._current_time)
        pace = guest.presenter.settings.pace
        if self._clients.index(guest) % 2:
            hello = BrowserHello(
                derive_public_key(guest.token), guest.name, phone_pass=self._state.phone_pass, pace=pace
            )
        else:
            self._effects += self._table.receive_request(guest.peer_id, Probe(), self._current_time)
            signature = sign_as_guest(guest.token, FINGERPRINT)
            contact = Contact(guest.token[::-1], ("127.0.0.1",), 5000)
            hello = Hello(
                guest.name,
                signature.signer,
                signature,
                signature,
                contact,
                link_pass=self._state.link_pass,
                pace=pace,
            )
        self._send_request(guest, hello)

    def _disconnect_guest(self, guest: TracedClient) -> None:
        assert guest.peer_id is not None
        self._effects += self._table.remove_peer(guest.peer_id, self._current_time)
        guest.peer_id = None

    def _send_request(self, client: TracedClient, request: Any) -> None:
        if client.peer_id is not None:
            self._effects += self._table.receive_request(client.peer_id, request, self._current_time)

    def _run_until(self, end_time: float) -> None:
        while True:
            self._execute_effects()
            clients = [client for client in self._clients if client.peer_id is not None]
            due_times = [self._table.wake_at]
            for client in clients:
                due_times += [client.presenter.wake_at, client.next_input_time]
            next_time = min(due_time for due_time in due_times if due_time is not None)
            self._current_time = max(self._current_time, min(next_time, end_time))
            if next_time > end_time:
                return
            if self._is_due(self._table.wake_at):
                self._effects += self._table.tick(self._current_time)
            for client in clients:
                if self._is_due(client.presenter.wake_at):
                    self._call_presenter(client, client.presenter.handle_tick)
                if self._is_due(client.next_input_time):
                    self._generate_input(client)

    def _is_due(self, due_time: float | None) -> bool:
        return due_time is not None and due_time <= self._current_time

    def _generate_input(self, client: TracedClient) -> None:
        client.next_input_time = self._current_time + client.rng.uniform(0.5, 3)
        self._send_request(client, Ping())
        if self._state.room.tables[0].stage is not Stage.PLAYING:
            return
        if len(self._clients) > 1 and client.rng.random() < 0.01:
            self._call_presenter(client, client.presenter.send_chat, "Good luck")
        elif control := choose_control(client.presenter, client.rng):
            self._call_presenter(client, client.presenter.press_control, control.id)

    def _execute_effects(self) -> None:
        while self._effects:
            match self._effects.popleft():
                case Send(peer_id, reply) if not isinstance(reply, Ping):
                    for client in self._clients:
                        if client.peer_id == peer_id:
                            self._call_presenter(client, client.presenter.receive_report, reply)
                case ComputeBotMove(table_id, turn, _, view):
                    self._effects += self._table.apply_bot_move(
                        table_id, turn, choose_action(Level.NORMAL, view), self._current_time
                    )

    def _call_presenter(self, client: TracedClient, method: Callable[..., Any], *arguments: object) -> None:
        outputs = method(*arguments, self._current_time)
        display = client.presenter.display
        if outputs or display != client.last_display:
            client.last_display = display
            encoded = [self._encoder.encode_value(value) for value in (display, outputs)]
            self._steps[client.name].append([round(self._current_time, 6), *encoded])
        for output in outputs:
            if isinstance(output, MemberRequest) and not isinstance(output, IGNORED_REQUESTS):
                self._send_request(client, output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_path", type=Path)
    parser.add_argument("--games", type=int, default=50, dest="game_count")
    args = parser.parse_args()
    encoder = NodeEncoder()
    games = [TracedGame(seed, encoder).play_game() for seed in range(args.game_count)]
    args.output_path.write_text(json.dumps({"games": games, "nodes": encoder.nodes}), encoding="utf-8")
    step_count = sum(len(steps) for game in games for steps in game["steps"].values())
    print(f"{len(games)} games, {step_count} steps, {len(encoder.nodes)} distinct values")


if __name__ == "__main__":
    main()
