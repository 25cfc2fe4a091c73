"""A bot in a subprocess, driven over the bot protocol."""

import os
import shlex
import subprocess
from contextlib import suppress
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from threading import Thread
from typing import IO

from engine.actions import Action
from engine.bots import Level
from engine.bots.protocol import MAX_LINE_BYTES, format_action, format_request
from engine.errors import EuchreError
from engine.view import View

EXIT_TIMEOUT_SECONDS = 1


class ExternalBotError(EuchreError):
    """The subprocess failed to start, timed out, exited or returned an illegal action."""


class ExternalBot:
    def __init__(self, command: str, timeout: int) -> None:
        self._name = f'The bot "{command}"'
        self._timeout = timeout
        self._failure: ExternalBotError | None = None
        self._stderr = TemporaryFile()  # noqa: SIM115 (closed with the bot)
        try:
            # Windows splits a command line itself, and there a backslash is no escape.
            arguments = command if os.name == "nt" else shlex.split(command)
            self._process = subprocess.Popen(
                arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._stderr
            )
        except (OSError, ValueError) as error:
            self._stderr.close()
            cause = error.strerror if isinstance(error, OSError) else error
            raise ExternalBotError(
                f"{self._name} could not be started: {cause}. Give a command, or one of: {', '.join(Level)}."
            ) from None
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._responses: SimpleQueue[bytes] = SimpleQueue()
        # Pipes have no portable timeout, so a thread does the blocking I/O.
        Thread(
            target=self._forward_requests, args=(self._process.stdin, self._process.stdout), daemon=True
        ).start()

    def _forward_requests(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        with suppress(OSError), stdout, stdin:
            for request in iter(self._requests.get, b""):
                stdin.write(request)
                stdin.flush()
                self._responses.put(stdout.readline(MAX_LINE_BYTES))
        self._responses.put(b"")

    def __call__(self, view: View) -> Action:
        if self._failure:
            raise self._failure
        request = format_request(view)
        self._requests.put(f"{request}\n".encode())
        try:
            line = self._responses.get(timeout=self._timeout)
        except Empty:
            raise self._record_failure(f"hung: it gave no answer in {self._timeout} s to {request}") from None
        if not line:
            raise self._record_failure(self._describe_exit())
        response = " ".join(line.decode("utf-8-sig", "replace").split())
        for action in view.legal_actions:
            if format_action(action).lower() == response.lower():
                return action
        raise self._record_failure(f"played illegally: it answered {response[:40]!r} to {request}")

    def _record_failure(self, description: str) -> ExternalBotError:
        self._process.kill()
        self._failure = ExternalBotError(f"{self._name} {description}")
        return self._failure

    def _wait_or_kill(self) -> int:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_TIMEOUT_SECONDS)
        self._process.kill()
        return self._process.wait()

    def _describe_exit(self) -> str:
        exit_status = self._wait_or_kill()
        self._stderr.seek(max(0, self._stderr.seek(0, os.SEEK_END) - 300))
        stderr_lines = self._stderr.read().decode(errors="replace").strip().splitlines()
        if stderr_lines:
            return f"died with exit status {exit_status}, saying: {stderr_lines[-1]}"
        return f"died with exit status {exit_status}."

    def close(self) -> None:
        self._requests.put(b"")
        self._wait_or_kill()
        self._stderr.close()
