"""Chromium's real audio contexts. A lock is a `visibilitychange`, and Safari's `audioSession` is a stub."""

import pytest

from net.protocol.requests import Say
from tests.euchre_qt.web.support import open_browser_or_skip

RECORD_SOUNDS_SCRIPT = """
navigator.audioSession = { type: 'auto' };
window.soundContexts = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { soundContexts.push(this.context); start.call(this); };
"""
LOCK_AND_UNLOCK_SCRIPT = """[true, false].forEach((value) => {
  Object.defineProperty(document, 'hidden', { value, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
})"""


@pytest.fixture
def phone(network, table):
    with open_browser_or_skip("chromium") as phone:
        phone.run_devtools_command("Page.addScriptToEvaluateOnNewDocument", source=RECORD_SOUNDS_SCRIPT)
        phone.join_table(table.info.phone_url, "Bea")
        yield phone


def play_chat_sound(table, phone):
    """Chat until a sound starts: the page drops one that is slow to load."""
    count = phone.evaluate_script("soundContexts.length")
    phone.wait_until(
        lambda: table.send(Say("Hello")) or phone.evaluate_script("soundContexts.length") > count
    )


def test_first_tap_after_lock_replaces_audio_context(table, phone):
    play_chat_sound(table, phone)
    phone.evaluate_script(LOCK_AND_UNLOCK_SCRIPT)
    phone.press_button("Menu")
    play_chat_sound(table, phone)
    states = phone.evaluate_script("[...new Set(soundContexts)].map((context) => context.state)")
    assert states == ["closed", "running"]


def test_audio_session_type_is_playback_unless_muted(table, phone):
    play_chat_sound(table, phone)
    assert phone.evaluate_script("navigator.audioSession.type") == "playback"
    phone.press_button("Menu")
    phone.press_button("Mute")
    phone.wait_until(lambda: "muted" in phone.evaluate_script("localStorage.settings ?? ''"))
    table.send(Say("Goodbye"))
    phone.wait_for_text("Goodbye")
    assert phone.evaluate_script("navigator.audioSession.type") == "auto"
