"""Several people at the production table, each with a presenter."""

from dataclasses import replace

from engine.rules import STANDARD
from euchre_qt.storage.settings import Settings
from net.protocol.pace import Pace
from net.protocol.requests import PlayerRequest, Rename
from net.server.peers import LOCAL
from tests.net.support import TableHarness
from tools.drivers.presenter import PresenterDriver

SHORT_GAME_RULES = replace(STANDARD, target=5)
EIGHT_HAND_RULES = replace(STANDARD, target=None, deals=8)


class MemberDriver(PresenterDriver):
    def __init__(self, harness, peer, **settings):
        super().__init__(Settings(pace=Pace.INSTANT, **settings))
        self._harness = harness
        self.peer = peer
        self._read_count = 0

    def handle_outputs(self, outputs):
        super().handle_outputs(outputs)
        for output in outputs:
            if isinstance(output, PlayerRequest):
                self._harness.send_request(self.peer, output)

    def receive_pending_replies(self):
        replies = self._harness.replies[self.peer]
        while self._read_count < len(replies):
            self._read_count += 1
            self.now = self._harness.now
            self.call_presenter(self.presenter.receive_report, replies[self._read_count - 1])

    def press_controls(self, *names):
        for name in names:
            assert self.find_control(name), f"{name} is not displayed"
            self.press_control(name)


class RoomHarness(TableHarness):
    """`harness["Bea"]` is Bea's driver, brought up to date. The host is called Ann."""

    def __init__(self, *guests, host="Ann", **options):
        super().__init__(**{"rules": SHORT_GAME_RULES} | options)
        self._drivers = {host: MemberDriver(self, LOCAL)}
        self.send_request(LOCAL, Rename(host))
        for name in guests:
            self.admit_guest(name)

    def __getitem__(self, name):
        self._drivers[name].receive_pending_replies()
        return self._drivers[name]

    def admit_guest(self, name, watch=False, hello_fields=None, **settings):
        peer = self.join_guest(name, watch=watch, **hello_fields or {})
        self._drivers[name] = MemberDriver(self, peer, **settings)

    def play_games(self, count):
        for _ in range(count):
            self.start_game().finish_game()
        return self
