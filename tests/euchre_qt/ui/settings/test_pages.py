import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from euchre_qt.graphics.style import CardBack, DeckStyle, Felt
from euchre_qt.presenter.text.help_pages import load_chapters
from euchre_qt.session.config import SoloConfig
from euchre_qt.storage.settings import load_settings
from euchre_qt.ui.start import diagnostics
from euchre_qt.ui.start.screen import StartScreen
from euchre_qt.ui.widgets import ScrollArea
from net.discovery.findings import Finding, FindingKind
from net.protocol.pace import Pace
from net.protocol.requests import SetPace


def get_enabled_controls(player):
    widgets = player.top_screen.findChildren(QAbstractButton) + player.top_screen.findChildren(QLineEdit)
    return {widget for widget in widgets if widget.isVisible() and widget.isEnabled()}


def collect_tab_stops(player):
    reached = set()
    for _ in range(2 * len(get_enabled_controls(player))):
        player.press_key(Qt.Key.Key_Tab)
        reached.add(player.window.focusWidget())
    return reached


@pytest.mark.parametrize("page", ["Settings", "How to play", "Solo rules and bots"])
def test_page_fits_and_is_keyboard_accessible(launch_window, page):
    player = launch_window()
    player.click_button(page)
    assert all(widget.accessibleName() or widget.text() for widget in get_enabled_controls(player))
    scroll = player.top_screen.findChild(ScrollArea)
    assert scroll.content.minimumSizeHint().width() <= scroll.viewport().width()
    assert get_enabled_controls(player) <= collect_tab_stops(player)
    player.press_key(Qt.Key.Key_Escape)
    assert isinstance(player.top_screen, StartScreen)


def test_sheet_traps_and_restores_focus(launch_window):
    player = launch_window()
    before = player.window.focusWidget()
    player.click_button("Host a table")
    assert collect_tab_stops(player) == get_enabled_controls(player)
    player.press_key(Qt.Key.Key_Escape)
    assert player.window.focusWidget() is before
    assert player.session_screen is None


def test_settings_and_window_size_persist(launch_window, data_dir):
    player = launch_window()
    player.click_button("Settings")
    for name in (
        "Sound",
        "Reduced motion",
        "Four-colour suits",
        "Large indices",
        "Card back: Plum",
        "Felt: Wine",
    ):
        player.click_button(name)
    player.enter_text("Your name", " Zoë\t")
    player.window.resize(QSize(800, 640))
    player.window.close()
    stored = load_settings(data_dir)
    assert (stored.player, stored.muted, stored.reduced_motion, stored.felt) == ("Zoë", True, True, Felt.WINE)
    assert stored.deck == DeckStyle(True, True, CardBack.PLUM)
    assert stored.pace is Pace.NORMAL  # the per-run override is not saved
    assert type(player.window)(player.window.setup).height() == 640


def test_pace_change_is_sent_to_table(launch_window, monkeypatch):
    player = launch_window(config=SoloConfig())
    sent = []
    monkeypatch.setattr(player.session_screen, "send_request", sent.append)
    player.click_button("Settings")
    player.click_button("Pace: Slow")
    assert sent == [SetPace(Pace.SLOW)]


@pytest.mark.parametrize(
    ("content", "expected_text"), [('{"format": 1, ', "damaged"), ('{"format": 99}', "newer")]
)
def test_unusable_settings_file_is_reported_once_and_preserved(
    launch_window, data_dir, content, expected_text
):
    data_dir.mkdir()
    (data_dir / "settings.json").write_text(content)
    player = launch_window()
    player.wait_for_text(expected_text)
    player.press_key(Qt.Key.Key_Escape)
    player.click_button("Play solo")
    player.click_button("Mute")
    player.wait_until(lambda: player.find_button("Unmute"))
    player.window.close_without_confirmation()
    assert (data_dir / "settings.json").read_text() == content


def test_two_instances_merge_setting_changes(launch_window, data_dir):
    first = launch_window()
    second = launch_window()
    first.window.preferences.update_settings(felt=Felt.BLUE)
    second.window.preferences.update_settings(muted=True)
    assert (load_settings(data_dir).felt, load_settings(data_dir).muted) == (Felt.BLUE, True)


def test_help_renders_every_chapter_and_glossary(launch_window):
    player = launch_window()
    player.press_key(Qt.Key.Key_F1)
    for chapter, sections in load_chapters().items():
        player.click_button(f"Chapter: {chapter}")
        player.wait_for_text(sections[0].heading)
        player.window.grab()
    assert {"Bower", "Kitty", "Assist", "Next", "March"} <= set(player.text.splitlines())


def test_diagnostics_check_entered_address_and_show_advice(launch_window, monkeypatch):
    def return_finding(interface, target):
        return [Finding(FindingKind.INTERFACE_UNKNOWN, target, own_addresses=(interface,))]

    monkeypatch.setattr(diagnostics, "run_diagnostics", return_finding)
    player = launch_window()
    player.click_button("Can't see the table?")
    player.wait_until(player.find_button("Check again").isEnabled)
    player.enter_text("The host's address", "127.0.0.1:9")
    player.wait_for_text("no interface with the address 127.0.0.1:9.\nUse one of: 127.0.0.1.")


def test_solo_setup_shows_default_levels(launch_window):
    player = launch_window()
    player.click_button("Solo rules and bots")
    checked_names = {
        button.accessibleName()
        for button in player.top_screen.findChildren(QAbstractButton)
        if button.isChecked()
    }
    player.click_button("Deal the cards")
    player.wait_until(lambda: player.update)
    assert {f"{bot.name}'s level: {bot.bot.title()}" for bot in player.update.seats[1:]} <= checked_names
