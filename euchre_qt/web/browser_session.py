"""One browser's open stream: a connection to the room, and its own presenter."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from euchre_qt.graphics.colours import get_monogram_colour
from euchre_qt.presenter.coach_dispatcher import CoachDispatcher
from euchre_qt.presenter.dialogs import build_game_over_panel, get_ending_title
from euchre_qt.presenter.presenter import Presenter
from euchre_qt.presenter.text.notifications import format_ending, format_notification
from euchre_qt.presenter.view_models.controls import (
    AdviceRequest,
    ChangeSetting,
    Destination,
    OpenHelpTopic,
    Output,
    RatingRequest,
)
from euchre_qt.presenter.view_models.cues import Announce, Cue, RequestAttention, Sound
from euchre_qt.presenter.view_models.display import Display
from euchre_qt.presenter.view_models.serialization import to_json_value
from euchre_qt.storage.settings import Settings
from euchre_qt.tasks.runner import TaskRunner
from euchre_qt.web.diff import Path, iter_changes
from euchre_qt.web.records.link import RecordsLink, RecordsPanel
from euchre_qt.web.records.messages import CONTROL_PREFIX
from euchre_qt.web.records.service import RecordsService
from euchre_qt.web.requests import PostRequest, StreamRequest, serialize_browser_setting
from euchre_qt.web.welcome import serialize_person
from net.protocol import limits
from net.protocol.errors import WireError
from net.protocol.notifications import Notification, NotificationKind, Rejection
from net.protocol.people import DeviceKind
from net.protocol.replies import Cause, ChatMessage, Ended, NameConflict, Reply, Update
from net.protocol.requests import Leave, MemberRequest, Ping
from net.protocol.room import Stage
from net.protocol.validation import validate_value
from net.server.rate_limiter import RateLimiter
from net.server.room.admission import CONNECTION_REPLACED
from net.transport.participant_runner import ParticipantRunner

Message = dict[str, Any]

# The page replies to each heartbeat. It uses no timer, since browsers throttle timers in hidden tabs.
HEARTBEAT_SECONDS = 2.5
HEARTBEAT_TIMEOUT_SECONDS = 7.0
_RELOAD_GRACE_SECONDS = 1.5  # a page that reconnects within this time stays present
_MAX_ADVICE_REQUESTS = 4
_ASK_TO_LEAVE_ID = "ask-to-leave"  # the browser's Back. Unlike Leave, it never leaves without confirmation
_PHONE_REJOIN_TEXT = "To get your seat back, scan the code on that PC’s screen."
_SCREEN_REJOIN_TEXT = "That PC shows the TV’s new address under Invite phones."
_LEFT_ENDING = {
    "title": "You have left the table",
    "text": "You can come back while it is open.",
    "retry": False,
}


def build_ending_message(ended: Ended, last_update: Update | None) -> Message:
    """Return the message for `ended`. Its `retry` is whether the table may reopen at this address."""
    rejoin_text = _SCREEN_REJOIN_TEXT if last_update and last_update.is_screen else _PHONE_REJOIN_TEXT
    text = f"{format_ending(ended)} {rejoin_text}" if ended.next_host else format_ending(ended)
    title = "Your place is open elsewhere" if ended.cause is Cause.REPLACED else get_ending_title(ended.cause)
    ending = {
        "title": title,
        "text": text,
        "retry": ended.cause is Cause.CLOSED,
        "moved": bool(ended.next_host),
    }
    if last_update and last_update.table.stage is Stage.OVER:  # a host may close the table on the last card
        panel = build_game_over_panel(last_update, Settings(), (), "")
        ending["result"] = f"{panel.title}\n{panel.figure}"
    return {"ended": ending}


@dataclass(frozen=True)
class PageState:
    display: Display
    colours: dict[str, str]  # of each member's monogram
    member_id: str | None
    records: RecordsPanel | None = None
    confirms_leaving: bool = False  # whether the page may press `_ASK_TO_LEAVE_ID`
    recall_text: str = ""  # why the records were last closed


def build_page_state(presenter: Presenter) -> PageState:
    members = presenter.update.room.members if presenter.update else ()
    colours = {member.name: get_monogram_colour(member.name) for member in members}
    member_id = presenter.update.member_id if presenter.update else None
    confirms_leaving = presenter.leave_confirmation is not None
    return PageState(presenter.display, colours, member_id, confirms_leaving=confirms_leaving)


class BrowserSession:
    """A browser's session. The room and the page only queue work here, which prevents re-entrancy."""

    def __init__(
        self,
        runner: ParticipantRunner,
        stream_request: StreamRequest,
        address: str,
        records: RecordsService,
        unread_chat_numbers: dict[str, int],
    ) -> None:
        """`unread_chat_numbers` maps a member's id to their first unread message, and outlives a session."""
        self._unread_chat_numbers = unread_chat_numbers
        self._runner = runner
        self._loop = asyncio.get_running_loop()
        self._presenter = Presenter(
            stream_request.settings,
            () if stream_request.hello.device is DeviceKind.SCREEN else {Destination.LEAVE},
        )
        self.page_id = stream_request.page_id
        self.opened_at = stream_request.opened_at
        self._replies: list[Reply] = []
        self._calls: deque[Callable[[float], list[Output]]] = deque()
        self._has_work = asyncio.Event()
        self._message: Message = {}
        self._sent_state: PageState | None = None
        self._is_open = True
        self._last_post_at = self._loop.time()
        self._last_heartbeat_at = self._last_post_at
        self._rate_limiter = RateLimiter(limits.MESSAGE_BURST, 1 / limits.MESSAGES_PER_SECOND)
        self._coach_dispatcher = CoachDispatcher(
            self._presenter,
            TaskRunner(self._loop.call_soon_threadsafe),
            self._enqueue_call,
            max_queued_advice=_MAX_ADVICE_REQUESTS,
        )
        self._records = RecordsLink(records, self._presenter, self._has_work.set)
        self._peer = runner.connect_peer(self, address)
        runner.receive_request(self._peer, stream_request.hello)

    def send_reply(self, reply: Reply) -> None:
        self._replies.append(reply)
        self._has_work.set()

    def close_connection(self) -> None:
        self._is_open = False
        self._has_work.set()

    def mark_replaced(self) -> None:
        """End this session for a newer stream from the same browser. It may not be admitted yet."""
        self.send_reply(CONNECTION_REPLACED)
        if not self._runner.is_admitted(self._peer):  # otherwise the room replaces the peer itself
            self._runner.disconnect_peer(self._peer)

    def close(self) -> None:
        self._coach_dispatcher.close()
        self._records.unsubscribe()
        grace = _RELOAD_GRACE_SECONDS if self._runner.is_admitted(self._peer) else 0
        self._loop.call_later(grace, self._runner.disconnect_peer, self._peer)

    def receive_post(self, post: PostRequest) -> bool:
        """Queue the input in `post`. Return False if the rate limit is exceeded."""
        presenter = self._presenter
        self._last_post_at = self._loop.time()
        if not self._rate_limiter.try_acquire(self._last_post_at):
            return False
        if post.pointer and post.pointer.is_misdirected:
            return True
        if post.press is not None and post.press.startswith(CONTROL_PREFIX):
            self._records.press_control(post.press)
            self._has_work.set()
        elif post.press == _ASK_TO_LEAVE_ID:
            self._enqueue_call(presenter.ask_to_leave)
        elif post.press is not None:
            self._enqueue_call(partial(presenter.press_control, post.press, gesture=post.gesture))
        elif post.say is not None:
            self._enqueue_call(partial(presenter.send_chat, post.say))
        elif post.enter is not None:
            self._enqueue_call(partial(presenter.submit_text, post.enter))
        return True

    async def iter_messages(self) -> AsyncIterator[Message]:
        while True:
            self._has_work.clear()
            self._process_queues()
            message = self._message
            self._message = {}
            if message:
                yield message
            if not (self._is_open or self._replies):
                return
            wake_at = self._presenter.wake_at
            timer = None if wake_at is None else self._loop.call_at(wake_at, self._enqueue_tick)
            await self._has_work.wait()
            if timer:
                timer.cancel()

    def _enqueue_tick(self) -> None:
        self._enqueue_call(self._presenter.handle_tick)

    def _enqueue_call(self, call: Callable[[float], list[Output]]) -> None:
        self._calls.append(call)
        self._has_work.set()

    def _process_queues(self) -> None:
        presenter = self._presenter
        while self._calls:  # first, so that the room's reply to a press is sent in the same message
            self._execute_outputs(self._calls.popleft()(self._loop.time()))
        replies = self._replies
        self._replies = []
        if presenter.update is None:  # process the chat history first, so that it plays no sound
            replies.sort(key=lambda reply: not isinstance(reply, ChatMessage))
        for reply in replies:
            self._handle_reply(reply)
        if presenter.update and "ended" not in self._message:
            self._sync_unread_chat(presenter.update.member_id)
            self._records.follow_table()
            self._enqueue_state()

    def _sync_unread_chat(self, member_id: str) -> None:
        first_number = self._unread_chat_numbers.get(member_id)
        if self._sent_state is None and first_number is not None:
            self._execute_outputs(self._presenter.restore_unread_chat(first_number, self._loop.time()))
        self._unread_chat_numbers[member_id] = self._presenter.first_unread_chat_number

    def _handle_reply(self, reply: Reply) -> None:
        now = self._loop.time()
        match reply:
            case Ping():
                self._handle_ping(now)
            case NameConflict(person):  # the page answers by opening a new stream
                self._message = {"name_conflict": serialize_person(person)}
                self._runner.disconnect_peer(self._peer)
            case Ended(detail=Notification(NotificationKind.NAME_BLANK)):
                self._message = {"name_error": format_ending(reply)}
            case Ended():
                self._message = build_ending_message(reply, self._presenter.update)
            case Notification() if self._presenter.update is None:
                self._message["waiting"] = format_notification(reply)
            case Update() | ChatMessage() | Notification() | Rejection():
                self._execute_outputs(self._presenter.receive_report(reply, now))

    def _handle_ping(self, now: float) -> None:
        if now - self._last_post_at > HEARTBEAT_TIMEOUT_SECONDS:
            self._runner.disconnect_peer(self._peer)
            return
        self._runner.receive_request(self._peer, Ping())
        if now - self._last_heartbeat_at >= HEARTBEAT_SECONDS:
            self._last_heartbeat_at = now
            self._message["heartbeat"] = True

    def _enqueue_state(self) -> None:
        records = self._records
        if records.is_open:
            self._drop_table_cues()
        elif self._sent_state and self._sent_state.records and records.recall_text:
            self._execute_outputs([RequestAttention(), Announce(records.recall_text)])
        content_changes = self._process_records_updates()
        state = build_page_state(self._presenter)
        display = replace(state.display, tools=(*state.display.tools, *records.tools))
        state = replace(state, display=display, records=records.panel, recall_text=records.recall_text)
        if diff := [*iter_changes(self._sent_state, state), *content_changes]:
            self._message["changes"] = diff
        self._sent_state = state

    def _drop_table_cues(self) -> None:
        """Silence the table behind the records. Its alert stays visible, so that is still announced."""
        alert = self._presenter.display.alert
        cues = self._message.pop("cues", ())
        if alert and any(cue.get("text") == alert.text for cue in cues):
            self._execute_outputs([Announce(alert.text)])

    def _process_records_updates(self) -> list[tuple[Path, Any]]:
        """Execute the outputs of the queued updates, and return their changes to the page's state."""
        changes = []
        for update in self._records.pop_updates():
            changes += [(("records", "content", *path), value) for path, value in update.changes]
            for output in update.outputs:
                if isinstance(output, OpenHelpTopic):
                    self._execute_outputs(self._presenter.open_dialog(output, self._loop.time()))
                else:
                    self._execute_outputs([output])
        return changes

    def _execute_outputs(self, outputs: list[Output]) -> None:
        for output in outputs:
            if isinstance(output, Cue):
                cue = {"name": output} if isinstance(output, Sound) else to_json_value(output)
                self._message.setdefault("cues", []).append({"kind": type(output).__name__, **cue})
            elif isinstance(output, ChangeSetting):
                self._message.setdefault("settings", {}).update(
                    serialize_browser_setting(output.name, output.value)
                )
            elif isinstance(output, AdviceRequest | RatingRequest):
                self._coach_dispatcher.submit_request(output)
            elif output is Destination.LEAVE:
                self._message = {"ended": _LEFT_ENDING}
                self._send_request(Leave())
            elif isinstance(output, MemberRequest):
                self._send_request(output)

    def _send_request(self, request: MemberRequest) -> None:
        try:
            validate_value(request)
        except WireError as error:
            self._runner.disconnect_peer(self._peer, str(error))
        else:
            self._runner.receive_request(self._peer, request)
