import ast
from pathlib import Path

import pytest

from euchre_qt.storage import games
from net.client.backfill import Backfill
from net.protocol.replies import Status
from net.protocol.room import Room
from net.protocol.standing import Standing
from net.server.room import authentication, seating
from net.server.room.presence import PresenceTracker
from net.server.table import recorded_game
from tests.net.simulator import referee
from tests.net.simulator.world import run_simulations

EXPECTED_EVENTS = {
    *("stall", "isolation", "one-way cut", "no network", "split", "crash", "quit", "double click"),
    *("takeover", "takeover with a live host", "demotion", "demotion of a stopped copy"),
    *("entry by Resume", "entry by Rejoin", "entry by the list"),
    *("phone asleep", "page closed", "page reopened", "borrowed device", "approved claim", "shared screen"),
    *("move from Pc to Phone", "move from Phone to Pc", "move from Phone to Phone", "move from Pc to Pc"),
    *("rename", "address change", "suspend", "suspend with a frozen clock", "freed seat", "pause"),
    "evening ended during a split",
}
SCORESHEET_MODULES = ("net.protocol.evening", "engine.attribution", "net.server.table", "euchre_qt")
SCORESHEET_ATTRIBUTES = {"tallies", "participations", "move_authors", "players", "other_players", "standing"}


@pytest.mark.timeout(900)  # it takes about 45 CPU-seconds, on a machine that may be loaded
def test_simulation_preserves_invariants_under_faults():
    assert EXPECTED_EVENTS - run_simulations(range(60)).keys() == set()


def test_simulation_repeats_from_seed():
    assert run_simulations([2]) == run_simulations([2])


@pytest.mark.parametrize(
    "path", sorted(Path(referee.__file__).parent.glob("*.py")), ids=lambda path: path.name
)
def test_referee_shares_no_logic_with_scoresheet(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (prefix + alias.name for alias in node.names):
                assert not name.startswith(SCORESHEET_MODULES)
                assert not name.startswith("tests.") or name.startswith(referee.__name__)
        elif isinstance(node, ast.Attribute):
            assert node.attr not in SCORESHEET_ATTRIBUTES


def elect_latest_takeover(monkeypatch):
    monkeypatch.setattr(
        Status,
        "is_preferred_to",
        lambda status, other: (status.generation, status.host_key) > (other.generation, other.host_key),
    )


def overwrite_forked_games(monkeypatch):
    list_branches = games._list_own_branches
    monkeypatch.setattr(
        games,
        "_list_own_branches",
        lambda *args: [branch._replace(hands=[], is_finished=False) for branch in list_branches(*args)],
    )


def skip_result_uploads(monkeypatch):
    monkeypatch.setattr(Backfill, "_iter_missing_results", lambda *_: iter(()))


def play_at_deserted_table(monkeypatch):
    monkeypatch.setattr(PresenceTracker, "_is_deserted", lambda *_: False)


def refuse_returning_members(monkeypatch):
    monkeypatch.setattr(authentication, "is_authorized", lambda *_: False)


def resolve_revoked_keys(monkeypatch):
    find_device_owner = Room.find_device_owner
    owner_ids = {}

    def find_any_owner(room, device_key):
        owner_ids.update((member.device_key, member.id) for member in room.members)
        return find_device_owner(room, device_key) or room.get_member(owner_ids.get(device_key))

    monkeypatch.setattr(Room, "find_device_owner", find_any_owner)


def seat_disconnected_people(monkeypatch):
    monkeypatch.setattr(seating, "_is_ready", lambda member: True)
    monkeypatch.setattr(seating.Seating, "_replace_disconnected", lambda self, table, planned, _: planned)


def credit_stand_in_hands(monkeypatch):
    apply_move = recorded_game.RecordedGame.apply_move

    def apply_as_occupant(game, seat, action, mark, author, occupants, is_automatic):
        return apply_move(game, seat, action, mark, occupants[seat].member, occupants, is_automatic)

    monkeypatch.setattr(recorded_game.RecordedGame, "apply_move", apply_as_occupant)


def count_closed_phones_at_suspended_host(monkeypatch):
    monkeypatch.setattr(Standing, "is_superseded", lambda *_: False)
    monkeypatch.setattr(Standing, "list_voters", lambda standing, pc_key: standing.voters)


MUTATIONS = [
    (elect_latest_takeover, 2, "the wrong copy was elected"),
    (overwrite_forked_games, 2, "a hand was lost"),
    (skip_result_uploads, 2, "a result was lost"),
    (play_at_deserted_table, 1, "bots played with no human connected"),
    (refuse_returning_members, 0, "a member was refused"),
    (resolve_revoked_keys, 0, "to a revoked device"),
    (seat_disconnected_people, 0, "a disconnected human was picked"),
    (credit_stand_in_hands, 2, "the scoresheet has"),
    (count_closed_phones_at_suspended_host, 2, "play went backwards"),
]


@pytest.mark.parametrize(("apply_mutation", "first_seed", "expected_text"), MUTATIONS)
def test_simulator_detects_mutation(monkeypatch, apply_mutation, first_seed, expected_text):
    """`first_seed` only saves time. Later seeds serve when a change to the product alters its run."""
    apply_mutation(monkeypatch)
    messages = []
    for seed in range(first_seed, first_seed + 40):
        try:
            run_simulations([seed])
        except AssertionError as error:
            if expected_text in str(error):
                return
            messages.append(str(error))
    pytest.fail(f"no seed failed with {expected_text!r}; other failures: {messages}")
