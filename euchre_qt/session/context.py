"""The dependencies and callbacks that a session shares with its local or network table."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random
from socket import socket
from typing import TYPE_CHECKING

from euchre_qt.session.config import PlayerSetup
from euchre_qt.session.profile_tracker import ProfileTracker
from euchre_qt.session.reports import Report
from euchre_qt.storage.effect_handler import StorageEffectHandler
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.membership_lock import MembershipLock
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.requests import PlayerRequest

if TYPE_CHECKING:  # solo loads no TLS
    from net.transport.participant_runner import ParticipantRunner

# Serves the phone page on the socket until cancelled. Injected, because it depends on the presenter.
ServeBrowsers = Callable[[socket, "ParticipantRunner", PlayerSetup], Awaitable[None]]


@dataclass
class SessionContext:
    setup: PlayerSetup
    report: Callable[[Report], None]
    lock: MembershipLock
    rng: Random
    profile_tracker: ProfileTracker
    serve_browsers: ServeBrowsers | None = None
    # Set by whichever table is running.
    send: Callable[[PlayerRequest], None] = lambda _: None
    take_over: Callable[[], None] = lambda: None

    def create_storage_handler(self) -> StorageEffectHandler:
        return StorageEffectHandler(self.setup.data_dir, self.report_storage_error)

    def report_storage_error(self, error: StorageError) -> None:
        self.report(Notification(NotificationKind.GUEST_STORAGE_FAILED, value=str(error)))
