"""Regenerate docs/images from the real window and real browsers: `python -m tools.screenshots`.

It runs on a private network (tools/lan.py), so it needs Linux, root, `chromium` and `chromedriver`.
"""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtCore import QDeadlineTimer, QEventLoop, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QAbstractButton, QApplication

from engine.actions import Action
from engine.bots import Level, easy, normal
from engine.cards import Card
from engine.game import Game, apply_action, create_shuffled_deck, deal_next_hand
from engine.practice.daily import (
    DAILY_BOT_LEVEL,
    DailyAttempt,
    compute_par_line,
    generate_daily_deals,
    play_deal_with_bots,
)
from engine.record import Player, Record
from engine.rules import PRESETS, STANDARD
from engine.view import PublicView, View, create_view
from euchre_qt.presenter.analysis.opened_game import OpenedGame
from euchre_qt.presenter.view_models.portraits import PORTRAIT_DESCRIPTIONS
from euchre_qt.session.config import HostConfig, JoinConfig, PlayerSetup, PracticeConfig, SessionConfig
from euchre_qt.session.runner import Session
from euchre_qt.storage.daily import save_attempt
from euchre_qt.storage.database import open_transaction
from euchre_qt.storage.games import save_game
from euchre_qt.ui.room.session import SessionScreen
from euchre_qt.ui.widgets.entry_button import EntryButton
from euchre_qt.ui.window import MainWindow
from net.protocol.options import TableOptions
from net.protocol.pace import Pace
from net.protocol.replies import Update
from net.protocol.requests import Admit, Say, SetPortrait, Start, UseAsScreen
from net.protocol.room import BOT_NAMES
from tools.browsers import ACTION_SELECTOR, PhoneDriver, open_phone
from tools.device_frames import render_family_image
from tools.drivers.games import play_game
from tools.lan import VirtualLan

IMAGES = Path(__file__).parent.parent / "docs" / "images"
_SIZE = QSize(1180, 780)
_PHONE_SIZE = (390, 750)
_QUALITY = 78
_SETTLE_MS = 900
_TAP_MS = 150
_LIST_ACTIONS_SCRIPT = "[...document.querySelectorAll(arguments[0])].map(button => button.dataset.action)"
_SEED = 7
_PRACTICE_DAY_COUNT = 14
_FAMILY = {"Ann": "blonde", "Nana": "grandmother", "Bea": "pigtails", "Raj": "beard"}  # the host is first


def _play_until_view(
    predicate: Callable[[View], bool], choose_own_move: Callable[[View], Action] = normal.choose_action
) -> Record:
    """Play seeded bot games, and return the record once seat 0's view satisfies `predicate` in mid-game."""
    rng = Random(_SEED)
    mabel, otto, june = (Player(name, Level.NORMAL) for name in BOT_NAMES[1:])
    while True:
        game = Game(STANDARD, 0)
        record = Record(STANDARD, (Player("Ann"), mabel, otto, june))
        while game.winner is None:
            if game.to_act is None:
                deck = create_shuffled_deck(STANDARD, rng)
                record = record.with_deal(game.next_dealer, deck)
                game, _ = deal_next_hand(game, deck)
                continue
            view = create_view(game, game.to_act)
            if view.seat == 0 and min(view.score) >= 4 and predicate(view):
                return record
            action = normal.choose_action(view) if view.seat else choose_own_move(view)
            record = record.with_action(action)
            game, _ = apply_action(game, view.seat, action)
        if predicate(create_view(game, 0)) and min(game.score) >= 7:
            return record


