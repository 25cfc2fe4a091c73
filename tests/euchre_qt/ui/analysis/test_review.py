import json
import subprocess
import sys
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from engine.board import SEATS
from engine.bots import normal
from engine.record import Player
from euchre_qt.presenter.analysis.opened_game import OpenedGame
from euchre_qt.presenter.analysis.replay_positions import (
    build_replay_view_model,
    describe_position,
    list_replay_positions,
)
from euchre_qt.presenter.text.formatting import UNNAMED, Narrator
from euchre_qt.presenter.view_models.display import PileKind
from euchre_qt.storage.game_files import open_game_file
from euchre_qt.tasks import worker
from euchre_qt.ui.analysis.replay import ReplayScreen
from euchre_qt.ui.analysis.review import ReviewScreen
from euchre_qt.ui.widgets import RowButton
from tests.engine.egn.files import (
    SAMPLES_DIRECTORY,
    build_deal,
    build_document,
    build_euchred_loner_deal,
    import_document,
    requires_samples,
)
from tests.engine.support import sample_rules
from tests.euchre_qt.ui.window_driver import choose_file, wait_for_worker_jobs
from tools.drivers.games import play_game
from tools.drivers.presenter import get_pile_faces
from tools.drivers.stored_data import get_finished_game, store_game

Key = Qt.Key


@pytest.fixture
def rash_loner_file(tmp_path):
    hand = build_euchred_loner_deal(callAnnotations={"1": ["<b>Why</b> not?"]})
    (path := tmp_path / "rash.egn").write_text(json.dumps(build_document(hand, build_deal())))
    return path


def get_visible_cards(view_model):
    cards = {card.face for item in view_model.piles for card in item.cards}
    return (cards | {view_model.upcard and view_model.upcard.card}) - {None}


def test_review_opens_costliest_decision_from_history(launch_window, data_dir):
    store_game(data_dir, "a", hand_count=3)
    player = launch_window("Sam")
    player.click_button("Record book")
    player.click_button("Open")
    review = player.top_screen
    player.wait_for_text("You made")
    worst = max(review.presenter.review_queue.list_verdicts([0]), key=lambda verdict: verdict.loss)
    mistakes = sum(verdict.loss > 0 for verdict in review.presenter.review_queue.list_verdicts([0]))
    assert review.mistakes.count() == mistakes
    assert "After hand 3" in review.chart.accessibleName()
    review.mistakes.itemAt(0).widget().click()
    assert player.top_screen.presenter.current_step[:2] == worst.decision.record_index
    player.wait_for_text(f"and cost {worst.loss:.1%}")


@pytest.mark.parametrize("name", ["Sam", UNNAMED])
def test_review_refers_to_player_as_you(launch_window, name):
    player = launch_window(name)
    record = get_finished_game()[0]
    player.window.show_review(OpenedGame(replace(record, players=(Player(name), *record.players[1:])), 0))
    hands = " ".join(item.accessibleName() for item in player.top_screen.findChildren(RowButton))
    assert "called by you." in hands and f"called by {name}" not in hands


def test_review_lists_all_mistakes(launch_window):
    player = launch_window("Sam")
    player.window.show_review(OpenedGame(play_game(4, max_deals=6)[0], 0))
    player.wait_for_text("You made")
    listed_count = player.top_screen.mistakes.count()
    assert listed_count > 5 and f"You made {listed_count} mistakes" in player.text


def test_review_shows_file_marks_and_explains_bot_move(launch_window):
    player = launch_window("Sam")
    notes = {(0, 1): ("[!] Well judged.",)}
    record = play_game(1, bot=normal.choose_action, max_deals=1)[0]
    player.window.show_review(OpenedGame(record, notes=notes))
    player.wait_for_text("Marked in the file")
    assert "!  Good" in player.text and "[!]" not in player.text
    next(
        item for item in player.top_screen.findChildren(RowButton) if "Good" in item.accessibleName()
    ).click()
    assert player.top_screen.presenter.current_step[:2] == (0, 1)
    player.wait_for_text("Put yourself in")
    assert "!  Good" in player.text and "Well judged." in player.text and "[!]" not in player.text


