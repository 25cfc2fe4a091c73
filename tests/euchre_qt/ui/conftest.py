import pytest

from euchre_qt.session.config import HostConfig, JoinConfig, PlayerSetup
from euchre_qt.ui.theme import apply_theme, set_text_scale
from euchre_qt.ui.window import MainWindow
from net.protocol.pace import Pace
from tests.euchre_qt.ui.clipping import ClippingDetector, widen_font
from tests.euchre_qt.ui.window_driver import WindowDriver


@pytest.fixture
def clipping_detector(qapp, monkeypatch):
    """Widen the font and yield a detector. Request it before any widget is created."""
    apply_theme(qapp)
    original_font = qapp.font()
    qapp.setFont(widen_font(original_font))
    yield ClippingDetector(monkeypatch)
    qapp.setFont(original_font)


@pytest.fixture
def launch_window(qtbot, data_dir):
    """Return a function that opens the start screen, or a session for `config`, at 800 by 600."""
    windows = []

    def create_window(name="", config=None, directory=data_dir):
        window = MainWindow(PlayerSetup(directory, name, Pace.INSTANT, "127.0.0.1"))
        windows.append(window)
        window.resize(800, 600)
        window.show()
        window.start_session(config) if config else window.show_start_screen()
        qtbot.waitUntil(window.isActiveWindow)
        return WindowDriver(window, qtbot)

    yield create_window
    for window in reversed(windows):
        window.close_without_confirmation()
        window.deleteLater()
    set_text_scale(1)


@pytest.fixture
def host(launch_window):
    host = launch_window("Ann", HostConfig(port=0))
    host.wait_until(lambda: host.update)
    return host


@pytest.fixture
def add_guest(launch_window, host, tmp_path):
    """Return a function that seats a guest, with a separate window and data directory."""

    def join_guest(name="Bea"):
        guest = launch_window(name, JoinConfig(host.update.join_info.link), tmp_path / name.encode().hex())
        guest.wait_until(lambda: guest.update)
        host.wait_until(lambda: host.update.seats[guest.update.seat].name == name)
        return guest

    return join_guest
