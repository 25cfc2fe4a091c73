"""The presenter with the production table, in virtual time."""

import json
from dataclasses import replace
from random import Random

import pytest

from engine.actions import parse_action
from engine.bots import Level, normal
from engine.record import Deal
from engine.rules import Rules
from euchre_qt.presenter.view_models.controls import ChangeSetting
from euchre_qt.presenter.view_models.serialization import to_json_value
from euchre_qt.storage.settings import Settings
from net.protocol.options import Shortcuts, TableOptions
from net.protocol.pace import Pace
from net.protocol.requests import Undo
from tests.engine.support import sample_rules, stack_partial_deck
from tests.euchre_qt.presenter.deals import UNBEATABLE
from tools.drivers.presenter import SoloGame

PARTNERS_LONER = Deal(
    3, stack_partial_deck({0: "9c Tc 9s Ts 9d", 1: "Qc Kc Qs Ks Td", 2: "Jh Jd Ah Kh As"}, "9h")
)


def start_game_with_call(deal, call, **options):
    game = SoloGame(script=[deal], **options)
    game.run_until_idle()
    game.choose_action(parse_action(call))
    return game


@pytest.mark.parametrize("seed", range(12))
def test_random_presses_on_json_display_finish_game(seed):
    """The client sees only JSON, and presses the table's controls at random."""
    rng = Random(seed)
    flags = {name: rng.random() < 0.5 for name in ("confirm_cards", "wait_after_trick", "play_forced_cards")}
    rules = replace(sample_rules(rng), target=3, deals=None)
    game = SoloGame(
        seed, Settings(pace=rng.choice(list(Pace)), **flags), TableOptions(rules), destinations=()
    )

    def list_control_ids(node):
        if isinstance(node, dict) and "label" in node and "id" in node:
            assert "commands" not in node
            return [node["id"]]
        children = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
        return [id for child in children for id in list_control_ids(child)]

    for _ in range(5000):
        game.run_until(lambda: rng.random() < 0.2)
        if game.page.panel:
            break
        json_display = json.loads(json.dumps(to_json_value(game.display)))
        if offered := list_control_ids(json_display["table"]):
            game.handle_outputs(game.presenter.press_control(rng.choice(offered), game.now))
    assert game.page.panel.id == "game-over"


def test_claim_shows_cards_and_records_ordinary_plays():
    game = start_game_with_call(UNBEATABLE, "h")
    game.run_until_idle()
    game.press_control("Claim the rest")
    assert game.run_until(
        lambda: game.page.bubbles[-1:] and game.page.bubbles[-1].text == "The rest are mine!"
    )
    assert game.run_until(lambda: game.view_model.banner)
    assert game.view_model.banner.title == "March!"
    assert game.actions == ["h"]
    assert len(game.update.record.deals[0].actions) == 2 + 20


def test_claim_option_is_disabled_and_saved():
    game = start_game_with_call(UNBEATABLE, "h")
    game.run_until_idle()
    for name in ("Rules", "Offer Claim", "Done"):
        game.press_control(name)
        game.run_until_idle()
    assert game.page.prompt and not game.find_control("Claim the rest")
    assert game.get_outputs(ChangeSetting)[-1].value.shortcuts == Shortcuts(claim=False)


def test_skip_hand_jumps_to_result():
    game = start_game_with_call(PARTNERS_LONER, "pass")
    assert game.run_until(lambda: game.find_control("Skip hand"))
    game.press_control("Skip hand")
    pressed_at = game.now
    assert game.run_until(lambda: game.view_model.banner)
    assert game.now == pressed_at
    assert game.run_until(lambda: not game.view_model.banner)
    assert game.now > pressed_at + 1.5


def test_press_prefers_dialog_control_with_same_id():
    game = start_game_with_call(PARTNERS_LONER, "pass")
    assert game.run_until(lambda: game.find_control("Skip hand"))
    game.press_control("Rules")
    game.run_until_idle()
    game.press_control("Offer Skip")
    game.run_until_idle()
    assert not (game.update.room.options.shortcuts.skip or game.update.record.deals)


def test_settled_hand_runs_out_with_notice():
    game = SoloGame(3)
    notices = set()

    def record_notice():
        notices.add(game.page.notice)
        assert not (game.update.run_out and game.page.prompt)

    while not game.page.panel:
        game.run_until(record_notice)
        if game.page.prompt:
            game.choose_action(normal.choose_action(game.update.own_view))
    assert "The makers are sure of one point and no more, so the rest plays itself." in notices


def test_last_hand_dialog_pauses_solo_game_without_panel():
    game = start_game_with_call(UNBEATABLE, "h")
    game.run_until_idle()
    game.press_control("Claim the rest")
    game.run_until(lambda: game.view_model.banner)
    game.press_control("Last hand")
    game.run_until_idle()
    hand = game.display.dialog.hand
    assert len({card.face for row in hand.rows for card in row.cards}) == 20
    assert game.view_model.banner and game.page.panel is None
    game.press_control("Done")
    assert game.run_until(lambda: game.page.panel or game.page.prompt)
    assert game.page.panel is None


def test_closing_dialog_keeps_manual_pause():
    game = SoloGame()
    for name in ("Pause", "Rules", "Done"):
        game.press_control(name)
        game.run_until_idle()
    assert game.page.panel.id == "paused"


def test_wait_after_trick_pauses_solo_game():
    game = start_game_with_call(PARTNERS_LONER, "pass", settings=Settings(wait_after_trick=True))
    for trick_count in range(1, 3):
        game.run_until_idle()
        assert len(game.update.view.board.tricks) == trick_count
        assert any(card.winning for card_pile in game.view_model.piles for card in card_pile.cards)
        game.press_control("Go on")


def test_game_over_panel_changes_and_saves_bot_level():
    game = SoloGame(options=TableOptions(Rules(target=1)))
    game.play_to_end(normal.choose_action)
    for name in ("June's level: Easy", "Play again"):
        game.press_control(name)
        game.run_until_idle()
    assert game.view_model.plates[3].status == "Easy bot"
    assert game.presenter.settings.levels[2] is Level.EASY


def test_leave_confirmation_reports_saved_game_after_any_move():
    could_undo = set()
    for seed in range(60):
        game = SoloGame(seed)
        game.run_until_idle()
        view = game.update.own_view
        if not view.hands_scored:
            assert "not kept" in game.presenter.leave_confirmation.text
            game.choose_action(view.legal_actions[0])
            game.run_until_idle()
            assert "is saved" in game.presenter.leave_confirmation.text
            could_undo.add(game.update.is_allowed(Undo))
    assert could_undo == {True, False}
