"""Builds the rows that describe members and seats, with the viewer's controls for each."""

from dataclasses import replace

from engine.board import SEATS, get_partner_seat, get_side
from engine.bots import Level
from euchre_qt.presenter.room.phones import build_invite_button, build_pc_join_request_rows
from euchre_qt.presenter.room.scores import (
    STATUS_LABELS,
    UnseatedStatus,
    get_unseated_status,
    list_unseated_members,
)
from euchre_qt.presenter.settings.rows import build_switch_row
from euchre_qt.presenter.text.formatting import format_count
from euchre_qt.presenter.text.phones import ENCRYPTION_WARNING, is_phone_asleep
from euchre_qt.presenter.view_models.controls import (
    CLOSE_DIALOG,
    ChangeSetting,
    Command,
    Control,
    DialogTopic,
    GuestSubject,
    ShowDialog,
)
from euchre_qt.presenter.view_models.display import Controls, Invitation, PersonRow
from euchre_qt.presenter.view_models.portraits import get_member_portrait, get_occupant_portrait
from euchre_qt.presenter.view_models.table_builder import SIDE_COLOUR_NAMES, SeatedPlayer, Viewpoint
from euchre_qt.storage.settings import Settings
from net.protocol.people import DeviceKind, Member, Presence
from net.protocol.replies import Update
from net.protocol.requests import Nudge, Remove, Rename, SetLevel, SetOpen, StandIn, TakeSeat
from net.protocol.room import Occupant, Stage

LEVEL_NAMES = {level: level.title() for level in Level}
_ABSENCE_LABELS = {
    Presence.AWAY: "Connection lost",
    Presence.STAND_IN: "Bot standing in",
    Presence.STEPPED_AWAY: "Stepped away",
}


def build_viewpoint(update: Update, settings: Settings) -> Viewpoint:
    players = [
        SeatedPlayer(
            occupant.name,
            get_occupant_portrait(occupant),
            _format_status(update, seat, occupant),
            occupant.presence is not Presence.HERE,
        )
        for seat, occupant in enumerate(update.seats)
    ]
    return Viewpoint(players, update.seat, settings.sort_order)


def _find_incoming_member(update: Update, seat: int) -> Member | None:
    next_member = update.next_seats[seat].member
    return (
        next_member
        if update.table.stage is Stage.PLAYING and next_member != update.seats[seat].member
        else None
    )


def _format_status(update: Update, seat: int, occupant: Occupant) -> str:
    if incoming_member := _find_incoming_member(update, seat):
        return f"Next deal: {incoming_member.name}"
    if occupant.member and is_phone_asleep(occupant.member):
        return "Phone asleep"
    return _ABSENCE_LABELS.get(occupant.presence) or _format_bot_status(occupant)


def _format_bot_status(occupant: Occupant) -> str:
    if occupant.bot:
        return f"{LEVEL_NAMES[occupant.bot]} bot"
    autoplay = occupant.member.autoplay if occupant.member else None
    return f"Autoplay: {LEVEL_NAMES[autoplay]}" if autoplay else ""


def build_seat_rows(update: Update, settings: Settings) -> tuple[PersonRow, ...]:
    """Return a row for each seat of the current game, or between games of the next one."""
    return tuple(_build_seat_row(update, seat, settings) for seat in SEATS)


def _build_seat_row(update: Update, seat: int, settings: Settings) -> PersonRow:
    if update.table.stage is Stage.PLAYING:
        occupant = update.seats[seat]
        own_seat = update.table.find_seat(update.member_id)
    else:
        occupant = update.next_seats[seat]
        own_seat = update.table.find_next_seat(update.member_id)
    member = occupant.member
    roles = (
        {}
        if own_seat is None
        else dict.fromkeys(SEATS, "Opponent") | {own_seat: "You", get_partner_seat(own_seat): "Partner"}
    )
    levels = _build_level_choices(update, seat, occupant, settings)
    has_level_only = levels and not _find_incoming_member(update, seat)
    status = "Bot" if has_level_only else _format_status(update, seat, occupant)
    buttons = []
    if update.is_allowed(TakeSeat) and seat != own_seat and not member:
        accessible_text = f"Sit here, in {occupant.name}'s place"
        buttons.append(
            Control(f"sit/{seat}", "Sit here", (TakeSeat(seat),), "link", accessible_text=accessible_text)
        )
    elif update.is_allowed(TakeSeat) and seat != own_seat and update.room.can_swap_seats(update.member_id):
        accessible_text = f"Swap seats with {occupant.name}"
        buttons.append(
            Control(f"sit/{seat}", "Swap", (TakeSeat(seat),), "small", accessible_text=accessible_text)
        )
    if person := _find_incoming_member(update, seat) or member:
        buttons += _build_member_buttons(update, person)
    is_tv = update.me.device is DeviceKind.SCREEN
    role = SIDE_COLOUR_NAMES[get_side(seat)] if is_tv else roles.get(seat, "")
    detail = _format_detail(update, occupant.id, "" if role == occupant.name else role, status)
    return PersonRow(
        occupant.name, get_occupant_portrait(occupant), detail, seat == own_seat, levels, tuple(buttons)
    )