def test_review_can_be_cancelled_and_resumed(launch_window):
    player = launch_window("Sam")
    player.window.show_review(
        OpenedGame(replace(get_finished_game()[0], deals=get_finished_game()[0].deals[:2]), 0)
    )
    player.click_button("Cancel")
    wait_for_worker_jobs()
    assert "Stopped: 0 of" in player.text
    player.click_button("Go on")
    player.wait_for_text("You made")


def test_review_reports_broken_worker(launch_window, monkeypatch):
    def submit_failing_job(*job):
        (future := Future()).set_exception(BrokenProcessPool())
        return future

    player = launch_window("Sam")
    monkeypatch.setattr(worker, "submit_task", submit_failing_job)
    player.window.show_review(OpenedGame(get_finished_game()[0], 0))
    player.wait_for_text("stopped unexpectedly")
    player.click_button("OK")
    assert player.find_button("Go on")


def test_replay_steps_by_keyboard_from_any_seat(launch_window, rash_loner_file):
    player = launch_window()
    player.click_button("Open a file")
    choose_file(player.window, rash_loner_file)
    player.wait_for_text("Ann made")
    player.top_screen.presenter.open_replay(0)
    screen = player.top_screen
    player.press_key(Key.Key_Right)
    player.wait_for_text("Ann passes.")
    player.wait_for_text("Better: pass")
    player.wait_for_text("<b>Why</b> not?")
    player.press_key(Key.Key_3)
    assert screen.table.page.view_model.plates[0].name == "Cy"
    assert set(get_pile_faces(screen.table.page.view_model)) == {"Qh", "Kh", "9s", "Js", "Jc"}
    player.press_key(Key.Key_End)
    player.wait_for_text("Ann and Cy score 2")
    assert not player.find_button("Play it from here").isEnabled()
    player.press_key(Key.Key_Left)
    assert ("9d",) in [
        get_pile_faces(screen.table.page.view_model, PileKind.TRICK, position) for position in SEATS
    ]
    player.press_key(Key.Key_PageDown)
    player.wait_for_text("Hand 2 of 2")
    player.press_key(Key.Key_Escape)
    assert isinstance(player.top_screen, ReviewScreen)


def test_replay_starts_game_from_current_position(launch_window, rash_loner_file):
    player = launch_window("Me")
    player.window.open_game_file(rash_loner_file)
    player.top_screen.presenter.open_replay(1, 6)
    expected = player.top_screen.presenter.current_step.hand
    player.click_button("Play it from here")
    player.wait_for_text("filled in")
    player.click_button("Play")
    player.wait_until(lambda: player.update and player.update.view)
    view = player.update.view
    assert (view.board, view.cards, view.score) == (expected.board, expected.cards_by_seat[0], (2, 0))
    player.click_button("Leave")
    assert isinstance(player.top_screen, ReplayScreen)


def test_export_keeps_file_comments_and_adds_coach_comments(launch_window, rash_loner_file, tmp_path):
    player = launch_window()
    player.window.open_game_file(rash_loner_file)
    player.click_button("Export…")
    choose_file(player.top_screen, tmp_path / "out.egn")
    player.wait_for_text("is saved as")
    file_comment, coach_comment = open_game_file(tmp_path / "out.egn").notes[0, 1]
    assert file_comment == "<b>Why</b> not?" and "Better: pass" in coach_comment


def test_export_adds_suffix_to_dotted_name_and_confirms_replacing(launch_window, rash_loner_file, tmp_path):
    path = tmp_path / "Friday 8.1.2027.egn"
    path.write_text("earlier")
    player = launch_window()
    player.window.open_game_file(rash_loner_file)
    player.click_button("Export…")
    choose_file(player.top_screen, tmp_path / "Friday 8.1.2027")
    player.wait_for_text("already a file named Friday 8.1.2027.egn")
    assert path.read_text() == "earlier"
    player.click_button("Replace")
    player.wait_for_text("is saved as")
    assert open_game_file(path).record.deals


