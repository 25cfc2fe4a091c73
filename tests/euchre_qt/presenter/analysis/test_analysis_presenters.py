import json
from dataclasses import replace

import pytest

from engine.cards import parse_cards
from euchre_qt.presenter.analysis.export import ExportPresenter
from euchre_qt.presenter.analysis.opened_game import from_game_file
from euchre_qt.presenter.analysis.position_editor import CardRole, PositionEditorPresenter
from euchre_qt.presenter.analysis.replay import ReplayPresenter
from euchre_qt.presenter.analysis.review import ReviewPresenter
from euchre_qt.presenter.screens.outputs import CloseScreen, ShowMessage
from euchre_qt.presenter.text.formatting import COACH_STOPPED
from euchre_qt.presenter.view_models.controls import OpenHelpTopic
from euchre_qt.presenter.view_models.serialization import to_json_value
from euchre_qt.storage.game_files import open_game_file
from euchre_qt.storage.settings import Settings
from tests.engine.egn.files import build_deal, build_document, build_euchred_loner_deal
from tests.euchre_qt.presenter.screen_harness import ScreenHarness

LONER_INDEX = (0, 1)  # the lone call, which is a mistake
LONER_SEAT = 1


@pytest.fixture
def game(tmp_path):
    hand = build_euchred_loner_deal(callAnnotations={"1": ["[?] Rash."]})
    path = tmp_path / "rash.egn"
    path.write_text(json.dumps(build_document(hand, build_deal())))
    return replace(from_game_file(path), seat=LONER_SEAT)


@pytest.fixture
def review(game):
    return ScreenHarness(ReviewPresenter(game, Settings))


@pytest.fixture
def replay(game):
    return ScreenHarness(ReplayPresenter(game, Settings(), 0, (0, 0)))


@pytest.fixture
def editor():
    return ScreenHarness(PositionEditorPresenter(Settings()))


def open_child_screen(parent):
    return ScreenHarness(parent.outputs.pop().presenter)


def select_cards(editor, cards):
    for card in parse_cards(cards):
        editor.press_button(card.label)


def test_review_lists_mistake_and_opens_its_replay(review):
    assert review.display.status_text.startswith("Reviewing: 0 of") and review.display.chart is None
    review.tasks.run_all_tasks()
    display = review.display
    assert display.status_text.startswith("You made") and display.toggle is None
    assert len(display.chart.points) == 3 and len(display.hands) == 2
    assert display.mistakes[0].description.startswith("Better: pass")
    review.driver.press_control(display.mistakes[0].control.id)
    replay = open_child_screen(review)
    assert replay.presenter.current_step.record_index == LONER_INDEX
    assert replay.display.commentary.note.is_mistake and not review.tasks.pending


def test_review_seat_choice_swaps_sides(review):
    before = review.display
    review.driver.select_value("seat", 0)
    after = review.display
    assert (after.us_text, after.them_text) == (before.them_text, before.us_text)
    assert (before.hands[0].scoring_side, after.hands[0].scoring_side) == ("them", "us")


def test_review_cancels_and_resumes(review):
    review.press_button("Cancel")
    review.tasks.run_all_tasks()
    assert review.display.status_text.startswith("Stopped: 0 of")
    review.press_button("Go on")
    review.tasks.run_all_tasks()
    assert review.display.progress.is_complete


def test_review_reports_worker_failure_once(review):
    review.tasks.fail_all_tasks()
    assert review.outputs == [ShowMessage("The review has stopped", COACH_STOPPED)]
    assert review.display.toggle.label == "Go on"


def test_replay_is_updated_by_review_tasks_until_closed(review):
    review.driver.press_control(review.display.marked_moves[0].control.id)
    replay = open_child_screen(review)
    assert replay.display.commentary.thinking_text
    assert [comment.text for comment in replay.display.commentary.file_comments] == ["Rash."]
    review.tasks.run_all_tasks()
    assert replay.display.commentary.note.is_mistake and not replay.display.commentary.thinking_text
    replay.press_button("Step back")
    replay.driver.close_screen()
    review.tasks.run_all_tasks()
    assert (0, 0) in review.presenter.review_queue.verdicts
    assert replay.display.commentary.thinking_text


def test_replay_reports_worker_failure(replay):
    replay.tasks.fail_all_tasks()
    assert replay.outputs == [ShowMessage("This move was not judged", COACH_STOPPED)]


