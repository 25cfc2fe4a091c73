import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QLabel

from engine.errors import EuchreError
from euchre_qt.session.config import PlayerSetup, SoloConfig
from euchre_qt.ui import app
from euchre_qt.ui.app import run_window
from euchre_qt.ui.widgets import list_open_sheets
from euchre_qt.ui.window import MainWindow
from net.protocol.pace import Pace
from net.protocol.replies import Update


@pytest.fixture(autouse=True)
def private_event_loop(qapp, monkeypatch):
    """Replace the application's event loop: after it exits, no later test's event loop would run."""
    loop = QEventLoop()
    monkeypatch.setattr(qapp, "exec", loop.exec)
    monkeypatch.setattr(qapp, "exit", loop.quit)


@pytest.fixture
def setup(data_dir, qapp):
    return PlayerSetup(data_dir, "", Pace.INSTANT, "127.0.0.1")


def run_script(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)


def test_run_window_closes_without_confirmation_on_callback(setup):
    reports = []

    def is_dealt(report):
        reports.append(report)
        return isinstance(report, Update) and report.view is not None

    assert run_window(setup, SoloConfig(), is_dealt) == 0
    assert reports[-1].view.board.rules.target == 10


def test_run_window_disables_app_nap_on_macos(setup, monkeypatch):
    monkeypatch.setattr(app, "sys", Mock(platform="darwin"))
    monkeypatch.setattr(app, "appnope", Mock(), raising=False)
    run_window(setup, SoloConfig(), lambda report: True)
    app.appnope.nope.assert_called_once()


def test_run_window_raises_when_observed_session_ends(setup):
    with pytest.raises(EuchreError, match="no unfinished solo game"):
        run_window(setup, SoloConfig(resume=True), lambda report: False)


def test_unhandled_error_is_logged_and_shown_once(setup, qapp, data_dir):
    messages = []

    def read_and_close():
        [window] = [
            widget
            for widget in qapp.topLevelWidgets()
            if isinstance(widget, MainWindow) and widget.isVisible()
        ]
        for sheet in list_open_sheets(window):
            messages.append(" ".join(label.text() for label in sheet.findChildren(QLabel)))
        window.close()

    def raise_error():
        raise ZeroDivisionError("a slip")

    def raise_twice():
        for step in (raise_error, raise_error, lambda: QTimer.singleShot(0, read_and_close)):
            QTimer.singleShot(0, step)

    QTimer.singleShot(0, raise_twice)
    assert run_window(setup) == 0
    [text] = messages
    assert "Something went wrong (ZeroDivisionError)" in text
    assert (data_dir / "errors.log").read_text().count("ZeroDivisionError: a slip") == 2


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_sigint_closes_idle_window():
    command = [sys.executable, "-m", "euchre_qt", "solo", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        assert "Traceback" not in process.stderr.read()


def test_entry_point_does_not_import_qt():
    assert run_script("import sys, euchre_qt.ui.app; print('PySide6' in sys.modules)").stdout == "False\n"


def test_start_screen_paints_before_heavy_imports():
    result = run_script(
        "import os, sys\n"
        "from euchre_qt.cli.main import main\n"
        "from euchre_qt.ui.start.screen import StartScreen\n"
        "built = vars(sys.modules['PySide6.QtWidgets'])\n"
        "StartScreen.paintEvent = lambda *_: (print(*sys.modules, *built, flush=True), os._exit(0))\n"
        "main([])"
    )
    loaded = set(result.stdout.split())
    assert "euchre_qt.ui.window" in loaded
    assert not loaded & {"asyncio", "cattrs", "cryptography", "miniaudio", "numpy", "sqlite3", "zeroconf"}
    assert loaded & {"QLineEdit", "QGraphicsView"} == {"QLineEdit"}  # PySide builds a class when it is needed