def _run_event_loop(milliseconds: int) -> None:
    """Wait for `milliseconds`. Unlike QTest.qWait, this lets the sessions' threads run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def _save_image(image: QImage | QPixmap, name: str) -> None:
    image.save(str(IMAGES / f"{name}.jpg"), quality=_QUALITY)


def _is_mid_trick(view: View) -> bool:
    board = view.board
    has_left = board.trump is not None and "J" + board.trump.next in view.cards
    return len(board.tricks) == 1 and len(board.trick) == 3 and has_left and len(view.legal_actions) == 2


def _is_round_one(view: View) -> bool:
    return view.board.trump is None and view.board.passes == 2 and view.board.upcard.rank in "QK"


class ScreenshotDriver:
    def __init__(self, directory: Path, sessions: ExitStack) -> None:
        self._directory = directory
        self._sessions = sessions
        self.window = MainWindow(self._build_setup("Ann"))
        self.window.resize(_SIZE)
        self.window.show()
        self.window.show_start_screen()

    def _build_setup(self, player: str) -> PlayerSetup:
        return PlayerSetup(self._directory / player, player, Pace.INSTANT)

    def start_headless_session(self, player: str, config: SessionConfig) -> Session:
        return self._sessions.enter_context(
            closing(Session(self._build_setup(player), config, lambda report: None))
        )

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = QDeadlineTimer(20_000)
        while not condition():
            if deadline.hasExpired():
                raise TimeoutError("condition was still false after 20 s")
            _run_event_loop(20)

    @property
    def session(self) -> SessionScreen:
        return self.window.findChildren(SessionScreen)[-1]

    @property
    def update(self) -> Update:
        self.wait_until(lambda: self.session.latest_update)
        assert self.session.latest_update
        return self.session.latest_update

    def press_button(self, name: str) -> None:
        buttons = self.window.screens[-1].findChildren(QAbstractButton)
        next(button for button in buttons if name in (button.accessibleName(), button.text())).click()

    def capture_window(self, name: str) -> None:
        _run_event_loop(_SETTLE_MS)
        _save_image(self.window.grab(), name)


def _capture_review(driver: ScreenshotDriver) -> None:
    window = driver.window
    window.show_review(OpenedGame(_play_until_view(lambda view: view.winner == 0, easy.choose_action), 0))
    review = window.screens[-1]
    driver.wait_until(lambda: not review.presenter.review_queue.is_busy)
    driver.capture_window("review")
    review.presenter.open_replay(
        *max(
            review.presenter.review_queue.list_verdicts([0]), key=lambda verdict: verdict.loss
        ).decision.record_index
    )
    driver.capture_window("replay")
    review.back.emit()


def _capture_practice(driver: ScreenshotDriver) -> None:
    """Capture the practice screens after two weeks of simulated play by an improving player."""
    window = driver.window
    data_dir = driver.window.setup.data_dir
    for day_index in range(_PRACTICE_DAY_COUNT):
        day = date.today() - timedelta(_PRACTICE_DAY_COUNT - 1 - day_index)
        player = partial(_choose_improving_move, day_index / _PRACTICE_DAY_COUNT, Random(day_index))
        with open_transaction(data_dir) as db:
            save_game(db, str(day), 0, play_game(day_index, bot=player)[0])
            db.execute(
                "UPDATE games SET started = ? WHERE game_id = ?", (time.mktime(day.timetuple()), str(day))
            )
        if day.month == date.today().month:  # the calendar shows no other
            own_deals = tuple(
                play_deal_with_bots([Level.NORMAL, *[DAILY_BOT_LEVEL] * 3], daily_deal)
                for daily_deal in generate_daily_deals(day)
            )
            save_attempt(
                data_dir,
                DailyAttempt(day, own_deals, tuple(map(compute_par_line, generate_daily_deals(day)))),
                day,
            )
    driver.press_button("Open Learn and practise")
    driver.wait_until(lambda: not window.top_screen.presenter.backfill.is_busy)
    driver.capture_window("practice")
    driver.press_button("See Your rating")
    driver.capture_window("rating")


def _choose_improving_move(skill: float, rng: Random, view: View) -> Action:
    return (normal if view.seat or rng.random() < skill else easy).choose_action(view)


def _seat_family(driver: ScreenshotDriver, phones: list[PhoneDriver]) -> None:
    """Seat the phones, with the window as the shared screen and the host's cards on the first phone."""
    driver.window.start_session(HostConfig(phones=True))
    driver.wait_until(lambda: driver.update.join_info and driver.update.join_info.phone_url)
    assert driver.update.join_info and driver.update.join_info.phone_url
    url = driver.update.join_info.phone_url
    host_phone, *guests = phones
    (host, portrait), *others = _FAMILY.items()
    driver.session.send_request(SetPortrait(list(PORTRAIT_DESCRIPTIONS).index(portrait)))
    driver.session.send_request(UseAsScreen(True))
    host_phone.driver.get(url)
    host_phone.press_button(f"I am {host}")
    driver.wait_until(lambda: driver.update.join_requests)
    driver.session.send_request(Admit(driver.update.join_requests[0].id))
    for guest, (name, portrait) in zip(guests, others, strict=True):
        guest.join_table(url, name)
        for button in ("Edit your name or portrait", PORTRAIT_DESCRIPTIONS[portrait], "Done"):
            guest.press_button(button)
    driver.session.send_request(Start())


