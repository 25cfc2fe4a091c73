"""Input to one program or page: what a human presses in response to its reports."""

from functools import partial

from net.protocol import requests
from net.protocol.replies import ConnectionState, NameConflict, Update
from net.protocol.room import Stage
from tools.drivers.games import sample_action


class Player:
    """Records the reports of one program or page, and sends a request only when it is told to."""

    def __init__(self, device, send_request):
        self.update = None
        self.connection_state = None
        self._device = device
        self._send_request = send_request
        self._world = device.world

    @property
    def human(self):
        """The human at the device, if it shows their own session."""
        user = self._device.user
        is_own = self.update and self._world.referee.find_human(self.update.member_id) is user
        return user if is_own and self._device.player is self else None

    def handle_report(self, report):
        if isinstance(report, Update):
            self.update = report
        elif isinstance(report, ConnectionState):
            self.connection_state = report

    def send_request(self, request):
        device = self._device
        if device.player is self and not device.is_suspended:
            with self._world.referee.observe_input(device, request):
                self._send_request(request)


class RandomPlayer(Player):
    """A hosting PC is administered even while its human is at another device."""

    def __init__(self, device, send_request):
        super().__init__(device, send_request)
        self._rng = device.world.rng
        self._answered_turn = None
        self._takeover_at = None

    def handle_report(self, report):
        super().handle_report(report)
        if isinstance(report, Update):
            self._answer_update()
        elif isinstance(report, NameConflict):
            is_same_person = self._world.referee.find_human(report.person.id) is self._device.user
            self._schedule_request(requests.ResolveName(is_same_person), 1)
        elif report is ConnectionState.HOST_GONE:
            self._takeover_at = self._world.now + self._rng.choice([0, 1, 5, 25])

    def handle_tick(self):
        """Make the inputs that no report prompts. It is called once a second."""
        update = self.update
        if update is None:
            return
        if self.connection_state is ConnectionState.HOST_GONE:
            if self.human and self._world.now >= self._takeover_at:
                has_other_host = any(pc.server for pc in self._world.pcs)
                self._world.event_counts["takeover with a live host" if has_other_host else "takeover"] += 1
                self._device.program.context.take_over()
            return
        if update.join_info:
            self._administer_room(update)
        if self.human:
            self._answer_update()
            self._send_own_request(update)

    def _schedule_request(self, request, max_delay):
        self._world.call_later(self._rng.uniform(0, max_delay), partial(self.send_request, request))

    def _schedule_move(self, request, max_delay):
        def send_move():
            if self.human and not self._device.is_suspended:
                self.send_request(request)
            else:
                self._answered_turn = None

        self._world.call_later(self._rng.uniform(0, max_delay), send_move)

    def _answer_update(self):
        rng = self._rng
        update = self.update
        if not update.is_allowed(requests.Act):
            self._answered_turn = None
        elif self._answered_turn != update.turn and self.human:
            self._answered_turn = update.turn
            if update.is_allowed(requests.Claim) and rng.random() < 0.5:
                self._schedule_move(requests.Claim(update.turn), 0.4)
            act = requests.Act(update.turn, sample_action(update.view, rng))
            for _ in range(2 if self._world.should_inject_fault("double click", 0.03) else 1):
                self._schedule_move(act, 0.6)
        if update.is_allowed(requests.AnswerTakeBack):
            self._schedule_move(requests.AnswerTakeBack(rng.random() < 0.7), 1)
        if update.is_allowed(requests.AskTakeBack) and self._world.should_inject_fault(
            "take-back request", 0.01
        ):
            self._schedule_move(requests.AskTakeBack(), 0.1)

    def _send_own_request(self, update):
        rng = self._rng
        world = self._world
        if world.should_inject_fault("rename", 0.006):
            self.human.change_name()
        elif not update.me.is_waited_for and rng.random() < 0.2:
            self.send_request(requests.StepAway(False))
        elif update.me.is_watching and rng.random() < 0.05:
            self.send_request(requests.Watch(False))
        elif update.is_allowed(requests.Pause) and world.should_inject_fault("pause", 0.004):
            self.send_request(requests.Pause(True))
        elif world.should_inject_fault("other request", 0.02):
            candidates = [
                requests.Say("hello"),
                requests.Watch(True),
                requests.Hurry(),
                requests.StepAway(True),
            ]
            self.send_request(rng.choice(candidates))

    def _administer_room(self, update):
        rng = self._rng
        world = self._world
        member = rng.choice(update.room.members)
        if update.join_info.phone_pass is None:
            self.send_request(requests.InvitePhones(True))
        for join_request in update.join_requests:
            self._answer_join_request(join_request)
        if update.table.paused_by and rng.random() < 0.2:
            self.send_request(requests.Pause(False))
        elif update.is_allowed(requests.Start):
            self._prepare_next_game(update)
        elif member.is_person and world.should_inject_fault("freed seat", 0.015):
            self.send_request(requests.FreeSeat(member.id))
        elif world.should_inject_fault("host request", 0.04):
            candidates = [
                requests.PutInSeat(member.id, rng.randrange(4)),
                requests.PassTable(None if self._device.is_headless else member.id),
                requests.StandIn(member.id),
            ]
            self.send_request(rng.choice(candidates))
        elif not member.is_connected and member.is_waited_for and rng.random() < 0.3:
            self.send_request(requests.StandIn(member.id))

    def _answer_join_request(self, join_request):
        """Approve a claim only if that human is at the requesting device."""
        world = self._world
        human = world.referee.find_human(join_request.person_id)
        is_approved = human is None or human.device.address == join_request.address
        world.event_counts["approved claim" if is_approved else "declined claim"] += 1
        self.send_request(requests.Admit(join_request.id, is_approved))

    def _prepare_next_game(self, update):
        world = self._world
        is_split = sum(bool(pc.server) for pc in world.pcs) > 1
        kind = "evening ended during a split" if is_split else "evening ended"
        if update.is_allowed(requests.EndEvening) and world.should_inject_fault(
            kind, 0.15 if is_split else 0.03
        ):
            self.send_request(requests.EndEvening())
        elif (world.is_fault_phase or update.table.stage is Stage.LOBBY) and self._rng.random() < 0.6:
            if self._rng.random() < 0.3:
                self.send_request(requests.ChangePartners())
            self.send_request(requests.Start())
