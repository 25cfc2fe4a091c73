import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication

from euchre_qt.session.config import SoloConfig
from euchre_qt.storage.settings import Settings, load_settings, save_settings
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import ControlButton
from tests.euchre_qt.ui.clipping import apply_layout


def get_button_font_size(player, name):
    return player.find_button(name).font().pixelSize()


def test_text_size_applies_at_once_and_persists(launch_window, data_dir):
    player = launch_window()
    player.window.resize(1920, 1080)
    player.click_button("Settings")
    player.click_button("Text size: 200%")
    assert get_button_font_size(player, "Back") == 30
    assert load_settings(data_dir).text_scale == 200
    player.click_button("Text size: 100%")
    assert get_button_font_size(player, "Back") == 15


def test_larger_text_size_maximizes_small_window(launch_window):
    player = launch_window()
    player.click_button("Settings")
    player.click_button("Text size: 150%")
    assert player.window.isMaximized()


@pytest.mark.parametrize(
    ("text_scale", "size", "expected_pixels"),
    [(200, (1920, 1080), 30), (200, (960, 540), 18), (10**400, (1920, 1080), 30), (-5, (1920, 1080), 15)],
    ids=["largest", "small window", "too large", "negative"],
)
def test_stored_text_size_is_limited_by_window(launch_window, data_dir, text_scale, size, expected_pixels):
    save_settings(data_dir, Settings(text_scale=text_scale))
    player = launch_window()
    player.window.resize(*size)
    assert get_button_font_size(player, "Settings") == expected_pixels


def test_text_follows_system_font(launch_window, monkeypatch):
    player = launch_window()
    player.window.resize(1920, 1080)
    monkeypatch.setattr(QFontDatabase, "systemFont", lambda role: QFont("", 2 * theme._DEFAULT_SYSTEM_POINTS))
    QApplication.sendEvent(player.window, QEvent(QEvent.Type.ThemeChange))
    assert get_button_font_size(player, "Settings") == 30


@pytest.mark.parametrize("size", [(960, 540), (1920, 1080)])
def test_large_text_enlarges_table_text_and_keeps_card_size(launch_window, size):
    player = launch_window(config=SoloConfig())
    player.wait_until(lambda: player.update and player.update.view)
    table = player.session_screen.current_view.table
    measurements = []
    for text_scale in (100, 200):
        apply_layout(player.window, size, text_scale)
        for _ in range(4):  # a layout request propagates one level per pass
            QApplication.processEvents()
        measurements.append((table.canvas.scoreboard.rect.height(), table.canvas.table_geometry.unit))
    (normal_height, normal_unit), (large_height, large_unit) = measurements
    assert large_height > 1.1 * normal_height
    assert large_unit > 0.95 * normal_unit


def test_portraits_shrink_with_window(launch_window, data_dir):
    save_settings(data_dir, Settings(text_scale=200))
    player = launch_window()
    player.window.resize(1920, 1080)
    player.click_button("Settings")
    player.window.resize(800, 450)
    buttons = player.top_screen.findChildren(ControlButton)
    assert {button.iconSize().width() for button in buttons if button.control.style == "portrait"} == {60}
