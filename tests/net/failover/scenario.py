"""A simulator world with no random faults, in which humans act only when a test tells them to."""

from engine.rules import Rules
from euchre_qt.session.config import HostConfig
from net.protocol import requests
from net.protocol.notifications import Notification
from net.protocol.options import TableOptions
from net.protocol.replies import ChatMessage, ConnectionState
from net.protocol.room import Stage
from tests.net.simulator.human import Human
from tests.net.simulator.pc import Pc
from tests.net.simulator.phone import Phone
from tests.net.simulator.player import Player
from tests.net.simulator.world import World


class RecordingPlayer(Player):
    def __init__(self, device, send_request):
        super().__init__(device, send_request)
        self.reports = []
        device.last_reports = self.reports  # they outlast the program or page

    def handle_report(self, report):
        super().handle_report(report)
        self.reports.append(report)


class Scenario(World):
    create_player = RecordingPlayer

    def __init__(self, directory, guest_names, phone_names=(), target=21):
        super().__init__(0, directory)
        host = Pc(self, "Host")
        Human(self, "Host", host).host_room(HostConfig(options=TableOptions(Rules(target=target))))
        for name in guest_names:
            self.add_guest(name)
        for name in phone_names:
            self.join_by_phone(Human(self, name, Phone(self, name)), host)
        self.send_request(host, requests.Start())

    def should_inject_fault(self, kind, probability):
        return False

    def add_guest(self, name, is_spectator=False):
        pc = Pc(self, name)
        human = Human(self, name, pc)
        human.is_spectator = is_spectator
        human.join_room(self.pcs[0])
        self.advance_time(1)
        return pc

    def join_by_phone(self, human, host):
        """Scan the code of `host` as `human`, and approve the claim if that is needed."""
        self.send_request(host, requests.InvitePhones(True))
        human.join_room(host)
        self.advance_time(0.5)
        self.approve_claims(host)

    def approve_claims(self, host):
        for join_request in host.player.update.join_requests:
            self.send_request(host, requests.Admit(join_request.id))

    def advance_time(self, seconds):
        deadline = self.now + seconds
        self.call_later(seconds, lambda: None)
        while self.now < deadline:
            self.run_next_event()

    def send_request(self, device, request):
        device.player.send_request(request)
        self.advance_time(0.3)

    def play_move(self, device, update, action_index=0):
        self.send_request(device, requests.Act(update.turn, update.view.legal_actions[action_index]))

    def play_until(self, host, condition):
        """Play at the copy on `host`, with a stand-in for each disconnected member."""
        deadline = self.now + 3600
        while not condition(update := host.player.update):
            assert self.now < deadline, "condition was still false after 3600 s"
            for member in update.room.members:
                if member.is_waited_for and not member.is_connected:
                    host.player.send_request(requests.StandIn(member.id))
            for player in (human.player for human in self.humans):
                own = player and player.update
                if own and own.is_allowed(requests.Act) and own.turn == update.turn:
                    player.send_request(requests.Act(own.turn, own.view.legal_actions[-1]))
            self.advance_time(0.2)

    def play_hands(self, host, hand_count):
        expected_count = len(host.player.update.record.deals) + hand_count
        self.play_until(host, lambda update: len(update.record.deals) >= expected_count)

    def play_games(self, host, game_count):
        """Finish the game in play, if there is one, and then new games, up to `game_count` in all."""
        for _ in range(game_count):
            self.send_request(host, requests.Start())
            self.play_until(host, lambda update: update.table.stage is Stage.OVER)

    def isolate_devices(self, *devices):
        self.network.isolate_devices(devices)

    def take_over(self, pc):
        self.advance_time(15)
        assert pc.player.connection_state is ConnectionState.HOST_GONE
        pc.program.context.take_over()
        self.advance_time(3)

    def list_host_names(self):
        return [pc.name for pc in self.pcs if pc.server]


def get_person_id(device):
    return device.player.update.member_id


def list_notifications(device):
    return [report for report in device.last_reports if isinstance(report, Notification)]


def list_chat_messages(device):
    return [report.text for report in device.last_reports if isinstance(report, ChatMessage)]
