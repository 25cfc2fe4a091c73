"""A simulated human: which device they are at, and how they enter the room from it."""

from euchre_qt.session.config import HostConfig, JoinConfig
from euchre_qt.session.memberships import load_memberships
from euchre_qt.storage.resume_states import format_invite_link
from net.protocol import requests
from net.protocol.invite import Invite
from net.protocol.limits import DEFAULT_PORT
from tests.net.simulator.pc import Pc

_NO_HOST_TIMEOUT_SECONDS = 12


class Human:
    def __init__(self, world, name, device):
        self.label = name
        self.name = name
        self.device = None
        self.is_spectator = False
        self._world = world
        self._rng = world.rng
        self._idle_until = 0.0
        self._last_connected_at = world.now
        world.humans.append(self)
        self.move_to(device)

    def __repr__(self):
        return self.label

    @property
    def player(self):
        """The program or page that shows this human's own session, if their device has one."""
        player = self.device.player
        return player if player and player.human is self else None

    def move_to(self, device):
        if self.device:
            self.device.user = None
        self.device = device
        device.user = self
        self._last_connected_at = self._world.now
        self._world.referee.observe_move(self, device)

    def change_name(self, name=None):
        self.name = name or self._rng.choice([self.label, f"{self.label} Lee", f"Aunt {self.label}"])
        self.player.send_request(requests.Rename(self.name))

    def host_room(self, config):
        self._start_program(self.device, config)

    def resume_room(self, pc=None):
        self._start_program(pc or self.device, HostConfig(resume=True))

    def rejoin_room(self):
        """Search for the room from the stored resume state."""
        if resume_state := self._find_resume_state():
            self._start_program(self.device, JoinConfig(format_invite_link(resume_state)))

    def _find_resume_state(self):
        states = (membership.resume_state for membership in load_memberships(self.device.data_directory))
        return next(
            (state for state in states if self._world.referee.find_human(state.person_id) is self), None
        )

    def join_room(self, host_pc, uses_pin=False, uses_list=True):
        """On a phone, `uses_list` chooses "I am NAME" instead of typing the name."""
        state = host_pc.server.state
        if isinstance(self.device, Pc):
            invite = Invite((host_pc.address,), DEFAULT_PORT, host_pc.fingerprint, state.link_pass)
            target = host_pc.address if uses_pin else str(invite)
            config = JoinConfig(target, state.pin if uses_pin else None, self.is_spectator)
            self._start_program(self.device, config, host_pc)
        elif (person := self._find_own_entry(host_pc)) is None:
            self.device.scan_code(host_pc, name=self.name)
        elif uses_list:
            self.device.scan_code(host_pc, person_id=person.id)
        else:
            self.device.scan_code(host_pc, name=person.name.upper())

    def _start_program(self, pc, config, target_pc=None):
        person = target_pc and self._find_own_entry(target_pc)
        pc.start_program(
            self, pc.player_names.get(self, person.name if person else self.name), config, target_pc
        )

    def _find_own_entry(self, host_pc):
        """Return the `Person` whom the join form of `host_pc` offers for this human."""
        find_human = self._world.referee.find_human
        people = host_pc.server.registry.list_claimable()
        return next((person for person in people if find_human(person.id) is self), None)

    def _can_join(self, host_pc):
        """A human whom `host_pc` does not list waits for the room to merge before joining as a new person."""
        is_pc = isinstance(self.device, Pc)
        if not (is_pc or host_pc.program.is_serving_phones):
            return False
        has_profile = is_pc and self in self.device.player_names
        is_new = not self._world.referee.has_person_id(self)
        return is_new or has_profile or self._find_own_entry(host_pc) or self._world.is_settled

    def handle_tick(self):
        world = self._world
        device = self.device
        if world.now < self._idle_until:
            return
        if self.player:
            self._last_connected_at = world.now
        can_move = self.player or device.player is None  # otherwise a join is pending
        if can_move and world.should_inject_fault("device change", 0.05 if device.is_suspended else 0.012):
            self._change_device(self._rng.choice(world.devices))
        elif isinstance(device, Pc):
            self._use_pc(device)
        else:
            self._use_phone(device)

    def _is_available(self, device):
        if device.user or device.is_suspended:
            return False
        if not isinstance(device, Pc):
            return True
        world = self._world
        owner = world.get_session_owner(device)
        own_pcs = [pc for pc in world.pcs if world.get_session_owner(pc) is self]
        is_needed_elsewhere = any(
            pc is not self.device or pc.is_suspended or pc in world.referee.room_owners for pc in own_pcs
        )
        return not device.is_headless and (owner is self or not (owner or is_needed_elsewhere))

    def _change_device(self, device):
        world = self._world
        previous = self.device
        if not self._is_available(device):
            return
        world.event_counts[f"move from {type(previous).__name__} to {type(device).__name__}"] += 1
        if not device.name.startswith(self.label):
            world.event_counts["borrowed device"] += 1
        if self.player and self.player.update.join_info and self._rng.random() < 0.5:
            world.event_counts["shared screen"] += 1
            self.player.send_request(requests.UseAsScreen(True))
        elif not isinstance(previous, Pc):
            if self._rng.random() < 0.6:
                previous.lock_screen()
        elif isinstance(device, Pc) and previous.program:
            previous.program.leave_room()
        self.move_to(device)
        if not isinstance(device, Pc):
            device.close_page()

    def _use_pc(self, pc):
        world = self._world
        if pc.is_suspended:
            return
        if pc.program is None:
            if self._rng.random() < 0.3:
                self._enter_from_pc(pc)
            elif world.now > self._last_connected_at + _NO_HOST_TIMEOUT_SECONDS:
                self._return_to_pc()
        elif self.player and self.player.update.is_screen:
            self.player.send_request(requests.UseAsScreen(False))
        elif world.can_quit(pc) and world.should_inject_fault("quit", 0.004):
            pc.program.leave_room()

    def _enter_from_pc(self, pc):
        rng = self._rng
        options = {}
        if pc in self._world.referee.room_owners:
            options["Resume"] = self.resume_room
        if self in pc.player_names:
            options["Rejoin"] = self.rejoin_room
        if hosts := list(filter(self._can_join, pc.list_reachable_hosts())):
            options["the list"] = lambda: self.join_room(rng.choice(hosts), uses_pin=rng.random() < 0.03)
        if options:
            kind = rng.choice(list(options))
            self._world.event_counts[f"entry by {kind}"] += 1
            options[kind]()

    def _use_phone(self, phone):
        world = self._world
        rng = self._rng
        if self.player:
            if world.should_inject_fault("phone asleep", 0.015):
                self._leave_phone(phone.lock_screen)
            elif world.should_inject_fault("page closed", 0.015):
                self._leave_phone(phone.close_page)
        elif phone.player and phone.player.update is None:
            return
        elif self._idle_until:
            self._idle_until = 0.0
            world.event_counts["page reopened"] += 1
            phone.reopen_page()
        elif hosts := list(filter(self._can_join, phone.list_reachable_hosts())):
            if rng.random() < 0.5:
                self.join_room(rng.choice(hosts), uses_list=rng.random() < 0.7)
        elif world.now > self._last_connected_at + _NO_HOST_TIMEOUT_SECONDS:
            self._return_to_pc()

    def _leave_phone(self, disconnect):
        disconnect()
        self._idle_until = self._world.now + self._rng.choice([2, 8, 25])

    def _return_to_pc(self):
        """Move to a PC from which this human can resume the room or take it over."""
        if pcs := [pc for pc in self._world.pcs if self in pc.player_names and self._is_available(pc)]:
            self._change_device(self._rng.choice(pcs))
