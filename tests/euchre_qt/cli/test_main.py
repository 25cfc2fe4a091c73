import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from euchre_qt.cli import main as entry
from euchre_qt.cli.main import main
from tests.seeding import build_program_command


def run_with_legacy_code_page(*arguments):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [*build_program_command(), *arguments]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=120)


def test_piped_stdout_preserves_suit_symbols():
    result = run_with_legacy_code_page(
        "host", "--headless", "--name", "♠ night", "--port", "0", "--wait-for", "0",
        "--autoplay", "easy", "--level", "easy", "--pace", "instant", "--rule", "deals=1", "--games", "1",
    )  # fmt: skip
    assert "♠ night" in result.stdout, result.stderr


def test_piped_stderr_preserves_suit_symbols():
    assert "♠.egn" in run_with_legacy_code_page("replay", "♠.egn", "--json").stderr


@pytest.fixture
def message_boxes(monkeypatch):
    """The texts that Euchre.exe, which has no console, shows in message boxes."""
    messages = []
    user32 = SimpleNamespace(MessageBoxW=lambda owner, text, title, style: messages.append(text))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
    monkeypatch.setattr(entry, "sys", SimpleNamespace(platform="win32", stdout=None, stderr=None))
    return messages


def test_main_shows_failure_in_message_box_without_console(message_boxes):
    assert main(["replay", "absent.egn", "--json"]) == 1
    [text] = message_boxes
    assert "absent.egn" in text


def test_main_shows_invalid_option_in_message_box_without_console(message_boxes):
    with pytest.raises(SystemExit, match="2"):
        main(["start", "--loud"])
    assert message_boxes == ["unrecognized arguments: --loud"]


def test_main_logs_and_reports_command_import_error(message_boxes, monkeypatch, data_dir):
    monkeypatch.setitem(sys.modules, "euchre_qt.cli.start", None)
    assert main([]) == 1
    [text] = message_boxes
    assert str(data_dir / "errors.log") in text
    assert "euchre_qt.cli.start" in (data_dir / "errors.log").read_text("utf-8")


INTERRUPT_SCRIPT = """
import builtins, signal, sys, threading
from euchre_qt.cli.main import main

def schedule_interrupt(*_, **__):
    builtins.print = lambda *_, **__: None
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
builtins.print = schedule_interrupt
sys.exit(main())
"""


@pytest.mark.parametrize("arguments", ["solo", "host --port 0", "host --port 0 --headless"])
def test_ctrl_c_exits_without_traceback(arguments, data_dir):
    command = [sys.executable, "-c", INTERRUPT_SCRIPT, *arguments.split(), "--json"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert result.returncode == 130
    assert "Traceback" not in result.stderr
    assert "Error" not in result.stderr
    assert not any(" ERROR " in path.read_text("utf-8") for path in data_dir.glob("errors.log"))
