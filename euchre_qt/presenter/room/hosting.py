"""The host's dialogs: the scoresheet and summary, the teams, host transfer, and each guest."""

from collections.abc import Collection, Iterator

from euchre_qt.presenter.room.scores import (
    SCORESHEET_LEGEND,
    SEAT_NAMES,
    STATUS_LABELS,
    UnseatedStatus,
    build_next_lineup,
    build_scoresheet_view_model,
    format_evening_result,
    get_unseated_status,
    iter_highlights,
)
from euchre_qt.presenter.settings.rows import build_button_row
from euchre_qt.presenter.settings.table_options import build_clock_rows, build_hint_rows, build_rotation_rows
from euchre_qt.presenter.text.formatting import format_count
from euchre_qt.presenter.view_models.controls import (
    CANCEL,
    CLOSE_DIALOG,
    Command,
    Confirmation,
    Control,
    Destination,
    DialogTopic,
    LeaveAfterTransfer,
    ShowDialog,
)
from euchre_qt.presenter.view_models.display import Dialog, PersonRow, SettingRow
from euchre_qt.presenter.view_models.portraits import get_member_portrait
from euchre_qt.storage.settings import Settings
from net.protocol import requests
from net.protocol.people import DeviceKind, Member, Presence
from net.protocol.replies import Update
from net.protocol.room import Room, Stage

PICK_TEAMS_BUTTON = Control("pick-teams", "Pick the teams", (ShowDialog(DialogTopic.TEAMS),))
CONFIRM_END_EVENING = ShowDialog(
    Confirmation(
        "End the evening?",
        "Everyone sees the summary, and it stays in the record book. Another game starts a new scoresheet.",
        "End the evening",
        "Play on",
        (requests.EndEvening(),),
    )
)
_CONFIRM_GIVE_UP = ShowDialog(
    Confirmation(
        "Give up this game?",
        "Everyone goes back to the lobby. Nobody wins it, and its scored hands stay in the record book.",
        "Give it up",
        "Play on",
        (requests.GiveUp(),),
    )
)


def build_evening_dialog(update: Update, settings: Settings, done_button: Control) -> Dialog:
    scoresheet = build_scoresheet_view_model(update)
    return Dialog(
        "evening",
        "The evening",
        text="" if scoresheet else "The scoresheet starts when the first game ends.",
        scoresheet=scoresheet,
        settings=(
            *build_rotation_rows(update, settings),
            *build_clock_rows(update, settings),
            *build_hint_rows(update, settings),
            *_iter_host_rows(update),
        ),
        note=SCORESHEET_LEGEND if scoresheet else "",
        buttons=(done_button,),
        cancel=CANCEL,
    )


def _iter_host_rows(update: Update) -> Iterator[SettingRow]:
    if update.is_allowed(requests.GiveUp):
        yield build_button_row(
            "give-up", "This game", "Stop it, and go back to the lobby.", "Give up…", _CONFIRM_GIVE_UP
        )
    if update.is_allowed(requests.EndEvening):
        yield build_button_row(
            "end", "This evening", "Finish with a summary.", "End it…", CONFIRM_END_EVENING
        )
    if update.is_allowed(requests.PassTable):
        summary = "Another PC can host, so that this one may go."
        yield build_button_row(
            "pass-table", "The table", summary, "Pass it on…", ShowDialog(DialogTopic.HOST_TRANSFER)
        )


def build_summary_dialog(update: Update, done_button: Control) -> Dialog | None:
    if not update.evening.is_ended:
        return None
    title, text = format_evening_result(update)
    return Dialog(
        "summary",
        title,
        text=text,
        bullets=tuple(iter_highlights(update.room, update.evening)),
        scoresheet=build_scoresheet_view_model(update),
        note=SCORESHEET_LEGEND,
        buttons=(done_button,),
        cancel=CANCEL,
    )


def can_pick_teams(update: Update) -> bool:
    return (
        update.is_allowed(requests.PutInSeat)
        and update.table.stage is not Stage.PLAYING
        and bool(_list_people(update.room))
    )


def build_new_partners_button(update: Update) -> Control:
    """Return the button that rotates partners. A host who can pick teams sees them before dealing."""
    has_people = any(occupant.member for occupant in update.next_seats)
    if has_people and update.is_allowed(requests.PutInSeat):
        return Control("new-partners", "New partners", (requests.ChangePartners(),))
    return Control("new-partners", "Play with new partners", (requests.ChangePartners(), requests.Start()))


def _list_people(room: Room) -> list[Member]:
    return [member for member in room.members if member.is_person and member.presence is not Presence.GONE]


