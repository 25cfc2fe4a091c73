"""Builds the table's toolbar, and the alert above it."""

from collections.abc import Collection
from dataclasses import replace

from euchre_qt.presenter.room.members import build_stand_in_button
from euchre_qt.presenter.room.phones import build_join_request_alert, build_phones_disconnected_alert
from euchre_qt.presenter.text.notifications import format_notification
from euchre_qt.presenter.text.phones import is_phone_asleep
from euchre_qt.presenter.view_models.controls import (
    AcknowledgeNudge,
    ChangeSetting,
    Command,
    Control,
    Destination,
    DialogTopic,
    HandSubject,
    ShowDialog,
    TableCommand,
    ToggleChat,
)
from euchre_qt.presenter.view_models.display import Alert, Controls
from euchre_qt.storage.settings import Settings
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.people import Member, Presence
from net.protocol.replies import Update
from net.protocol.requests import FreeSeat, PassTable, Pause, StepAway, Undo
from net.protocol.room import Stage


def _build_tool(
    id: str, label: str, key: str, command: Command, enabled: bool = True, icon: str = ""
) -> Control:
    return Control(id, label, (command,), key=key, icon=icon or id, enabled=enabled)


def build_leave_tool(command: Command) -> Control:
    return _build_tool("leave", "Leave", "Ctrl+W", command)


def build_play_tools(update: Update, can_request_hint: bool, is_paused: bool, unread_count: int) -> Controls:
    room = update.room
    hand_count = len(update.record.deals) if update.record else 0
    tools = []
    if update.seat is not None and (room.is_solo or room.options.hints):
        tools.append(_build_tool("hint", "Hint", "Ctrl+I", TableCommand.TOGGLE_HINT, can_request_hint))
    tools.append(
        _build_tool("cards", "Last hand", "Ctrl+L", ShowDialog(HandSubject(hand_count - 1)), hand_count > 0)
    )
    if room.is_solo:
        tools.append(_build_tool("undo", "Undo", "Ctrl+Z", Undo(), update.is_allowed(Undo)))
    if not is_paused:
        tools.append(_build_tool("pause", "Pause", "Ctrl+P", Pause(True), update.is_allowed(Pause)))
    else:
        tools.append(_build_tool("pause", "Resume", "Ctrl+P", Pause(False), update.is_allowed(Pause), "play"))
    if not room.is_solo:
        chat_label = f"Chat ({unread_count})" if unread_count else "Chat"
        tools.append(replace(_build_tool("chat", chat_label, "Ctrl+T", ToggleChat()), count=unread_count))
        tools.append(_build_tool("players", "Players", "Ctrl+U", ShowDialog(DialogTopic.PLAYERS)))
        tools.append(_build_tool("evening", "Evening", "Ctrl+E", ShowDialog(DialogTopic.EVENING)))
    tools.append(_build_tool("rules", "Rules", "Ctrl+R", ShowDialog(DialogTopic.RULES)))
    if update.seat is not None or (update.me.wants_seat and not update.is_screen):
        is_away = not update.me.is_waited_for
        enabled = update.is_allowed(StepAway) and not (room.is_solo and update.table.stage is Stage.OVER)
        tools.append(
            _build_tool(
                "away", "Come back" if is_away else "Step away", "Ctrl+B", StepAway(not is_away), enabled
            )
        )
    return tuple(tools)


def build_general_tools(
    settings: Settings, destinations: Collection[Destination], in_lobby: bool
) -> Controls:
    label, icon = ("Unmute", "muted") if settings.muted else ("Mute", "sound")
    tools = [
        _build_tool("mute", label, "Ctrl+Shift+M", ChangeSetting("muted", not settings.muted), icon=icon),
        _build_tool(
            "settings",
            "Settings",
            "Ctrl+,",
            Destination.SETTINGS
            if Destination.SETTINGS in destinations
            else ShowDialog(DialogTopic.SETTINGS),
        ),
    ]
    if Destination.HELP in destinations:
        tools.append(_build_tool("help", "How to play" if in_lobby else "Help", "F1", Destination.HELP))
    return tuple(tools)


def build_nudge_alert(nudge: Notification | None) -> Alert | None:
    button = Control("here", "I'm here", (AcknowledgeNudge(),), "primary")
    return Alert(format_notification(nudge), button) if nudge else None


def build_touch_control(update: Update, is_nudged: bool) -> Control | None:
    """Return the control that any input presses, to acknowledge a nudge or dismiss a stand-in."""
    if update.me.presence is Presence.STAND_IN and update.is_allowed(StepAway) and not update.is_screen:
        return Control("touch", "I'm back", (AcknowledgeNudge(), StepAway(False)))
    return Control("touch", "I'm here", (AcknowledgeNudge(),)) if is_nudged else None


def build_table_alert(update: Update) -> Alert | None:
    room = update.room
    if alert := build_join_request_alert(update) or build_phones_disconnected_alert(update):
        return alert
    for member in room.members:
        if button := build_stand_in_button(update, member):
            return _build_disconnected_alert(member, button)
    if update.table.is_deserted:
        return Alert("Every player has lost the connection. The game waits for them.")
    if update.me.presence in (Presence.STEPPED_AWAY, Presence.STAND_IN) and update.is_allowed(StepAway):
        is_playing = update.table.stage is Stage.PLAYING and update.seat is not None
        back_button = Control("back", "I'm back", (StepAway(False),), "primary")
        text = "A bot is playing for you." if is_playing else "You have stepped away."
        return Alert(
            text, back_button, replaces=Notification(NotificationKind.STAND_IN_STARTED, update.me.name)
        )
    if successor := room.get_member(room.passing_to):
        cancel_button = Control("keep-table", "Keep it here", (PassTable(None),), "small")
        text = f"The table moves to {successor.name}’s PC when this hand is over."
        return Alert(text, cancel_button if update.is_allowed(PassTable) else None)
    if (
        update.table.stage is Stage.PLAYING
        and update.seat is None
        and update.table.find_next_seat(update.member_id) is not None
    ):
        is_waiting = update.table.find_seat(update.member_id) is None
        return Alert("A hand is under way. You join at the next deal.") if is_waiting else None
    return _build_vacated_seat_alert(update)


def _build_disconnected_alert(member: Member, stand_in: Control) -> Alert:
    if is_phone_asleep(member):
        text = f"{member.name}’s phone is not connected. A bot steps in after a minute."
        return Alert(text, stand_in, replaces=Notification(NotificationKind.PHONE_ASLEEP, member.name))
    text = f"{member.name} has lost the connection. The seat is held, and the table waits."
    return Alert(text, stand_in, replaces=Notification(NotificationKind.CONNECTION_LOST, member.name))


def _build_vacated_seat_alert(update: Update) -> Alert | None:
    """Offer to free the reserved seat of a member who has left, if another member is waiting."""
    room = update.room
    waiting = [member for member in room.waiting_members if member.is_connected and member.is_waited_for]
    for member in room.members:
        if (
            waiting
            and member.presence is Presence.GONE
            and update.table.find_next_seat(member.id) is not None
        ):
            free_button = Control("free-left-seat", "Free the seat", (FreeSeat(member.id),), "small")
            text = f"{member.name} has left, and {waiting[0].name} is waiting for a seat."
            return (
                Alert(text, free_button, replaces=Notification(NotificationKind.LEFT, member.name))
                if update.is_allowed(FreeSeat)
                else None
            )
    return None