def test_export_cancel_button_writes_no_file(launch_window, rash_loner_file, tmp_path):
    player = launch_window()
    player.window.open_game_file(rash_loner_file)
    player.click_button("Export…")
    choose_file(player.top_screen, tmp_path / "out.egn")
    assert player.top_screen.accessibleName() == "Exporting"
    player.find_button("Cancel").click()
    player.wait_for_text("Ann made")
    wait_for_worker_jobs()
    assert not (tmp_path / "out.egn").exists()


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # older Qt has only this constructor
def test_dropped_file_opens_or_shows_error(launch_window, rash_loner_file, tmp_path):
    player = launch_window()
    (tmp_path / "bad.egn").write_text("hello")
    (tmp_path / "empty.egn").write_text(json.dumps(build_document()))

    def drop_file(path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        event_arguments = (
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
        QApplication.sendEvent(player.window, QDragEnterEvent(QPoint(9, 9), *event_arguments))
        QApplication.sendEvent(player.window, QDropEvent(QPointF(9, 9), *event_arguments))

    for name, expected_text in (("bad.egn", "bad.egn cannot be opened"), ("empty.egn", "no hands")):
        drop_file(tmp_path / name)
        player.wait_for_text(expected_text)
        player.click_button("OK")
    drop_file(rash_loner_file)
    assert isinstance(player.top_screen, ReviewScreen)


def test_open_url_joins_invite_link(launch_window, host, tmp_path):
    guest = launch_window("Bea", directory=tmp_path / "bea")
    link = QUrl(host.update.join_info.link)
    guest.window.open_url(link)
    guest.wait_until(lambda: guest.update)
    guest.window.open_url(link)
    guest.wait_for_text("Leave it first")


FILE_OPEN_SCRIPT = """
import sys
from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QFileOpenEvent
from euchre_qt.cli.main import main
from euchre_qt.ui.window import Application, MainWindow

def print_screens():
    (window,) = (widget for widget in app.topLevelWidgets() if isinstance(widget, MainWindow))
    app.sendEvent(app, QFileOpenEvent(QUrl.fromLocalFile(sys.argv[2])))
    print(*(screen.accessibleName() for screen in window.screens))
    window.close_without_confirmation()

app = Application([])
QTimer.singleShot(0, print_screens)
sys.exit(main())
"""


@pytest.mark.parametrize(("command", "screens"), [("replay", "Review Replay"), ("review", "Review")])
def test_commands_and_file_open_event_open_review(rash_loner_file, command, screens):
    result = subprocess.run(
        [sys.executable, "-c", FILE_OPEN_SCRIPT, command, rash_loner_file], capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (0, f"{screens} Review\n")
    assert "Traceback" not in result.stderr


def test_replay_never_reveals_inferred_cards():
    hand = build_deal(calls="Pass Pass Pass Pass h", upcard="Xx", tricks="Jh Xx Qh 9h, Jd 9c")
    record = import_document(build_document(hand)).record
    known_cards = {"Jh", "Qh", "9h", "Jd", "9c"}
    for step in list_replay_positions(record):
        narration = describe_position(step, record.deals[0], Narrator("ABCD"))
        assert all(
            get_visible_cards(build_replay_view_model(step, record, seat)) <= known_cards for seat in SEATS
        )
        assert not any(card.label in narration for card in record.rules.cards if card not in known_cards)


@pytest.mark.parametrize("seed", range(3))
def test_replay_renders_every_step_under_random_rules(launch_window, seed):
    record, _ = play_game(seed, replace(sample_rules(Random(seed)), target=None, deals=None), max_deals=2)
    player = launch_window()
    player.window.show_review(
        OpenedGame(replace(record, players=(Player("<i>" + "W" * 60),) * 4)), open_replay=True
    )
    screen = player.top_screen
    for step in list_replay_positions(record):
        assert screen.presenter.current_step == step
        assert get_visible_cards(screen.table.page.view_model) >= {
            card for cards in step.hand.cards_by_seat for card in cards
        } or (step.hand.board.is_over)
        player.window.repaint()
        player.press_key(Key.Key_Right)
    assert player.window.width() == 800


@requires_samples
def test_sample_files_open(launch_window):
    player = launch_window()
    for name, score in json.loads((SAMPLES_DIRECTORY / "scores.json").read_text()).items():
        player.window.open_game_file(SAMPLES_DIRECTORY / name)
        player.wait_for_text(f"{score[0]} – {score[1]}" if score else "cannot be opened")
        player.press_key(Key.Key_Escape)