def _format_detail(update: Update, member_id: str, role: str, status: str) -> str:
    room = update.room
    wins = update.evening.get_win_count(member_id)
    host = "Host" if member_id == room.host_id and not room.is_solo else ""
    return " · ".join(filter(None, (role, host, status, format_count(wins, "win") if wins else "")))


def build_unseated_rows(update: Update) -> tuple[PersonRow, ...]:
    """Return a row for each unseated member, with the next to play first."""

    def build_row(member: Member) -> PersonRow:
        role = "Waiting for a seat" if member.wants_seat else "Watching" if member.is_person else "A screen"
        absence = "Away" if member.presence is Presence.STAND_IN else _ABSENCE_LABELS.get(member.presence, "")
        status = get_unseated_status(update, member)
        if member.wants_seat and status in (UnseatedStatus.LEFT_OUT, UnseatedStatus.DISCONNECTED):
            role = STATUS_LABELS[status]
            absence = ""
        return PersonRow(
            member.name,
            get_member_portrait(member),
            _format_detail(update, member.id, role, absence),
            member.id == update.member_id,
            buttons=_build_member_buttons(update, member),
        )

    return tuple(map(build_row, list_unseated_members(update)))


def build_team_rows(update: Update, viewpoint: Viewpoint, settings: Settings) -> tuple[PersonRow, ...]:
    """Return the rows shown after a solo game: partners together, and the viewer's side first."""
    bottom, left, top, right = viewpoint.seats
    return tuple(
        replace(_build_seat_row(update, seat, settings), buttons=()) for seat in (bottom, top, left, right)
    )


def _build_level_choices(update: Update, seat: int, occupant: Occupant, settings: Settings) -> Controls:
    if not (occupant.bot and update.is_allowed(SetLevel)):
        return ()
    if update.table.stage is not Stage.PLAYING:  # the server identifies a bot by its previous seat
        bots = [entry.bot_name for entry in update.table.seating]
        seat = bots.index(update.table.next_seating[seat].bot_name)

    def get_commands(level: Level) -> tuple[Command, ...]:
        if not update.room.is_solo or update.seat is None:
            return (SetLevel(seat, level),)
        saved_levels = list(settings.levels)  # left, partner and right, for the next solo game
        saved_levels[(seat - update.seat - 1) % len(SEATS)] = level
        return SetLevel(seat, level), ChangeSetting("levels", tuple(saved_levels))

    return tuple(
        Control(
            f"level/{seat}/{level}",
            label,
            get_commands(level),
            "choice",
            accessible_text=f"{occupant.name}'s level: {label}",
            active=level is occupant.bot,
        )
        for level, label in LEVEL_NAMES.items()
    )


def build_stand_in_button(update: Update, member: Member) -> Control | None:
    is_playing = update.table.stage is Stage.PLAYING and update.table.find_seat(member.id) is not None
    if not (is_playing and member.presence is Presence.AWAY and update.is_allowed(StandIn)):
        return None
    return Control(f"stand-in/{member.id}", "Stand a bot in", (StandIn(member.id),), "small")


def _build_member_buttons(update: Update, member: Member) -> Controls:
    room = update.room
    name = member.name
    if member.id == update.member_id:
        commands = (ShowDialog(DialogTopic.PROFILE),)
        accessible_text = "Edit your name or portrait"
        can_edit = update.is_allowed(Rename) and not room.is_solo
        return (
            (Control("edit-me", "Edit…", commands, "small", accessible_text=accessible_text),)
            if can_edit
            else ()
        )
    if not update.is_allowed(Remove):
        return ()
    more_button = Control(
        f"guest/{member.id}",
        "More…",
        (ShowDialog(GuestSubject(member.id)),),
        "small",
        accessible_text=f"More for {name}",
    )
    if stand_in := build_stand_in_button(update, member):
        return stand_in, more_button
    if (
        update.table.stage is Stage.PLAYING
        and update.table.find_seat(member.id) is not None
        and member.presence is Presence.HERE
    ):
        return Control(
            f"nudge/{member.id}",
            "Nudge",
            (CLOSE_DIALOG, Nudge(member.id)),
            "small",
            accessible_text=f"Nudge {name}",
        ), more_button
    return (more_button,)


def build_invitation(update: Update) -> Invitation | None:
    info = update.join_info
    if info is None:
        return None
    is_open = info.pin is None
    open_row = build_switch_row(
        "open", "Open table", "Anyone may join, with no PIN.", is_open, SetOpen(not is_open)
    )
    # Only the first address is displayed. The link contains all of them.
    return Invitation(
        info.pin or "",
        next(iter(info.addresses), ""),
        info.link,
        build_pc_join_request_rows(update),
        open_row,
        build_invite_button(update),
        ENCRYPTION_WARNING if info.phone_pass else "",
    )
