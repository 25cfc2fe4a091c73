"""Logs an unexpected exception, and tells the player where to find it."""

import logging
from pathlib import Path

from euchre_qt.log_file import describe_exception, start_logging

_logger = logging.getLogger(__name__)


def log_crash(data_dir: Path, error: BaseException) -> str:
    """Log the traceback of `error` in `data_dir`, and return the message for the player."""
    handler = start_logging(data_dir)
    _logger.error("Unexpected error", exc_info=error)
    if handler.has_failed:
        return f"Something went wrong ({describe_exception(error)}), and {handler.path} cannot be written."
    return (
        f"Something went wrong ({type(error).__name__}). Saved games are safe. "
        f"The details are in {handler.path}."
    )
