"""Hints, coaching and explanations of bots' moves, at the production table."""

import pytest

from engine.actions import parse_action
from engine.bots import normal
from engine.coach.advice import advise_or_judge
from engine.record import Deal
from euchre_qt.presenter.analysis.explanations import format_move_tokens
from euchre_qt.presenter.view_models.controls import AdviceRequest, Destination, OpenHelpTopic, iter_controls
from euchre_qt.presenter.view_models.display import PileKind
from euchre_qt.storage.settings import Coaching, Settings
from net.protocol.pace import Pace
from net.protocol.requests import UsedHint
from tests.engine.support import deal_game, stack_partial_deck
from tests.euchre_qt.presenter.deals import CALLING, TOP_HEARTS
from tools.drivers.presenter import ScriptedDriver, SoloGame, get_pile_faces


class CoachedGame(SoloGame):
    """A solo game in which Ann calls first."""

    def __init__(self, coaching=Coaching.OFF, hands=TOP_HEARTS, upcard="9h", **driver_options):
        self.answered_count = 0
        settings = Settings(pace=Pace.INSTANT, coaching=coaching)
        super().__init__(
            settings=settings, script=(Deal(3, stack_partial_deck(hands, upcard)),), **driver_options
        )
        self.run_until_idle()

    def process_advice_requests(self, fails=False):
        while requests := self.get_outputs(AdviceRequest)[self.answered_count :]:
            self.answered_count += 1
            request = requests[0]
            advice = None if fails else advise_or_judge(request.view, request.names, request.played)
            self.call_presenter(self.presenter.receive_advice, request, advice)
        self.run_until_idle()


def test_coach_gets_no_request_by_default():
    game = CoachedGame()
    game.choose_action(parse_action("pass"))
    assert game.actions == ["pass"] and not game.get_outputs(AdviceRequest)


def test_swap_tokens_pair_each_rank_with_its_suit():
    tokens = format_move_tokens(parse_action("swap 9c 9d Tc"), CALLING.hand.board)
    assert [(token.text, token.suit) for token in tokens] == [("9", "c"), ("9", "d"), ("10", "c")]


def test_hint_button_makes_its_move():
    game = CoachedGame()
    game.press_control("Hint")
    game.process_advice_requests()
    game.press_control(game.page.hint.explanation.moves[0].button)
    assert game.actions == ["h alone"]


def test_hint_highlights_only_matching_button():
    game = CoachedGame()
    game.press_control("Hint")
    game.process_advice_requests()
    assert [button.label for button in game.page.prompt.buttons if button.hinted] == ["Alone"]
    game.press_control("Alone")
    assert [button.action for button in game.page.prompt.buttons if button.hinted] == ["h alone"]


def test_hint_shows_outcomes_of_best_move_and_alternative():
    game = CoachedGame()
    game.press_control("Hint")
    game.process_advice_requests()
    *outcome_rows, total = game.page.hint.explanation.outcomes.rows
    assert (outcome_rows[0].label, outcome_rows[0].cells[0]) == ("Your loner +4", "100%")
    assert sum(int(row.cells[1].rstrip("%")) for row in outcome_rows) == pytest.approx(100, abs=3)
    assert total.label == "You win the game" and total.cells[0] > total.cells[1]


def test_coaching_prefetches_hint_and_counts_it_once_shown():
    game = CoachedGame(Coaching.MISTAKES)
    game.process_advice_requests()
    assert game.page.hint is None and not game.get_outputs(UsedHint)
    game.press_control("Hint")
    assert game.page.hint.explanation and game.get_outputs(UsedHint)
    assert len(game.get_outputs(AdviceRequest)) == 1


def test_always_hint_shows_every_turn_until_disabled():
    game = CoachedGame(Coaching.HINTS)
    game.process_advice_requests()
    assert game.page.hint.title == "Order it up, alone"
    game.choose_action(parse_action("h"))
    game.run_until_idle()
    game.process_advice_requests()
    assert game.page.hint.title.startswith("Lead the ")
    game.press_control("Stop coaching")
    assert game.page.hint is None and game.presenter.settings.coaching is Coaching.OFF


def start_game_with_intercepted_mistake():
    game = CoachedGame(Coaching.MISTAKES)
    game.choose_action(parse_action("pass"))
    game.process_advice_requests()
    assert game.display.dialog.title == "Better: order it up alone"
    assert not game.actions
    return game


