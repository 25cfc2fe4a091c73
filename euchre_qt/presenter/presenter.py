"""Presents one member's session: takes reports and presses, and produces a display and outputs."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from engine.coach.advice import Advice
from engine.practice.rating import GameRating
from engine.text import sanitize_text
from euchre_qt.environment import get_default_environment
from euchre_qt.presenter import dialogs, menus
from euchre_qt.presenter.analysis import bot_moves
from euchre_qt.presenter.practice.ratings import GameOverRating
from euchre_qt.presenter.room.chat import ChatLog
from euchre_qt.presenter.room.connection import ConnectionStatus
from euchre_qt.presenter.room.lobby import build_lobby_page
from euchre_qt.presenter.room.phones import build_join_code, get_phone_url
from euchre_qt.presenter.table.auto_pause import AutoPause
from euchre_qt.presenter.table.guide import Guide
from euchre_qt.presenter.table.page import build_table_page
from euchre_qt.presenter.table.state import TablePresenter
from euchre_qt.presenter.text.formatting import COACH_STOPPED
from euchre_qt.presenter.text.names import BLANK_NAME, NAME_TAKEN_ON_PC
from euchre_qt.presenter.text.notifications import (
    Tone,
    format_ending,
    format_notification,
    format_rejection,
    get_tone,
)
from euchre_qt.presenter.view_models.controls import (
    AcknowledgeNudge,
    AdviceRequest,
    ChangeSetting,
    Command,
    Confirmation,
    Control,
    Destination,
    DialogSubject,
    DialogTopic,
    Gesture,
    LeaveAfterTransfer,
    MoveSubject,
    OpenHelpTopic,
    Output,
    RatingRequest,
    ShowDialog,
    TableCommand,
    ToggleChat,
    UseCard,
    iter_controls,
)
from euchre_qt.presenter.view_models.cues import Announce, RequestAttention, Sound
from euchre_qt.presenter.view_models.display import (
    Appearance,
    Controls,
    Dialog,
    Display,
    TablePage,
    TableViewModel,
)
from euchre_qt.session.reports import ConnectionState, OtherProfiles, Report
from euchre_qt.storage.settings import Coaching, Settings
from net.protocol.limits import MAX_CHAT_LENGTH, MAX_NAME_LENGTH, PORTRAITS
from net.protocol.names import is_blank_name
from net.protocol.notifications import Notification, Rejection
from net.protocol.replies import ChatMessage, Ended, NameConflict, Update
from net.protocol.requests import (
    Act,
    AnswerTakeBack,
    Claim,
    PassTable,
    Rename,
    ResolveName,
    Say,
    SetPace,
    SetPortrait,
)
from net.protocol.room import Stage


class Presenter:
    def __init__(
        self,
        settings: Settings,
        destinations: Collection[Destination] = (),
        *,
        is_saved: bool = True,
        guide: Guide | None = None,
        rng: Random | None = None,
    ) -> None:
        self.settings = settings
        self.update: Update | None = None
        self._destinations = destinations
        self._is_saved = is_saved
        self.guide = guide or Guide()
        self._rng = rng or get_default_environment().create_rng()
        self._outputs: list[Output] = []
        self._rating = GameOverRating(self._outputs.append, has_page=Destination.RATING in destinations)
        self._table: TablePresenter | None = None
        self._connection = ConnectionStatus(destinations)
        self._dialog: dialogs.OpenDialog | None = None
        self._chat = ChatLog()
        self._auto_pause = AutoPause(self._outputs.append)
        self._nudge: Notification | None = None  # until it is acknowledged
        self._has_requested_rename = False
        self._other_profiles = OtherProfiles()
        self._leaves_after_transfer = False
        self._is_visible = True
        self.display = self._build_display()

    @property
    def wake_at(self) -> float | None:
        """The time at which `handle_tick` is next needed, or None if no timer is pending."""
        return self._table.wake_at if self._table else None

    @property
    def is_blocking_others(self) -> bool:
        return bool(self._table and self._table.due_turn and not self._table.update.room.is_solo)

    @property
    def leave_confirmation(self) -> Confirmation | None:
        if self.update is None or self._connection.ended or not self.guide.confirms_leaving:
            return None
        return dialogs.build_leave_confirmation(self.update, self._is_saved)

    @property
    def first_unread_chat_number(self) -> int:
        return self._chat.first_unread_number

    def restore_unread_chat(self, first_number: int, now: float) -> list[Output]:
        """Apply an earlier presenter's `first_unread_chat_number`. The lobby shows every message."""
        if self._table:
            self._chat.mark_unread_from(first_number)
        return self.handle_tick(now)

    def receive_report(self, report: Report, now: float) -> list[Output]:
        self.guide.receive_report(report)
        match report:
            case Update():
                self._handle_update(report, now)
            case ChatMessage():
                self._handle_chat_message(report, now)
            case Notification():
                self._handle_notification(report, now)
            case Rejection():
                self._handle_rejection(report, now)
            case NameConflict():
                self._connection.admission_step = report
            case OtherProfiles():
                self._other_profiles = report
            case ConnectionState():
                self._connection.set_state(report)
            case Ended():
                self._connection.ended = report
                self._table = None
        return self.handle_tick(now)

    def press_control(self, id: str, now: float, gesture: Gesture = Gesture.CLICK) -> list[Output]:
        """Execute the control `id`. An id that is not displayed is ignored, as from a late press."""
        topmost_first = iter_controls((self.display.dialog, self.display))  # a dialog may reuse an id
        control = next((candidate for candidate in topmost_first if candidate.id == id), None)
        if self._table and control:
            self._table.clear_rejection()
        if control and control.enabled:
            touch_control = self.display.on_touch
            for command in (
                (*touch_control.commands, *control.commands)
                if touch_control and touch_control != control
                else control.commands
            ):
                self._execute_command(command, gesture, now)
        elif control and control.rejection_reason and self._table:
            cards = [command.card for command in control.commands if isinstance(command, UseCard)]
            self._table.reject_input(control.rejection_reason, cards[0] if cards else None)
        return self.handle_tick(now)

    def send_chat(self, text: str, now: float) -> list[Output]:
        if text := sanitize_text(text, MAX_CHAT_LENGTH):
            self._outputs.append(Say(text))
        return self.handle_tick(now)

    def submit_text(self, text: str, now: float) -> list[Output]:
        """Submit `text` from the dialog's `entry`."""
        if self._dialog and self._dialog.subject is DialogTopic.NAME:
            name = sanitize_text(text, MAX_NAME_LENGTH)
            if is_blank_name(name) or self._other_profiles.has_name(name):
                self._dialog.name_error = BLANK_NAME if is_blank_name(name) else NAME_TAKEN_ON_PC
                self._outputs.append(Announce(self._dialog.name_error))
            else:
                self._outputs.append(Rename(name))
                self._has_requested_rename = True
                self._set_dialog(DialogTopic.PROFILE)
        return self.handle_tick(now)

    def open_dialog(self, subject: DialogSubject, now: float) -> list[Output]:
        self._set_dialog(subject)
        return self.handle_tick(now)

    def ask_to_leave(self, now: float) -> list[Output]:
        """Show `leave_confirmation`, if there is one."""
        self._set_dialog(self.leave_confirmation)
        return self.handle_tick(now)

    def receive_advice(self, request: AdviceRequest, advice: Advice | None, now: float) -> list[Output]:
        """Apply the result of `request`. `advice` is None if the coach failed."""
        if self._table:
            self._table.coach.receive_advice(request, advice)
        if self._dialog and request == self._dialog.advice_request:
            self._dialog.advice = advice
        if advice is None:
            self._show_notice(COACH_STOPPED, now)
        return self.handle_tick(now)

    def receive_rating(self, request: RatingRequest, rating: GameRating, now: float) -> list[Output]:
        self._rating.receive_rating(request, rating)
        return self.handle_tick(now)

    def set_settings(self, settings: Settings, now: float) -> list[Output]:
        if settings.portrait != self.settings.portrait:
            self._outputs.append(SetPortrait(settings.portrait))
        self._apply_settings(settings)
        return self.handle_tick(now)

    def set_visible(self, is_visible: bool, now: float) -> list[Output]:
        """Set whether the table is visible. A solo game pauses while another page hides it."""
        self._is_visible = is_visible
        return self.handle_tick(now)

    def handle_tick(self, now: float) -> list[Output]:
        if self._table:
            self._table.is_connected = not self._connection.is_down
            self._table.advance_to(now)
            self._update_auto_pause(self._table)
        previous = self.display
        self.display = self._build_display()
        if self.display.dialog is None:
            self._dialog = None
        self._outputs += [
            Announce(new)
            for old, new in zip(_list_announcements(previous), _list_announcements(self.display), strict=True)
            if new and new != old
        ]
        outputs = self._outputs.copy()
        self._outputs.clear()
        return outputs

    def _handle_update(self, update: Update, now: float) -> None:
        previous = self.update
        self.update = update
        self._connection.ended = None
        self._connection.admission_step = None
        self._auto_pause.confirm_resume(update.table)
        if previous:
            self._handle_room_changes(previous, update)
        elif (
            self.settings.portrait in PORTRAITS
            and update.me.portrait is None
            and update.is_allowed(SetPortrait)
        ):
            self._outputs.append(SetPortrait(self.settings.portrait))
        if update.table.stage is Stage.LOBBY:
            is_code_new = get_phone_url(update) and not get_phone_url(previous)
            if is_code_new:  # also when phones are invited from the command line
                self._set_dialog(DialogTopic.PHONES)
            self._table = None
            return
        # Nobody should miss the deal. A text box stays open, or the keys meant for it would make moves.
        is_typing = self._dialog and self._dialog.subject is DialogTopic.NAME
        if previous and previous.table.game_id != update.table.game_id and not is_typing:
            self._dialog = None
        if self._table is None:
            self._table = TablePresenter(update, self.settings, self._outputs.append, self._rng, self.guide)
        self._table.apply_update(update, now)
        if self._is_saved:
            self._rating.handle_update(update)

    def _handle_room_changes(self, previous: Update, update: Update) -> None:
        if update.evening.is_ended and not previous.evening.is_ended:
            self._set_dialog(DialogTopic.SUMMARY)
            self._outputs.append(Sound.WIN)
        is_renamed = self._has_requested_rename and update.me.name != previous.me.name
        if is_renamed and not self._other_profiles.has_name(update.me.name):
            # The stored name selects the next session's profile. The room may have numbered the one typed.
            self._change_setting(ChangeSetting("player", update.me.name))
        if update.is_allowed(AnswerTakeBack) and not previous.is_allowed(AnswerTakeBack):
            self._outputs += [RequestAttention(), Sound.YOUR_TURN]
        if self._leaves_after_transfer and not update.is_host:
            self._leaves_after_transfer = False
            self._outputs.append(Destination.LEAVE)
        elif previous.room.passing_to and not update.room.passing_to:
            self._leaves_after_transfer = False

    def _handle_chat_message(self, message: ChatMessage, now: float) -> None:
        self._chat.add_message(message)
        if self.update is None:
            return
        if message.member_id != self.update.member_id:
            self._outputs += [Sound.CHAT, Announce(f"{message.name} says: {message.text}")]
        if self._table:
            self._chat.count_unread()
        if self._table and (seat := self.update.table.find_seat(message.member_id)) is not None:
            self._table.transients.show_message(seat, message.text, now)
        elif self._table and not self._chat.is_open:
            is_tv = not self.update.me.is_person
            self._table.transients.show_quote(message.name, message.text, now, should_truncate=not is_tv)

    def _handle_notification(self, notification: Notification, now: float) -> None:
        tone = get_tone(notification.kind)
        if tone is Tone.NUDGE:
            self._nudge = notification
            self._outputs += [RequestAttention(), Sound.NUDGE]
            return
        if tone is Tone.WAITING:
            self._connection.admission_step = notification
            if self.update:
                return  # the alert shows it
        text = format_notification(notification)
        alert = self.display.alert
        if not (alert and alert.replaces == notification):
            self._show_notice(text, now, is_logged=tone is Tone.LOGGED)
        elif tone is Tone.LOGGED:
            self._chat.add_line(text)

    def _handle_rejection(self, rejection: Rejection, now: float) -> None:
        if self._table:
            self._table.revert_pending_move()
        self._show_notice(format_rejection(rejection, self.update.own_view if self.update else None), now)

    def _show_notice(self, text: str, now: float, is_logged: bool = False) -> None:
        """Show `text` over the table, and in the chat if `is_logged` or if there is no table."""
        if is_logged or self._table is None:
            self._chat.add_line(text)
        if self._table:
            self._table.show_notice(text, now)
        self._outputs.append(Announce(text))

    def _execute_command(self, command: Command, gesture: Gesture, now: float) -> None:
        table = self._table
        match command:
            case ShowDialog(subject):
                self._set_dialog(subject)
            case OpenHelpTopic() if Destination.HELP not in self._destinations:
                self._set_dialog(command)
            case AcknowledgeNudge():
                self._nudge = None
            case ResolveName():
                self._connection.admission_step = None
                self._outputs.append(command)
            case LeaveAfterTransfer():
                self._leaves_after_transfer = True
            case PassTable():
                self._leaves_after_transfer = False
                self._outputs.append(command)
            case ToggleChat():
                self._chat.toggle_open()
            case ChangeSetting():
                self._change_setting(command)
            case TableCommand():
                assert table
                table.execute_command(command)
            case UseCard(card):
                assert table
                table.use_card(card, gesture, now)
            case Act() | Claim():
                assert table
                table.submit_move(command, now)
            case _:
                self._outputs.append(command)

    def _set_dialog(self, subject: DialogSubject | None) -> None:
        advice_request = None
        if isinstance(subject, MoveSubject) and self.update and self.update.record:
            advice_request = bot_moves.build_advice_request(self.update.record, subject)
        self._dialog = None if subject is None else dialogs.OpenDialog(subject, advice_request)
        if advice_request:
            self._outputs.append(advice_request)

    def _change_setting(self, change: ChangeSetting) -> None:
        self._apply_settings(replace(self.settings, **{change.name: change.value}))
        self._outputs.append(change)

    def _apply_settings(self, settings: Settings) -> None:
        if settings.pace is not self.settings.pace:
            self._outputs.append(SetPace(settings.pace))
        self.settings = settings
        if self._table:
            self._table.settings = settings

    def _update_auto_pause(self, table: TablePresenter) -> None:
        is_hidden = self._dialog is not None or not self._is_visible or table.playback.is_paused
        self._auto_pause.sync_pause(table.update.table, table.update.room.is_solo and is_hidden)

    def _build_display(self) -> Display:
        settings = self.settings
        update = self.update
        table = self._table
        volume = 0 if settings.muted else settings.volume / 100
        appearance = Appearance(settings.deck, settings.felt, volume, settings.text_scale)
        if ended := self._connection.ended:
            ending = Dialog("ended", dialogs.get_ending_title(ended.cause), text=format_ending(ended))
            return Display("Euchre", appearance, dialog=ending)
        chat = self._chat.to_view_model(is_at_table=table is not None)
        name_conflict = self._connection.build_name_conflict_dialog()
        if update is None:
            return Display("Euchre", appearance, chat=chat, dialog=name_conflict)
        dialog = table.coach.build_mistake_dialog() if table else None
        if self._dialog:
            dialog = dialogs.build_dialog(
                self._dialog, update, settings, self._destinations, self.is_blocking_others
            )
        panel = self._build_panel(table) if table else None
        return Display(
            "Euchre" if update.room.is_solo else f"{update.room.name} – Euchre",
            appearance,
            tools=self._build_tools(update),
            alert=self._connection.build_alert()
            or menus.build_nudge_alert(self._nudge)
            or menus.build_table_alert(update),
            lobby=None if table else build_lobby_page(update, settings, self._destinations),
            table=build_table_page(table, panel) if table else None,
            chat=None if update.room.is_solo else chat,
            dialog=name_conflict or dialog,
            on_touch=menus.build_touch_control(update, self._nudge is not None),
            join_code=build_join_code(update, is_large=table is None or panel is not None),
        )

    def _build_tools(self, update: Update) -> Controls:
        table = self._table
        confirmation = self.leave_confirmation
        tools: list[Control] = []
        if Destination.LEAVE in self._destinations:
            tools.append(
                menus.build_leave_tool(ShowDialog(confirmation) if confirmation else Destination.LEAVE)
            )
        if table and self.guide.has_tools:
            can_request_hint = table.due_turn is not None and table.coach.mode is not Coaching.HINTS
            tools += menus.build_play_tools(
                update, can_request_hint, self._is_paused(update), self._chat.unread_count
            )
        tools = [tool for tool in tools if tool.id not in self.guide.excluded_tools]
        return *tools, *menus.build_general_tools(self.settings, self._destinations, table is None)

    def _build_panel(self, table: TablePresenter) -> Dialog | None:
        update = table.update
        if table.is_settled and (ending := self.guide.build_ending_dialog(update)):
            return ending
        if update.table.stage is Stage.OVER and update.view and table.is_settled:
            panel = dialogs.build_game_over_panel(update, self.settings, self._destinations, table.last_hand)
            return self._rating.add_to_panel(panel)
        return dialogs.build_pause_panel(update) if self._is_paused(update) else None

    def _is_paused(self, update: Update) -> bool:
        return update.table.paused_by is not None and not self._auto_pause.is_active


def _list_announcements(display: Display) -> list[str]:
    """Return the texts in `display` that a screen reader announces when they appear or change."""
    page = display.table or TablePage(TableViewModel((), ()))
    dialog = display.dialog
    return [
        display.alert.text if display.alert else "",
        page.lesson.text if page.lesson else "",
        f"{page.prompt.title} {'' if page.prompt.is_rejection else page.prompt.note}".strip()
        if page.prompt
        else "",
        f"{page.hint.title}. {page.hint.explanation.reason_text}"
        if page.hint and page.hint.explanation
        else "",
        f"{dialog.text} {dialog.explanation.reason_text}" if dialog and dialog.explanation else "",
        page.last_trick.accessible_text if page.last_trick else "",
        f"{page.panel.title} {page.panel.text}" if page.panel else "",
        page.panel.lineup.accessible_text if page.panel and page.panel.lineup else "",
    ]
