"""Runs a session config on its own thread, and reports its events."""

from collections.abc import Callable

from euchre_qt.crash_log import log_crash
from euchre_qt.log_file import start_logging
from euchre_qt.session.autopilot import Autopilot
from euchre_qt.session.config import DailyConfig, PlayerSetup, PracticeConfig, SessionConfig, SoloConfig
from euchre_qt.session.context import ServeBrowsers, SessionContext
from euchre_qt.session.local_table import play_practice, play_solo
from euchre_qt.session.loop_thread import LoopThread
from euchre_qt.session.profile_tracker import ProfileTracker
from euchre_qt.session.reports import EndedByCorruption, Report
from euchre_qt.storage.files import CorruptDataError, StorageError
from euchre_qt.storage.membership_lock import MembershipLock
from net.protocol.errors import NetError
from net.protocol.replies import Cause, Ended
from net.protocol.requests import PlayerRequest

_CLOSE_TIMEOUT_SECONDS = 4.0


class Session:
    """Starts on construction. `listener` runs on the session's thread; call the methods from any other."""

    def __init__(
        self,
        setup: PlayerSetup,
        config: SessionConfig,
        listener: Callable[[Report], None],
        serve_browsers: ServeBrowsers | None = None,
    ) -> None:
        start_logging(setup.data_dir)
        self._config = config
        self._listener = listener
        rng = setup.environment.create_rng()
        lock = MembershipLock(setup.data_dir)
        tracker = ProfileTracker(setup.data_dir, listener)
        self._context = SessionContext(setup, self._dispatch_report, lock, rng, tracker, serve_browsers)
        self._autopilot = Autopilot(self._context, config)
        self._thread = LoopThread(self._run_and_report_errors, "session")
        self._thread.start()

    def send_request(self, request: PlayerRequest) -> None:
        self._thread.call_soon(self._dispatch_request, request)

    def take_over(self) -> None:
        self._thread.call_soon(lambda: self._context.take_over())

    def close(self) -> None:
        self._thread.stop(_CLOSE_TIMEOUT_SECONDS)

    def _dispatch_request(self, request: PlayerRequest) -> None:
        self._context.profile_tracker.handle_request(request)
        self._context.send(request)

    def _dispatch_report(self, report: Report) -> None:
        self._context.profile_tracker.handle_report(report)
        self._autopilot.handle_report(report)
        self._listener(report)

    async def _run_and_report_errors(self) -> None:
        try:
            try:
                await self._run_config()
            finally:
                self._context.lock.release()
        except NetError as error:
            self._listener(error.ended)
        except CorruptDataError as error:
            self._listener(EndedByCorruption(Cause.STORAGE, str(error), error=error))
        except StorageError as error:
            self._listener(Ended(Cause.STORAGE, str(error)))
        except Exception as error:
            self._listener(Ended(Cause.UNEXPECTED, log_crash(self._context.setup.data_dir, error)))

    async def _run_config(self) -> None:
        context = self._context
        config = self._config
        if isinstance(config, PracticeConfig):
            return await play_practice(context, config)
        if isinstance(config, SoloConfig):
            return await play_solo(context, config)
        if isinstance(config, DailyConfig):
            from euchre_qt.session.daily_table import play_daily

            return await play_daily(context, config)
        from euchre_qt.session.network_table import play_networked  # solo loads no zeroconf or TLS

        return await play_networked(context, config)
