"""Writes log records to errors.log in the data directory, without any card, PIN, token or player's text.

The formatter writes only what is known to be safe. Of this program's records, that is the format string and
the arguments that `_redact_argument` allows, so pass values as arguments and never in an f-string. Of a
library's records, it is the source location. Of an exception, it is the type and the frames.
"""

import logging
import os
import re
import traceback
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from hashlib import sha256
from ipaddress import ip_address
from logging.handlers import RotatingFileHandler
from pathlib import Path

from filelock import FileLock

from engine.cards import Suit
from euchre_qt.storage.files import make_private_directory

LOG_FILE_NAME = "errors.log"
MAX_LOG_BYTES = 1_000_000
_LOCK_TIMEOUT_SECONDS = 0.5
_PROGRAM_PACKAGES = ("engine", "net", "euchre_qt")
_HEX_ID_PATTERN = re.compile("[0-9a-f]{16,}")


def _redact_argument(value: object) -> object:
    """Return a number, enum member or IP address as it is, a hex id as a hash, and otherwise its type."""
    if value is None or type(value) in (bool, int, float):
        return value
    if isinstance(value, Enum) and not isinstance(value, Suit):
        return value.name
    if isinstance(value, str):
        if _HEX_ID_PATTERN.fullmatch(value):  # a token has the same form
            return sha256(value.encode()).hexdigest()[:8]
        with suppress(ValueError):
            return ip_address(value.partition("%")[0])  # an IPv6 scope may be any text
    return f"<{type(value).__name__}>"


def describe_exception(error: BaseException) -> str:
    """Return the type of `error`, with its message only if that cannot contain runtime data."""
    name = type(error).__name__
    if isinstance(error, ImportError):
        return f"{name}: {error}"
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return f"{name}: [Errno {error.errno}] {os.strerror(error.errno)}"
    for frame, _ in list(traceback.walk_tb(error.__traceback__))[-1:]:
        for literal in frame.f_code.co_consts:
            if error.args and error.args[0] is literal:
                return f"{name}: {literal}"
    return name


def _iter_traceback_lines(error: BaseException, visited_ids: set[int]) -> Iterator[str]:
    """Yield the frames and description of `error`, after those of its cause and of a group's members."""
    visited_ids.add(id(error))
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier_error in (error.__cause__ or error.__context__, *members):
        if earlier_error is not None and id(earlier_error) not in visited_ids:
            yield from _iter_traceback_lines(earlier_error, visited_ids)
    yield "Traceback (most recent call last):"
    for frame, line_number in traceback.walk_tb(error.__traceback__):
        yield f'  File "{frame.f_code.co_filename}", line {line_number}, in {frame.f_code.co_name}'
    yield describe_exception(error)


class _RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = f"{record.filename}, line {record.lineno}"
        if record.name.partition(".")[0] in _PROGRAM_PACKAGES and isinstance(record.msg, str):
            arguments = record.args if isinstance(record.args, tuple) else (record.args,)
            try:
                message = record.msg % tuple(map(_redact_argument, arguments))
            except (TypeError, ValueError):  # a redacted argument does not fit its conversion
                message = record.msg
        lines = [f"{self.formatTime(record)} {record.process} {record.levelname} {record.name}: {message}"]
        if record.exc_info and record.exc_info[1]:
            lines += _iter_traceback_lines(record.exc_info[1], set())
        return "\n".join(lines)


class LogFileHandler(RotatingFileHandler):
    """Opens the file for each record, under a lock: Windows cannot rename a file that a process has open."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "a", MAX_LOG_BYTES, 1, "utf-8", delay=True, errors="backslashreplace")
        self.setFormatter(_RedactingFormatter())
        self.path = path
        self.has_failed = False  # whether the latest record was dropped

    def emit(self, record: logging.LogRecord) -> None:
        self.has_failed = False
        try:
            make_private_directory(self.path.parent)
            with FileLock(self.path.with_suffix(".lock"), _LOCK_TIMEOUT_SECONDS):
                super().emit(record)
                self.close()
        except OSError:  # includes the lock's timeout
            self.has_failed = True

    def doRollover(self) -> None:
        with suppress(OSError):  # an editor has the file open, so append to it until the next attempt
            super().doRollover()

    def handleError(self, record: logging.LogRecord) -> None:
        """Drop `record`. The default would print its unredacted arguments to stderr."""
        self.has_failed = True


def start_logging(data_dir: Path) -> LogFileHandler:
    """Log this program's INFO records and libraries' warnings to `data_dir`, and to no earlier directory."""
    handler = LogFileHandler(data_dir / LOG_FILE_NAME)
    root_logger = logging.getLogger()
    # One assignment, so that a record from another thread is neither lost nor written twice.
    root_logger.handlers = [
        *(other for other in root_logger.handlers if not isinstance(other, LogFileHandler)),
        handler,
    ]
    for package in _PROGRAM_PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)
    return handler
