"""Approval of join requests at a headless host, by typing the request's id."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from euchre_qt.session.reports import Report
from net.protocol.replies import Update
from net.protocol.requests import Admit


class StdinAdmission:
    """Reads request ids from standard input, starting at the first join request."""

    def __init__(self, send: Callable[[Admit], None]) -> None:
        self._send = send
        self._reader_thread: threading.Thread | None = None

    def handle_report(self, report: Report) -> None:
        if isinstance(report, Update) and report.join_requests and self._reader_thread is None:
            if sys.platform != "win32":  # reading the terminal would stop a host that runs in the background
                signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            self._reader_thread = threading.Thread(target=self._read_request_ids, daemon=True)
            self._reader_thread.start()

    def _read_request_ids(self) -> None:
        # Not through sys.stdin, whose lock would be held when the program ends.
        with suppress(OSError):
            while chunk := os.read(0, 1024):
                for token in chunk.split():
                    if token.isdigit():
                        self._send(Admit(int(token)))
