"""The host's controls for phones and screens: the QR code, join requests, and troubleshooting."""

from functools import lru_cache

from euchre_qt.graphics.qr_code import create_qr_code
from euchre_qt.presenter.settings.rows import build_switch_row
from euchre_qt.presenter.text.phones import (
    ENCRYPTION_WARNING,
    describe_device_loss,
    describe_join_request,
    get_join_request_name,
)
from euchre_qt.presenter.view_models.controls import CANCEL, Confirmation, Control, DialogTopic, ShowDialog
from euchre_qt.presenter.view_models.display import Alert, Dialog, JoinCode, PersonRow, SettingRow
from net.protocol.limits import DEFAULT_PHONE_PORT
from net.protocol.people import DeviceKind, Presence
from net.protocol.replies import JoinInfo, JoinRequest, Update
from net.protocol.requests import Admit, InvitePhones, ShowCodeOnScreens, UseAsScreen
from net.protocol.room import Room, Stage

_SHOW_CODE = ShowDialog(DialogTopic.PHONES)
_STOP_CONFIRMATION = Confirmation(
    "Stop taking phones?",
    "Every phone and TV is disconnected, and the code stops working. Their seats are held.",
    "Stop",
    "Cancel",
    (InvitePhones(False),),
)
_SHOW_HAND_CONFIRMATION = Confirmation(
    "Show your hand on this screen?",
    "Everyone who can see it will see your cards. Your phone is disconnected, and you play from here.",
    "Show my hand",
    "Keep it hidden",
    (UseAsScreen(False),),
)
_TROUBLESHOOTING_TIPS = (
    "The phone must be on the same Wi-Fi as this PC, and not on mobile data. A guest network keeps its "
    "devices apart, so use the main one.",
    "This PC's firewall may be in the way. On Windows, allow Euchre on both private and public networks. "
    "On a Mac, allow it under Local Network and Firewall. On Linux, open TCP port {port}.",
    "A VPN, on the phone or on this PC, can hide the home network. Turn it off for the game.",
    "Android leaves a Wi-Fi that has no internet: choose Stay connected, or turn mobile data off.",
    "The phone's browser may ask for Nearby devices or Local network. A refusal looks like a time-out, so "
    "allow it in the phone's settings.",
    "The address begins with http, not https. If the browser warns that it is not secure, continue.",
    "If Safari will not open the page, switch off Not Secure Connection Warning under Safari in Settings.",
)


def get_phone_url(update: Update | None) -> str | None:
    return update.join_info.phone_url if update and update.join_info else None


@lru_cache(maxsize=1)
def _encode_qr_image(url: str) -> str:
    return create_qr_code(url).svg_data_uri(light="white", omitsize=True)


def build_join_code(update: Update, is_large: bool) -> JoinCode | None:
    if update.phone_url is None:
        return None
    return JoinCode(_encode_qr_image(update.phone_url), "To join, point a phone’s camera here.", is_large)


def build_invite_button(update: Update) -> Control:
    is_invited = update.join_info and update.join_info.phone_pass
    label = "Show the phones’ code" if is_invited else "Invite phones"
    return Control("invite-phones", label, (InvitePhones(True), _SHOW_CODE))


def _build_admit_button(join_request: JoinRequest, name: str) -> Control:
    return Control(
        f"admit/{join_request.id}",
        "Let in",
        (Admit(join_request.id),),
        "primary",
        accessible_text=f"Let in {name}",
    )


def _build_reject_button(join_request: JoinRequest) -> Control:
    return Control(f"refuse/{join_request.id}", "No", (Admit(join_request.id, is_approved=False),))


def _is_new_pc(join_request: JoinRequest) -> bool:
    """Return True for a PC that claims nobody. A claim needs the alert's explanation."""
    return join_request.device is DeviceKind.PC and join_request.person_id is None


def build_pc_join_request_rows(update: Update) -> tuple[PersonRow, ...]:
    return tuple(
        PersonRow(
            join_request.name,
            "",
            f"At {join_request.address}",
            buttons=(_build_admit_button(join_request, join_request.name),),
        )
        for join_request in update.join_requests
        if _is_new_pc(join_request)
    )


