"""Shortcuts on other keyboard layouts. The Linux events are those that Qt reports under X11."""

import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from euchre_qt.session.config import SoloConfig
from euchre_qt.ui.widgets import keyboard
from tests.euchre_qt.presenter.deals import CALLING, LEADING
from tools.drivers.table_view import press_key

# The scan code and the virtual key of each physical key, named as on a US keyboard.
NATIVE_CODES = {
    "linux": {"P": (33, 0), "M": (58, 0), "3": (12, 0)},
    "win32": {"P": (0x19, 0x50), "M": (0x32, 0x4D), "3": (0x04, 0x33)},
    "darwin": {"P": (0, 0x23), "M": (0, 0x2E), "3": (0, 0x14)},
}


@pytest.fixture(params=NATIVE_CODES)
def type_key(request, monkeypatch):
    """Return a function that presses `physical_key`, for which the layout types `character`."""
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform=request.param, maxunicode=sys.maxunicode))

    def send_key(physical_key, character, modifiers=Qt.KeyboardModifier.NoModifier):
        codes = NATIVE_CODES[request.param][physical_key]
        event = QKeyEvent(QEvent.Type.KeyPress, ord(character.upper()), modifiers, *codes, 0, character)
        QApplication.sendEvent(QApplication.focusWidget(), event)

    return send_key


@pytest.mark.parametrize(
    ("character", "expected_actions"),
    [("з", ["pass"]), ("π", ["pass"]), ("o", ["h"]), ("é", [])],
)
def test_letter_key_is_positional_only_outside_latin_script(show_game, type_key, character, expected_actions):
    fake_host = show_game(CALLING)
    type_key("P", character)
    assert fake_host.actions == expected_actions


def test_digit_row_selects_card_on_french_layout(show_game, type_key):
    fake_host = show_game(LEADING)
    type_key("3", '"')
    press_key(fake_host.table, Qt.Key.Key_Return)
    assert fake_host.actions == ["Ah"]


def test_tool_shortcut_works_without_latin_layout(launch_window, type_key):
    player = launch_window(config=SoloConfig())
    player.wait_until(lambda: player.find_button("Mute"))
    type_key("M", "ь", Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    assert player.window.preferences.settings.muted
