import runpy
import sys

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from euchre_qt.graphics.style import Felt
from euchre_qt.session.config import PlayerSetup
from euchre_qt.storage.settings import Settings, save_settings
from euchre_qt.ui import theme
from euchre_qt.ui.widgets import Button, Page, add_items
from euchre_qt.ui.window import MainWindow, get_initial_size
from net.protocol.pace import Pace


@pytest.fixture
def open_window(qtbot, data_dir):
    def create_window():
        window = MainWindow(PlayerSetup(data_dir, "Sam"))
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
        return window

    return create_window


@pytest.mark.parametrize(
    "desktop", [(1366, 720), (1280, 672), (1920, 1032), (960, 492)]
)  # without the taskbar
def test_initial_size_fits_desktop_with_title_bar(desktop):
    size = get_initial_size(QSize(*desktop))
    assert size.width() + 16 <= desktop[0] and size.height() + 40 <= desktop[1]


@pytest.mark.parametrize("system_key", ["F11", "Ctrl+Meta+F"])
def test_f11_and_platform_shortcut_toggle_full_screen(open_window, monkeypatch, system_key):
    monkeypatch.setattr(QKeySequence, "keyBindings", lambda standard: [QKeySequence(system_key)])
    window = open_window()
    QTest.keySequence(window, QKeySequence(system_key))
    assert window.isFullScreen()
    QTest.keySequence(window, QKeySequence("F11"))
    assert not window.isFullScreen()


def test_keyboard_reaches_buttons_under_macos_tab_behaviour(qapp, open_window):
    qapp.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)  # as on a Mac
    qapp.setStyleSheet("")
    window = open_window()
    page = Page("Page")
    pressed = []
    add_items(page.body, Button("One", lambda: pressed.append(1)), Button("Two", lambda: pressed.append(2)))
    window.push_screen(page)
    page.back_button.setFocus()
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Right, Qt.Key.Key_Space):
        QTest.keyClick(window.focusWidget(), key)
    assert pressed == [1, 2]


@pytest.mark.parametrize("system", ["win32", "darwin", "linux"])
def test_serif_families_exclude_old_style_figures(monkeypatch, system):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        families = runpy.run_path(theme.__file__)["SERIF_FAMILIES"]
    assert families and not {"Georgia", "Constantia", "Sitka", "Hoefler Text"} & set(families)


def test_pop_to_widget_removes_screens_above(open_window):
    window = open_window()
    pages = [Page(title) for title in "abc"]
    for page in pages:
        window.push_screen(page)
    window.pop_to_widget(pages[0].back_button)
    assert window.screens == pages[:1]


def test_window_starts_with_stored_felt_and_pace(qtbot, data_dir):
    save_settings(data_dir, Settings(player="Ann", felt=Felt.WINE, pace=Pace.SLOW))
    window = MainWindow(PlayerSetup(data_dir, ""), use_stored_pace=True)
    qtbot.addWidget(window)
    felt = window.grab().toImage().pixelColor(300, 300)
    assert felt.red() > 2 * felt.green()
    assert (window.preferences.settings.player, window.preferences.settings.pace) == ("Ann", Pace.SLOW)
