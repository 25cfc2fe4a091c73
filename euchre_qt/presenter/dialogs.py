"""Builds what covers the table: the pause and game-over panels, and the dialogs that the player opens."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from engine.board import get_side
from engine.coach.advice import Advice
from euchre_qt.presenter.analysis.bot_moves import build_bot_move_dialog, list_bot_decisions
from euchre_qt.presenter.analysis.finished_hand import build_finished_hand, replay_deal
from euchre_qt.presenter.room import hosting, profile
from euchre_qt.presenter.room.lobby import describe_room
from euchre_qt.presenter.room.members import (
    build_invitation,
    build_seat_rows,
    build_team_rows,
    build_unseated_rows,
    build_viewpoint,
)
from euchre_qt.presenter.room.phones import build_qr_code_dialog, build_troubleshooting_dialog
from euchre_qt.presenter.room.scores import (
    build_next_lineup,
    build_result_narrator,
    build_scoresheet_view_model,
)
from euchre_qt.presenter.settings.rows import (
    build_deck_rows,
    build_pace_row,
    build_play_rows,
    build_sound_and_motion_rows,
    build_text_size_row,
)
from euchre_qt.presenter.settings.table_options import build_clock_rows, build_hint_rows, build_shortcut_rows
from euchre_qt.presenter.text.formatting import format_trump
from euchre_qt.presenter.text.help_pages import find_section
from euchre_qt.presenter.view_models.controls import (
    CANCEL,
    CLOSE_DIALOG,
    LEAVE_LINK,
    AdviceRequest,
    Confirmation,
    Control,
    Destination,
    DialogSubject,
    DialogTopic,
    GuestSubject,
    HandSubject,
    MoveSubject,
    OpenHelpTopic,
    OpenReplay,
    ShowDialog,
)
from euchre_qt.presenter.view_models.display import Dialog, LabelledPile
from euchre_qt.storage.settings import Settings
from net.protocol.replies import Cause, Update
from net.protocol.requests import BackToLobby, EndEvening, Pause, Start
from net.protocol.room import Stage

_DONE = Control("done", "Done", (CLOSE_DIALOG,), "primary", active=True)
_ENDING_TITLES = {
    Cause.FULL: "The table is full",
    Cause.VERSION: "The versions differ",
    Cause.REMOVED: "You have left the table",
    Cause.REFUSED: "You were not let in",
    Cause.REPLACED: "Your place has moved",
    Cause.CLOSED: "The table has closed",
    Cause.PASSED_ON: "The table has moved",
    Cause.UNREACHABLE: "No answer from the table",
    Cause.BAD_ADDRESS: "That address will not work",
    Cause.IMPOSTOR: "That is not the same table",
    Cause.STORAGE: "The game cannot be saved",
    Cause.NOTHING_TO_RESUME: "There is nothing to resume",
    Cause.CANNOT_HOST: "The table cannot be opened",
}


@dataclass
class OpenDialog:
    """The dialog that the player has opened, and the state that lasts only as long as it does."""

    subject: DialogSubject
    advice_request: AdviceRequest | None = None  # for a `MoveSubject`
    advice: Advice | None = None
    name_error: str = ""  # for `DialogTopic.NAME`


def get_ending_title(cause: Cause) -> str:
    return _ENDING_TITLES.get(cause, "The game has stopped")


def build_pause_panel(update: Update) -> Dialog:
    room = update.room
    text = (
        "You paused the game."
        if update.table.paused_by == update.me.name
        else f"{update.table.paused_by} paused the game."
    )
    resume = Control("resume", "Resume", (Pause(False),), "primary", active=True)
    return Dialog(
        "paused",
        "Paused",
        text=text,
        note="" if room.is_solo else "Any player may resume it.",
        buttons=(resume,) if update.is_allowed(Pause) else (),
    )


def build_game_over_panel(
    update: Update, settings: Settings, destinations: Collection[Destination], last_hand: str
) -> Dialog:
    room = update.room
    view = update.view
    viewpoint = build_viewpoint(update, settings)
    assert view and view.winner is not None
    narrator = build_result_narrator(update)
    if narrator.viewer_seat is None:
        title = "Game over"
        side = view.winner
    else:
        side = get_side(narrator.viewer_seat)
        title = "You win!" if view.winner == side else "They win"
    buttons = []
    if update.is_allowed(Start):
        label = "Play again" if update.table.next_seating == update.table.seating else "Next game"
        buttons.append(Control("again", label, (Start(),), "primary", active=True))
    if update.is_allowed(Start) and not any(member.is_connected for member in room.waiting_members):
        buttons.append(hosting.build_new_partners_button(update))
    if hosting.can_pick_teams(update):
        buttons.append(hosting.PICK_TEAMS_BUTTON)
    buttons += profile.build_seat_request_buttons(update)
    links = []
    if update.is_allowed(BackToLobby) and not room.is_solo:
        links.append(Control("lobby", "Back to lobby", (BackToLobby(),), "link"))
    if update.is_allowed(EndEvening):
        links.append(Control("end-evening", "End the evening", (hosting.CONFIRM_END_EVENING,), "link"))
    if Destination.REVIEW in destinations:
        links.append(Control("then-review", "Review the game", (Destination.REVIEW,), "link"))
    # A host's leaving would close the table.
    if Destination.LEAVE in destinations and not update.is_allowed(EndEvening):
        links.append(LEAVE_LINK)
    return Dialog(
        "game-over",
        title,
        figure=f"{view.score[side]} – {view.score[1 - side]}",
        text=f"{last_hand}\n{narrator.describe_win(view.winner)}".strip(),
        lineup=None if room.is_solo else build_next_lineup(update),
        scoresheet=None if room.is_solo else build_scoresheet_view_model(update),
        people=build_team_rows(update, viewpoint, settings) if room.is_solo else (),
        note="" if update.is_allowed(Start) else f"Waiting for {room.host.name} to start the next game.",
        buttons=tuple(buttons),
        links=tuple(links),
    )


def build_leave_confirmation(update: Update, is_saved: bool) -> Confirmation | None:
    """Return the confirmation for leaving, or None if leaving interrupts nothing."""
    room = update.room
    has_guests = update.join_info is not None and len(room.present_members) > 1
    if update.table.stage is not Stage.PLAYING:
        consequence = "The table closes, and your guests have to leave." if has_guests else ""
    elif not is_saved:
        consequence = "This game is not saved, so it ends here."
    elif room.is_solo and not update.has_begun:
        consequence = "You have made no move yet, so this game is not kept."
    elif room.is_solo:
        consequence = "The game is saved. Resume on the start screen picks it up at the same card."
    elif update.join_info:
        consequence = (
            "You are the host, so play stops for everyone. The game is saved, and Resume picks it up."
        )
    elif update.seat is not None:
        consequence = "A bot will play for you. Your seat is held, so you can rejoin."
    else:
        consequence = ""
    alternative = (
        ("Pass the table…", DialogTopic.HOST_TRANSFER)
        if update.join_info and hosting.list_host_candidates(update)
        else None
    )
    return (
        Confirmation("Leave the table?", consequence, "Leave", "Stay", (Destination.LEAVE,), alternative)
        if consequence
        else None
    )


def build_dialog(
    dialog: OpenDialog,
    update: Update,
    settings: Settings,
    destinations: Collection[Destination],
    is_blocking_others: bool,
) -> Dialog | None:
    subject = dialog.subject
    done_button = replace(_DONE, label="Your turn: back to the table") if is_blocking_others else _DONE
    match subject:
        case Confirmation(title, text, confirm_label, cancel_label, commands, alternative):
            # The cancel button has the focus, so that an accidental Enter is harmless.
            cancel_button = Control("no", cancel_label, (CLOSE_DIALOG,), active=True)
            confirm_button = Control("yes", confirm_label, (CLOSE_DIALOG, *commands), "primary")
            extra_buttons = (
                [Control("instead", alternative[0], (ShowDialog(alternative[1]),))] if alternative else []
            )
            return Dialog(
                "confirm",
                title,
                text=text,
                buttons=(cancel_button, *extra_buttons, confirm_button),
                cancel=CANCEL,
            )
        case GuestSubject(member_id):
            return hosting.build_guest_dialog(update, member_id)
        case DialogTopic.EVENING:
            return hosting.build_evening_dialog(update, settings, done_button)
        case DialogTopic.SUMMARY:
            return hosting.build_summary_dialog(update, done_button)
        case DialogTopic.TEAMS:
            return hosting.build_teams_dialog(update, settings, done_button)
        case DialogTopic.HOST_TRANSFER:
            return hosting.build_host_transfer_dialog(update, destinations)
        case DialogTopic.PROFILE:
            return profile.build_profile_dialog(update, done_button)
        case DialogTopic.NAME:
            return profile.build_name_dialog(update, dialog.name_error)
        case HandSubject(index):
            return _build_hand_dialog(index, update, settings, destinations, done_button)
        case MoveSubject():
            return (
                build_bot_move_dialog(update.record, subject, dialog.advice, done_button)
                if update.record
                else None
            )
        case OpenHelpTopic(idea):
            page = find_section(idea)
            text = " ".join(page.paragraphs)
            example = LabelledPile("For example", page.faces)
            return Dialog(
                "idea", page.heading, text=text, piles=(example,), buttons=(done_button,), cancel=CANCEL
            )
        case DialogTopic.RULES:
            help_button = Control("how-to-play", "How to play", (CLOSE_DIALOG, Destination.HELP))
            return Dialog(
                "rules",
                "The rules at this table",
                bullets=describe_room(update.room),
                settings=(
                    *build_clock_rows(update, settings),
                    *build_hint_rows(update, settings),
                    *build_shortcut_rows(update, settings),
                ),
                buttons=(help_button, done_button) if Destination.HELP in destinations else (done_button,),
                cancel=CANCEL,
            )
        case DialogTopic.PLAYERS:
            people = (*build_seat_rows(update, settings), *build_unseated_rows(update))
            invitation = build_invitation(update)
            return Dialog(
                "players",
                "Players",
                people=people,
                invitation=invitation,
                buttons=(done_button,),
                cancel=CANCEL,
            )
        case DialogTopic.PHONES:
            return build_qr_code_dialog(update, done_button)
        case DialogTopic.PHONE_HELP:
            return build_troubleshooting_dialog(update)
        case DialogTopic.SETTINGS:
            text_size_row = build_text_size_row(settings, "On top of this device’s own text size.")
            rows = (
                *(() if update.is_screen else (text_size_row,)),  # a TV fits its text to the screen
                *((build_pace_row(settings),) if update.is_screen else build_play_rows(settings)),
                *build_sound_and_motion_rows(settings),
                *build_deck_rows(settings),
            )
            return Dialog("settings", "Settings", settings=rows, buttons=(done_button,), cancel=CANCEL)


def _build_hand_dialog(
    index: int,
    update: Update,
    settings: Settings,
    destinations: Collection[Destination],
    done_button: Control,
) -> Dialog | None:
    record = update.record
    if record is None or index >= len(record.deals):
        return None  # another game has begun
    deal = record.deals[index]
    viewpoint = build_viewpoint(update, settings)
    hand = replay_deal(record.rules, deal)
    assert hand.board.trump
    is_last = index == len(record.deals) - 1
    bot_decisions = list_bot_decisions(record, index)
    note = "A dot marks the card that was led, and a ring the one that won."
    if bot_decisions:
        note = f"{note} Press a bot’s card or name to ask why."
    buttons = [
        Control("earlier", "‹  Earlier", (ShowDialog(HandSubject(index - 1)),), enabled=index > 0),
        Control("later", "Later  ›", (ShowDialog(HandSubject(index + 1)),), enabled=not is_last),
    ]
    if Destination.REVIEW in destinations:
        buttons.append(Control("step-through", "Step through", (OpenReplay(index), CLOSE_DIALOG)))
    return Dialog(
        "hand",
        f"Hand {index + 1}  ·  {format_trump(hand.board.trump)}",
        text=viewpoint.narrator.describe_hand_result(hand.board),
        hand=build_finished_hand(deal, hand, viewpoint, bot_decisions),
        note=note,
        buttons=(*buttons, done_button),
        cancel=CANCEL,
    )
