import pytest
from PySide6.QtCore import Qt

from engine.rules import OPTIONS, PRESETS, FarmersHand, Rules
from euchre_qt.storage.settings import load_settings


@pytest.fixture
def editor(launch_window):
    player = launch_window()
    player.click_button("Solo rules and bots")
    return player


@pytest.fixture
def load_stored_rules(data_dir):
    return lambda: load_settings(data_dir).options.rules


def test_editor_shows_every_option_summary(editor):
    assert all(option.summary in editor.text for option in OPTIONS.values())


def test_each_control_type_changes_its_rule(editor, load_stored_rules):
    for name in (
        "Points to win: more",
        "Stick the dealer",
        "Farmer's hand: All low",
        "Cards in the deck: 32",
    ):
        editor.click_button(name)
    assert load_stored_rules() == Rules(
        target=11, stick_the_dealer=False, farmers_hand=FarmersHand.ALL_LOW, deck=32
    )
    assert "five cards of ten or lower" in editor.text
    assert not any(editor.find_button(name).isChecked() for name in PRESETS)


def test_conflicting_rules_are_rejected_with_reason(editor, load_stored_rules):
    editor.click_button("British")
    editor.click_button("No trump")
    assert "Joker cannot be played with No trump" in editor.text
    assert not editor.find_button("No trump").isChecked()
    assert load_stored_rules() == PRESETS["British"]


def test_hand_count_and_target_are_mutually_exclusive(editor, load_stored_rules):
    editor.click_button("Fixed number of hands: more")
    assert (load_stored_rules().deals, load_stored_rules().target) == (1, None)
    assert "Not used" in editor.text
    editor.click_button("Fixed number of hands: less")
    assert (load_stored_rules().deals, load_stored_rules().target) == (None, 10)
    editor.click_button("Fixed number of hands: more")
    editor.click_button("Points to win: less")
    assert (load_stored_rules().deals, load_stored_rules().target) == (None, 9)


def test_rule_set_can_be_saved_and_deleted(editor, load_stored_rules, data_dir):
    editor.click_button("Super euchre")
    editor.click_button("Save these rules…")
    editor.enter_text("Name for these rules", " standard ")
    assert not editor.find_button("Save").isEnabled()
    editor.enter_text("Name for these rules", "Mum & <Dad>")
    editor.click_button("Quick")
    assert not editor.find_button("Delete")
    editor.click_button("Mum & <Dad>")
    assert (
        load_stored_rules() == load_settings(data_dir).saved_rules["Mum & <Dad>"] == Rules(super_euchre=True)
    )
    editor.click_button("Delete")
    editor.press_key(Qt.Key.Key_Tab)
    editor.press_key(Qt.Key.Key_Return)
    assert load_settings(data_dir).saved_rules == {}
    assert load_stored_rules() == Rules(super_euchre=True)