def test_undone_mistake_marks_next_move_as_hinted():
    game = start_game_with_intercepted_mistake()
    game.press_control(game.display.dialog.cancel)
    assert game.display.dialog is None and game.page.hint.explanation
    game.choose_action(parse_action("h alone"))
    game.run_until_idle()
    assert game.actions == ["h alone"] and game.get_outputs(UsedHint)


def test_confirmed_mistake_is_sent_without_hint_mark():
    game = start_game_with_intercepted_mistake()
    game.press_control("Play on")
    assert game.display.dialog is None
    assert game.actions == ["pass"] and not game.get_outputs(UsedHint)


@pytest.mark.parametrize("is_ready", [False, True])
def test_good_move_opens_no_mistake_dialog(is_ready):
    game = CoachedGame(Coaching.MISTAKES)
    if is_ready:
        game.process_advice_requests()
    game.choose_action(parse_action("h alone"))
    assert bool(game.actions) == is_ready
    game.process_advice_requests()
    assert game.actions == ["h alone"] and game.display.dialog is None


def test_move_is_sent_when_coach_fails():
    game = CoachedGame(Coaching.MISTAKES)
    game.choose_action(parse_action("pass"))
    game.process_advice_requests(fails=True)
    assert game.actions == ["pass"]


def test_failed_hint_can_be_retried():
    game = CoachedGame(Coaching.MISTAKES)
    game.process_advice_requests(fails=True)
    game.press_control("Hint")
    game.process_advice_requests()
    assert game.page.hint.explanation


def test_intercepted_card_stays_in_trick_until_undone():
    game = CoachedGame(Coaching.MISTAKES, hands={0: "Jh Jd Ah Kh 9s"}, upcard="Qh")
    game.choose_action(parse_action("h alone"))
    game.process_advice_requests()
    game.choose_action(parse_action("9s"))
    game.process_advice_requests()
    assert game.display.dialog and get_pile_faces(game.view_model, PileKind.TRICK) == ("9s",)
    game.press_control(game.display.dialog.cancel)
    game.run_until_idle()
    assert "9s" in get_pile_faces(game.view_model) and game.actions == ["h alone"]


def test_coaching_is_disabled_at_network_table():
    player = ScriptedDriver(
        deal_game(TOP_HEARTS, "9h"), settings={"coaching": Coaching.HINTS}, room={"is_solo": False}
    )
    assert player.page.prompt and player.page.hint is None and not player.get_outputs(AdviceRequest)


@pytest.mark.parametrize("destinations", [(), (Destination.HELP,)])
def test_idea_link_opens_help_topic(destinations):
    game = CoachedGame(hands={0: "Jc Js Tc Ts 9d"}, upcard="9s", destinations=destinations)
    game.press_control("Hint")
    game.process_advice_requests()
    game.press_control(game.page.hint.explanation.idea)
    if destinations:
        assert game.get_outputs(OpenHelpTopic) == [OpenHelpTopic("Waiting in first seat")]
    else:
        assert game.display.dialog.title == "Waiting in first seat" and game.display.dialog.piles


def test_last_hand_dialog_explains_every_bot_move():
    game = CoachedGame(hands={0: "9c Tc Qd 9s Ts"})
    while not (game.update.record and game.update.record.deals):
        game.choose_action(normal.choose_action(game.update.own_view))
        game.run_until_idle()
    game.press_control("Last hand")
    own_row, *bot_rows = game.display.dialog.hand.rows
    assert not list(iter_controls(own_row))
    assert all(card.button for row in bot_rows if not row.sat_out for card in row.cards)
    game.press_control(bot_rows[0].button)
    titles = []
    while True:
        assert game.display.dialog.explanation is None
        game.process_advice_requests()
        dialog = game.display.dialog
        assert dialog.explanation.reason_text and "Put yourself in" in dialog.text
        titles.append(dialog.title)
        if not game.find_control("Later  ›").enabled:
            break
        game.press_control("Later  ›")
    assert titles[0].startswith(f"Why did {bot_rows[0].name} ")
    assert len(titles) >= 11
    game.press_control("Whole hand")
    assert game.display.dialog.hand
