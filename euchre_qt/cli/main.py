"""The entry point: select a command, run it, and convert failures to one plain message."""

import argparse
import ctypes
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NoReturn
from urllib.parse import urlsplit

from engine.errors import EuchreError
from engine.text import sanitize_text
from euchre_qt import __version__
from euchre_qt.storage.paths import get_default_data_dir

COMMANDS = {
    "start": "open the start screen (the default)",
    "solo": "play against three bots",
    "host": "host a table on this network",
    "join": "join a table by name, address or invite link",
    "tables": "list the tables on this network",
    "doctor": "say why this PC may not see, or be seen by, others",
    "bot": "speak the bot protocol on standard input and output",
    "advise": "answer bot-protocol requests with the coach's advice",
    "arena": "play a duplicate match between two bots",
    "replay": "open a .egn game",
    "review": "give the coach's verdicts on a .egn game",
    "daily": "play the day's eight deals, and compare your points with Hard's",
    "rating": "say how many points you give away a hand",
    "history": "list the stored games",
    "family": "show the family table across all evenings, or write it for a spreadsheet",
    "export": "write a stored game as a .egn file",
}
_ERROR_BOX_FLAGS = 0x10010  # MB_ICONERROR | MB_SETFOREGROUND


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _report_failure(message, self.prog)
        self.exit(2)


def _report_failure(message: str, program: str = "euchre-qt") -> None:
    if sys.platform == "win32" and sys.stderr is None:  # Euchre.exe has no console
        # Use the native message box, because Qt may be what failed.
        ctypes.windll.user32.MessageBoxW(None, sanitize_text(message), "Euchre", _ERROR_BOX_FLAGS)
    else:
        print(f"{program}: {sanitize_text(message)}", file=sys.stderr)


def _configure_output_encoding() -> None:
    """Use UTF-8 for pipes, whose legacy code page on Windows has no ♠. Terminals keep their encoding."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _insert_implied_command(arguments: list[str]) -> list[str]:
    """Prepend the command that a desktop omits when it passes a double-clicked file or an invite link."""
    first_argument = arguments[0].strip().lower() if arguments else ""
    if first_argument in COMMANDS:
        return [first_argument, *arguments[1:]]
    if first_argument.startswith("file://"):
        from urllib.request import url2pathname  # noqa: PLC0415 (it imports http and ssl)

        return ["start", url2pathname(urlsplit(arguments[0]).path), *arguments[1:]]
    if first_argument.endswith(".egn"):
        return ["start", *arguments]
    if first_argument.startswith("euchre://"):
        return ["join", *arguments]
    if first_argument in ("-h", "--help", "--version") or first_argument[:1] not in ("", "-"):
        return arguments
    return ["start", *arguments]


def _parse_arguments(arguments: list[str]) -> tuple[ModuleType, argparse.Namespace]:
    parser = _Parser(prog="euchre-qt", description="Euchre for the home network.")
    parser.add_argument("--version", action="version", version=f"euchre-qt {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in arguments[:1] if arguments[0] in COMMANDS else COMMANDS:  # only help and errors list them all
        summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name == arguments[0]:  # import only this command, to minimise launch time
            module = import_module(f"euchre_qt.cli.{name}")
            module.add_arguments(command)
            command.add_argument(
                "--data-dir",
                type=Path,
                metavar="DIR",
                default=get_default_data_dir(),
                help="keep settings and games there (also EUCHRE_QT_DATA_DIR)",
            )
    args = parser.parse_args(arguments)
    return module, args


def main(argv: Sequence[str] | None = None) -> int:
    _configure_output_encoding()
    args = None
    try:
        command, args = _parse_arguments(
            _insert_implied_command(list(sys.argv[1:] if argv is None else argv))
        )
        return int(command.run_command(args))
    except KeyboardInterrupt:
        return 130
    except (EuchreError, OSError) as error:
        message = str(error)
    except Exception as error:
        from euchre_qt.crash_log import log_crash  # noqa: PLC0415 (logging would slow the launch)

        message = log_crash(args.data_dir if args else get_default_data_dir(), error)
    _report_failure(message)
    return 1