def build_teams_dialog(update: Update, settings: Settings, done_button: Control) -> Dialog | None:
    if not can_pick_teams(update):
        return None
    room = update.room
    tallies = update.evening.tallies

    def build_row(member: Member) -> PersonRow:
        seats = tuple(
            Control(
                f"put/{member.id}/{seat}",
                SEAT_NAMES[seat],
                (requests.PutInSeat(member.id, seat),),
                "choice",
                accessible_text=f"Seat {member.name} {SEAT_NAMES[seat]}",
                active=update.table.find_next_seat(member.id) == seat,
            )
            for seat in (0, 2, 1, 3)  # partners side by side
        )
        game_count = tallies[member.id].games if member.id in tallies else 0
        detail = "Watching" if member.is_watching else f"{format_count(game_count, 'game')} tonight"
        if (
            update.table.find_next_seat(member.id) is None
            and get_unseated_status(update, member) is UnseatedStatus.LEFT_OUT
        ):
            detail = STATUS_LABELS[UnseatedStatus.LEFT_OUT]
        return PersonRow(
            member.name, get_member_portrait(member), detail, member.id == update.member_id, buttons=seats
        )

    return Dialog(
        "teams",
        "Pick the teams",
        lineup=build_next_lineup(update, with_seats=True),
        people=tuple(map(build_row, _list_people(room))),
        settings=build_rotation_rows(update, settings),
        buttons=(done_button,),
        cancel=CANCEL,
    )


def list_host_candidates(update: Update) -> list[Member]:
    """Return the guests whose PCs could host."""
    return [
        member
        for member in update.room.members
        if update.is_allowed(requests.PassTable) and member.id != update.member_id and member.can_host
    ]


def build_host_transfer_dialog(update: Update, destinations: Collection[Destination]) -> Dialog | None:
    if not update.is_allowed(requests.PassTable):
        return None

    def build_row(member: Member) -> PersonRow:
        def build_button(id: str, label: str, *extra_commands: Command) -> Control:
            commands = (CLOSE_DIALOG, requests.PassTable(member.id), *extra_commands)
            return Control(
                f"{id}/{member.id}", label, commands, "small", accessible_text=f"{label}: {member.name}"
            )

        buttons = [build_button("pass-stay", "Pass and stay")]
        if update.join_info and Destination.LEAVE in destinations:
            buttons.append(build_button("pass-leave", "Pass and leave", LeaveAfterTransfer()))
        return PersonRow(member.name, get_member_portrait(member), "On a PC", buttons=tuple(buttons))

    rows = tuple(map(build_row, list_host_candidates(update)))
    if not rows:
        text = "Only a PC can host, and no other is here. Have one join first."
    elif update.table.stage is Stage.PLAYING:
        text = "It moves when this hand is over, with the same seats, score and scoresheet."
    else:
        text = "It moves at once, with the same seats and scoresheet."
    has_phones = any(member.device is DeviceKind.PHONE for member in update.room.present_members)
    return Dialog(
        "passing",
        "Pass the table to another PC",
        text=text,
        people=rows,
        note="Phones then scan a new code, on that PC, to get their places back." if has_phones else "",
        buttons=(Control("no", "Cancel", (CLOSE_DIALOG,), active=True),),
        cancel=CANCEL,
    )


def build_guest_dialog(update: Update, member_id: str) -> Dialog | None:
    member = update.room.get_member(member_id)
    if member is None or member not in update.room.present_members or not update.is_allowed(requests.Remove):
        return None
    secrets = (
        "The PIN and the invite link change" if member.device is DeviceKind.PC else "The phones’ code changes"
    )
    text = f"{secrets}, so that they stay out. A bot takes any seat that they had."
    confirmation = Confirmation(
        f"Remove {member.name}?", text, "Remove", "Cancel", (requests.Remove(member_id),)
    )
    remove_row = build_button_row(
        "remove", "Not welcome", "Put them out for good.", "Remove…", ShowDialog(confirmation)
    )
    return Dialog(
        "guest",
        member.name,
        settings=(*_iter_guest_rows(update, member), remove_row) if member.is_person else (remove_row,),
        buttons=(Control("no", "Back", (ShowDialog(DialogTopic.PLAYERS),), active=True),)
        if update.table.stage is not Stage.LOBBY
        else (Control("no", "Close", (CLOSE_DIALOG,), active=True),),
        cancel=CANCEL,
    )


def _iter_guest_rows(update: Update, member: Member) -> Iterator[SettingRow]:
    def build_row(
        id: str, title: str, summary: str, label: str, request: requests.MemberRequest
    ) -> SettingRow:
        return build_button_row(id, title, summary, label, CLOSE_DIALOG, request)

    member_id = member.id
    is_playing = update.table.stage is Stage.PLAYING
    has_seat = update.table.find_next_seat(member_id) is not None
    if member.is_connected:
        yield build_row(
            "nudge",
            "Wandered off",
            "Their screen knocks, and calls them.",
            "Nudge",
            requests.Nudge(member_id),
        )
    if is_playing and update.table.find_seat(member_id) is not None and member.is_waited_for:
        summary = "A bot plays until they touch their screen."
        yield build_row(
            "stand-in", "Busy for a while", summary, "Stand a bot in", requests.StandIn(member_id)
        )
    if has_seat or member.wants_seat:
        summary = "They keep their wins, and may come back."
        label = "Free the seat" if has_seat else "Skip their turns"
        yield build_row("free-seat", "Gone home", summary, label, requests.FreeSeat(member_id))
    for seat, occupant in enumerate(update.next_seats):
        if is_playing and not has_seat and occupant.bot:
            title = f"{occupant.name}’s seat"
            request = requests.PutInSeat(member_id, seat)
            yield build_row(f"put/{seat}", title, "They play there from the next deal.", "Seat them", request)
