"""One simulation: a phase of faults, and then none until everyone is connected and the last game is over."""

import heapq
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from euchre_qt.session.config import HostConfig
from net.protocol.options import RotationMode, TableOptions
from net.protocol.room import Stage
from tests.engine.support import sample_rules
from tests.net.simulator.audit import audit_final_state
from tests.net.simulator.human import Human
from tests.net.simulator.network import Network
from tests.net.simulator.pc import Pc, replace_transport
from tests.net.simulator.phone import Phone
from tests.net.simulator.player import RandomPlayer
from tests.net.simulator.referee.referee import Referee

FAULT_PHASE_SECONDS = 90
RECOVERY_SECONDS = 10
TIMEOUT_SECONDS = 900
NAMES = ("Host", "Ann", "Bob", "Cy", "Di", "Ed", "Flo")
TMPFS_DIRECTORY = "/dev/shm" if Path("/dev/shm").is_dir() else None  # where fsync costs nothing


class World:
    """The event loop and everything that it runs. Nothing happens unless a subclass schedules it."""

    def __init__(self, seed, directory):
        self.rng = Random(seed)
        self.directory = directory
        self.now = 0.0
        self.event_counts = Counter()
        self.devices = []
        self.pcs = []
        self.phones = []
        self.humans = []
        self.network = Network(self)
        self.referee = Referee(self)
        self._queue = []
        self._sequence = count()
        self._stable_since = 0.0

    def call_later(self, seconds, callback):
        heapq.heappush(self._queue, (self.now + seconds, next(self._sequence), callback))

    def run_next_event(self):
        self.now, _, callback = heapq.heappop(self._queue)
        callback()

    def mark_unstable(self, until=0.0):
        self._stable_since = max(self._stable_since, self.now, until)

    def stop_programs(self):
        for pc in self.pcs:
            if pc.program:
                pc.program.stop_program()


class Simulation(World):
    create_player = RandomPlayer
    _final_host = None

    @property
    def is_fault_phase(self):
        return self.now < FAULT_PHASE_SECONDS

    @property
    def _is_stable(self):
        return not self.network.cuts and self.now >= self._stable_since + RECOVERY_SECONDS

    @property
    def is_settled(self):
        return self._is_stable and not self.is_fault_phase

    def should_inject_fault(self, kind, probability):
        if 0 < self.now < FAULT_PHASE_SECONDS and self.rng.random() < probability:
            self.event_counts[kind] += 1
            return True
        return False

    def get_session_owner(self, pc):
        """Return the human whose program runs on `pc`, or whose room is saved there."""
        return pc.program.user if pc.program else self.referee.room_owners.get(pc)

    def can_quit(self, pc):
        """Closing the only copy of the room between games would end the simulation."""
        if not pc.server or pc.server.state.room.is_playing:
            return True
        return pc is not self.pcs[0] and any(other.server for other in self.pcs if other is not pc)

    def run_simulation(self):
        self._create_room()
        self.call_later(self.rng.uniform(3, 15), self._start_partition)
        self.call_later(0, self._on_tick)
        while self._final_host is None:
            self.run_next_event()
        audit_final_state(self, self._final_host)
        self.event_counts.update(simulation=1, game=self.referee.tally.game_count)
        return self.event_counts

    def _create_room(self):
        rng = self.rng
        is_headless = rng.random() < 0.15
        pc_count = rng.choice([2, 2, 2, 3, 3, 4, 5])
        host_pc = Pc(self, "Host's PC", is_headless)
        for index, name in enumerate(NAMES[: pc_count + rng.choice([0, 1, 1, 2])]):
            phone = Phone(self, f"{name}'s phone")
            if index:
                device = Pc(self, f"{name}'s PC") if index < pc_count else phone
                Human(self, name, device).is_spectator = rng.random() < 0.1
        if rng.random() < 0.3:
            Pc(self, "Shared PC")
        rules = replace(sample_rules(rng), target=rng.choice([1, 2, 2, 3, 5]), deals=None)
        options = TableOptions(rules, rng.choice([None, None, 2]), turns=rng.choice(list(RotationMode)))
        if is_headless:
            host_pc.start_program(None, "Host", HostConfig(options=options))
        else:
            Human(self, "Host", host_pc).host_room(HostConfig(options=options))

    def _start_partition(self):
        if self.is_fault_phase:
            self.network.start_partition()
            self.call_later(self.rng.choice([2, 6, 14, 25, 35]), self._end_partition)

    def _end_partition(self):
        self.network.end_partition()
        self.call_later(self.rng.uniform(2, 35), self._start_partition)

    def _on_tick(self):
        assert self.now < TIMEOUT_SECONDS, "the simulation did not finish after the fault phase"
        for pc in self.pcs:
            if not pc.is_suspended:
                self._tick_pc(pc)
        for phone in self.phones:
            phone.check_connection()
            if not (phone.user or phone.player) and self.rng.random() < 0.05:
                phone.reopen_page()
        for device in self.devices:
            if device.player and not device.is_suspended:
                device.player.handle_tick()
        for human in self.humans:
            human.handle_tick()
        if self._is_stable:
            self.referee.check_single_host()
        if self.is_settled:
            self._final_host = self._find_final_host()
        self.call_later(1, self._on_tick)

    def _tick_pc(self, pc):
        rng = self.rng
        if pc.program is None:
            if pc.is_headless and pc in self.referee.room_owners and rng.random() < 0.3:
                pc.start_program(None, "Host", HostConfig(resume=True))
        elif self.should_inject_fault("address change", 0.002):
            pc.change_address()
        elif self.should_inject_fault("suspend", 0.007 if pc.server else 0.002):
            is_clock_frozen = rng.random() < 0.5
            self.event_counts["suspend with a frozen clock"] += is_clock_frozen
            pc.suspend_system(rng.choice([6, 25, 45]), is_clock_frozen)

    def _find_final_host(self):
        pc = next((pc for pc in self.pcs if pc.server), None)
        if pc is None or pc.player.update.table.stage is not Stage.OVER:
            return None
        turn = pc.player.update.turn
        connected = self.referee.list_connected_humans(pc.program)
        is_synchronized = all(
            human in connected and human.player and human.player.update.turn == turn for human in self.humans
        )
        return pc if is_synchronized else None


def run_simulations(seeds):
    """Return the count of each kind of event."""
    event_counts = Counter()
    for seed in seeds:
        with TemporaryDirectory(dir=TMPFS_DIRECTORY) as directory, replace_transport():
            world = Simulation(seed, Path(directory))
            try:
                event_counts += world.run_simulation()
            except Exception as error:
                error.add_note(f"seed {seed}, at {world.now:.2f} s")
                raise
            finally:
                world.stop_programs()
    return event_counts