def _build_browser_join_request_row(join_request: JoinRequest, room: Room) -> PersonRow:
    name = get_join_request_name(join_request, room)
    purpose = "To show the table" if join_request.device is DeviceKind.SCREEN else "Is this their phone?"
    buttons = (_build_reject_button(join_request), _build_admit_button(join_request, name))
    detail = f"{purpose} ({join_request.address})\n{describe_device_loss(join_request, room)}".strip()
    return PersonRow(name, "", detail, buttons=buttons)


def build_join_request_alert(update: Update) -> Alert | None:
    lists_pcs = update.table.stage is Stage.LOBBY and update.join_info
    for join_request in update.join_requests:
        if not (lists_pcs and _is_new_pc(join_request)):
            admit_button = _build_admit_button(join_request, get_join_request_name(join_request, update.room))
            return Alert(
                describe_join_request(join_request, update.room),
                admit_button,
                _build_reject_button(join_request),
            )
    return None


def build_phones_disconnected_alert(update: Update) -> Alert | None:
    """Prompt a new host to invite phones: after a takeover, nothing listens for them."""
    info = update.join_info
    room = update.room
    phone_members = [
        member
        for member in room.present_members
        if member.device is DeviceKind.PHONE and member.presence is not Presence.GONE
    ]
    if (
        info is None
        or info.phone_pass
        or all(update.table.find_seat(member.id) is None for member in phone_members)
    ):
        return None
    return Alert(
        "Some players are on phones, and need this PC's code to come back.", build_invite_button(update)
    )


def _build_screen_row(update: Update) -> SettingRow:
    summary = "It shows no hand, and you play from your phone: scan the code and choose your own name."
    reveals_hand = update.is_screen and update.table.stage is Stage.PLAYING
    request = ShowDialog(_SHOW_HAND_CONFIRMATION) if reveals_hand else UseAsScreen(not update.is_screen)
    return build_switch_row("as-screen", "Use this screen as the table", summary, update.is_screen, request)


def _build_tv_code_row(info: JoinInfo) -> SettingRow:
    is_shown = info.is_code_on_screens
    return build_switch_row(
        "tv-code", "Show the code on the TV", "", is_shown, ShowCodeOnScreens(not is_shown)
    )


def build_qr_code_dialog(update: Update, done_button: Control) -> Dialog | None:
    info = update.join_info
    if info is None:
        return None
    if info.phone_url:
        text = f"Point a phone’s camera at the code.\nFor a TV, open {info.screen_address}"
    elif info.addresses:
        text = "Getting the code ready…"
    else:
        text = "This PC is not on a network. Connect it to the Wi-Fi, and the code will appear."
    excluded_ids = {update.member_id, *(join_request.person_id for join_request in update.join_requests)}
    connected_names = [
        peer.name
        for peer in update.room.present_members
        if peer.device is not DeviceKind.PC and peer.presence is Presence.HERE and peer.id not in excluded_ids
    ]
    settings = [_build_screen_row(update)] if update.is_allowed(UseAsScreen) else []
    if update.is_allowed(ShowCodeOnScreens):
        settings.append(_build_tv_code_row(info))
    return Dialog(
        "phones",
        "Invite phones",
        qr_code=info.phone_url or "",
        text=f"{text}\n\nHere so far: {', '.join(connected_names)}" if connected_names else text,
        people=tuple(
            _build_browser_join_request_row(peer, update.room)
            for peer in update.join_requests
            if peer.device is not DeviceKind.PC
        ),
        settings=tuple(settings),
        note=ENCRYPTION_WARNING,
        buttons=(done_button,),
        links=(
            Control("phone-help", "Phone can't connect?", (ShowDialog(DialogTopic.PHONE_HELP),), "link"),
            Control("stop-phones", "Stop taking phones", (ShowDialog(_STOP_CONFIRMATION),), "link"),
        ),
        cancel=CANCEL,
    )


def build_troubleshooting_dialog(update: Update) -> Dialog | None:
    info = update.join_info
    if info is None:
        return None
    port = info.phone_address.rpartition(":")[2] if info.phone_address else DEFAULT_PHONE_PORT
    back_button = Control("back-to-code", "Back to the code", (_SHOW_CODE,), "primary", active=True)
    return Dialog(
        "phone-help",
        "Phone can't connect?",
        bullets=tuple(tip.format(port=port) for tip in _TROUBLESHOOTING_TIPS),
        note=f"If the camera cannot read the code, type {info.phone_url}" if info.phone_url else "",
        buttons=(back_button,),
        cancel=CANCEL,
    )
