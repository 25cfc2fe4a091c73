"""A member's own profile: their name, their portrait, and whether they want a seat."""

from euchre_qt.presenter.settings.rows import build_button_row, build_switch_row
from euchre_qt.presenter.view_models.controls import CANCEL, ChangeSetting, Control, DialogTopic, ShowDialog
from euchre_qt.presenter.view_models.display import Controls, Dialog, TextEntry
from euchre_qt.presenter.view_models.portraits import PORTRAIT_DESCRIPTIONS
from net.protocol.limits import MAX_NAME_LENGTH
from net.protocol.people import DeviceKind
from net.protocol.replies import Update
from net.protocol.requests import Rename, SetPortrait, Watch
from net.protocol.room import Stage

_PC_HANDOVER_NOTE = (
    "Is someone else taking over this PC? Leave the table, and put their name in Settings. "
    "Another name there is another person, with their own wins."
)
_PHONE_HANDOVER_NOTE = (
    "Handing this device to someone else? Leave the table, and let them join as themselves."
)


def build_portrait_choices(name: str, selected_index: int | None) -> Controls:
    choices = [(None, ("", "Your initial")), *enumerate(PORTRAIT_DESCRIPTIONS.items())]
    return tuple(
        Control(
            f"portrait/{index}",
            name,
            (ChangeSetting("portrait", index), SetPortrait(index)),
            "portrait",
            portrait=portrait,
            accessible_text=description,
            active=index == selected_index,
        )
        for index, (portrait, description) in choices
    )


def build_seat_request_buttons(update: Update) -> Controls:
    """Return the button with which a spectator requests a seat, or no buttons."""
    if not (update.me.is_watching and update.is_allowed(Watch)) or update.is_screen:
        return ()
    return (
        Control(
            "want-seat", "Deal me in", (Watch(False),), "small", accessible_text="Deal me in: wait for a seat"
        ),
    )


def build_profile_dialog(update: Update, done_button: Control) -> Dialog | None:
    if not update.is_allowed(Rename):
        return None
    member = update.me
    rows = [
        build_button_row(
            "rename", "Your name", "Your wins stay yours.", "Rename…", ShowDialog(DialogTopic.NAME)
        )
    ]
    if update.is_allowed(Watch):
        is_playing = update.table.stage is Stage.PLAYING and update.seat is not None
        summary = "From the end of this game." if is_playing else "You are not dealt in."
        rows.append(
            build_switch_row(
                "watch", "Only watch", summary, member.is_watching, Watch(not member.is_watching)
            )
        )
    portraits = build_portrait_choices(member.name, member.portrait)
    return Dialog(
        "myself",
        member.name,
        portraits=portraits,
        settings=tuple(rows),
        buttons=(done_button,),
        cancel=CANCEL,
    )


def build_name_dialog(update: Update, error_text: str) -> Dialog:
    """Build the Rename dialog. `error_text` says why the last name submitted was refused, if it was."""
    is_on_pc = update.me.device is DeviceKind.PC
    text = "Everyone sees it, and it is remembered. You stay the same person, with the same wins."
    return Dialog(
        "name",
        "Your name",
        text=f"{text}\n\n{error_text}".strip(),
        entry=TextEntry("Your name", update.me.name, MAX_NAME_LENGTH, "Rename"),
        note=_PC_HANDOVER_NOTE if is_on_pc else _PHONE_HANDOVER_NOTE,
        buttons=(Control("no", "Cancel", (ShowDialog(DialogTopic.PROFILE),)),),
        cancel=CANCEL,
    )