def test_replay_stops_at_both_ends(replay):
    replay.press_button("Step back")
    replay.press_button("Earlier hand")
    assert replay.presenter.current_step.record_index == (0, 0)
    for label in ("Later hand", "Later hand", "End of the hand", "Step on"):
        replay.press_button(label)
    assert replay.display.hand_text == "Hand 2 of 2" and replay.presenter.current_step.hand.board.is_over
    assert len(replay.announcements) == 3 and not replay.display.retry.enabled


def test_replay_animates_steps_but_not_jumps(replay):
    replay.press_button("Step on")
    assert replay.display.table.move_duration > 0 and replay.announcements[-1] == "Ann passes."
    replay.press_button("End of the hand")
    assert replay.display.table.move_duration == 0


def test_replay_confirms_retry_with_unknown_cards(replay):
    replay.driver.select_value("seat", 2)
    replay.press_button("Play it from here")
    question = replay.outputs.pop()
    assert question.title == "Some cards are unknown" and not replay.outputs
    replay.driver.call_presenter(question.on_confirm)
    assert replay.outputs.pop().config.seat == 2


def test_export_reuses_review_verdicts(review, tmp_path):
    path = tmp_path / "out.egn"
    review.tasks.run_all_tasks()
    review.press_button("Export…")
    review.driver.call_presenter(review.outputs.pop().on_selected, path)
    export = open_child_screen(review)
    assert export.outputs == [CloseScreen(), ShowMessage("Exported", f"The game is saved as {path}.")]
    file_comment, coach_comment = open_game_file(path).notes[LONER_INDEX]
    assert file_comment == "[?] Rash." and "Better: pass" in coach_comment


def test_export_writes_nothing_after_cancel_or_worker_failure(game, tmp_path):
    path = tmp_path / "out.egn"
    cancelled = ScreenHarness(ExportPresenter(game, path))
    cancelled.press_button("Cancel")
    cancelled.tasks.run_all_tasks()
    failed = ScreenHarness(ExportPresenter(game, path))
    failed.tasks.fail_all_tasks()
    assert cancelled.outputs == [CloseScreen()] and not path.exists()
    assert failed.outputs == [CloseScreen(), ShowMessage("The game was not exported", COACH_STOPPED)]


def test_export_reports_unwritable_path(game, tmp_path):
    export = ScreenHarness(ExportPresenter(game, tmp_path / "rash.egn" / "out.egn"))
    export.tasks.run_all_tasks()
    assert export.outputs[0] == CloseScreen() and export.outputs[1].title == "The game was not exported"


def test_editor_assigns_roles_and_resets(editor):
    initial_display = editor.display
    select_cards(editor, "Jh Jd Ah Kh Qh 9h Th")
    roles = {option.card: option.role for option in editor.display.cards}
    assert (roles["Jh"], roles["9h"], roles["Th"]) == (CardRole.HAND, CardRole.NONE, CardRole.UPCARD)
    editor.driver.select_value("round", 4)
    assert editor.display.passes_text == "All four passed the upcard. Nobody has passed since."
    editor.press_button("Start again")
    editor.tasks.run_all_tasks()
    assert editor.display == initial_display and not editor.announcements


def test_editor_advises_on_latest_position_and_links_to_help(editor):
    select_cards(editor, "9c Tc Qs 9s Td Jh")
    editor.driver.select_value("us", 9)
    editor.driver.select_value("them", 6)
    assert editor.display.advice.is_thinking
    editor.tasks.run_all_tasks()
    (announcement,) = editor.announcements
    assert "Donating" in announcement and announcement.startswith(editor.display.advice.title)
    editor.press_button("More on this idea  ›")
    assert editor.outputs == [OpenHelpTopic("Donating")]


def test_editor_reports_worker_failure(editor):
    select_cards(editor, "Jh Jd Ah Kh Qh 9h")
    editor.tasks.fail_all_tasks()
    assert editor.display.advice.title == COACH_STOPPED and not editor.display.advice.is_thinking


def test_displays_convert_to_json(review, replay, editor):
    select_cards(editor, "Jh Jd Ah Kh Qh 9h")
    for screen in (review, replay, editor):
        screen.tasks.run_all_tasks()
        assert json.loads(json.dumps(to_json_value(screen.display)))["title"] == screen.display.title
