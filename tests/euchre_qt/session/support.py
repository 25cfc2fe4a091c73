"""Drivers for real sessions on loopback."""

import threading

from engine.bots import Level
from engine.bots.levels import choose_action
from euchre_qt.presenter.text.notifications import format_notification
from euchre_qt.session.config import HostConfig, JoinConfig, PlayerSetup
from euchre_qt.session.reports import ConnectionState, Listening
from euchre_qt.session.runner import Session
from euchre_qt.web import serve_browsers
from net.protocol.notifications import Notification
from net.protocol.pace import Pace
from net.protocol.replies import Ended, Update
from net.protocol.requests import Act

TIMEOUT_SECONDS = 40
report_condition = threading.Condition()


class SessionDriver:
    def __init__(self, directory, name, config, autoplay=None, headless=False):
        self.reports = []
        self.session = Session(
            PlayerSetup(directory, name, Pace.INSTANT, "127.0.0.1", autoplay, headless),
            config,
            self._record_report,
            serve_browsers,
        )
        self.send_request = self.session.send_request

    def _record_report(self, report):
        with report_condition:
            self.reports.append(report)
            report_condition.notify_all()

    def get_last(self, report_type=Update):
        return next((report for report in reversed(self.reports) if isinstance(report, report_type)), None)

    def list_notification_texts(self):
        return [format_notification(report) for report in self.reports if isinstance(report, Notification)]

    def wait_for_notification(self, text):
        """Wait until any notification so far contains `text`."""
        return self.wait_for(
            Notification, lambda _: any(text in each for each in self.list_notification_texts())
        )

    def wait_for(self, report_type=Update, predicate=lambda _: True):
        """Wait until the latest report of `report_type` satisfies `predicate`, and return it."""

        def find_match():
            return (report := self.get_last(report_type)) is not None and predicate(report) and report

        with report_condition:
            report_condition.wait_for(lambda: find_match() or self.get_last(Ended), TIMEOUT_SECONDS)
            assert find_match(), self.reports[-1:]
            return find_match()

    @property
    def address(self):
        return f"127.0.0.1:{self.wait_for(Listening).port}"


class SessionFactory:
    """Starts sessions. Each player has their own data directory, unless they share a `directory_name`."""

    def __init__(self, directory):
        self.directory = directory
        self._drivers = []

    def start_session(self, name, config, directory_name=None, autoplay=None, headless=False):
        self._drivers.append(
            SessionDriver(self.directory / (directory_name or name), name, config, autoplay, headless)
        )
        return self._drivers[-1]

    def start_host(self, name="Host", directory_name=None, autoplay=None, headless=False, **config_fields):
        return self.start_session(
            name,
            HostConfig(**{"port": 0, "pin": "1234", **config_fields}),
            directory_name,
            autoplay,
            headless,
        )

    def start_guest(self, name, host, directory_name=None, autoplay=None):
        guest = self.start_session(name, JoinConfig(host.address, "1234"), directory_name, autoplay)
        guest.wait_for()
        return guest

    def close(self):
        for driver in reversed(self._drivers):
            driver.session.close()


def play_until(drivers, is_reached):
    """Play for `drivers` until `is_reached(view)`, and stop with all of them on the same turn of theirs."""

    def needs_input(update):
        return update.is_allowed(Act) or (update.view and update.view.winner is not None)

    while True:
        with report_condition:
            active_drivers = report_condition.wait_for(
                lambda: [
                    candidate
                    for candidate in drivers
                    if candidate.get_last() and needs_input(candidate.get_last())
                ],
                TIMEOUT_SECONDS,
            )
            assert active_drivers, [driver.reports[-1:] for driver in drivers]
            current = active_drivers[0].get_last()
        updates = [
            driver.wait_for(predicate=lambda candidate, current=current: candidate.turn == current.turn)
            for driver in drivers
        ]
        if is_reached(current.view):
            return updates
        active_drivers[0].send_request(Act(current.turn, choose_action(Level.NORMAL, current.view)))
        active_drivers[0].wait_for(predicate=lambda candidate, current=current: candidate.turn > current.turn)


def is_mid_second_hand(view):
    return view.hands_scored >= 1 and view.board.trick


def is_game_over(view):
    return view.winner is not None


def wait_for_end_cause(driver):
    return driver.wait_for(Ended).cause


def is_any_turn(_view):
    return True


def take_over(guest):
    guest.wait_for(ConnectionState, lambda link: link is ConnectionState.HOST_GONE)
    guest.session.take_over()
    return guest.wait_for(predicate=lambda update: update.is_host)
