"""The screen of one table session. It connects the session to a presenter and shows the current view."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit

from engine.record import Player, Record
from euchre_qt.presenter.analysis.opened_game import OpenedGame
from euchre_qt.presenter.analysis.replay import ReplayPresenter
from euchre_qt.presenter.analysis.review import ReviewPresenter
from euchre_qt.presenter.coach_dispatcher import CoachDispatcher
from euchre_qt.presenter.dialogs import get_ending_title
from euchre_qt.presenter.practice.daily import DailyGuide
from euchre_qt.presenter.practice.lessons import LessonGuide
from euchre_qt.presenter.practice.retry import RetryGuide
from euchre_qt.presenter.presenter import Presenter
from euchre_qt.presenter.table.guide import Guide
from euchre_qt.presenter.text.notifications import format_ending
from euchre_qt.presenter.view_models.controls import (
    AdviceRequest,
    AppTask,
    ChangeSetting,
    Destination,
    DialogTopic,
    OpenComparison,
    OpenHelpTopic,
    OpenReplay,
    Output,
    RatingRequest,
    SwitchSession,
)
from euchre_qt.presenter.view_models.cues import Celebrate, ShakeCard
from euchre_qt.presenter.view_models.display import Dialog, Display
from euchre_qt.session.config import (
    DailyConfig,
    JoinConfig,
    PlayerSetup,
    PracticeConfig,
    SessionConfig,
    SoloConfig,
)
from euchre_qt.session.reports import EndedByCorruption, Report
from euchre_qt.storage.settings import Settings
from euchre_qt.ui import theme
from euchre_qt.ui.bridge import SessionBridge
from euchre_qt.ui.error_dialogs import show_error
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.panels.dialog import DialogView
from euchre_qt.ui.room.activity import ActivityMonitor
from euchre_qt.ui.room.alert import AlertBar
from euchre_qt.ui.room.connecting import ConnectingView
from euchre_qt.ui.room.game import MIN_WIDTH_FOR_CHAT, GameView
from euchre_qt.ui.room.lobby import LobbyView
from euchre_qt.ui.settings.prompts import show_pin_prompt
from euchre_qt.ui.table.runner import PresenterRunner
from euchre_qt.ui.task_runner import create_task_runner
from euchre_qt.ui.widgets import (
    Button,
    Screen,
    Sheet,
    create_column,
    list_open_sheets,
    show_confirmation,
    show_message,
    update_tab_order,
)
from net.protocol.options import TableOptions
from net.protocol.replies import Cause, Ended, Update
from net.protocol.requests import PlayerRequest, SetOptions
from net.protocol.room import BOT_NAMES

SessionView = ConnectingView | LobbyView | GameView


def _create_guide(config: SessionConfig) -> Guide:
    match config:
        case DailyConfig(day):
            return DailyGuide(day)
        case PracticeConfig() if config.original_deal:
            return RetryGuide(config, config.original_deal)
        case PracticeConfig() if config.lessons:
            return LessonGuide()
    return Guide()


class SessionScreen(Screen):
    is_at_table = True

    def __init__(
        self,
        navigator: Navigator,
        setup: PlayerSetup,
        config: SessionConfig,
        on_report: Callable[[Report], None] | None = None,
    ) -> None:
        super().__init__()
        self._navigator = navigator
        self._setup = setup
        self._config = config
        self._on_report = on_report
        self._is_closed = False
        self.presenter = Presenter(
            navigator.preferences.settings,
            set(Destination),
            is_saved=not isinstance(config, PracticeConfig),
            guide=_create_guide(config),
            rng=setup.environment.create_rng(),
        )
        self.runner = PresenterRunner(self.presenter, self)
        self.runner.display_changed.connect(self._show_display)
        self.runner.output_emitted.connect(self._execute_output)
        self._coach_dispatcher = CoachDispatcher(
            self.presenter, create_task_runner(self), self._call_presenter, rate_on_thread=True
        )
        self._alert = AlertBar(self.runner.press_control)
        self._activity_monitor = ActivityMonitor(self, self.runner.press_control)
        self._dialog: DialogView | None = None
        self._leave_sheet: Sheet | None = None
        self._return_button = Button(
            "Your turn: back to the table", lambda: navigator.pop_to_widget(self), "primary"
        )
        self._return_button.set_style_flag("large")
        self.destroyed.connect(self._return_button.deleteLater)
        self.current_view: SessionView = ConnectingView(config, self.back.emit)
        self._layout = create_column(self._alert, self.current_view, spacing=0)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        self.setFocusProxy(self.current_view)
        navigator.preferences.changed.connect(self._apply_settings)
        self._start_session(config)

    @property
    def latest_update(self) -> Update | None:
        return self.presenter.update

    def send_request(self, request: PlayerRequest) -> None:
        self._session.send_request(request)

    def confirm_leaving(self, on_confirm: Callable[[], None]) -> bool:
        """Ask for confirmation before the window closes, over whichever screen is on top."""
        question = self.presenter.leave_confirmation
        if question is None:
            return False
        if self._leave_sheet in list_open_sheets(self.window()):
            self._leave_sheet.close_sheet()
        top = self._navigator.top_screen
        self._leave_sheet = show_confirmation(
            top, question.title, question.text, question.confirm_label, on_confirm, question.cancel_label
        )
        if question.alternative:
            label, topic = question.alternative
            button = self._leave_sheet.add_button(label, partial(self._open_dialog, topic))
            self._leave_sheet.buttons.insertWidget(2, button)
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._is_closed:
            self._is_closed = True
            self.runner.stop_presenter()
            self._coach_dispatcher.close()
            self._activity_monitor.set_control(None)
            self._session.close()
            self._return_button.hide()
            self.window().setWindowTitle("Euchre")

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide) and not event.spontaneous():
            QTimer.singleShot(
                0, self, lambda: self._call_presenter(self.presenter.set_visible, self.isVisible())
            )
        return super().event(event)

    def _call_presenter(self, method: Callable[..., list[Output]], *arguments: object) -> None:
        if not self._is_closed:
            self.runner.call_presenter(method, *arguments)

    def _open_dialog(self, topic: DialogTopic) -> None:
        self._navigator.pop_to_widget(self)
        self._call_presenter(self.presenter.open_dialog, topic)

    def _apply_settings(self, settings: Settings) -> None:
        self._call_presenter(self.presenter.set_settings, settings)

    def _start_session(self, config: SessionConfig) -> None:
        self._session = SessionBridge(self._setup, config, self)
        self._session.report_received.connect(self._handle_report)

    def _handle_report(self, report: Report) -> None:
        if self._on_report:
            self._on_report(report)
        if not isinstance(report, Ended):
            self._call_presenter(self.presenter.receive_report, report)
        elif not self._is_closed:
            self._handle_session_end(report)

    def _show_display(self, display: Display) -> None:
        on_send = partial(self._call_presenter, self.presenter.send_chat)
        is_typing = isinstance(self.window().focusWidget(), QLineEdit)
        if display.table and not isinstance(self.current_view, GameView):
            self._navigator.pop_to_widget(self)  # nobody should miss the deal
            self._switch_view(GameView(self.runner, on_send, display.appearance), display, is_typing)
        elif display.lobby and not isinstance(self.current_view, LobbyView):
            self._switch_view(LobbyView(self.runner.press_control, on_send), display, is_typing)
        display = self.presenter.display
        self.window().setWindowTitle(display.title)
        self._alert.show_alert(display.alert)
        self._activity_monitor.set_control(display.on_touch)
        self.current_view.show_display(display)
        self._show_dialog(display.dialog, display)
        self._update_return_button()

    def _switch_view(self, view: LobbyView | GameView, display: Display, is_typing: bool) -> None:
        """Replace the view. With `is_typing`, the chat box takes the focus, so that no key makes a move."""
        previous_view = self.current_view
        self.current_view = view
        self._layout.addWidget(view, 1)
        self.setFocusProxy(view)
        view.show_display(display)
        is_shared_screen = self.latest_update and self.latest_update.is_screen  # needs the whole window
        fits_chat = self.width() >= theme.scale_length(MIN_WIDTH_FOR_CHAT) and not is_shared_screen
        keeps_typing = is_typing and not isinstance(previous_view, ConnectingView)
        if display.table and display.chat and not display.chat.is_open and (fits_chat or keeps_typing):
            self.runner.press_control("chat")
        if not isinstance(previous_view, ConnectingView):
            view.chat.copy_draft(previous_view.chat)
        previous_view.hide()
        previous_view.deleteLater()
        # Resize before showing, so that no resize interrupts the first deal.
        view.resize(self.size())
        view.show()
        self._layout.activate()
        update_tab_order(view)
        if not self.isVisible() or list_open_sheets(self.window()):
            return
        if keeps_typing:
            view.chat.setFocus()
        elif not view.isAncestorOf(self.focusWidget() or self):
            view.setFocus()

    def _show_dialog(self, dialog: Dialog | None, display: Display) -> None:
        current_view = self._dialog
        if current_view and current_view.dialog and (dialog is None or dialog.id != current_view.dialog.id):
            self._dialog = None
            assert isinstance(current_view.overlay, Sheet)
            current_view.overlay.close_sheet()
        if dialog and self._dialog:
            self._dialog.show_dialog(dialog, display.appearance.deck)
        elif dialog:
            sheet = Sheet(self, dialog.title)
            view = DialogView(
                sheet, self.runner.press_control, partial(self._call_presenter, self.presenter.submit_text)
            )
            self._dialog = view
            view.show_dialog(dialog, display.appearance.deck)
            sheet.closed.connect(partial(self._cancel_dialog, view))
            sheet.open_sheet(view.initial_focus_widget)

    def _cancel_dialog(self, view: DialogView) -> None:
        """Press the cancel control of a dialog that Escape or another screen has closed."""
        if view is self._dialog and view.dialog and view.dialog.cancel:
            self._dialog = None
            self._call_presenter(self.presenter.press_control, view.dialog.cancel.id)

    def _update_return_button(self) -> None:
        """Show the return button while others wait for this player and another screen hides the table."""
        button = self._return_button
        window = self.window()
        if not self.presenter.is_blocking_others or self.isVisible():
            button.hide()
            return
        button.setParent(window)
        button.adjustSize()
        button.move((window.width() - button.width()) // 2, 6)
        button.show()

    def _execute_output(self, output: PlayerRequest | AppTask | ShakeCard | Celebrate) -> None:
        match output:
            case ShakeCard() | Celebrate():
                if isinstance(self.current_view, GameView):
                    self.current_view.table.show_cue(output)
            case ChangeSetting(name, value):
                self._navigator.preferences.update_settings(**{name: value})
            case AdviceRequest() | RatingRequest():
                self._coach_dispatcher.submit_request(output)
            case OpenHelpTopic(idea):
                self._navigator.show_help(idea)
            case OpenReplay(deal_index):
                self._open_review(deal_index)
            case SwitchSession(config):
                self.back.emit()
                self._navigator.start_session(config)
            case OpenComparison() | Destination.RATING | Destination.DRILLS | Destination.DAILY_RESULT:
                self._navigator.open_from_table(self, self._config, output)
            case Destination():
                self._navigate_to(output)
            case _:
                self.send_request(output)

    def _navigate_to(self, destination: Destination) -> None:
        match destination:
            case Destination.LEAVE:
                self.back.emit()
            case Destination.SETTINGS:
                self._navigator.show_settings()
            case Destination.HELP:
                self._navigator.show_help()
            case Destination.REVIEW:
                self._open_review(None)
            case Destination.RULES_EDITOR:
                self._open_rules_editor()
            case Destination.CONTINUE_HERE:
                self._session.take_over_table()

    def _open_review(self, deal_index: int | None) -> None:
        """Open the replay of hand `deal_index`, or the game's review if it is None."""
        assert self.latest_update and self.latest_update.record
        game = OpenedGame(self.latest_update.record, self.latest_update.seat)
        preferences = self._navigator.preferences
        if deal_index is None:
            self._navigator.open_screen(ReviewPresenter(game, lambda: preferences.settings))
        else:
            self._navigator.open_screen(
                ReplayPresenter(game, preferences.settings, game.seat or 0, (deal_index, 0))
            )

    def _open_rules_editor(self) -> None:
        def apply_options(options: TableOptions) -> None:
            self._navigator.preferences.update_settings(options=options)
            self.send_request(SetOptions(options))

        assert self.latest_update
        self._navigator.show_rules_editor(self.current_view, self.latest_update.room.options, apply_options)

    def _handle_session_end(self, ended: Ended) -> None:
        config = self._config
        window = self.window()
        was_denied = ended.cause is Cause.REMOVED and self.latest_update is None
        if (was_denied or ended.cause in (Cause.NEEDS_PIN, Cause.WRONG_PIN)) and isinstance(
            config, JoinConfig
        ):
            self._session.close()
            sheet = show_pin_prompt(
                self, format_ending(ended), lambda pin: self._start_session(replace(config, pin=pin))
            )
            sheet.cancelled.connect(self.back)
            return
        self.back.emit()
        title = get_ending_title(ended.cause)
        if isinstance(ended, EndedByCorruption):
            sheet = show_error(window, title, ended.error, partial(self._navigator.start_session, config))
        else:
            sheet = show_message(window, title, format_ending(ended))
        if ended.cause is Cause.STORAGE and isinstance(config, SoloConfig):
            sheet.add_button(
                "Play without saving",
                partial(self._navigator.start_session, self._create_unsaved_config(config)),
            )

    def _create_unsaved_config(self, config: SoloConfig) -> PracticeConfig:
        """Return the configuration of an unsaved game, which continues the current one if it has begun."""
        if self.latest_update and self.latest_update.record:
            left, partner, right = (seat.bot for seat in self.latest_update.seats[1:])
            return PracticeConfig(self.latest_update.record, levels=(left, partner, right))
        left_bot, partner_bot, right_bot = map(Player, BOT_NAMES[1:])
        record = Record(config.options.rules, (Player(self._setup.player), left_bot, partner_bot, right_bot))
        return PracticeConfig(record, levels=config.levels)
