import pytest

from engine.cards import parse_cards
from euchre_qt.presenter.analysis.position_editor import PositionEditorPresenter
from euchre_qt.ui.help_page import HelpPage


@pytest.fixture
def player(launch_window):
    player = launch_window("Ann")
    player.window.open_screen(PositionEditorPresenter(player.window.preferences.settings))
    return player


def select_cards(player, cards):
    for card in parse_cards(cards):
        player.click_button(card.label)


def test_advice_depends_on_cards_seat_and_round(player):
    select_cards(player, "Jc Qc As Kd Qh")
    player.wait_for_text("Choose the upcard")
    select_cards(player, "Ks")
    player.wait_for_text("Pass")
    player.click_button("Round of calling: Two")
    player.wait_for_text("Next: clubs")
    player.click_button("Your seat: Dealer")
    player.wait_for_text("Three players have passed since")
    player.wait_for_text("Call ")
    assert "Next: " not in player.text


def test_advice_depends_on_score_and_links_to_help(player):
    select_cards(player, "9c Tc Qs 9s Td Jh")
    for name in ["Our score: more"] * 12 + ["Their score: more"] * 6:
        player.click_button(name)
    player.click_button("Read about donating")
    assert isinstance(player.top_screen, HelpPage)
    assert player.top_screen.body.itemAt(0).widget().accessibleName() == "Donating"


def test_deselecting_card_clears_advice(player):
    select_cards(player, "Jh Jd Ah Kh Qh 9h")
    player.wait_for_text("Order it up, alone")
    select_cards(player, "Jh")
    assert "Order it up" not in player.text and "Choose your five cards" in player.text