def _tap_as_normal(player: PhoneDriver, table: View | PublicView) -> None:
    """Tap Normal's move, since random taps would show unrealistic calls. Nobody goes alone."""
    actions = player.evaluate_script(_LIST_ACTIONS_SCRIPT, ACTION_SELECTOR)
    if actions and table.board.to_act is not None:
        cards = tuple(map(Card, player.cards))
        chosen_action = str(
            normal.choose_action(View(table.board.to_act, table.board, cards, table.card_counts))
        )
        for action in filter(chosen_action.startswith, actions):
            player.evaluate_script(
                "document.querySelector(arguments[0])?.click()", f'{ACTION_SELECTOR}[data-action="{action}"]'
            )


def _is_presentable(view: View | PublicView | None) -> bool:
    """Return True after the first hand, with three cards in the first trick."""
    return bool(view and any(view.score) and not view.board.tricks and len(view.board.trick) == 3)


def _capture_family(driver: ScreenshotDriver) -> None:
    def get_name_to_act() -> str:
        update = driver.update
        seat = update.view.board.to_act if update.view else None
        return "" if seat is None else update.seats[seat].name

    with ExitStack() as browsers:
        phones = {name: browsers.enter_context(open_phone()) for name in _FAMILY}
        _seat_family(driver, list(phones.values()))
        while not _is_presentable(driver.update.view):
            if (view := driver.update.view) and (name := get_name_to_act()):
                _tap_as_normal(phones[name], view)
            _run_event_loop(_TAP_MS)
        driver.wait_until(lambda: not driver.session.presenter.display.table.notice)
        for phone_driver in phones.values():
            phone_driver.resize_viewport(*_PHONE_SIZE)
        _run_event_loop(3 * _SETTLE_MS)
        screenshots = {
            name: QImage.fromData(phone_driver.driver.get_screenshot_as_png())
            for name, phone_driver in phones.items()
        }
        _save_image(render_family_image(driver.window.grab().toImage(), list(screenshots.values())), "family")
        phone_image = screenshots[get_name_to_act()].scaledToWidth(
            _PHONE_SIZE[0], Qt.TransformationMode.SmoothTransformation
        )
        _save_image(phone_image, "phone")
    driver.window.top_screen.back.emit()


def _capture_window_screens(driver: ScreenshotDriver) -> None:
    window = driver.window
    for name, predicate in (("table", _is_mid_trick), ("calling", _is_round_one)):
        window.start_session(PracticeConfig(_play_until_view(predicate)))
        driver.wait_until(lambda: driver.update.view)
        driver.capture_window(name)
        if name == "calling":
            driver.press_button("Hint")
            driver.wait_until(lambda: driver.session.current_view.hint.hint.explanation)
            driver.capture_window("hint")
        window.top_screen.back.emit()
    _capture_review(driver)
    driver.press_button("Solo rules and bots")
    driver.capture_window("rules")
    window.top_screen.back.emit()

    window.start_session(HostConfig(options=TableOptions(PRESETS["British"], hints=True)))
    join_info = driver.update.join_info
    assert join_info
    for guest, chat_text in (("Grandpa Joe", "Ready when you are."), ("Kit", "Loser does the dishes!")):
        session = driver.start_headless_session(guest, JoinConfig(join_info.link))
        driver.wait_until(lambda guest=guest: guest in (seat.name for seat in driver.update.seats))
        _run_event_loop(_SETTLE_MS)
        session.send_request(Say(chat_text))
    driver.capture_window("lobby")
    window.top_screen.back.emit()

    driver.start_headless_session("Grandma", HostConfig(port=0))
    driver.wait_until(
        lambda: any("Grandma" in entry.accessibleName() for entry in window.findChildren(EntryButton))
    )
    driver.capture_window("start")
    _capture_practice(driver)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    IMAGES.mkdir(parents=True, exist_ok=True)
    with VirtualLan() as lan, TemporaryDirectory() as directory, ExitStack() as sessions:
        lan.add_pc(1)
        sessions.enter_context(lan.enter_pc(1))
        driver = ScreenshotDriver(Path(directory), sessions)
        sessions.callback(driver.window.close_without_confirmation)
        _capture_window_screens(driver)
        _capture_family(driver)
    app.shutdown()


if __name__ == "__main__":
    main()
